//! Fitting the curve that turns a score into chances of a win, a draw and a loss.

use super::samples::Sample;
use crate::search::WinCurve;

/// Larger scores are nearly always wins, and say little about the curve.
const MAX_SCORE: usize = 1000;

/// The curve under which the samples' results are likeliest.
pub fn fit(samples: &[Sample]) -> WinCurve {
    // Losses, draws and wins of the side that leads, by its lead.
    let mut counts = vec![[0.0; 3]; MAX_SCORE + 1];
    for sample in samples {
        let result = if sample.score < 0 { 2 - sample.half_points } else { sample.half_points };
        if let Some(results) = counts.get_mut(usize::from(sample.score.unsigned_abs())) {
            results[usize::from(result)] += 1.0;
        }
    }
    let likelihood = |curve: &WinCurve| -> f64 {
        let at_score = |(score, [losses, draws, wins]): (i32, &[f64; 3])| {
            let (win, loss) = (curve.win_chance(score), curve.win_chance(-score));
            wins * win.ln() + losses * loss.ln() + draws * (1.0 - win - loss).max(1e-9).ln()
        };
        (0..).zip(&counts).map(at_score).sum()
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
    best
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::board::Position;

    #[test]
    fn a_known_curve_is_recovered() {
        let (curve, mut rng) =
            (WinCurve { even_odds: 130, spread: 90 }, crate::train::generate::seeded([5; 3]));
        let mut samples = vec![Sample::new(&Position::default(), 0, None); 100_000];
        for sample in &mut samples {
            let (score, luck) = (rng.random_range(-500..500), rng.random::<f64>());
            sample.score = score as i16;
            sample.half_points = 1 + u8::from(luck < curve.win_chance(score))
                - u8::from(luck > 1.0 - curve.win_chance(-score));
        }
        let found = fit(&samples);
        assert!((found.even_odds - 130).abs() <= 3 && (found.spread - 90).abs() <= 3, "{found:?}");
    }
}
