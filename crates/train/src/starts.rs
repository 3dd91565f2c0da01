//! Where self-play games start: openings, middle games with other material, and endings.

use std::ops::RangeInclusive;

use chuhe_arena::Opening;
use chuhe_core::board::{Color, Kind, Move, Piece, Position, Setup};
use chuhe_core::rules::{History, Rules};
use chuhe_engine::eval::Shape;
use chuhe_engine::search::{QuickSearch, Score};
use rand::RngExt;
use rand::prelude::{IndexedRandom, IteratorRandom, StdRng};

use super::data::ScoredGame;
use super::endings;

/// The least [`Shape::material`] of a middle game.
pub const MIDDLE_GAME_MATERIAL: u8 = 6;
/// The shares of middle games that start from an opening, and from the last game with pieces taken
/// off. The rest start from an example.
const OPENING_SHARE: f64 = 0.15;
const TRADED_SHARE: f64 = 0.25;
/// A middle game starts from the earliest of this many of an example's positions.
const EARLY_DRAWS: usize = 3;
/// The share of endings whose pieces are scattered. The rest come from games.
const SCATTERED_SHARE: f64 = 0.5;
const SOURCE_TRIES: usize = 12;
/// The search that vets a move or a start.
const GLANCE_NODES: u64 = 40;
/// Games that are already decided teach little. A large lead in an ending may yet be a draw.
const MAX_OPENING_LEAD: i32 = 350;
const MAX_LEAD: i32 = 600;
const MAX_ENDING_LEAD: i32 = 900;
/// Most scattered endings are dead level. Only this share of those within this lead are played.
const LEVEL_ENDINGS: (f64, i32) = (0.2, 40);
/// The most that a random opening move may cost; each opening draws its own limit up to this.
const MAX_CONCESSION: i32 = 120;
/// Random moves tried, before the best is played.
const TRIES: usize = 2;
/// Tries for an opening, each allowing a larger lead.
const MOST_SLACK: i32 = 500;

/// What a start can be made from, besides chance.
pub struct Sources<'a> {
    pub examples: &'a [Opening],
    /// The last middle game.
    pub last: Option<&'a ScoredGame>,
}

impl Sources<'_> {
    /// An opening stands in for a source that is missing, or has nothing that will do.
    pub fn middle_game(&self, search: &mut QuickSearch, rng: &mut StdRng) -> Position {
        let source = match rng.random() {
            ..OPENING_SHARE => return opening(search, rng, MAX_OPENING_LEAD),
            kind if kind < OPENING_SHARE + TRADED_SHARE => Self::traded,
            _ => Self::early_example,
        };
        self.vetted(source, MIDDLE_GAME_MATERIAL..=u8::MAX, search, rng)
            .unwrap_or_else(|| opening(search, rng, MAX_OPENING_LEAD))
    }

    /// A scattered ending stands in likewise.
    pub fn ending(&self, search: &mut QuickSearch, rng: &mut StdRng) -> Position {
        if rng.random_bool(SCATTERED_SHARE) {
            return scattered(search, rng);
        }
        let source = [Self::example, Self::traded, Self::reached][rng.random_range(0..3)];
        self.vetted(source, 0..=MIDDLE_GAME_MATERIAL, search, rng)
            .unwrap_or_else(|| scattered(search, rng))
    }

    fn vetted(
        &self,
        source: fn(&Self, &mut StdRng) -> Option<Position>,
        material: RangeInclusive<u8>,
        search: &mut QuickSearch,
        rng: &mut StdRng,
    ) -> Option<Position> {
        (0..SOURCE_TRIES).filter_map(|_| source(self, rng)).find(|start| {
            material.contains(&Shape::material(start))
                && lead(search, start).is_some_and(|lead| lead <= MAX_LEAD)
        })
    }

    fn example(&self, rng: &mut StdRng) -> Option<Position> {
        self.earliest_example(1, rng)
    }

    /// Most games are decided while the board is full, and play drifts away from there.
    fn early_example(&self, rng: &mut StdRng) -> Option<Position> {
        self.earliest_example(EARLY_DRAWS, rng)
    }

    /// The earliest of so many random positions of one game.
    fn earliest_example(&self, draws: usize, rng: &mut StdRng) -> Option<Position> {
        let Opening { start, moves } = self.examples.choose(rng)?;
        let plies = (0..draws).map(|_| rng.random_range(0..=moves.len())).min()?;
        Some(start.after_all(&moves[..plies]))
    }

    /// Where the last game stopped.
    fn reached(&self, _: &mut StdRng) -> Option<Position> {
        self.last.map(ScoredGame::last_position)
    }

    /// A position of the last game with a few pieces of each side taken off, as if by uneven trades.
    fn traded(&self, rng: &mut StdRng) -> Option<Position> {
        let game = self.last?;
        let (position, _) = game.positions().nth(rng.random_range(0..=game.plies.len()))?;
        let mut setup = Setup::from(&position);
        for color in Color::ALL {
            for _ in 0..rng.random_range(1..=4) {
                let piece = Piece::new(color, *Kind::ALL[..Kind::General.index()].choose(rng)?);
                if let Some((point, _)) = setup.pieces().filter(|on| on.1 == piece).choose(rng) {
                    setup.put(point, None);
                }
            }
        }
        Position::try_from(&setup).ok()
    }
}

