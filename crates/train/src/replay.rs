//! The latest samples, from which the learner draws its batches.

use std::collections::VecDeque;

use rand::RngExt;
use rand::rngs::StdRng;

use super::TrainError;
use super::samples::Sample;

pub struct Replay {
    /// The newest first.
    recent: VecDeque<Sample>,
    capacity: usize,
    /// These never make room.
    pinned: Vec<Sample>,
}

impl Replay {
    pub fn new(capacity: u64) -> Result<Self, TrainError> {
        let (mut recent, capacity) = (VecDeque::new(), capacity.try_into().unwrap_or(usize::MAX));
        recent.try_reserve_exact(capacity).map_err(|_| TrainError::PoolTooLarge)?;
        Ok(Self { recent, capacity, pinned: Vec::new() })
    }

    pub fn len(&self) -> usize {
        self.recent.len() + self.pinned.len()
    }

    /// The oldest sample makes room, once it is full.
    pub fn push(&mut self, sample: Sample) {
        self.recent.truncate(self.capacity - 1);
        self.recent.push_front(sample);
    }

    pub fn pin(&mut self, sample: Sample) {
        self.pinned.push(sample);
    }

    /// It must hold a sample. Newer ones come up more often, so that little time passes before a
    /// game has been learnt from.
    pub fn draw(&self, count: usize, rng: &mut StdRng) -> Vec<Sample> {
        let draw_one = |_| match self.pinned.get(rng.random_range(0..self.len())) {
            Some(pinned) => pinned,
            None => {
                &self.recent[(rng.random::<f64>().powf(1.5) * self.recent.len() as f64) as usize]
            }
        };
        // Copying in a loop of its own lets the cache misses overlap.
        let drawn: Vec<_> = (0..count).map(draw_one).collect();
        drawn.into_iter().copied().collect()
    }
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::Position;

    use super::*;
    use crate::seeded;

    #[test]
    fn old_samples_leave_and_pinned_ones_stay() {
        let numbered = |n: u8| Sample::new(&Position::default(), f32::from(n) / 10.0);
        let mut replay = Replay::new(3).unwrap();
        replay.pin(numbered(0));
        (1..=5).for_each(|n| replay.push(numbered(n)));
        let drawn = replay.draw(4000, &mut seeded([1; 3]));
        let counts =
            [0, 1, 2, 3, 4, 5].map(|n| drawn.iter().filter(|&&s| s == numbered(n)).count());
        assert!(counts[0].abs_diff(1000) < 100 && counts[1] + counts[2] == 0, "{counts:?}");
        assert!(0 < counts[3] && counts[3] < counts[4] && counts[4] < counts[5], "{counts:?}");
        assert!(Replay::new(u64::MAX).is_err());
    }
}
