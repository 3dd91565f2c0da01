//! Writing self-play games to a file.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::data::Appender;
use super::{TrainError, opening, selfplay};
use crate::eval::Net;
use crate::search::Engine;

/// Searches this short fit in a table that stays in the cache.
pub const TABLE_MEBIBYTES: usize = 1;

pub struct Generation {
    pub net: Arc<Net>,
    /// The soft limit for each move.
    pub nodes: u64,
    /// Games are started until this many positions are written.
    pub positions: u64,
    pub seed: u64,
}

impl Generation {
    /// Appends games to `path` on every thread of the current rayon pool, and tells `written` how
    /// many positions each had.
    pub fn run(&self, path: &Path, written: impl Fn(u64) + Sync) -> Result<(), TrainError> {
        let output = Appender::open(path)?;
        // Seeding with the file's length keeps a restarted run from replaying its games.
        let offset = output.bytes()?;
        let (games, positions) = (AtomicU64::new(0), AtomicU64::new(0));
        let results = rayon::broadcast(|_| {
            let mut engine = Engine::with(self.net.clone(), TABLE_MEBIBYTES);
            while positions.load(Relaxed) < self.positions {
                let mut rng = seeded([self.seed, offset, games.fetch_add(1, Relaxed)]);
                engine.clear();
                let start = opening::varied(&mut engine, &mut rng);
                let game = selfplay::play(&start, |game| {
                    engine.search(game, &selfplay::node_limits(game.position(), self.nodes))
                });
                output.append(&game)?;
                positions.fetch_add(game.plies.len() as u64, Relaxed);
                written(game.plies.len() as u64);
            }
            Ok(())
        });
        results.into_iter().collect()
    }
}

/// A generator of its own for each combination of numbers.
pub fn seeded(numbers: [u64; 3]) -> StdRng {
    let mut seed = [0; 32];
    seed[..24].copy_from_slice(numbers.map(u64::to_le_bytes).as_flattened());
    StdRng::from_seed(seed)
}
