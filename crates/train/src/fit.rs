//! Fitting a net to a dataset.

use std::num::NonZeroU32;
use std::path::Path;

use chuhe_engine::eval::{Net, Shape};
use rand::seq::SliceRandom;

use super::checkpoint::{self, Checkpoint, Progress};
use super::optimiser::{BATCH, Optimiser};
use super::pass::Pass;
use super::rounding::rounded;
use super::samples::{Dataset, Sample};
use super::targets::Blend;
use super::tensor::Tensor;
use super::{TrainError, seeded, shallow};

/// Adam's moments are only rough at first, so the rate rises over this many steps.
const WARM_UP_STEPS: f32 = 300.0;
/// What a trained net's knowledge is worth in samples. Its weights are drawn back to where they began,
/// the harder the fewer the new samples, which it would otherwise learn by heart.
const ANCHOR_SAMPLES: f32 = 1.2e7;

/// How to train.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub shape: Shape,
    pub epochs: u32,
    /// The peak, from which `fit` lets the rate fall in a straight line.
    pub learning_rate: f32,
    pub blend: Blend,
    /// Whether `fit` takes the games' bias out of a refined net, as [`shallow`] says.
    pub is_shallow: bool,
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

/// A fit that is ready to start, or to go on.
pub struct Run<'a> {
    optimiser: Optimiser,
    /// The first weights, unless they were random.
    anchor: Option<Tensor>,
    progress: Progress,
    checkpoint: &'a Path,
}

impl Run<'_> {
    pub fn finished_epochs(&self) -> u32 {
        self.progress.epochs
    }
}

impl Recipe {
    /// Neurons can be added to a net, but not taken away.
    pub fn can_refine(&self, net: &Net) -> bool {
        net.shape().width() <= self.shape.width()
    }

