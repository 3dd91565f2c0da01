//! True labels: a game that reaches an endgame table ends with a walk through it.
//!
//! A short search steers the walk, since a search is drawn to the positions that its net misjudges.
//! Random ones are nearly all easy wins, and would teach that no fortress holds.

use chuhe_core::rules::{Game, Rules};
use chuhe_core::{Move, Position};
use chuhe_engine::search::QuickSearch;
use chuhe_engine::{Probe, TableResult, Tables};
use rand::RngExt;
use rand::prelude::{SliceRandom, StdRng};

use super::data::{End, MAX_PLIES, Ply, ScoredGame};
use super::targets::expected_result;

const MAX_WALK_PLIES: usize = 60;
const STEERING_NODES: u64 = 60;
/// The share of quiet moves that are random, so that a walk does not go round in circles.
const RANDOM_SHARE: f64 = 0.25;
/// Where the search is this close to the true expected result, the walk stops with this chance.
const KNOWN_WITHIN: f32 = 0.1;
const STOP_SHARE: f64 = 0.3;
/// The scores of a mate and of the longest win. Between them the excess halves with so many plies,
/// which shows the net the way. Long wins often slip without tables: scored higher, they cost games.
const MATE: f32 = 1400.0;
const LONG_WIN: f32 = 300.0;
const HALVING_PLIES: f32 = 16.0;

/// Gives an unfinished game its verdict and some last plies, if the tables have its last position.
pub fn finish(
    tables: &Tables,
    scored: &mut ScoredGame,
    search: &mut QuickSearch,
    rng: &mut StdRng,
) {
    let start = scored.last_position();
    let Some(mut probe) = tables.probe(&start) else { return };
    scored.end = match probe.result() {
        TableResult::Win => End::Won(start.turn()),
        TableResult::Draw => End::Drawn,
        TableResult::Loss => End::Won(!start.turn()),
    };
    let mut game = Game::new(start, Rules::default());
    let most_plies = MAX_PLIES.min(scored.plies.len() + MAX_WALK_PLIES);
    while scored.plies.len() < most_plies && game.outcome().is_none() {
        let (best, guess) = search.search(&game.history, STEERING_NODES);
        let Some((mv, after)) = step(tables, game.position(), probe, best, rng) else { break };
        let score = points(probe);
        scored.plies.push(Ply { mv, score, is_detour: true });
        let error = expected_result(guess.points() as i16) - expected_result(score);
        if error.abs() < KNOWN_WITHIN && rng.random_bool(STOP_SHARE) {
            break;
        }
        game.history.push(mv);
        probe = after;
    }
}

/// A move that keeps the result: mostly the search's, and else a random one.
fn step(
    tables: &Tables,
    position: &Position,
    probe: Probe,
    best: Move,
    rng: &mut StdRng,
) -> Option<(Move, Probe)> {
    // A capture marks a position that may owe its result to it, which a net is not asked.
    let steered = (position.is_capture(best) || !rng.random_bool(RANDOM_SHARE)).then_some(best);
    let mut moves = position.legal_moves().to_vec();
    moves.shuffle(rng);
    steered.into_iter().chain(moves).find_map(|mv| {
        let after = tables.probe(&position.after(mv))?;
        (after.result() == -probe.result()).then_some((mv, after))
    })
}

fn points(probe: Probe) -> i16 {
    // A win by the repetition rules has no length.
    let nearness = probe.plies().map_or(0.0, |plies| (-f32::from(plies) / HALVING_PLIES).exp2());
    let win = (LONG_WIN + (MATE - LONG_WIN) * nearness) as i16;
    match probe.result() {
        TableResult::Win => win,
        TableResult::Draw => 0,
        TableResult::Loss => -win,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use chuhe_core::board::Color;
    use chuhe_engine::Net;
    use chuhe_engine::eval::Shape;

    use super::*;
    use crate::seeded;

    #[test]
    fn a_walk_keeps_the_result_and_lingers_where_the_net_is_wrong() {
        let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/samples/tables");
        let tables = Tables::open(samples).unwrap();
        let start: Position = "9/9/4ka3/9/9/9/9/9/9/5K2N w".parse().unwrap();
        let plies_walked = |net: Arc<Net>| -> usize {
            let (mut search, mut rng) = (QuickSearch::new(net), seeded([4; 3]));
            let walk = |_| {
                let (start, plies) = (start.clone(), Vec::new());
                let mut game = ScoredGame { start, end: End::Unfinished, plies };
                finish(&tables, &mut game, &mut search, &mut rng);
                assert_eq!(game.end, End::Won(Color::Red));
                for (position, ply) in game.positions() {
                    assert_eq!(ply.score > 0, position.turn() == Color::Red, "{position}");
                }
                game.plies.len()
            };
            (0..30).map(walk).sum()
        };
        let shape = Shape::new(32, 1).unwrap();
        let blank = Net::new(shape, &vec![0; shape.rows() * shape.width()], vec![0]);
        let (ignorant, trained) = (plies_walked(blank.into()), plies_walked(Net::embedded()));
        assert!(ignorant > 2 * trained, "{ignorant} against {trained}");
    }
}
