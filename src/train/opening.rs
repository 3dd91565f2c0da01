//! Varied starting positions for self-play.

use rand::RngExt;
use rand::prelude::{IndexedRandom, IteratorRandom, StdRng};

use crate::board::{Color, Kind, Piece, Position, Setup, tables};
use crate::rules::{Game, Rules};
use crate::search::{Engine, Limits};

/// The shares of games that start from a handicap and from a scattered ending.
const HANDICAP_SHARE: f64 = 0.12;
const ENDING_SHARE: f64 = 0.15;
/// An opening move is random this often, and otherwise the best of a brief search.
const RANDOM_MOVE_SHARE: f64 = 0.45;
const BRIEF_DEPTH: u32 = 3;
/// Games that are already decided teach little.
const MAX_OPENING_LEAD: i32 = 350;
const MAX_ENDING_LEAD: i32 = 900;

/// A start for a training game.
pub fn varied(engine: &mut Engine, rng: &mut StdRng) -> Position {
    let kind: f64 = rng.random();
    loop {
        let candidate = if kind < ENDING_SHARE {
            ending(rng).filter(|ending| is_open(engine, ending, MAX_ENDING_LEAD))
        } else if kind < ENDING_SHARE + HANDICAP_SHARE {
            handicap(rng).and_then(|start| played_in(engine, start, rng, MAX_OPENING_LEAD))
        } else {
            played_in(engine, Position::default(), rng, MAX_OPENING_LEAD)
        };
        if let Some(position) = candidate {
            return position;
        }
    }
}

/// A few moves on from `position`, unless one side then leads by more than `max_lead`.
pub fn played_in(
    engine: &mut Engine,
    mut position: Position,
    rng: &mut StdRng,
    max_lead: i32,
) -> Option<Position> {
    for _ in 0..rng.random_range(6..=14) {
        let mv = if rng.random_bool(RANDOM_MOVE_SHARE) {
            let moves = position.legal_moves();
            moves.iter().copied().filter(|&mv| !position.is_capture(mv)).choose(rng)
        } else {
            let game = Game::new(position.clone(), Rules::default());
            engine.search(&game, &Limits::to_depth(BRIEF_DEPTH)).best_move()
        };
        position.play_unchecked(mv?);
    }
    is_open(engine, &position, max_lead).then_some(position)
}

fn is_open(engine: &mut Engine, position: &Position, max_lead: i32) -> bool {
    let game = Game::new(position.clone(), Rules::default());
    game.outcome().is_none()
        && engine.search(&game, &Limits::to_depth(BRIEF_DEPTH + 1)).lines[0].score.points().abs()
            <= max_lead
}

/// The start with a few pieces of either side missing.
fn handicap(rng: &mut StdRng) -> Option<Position> {
    let start = Position::default();
    let mut setup = Setup::from(&start);
    for _ in 0..rng.random_range(1..=8) {
        let others = start.occupied().without(start.of_kind(Kind::General));
        setup.put(others.into_iter().choose(rng)?, None);
    }
    Position::try_from(&setup).ok()
}

/// A few attackers and any number of guards, anywhere.
fn ending(rng: &mut StdRng) -> Option<Position> {
    use Kind::*;
    let mut setup = Setup::default();
    setup.turn = *Color::ALL.choose(rng)?;
    for color in Color::ALL {
        let mut kinds = vec![General];
        for guard in [Advisor, Elephant] {
            kinds.extend(vec![guard; rng.random_range(0..=2)]);
        }
        for _ in 0..rng.random_range(0..=3) {
            kinds.push(*[Soldier, Soldier, Horse, Cannon, Chariot].choose(rng)?);
        }
        for piece in kinds.into_iter().map(|kind| Piece::new(color, kind)) {
            let points = tables::reachable(piece).into_iter();
            let point = points.filter(|&point| setup.piece_at(point).is_none()).choose(rng)?;
            setup.put(point, Some(piece));
        }
    }
    Position::try_from(&setup).ok()
}
