//! A file that the user has named for writing.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf, is_separator};

use super::FileSet;
use super::replace::{destination, folder_of, replace};

/// Bytes looked at to tell what a file holds.
const HEAD: u64 = 1 << 20;

/// What a command writes.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// Such as `a net`.
    pub name: &'static str,
    /// Whether a file that begins with these bytes, of which there are some, is of this kind.
    pub recognises: fn(&[u8]) -> bool,
}

impl From<(&'static str, fn(&[u8]) -> bool)> for FileKind {
    fn from((name, recognises): (&'static str, fn(&[u8]) -> bool)) -> Self {
        Self { name, recognises }
    }
}

/// A path that holds nothing yet, or else what is to be written there and no input.
#[derive(Clone)]
pub struct Output {
    path: PathBuf,
}

impl Output {
    /// Asked before the work is done, so that a refusal costs nothing. A command that rewrites an
    /// input whole leaves that out of `inputs`.
    pub fn claim(path: &Path, kind: FileKind, inputs: &FileSet) -> io::Result<Self> {
        let refuse = |why: String| Err(io::Error::other(why));
        match fs::metadata(path) {
            _ if path.to_string_lossy().ends_with(is_separator) => {
                return refuse("it names a folder".into());
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) if !folder_of(&destination(path)).is_dir() => {
                return refuse("its folder does not exist".into());
            }
            Ok(old) if old.is_dir() => return refuse("it is a folder".into()),
            Ok(_) if inputs.contains(path) => return refuse("it is also an input".into()),
            // Renaming over it would succeed.
            Ok(old) if old.permissions().readonly() => return refuse("it is read-only".into()),
            Ok(old) if old.is_file() => {
                let mut head = Vec::new();
                File::open(path)?.take(HEAD).read_to_end(&mut head)?;
                if !head.trim_ascii().is_empty() && !(kind.recognises)(&head) {
                    let name = kind.name;
                    return refuse(format!(
                        "it holds something other than {name}; name another file, or delete it first"
                    ));
                }
            }
            _ => {}
        }
        Ok(Self { path: path.into() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether writing would replace anything.
    pub fn holds_data(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|old| old.is_file() && old.len() > 0)
    }

    /// Writes the file whole or not at all, as [`replace`] does.
    pub fn replace<T, E: From<io::Error>>(
        &self,
        write: impl FnOnce(&mut File, &Path) -> Result<T, E>,
    ) -> Result<T, E> {
        replace(&self.path, write)
    }

    /// Opens the file for adding to its end, after emptying it if `afresh`. A regular one can be
    /// read too.
    pub fn append(&self, afresh: bool) -> io::Result<File> {
        let is_regular = fs::metadata(&self.path).map_or(true, |found| found.is_file());
        if afresh && is_regular {
            File::create(&self.path)?;
        }
        File::options().read(is_regular).append(true).create(true).open(&self.path)
    }
}
