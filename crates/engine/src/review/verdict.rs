//! What one move cost.

use chuhe_core::board::{Color, Move, Position};

use super::Fault;
use crate::search::Score;

/// A move that gave away at least 5, 10 or 15 points of expected score, out of 100, or has a
/// [`Fault`] that is as bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Mark {
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    fn for_drop(points: f64) -> Option<Self> {
        Self::ALL.into_iter().rfind(|&mark| points >= [5.0, 10.0, 15.0][mark as usize])
    }

    /// As JSON spells it.
    pub fn name(self) -> &'static str {
        ["inaccuracy", "mistake", "blunder"][self as usize]
    }

    /// `?!`, `?` or `??`.
    pub fn symbol(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
    }

    pub(super) fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }
}

/// A played move beside the best one. Both scores are the mover's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    pub before: Position,
    pub played: Move,
    /// The played move, and the play that is expected after it.
    pub played_line: Vec<Move>,
    pub score: Score,
    /// At least one move. It starts with the played move if none is better.
    pub best_line: Vec<Move>,
    pub best_score: Score,
}

impl Verdict {
    /// Who moved.
    pub fn side(&self) -> Color {
        self.before.turn()
    }

    /// The mover's expected score, from 0 to 100, after the best move and after the played one.
    pub fn chances(&self) -> [f64; 2] {
        [self.best_score, self.score].map(|score| 100.0 * score.expectation_in(&self.before))
    }

    /// The points of expected score that the move gave away, to one decimal.
    pub fn drop(&self) -> f64 {
        let [best, played] = self.chances();
        tenths((best - played).max(0.0))
    }

    /// A mate that the move missed or allowed, or material that it threw away.
    pub fn fault(&self) -> Option<Fault> {
        Fault::of(self)
    }

    /// `None` for a sound move.
    pub fn mark(&self) -> Option<Mark> {
        Mark::for_drop(self.cost())
    }

    pub(super) fn cost(&self) -> f64 {
        self.drop().max(self.fault().map_or(0.0, Fault::cost))
    }

    /// Red's expected score, from 0 to 100, if this is the mover's score.
    #[doc(hidden)]
    pub fn red_expects(&self, score: Score) -> f64 {
        let own = 100.0 * score.expectation_in(&self.before);
        tenths(if self.side() == Color::Red { own } else { 100.0 - own })
    }

    pub(super) fn for_red(&self, score: Score) -> Score {
        if self.side() == Color::Red { score } else { -score }
    }
}

pub fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_start_at_five_ten_and_fifteen_points() {
        let names = [4.9, 5.0, 9.9, 10.0, 14.9, 15.0, 100.0]
            .map(|drop| Mark::for_drop(drop).map_or("", Mark::symbol));
        assert_eq!(names, ["", "?!", "?!", "?", "?", "??", "??"]);
    }
}
