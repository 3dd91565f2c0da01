//! Counting the move sequences of a given length, to check move generators.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::{Key, Move, Position};
use crate::cpu::{Backend, Cpu, with_cpu};
use crate::memory::{AllocationError, ZeroedSlice};

/// The deepest perft accepted.
pub const MAX_DEPTH: u32 = 64;

/// Subtrees at least this deep are shared among threads.
const SPLIT_DEPTH: u32 = 4;

/// Remembers the counts of subtrees. Each slot holds `[key ^ count, count]`, so a slot that two
/// threads wrote at once matches no key.
pub struct PerftTable(ZeroedSlice<[AtomicU64; 2]>);

impl PerftTable {
    pub fn new(mebibytes: usize) -> Result<Self, AllocationError> {
        ZeroedSlice::with_mebibytes(mebibytes).map(Self)
    }

    #[inline(always)]
    fn slot(&self, position: &Position, depth: u32) -> (&[AtomicU64; 2], u64) {
        let key = (position.key() ^ Key::scramble(depth.into())).0;
        (self.0.for_hash(key), key)
    }
}

/// How to count.
#[derive(Clone, Copy, Default)]
pub struct Perft<'a> {
    pub table: Option<&'a PerftTable>,
    /// Whether to use the current rayon pool, in a build that has threads.
    pub parallel: bool,
    /// Asked before each large subtree; once it says yes, the counts are too low.
    pub cancelled: Option<&'a (dyn Fn() -> bool + Sync)>,
}

impl Perft<'_> {
    /// `u64::MAX` stands for any count that does not fit.
    pub fn count(&self, position: &Position, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => position.count_moves().into(),
            _ => with_cpu!(Backend::best(), cpu => self.descend(cpu, position, depth)),
        }
    }

    /// The count below each legal move, in ascending order of their text. Calls `counted` as
    /// each is finished.
    pub fn divide(
        &self,
        position: &Position,
        depth: u32,
        counted: impl Fn() + Sync,
    ) -> Vec<(Move, u64)> {
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(Move::to_string);
        let count = |&mv: &Move| {
            let nodes = self.count(&position.after(mv), depth.saturating_sub(1));
            counted();
            (mv, nodes)
        };
        #[cfg(feature = "threads")]
        if self.parallel {
            return moves.par_iter().map(count).collect();
        }
        moves.iter().map(count).collect()
    }

    /// `depth` is at least 2.
    fn descend(&self, cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
        let slot = self.table.map(|table| table.slot(position, depth));
        if let Some(([check, count], key)) = slot {
            let count = count.load(Relaxed);
            if check.load(Relaxed) ^ count == key {
                return count;
            }
        }
        let nodes = if depth == 2 {
            count_two_plies(cpu, position)
        } else if depth >= SPLIT_DEPTH && self.cancelled.is_some_and(|cancelled| cancelled()) {
            return 0;
        } else {
            self.count_each_move(cpu, position, depth)
        };
        if let Some(([check, count], key)) = slot {
            check.store(key ^ nodes, Relaxed);
            count.store(nodes, Relaxed);
        }
        nodes
    }

    fn count_each_move(&self, cpu: impl Cpu, position: &Position, depth: u32) -> u64 {
        let below = |&mv: &Move| self.descend(cpu, &position.after(mv), depth - 1);
        #[cfg(feature = "threads")]
        if depth >= SPLIT_DEPTH && self.parallel {
            return position.legal_moves().par_iter().map(below).reduce(|| 0, u64::saturating_add);
        }
        position.legal_moves().iter().map(below).fold(0, u64::saturating_add)
    }
}

/// Nearly all the time goes here.
fn count_two_plies(cpu: impl Cpu, position: &Position) -> u64 {
    cpu.run(
        #[inline(always)]
        || position.count_two_plies().into(),
    )
}
