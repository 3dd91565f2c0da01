//! The transposition table, which lasts for one search.

use crate::rules::Hole;

const ENTRIES: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Exact,
    Lower,
    Upper,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: u64,
    pub score: i32,
    pub best: (Hole, Hole),
    pub depth: u8,
    pub bound: Bound,
}

impl Entry {
    /// Whether the entry answers a search of this depth and window.
    pub fn settles(&self, depth: u8, alpha: i32, beta: i32) -> bool {
        self.depth >= depth
            && match self.bound {
                Bound::Exact => true,
                Bound::Lower => self.score >= beta,
                Bound::Upper => self.score <= alpha,
            }
    }
}

pub struct Table(Vec<Option<Entry>>);

impl Table {
    pub fn new() -> Self {
        Self(vec![None; ENTRIES])
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.0[slot(key)].filter(|entry| entry.key == key)
    }

    pub fn put(&mut self, entry: Entry) {
        self.0[slot(entry.key)] = Some(entry);
    }
}

fn slot(key: u64) -> usize {
    (key >> 32) as usize % ENTRIES
}
