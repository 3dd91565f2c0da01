//! The generalised sequential probability ratio test: each hypothesis is represented by the
//! likeliest distribution of results that has its Elo.

use super::elo::{NORMALIZED_SCALE, elo_of, expected_score};
use super::{Sample, Tally};

/// Stands in for a count of zero, so that every result stays possible.
const UNSEEN: f64 = 1e-3;

/// The scale on which the hypotheses are stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    Normalized,
    Logistic,
    /// BayesElo, which is defined for single games only.
    Bayesian,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The difference is `elo0`.
    H0,
    /// The difference is `elo1`.
    H1,
}

#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 holds.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    pub beta: f64,
    pub model: Model,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// The log-likelihood ratio of H1 to H0, from the pairs if `paired`.
    pub fn llr(&self, tally: &Tally, paired: bool) -> f64 {
        let mut seen = tally.sample(paired && self.model != Model::Bayesian);
        if seen.size() == 0.0 {
            return 0.0;
        }
        seen.counts.iter_mut().for_each(|count| *count = count.max(UNSEEN));
        let [under0, under1] = [self.elo0, self.elo1].map(|elo| match self.model {
            Model::Normalized => with_lead(&seen, elo / NORMALIZED_SCALE),
            Model::Logistic => with_zero_mean(&seen, |score| score - expected_score(elo)),
            Model::Bayesian => with_bayes_elo(&seen, elo),
        });
        let ratios = under1.shares().zip(under0.shares()).map(|((_, p1), (_, p0))| p1 / p0);
        ratios.zip(&seen.counts).map(|(ratio, count)| count * ratio.ln()).sum()
    }

    pub fn decision(&self, tally: &Tally, paired: bool) -> Option<Hypothesis> {
        let (llr, (lower, upper)) = (self.llr(tally, paired), self.bounds());
        (llr >= upper).then_some(Hypothesis::H1).or((llr <= lower).then_some(Hypothesis::H0))
    }
}

/// The likeliest distribution under which `excess` of the score averages zero. Each share is
/// divided by `1 + λ·excess`, and the Lagrange multiplier λ is found by bisection.
fn with_zero_mean(seen: &Sample, excess: impl Fn(f64) -> f64) -> Sample {
    let terms: Vec<_> = seen.shares().map(|(score, share)| (excess(score), share)).collect();
    let excesses = || terms.iter().map(|&(excess, _)| excess);
    let mut low = -1.0 / excesses().fold(1e-9, f64::max);
    let mut high = -1.0 / excesses().fold(-1e-9, f64::min);
    let tilted = |lambda: f64| terms.iter().map(move |(x, share)| share / (1.0 + lambda * x));
    for _ in 0..64 {
        let lambda = low.midpoint(high);
        let mean: f64 = tilted(lambda).zip(excesses()).map(|(share, x)| share * x).sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = lambda;
    }
    Sample { counts: tilted(low.midpoint(high)).collect() }
}

/// The likeliest distribution that leads by this many standard deviations a game. The condition
/// is not linear, so it is linearised about the latest answer until that settles.
fn with_lead(seen: &Sample, lead: f64) -> Sample {
    let lead = lead * seen.games_each().sqrt();
    let mut fit = Sample { counts: vec![1.0; seen.counts.len()] };
    for _ in 0..32 {
        let (mean, deviation) = (fit.mean(), fit.deviation());
        let spread = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
        fit = with_zero_mean(seen, |score| score - 0.5 - lead * spread(score));
        if (fit.mean() - mean).abs() + (fit.deviation() - deviation).abs() < 1e-10 {
            break;
        }
    }
    fit
}

