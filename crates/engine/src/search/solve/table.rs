//! What is known of positions with the attacker to move.

use bytemuck::Zeroable;
use chuhe_core::board::{Key, Move};

/// The table starts at 256 KiB, so that an easy problem touches little memory, and ends at 256 MiB.
const FIRST_BUCKETS: usize = 1 << 12;
const MOST_BUCKETS: usize = 1 << 22;

#[derive(Clone, Copy, Zeroable)]
pub struct Entry {
    key: u64,
    first_move: u16,
    /// The length of the shortest mate found, or 0.
    mate: u8,
    /// The logarithm of the positions spent here.
    work: u8,
    /// For each kind of pass, the least budget that has not been refuted.
    pub floors: [u8; 4],
}

impl Entry {
    /// The first move and the length of the shortest mate found.
    pub fn mate(self) -> Option<(Move, u8)> {
        Move::from_bits(self.first_move).map(|mv| (mv, self.mate))
    }

    pub fn add_mate(&mut self, mv: Move, length: u8) {
        if self.mate == 0 || length < self.mate {
            (self.first_move, self.mate) = (mv.to_bits(), length);
        }
    }

    /// Proofs are kept longest, since the solution is read from them.
    fn worth(self) -> u8 {
        self.work + if self.mate > 0 { 12 } else { 0 }
    }
}

pub struct Table {
    buckets: Vec<[Entry; 4]>,
    added: usize,
}

impl Table {
    pub fn new() -> Self {
        Self { buckets: bytemuck::zeroed_vec(FIRST_BUCKETS), added: 0 }
    }

    /// A blank entry if nothing is known.
    pub fn get(&self, key: Key) -> Entry {
        let known = self.buckets[self.index(key)].iter().find(|entry| entry.key == key.0);
        known.copied().unwrap_or(Entry::zeroed())
    }

    /// The entry to update after spending `nodes` on a position.
    pub fn record(&mut self, key: Key, nodes: u64) -> &mut Entry {
        if self.added > 2 * self.buckets.len() && self.buckets.len() < MOST_BUCKETS {
            self.grow();
        }
        let entry = self.slot(key);
        entry.work = entry.work.max(nodes.max(1).ilog2() as u8 + 1);
        entry
    }

    fn index(&self, key: Key) -> usize {
        key.0 as usize & (self.buckets.len() - 1)
    }

    fn slot(&mut self, key: Key) -> &mut Entry {
        let index = self.index(key);
        let entries = self.buckets[index].iter_mut();
        let entry = entries.min_by_key(|entry| (entry.key != key.0, entry.worth()));
        let entry = entry.expect("a bucket has entries");
        if entry.key != key.0 {
            *entry = Entry { key: key.0, ..Entry::zeroed() };
            self.added += 1;
        }
        entry
    }

    #[cold]
    fn grow(&mut self) {
        let larger = Self { buckets: bytemuck::zeroed_vec(4 * self.buckets.len()), added: 0 };
        let old = std::mem::replace(self, larger);
        for entry in old.buckets.iter().flatten().filter(|entry| entry.work > 0) {
            *self.slot(Key(entry.key)) = *entry;
        }
    }
}
