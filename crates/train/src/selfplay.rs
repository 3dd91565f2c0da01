//! Playing one game out, and cutting it short once nothing more can be learnt.

use std::sync::Arc;

use chuhe_core::board::{Color, Move, Position, Setup};
use chuhe_core::rules::{Game, Rules};
use chuhe_engine::eval::{Net, Shape};
use chuhe_engine::search::{QuickSearch, Score};
use chuhe_engine::{Material, Tables};
use rand::prelude::{IndexedRandom, StdRng};
use rand::{RngExt, SeedableRng};

use super::data::{MAX_PLIES, ScoredGame};
use super::table_games::{self, Walk};
use super::targets::ENDING_MATERIAL;
use super::{endings, starts};

/// A lead of this much, held for this many plies, wins.
const WINNING_LEAD: i32 = 1200;
const WINNING_PLIES: usize = 6;
/// With this little material a large lead may still be a draw, so the game is played out.
const PLAYED_OUT_MAJORS: u32 = 3;
/// Pairs of plies without a capture, and the lead below which they make a draw.
const DRAWN_WHEN: [(u16, i32); 3] = [(16, 15), (36, 50), (70, 120)];
const DRAWN_PLIES: usize = 8;

/// With this few attackers a win takes long manoeuvres, which need this many times the nodes.
const BASIC_ENDING_ATTACKERS: u32 = 3;
const BASIC_ENDING_EFFORT: u64 = 2;

/// How often a quiet move gives way to a random one that costs at most so many points. The search
/// mostly asks about positions that best play never reaches. Endings stay as they are, since their
/// results count.
const DETOUR_SHARE: f64 = 0.2;
const DETOUR_COST: i32 = 120;

/// With tables, this share of games start in one. They are short, and give a twentieth of the samples.
const TABLE_SHARE: f64 = 0.4;

/// Plays training games against itself, one after another.
pub struct Player {
    search: QuickSearch,
    nodes: u64,
    rng: StdRng,
    last: Option<ScoredGame>,
    tables: Option<(Arc<Tables>, Vec<Material>)>,
}

impl Player {
    /// `nodes` is the soft limit of a move.
    pub fn new(net: Arc<Net>, nodes: u64, tables: Option<Arc<Tables>>, rng: StdRng) -> Self {
        let tables = tables.map(|tables| (tables.clone(), tables.endings()));
        Self { search: QuickSearch::new(net), nodes, rng, last: None, tables }
    }

    pub fn set_net(&mut self, net: Arc<Net>) {
        self.search.set_net(net);
    }

    pub fn play(&mut self) -> ScoredGame {
        if let Some(game) = self.walk_a_table() {
            return game;
        }
        let start = starts::varied(&mut self.search, self.last.as_ref(), &mut self.rng);
        let mut walker = StdRng::from_rng(&mut self.rng);
        let look_up = |position: &Position| {
            table_games::walk(&self.tables.as_ref()?.0, position, &mut walker)
        };
        let game = play_with_tables(&start, look_up, |game| {
            let is_basic = game.position().attackers().len() <= BASIC_ENDING_ATTACKERS;
            let effort = if is_basic { BASIC_ENDING_EFFORT } else { 1 };
            let (best, score) =
                self.search.search(&game.history, self.nodes.saturating_mul(effort));
            let position = game.position();
            let strays = Shape::material(position) >= ENDING_MATERIAL
                && !position.is_capture(best)
                && !position.in_check()
                && self.rng.random_bool(DETOUR_SHARE);
            let least = score - DETOUR_COST;
            let detour = strays
                .then(|| starts::plausible_move(&mut self.search, position, least, &mut self.rng));
            // A capture would mark the position as one not to learn from.
            (detour.flatten().filter(|&mv| !position.is_capture(mv)).unwrap_or(best), score)
        });
        self.last.insert(game).clone()
    }

