//! The computer player: a search while the armies meet, and a race once they have parted.

mod board;
mod budget;
mod cost;
mod race;
mod search;
mod table;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use chuhe_terminal::Level;

use crate::rules::{Game, Move, Position};
use budget::Budget;
use cost::Costs;

pub const MAX_DEPTH: u8 = 64;
/// A player who has gained nothing in this many turns must advance, so that standoffs end.
const PATIENCE: usize = 4;
/// Noise for a player who has stalled, so that it does not try the same thing every time.
const RESTLESSNESS: i32 = 60;

/// How hard to think. The first limit reached ends the search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    /// The most by which a move is misjudged on purpose, in hundredths of a row.
    pub noise: i32,
    pub seed: u64,
}

impl Limits {
    /// Even the hard level has a trace of noise, so that its games differ.
    pub fn of_level(level: Level, seed: u64) -> Self {
        let (depth, noise) = match level {
            Level::Easy => (Some(1), 250),
            Level::Medium => (Some(3), 60),
            Level::Hard => (None, 8),
        };
        Self { depth, nodes: None, time: Some(Duration::from_secs(1)), noise, seed }
    }
}

/// What an iteration found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// The mover's lead, in hundredths of a row.
    Lead(i32),
    /// The mover wins in this many moves, or loses if it is negative.
    Decided(i32),
    /// The mover can fill the goal in this many moves if nobody interferes.
    Race(usize),
}

/// The state of a search after an iteration.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub depth: u8,
    pub outlook: Outlook,
    pub best: Move,
    pub nodes: u64,
    pub elapsed: Duration,
}

/// The move to play, or `None` if the game is over.
pub fn think(
    game: &Game,
    limits: &Limits,
    stop: &AtomicBool,
    mut report: impl FnMut(Progress),
) -> Option<Move> {
    let position = game.position();
    let mut moves = position.moves();
    let winner_after = |mv: &Move| position.after(*mv).winner();
    prefer(&mut moves, |mv| winner_after(mv) == Some(position.turn()));
    prefer(&mut moves, |mv| winner_after(mv).is_none());
    if moves.len() <= 1 {
        return moves.pop();
    }
    let mut budget = Budget::new(limits, stop);
    let stall = Stall::of(game);
    let costs = Costs::towards(position.goal(position.turn()));
    let gains_over = |least| move |mv: &Move| matches!(*mv, Move::Piece { from, to } if costs.gain(from, to) > least);
    let stalled = stall.turns >= PATIENCE;
    if stalled {
        prefer(&mut moves, gains_over(stall.ground_lost));
    }
    // A race plan takes other pieces to stand still, so one that shuffles in the goal can lead it
    // to and fro for ever. The search sees replies but less far; in a stall they take turns.
    if (stall.turns / PATIENCE).is_multiple_of(2) {
        let depth = limits.depth.unwrap_or(MAX_DEPTH);
        if let Some(mv) = race::run(position, &moves, depth, &mut budget, &mut report) {
            return Some(mv);
        }
    }
    let noise = limits.noise + if stalled { RESTLESSNESS } else { 0 };
    let seed = limits.seed.wrapping_add(game.history().len() as u64);
    search::run(position, &moves, &Limits { noise, seed, ..*limits }, &mut budget, &mut report)
}

/// Keeps only the moves that are `wanted`, if there are any.
fn prefer(moves: &mut Vec<Move>, wanted: impl Fn(&Move) -> bool) {
    if moves.iter().any(&wanted) {
        moves.retain(wanted);
    }
}

/// How the mover stands against its best position of the game.
struct Stall {
    /// Its turns since it first got that far.
    turns: usize,
    ground_lost: i32,
}

impl Stall {
    fn of(game: &Game) -> Self {
        let (now, player) = (game.position(), game.position().turn());
        let cost =
            |position: &Position| Costs::towards(now.goal(player)).total(position.armies()[player]);
        let past = game.history().iter().rev().map(|(position, _)| position);
        let mut stall = Self { turns: 0, ground_lost: 0 };
        for (index, earlier) in past.filter(|position| position.turn() == player).enumerate() {
            let ground_lost = cost(now) - cost(earlier);
            if ground_lost >= stall.ground_lost {
                stall = Self { turns: index + 1, ground_lost };
            }
        }
        stall
    }
}

#[cfg(test)]
mod tests;
