//! Ratings for a field of players, by maximum likelihood.

use std::f64::consts::LN_10;

use super::Tally;
use super::elo::{Z_95, expected_score};

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    /// The field averages zero.
    pub elo: f64,
    /// Half the 95% interval, taking the opponents' ratings as exact.
    pub margin: f64,
}

/// `results[player]` lists each opponent with the player's tally against them. Everyone is also
/// given one draw with an average player, which keeps a perfect score finite.
pub fn ratings(results: &[Vec<(usize, Tally)>]) -> Vec<Rating> {
    let mut elos = vec![0.0; results.len()];
    for _ in 0..10_000 {
        let before = elos.clone();
        for (player, results) in results.iter().enumerate() {
            let fit = Fit::of(elos[player], results, &elos);
            elos[player] += (fit.surplus / fit.slope).clamp(-100.0, 100.0);
        }
        let mean = elos.iter().sum::<f64>() / elos.len() as f64;
        elos.iter_mut().for_each(|elo| *elo -= mean);
        if elos.iter().zip(before).all(|(elo, before)| (elo - before).abs() < 1e-4) {
            break;
        }
    }
    let rate = |(&elo, results): (&f64, &Vec<_>)| {
        let fit = Fit::of(elo, results, &elos);
        Rating { elo, margin: Z_95 * fit.squared_errors.sqrt() / fit.slope }
    };
    elos.iter().zip(results).map(rate).collect()
}

/// How well a rating explains a player's games.
struct Fit {
    /// Points beyond those expected.
    surplus: f64,
    /// Further points expected for each Elo.
    slope: f64,
    squared_errors: f64,
}

impl Fit {
    fn of(elo: f64, results: &[(usize, Tally)], elos: &[f64]) -> Self {
        // The variance of one decisive game, so that a few draws do not pass for certainty.
        let mut fit = Self { surplus: 0.0, slope: 0.0, squared_errors: 0.25 };
        let played = results.iter().map(|(opponent, tally)| (elos[*opponent], tally.games));
        for (opponent, games) in played.chain([(0.0, [0, 1, 0])]) {
            let expected = expected_score(elo - opponent);
            for (score, count) in [0.0, 0.5, 1.0].into_iter().zip(games.map(|count| count as f64)) {
                fit.surplus += count * (score - expected);
                fit.slope += count * expected * (1.0 - expected) * LN_10 / 400.0;
                fit.squared_errors += count * (score - expected).powi(2);
            }
        }
        fit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(losses: u64, wins: u64) -> Tally {
        Tally { games: [losses, 0, wins], ..Tally::default() }
    }

    #[test]
    fn a_chain_of_three_to_one_scores_is_191_elo_a_link() {
        let (ahead, behind) = (tally(10_000, 30_000), tally(30_000, 10_000));
        let field = ratings(&[vec![(1, ahead)], vec![(0, behind), (2, ahead)], vec![(1, behind)]]);
        for (rating, expected) in field.iter().zip([190.85, 0.0, -190.85]) {
            assert!((rating.elo - expected).abs() < 0.05, "{field:?}");
        }
        // 1.96 · (400 / ln 10) / √(40,000 · ¾ · ¼)
        assert!((field[0].margin - 3.93).abs() < 0.01, "{field:?}");
    }

    #[test]
    fn a_perfect_score_stays_finite() {
        let field = ratings(&[vec![(1, tally(0, 10))], vec![(0, tally(10, 0))]]);
        assert!((200.0..400.0).contains(&field[0].elo) && field[0].margin.is_finite(), "{field:?}");
    }
}
