//! How well some moves were played.

use chuhe_core::board::Position;

use super::{Mark, Verdict};
use crate::Score;

/// A loss of this many points halves what a move earns.
const HALVING_LOSS: f64 = 8.0;
/// Where chances stand still, a fall in score counts by its ratio: this much for a factor of e,
const LOSS_BY_RATIO: f64 = 80.0;
/// once the score is well past this.
const LOPSIDED: f64 = 1000.0;
/// A forced win counts as at least this score.
const WON: i32 = 1200;
/// Below this score one move is as good as another, so only the marked ones count.
const HOPELESS: i32 = -2000;

/// A part of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    /// By the chariots, horses and cannons on the board, and the move number.
    pub fn of(position: &Position) -> Self {
        match (position.majors().len(), position.move_number()) {
            (10.., ..=12) => Self::Opening,
            (..=6, _) => Self::Endgame,
            _ => Self::Middlegame,
        }
    }

    pub fn name(self) -> &'static str {
        ["opening", "middlegame", "endgame"][self as usize]
    }
}

/// The sums over some verdicts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scorecard {
    pub moves: usize,
    /// The moves by which anything could be lost, and what they earned.
    choices: usize,
    earned: f64,
    marks: [usize; 3],
}

impl Scorecard {
    pub fn add(&mut self, verdict: &Verdict) {
        self.moves += 1;
        if let Some(mark) = verdict.mark() {
            self.marks[mark as usize] += 1;
        }
        let is_hopeless = verdict.best_score.points() <= HOPELESS && verdict.mark().is_none();
        if verdict.before.count_moves() > 1 && !is_hopeless {
            self.choices += 1;
            self.earned += 100.0 * (-loss(verdict) / HALVING_LOSS).exp2();
        }
    }

    /// From 0 to 100; none without moves.
    pub fn accuracy(&self) -> Option<f64> {
        (self.moves > 0)
            .then(|| if self.choices == 0 { 100.0 } else { self.earned / self.choices as f64 })
    }

    pub fn count(&self, mark: Mark) -> usize {
        self.marks[mark as usize]
    }
}

fn loss(verdict: &Verdict) -> f64 {
    let size = |score: Score, other: Score| {
        let (sign, other) =
            (score.points().signum(), if other.is_decisive() { 0 } else { other.points() });
        let points =
            if score.is_decisive() { sign * WON.max(sign * other) } else { score.points() };
        (f64::from(points) / LOPSIDED).asinh()
    };
    let fall = size(verdict.best_score, verdict.score) - size(verdict.score, verdict.best_score);
    verdict.cost().max(LOSS_BY_RATIO * fall)
}
