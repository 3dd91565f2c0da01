//! The rooms of a server, in a file of their own beside the library.
//!
//! A move must not wait for another process's import, nor for the disk. So one process owns this
//! file, and a write survives a kill at once but a power cut only after some seconds.

use std::fs::File;
use std::path::Path;

use rusqlite::Connection;

use crate::file::{LibraryError, Result};

const APPLICATION_ID: i64 = 0x4348_524d;
const VERSION: usize = 1;

/// Text by name.
pub struct RoomFile(Connection);

impl RoomFile {
    /// Makes it if there is none. [`LibraryError::Locked`] means that another server has it.
    pub fn open(path: &Path) -> Result<Self> {
        if !path.exists() {
            let mut options = File::options();
            // It holds the host's key and everyone's cards.
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            options.append(true).create(true).open(path)?;
        }
        let connection = Connection::open(std::path::absolute(path)?)?;
        connection.busy_timeout(std::time::Duration::from_secs(1))?;
        connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
        match crate::file::version(&connection, APPLICATION_ID)? {
            ..=VERSION => {}
            version => return Err(LibraryError::Version(version)),
        }
        connection.execute_batch(&format!(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; BEGIN EXCLUSIVE;
             CREATE TABLE IF NOT EXISTS entries (name TEXT PRIMARY KEY, text TEXT NOT NULL);
             PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; COMMIT"
        ))?;
        Ok(Self(connection))
    }

    pub fn entries(&self) -> Result<Vec<(String, String)>> {
        let mut query = self.0.prepare("SELECT name, text FROM entries")?;
        Ok(query.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?)
    }

    /// With no text, the entry goes.
    pub fn put(&self, name: &str, text: Option<&str>) -> Result<()> {
        const UPSERT: &str =
            "INSERT INTO entries VALUES (?1, ?2) ON CONFLICT DO UPDATE SET text = ?2";
        match text {
            Some(text) => self.0.prepare_cached(UPSERT)?.execute([name, text])?,
            None => self.0.execute("DELETE FROM entries WHERE name = ?", [name])?,
        };
        Ok(())
    }
}
