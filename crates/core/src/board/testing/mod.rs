//! Seeded random positions for property tests.

pub mod reference;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::prelude::{IndexedRandom, IteratorRandom, StdRng};
use rand::{RngExt, SeedableRng};

use super::{Color, Kind, Piece, Position, Setup, tables};

/// A configuration that runs the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Positions from random games, and scattered ones that are rich in checks and pins.
pub fn any_position() -> impl Strategy<Value = Position> {
    any::<u64>().prop_map(|seed| {
        let mut rng = StdRng::seed_from_u64(seed);
        if seed % 3 == 0 { played(&mut rng) } else { scattered(&mut rng) }
    })
}

fn played(rng: &mut StdRng) -> Position {
    let mut position = Position::default();
    for _ in 0..rng.random_range(0..150) {
        if let Some(&mv) = position.legal_moves().choose(rng) {
            position.play_unchecked(mv);
        }
    }
    position
}

fn scattered(rng: &mut StdRng) -> Position {
    loop {
        let mut setup = Setup::default();
        setup.turn = Color::ALL[rng.random_range(0..2)];
        for kind in Kind::ALL {
            for piece in Color::ALL.map(|color| Piece::new(color, kind)) {
                for _ in 0..rng.random_range(0..=kind.starting_count() + 1) {
                    let central = rng.random_bool(0.6);
                    let points = tables::reachable(piece).into_iter();
                    let point = points.filter(|p| !central || (2..7).contains(&p.file()));
                    setup.put(point.choose(rng).unwrap(), Some(piece));
                    if setup.pieces().filter(|p| p.1 == piece).count() as u32
                        == kind.starting_count()
                    {
                        break;
                    }
                }
            }
        }
        if let Ok(position) = Position::try_from(&setup) {
            return position;
        }
    }
}
