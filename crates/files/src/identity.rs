//! Telling whether two names are one file.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;

use same_file::Handle;

/// Regular files, by identity: links, redirections and other spellings of a path are seen through.
#[derive(Clone, Default)]
pub struct FileSet {
    files: HashSet<u64>,
    has_pipe: bool,
}

impl FileSet {
    /// `-` is standard input.
    pub fn of(paths: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        let mut set = Self::default();
        paths.into_iter().for_each(|path| set.insert(path.as_ref()));
        set
    }

    pub fn insert(&mut self, path: &Path) {
        let is_stdin = path == Path::new("-");
        let file = if is_stdin { Handle::stdin().ok().and_then(identity) } else { at(path) };
        self.has_pipe |= file.is_none() && (is_stdin || path.exists() && !path.is_dir());
        self.files.extend(file);
    }

    /// Whether some input is a stream, which could come from any file.
    pub fn has_pipe(&self) -> bool {
        self.has_pipe
    }

    pub fn contains(&self, path: &Path) -> bool {
        at(path).is_some_and(|file| self.files.contains(&file))
    }

    pub fn contains_stdout(&self) -> bool {
        Handle::stdout().ok().and_then(identity).is_some_and(|file| self.files.contains(&file))
    }
}

fn at(path: &Path) -> Option<u64> {
    // Opening a pipe would wait for its other end.
    path.is_file().then(|| Handle::from_path(path).ok()).flatten().and_then(identity)
}

/// A hash, since a handle keeps its file open and a batch may name thousands.
fn identity(handle: Handle) -> Option<u64> {
    let is_regular = handle.as_file().metadata().is_ok_and(|found| found.is_file());
    is_regular.then(|| BuildHasherDefault::<DefaultHasher>::default().hash_one(handle))
}