fn with_bayes_elo(seen: &Sample, elo: f64) -> Sample {
    let [loss, win] = [0, 2].map(|result| seen.counts[result] / seen.size());
    let draw_elo = -(elo_of(loss) + elo_of(win)) / 2.0;
    let [loss, win] = [-elo, elo].map(|elo| expected_score(elo - draw_elo));
    Sample { counts: vec![loss, 1.0 - loss - win, win] }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::distr::Distribution;
    use rand::distr::weighted::WeightedIndex;
    use rand::rngs::SmallRng;

    use super::*;

    fn test(model: Model, elo0: f64, elo1: f64) -> Sprt {
        Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model }
    }

    fn of_pairs(pairs: [u64; 5]) -> Tally {
        Tally { pairs, ..Tally::default() }
    }

    /// The expected figures are those that fastchess printed for the same counts.
    #[test]
    fn normalized_ratios_agree_with_published_results() {
        for (pairs, elo0, elo1, expected) in [
            ([379, 10170, 21828, 10640, 343], 0.0, 2.0, "2.95"),
            ([835, 6884, 13116, 7201, 852], 0.0, 3.0, "2.89"),
            ([1447, 13972, 26437, 14412, 1441], 0.0, 3.0, "1.98"),
            ([1, 22, 52, 21, 4], -5.0, 0.0, "0.15"),
            ([3, 0, 5, 0, 1], 0.0, 5.0, "-0.06"),
        ] {
            let llr = test(Model::Normalized, elo0, elo1).llr(&of_pairs(pairs), true);
            assert_eq!(format!("{llr:.2}"), expected, "{pairs:?}");
        }
    }

    /// Without draws both models are Wald's test of a coin, whose ratio has a closed form.
    #[test]
    fn decisive_games_reduce_to_the_binomial_test() {
        let tally = Tally { games: [400, 0, 600], ..Tally::default() };
        let win = 1.0 / (1.0 + 10f64.powf(-20.0 / 400.0));
        let expected = 600.0 * (2.0 * win).ln() + 400.0 * (2.0 * (1.0 - win)).ln();
        for model in [Model::Logistic, Model::Bayesian] {
            let llr = test(model, 0.0, 20.0).llr(&tally, false);
            assert!((llr - expected).abs() < 1e-3, "{model:?}: {llr} for {expected}");
        }
    }

    #[test]
    fn uniform_results_decide_only_in_numbers() {
        for model in [Model::Normalized, Model::Logistic] {
            let decide = |pairs| test(model, 0.0, 10.0).decision(&of_pairs(pairs), true);
            for few in [[0; 5], [0, 0, 0, 0, 3], [0, 0, 3, 0, 0], [3, 0, 0, 0, 0]] {
                assert_eq!(decide(few), None, "{model:?} {few:?}");
            }
            assert_eq!(decide([0, 0, 0, 0, 500]), Some(Hypothesis::H1));
            assert_eq!(decide([500, 0, 0, 0, 0]), Some(Hypothesis::H0));
            assert_eq!(decide([0, 0, 9000, 0, 0]), Some(Hypothesis::H0));
        }
    }

    #[test]
    fn simulated_error_rates_are_near_alpha_and_beta() {
        let mut rng = SmallRng::seed_from_u64(1);
        let (level, ahead) = ([10, 20, 40, 20, 10], [5, 15, 38, 27, 15]);
        let lead = of_pairs(ahead).sample(true).estimate();
        for (model, elo1) in [(Model::Normalized, lead.normalized_elo), (Model::Logistic, lead.elo)]
        {
            for (weights, truth) in [(level, Hypothesis::H0), (ahead, Hypothesis::H1)] {
                let results = WeightedIndex::new(weights).unwrap();
                let errs = |_: &u32| {
                    let mut tally = Tally::default();
                    loop {
                        (0..4).for_each(|_| tally.pairs[results.sample(&mut rng)] += 1);
                        if let Some(accepted) = test(model, 0.0, elo1).decision(&tally, true) {
                            return accepted != truth;
                        }
                    }
                };
                // Overshooting the bounds makes the true rate a little lower than 5%.
                let errors = (0..600).filter(errs).count();
                assert!((8..=42).contains(&errors), "{model:?} {truth:?}: {errors} of 600");
            }
        }
    }
}
