//! Scores, from the view of the side to move.

use std::ops::{Add, Neg, Sub};

use super::MAX_PLY;

/// How good a position is for the side to move.
///
/// Scores compare as expected: any mate ranks above any win by the repetition rules, and that
/// above any estimate.
///
/// ```
/// use chuhe::{Engine, Game, Limits, Rules, Score};
///
/// let game = Game::new("rnbakabn1/9/9/9/9/9/9/9/4A4/RNBAK1BNR w".parse()?, Rules::default());
/// let score = Engine::new().search(&game, &Limits::to_depth(3)).lines[0].score;
/// assert!(score > Score::DRAW && score.mate_in().is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

const MATE: i32 = 30_000;
const RULE_WIN: i32 = 20_000;
/// A decisive score lies within this many plies of its kind's best, even read from the table at
/// another depth.
const PLY_RANGE: i32 = 8 * MAX_PLY as i32;
const MAX_ESTIMATE: i32 = 15_000;

impl Score {
    /// An even position.
    pub const DRAW: Self = Self(0);
    pub(crate) const INFINITE: Self = Self(MATE + 1);

    /// An evaluation, kept clear of the decisive scores.
    #[inline(always)]
    pub(crate) fn estimate(points: i32) -> Self {
        Self(points.clamp(-MAX_ESTIMATE, MAX_ESTIMATE))
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn mate_at(ply: usize) -> Self {
        Self(MATE - ply as i32)
    }

    #[inline(always)]
    pub(crate) fn rule_win_at(ply: usize) -> Self {
        Self(RULE_WIN - ply as i32)
    }

    /// The score as a number, on a scale where a crossed soldier is worth roughly 200. Decisive
    /// scores lie beyond ±15,000.
    #[inline(always)]
    pub fn points(self) -> i32 {
        self.0
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn from_points(points: i32) -> Self {
        Self(points)
    }

    /// The moves until mate: negative if the side to move gets mated, and 0 if it is mated
    /// already. A win by the repetition rules is no mate.
    pub fn mate_in(self) -> Option<i32> {
        self.plies_to_mate().map(|plies| self.0.signum() * ((plies + 1) / 2))
    }

    #[doc(hidden)]
    pub fn plies_to_mate(self) -> Option<i32> {
        Some(MATE - self.0.abs()).filter(|&plies| plies < PLY_RANGE)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn plies_to_ruling(self) -> Option<i32> {
        Some(RULE_WIN - self.0.abs()).filter(|plies| (0..PLY_RANGE).contains(plies))
    }

    /// Whether the search found a forced win or loss, by mate or by the repetition rules.
    #[inline(always)]
    pub fn is_decisive(self) -> bool {
        self.0.abs() > RULE_WIN - PLY_RANGE
    }

    #[inline(always)]
    pub(crate) fn is_win(self) -> bool {
        (-self).is_loss()
    }

    #[inline(always)]
    pub(crate) fn is_loss(self) -> bool {
        self.0 < -(RULE_WIN - PLY_RANGE)
    }

    /// A decisive score as seen from `plies` later in the line; negative looks from earlier.
    #[inline(always)]
    pub(crate) fn advanced(self, plies: i32) -> Self {
        if self.is_decisive() { Self(self.0 + self.0.signum() * plies) } else { self }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, points: i32) -> Self {
        Self(self.0 + points)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, points: i32) -> Self {
        Self(self.0 - points)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_count_in_moves_and_rulings_are_no_mates() {
        assert_eq!(Score::mate_at(1).mate_in(), Some(1));
        assert_eq!(Score::mate_at(5).mate_in(), Some(3));
        assert_eq!((-Score::mate_at(4)).mate_in(), Some(-2));
        assert_eq!((-Score::mate_at(0)).mate_in(), Some(0));
        assert_eq!(Score::rule_win_at(1).mate_in(), None);
        assert!(Score::rule_win_at(0) < Score::mate_at(MAX_PLY));
        assert!(Score::estimate(i32::MAX) < Score::rule_win_at(MAX_PLY));
        assert!(!Score::estimate(i32::MIN).is_decisive());
    }
}
