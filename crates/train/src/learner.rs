//! Learning from a stream of games.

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

/// The average reaches back over this share of the replay's samples.
const AVERAGE_SPAN: f32 = 0.25;
/// Below this many samples each comes up too often, so the steps are shortened to match. That lets
/// a loop start from a bare net without harming it.
const AMPLE_SAMPLES: f32 = 8e5;

pub struct Learner {
    optimiser: Optimiser,
    /// The recent weights' mean, which has less of the steps' noise, and so is the net to play with.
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
        Self { optimiser, average, pass: Pass::default(), owed: 0, losses: (0.0, 0) }
    }

    pub fn save(&self, path: &Path) -> Result<(), TrainError> {
        checkpoint::save(path, &self.optimiser, Default::default(), Some(&self.average))
    }

    pub fn shape(&self) -> Shape {
        self.average.shape
    }

    /// A narrower learner starts from random weights; any other keeps what this one knows.
    pub fn reshaped(self, shape: Shape, rng: &mut StdRng) -> Self {
        let mut weights = Tensor::random(shape, rng);
        if shape.width() >= self.shape().width() {
            weights.inherit(&self.average);
        }
        Self::with(Optimiser::new(weights), None)
    }

    pub fn net(&self) -> Arc<Net> {
        Arc::new(self.average.quantise())
    }

    /// Takes the steps that `fresh` more samples in the replay have earned.
    pub fn study(&mut self, replay: &Replay, fresh: usize, recipe: &Recipe, rng: &mut StdRng) {
        self.owed += fresh * recipe.epochs as usize;
        while self.owed >= BATCH {
            self.step(replay, BATCH, recipe, rng);
        }
    }

    /// Trains on the samples that are still owed.
    pub fn settle(&mut self, replay: &Replay, recipe: &Recipe, rng: &mut StdRng) {
        if self.owed > 0 {
            self.step(replay, self.owed, recipe, rng);
        }
    }

    fn step(&mut self, replay: &Replay, samples: usize, recipe: &Recipe, rng: &mut StdRng) {
        let rate = recipe.learning_rate * (replay.len() as f32 / AMPLE_SAMPLES).min(1.0);
        let span = AVERAGE_SPAN * replay.len() as f32;
        let share = 1.0 - (-(samples as f32) / recipe.epochs as f32 / span).exp();
        let loss = self.optimiser.step(&mut self.pass, &replay.draw(samples, rng), rate);
        self.average.approach(&self.optimiser.weights, share);
        self.losses = (self.losses.0 + loss, self.losses.1 + samples);
        self.owed -= samples;
    }

    /// The mean loss since the last call, if there were steps.
    pub fn take_loss(&mut self) -> Option<f64> {
        let (sum, samples) = std::mem::take(&mut self.losses);
        (samples > 0).then(|| sum / samples as f64)
    }
}
