//! Opening the file, and what can go wrong with it.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use rusqlite_migration::{M, Migrations};

use crate::GameId;

const APPLICATION_ID: i64 = 0x4348_4c42;
/// One for each version of the file.
const MIGRATIONS: &[M] = &[M::up(include_str!("schema.sql"))];
/// How long another process's write is waited for. An import's take about a second each.
const PATIENCE: Duration = Duration::from_secs(30);

/// One connection. Any number of them, in any processes, can use a file at once.
pub struct Library {
    pub(crate) connection: Connection,
}

#[derive(Debug, thiserror::Error)]
pub enum LibraryError {
    #[error("this is not a chuhe library, or its beginning is damaged")]
    Foreign,
    #[error("the library has version {0}, which needs a newer chuhe")]
    Version(usize),
    #[error("the library is damaged")]
    Damaged,
    #[error("the disk is full")]
    Full,
    #[error("another program keeps the library locked")]
    Locked,
    #[error("the library has no game {0}")]
    NoSuchGame(GameId),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("{0}")]
    Other(String),
}

pub type Result<T> = std::result::Result<T, LibraryError>;

impl From<rusqlite::Error> for LibraryError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            Some(ErrorCode::DatabaseCorrupt) => Self::Damaged,
            Some(ErrorCode::DiskFull) => Self::Full,
            Some(ErrorCode::DatabaseBusy) => Self::Locked,
            Some(ErrorCode::SystemIoFailure) => {
                Self::Other("the disk is full, or has failed".into())
            }
            Some(ErrorCode::CannotOpen) => Self::Other("the file cannot be opened".into()),
            Some(ErrorCode::ReadOnly) => Self::Other("the library is read-only".into()),
            _ => Self::Other(error.to_string()),
        }
    }
}

impl Library {
    /// Makes the file if there is none. A file of any other kind is refused, and left as it is.
    pub fn open(path: &Path) -> Result<Self> {
        // An absolute path cannot be taken for one of SQLite's special names.
        let path = std::path::absolute(path)?;
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // SQLite would take a file of one byte for an empty one, and wait for ever on a pipe.
        if fs::metadata(&path).is_ok_and(|found| !found.is_file() || found.len() == 1) {
            return Err(LibraryError::Foreign);
        }
        let start = Instant::now();
        loop {
            match Self::connect(&path) {
                // SQLite does not wait when two processes set up a new file.
                Err(LibraryError::Locked) if start.elapsed() < PATIENCE => {
                    thread::sleep(Duration::from_millis(10))
                }
                opened => return opened,
            }
        }
    }

    fn connect(path: &Path) -> Result<Self> {
        let mut connection = Connection::open(path)?;
        connection.busy_timeout(PATIENCE)?;
        connection.set_transaction_behavior(TransactionBehavior::Immediate);
        connection.set_prepared_statement_cache_capacity(32);
        let version = version(&connection, APPLICATION_ID)?;
        if version > MIGRATIONS.len() {
            return Err(LibraryError::Version(version));
        }
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA cache_size = -65536",
        )?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut connection).map_err(
            |error| match error {
                rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
                other => LibraryError::Other(other.to_string()),
            },
        )?;
        Ok(Self { connection })
    }
}

/// That of a file which is empty, or this application's.
pub(crate) fn version(connection: &Connection, application: i64) -> Result<usize> {
    let (id, version, tables): (i64, usize, i64) = connection.query_row(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
         FROM pragma_application_id, pragma_user_version",
        [],
        |row| row.try_into(),
    )?;
    (id == application || (id, version, tables) == (0, 0, 0))
        .then_some(version)
        .ok_or(LibraryError::Foreign)
}
