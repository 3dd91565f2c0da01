//! The Elo difference that a sample suggests.

use std::f64::consts::{LN_10, SQRT_2};

use super::Sample;

/// Standard deviations on each side of a 95% interval.
pub(super) const Z_95: f64 = 1.959_963_984_540_054;
/// Normalised Elo for a lead of one standard deviation a game.
pub(super) const NORMALIZED_SCALE: f64 = 800.0 / LN_10;

/// The expected score of a player who is this much stronger.
pub(super) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

pub(super) fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

/// Margins are half the width of the 95% interval. What a sample cannot tell is infinite or NaN.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub elo: f64,
    pub margin: f64,
    /// The lead in units of the results' spread, which does not depend on the draw rate.
    pub normalized_elo: f64,
    pub normalized_margin: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
}

impl Sample {
    pub fn estimate(&self) -> Estimate {
        let (mean, deviation) = (self.mean(), self.deviation());
        let error = deviation / self.size().sqrt();
        let in_units = |unit: f64| if mean == 0.5 { 0.0 } else { (mean - 0.5) / unit };
        Estimate {
            elo: elo_of(mean),
            margin: (elo_of(mean + Z_95 * error) - elo_of(mean - Z_95 * error)) / 2.0,
            normalized_elo: NORMALIZED_SCALE * in_units(deviation * self.games_each().sqrt()),
            normalized_margin: NORMALIZED_SCALE * Z_95 / (self.size() * self.games_each()).sqrt(),
            los: libm::erfc(-in_units(error) / SQRT_2) / 2.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{RngExt, SeedableRng};

    use super::super::Tally;
    use super::*;

    /// The expected figures are those that fastchess printed for the same counts.
    #[test]
    fn estimates_agree_with_published_results() {
        for (pairs, expected) in [
            ([835, 6884, 13116, 7201, 852], "2.11 1.70 3.52 2.83 99.25"),
            ([1, 22, 52, 21, 4], "8.69 27.04 15.51 48.15 73.60"),
            ([30, 6, 18, 0, 6], "-168.40 73.37 -170.08 62.16 0.00"),
            ([3, 0, 5, 0, 1], "-78.52 162.75 -86.86 160.50 14.44"),
        ] {
            let it = Tally { pairs, ..Tally::default() }.sample(true).estimate();
            let all = [it.elo, it.margin, it.normalized_elo, it.normalized_margin, it.los * 100.0];
            assert_eq!(all.map(|figure| format!("{figure:.2}")).join(" "), expected);
        }
    }

    #[test]
    fn the_interval_holds_the_truth_nineteen_times_in_twenty() {
        let mut rng = SmallRng::seed_from_u64(1);
        let outcomes = [0, 1, 1, 2, 2, 2, 3, 3, 3, 4];
        let truth = elo_of(21.0 / 40.0);
        let covers = |_: &u32| {
            let mut tally = Tally::default();
            (0..200).for_each(|_| tally.pairs[outcomes[rng.random_range(0..10)]] += 1);
            let estimate = tally.sample(true).estimate();
            (estimate.elo - truth).abs() <= estimate.margin
        };
        let covered = (0..4000).filter(covers).count();
        assert!((3740..=3860).contains(&covered), "{covered} of 4000");
    }
}
