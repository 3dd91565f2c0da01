//! From a score to the chances of a win, a draw and a loss.

use chuhe_core::board::Position;
use chuhe_core::rules::can_win;

use super::Score;
use crate::eval::Shape;

/// A logistic curve for the chance of winning.
#[derive(Clone, Copy, Debug)]
pub struct WinCurve {
    /// The score at which half the games are won.
    pub even_odds: i32,
    /// The points that multiply the odds by e.
    pub spread: i32,
}

/// For each phase, the likeliest curve for the scores of quiet moves in 2,000 games at 1 s + 0.01 s.
/// Only leads of 50 to 1,000 count, or dead draws would make the curves too steep.
const FITTED: [WinCurve; WinCurve::PHASES] = [
    WinCurve { even_odds: 270, spread: 65 },
    WinCurve { even_odds: 266, spread: 81 },
    WinCurve { even_odds: 263, spread: 92 },
    WinCurve { even_odds: 235, spread: 117 },
    WinCurve { even_odds: 211, spread: 114 },
];
/// The phase to assume where there is no position.
const MIDDLE_GAME: usize = 3;

impl WinCurve {
    pub const PHASES: usize = 5;

    /// From 0 for the barest endings, by the chariots, horses and cannons on the board.
    pub fn phase(position: &Position) -> usize {
        [2, 4, 7, 12].partition_point(|&most| most < Shape::material(position))
    }

    pub fn win_chance(self, points: i32) -> f64 {
        1.0 / (1.0 + (f64::from(self.even_odds - points) / f64::from(self.spread)).exp())
    }
}

impl Score {
    /// The chances of a win, a draw and a loss in thousandths, as in the middle of chuhe's games
    /// against itself. They add up to 1000.
    pub fn wdl(self) -> [u32; 3] {
        thousandths(self.chances(FITTED[MIDDLE_GAME]))
    }

    /// The same for the side to move in a position, by its material. A side that cannot mate has no
    /// chance to win, short of a forced win by the repetition rules.
    pub fn wdl_in(self, position: &Position) -> [u32; 3] {
        thousandths(self.chances_in(position))
    }

    /// The points that the side to move can expect in a middle game, from 0 to 1, a draw counting
    /// half.
    pub fn expectation(self) -> f64 {
        points(self.chances(FITTED[MIDDLE_GAME]))
    }

    /// The same in a position, by its material.
    pub fn expectation_in(self, position: &Position) -> f64 {
        points(self.chances_in(position))
    }

    /// Of a win and of a loss.
    fn chances(self, curve: WinCurve) -> [f64; 2] {
        [self, -self].map(|score| curve.win_chance(score.points()))
    }

    fn chances_in(self, position: &Position) -> [f64; 2] {
        let [win, loss] = self.chances(FITTED[WinCurve::phase(position)]);
        let possible = |side| f64::from(self.is_decisive() || can_win(position, side));
        [win * possible(position.turn()), loss * possible(!position.turn())]
    }
}

fn thousandths(chances: [f64; 2]) -> [u32; 3] {
    let [win, loss] = chances.map(|chance| (1000.0 * chance).round() as u32);
    [win, 1000 - win - loss, loss]
}

fn points([win, loss]: [f64; 2]) -> f64 {
    (1.0 + win - loss) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_of_500_wins_nine_games_in_ten_in_every_phase() {
        assert!(FITTED.iter().all(|curve| curve.win_chance(500) > 0.9));
    }

    #[test]
    fn chances_grow_with_the_score_and_add_up() {
        assert!((Score::DRAW.expectation() - 0.5).abs() < 1e-9);
        assert_eq!(Score::mate_at(9).wdl(), [1000, 0, 0]);
        assert_eq!((-Score::rule_win_at(9)).wdl(), [0, 0, 1000]);
        for curve in FITTED {
            let wdl = |score: Score| thousandths(score.chances(curve));
            for score in (-3000..3000).map(Score::estimate) {
                assert!(wdl(score)[0] <= wdl(score + 1)[0] && wdl(score)[1] <= 1000);
                assert!(points(score.chances(curve)) <= points((score + 1).chances(curve)));
            }
        }
    }
}
