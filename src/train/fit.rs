//! Fitting a net to a dataset.

use std::path::Path;

use rand::seq::SliceRandom;

use super::optimiser::{BATCH, Optimiser};
use super::pass::Pass;
use super::samples::{Dataset, Sample};
use super::targets::Blend;
use super::tensor::Tensor;
use super::{TrainError, checkpoint, seeded};
use crate::eval::{Net, Shape};

/// Adam's moments are only rough at first, so the rate rises over this many steps.
const WARM_UP_STEPS: f32 = 300.0;

/// How to train.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub shape: Shape,
    pub epochs: u32,
    /// The peak, from which `fit` lets the rate fall in a straight line.
    pub learning_rate: f32,
    pub blend: Blend,
    pub seed: u64,
}

/// The mean losses of one epoch.
#[derive(Clone, Copy, Debug)]
pub struct Epoch {
    pub number: u32,
    pub training_loss: f64,
    /// `None` if the data is too small to hold any game out.
    pub validation_loss: Option<f64>,
}

impl Recipe {
    /// Neurons can be added to a net, but not taken away.
    pub fn can_refine(&self, net: &Net) -> bool {
        net.shape().width() <= self.shape.width()
    }

    /// Trains on the current rayon pool, from a net that it can refine, or else from random weights.
    /// It goes on from `checkpoint` if that exists, and writes it after each epoch.
    pub fn fit(
        &self,
        data: &mut Dataset,
        start: Option<&Net>,
        checkpoint: &Path,
        mut finished: impl FnMut(Epoch),
    ) -> Result<Net, TrainError> {
        if data.training.is_empty() {
            return Err(TrainError::NoPositions);
        }
        let mut weights = Tensor::random(self.shape, &mut seeded([self.seed, 0, 0]));
        start.inspect(|net| weights.inherit(&Tensor::from_net(net)));
        let (mut optimiser, done) = match checkpoint::load(checkpoint)? {
            None => (Optimiser::new(weights), 0),
            Some(saved) if saved.optimiser.weights.shape == self.shape => {
                (saved.optimiser, saved.epochs)
            }
            Some(_) => {
                let problem = "the checkpoint is of a net with another shape";
                return Err(TrainError::bad_file(checkpoint, problem));
            }
        };
        for number in 1..=self.epochs {
            // Finished epochs are shuffled again, so that a resumed run sees the same order.
            data.training.shuffle(&mut seeded([self.seed, 1, number.into()]));
            if number > done {
                let training_loss = self.train_epoch(&mut optimiser, &data.training, number);
                let validation_loss = validate(&optimiser.weights, &data.validation);
                checkpoint::save(checkpoint, &optimiser, number, None)?;
                finished(Epoch { number, training_loss, validation_loss });
            }
        }
        Ok(optimiser.weights.quantise())
    }

    fn train_epoch(&self, optimiser: &mut Optimiser, samples: &[Sample], epoch: u32) -> f64 {
        let (steps, mut pass, mut total) = (samples.len().div_ceil(BATCH), Pass::default(), 0.0);
        for (step, batch) in samples.chunks(BATCH).enumerate() {
            let rate = self.rate((epoch - 1) as usize * steps + step, self.epochs as usize * steps);
            total += optimiser.step(&mut pass, batch, rate);
        }
        total / samples.len() as f64
    }

    fn rate(&self, step: usize, steps: usize) -> f32 {
        let remaining = 1.0 - step as f32 / steps as f32;
        let warmth = ((step + 1) as f32 / WARM_UP_STEPS.min(steps as f32 / 4.0)).min(1.0);
        self.learning_rate * warmth * remaining
    }
}

fn validate(weights: &Tensor, samples: &[Sample]) -> Option<f64> {
    let mut pass = Pass::default();
    let total: f64 = samples.chunks(BATCH).map(|batch| pass.forward(weights, batch)).sum();
    (!samples.is_empty()).then(|| total / samples.len() as f64)
}
