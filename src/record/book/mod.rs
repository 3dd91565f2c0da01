//! Opening books in the `.obk` format, which is an SQLite table of moves by position key.

mod build;
mod key;

use std::cmp::Reverse;
use std::convert::identity;
use std::path::Path;

use rusqlite::{Connection, OpenFlags, OptionalExtension, Row, params};

use crate::board::{Move, Position, Square};
pub use build::Builder;

#[derive(Debug, thiserror::Error)]
pub enum BookError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("{0}")]
    Database(String),
    #[error("not an .obk book: it has no table bhobk or pfBook")]
    NoTable,
}

impl From<rusqlite::Error> for BookError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error.to_string())
    }
}

/// What a book says of a move. The counts are the mover's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub mv: Move,
    pub score: i32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub note: String,
}

pub struct Book {
    connection: Connection,
    query: String,
}

impl Book {
    /// Opens a book for reading only.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        // SQLite's own message does not say why a file cannot be opened.
        let path = path.canonicalize()?;
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        connection.pragma_update(None, "trusted_schema", false)?;
        // A view of that name could run any query, so only a table will do.
        let find = "SELECT lower(name) FROM sqlite_master
            WHERE type = 'table' AND lower(name) IN ('bhobk', 'pfbook') ORDER BY 1";
        let table: Option<String> = connection.query_row(find, [], |row| row.get(0)).optional()?;
        let table = table.ok_or(BookError::NoTable)?;
        // Writers store a key above 2^63 as a signed integer, as the real with its bits, or as a
        // decimal, which SQLite keeps as text or rounds to a real.
        let query = format!(
            "SELECT CAST(vmove AS INTEGER), CAST(vscore AS INTEGER), CAST(vwin AS INTEGER),
                CAST(vdraw AS INTEGER), CAST(vlost AS INTEGER), vmemo
            FROM {table} WHERE vkey IN (?1, ?2, ?3, ?4, CAST(?4 AS REAL)) AND vvalid = 1 LIMIT 1000"
        );
        connection.prepare(&query)?;
        Ok(Self { connection, query })
    }

    /// The legal book moves of a position and of its mirror image, the highest score first.
    pub fn entries(&self, position: &Position) -> Result<Vec<Entry>, BookError> {
        let mut found = self.look_up(position, identity)?;
        if key::key(position, Square::mirrored) != key::key(position, identity) {
            found.extend(self.look_up(position, Square::mirrored)?);
        }
        found.retain(|entry| position.is_legal(entry.mv));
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
        let key = key::key(position, view);
        let is_high = key.cast_signed() < 0;
        let spellings = params![
            key.cast_signed(),
            is_high.then(|| f64::from_bits(key)),
            is_high.then_some(key as f64),
            is_high.then(|| key.to_string()),
        ];
        let mut query = self.connection.prepare(&self.query)?;
        let rows = query.query_map(spellings, |row| Ok(Entry::read(row, view)))?;
        Ok(rows.filter_map(Result::transpose).collect::<Result<_, _>>()?)
    }
}

impl Entry {
    fn read(row: &Row, view: fn(Square) -> Square) -> Option<Self> {
        let number = |column| row.get::<_, i64>(column).unwrap_or_default();
        let count = |column| number(column).clamp(0, u32::MAX.into()) as u32;
        let note = row.get_ref(5).ok().and_then(|note| note.as_bytes().ok()).unwrap_or_default();
        Some(Self {
            mv: key::decode_move(number(0), view)?,
            score: number(1).clamp(i32::MIN.into(), i32::MAX.into()) as i32,
            wins: count(2),
            draws: count(3),
            losses: count(4),
            note: super::encoding::Guesser::default().decode(note).trim_matches('\0').to_owned(),
        })
    }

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
