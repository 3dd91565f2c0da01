//! Fitting the curve that turns a score into chances of a win, a draw and a loss.

use chuhe_engine::search::WinCurve;

/// Larger scores are nearly always wins, and say little about the curve.
const MAX_SCORE: usize = 1000;

/// Fewer positions come from a handful of games, and say nothing of a curve.
const LEAST_POSITIONS: f64 = 2000.0;

/// Losses, draws and wins of the side that leads, by its lead.
pub struct Results(Vec<[f64; 3]>);

impl Default for Results {
    fn default() -> Self {
        Self(vec![[0.0; 3]; MAX_SCORE + 1])
    }
}

impl Results {
    /// `won` is for the side that had `score`, and `None` for a draw.
    pub fn add(&mut self, score: i16, won: Option<bool>) {
        if let Some(counts) = self.0.get_mut(usize::from(score.unsigned_abs())) {
            counts[won.map_or(1, |won| 2 * usize::from(won == (score >= 0)))] += 1.0;
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for (sum, part) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *sum += part;
        }
    }
}

/// The curve under which the results are likeliest, if there are enough of them.
pub fn fit(results: &Results) -> Option<WinCurve> {
    if results.0.as_flattened().iter().sum::<f64>() < LEAST_POSITIONS {
        return None;
    }
    let likelihood = |curve: &WinCurve| -> f64 {
        let at_score = |(score, [losses, draws, wins]): (i32, &[f64; 3])| {
            let (win, loss) = (curve.win_chance(score), curve.win_chance(-score));
            wins * win.ln() + losses * loss.ln() + draws * (1.0 - win - loss).max(1e-9).ln()
        };
        (0..).zip(&results.0).map(at_score).sum()
    };
    let mut best = WinCurve { even_odds: 200, spread: 200 };
    for step in [64, 16, 4, 1] {
        loop {
            let moved = |(x, y): (i32, i32)| WinCurve {
                even_odds: (best.even_odds + x * step).clamp(1, 2000),
                spread: (best.spread + y * step).clamp(10, 2000),
            };
            let mut neighbours = [(1, 0), (-1, 0), (0, 1), (0, -1)].map(moved).into_iter();
            let Some(better) = neighbours.find(|curve| likelihood(curve) > likelihood(&best))
            else {
                break;
            };
            best = better;
        }
    }
    Some(best)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn a_known_curve_is_recovered() {
        let (curve, mut rng) = (WinCurve { even_odds: 130, spread: 90 }, crate::seeded([5; 3]));
        let mut results = Results::default();
        for _ in 0..100_000 {
            let (score, luck) = (rng.random_range(-500..500), rng.random::<f64>());
            let (won, lost) =
                (luck < curve.win_chance(score), luck > 1.0 - curve.win_chance(-score));
            results.add(score as i16, (won || lost).then_some(won));
        }
        let found = fit(&results).unwrap();
        assert!((found.even_odds - 130).abs() <= 3 && (found.spread - 90).abs() <= 3, "{found:?}");
    }
}
