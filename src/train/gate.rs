//! The match that decides whether a new net replaces the best one.

use std::sync::Arc;

use rayon::prelude::*;

use super::generate::{TABLE_MEBIBYTES, seeded};
use super::{opening, selfplay};
use crate::arena::stats::{Points, Tally};
use crate::board::{Color, Position};
use crate::eval::Net;
use crate::search::Engine;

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
    /// The challenger's results. Calls `played` after each pair.
    pub fn play(
        self,
        challenger: &Arc<Net>,
        holder: &Arc<Net>,
        seed: u64,
        played: impl Fn() + Sync,
    ) -> Tally {
        let engines = || [challenger, holder].map(|net| Engine::with(net.clone(), TABLE_MEBIBYTES));
        let play_pair = |engines: &mut [Engine; 2], pair| {
            let mut rng = seeded([seed, u64::MAX, pair]);
            engines[1].clear();
            let open = || {
                opening::played_in(&mut engines[1], Position::default(), &mut rng, MAX_OPENING_LEAD)
            };
            let start =
                std::iter::repeat_with(open).flatten().next().expect("the attempts never end");
            let points = Color::ALL.map(|side| self.play_game(engines, &start, side));
            played();
            points
        };
        let pairs: Vec<_> = (0..self.pairs).into_par_iter().map_init(engines, play_pair).collect();
        let mut tally = Tally::default();
        for [first, second] in pairs {
            tally.add_game(first);
            tally.add_game(second);
            tally.add_pair(first, second);
        }
        tally
    }

    /// The first engine plays `side`.
    fn play_game(self, engines: &mut [Engine; 2], start: &Position, side: Color) -> Points {
        engines.iter_mut().for_each(Engine::clear);
        let game = selfplay::play(start, |game| {
            let limits = selfplay::node_limits(game.position(), self.nodes);
            engines[usize::from(game.position().turn() != side)].search(game, &limits)
        });
        Points::of(side, game.winner)
    }
}
