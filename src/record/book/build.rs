//! Counting the moves of games into a book.

use std::collections::{BTreeMap, HashSet};
use std::convert::identity;
use std::path::Path;

use rusqlite::types::Value;
use rusqlite::{Connection, params};

use super::{BookError, key};
use crate::board::{Color, Move, Position, Square};
use crate::files;
use crate::record::{NodeId, Record};

/// The file is renamed into place only when whole, so it needs no journal.
const SCHEMA: &str = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA user_version = 1;
    CREATE TABLE bhobk (id INTEGER PRIMARY KEY AUTOINCREMENT, vkey INTEGER, vmove INTEGER,
        vscore INTEGER, vwin INTEGER, vdraw INTEGER, vlost INTEGER, vvalid INTEGER, vmemo BLOB,
        vindex INTEGER);
    CREATE INDEX idxkey ON bhobk (vkey);";
const INSERT: &str = "INSERT INTO bhobk (vkey, vmove, vscore, vwin, vdraw, vlost, vvalid, vindex)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1, 0)";

/// Games in which the mover went on to each result.
#[derive(Clone, Copy, Default)]
struct Tally {
    wins: u32,
    draws: u32,
    losses: u32,
    /// In a variation, or in a game without a result.
    open: u32,
}

impl Tally {
    fn games(self) -> u32 {
        self.wins + self.draws + self.losses + self.open
    }

    fn score(self) -> u32 {
        2 * self.wins + self.draws + self.open
    }
}

pub struct Builder {
    plies: usize,
    tallies: BTreeMap<(u64, Move), Played>,
}

/// A move and its mirror image count together towards the least number of games.
#[derive(Default)]
struct Played {
    tally: Tally,
    mirror_key: u64,
}

impl Builder {
    /// A book of each game's first `plies` plies.
    pub fn new(plies: usize) -> Self {
        Self { plies, tallies: BTreeMap::new() }
    }

    /// Counts the main line and the variations. A move that a game repeats counts once.
    pub fn add(&mut self, record: &Record) {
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
    }

    fn count(&mut self, key: u64, position: &Position, mv: Move, result: &str) {
        let new =
            || Played { mirror_key: key::key(position, Square::mirrored), ..Played::default() };
        let tally = &mut self.tallies.entry((key, mv)).or_insert_with(new).tally;
        *match (result, position.turn()) {
            ("1-0", Color::Red) | ("0-1", Color::Black) => &mut tally.wins,
            ("1-0" | "0-1", _) => &mut tally.losses,
            ("1/2-1/2", _) => &mut tally.draws,
            _ => &mut tally.open,
        } += 1;
    }

    /// The moves that were played in at least `least_games` games, on either wing.
    fn rows(&self, least_games: u32) -> impl Iterator<Item = (u64, Move, Tally)> {
        self.tallies.iter().filter_map(move |(&(key, mv), played)| {
            let image = (played.mirror_key, Move::new(mv.from().mirrored(), mv.to().mirrored()));
            let mirrored = self.tallies.get(&image).filter(|_| image != (key, mv));
            let games = played.tally.games() + mirrored.map_or(0, |played| played.tally.games());
            (games >= least_games).then_some((key, mv, played.tally))
        })
    }

    /// How many moves [`Self::write`] would write.
    pub fn moves(&self, least_games: u32) -> usize {
        self.rows(least_games).count()
    }

    pub fn write(&self, path: &Path, least_games: u32) -> Result<(), BookError> {
        files::replace(path, |_, beside| {
            let mut connection = Connection::open(beside)?;
            connection.execute_batch(SCHEMA)?;
            let transaction = connection.transaction()?;
            let mut insert = transaction.prepare(INSERT)?;
            for (key, mv, tally) in self.rows(least_games) {
                let (key, mv, Tally { wins, draws, losses, .. }) =
                    (stored(key), key::encode_move(mv), tally);
                insert.execute(params![key, mv, tally.score(), wins, draws, losses])?;
            }
            drop(insert);
            Ok(transaction.commit()?)
        })
    }
}

/// Other readers look for a key above 2^63 as the real with its bits, but SQLite has no NaN.
fn stored(key: u64) -> Value {
    match f64::from_bits(key) {
        real if real < 0.0 => Value::Real(real),
        _ => Value::Integer(key.cast_signed()),
    }
}
