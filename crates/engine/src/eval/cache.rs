//! The net's recent scores. A search meets many positions again, in each iteration and re-search.

use chuhe_core::board::Key;
use chuhe_core::memory::prefetch;

/// Few enough to share the processor's cache with the net.
const SLOTS: usize = 1 << 14;
const SCORE_BITS: u32 = 16;

/// Each slot is a key with a score in place of its lowest bits.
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
    pub fn get(&self, key: Key) -> Option<i16> {
        let slot = self.0[key.0 as usize % SLOTS];
        ((slot ^ key.0) >> SCORE_BITS == 0).then_some(slot as i16)
    }

    #[inline(always)]
    pub fn put(&mut self, key: Key, score: i16) {
        self.0[key.0 as usize % SLOTS] =
            key.0 >> SCORE_BITS << SCORE_BITS | u64::from(score as u16);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_kept_until_another_key_takes_its_slot() {
        let (mut cache, key) = (Cache::new(), Key::scramble(5));
        let rival = key ^ Key(1 << 40);
        cache.put(key, -7);
        assert_eq!((cache.get(key), cache.get(rival)), (Some(-7), None));
        cache.put(rival, 9);
        assert_eq!((cache.get(key), cache.get(rival)), (None, Some(9)));
    }
}
