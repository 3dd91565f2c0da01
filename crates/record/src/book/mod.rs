//! Opening books: `.obk` and its like, and ElephantEye's.

mod build;
mod elephant_eye;
mod key;
mod obk;

use std::cmp::Reverse;
use std::convert::identity;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use build::Builder;
use chuhe_core::board::{Move, Position, Square};
use elephant_eye::ElephantEye;
use memchr::memmem;
use obk::Obk;
use rusqlite::ErrorCode;

use super::limits;

const SQLITE: &[u8] = b"SQLite format 3\0";

/// Another database, such as a library of games, is no book.
pub fn is_obk(head: &[u8]) -> bool {
    head.starts_with(SQLITE) && memmem::find(head, b"bhobk").is_some()
}

/// Why a book could not be read or built.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("{0}")]
    Database(String),
    #[error("another program has locked it")]
    Locked,
    #[error("not a book: it is not a database as .obk is, nor ElephantEye's BOOK.DAT")]
    Unknown,
    #[error("not an .obk book: it has no table bhobk or pfBook")]
    NoTable,
    #[error("not an .obk book: its table has no column {0}")]
    NoColumn(&'static str),
    #[error("it looks like an .xqb book, which chuhe cannot read; convert it to .obk")]
    Xqb,
    #[error("it has a row whose id is negative or over the limit of {}", u32::MAX)]
    RowId,
    #[error("over the limit of {0} different moves; take fewer --plies, or fewer games")]
    TooManyMoves(usize),
}

impl From<rusqlite::Error> for BookError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => Self::Locked,
            _ => Self::Database(error.to_string()),
        }
    }
}

/// What a book says of a move. The counts are the mover's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    pub mv: Move,
    /// The higher, the oftener it is played.
    pub score: i32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub note: String,
}

/// An opening book: `.obk` and its like, or ElephantEye's `BOOK.DAT`.
pub struct Book(Source);

enum Source {
    Obk(Obk),
    ElephantEye(ElephantEye),
}

impl Book {
    /// Opens a book for reading only. Its content tells its format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let path = path.as_ref();
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        (&file).take(SQLITE.len() as u64).read_to_end(&mut bytes)?;
        if bytes == SQLITE || bytes.is_empty() {
            // A relative name could pass for one of SQLite's special ones.
            return Obk::open(&std::path::absolute(path)?).map(|book| Self(Source::Obk(book)));
        }
        file.take(limits::FILE.most as u64).read_to_end(&mut bytes)?;
        let book = ElephantEye::decode(&bytes).filter(|_| bytes.len() <= limits::FILE.most);
        book.map(|book| Self(Source::ElephantEye(book))).ok_or(BookError::Unknown)
    }

    /// The legal book moves of a position and of its mirror image, the highest score first.
    pub fn entries(&self, position: &Position) -> Result<Vec<Entry>, BookError> {
        let mut found = self.look_up(position, identity)?;
        if key::key(position, Square::mirrored) != key::key(position, identity) {
            found.extend(self.look_up(position, Square::mirrored)?);
        }
        found.sort_by_key(|entry| entry.mv);
        found.dedup_by(|next, kept| {
            let same = next.mv == kept.mv;
            if same {
                kept.absorb(next);
            }
            same
        });
        found.sort_by_key(|entry| Reverse(entry.score));
        Ok(found)
    }

    /// The moves worth playing, the best first, each with a positive weight. Many books score
    /// nothing, so moves that score 0 are played when none scores more.
    pub fn weighted_moves(&self, position: &Position) -> Result<Vec<(Move, u32)>, BookError> {
        let entries = self.entries(position)?;
        let least = entries.first().map_or(0, |best| best.score.clamp(0, 1));
        let playable = entries.iter().filter(|entry| entry.score >= least);
        Ok(playable.map(|entry| (entry.mv, entry.score.unsigned_abs().max(1))).collect())
    }

    fn look_up(
        &self,
        position: &Position,
        view: fn(Square) -> Square,
    ) -> Result<Vec<Entry>, BookError> {
        match &self.0 {
            Source::Obk(book) => book.look_up(position, view),
            Source::ElephantEye(book) => Ok(book.look_up(position, view)),
        }
    }
}

impl Entry {
    fn absorb(&mut self, other: &mut Self) {
        self.score = self.score.saturating_add(other.score);
        self.wins = self.wins.saturating_add(other.wins);
        self.draws = self.draws.saturating_add(other.draws);
        self.losses = self.losses.saturating_add(other.losses);
        if self.note.is_empty() {
            self.note = std::mem::take(&mut other.note);
        }
    }
}
