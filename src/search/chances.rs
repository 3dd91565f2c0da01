//! From a score to the chances of a win, a draw and a loss.

use super::Score;

/// A logistic curve for the chance of winning.
#[derive(Clone, Copy, Debug)]
pub struct WinCurve {
    /// The score at which half the games are won.
    pub even_odds: i32,
    /// The points that multiply the odds by e.
    pub spread: i32,
}

/// What `chuhe train fit` prints for the latest self-play games.
const FITTED: WinCurve = WinCurve { even_odds: 200, spread: 147 };

impl WinCurve {
    pub fn win_chance(self, points: i32) -> f64 {
        1.0 / (1.0 + (f64::from(self.even_odds - points) / f64::from(self.spread)).exp())
    }
}

impl Score {
    /// The chances of a win, a draw and a loss in thousandths, as in chuhe's games against itself.
    /// They add up to 1000.
    pub fn wdl(self) -> [u32; 3] {
        let wins = |score: Self| (1000.0 * FITTED.win_chance(score.points())).round() as u32;
        let (win, loss) = (wins(self), wins(-self));
        [win, 1000 - win - loss, loss]
    }

    /// The points that the side to move can expect, from 0 to 1, a draw counting half.
    pub fn expectation(self) -> f64 {
        (1.0 + FITTED.win_chance(self.points()) - FITTED.win_chance(-self.points())) / 2.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_grow_with_the_score_and_add_up() {
        assert!((Score::DRAW.expectation() - 0.5).abs() < 1e-9);
        assert_eq!(Score::mate_at(9).wdl(), [1000, 0, 0]);
        assert_eq!((-Score::rule_win_at(9)).wdl(), [0, 0, 1000]);
        for score in (-3000..3000).map(Score::estimate) {
            assert!(score.wdl()[0] <= (score + 1).wdl()[0] && score.wdl()[1] <= 1000);
            assert!(score.expectation() <= (score + 1).expectation());
        }
    }
}