    /// A run from a net that it can refine, or else from random weights. It is the one in
    /// `checkpoint`, if that exists; another run's is refused.
    pub fn begin<'a>(
        &self,
        data: &Dataset,
        start: Option<&Net>,
        checkpoint: &'a Path,
    ) -> Result<Run<'a>, TrainError> {
        if data.training.is_empty() {
            return Err(TrainError::NoPositions);
        }
        let run = self.identify(data, start);
        let mut rng = seeded([self.seed, 0, 0]);
        let anchor = start.map(|net| Tensor::from_net(net).grown(self.shape, &mut rng));
        let Some(Checkpoint { optimiser, progress, .. }) = checkpoint::load(checkpoint)? else {
            let weights = anchor.clone().unwrap_or_else(|| Tensor::random(self.shape, &mut rng));
            let progress = Progress { run: Some(run), epochs: 0 };
            return Ok(Run { optimiser: Optimiser::new(weights), anchor, progress, checkpoint });
        };
        let problem = if optimiser.weights.shape != self.shape {
            "is of a net with another shape"
        } else if progress.epochs == 0 || progress.run.is_some_and(|saved| saved != run) {
            "is of another run, with other data, another --from or other settings"
        } else if progress.epochs > self.epochs {
            let problem = format!(
                "the checkpoint has had {} epochs; ask for as many, or delete it",
                progress.epochs
            );
            return Err(TrainError::bad_file(checkpoint, problem));
        } else {
            let progress = Progress { run: Some(run), ..progress };
            return Ok(Run { optimiser, anchor, progress, checkpoint });
        };
        let problem = format!("the checkpoint {problem}; delete it, or name another output");
        Err(TrainError::bad_file(checkpoint, problem))
    }

    /// All that decides a run but its length, which may change on resuming.
    fn identify(&self, data: &Dataset, start: Option<&Net>) -> NonZeroU32 {
        let Blend { hindsight, result_weight } = self.blend;
        let mut sum = crc32fast::Hasher::new();
        sum.update([data.checksum, self.seed].map(u64::to_le_bytes).as_flattened());
        let rates = [self.learning_rate, hindsight, result_weight];
        sum.update(rates.map(f32::to_le_bytes).as_flattened());
        sum.update(&[self.is_shallow.into()]);
        // Not the file, which ends in its own checksum and so always has the same one.
        start.inspect(|net| sum.update(bytemuck::cast_slice(&net.weights())));
        NonZeroU32::new(sum.finalize()).unwrap_or(NonZeroU32::MAX)
    }

    /// Trains on the current rayon pool, and writes the checkpoint after each epoch.
    pub fn fit(
        &self,
        Run { mut optimiser, anchor, progress, checkpoint }: Run,
        data: &mut Dataset,
        mut finished: impl FnMut(Epoch),
    ) -> Result<Net, TrainError> {
        for number in 1..=self.epochs {
            // Finished epochs are shuffled again, so that a resumed run sees the same order.
            data.training.shuffle(&mut seeded([self.seed, 1, number.into()]));
            if number > progress.epochs {
                let training_loss =
                    self.train_epoch(&mut optimiser, anchor.as_ref(), &data.training, number);
                let validation_loss = validate(&optimiser.weights, &data.validation);
                checkpoint::save(
                    checkpoint,
                    &optimiser,
                    Progress { epochs: number, ..progress },
                    None,
                )?;
                finished(Epoch { number, training_loss, validation_loss });
            }
        }
        let weights = match anchor.filter(|_| self.is_shallow) {
            Some(anchor) => self.unbiased(anchor, &optimiser.weights, &data.training),
            None => optimiser.weights,
        };
        Ok(rounded(&weights, &data.training))
    }

    /// The `samples` must be shuffled.
    fn unbiased(&self, anchor: Tensor, fitted: &Tensor, samples: &[Sample]) -> Tensor {
        let learning_rate = self.learning_rate * shallow::BIAS_RATE;
        let (gentle, mut short) =
            (Self { epochs: 1, learning_rate, ..*self }, Optimiser::new(anchor.clone()));
        let first = &samples[..samples.len().min(shallow::BIAS_SAMPLES)];
        gentle.train_epoch(&mut short, Some(&anchor), first, 1);
        shallow::unbiased(anchor, fitted, &short.weights, shallow::trusted_share(samples.len()))
    }

    fn train_epoch(
        &self,
        optimiser: &mut Optimiser,
        anchor: Option<&Tensor>,
        samples: &[Sample],
        epoch: u32,
    ) -> f64 {
        let (steps, mut pass, mut total) = (samples.len().div_ceil(BATCH), Pass::default(), 0.0);
        let pull = (ANCHOR_SAMPLES / samples.len() as f32).min(1.0);
        for (step, batch) in samples.chunks(BATCH).enumerate() {
            let rate = self.rate((epoch - 1) as usize * steps + step, self.epochs as usize * steps);
            total += optimiser.step(&mut pass, batch, rate);
            if let Some(anchor) = anchor {
                optimiser.weights.approach(anchor, (rate * pull).min(1.0));
            }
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

#[cfg(test)]
mod tests {
    use chuhe_core::board::Position;

    use super::*;

    #[test]
    fn a_shallow_fit_is_another_run_at_the_same_rates() {
        let shape = Shape::new(32, 1).unwrap();
        let blend = Blend { hindsight: 0.4, result_weight: 0.0 };
        let [deep, shallow] = [false, true].map(|is_shallow| {
            Recipe { shape, epochs: 1, learning_rate: 0.001, blend, is_shallow, seed: 1 }
                .identify(&Dataset::default(), None)
        });
        assert_ne!(deep, shallow);
    }

    #[test]
    fn a_weight_that_no_sample_holds_in_place_returns_to_its_start() {
        let shape = Shape::new(32, 1).unwrap();
        let blend = Blend { hindsight: 0.0, result_weight: 0.0 };
        let recipe =
            Recipe { shape, epochs: 20, learning_rate: 0.4, blend, is_shallow: false, seed: 1 };
        let training = vec![Sample::new(&Position::default(), 0.6)];
        let (mut data, net) = (Dataset { training, ..Dataset::default() }, Net::random(shape, 1));
        let folder = tempfile::tempdir().unwrap();
        let checkpoint = folder.path().join("checkpoint");
        let mut run = recipe.begin(&data, Some(&net), &checkpoint).unwrap();
        // The start has no victim on the last post, so no gradient reaches this weight.
        let unused = (Shape::BIAS_ROW - 1) * shape.width();
        run.optimiser.weights.values_mut()[unused] = 0.45;
        let refined = recipe.fit(run, &mut data, |_| {}).unwrap();
        assert!((refined.weights()[unused] - net.weights()[unused]).abs() < 8);
    }
}
