//! Replacing a file without ever leaving half of one.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::interrupt;

/// How the name of a file that is still being written begins.
const UNFINISHED_PREFIX: &str = ".chuhe-";
/// As much of the target's name follows, which leaves room within any file system's limit.
const NAME_BYTES: usize = 100;
/// As many links as the system itself would follow.
const MOST_LINKS: usize = 40;

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a program that is about to end. No other write can begin while the result lives.
pub fn remove_unfinished() -> impl Sized {
    let paths = unfinished();
    paths.iter().for_each(|path| drop(fs::remove_file(path)));
    paths
}

/// The file that was being written under this name, if a kill left it behind.
pub fn unfinished_target(name: &str) -> Option<&str> {
    Some(name.strip_prefix(UNFINISHED_PREFIX)?.rsplit_once('-')?.0)
}

/// Lets `write` fill a new file beside `path`, then renames it to `path`. After an error or Ctrl-C
/// the old file is as it was. `write` also gets the new file's path, for libraries that open it
/// themselves.
///
/// A symbolic link is followed, and a device or pipe such as `/dev/stdout` is written in place.
pub fn replace<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut File, &Path) -> Result<T, E>,
) -> Result<T, E> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write(&mut File::options().write(true).open(path)?, path);
    }
    interrupt::before_writing()?;
    let path = destination(path);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let prefix = format!("{UNFINISHED_PREFIX}{}-", &name[..name.floor_char_boundary(NAME_BYTES)]);
    let mut listed = unfinished();
    // Opened by us so that it gets a new file's usual permissions, not a temporary file's.
    let (mut file, beside) = tempfile::Builder::new()
        .prefix(&prefix)
        .make_in(folder_of(&path), |path| File::create_new(path))?
        .into_parts();
    listed.push(beside.to_path_buf());
    drop(listed);

    let written = write(&mut file, &beside).and_then(|value| {
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.sync_all()?;
        Ok(value)
    });
    drop(file);
    let mut listed = unfinished();
    listed.retain(|other| **other != *beside);
    written
        .and_then(move |value| Ok(beside.persist(&path).map(|()| value).map_err(|it| it.error)?))
}

/// Where a chain of symbolic links ends, whether or not a file is there.
pub(super) fn destination(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        replace(&path, |file, _| file.write_all(b"old")).unwrap();
        let failed: io::Result<()> = replace(&path, |file, _| {
            file.write_all(b"half")?;
            Err(io::Error::other("the disk is full"))
        });
        assert!(failed.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn links_and_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (path, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&path, &link).unwrap();
        replace(&link, |file, _| file.write_all(b"new")).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
