//! Playing one game of self-play.

use std::sync::Arc;

use chuhe_arena::Opening;
use chuhe_core::board::{Position, Setup};
use chuhe_core::rules::{Game, Rules};
use chuhe_engine::eval::{Net, Shape};
use chuhe_engine::search::QuickSearch;
use chuhe_engine::{Material, Tables};
use rand::RngExt;
use rand::prelude::{IndexedRandom, StdRng};

use super::adjudication::adjudicate;
use super::data::{End, Ply, ScoredGame};
use super::starts::{self, MIDDLE_GAME_MATERIAL, Sources};
use super::targets::ENDING_MATERIAL;
use super::{endings, table_games};

/// This share of games are endings, which are played out. The rest are middle games, which are left
/// unfinished at the ending or after so many plies: played out, most of their time would go to it.
const ENDING_SHARE: f64 = 0.22;
const MIDDLE_GAME_PLIES: usize = 60;
/// This share of middle games are played out all the same, for the win curves.
const PLAYED_OUT_SHARE: f64 = 0.04;

/// With this few attackers a win takes long manoeuvres, which need this many times the nodes.
const BASIC_ENDING_ATTACKERS: u32 = 3;
const BASIC_ENDING_EFFORT: u64 = 2;

/// How often a quiet move gives way to a random one that costs at most so many points. The search
/// mostly asks about positions that best play never reaches. Endings stay as they are, since their
/// results count.
const DETOUR_SHARE: f64 = 0.2;
const DETOUR_COST: i32 = 120;

/// With tables, this share of games start in one. They cost next to nothing, but more of them
/// crowd out the rest of the game.
const TABLE_SHARE: f64 = 0.35;
/// Pieces that fall at random are illegal more often than not.
const PLACING_TRIES: usize = 20;

/// What self-play is given.
#[derive(Clone)]
pub struct Practice {
    /// The soft limit of a move.
    pub nodes: u64,
    /// Games from whose positions it may start. Nothing is learnt from their moves or results.
    pub examples: Arc<[Opening]>,
    pub tables: Option<Arc<Tables>>,
}

/// Plays training games against itself, one after another.
pub struct Player {
    search: QuickSearch,
    practice: Practice,
    /// The endings that the tables have.
    known: Vec<Material>,
    rng: StdRng,
    last_middle_game: Option<ScoredGame>,
}

impl Player {
    pub fn new(net: Arc<Net>, practice: Practice, rng: StdRng) -> Self {
        let known = practice.tables.as_ref().map_or_else(Vec::new, |tables| tables.endings());
        Self { search: QuickSearch::new(net), practice, known, rng, last_middle_game: None }
    }

    pub fn set_net(&mut self, net: Arc<Net>) {
        self.search.set_net(net);
    }

    pub fn play(&mut self) -> ScoredGame {
        if let Some(start) = self.start_in_a_table() {
            return self.play_from(&start, |_| false);
        }
        let sources =
            Sources { examples: &self.practice.examples, last: self.last_middle_game.as_ref() };
        if self.rng.random_bool(ENDING_SHARE) {
            let start = sources.ending(&mut self.search, &mut self.rng);
            return self.play_from(&start, |_| false);
        }
        let start = sources.middle_game(&mut self.search, &mut self.rng);
        if self.rng.random_bool(PLAYED_OUT_SHARE) {
            return self.play_from(&start, |_| false);
        }
        let game = self.play_from(&start, |game| {
            Shape::material(game.position()) < MIDDLE_GAME_MATERIAL
                || game.history.steps().len() > MIDDLE_GAME_PLIES
        });
        // The results of only the quick games would be a biased sample.
        self.last_middle_game.insert(ScoredGame { end: End::Unfinished, ..game }).clone()
    }

    fn play_from(&mut self, start: &Position, is_enough: impl Fn(&Game) -> bool) -> ScoredGame {
        let tables = self.practice.tables.clone();
        let is_known =
            |game: &Game| tables.as_ref().and_then(|it| it.probe(game.position())).is_some();
        let mut game =
            play_until(start, |game| is_enough(game) || is_known(game), |game| self.choose(game));
        if let Some(tables) = tables.filter(|_| game.end == End::Unfinished) {
            table_games::finish(&tables, &mut game, &mut self.search, &mut self.rng);
        }
        game
    }

