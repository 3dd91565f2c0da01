//! The net's recent assessments. A search meets many positions again, in each iteration and re-search.
//! They are not in the transposition table, whose line comes too late for the evaluation to wait.

use chuhe_core::board::Key;
use chuhe_core::memory::prefetch;

use super::Assessment;

/// Nearly half of a search's evaluations are found here, and more slots find hardly more.
const SLOTS: usize = 1 << 17;
const HANGS: u64 = 1 << 16;
const CONTENT: u64 = 2 * HANGS - 1;

/// Each slot is a key with an assessment in place of its lowest bits.
pub struct Cache(Box<[u64; SLOTS]>);

impl Cache {
    pub fn new() -> Self {
        Self(bytemuck::zeroed_box())
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(&self.0[key.0 as usize % SLOTS]);
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Option<Assessment> {
        let slot = self.0[key.0 as usize % SLOTS];
        (slot ^ key.0 <= CONTENT)
            .then_some(Assessment { points: slot as i16, hangs: slot & HANGS != 0 })
    }

    #[inline(always)]
    pub fn put(&mut self, key: Key, Assessment { points, hangs }: Assessment) {
        self.0[key.0 as usize % SLOTS] =
            key.0 & !CONTENT | (HANGS * u64::from(hangs)) | u64::from(points as u16);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_assessment_is_kept_until_another_key_takes_its_slot() {
        let (mut cache, key) = (Cache::new(), Key::scramble(5));
        let rival = key ^ Key(1 << 40);
        let [first, second] =
            [(-7, false), (9, true)].map(|(points, hangs)| Assessment { points, hangs });
        cache.put(key, first);
        assert_eq!((cache.get(key), cache.get(rival)), (Some(first), None));
        cache.put(rival, second);
        assert_eq!((cache.get(key), cache.get(rival)), (None, Some(second)));
    }
}
