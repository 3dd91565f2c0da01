//! The match that measures a generation's net against an earlier one.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use chuhe_arena::stats::{Points, Tally};
use chuhe_core::board::{Color, Position};
use chuhe_engine::eval::Net;
use chuhe_engine::search::{Engine, Limits, QuickSearch, Table};
use rayon::prelude::*;

use super::data::Ply;
use super::{seeded, selfplay, starts};

/// Openings are kept closer than in training, so that the nets decide the games.
const MAX_OPENING_LEAD: i32 = 150;

#[derive(Clone, Copy)]
pub struct Gate {
    /// Openings, each played with both colours.
    pub pairs: u64,
    /// Counting nodes rather than time keeps the match fair on a busy machine.
    pub nodes: u64,
}

impl Gate {
    /// The first net's results, unless it is interrupted.
    pub fn play(self, nets: &[Arc<Net>; 2], seed: u64, interrupted: &AtomicBool) -> Option<Tally> {
        let (mut search, mut rng) =
            (QuickSearch::new(nets[1].clone()), seeded([seed, u64::MAX, 0]));
        let openings: Vec<_> = (0..self.pairs)
            .map(|_| starts::opening(&mut search, &mut rng, MAX_OPENING_LEAD))
            .collect();
        let engines = || nets.each_ref().map(|net| Engine::with(net.clone(), Table::SMALLEST));
        let play_pair = |engines: &mut [Engine; 2], start| {
            let both_colours = || Color::ALL.map(|side| self.play_game(engines, start, side));
            (!interrupted.load(Relaxed)).then(both_colours)
        };
        let pairs: Option<Vec<_>> = openings.par_iter().map_init(engines, play_pair).collect();
        let mut tally = Tally::default();
        for [first, second] in pairs? {
            tally.add_game(first);
            tally.add_game(second);
            tally.add_pair(first, second);
        }
        Some(tally)
    }

    /// The first engine plays `side`.
    fn play_game(self, engines: &mut [Engine; 2], start: &Position, side: Color) -> Points {
        engines.iter_mut().for_each(Engine::clear);
        let limits = Limits::for_nodes(self.nodes);
        let game = selfplay::play(start, |game| {
            let engine = &mut engines[usize::from(game.position().turn() != side)];
            let line = engine.search(game, &limits).lines.swap_remove(0);
            Ply::best(line.moves[0], line.score.points() as i16)
        });
        Points::of(side, game.end.winner())
    }
}