    fn choose(&mut self, game: &Game) -> Ply {
        let position = game.position();
        let is_basic = position.attackers().len() <= BASIC_ENDING_ATTACKERS;
        let effort = if is_basic { BASIC_ENDING_EFFORT } else { 1 };
        let (best, score) =
            self.search.search(&game.history, self.practice.nodes.saturating_mul(effort));
        let strays = Shape::material(position) >= ENDING_MATERIAL
            && !position.is_capture(best)
            && !position.in_check()
            && self.rng.random_bool(DETOUR_SHARE);
        let least = score - DETOUR_COST;
        let detour = strays
            .then(|| starts::plausible_move(&mut self.search, position, least, &mut self.rng));
        // A capture would mark the position as one not to learn from.
        let mv = detour.flatten().filter(|&mv| !position.is_capture(mv)).unwrap_or(best);
        Ply { mv, score: score.points() as i16, is_detour: mv != best }
    }

    fn start_in_a_table(&mut self) -> Option<Position> {
        if self.known.is_empty() || !self.rng.random_bool(TABLE_SHARE) {
            return None;
        }
        // Endings with more pieces have more to teach.
        let weight = |ending: &Material| ending.pieces().count().pow(2);
        let ending = self.known.choose_weighted(&mut self.rng, weight).ok()?;
        (0..PLACING_TRIES).find_map(|_| endings::of_material(*ending, &mut self.rng))
    }
}

/// Plays a game out from `start`, with `think` choosing both sides' moves.
pub fn play(start: &Position, think: impl FnMut(&Game) -> Ply) -> ScoredGame {
    play_until(start, |_| false, think)
}

/// The game is left unfinished once it `is_enough`.
fn play_until(
    start: &Position,
    is_enough: impl Fn(&Game) -> bool,
    mut think: impl FnMut(&Game) -> Ply,
) -> ScoredGame {
    // The data holds no counters, so the game must not depend on them.
    let mut setup = Setup::from(start);
    (setup.quiet_plies, setup.move_number) = (0, 1);
    let start = Position::try_from(&setup).expect("counters make no position illegal");

    let (mut game, mut plies) = (Game::new(start.clone(), Rules::default()), Vec::new());
    let end = loop {
        if let Some(outcome) = game.outcome() {
            break End::with(outcome.winner);
        } else if is_enough(&game) {
            break End::Unfinished;
        } else if let Some(end) = adjudicate(game.position(), &plies) {
            break end;
        }
        let ply = think(&game);
        plies.push(ply);
        game.history.push(ply.mv);
    };
    ScoredGame { start, end, plies }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded;

    fn games(examples: Vec<Opening>) -> Vec<ScoredGame> {
        let practice = Practice { nodes: 10, examples: examples.into(), tables: None };
        let mut player = Player::new(Net::embedded(), practice, seeded([6; 3]));
        (0..40).map(|_| player.play()).collect()
    }

    #[test]
    fn endings_are_played_out_and_most_middle_games_are_not() {
        let (unfinished, finished): (Vec<_>, Vec<_>) =
            games(Vec::new()).into_iter().partition(|game| game.end == End::Unfinished);
        let is_ending = |position: &Position| Shape::material(position) < MIDDLE_GAME_MATERIAL;
        assert!(unfinished.len() > 5 && finished.iter().any(|game| is_ending(&game.start)));
        for game in unfinished {
            assert!((1..=MIDDLE_GAME_PLIES).contains(&game.plies.len()));
            assert!(!game.positions().any(|(position, _)| is_ending(&position)));
        }
    }

    #[test]
    fn games_start_from_the_examples_unless_those_are_over() {
        let example = |fen: &str| Opening { start: fen.parse().unwrap(), moves: Vec::new() };
        let level = example("r1bakab1r/9/2n3n2/4p4/9/9/4P4/2N3N2/9/R1BAKAB1R w");
        let mated = example("R2k5/R8/9/9/9/9/9/9/9/4K4 b");
        let starts: Vec<_> =
            games(vec![level.clone(), mated.clone()]).into_iter().map(|game| game.start).collect();
        assert!(starts.iter().filter(|&start| *start == level.start).count() > 5);
        assert!(!starts.contains(&mated.start));
    }
}
