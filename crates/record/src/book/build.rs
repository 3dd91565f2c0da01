//! Counting the moves of games into a book.

use std::collections::{HashMap, HashSet};
use std::convert::identity;
use std::path::Path;

use chuhe_core::board::{Color, Move, Position, Square};
use rusqlite::types::Value;
use rusqlite::{Connection, params};

use super::{BookError, key};
use crate::{NodeId, Record};

/// The file is renamed into place only when whole, so it needs no journal.
const SCHEMA: &str = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA user_version = 1;
    CREATE TABLE bhobk (id INTEGER PRIMARY KEY AUTOINCREMENT, vkey INTEGER, vmove INTEGER,
        vscore INTEGER, vwin INTEGER, vdraw INTEGER, vlost INTEGER, vvalid INTEGER, vmemo BLOB,
        vindex INTEGER);";
/// Made last: keeping it up row by row takes longer and longer.
const INDEX: &str = "CREATE INDEX idxkey ON bhobk (vkey)";
/// They take about 5 GB while the book is written.
const MOST_MOVES: usize = 50_000_000;
const INSERT: &str = "INSERT INTO bhobk (vkey, vmove, vscore, vwin, vdraw, vlost, vvalid, vindex)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1, 0)";

/// Games in which the mover went on to each result.
#[derive(Clone, Copy, Default)]
struct MoveResults {
    wins: u32,
    draws: u32,
    losses: u32,
    /// In a variation, or in a game without a result.
    open: u32,
}

impl MoveResults {
    fn games(self) -> u32 {
        self.wins + self.draws + self.losses + self.open
    }

    fn score(self) -> u32 {
        2 * self.wins + self.draws + self.open
    }
}

pub struct Builder {
    plies: usize,
    moves: HashMap<(u64, Move), Played>,
}

/// A move and its mirror image count together towards the least number of games.
#[derive(Default)]
struct Played {
    results: MoveResults,
    mirror_key: u64,
}

impl Builder {
    /// A book of each game's first `plies` plies.
    pub fn new(plies: usize) -> Self {
        Self { plies, moves: HashMap::new() }
    }

    /// Counts the main line and the variations. A move that a game repeats counts once.
    pub fn add(&mut self, record: &Record) -> Result<(), BookError> {
        let mut seen = HashSet::new();
        let mut open = vec![(NodeId::ROOT, record.start().clone(), record.result())];
        while let Some((node, position, result)) = open.pop() {
            if record.ply(node) >= self.plies {
                continue;
            }
            let (key, first) = (key::key(&position, identity), open.len());
            for (index, child) in record.children(node).enumerate() {
                let mv = record.move_at(child).expect("only the root has no move");
                let result = if index == 0 { result } else { "*" };
                if seen.insert((key, mv)) {
                    self.count(key, &position, mv, result);
                }
                open.push((child, position.after(mv), result));
            }
            // The main line goes first, so that a transposing variation cannot take its count.
            open[first..].reverse();
        }
        if self.moves.len() > MOST_MOVES {
            Err(BookError::TooManyMoves(MOST_MOVES))
        } else {
            Ok(())
        }
    }

    fn count(&mut self, key: u64, position: &Position, mv: Move, result: &str) {
        let new =
            || Played { mirror_key: key::key(position, Square::mirrored), ..Played::default() };
        let results = &mut self.moves.entry((key, mv)).or_insert_with(new).results;
        *match (result, position.turn()) {
            ("1-0", Color::Red) | ("0-1", Color::Black) => &mut results.wins,
            ("1-0" | "0-1", _) => &mut results.losses,
            ("1/2-1/2", _) => &mut results.draws,
            _ => &mut results.open,
        } += 1;
    }

    /// The moves that were played in at least `least_games` games, on either wing.
    pub fn finish(self, least_games: u32) -> Rows {
        let is_common = |&(&(key, mv), played): &(&(u64, Move), &Played)| {
            let image = (played.mirror_key, Move::new(mv.from().mirrored(), mv.to().mirrored()));
            let mirrored = || self.moves.get(&image).filter(|_| image != (key, mv));
            let lacking = least_games.saturating_sub(played.results.games());
            lacking == 0 || mirrored().is_some_and(|played| played.results.games() >= lacking)
        };
        let rows = self.moves.iter().filter(is_common);
        let mut rows: Vec<_> = rows.map(|(&(key, mv), played)| (key, mv, played.results)).collect();
        rows.sort_unstable_by_key(|&(key, mv, _)| (key, mv));
        Rows(rows)
    }
}

/// A book that is ready to be written.
pub struct Rows(Vec<(u64, Move, MoveResults)>);

impl Rows {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Fills a new, empty file.
    pub fn write(&self, path: &Path) -> Result<(), BookError> {
        let mut connection = Connection::open(std::path::absolute(path)?)?;
        connection.execute_batch(SCHEMA)?;
        let transaction = connection.transaction()?;
        let mut insert = transaction.prepare(INSERT)?;
        for &(key, mv, results) in &self.0 {
            let (key, mv, MoveResults { wins, draws, losses, .. }) =
                (stored(key), key::encode_move(mv), results);
            insert.execute(params![key, mv, results.score(), wins, draws, losses])?;
        }
        drop(insert);
        transaction.execute_batch(INDEX)?;
        Ok(transaction.commit()?)
    }
}

/// Other readers look for a key above 2^63 as the real with its bits, but SQLite has no NaN.
fn stored(key: u64) -> Value {
    match f64::from_bits(key) {
        real if real < 0.0 => Value::Real(real),
        _ => Value::Integer(key.cast_signed()),
    }
}