    fn walk_a_table(&mut self) -> Option<ScoredGame> {
        let (tables, endings) =
            self.tables.as_ref().filter(|_| self.rng.random_bool(TABLE_SHARE))?;
        // Endings with more pieces have more to teach.
        let ending =
            endings.choose_weighted(&mut self.rng, |it| it.pieces().count().pow(2)).ok()?;
        let start = endings::of_material(*ending, &mut self.rng)?;
        let (plies, winner) = table_games::walk(tables, &start, &mut self.rng)?;
        Some(ScoredGame { start, winner, plies })
    }
}

/// Plays from `start` with `think` choosing both sides' moves.
pub fn play(start: &Position, think: impl FnMut(&Game) -> (Move, Score)) -> ScoredGame {
    play_with_tables(start, |_| None, think)
}

fn play_with_tables(
    start: &Position,
    mut look_up: impl FnMut(&Position) -> Option<Walk>,
    mut think: impl FnMut(&Game) -> (Move, Score),
) -> ScoredGame {
    // The data holds no counters, so the game must not depend on them.
    let mut setup = Setup::from(start);
    (setup.quiet_plies, setup.move_number) = (0, 1);
    let start = Position::try_from(&setup).expect("counters make no position illegal");

    let (mut game, mut plies) = (Game::new(start.clone(), Rules::default()), Vec::new());
    let winner = loop {
        if let Some(outcome) = game.outcome() {
            break outcome.winner;
        } else if let Some((walk, winner)) = look_up(game.position()) {
            plies.extend(walk.into_iter().take(MAX_PLIES - plies.len()));
            break winner;
        } else if let Some(winner) = adjudicate(game.position(), &plies) {
            break winner;
        }
        let (mv, score) = think(&game);
        plies.push((mv, score.points() as i16));
        game.history.push(mv);
    };
    ScoredGame { start, winner, plies }
}

/// The winner, or `Some(None)` for a draw, once the recent scores leave no doubt.
fn adjudicate<T>(position: &Position, plies: &[(T, i16)]) -> Option<Option<Color>> {
    // For the side that moved last, the latest first.
    let leads =
        plies.iter().rev().zip([1, -1].iter().cycle()).map(|(ply, sign)| i32::from(ply.1) * sign);
    let held = |count: usize, holds: &dyn Fn(i32) -> bool| {
        plies.len() >= count && leads.clone().take(count).all(holds)
    };
    let decisive = held(2, &|lead| lead.abs() > 15_000);
    if decisive || position.majors().len() > PLAYED_OUT_MAJORS {
        for (winner, sign) in [(!position.turn(), 1), (position.turn(), -1)] {
            if held(WINNING_PLIES, &|lead| lead * sign >= WINNING_LEAD) {
                return Some(Some(winner));
            }
        }
    }
    let stalled = DRAWN_WHEN.iter().any(|&(quiet_plies, max_lead)| {
        position.quiet_plies() >= quiet_plies && held(DRAWN_PLIES, &|lead| lead.abs() <= max_lead)
    });
    (stalled || plies.len() == MAX_PLIES).then_some(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_lead_that_both_sides_see_wins() {
        let scores = |last_mover: i16, other: i16| [((), other), ((), last_mover)].repeat(4);
        let start = Position::default();
        assert_eq!(adjudicate(&start, &scores(2000, -2000)), Some(Some(Color::Black)));
        assert_eq!(adjudicate(&start, &scores(-2000, 2000)), Some(Some(Color::Red)));
        assert_eq!(adjudicate(&start, &scores(2000, 2000)), None);
        assert_eq!(adjudicate(&start, &scores(0, 0)), None);
        let ending = "2bak4/4a4/4b4/9/9/9/9/9/R8/5K3 w - - 30 1".parse().unwrap();
        assert_eq!(adjudicate(&ending, &scores(-2000, 2000)), None);
        assert_eq!(adjudicate(&ending, &scores(-5, 5)), Some(None));
    }
}
