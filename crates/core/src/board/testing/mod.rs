//! Seeded random positions for property tests.

pub mod reference;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;
use rand::prelude::StdRng;

use super::Position;

/// A configuration that runs the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Positions from random games, and scattered ones that are rich in checks and pins.
pub fn any_position() -> impl Strategy<Value = Position> {
    any::<u64>().prop_map(|seed| {
        let mut rng = StdRng::seed_from_u64(seed);
        if seed % 3 == 0 {
            Position::played_at_random(&mut rng)
        } else {
            Position::scattered(&mut rng)
        }
    })
}
