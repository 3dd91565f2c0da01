//! Replacing a file without ever leaving half of one.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// How the name of a file that is still being written begins.
pub const UNFINISHED_PREFIX: &str = ".chuhe-";

/// Lets `write` fill a new file beside `path`, then renames it to `path`. After an error the old
/// file is as it was. `write` also gets the new file's path, for libraries that open it themselves.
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
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Opened by us so that it gets a new file's usual permissions, not a temporary file's.
    let (mut file, beside) = tempfile::Builder::new()
        .prefix(UNFINISHED_PREFIX)
        .make_in(folder.unwrap_or(Path::new(".")), |path| File::create_new(path))?
        .into_parts();
    let value = write(&mut file, &beside)?;
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    file.sync_all()?;
    drop(file);
    beside.persist(&path).map_err(|failure| failure.error)?;
    Ok(value)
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
