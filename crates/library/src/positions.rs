//! The index of the positions and the material that each main line passes through.
//!
//! A row for each would be slow to write and to count. So a row is a bucket: the entries of 4,096
//! consecutive games whose keys begin alike. An import appends rows, and a search reads one of each run.

use std::collections::{BTreeMap, HashSet};

use chuhe_core::{Color, Key, Kind, Move, Position};
use chuhe_record::Record;
use chuhe_tables::Material;
use rusqlite::{Connection, OptionalExtension, params};

use crate::GameId;
use crate::catalogue::result_number;
use crate::file::{LibraryError, Result};

const GAME_BITS: u32 = 12;
const BUCKET_BITS: u32 = 12;

/// The key's low six bytes, the game's low bits under its result, and the move.
type Entry = [u8; 10];

/// A game's first arrival at a position, or at some material.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Visit {
    key: u64,
    /// As played in whichever of the position and its mirror image has the lower key.
    pub mv: Option<Move>,
    pub result: usize,
}

pub fn mirrored(mv: Move) -> Move {
    Move::new(mv.from().mirrored(), mv.to().mirrored())
}

/// The keys of a position and of its mirror image.
pub fn keys(position: &Position) -> [u64; 2] {
    let pieces = position
        .occupied()
        .into_iter()
        .filter_map(|point| Some((position.piece_at(point)?, point)));
    let image = pieces.fold(position.key(), |key, (piece, point)| {
        key ^ Key::of(piece, point) ^ Key::of(piece, point.mirrored())
    });
    [position.key().0, image.0]
}

/// The same for a position and its mirror image.
pub fn position_key(position: &Position) -> u64 {
    let [own, image] = keys(position);
    own.min(image)
}

pub fn material_key(material: Material) -> u64 {
    let counts =
        Color::ALL.into_iter().flat_map(|side| Kind::ALL.map(|kind| material.count(side, kind)));
    Key::scramble(counts.fold(1, |code, count| code << 3 | u64::from(count))).0
}

pub fn visits(record: &Record) -> Vec<Visit> {
    let (mut position, mut visits, mut seen) = (record.start().clone(), Vec::new(), HashSet::new());
    let (result, mut material) = (result_number(record.result()), None);
    for mv in record.main_line().map(Some).chain([None]).filter(|_| !record.is_note()) {
        let [own, image] = keys(&position);
        if seen.insert(own.min(image)) {
            visits.push(Visit {
                key: own.min(image),
                mv: if image < own { mv.map(mirrored) } else { mv },
                result,
            });
        }
        if material.replace(position.occupied().len()) != material {
            visits.push(Visit { key: material_key(Material::of(&position)), mv: None, result });
        }
        mv.inspect(|&mv| position.play_unchecked(mv));
    }
    visits
}

/// The lower of two keys seldom has high top bits, so the bucket comes from the middle.
fn bucket(run: i64, key: u64) -> i64 {
    run << BUCKET_BITS | (key >> 48) as i64 & ((1 << BUCKET_BITS) - 1)
}

/// Entries to take out of each bucket, and to put in.
#[derive(Default)]
pub struct Amendments(BTreeMap<i64, [Vec<Entry>; 2]>);

impl Amendments {
    /// For a game that had the `old` visits, and has the `new` ones.
    pub fn add(&mut self, game: GameId, old: &[Visit], new: &[Visit]) {
        let had: HashSet<_> = old.iter().collect();
        let both: HashSet<_> = new.iter().filter(|visit| had.contains(visit)).collect();
        for (list, visits) in [old, new].into_iter().enumerate() {
            for visit in visits.iter().filter(|visit| !both.contains(visit)) {
                let place = (visit.result as u16) << GAME_BITS | (game % (1 << GAME_BITS)) as u16;
                let mut entry = [0; 10];
                entry[..6].copy_from_slice(&visit.key.to_le_bytes()[..6]);
                entry[6..8].copy_from_slice(&place.to_le_bytes());
                entry[8..].copy_from_slice(&visit.mv.map_or(0, Move::to_bits).to_le_bytes());
                self.0.entry(bucket(game >> GAME_BITS, visit.key)).or_default()[list].push(entry);
            }
        }
    }

    pub fn write(self, connection: &Connection) -> Result<()> {
        let mut replace = connection.prepare_cached("REPLACE INTO positions VALUES (?, ?)")?;
        for (bucket, [gone, fresh]) in self.0 {
            let mut entries = read(connection, bucket)?;
            entries.retain(|entry| !gone.contains(entry));
            entries.extend(fresh);
            replace.execute(params![bucket, entries.as_flattened()])?;
        }
        Ok(())
    }
}

fn read(connection: &Connection, bucket: i64) -> Result<Vec<Entry>> {
    let mut select = connection.prepare_cached("SELECT entries FROM positions WHERE bucket = ?")?;
    let bytes: Vec<u8> =
        select.query_row([bucket], |row| row.get(0)).optional()?.unwrap_or_default();
    let (entries, []) = bytes.as_chunks() else { return Err(LibraryError::Damaged) };
    Ok(entries.to_vec())
}

/// The games that have a key, in no order.
pub fn find(connection: &Connection, key: u64) -> Result<Vec<(GameId, Visit)>> {
    let last: Option<i64> =
        connection.query_row("SELECT max(bucket) FROM positions", [], |row| row.get(0))?;
    let mut found = Vec::new();
    for run in 0..=last.unwrap_or(0) >> BUCKET_BITS {
        let entries = read(connection, bucket(run, key))?.into_iter();
        found.extend(entries.filter(|entry| entry[..6] == key.to_le_bytes()[..6]).map(|entry| {
            let [place, mv] = [6, 8].map(|at| u16::from_le_bytes([entry[at], entry[at + 1]]));
            let visit =
                Visit { key, mv: Move::from_bits(mv), result: usize::from(place >> GAME_BITS) % 4 };
            (run << GAME_BITS | i64::from(place % (1 << GAME_BITS)), visit)
        }));
    }
    Ok(found)
}
