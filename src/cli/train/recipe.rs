//! The flags that `fit` and `loop` share.

use anyhow::Result;
use chuhe_engine::eval::Shape;
use chuhe_train::fit::Recipe;
use chuhe_train::targets::Blend;

use crate::cli::common;

#[derive(clap::Args)]
pub struct RecipeArguments {
    /// Hidden neurons for each side's view, a multiple of 32 up to 2048 [default: as in the starting or built-in net]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Output layers, chosen by material, up to 16 [default: as in the starting or built-in net]
    #[arg(long, value_name = "N")]
    buckets: Option<usize>,
    /// Times that each position is trained on [default: 2 to refine a net, 4 in the loop, 6 from
    /// scratch]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    epochs: Option<u32>,
    /// The peak learning rate [default: 0.00003 to refine a net, 0.0001 in the loop, 0.003 from
    /// scratch]
    #[arg(long, value_name = "RATE", value_parser = fraction)]
    learning_rate: Option<f32>,
    /// The game result's share of the target, from 0 to 1; endings get more
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = fraction)]
    result_weight: f32,
    /// The share of a position's value that comes from the next one's, from 0 to 1 [default: 0.95]
    #[arg(long, value_name = "SHARE", value_parser = fraction)]
    hindsight: Option<f32>,
    /// Seeds the random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// The defaults for one kind of training.
pub struct Usual {
    epochs: u32,
    learning_rate: f32,
    hindsight: f32,
    is_shallow: bool,
}

impl Usual {
    /// A trained net is moved gently, or the luck of these games outweighs what they teach.
    pub const REFINING: Self =
        Self { epochs: 2, learning_rate: 0.00003, hindsight: 0.95, is_shallow: false };
    /// A long view of shallow games would show mostly their blunders.
    pub const SHALLOW: Self =
        Self { epochs: 4, learning_rate: 0.0015, hindsight: 0.4, is_shallow: true };
    /// Only the scout takes such long steps; the net that plays is its slow mean.
    pub const LOOP: Self = Self { epochs: 4, learning_rate: 0.0001, ..Self::REFINING };
    pub const NEW_NEURONS: Self = Self { epochs: 6, learning_rate: 0.003, ..Self::REFINING };
}

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("expected 0 to 1")
}

impl RecipeArguments {
    pub fn shape(&self, usual: Shape) -> Result<Shape> {
        let width = u16::try_from(self.width.unwrap_or(usual.width())).ok();
        let buckets = u16::try_from(self.buckets.unwrap_or(usual.buckets())).ok();
        width
            .zip(buckets)
            .and_then(|(width, buckets)| Shape::new(width, buckets))
            .ok_or_else(|| common::usage(Shape::LIMITS))
    }

    pub fn recipe(&self, shape: Shape, usual: Usual) -> Recipe {
        let hindsight = self.hindsight.unwrap_or(usual.hindsight);
        Recipe {
            shape,
            epochs: self.epochs.unwrap_or(usual.epochs),
            learning_rate: self.learning_rate.unwrap_or(usual.learning_rate),
            blend: Blend { hindsight, result_weight: self.result_weight },
            is_shallow: usual.is_shallow,
            seed: self.seed,
        }
    }
}
