//! The transposition table. An entry is one atomic word, so threads need no lock and never see
//! half of one.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64};

use chuhe_core::board::{Key, Move};
use chuhe_core::memory::{AllocationError, ZeroedSlice, prefetch};

use super::Score;

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Nothing: only the move is of use.
    None,
    Upper,
    Lower,
    Exact,
}

impl Bound {
    #[inline(always)]
    pub fn is_lower(self) -> bool {
        matches!(self, Self::Lower | Self::Exact)
    }

    #[inline(always)]
    pub fn is_upper(self) -> bool {
        matches!(self, Self::Upper | Self::Exact)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// It may be illegal, since two positions can share a signature.
    pub best: Option<Move>,
    pub score: Score,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position was ever on a principal variation.
    pub principal: bool,
}

impl Entry {
    /// Whether the stored score is on the true score's side of `threshold`.
    #[inline(always)]
    pub fn settles(&self, threshold: Score) -> bool {
        if self.score >= threshold { self.bound.is_lower() } else { self.bound.is_upper() }
    }
}

/// From the low bit: move 15, principal 1, score 16, depth 7, bound 2, age 4, signature 19.
#[derive(Clone, Copy)]
struct Word(u64);

const AGES: u8 = 16;
const SIGNATURE_SHIFT: u32 = 45;

impl Word {
    #[inline(always)]
    fn pack(key: Key, entry: Entry, age: u8) -> Self {
        Self(
            u64::from(entry.best.map_or(0, Move::to_bits))
                | u64::from(entry.principal) << 15
                | u64::from(entry.score.points() as u16) << 16
                | (entry.depth.clamp(0, 127) as u64) << 32
                | (entry.bound as u64) << 39
                | u64::from(age) << 41
                | key.0 << SIGNATURE_SHIFT,
        )
    }

    #[inline(always)]
    fn unpack(self) -> Entry {
        Entry {
            best: Move::from_bits(self.0 as u16 & 0x7fff),
            principal: self.0 >> 15 & 1 == 1,
            score: Score::from_points(((self.0 >> 16) as i16).into()),
            depth: self.depth(),
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact]
                [(self.0 >> 39 & 3) as usize],
        }
    }

    #[inline(always)]
    fn matches(self, key: Key) -> bool {
        (self.0 ^ key.0 << SIGNATURE_SHIFT) >> SIGNATURE_SHIFT == 0 && self.0 != 0
    }

    #[inline(always)]
    fn depth(self) -> i32 {
        (self.0 >> 32 & 127) as i32
    }

    /// Searches since it was written.
    #[inline(always)]
    fn staleness(self, age: u8) -> i32 {
        (age.wrapping_sub((self.0 >> 41) as u8) % AGES).into()
    }

    #[inline(always)]
    fn worth(self, age: u8) -> i32 {
        if self.0 == 0 { i32::MIN } else { self.depth() - 4 * self.staleness(age) }
    }
}

pub struct Table {
    buckets: ZeroedSlice<[AtomicU64; 4]>,
    age: AtomicU8,
}

impl Table {
    /// In mebibytes. It serves some thousand nodes a move, and stays in the cache.
    pub const SMALLEST: usize = 1;

    pub fn new(mebibytes: usize) -> Result<Self, AllocationError> {
        Ok(Self { buckets: ZeroedSlice::with_mebibytes(mebibytes)?, age: AtomicU8::new(0) })
    }

    pub fn mebibytes(&self) -> usize {
        size_of_val(&*self.buckets) >> 20
    }

    pub fn clear(&self) {
        self.buckets.as_flattened().iter().for_each(|slot| slot.store(0, Relaxed));
        self.age.store(0, Relaxed);
    }

    /// Marks all entries as one search older.
    pub fn grow_older(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    /// How full of this search's entries it is, in thousandths.
    pub fn fullness(&self) -> usize {
        let age = self.age.load(Relaxed);
        let sample =
            self.buckets.as_flattened()[..1000].iter().map(|slot| Word(slot.load(Relaxed)));
        sample.filter(|word| word.0 != 0 && word.staleness(age) == 0).count()
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.buckets.for_hash(key.0));
    }

    /// Mate distances come back as seen from the root, `ply` plies up.
    #[inline(always)]
    pub fn probe(&self, key: Key, ply: usize) -> Option<Entry> {
        let mut found = 0;
        for slot in self.buckets.for_hash(key.0).iter().rev() {
            let word = Word(slot.load(Relaxed));
            found = std::hint::select_unpredictable(word.matches(key), word.0, found);
        }
        let entry = (found != 0).then_some(Word(found))?.unpack();
        Some(Entry { score: entry.score.advanced(-(ply as i32)), ..entry })
    }

    #[inline(always)]
    pub fn store(&self, key: Key, ply: usize, mut entry: Entry) {
        let (bucket, age) = (self.buckets.for_hash(key.0), self.age.load(Relaxed));
        let (mut victim, mut least) = (&bucket[0], i32::MAX);
        for slot in bucket {
            let word = Word(slot.load(Relaxed));
            if word.matches(key) {
                let much_deeper = word.depth() > entry.depth + 4 && word.staleness(age) == 0;
                let proves_win = entry.score.is_win() && entry.bound.is_lower();
                if much_deeper && entry.bound != Bound::Exact && !proves_win {
                    return;
                }
                entry.best = entry.best.or(word.unpack().best);
                victim = slot;
                break;
            }
            if word.worth(age) < least {
                (victim, least) = (slot, word.worth(age));
            }
        }
        entry.score = entry.score.advanced(ply as i32);
        victim.store(Word::pack(key, entry, age).0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: i32, score: Score) -> Entry {
        Entry { best: "i9h9".parse().ok(), score, depth, bound: Bound::Lower, principal: true }
    }

    #[test]
    fn an_entry_comes_back_with_its_mate_distance_adjusted() {
        let (table, key) = (Table::new(1).unwrap(), Key::scramble(1));
        table.store(key, 3, entry(127, -Score::mate_at(8)));
        assert_eq!(table.probe(key, 5), Some(entry(127, -Score::mate_at(10))));
        assert_eq!(table.probe(key ^ Key(1), 5), None);
        table.clear();
        assert_eq!(table.probe(key, 5), None);
    }

    #[test]
    fn a_shallow_bound_replaces_a_deep_entry_only_if_it_wins() {
        let (table, key) = (Table::new(1).unwrap(), Key::scramble(1));
        let (deep, win) = (entry(20, Score::DRAW), entry(1, Score::mate_at(9)));
        for (stored, kept) in [(deep, deep), (entry(1, Score::DRAW + 50), deep), (win, win)] {
            table.store(key, 0, stored);
            assert_eq!(table.probe(key, 0), Some(kept));
        }
    }

    #[test]
    fn a_full_bucket_drops_shallow_entries_and_then_stale_ones() {
        let table = Table::new(1).unwrap();
        let kept = |key| table.probe(Key(key), 0).is_some();
        for (key, depth) in [(1, 9), (2, 2), (3, 7), (4, 8), (5, 1)] {
            table.store(Key(key), 0, entry(depth, Score::DRAW));
        }
        assert!(kept(1) && !kept(2) && kept(5));
        table.grow_older();
        table.grow_older();
        table.store(Key(6), 0, entry(1, Score::DRAW));
        table.store(Key(7), 0, entry(1, Score::DRAW));
        assert!(kept(6) && kept(7) && !kept(3));
    }
}
