//! A fixed set of searches. Its node count fingerprints the search and the net.

use chuhe_core::cpu::Backend;
use chuhe_core::rules::{Game, Rules};

use super::{Analysis, Engine, Limits};

pub const DEFAULT_DEPTH: u32 = 13;

/// Openings, middlegames and endings from chuhe's own games.
pub const POSITIONS: &str = include_str!("bench.fen");

/// Searches each position afresh, on one thread.
pub fn run(backend: Backend, depth: u32) -> impl Iterator<Item = (&'static str, Analysis)> {
    let mut engine = Engine::new();
    engine.backend = backend;
    POSITIONS.lines().map(move |fen| {
        let game = Game::new(fen.parse().expect("bench positions are legal"), Rules::default());
        engine.clear();
        (fen, engine.search(&game, &Limits::to_depth(depth)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_searches_the_same_tree() {
        let nodes = |backend| run(backend, 5).map(|(_, found)| found.nodes).collect::<Vec<_>>();
        let expected = nodes(Backend::BASELINE);
        for backend in Backend::supported().skip(1) {
            assert_eq!(nodes(backend), expected, "{}", backend.name());
        }
    }
}
