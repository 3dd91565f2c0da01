//! Learning from a stream of games.
//!
//! The optimiser's weights scout ahead in long, noisy steps. Their slow mean is the net that plays,
//! and keeps drawing them back, as in the Lookahead optimiser.

use std::path::Path;
use std::sync::Arc;

use chuhe_engine::eval::{Net, Shape};
use rand::rngs::StdRng;

use super::fit::Recipe;
use super::optimiser::{BATCH, Optimiser};
use super::pass::Pass;
use super::replay::Replay;
use super::tensor::Tensor;
use super::{TrainError, checkpoint};

/// New samples over which the mean follows the scout. It is about what a trained net's knowledge is
/// worth: over fewer, the noise of a few games replaces that, and the net gets weaker.
const MEMORY: f32 = 2.5e6;
/// New samples over which the scout is drawn back to the mean.
const LEASH: f32 = 3e5;
/// Below this many samples each comes up too often, so the steps are shortened to match.
const AMPLE_SAMPLES: f32 = 8e5;

pub struct Lesson<'a> {
    pub replay: &'a Replay,
    pub recipe: Recipe,
    /// Whether the learner began from random weights, and so has nothing yet that a long memory
    /// would keep.
    pub is_novice: bool,
}

pub struct Learner {
    optimiser: Optimiser,
    /// Of the optimiser's recent weights.
    average: Tensor,
    pass: Pass,
    /// Samples that are due to be trained on, and do not fill a batch yet.
    owed: usize,
    /// The sum of the losses, and the number of samples, since they were last asked for.
    losses: (f64, usize),
}

impl Learner {
    pub fn new(net: &Net) -> Self {
        Self::with(Optimiser::new(Tensor::from_net(net)), None)
    }

    /// `None` if there is no such file.
    pub fn load(path: &Path) -> Result<Option<Self>, TrainError> {
        Ok(checkpoint::load(path)?.map(|saved| Self::with(saved.optimiser, saved.average)))
    }

    fn with(optimiser: Optimiser, average: Option<Tensor>) -> Self {
        let average = average.unwrap_or_else(|| optimiser.weights.clone());
        let pass = Pass::default();
        Self { optimiser, average, pass, owed: 0, losses: (0.0, 0) }
    }

    pub fn save(&self, path: &Path) -> Result<(), TrainError> {
        checkpoint::save(path, &self.optimiser, Default::default(), Some(&self.average))
    }

    pub fn shape(&self) -> Shape {
        self.average.shape
    }

    /// A narrower learner starts from random weights; any other keeps what this one knows.
    pub fn reshaped(self, shape: Shape, rng: &mut StdRng) -> Self {
        let weights = match shape.width() < self.shape().width() {
            true => Tensor::random(shape, rng),
            false => self.average.grown(shape, rng),
        };
        Self::with(Optimiser::new(weights), None)
    }

    pub fn net(&self) -> Arc<Net> {
        Arc::new(self.average.quantise())
    }

    /// Takes the steps that `fresh` more samples in the replay have earned.
    pub fn study(&mut self, lesson: &Lesson, fresh: usize, rng: &mut StdRng) {
        self.owed += fresh * lesson.recipe.epochs as usize;
        while self.owed >= BATCH {
            self.step(lesson, BATCH, rng);
        }
    }

    /// Trains on the samples that are still owed.
    pub fn settle(&mut self, lesson: &Lesson, rng: &mut StdRng) {
        if self.owed > 0 {
            self.step(lesson, self.owed, rng);
        }
    }

    fn step(&mut self, lesson: &Lesson, samples: usize, rng: &mut StdRng) {
        let Lesson { replay, recipe, is_novice } = *lesson;
        let rate = recipe.learning_rate * (replay.len() as f32 / AMPLE_SAMPLES).min(1.0);
        let loss = self.optimiser.step(&mut self.pass, &replay.draw(samples, rng), rate);
        let fresh = samples as f32 / recipe.epochs as f32;
        self.average
            .approach(&self.optimiser.weights, fresh / if is_novice { LEASH } else { MEMORY });
        self.optimiser.weights.approach(&self.average, fresh / LEASH);
        self.losses = (self.losses.0 + loss, self.losses.1 + samples);
        self.owed -= samples;
    }

    /// The mean loss since the last call, if there were steps.
    pub fn take_loss(&mut self) -> Option<f64> {
        let (sum, samples) = std::mem::take(&mut self.losses);
        (samples > 0).then(|| sum / samples as f64)
    }
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::Position;

    use super::*;
    use crate::samples::Sample;
    use crate::seeded;
    use crate::targets::Blend;

    /// How much nearer the net and the scout come to a batch of samples that all say the same.
    fn sway(is_novice: bool) -> [f64; 2] {
        let (shape, mut rng) = (Shape::new(32, 1).unwrap(), seeded([1; 3]));
        let mut learner = Learner::new(&Tensor::random(shape, &mut rng).quantise());
        let (sample, mut replay) =
            (Sample::new(&Position::default(), 1.0), Replay::new(1).unwrap());
        (0..BATCH).for_each(|_| replay.pin(sample));
        let blend = Blend { hindsight: 0.0, result_weight: 0.0 };
        let recipe =
            Recipe { shape, epochs: 1, learning_rate: 0.5, blend, is_shallow: false, seed: 1 };
        let error = |weights: &Tensor| Pass::default().forward(weights, &[sample]).sqrt();
        let before = error(&learner.average);
        learner.study(&Lesson { replay: &replay, recipe, is_novice }, BATCH, &mut rng);
        [&learner.average, &learner.optimiser.weights].map(|weights| before - error(weights))
    }

    #[test]
    fn a_few_games_sway_the_scout_much_a_novice_less_and_a_trained_net_least() {
        let [[trained, scout], [novice, _]] = [false, true].map(sway);
        assert!(trained > 0.0 && novice > 5.0 * trained, "{trained} {novice}");
        assert!(scout > 100.0 * trained && scout > 10.0 * novice, "{scout}");
    }
}