/// A few plausible moves from the start, after which neither side leads by more than `max_lead`.
pub fn opening(search: &mut QuickSearch, rng: &mut StdRng, max_lead: i32) -> Position {
    wandered(search, &Position::default(), 4..=14, rng, max_lead).unwrap_or_default()
}

/// The same from any position. None if every try ends the game or leaves it lopsided.
pub fn wandered(
    search: &mut QuickSearch,
    start: &Position,
    plies: RangeInclusive<u32>,
    rng: &mut StdRng,
    max_lead: i32,
) -> Option<Position> {
    // A net that sees a large lead everywhere must not hold the games up for ever.
    (0..MOST_SLACK).find_map(|slack| {
        let (mut position, concession) = (start.clone(), rng.random_range(0..MAX_CONCESSION));
        for _ in 0..rng.random_range(plies.clone()) {
            position = plausibly_on(search, &position, concession, rng).unwrap_or(position);
        }
        lead(search, &position)
            .is_some_and(|lead| lead <= max_lead + 10 * slack)
            .then_some(position)
    })
}

/// The position after a random move that costs no more than `concession`, or else after the best.
fn plausibly_on(
    search: &mut QuickSearch,
    position: &Position,
    concession: i32,
    rng: &mut StdRng,
) -> Option<Position> {
    let (best, score) = search.search(&unfinished(position)?, GLANCE_NODES);
    Some(position.after(plausible_move(search, position, score - concession, rng).unwrap_or(best)))
}

/// A random move that scores at least `least` at a glance, if one of a few tries does.
pub fn plausible_move(
    search: &mut QuickSearch,
    position: &Position,
    least: Score,
    rng: &mut StdRng,
) -> Option<Move> {
    let moves = position.legal_moves();
    moves.sample(rng, TRIES).copied().find(|&mv| {
        unfinished(&position.after(mv)).is_some_and(|next| -search.search(&next, 1).1 >= least)
    })
}

fn scattered(search: &mut QuickSearch, rng: &mut StdRng) -> Position {
    let (level_share, level_lead) = LEVEL_ENDINGS;
    for slack in 0.. {
        let Some(start) = endings::scattered(rng) else { continue };
        let least = if rng.random_bool(level_share) { 0 } else { level_lead };
        let wanted = least..=MAX_ENDING_LEAD + 10 * slack;
        if lead(search, &start).is_some_and(|lead| wanted.contains(&lead)) {
            return start;
        }
    }
    unreachable!("the slack grows past any lead")
}

/// How far either side is ahead, unless the game is over.
fn lead(search: &mut QuickSearch, position: &Position) -> Option<i32> {
    Some(search.search(&unfinished(position)?, GLANCE_NODES).1.points().abs())
}

fn unfinished(position: &Position) -> Option<History> {
    Some(History::new(position.clone(), Rules::default())).filter(|game| game.outcome().is_none())
}

#[cfg(test)]
mod tests {
    use chuhe_engine::Net;

    use super::*;
    use crate::seeded;

    #[test]
    fn middle_games_start_early_in_an_example_more_often_than_late() {
        let moves = "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4".split(' ').map(|mv| mv.parse().unwrap());
        let examples = [Opening { start: Position::default(), moves: moves.collect() }];
        let Opening { start, moves } = &examples[0];
        let (mut search, mut rng) = (QuickSearch::new(Net::embedded()), seeded([2; 3]));
        let sources = Sources { examples: &examples, last: None };
        let starts: Vec<_> = (0..200).map(|_| sources.middle_game(&mut search, &mut rng)).collect();
        let uses = |plies: usize| {
            let position = start.after_all(&moves[..plies]);
            starts.iter().filter(|&start| *start == position).count()
        };
        let [early, late] = [0..4, 4..8].map(|half| half.map(uses).sum::<usize>());
        assert!(late > 0 && early > 3 * late, "{early} {late}");
    }
}
