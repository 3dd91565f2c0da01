//! `chuhe train fit`.

use std::io::{Write, stderr, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::cli::common;
use crate::eval::{Net, Shape};
use crate::train::fit::{Epoch, Recipe};
use crate::train::samples::Dataset;
use crate::train::targets::Blend;
use crate::train::{save_net, wdl};

/// Train a net on self-play data
#[derive(clap::Args)]
#[command(after_help = "An interrupted run goes on from FILE.checkpoint when started again.

Examples:
  chuhe train fit games.data -o new.net --from old.net
  chuhe train fit *.data -o new.net --width 512 --epochs 10")]
pub struct Arguments {
    /// Files from `chuhe train generate`
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The net to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Start from this net rather than from random weights; --width can add neurons to it
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    #[command(flatten)]
    recipe: RecipeArguments,
}

#[derive(clap::Args)]
pub struct RecipeArguments {
    /// Hidden neurons for each side's view [default: as in the starting or built-in net]
    #[arg(long, value_name = "N")]
    width: Option<u16>,
    /// Output layers, chosen by material [default: as in the starting or built-in net]
    #[arg(long, value_name = "N")]
    buckets: Option<u16>,
    /// Passes over the data [default: 1 to refine a net at its width, else 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    epochs: Option<u32>,
    /// The peak learning rate [default: 0.0002 to refine a net at its width, else 0.003]
    #[arg(long, value_name = "RATE", value_parser = fraction)]
    learning_rate: Option<f32>,
    /// The game result's share of the target, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, value_parser = fraction)]
    result_weight: f32,
    /// The share of a position's value that comes from the next one's, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value_t = 0.8, value_parser = fraction)]
    hindsight: f32,
    /// Seeds the random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Epochs and learning rate. A trained net is moved gently, or it forgets the games before these.
const REFINING: (u32, f32) = (1, 0.0002);
const WITH_NEW_NEURONS: (u32, f32) = (6, 0.003);

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("expected 0 to 1")
}

impl RecipeArguments {
    /// `start` is the shape of the net to start from, if there is one.
    pub fn recipe(&self, start: Option<Shape>) -> Result<Recipe> {
        let &Self { width, buckets, epochs, learning_rate, result_weight, hindsight, seed } = self;
        let usual = start.unwrap_or_else(|| Net::embedded().shape());
        let width = width.unwrap_or(usual.width() as u16);
        let refining = start.is_some_and(|start| start.width() == usize::from(width));
        let (usual_epochs, usual_rate) = if refining { REFINING } else { WITH_NEW_NEURONS };
        let shape = Shape::new(width, buckets.unwrap_or(usual.buckets() as u16));
        Ok(Recipe {
            shape: shape.ok_or_else(|| common::usage(Shape::LIMITS))?,
            epochs: epochs.unwrap_or(usual_epochs),
            learning_rate: learning_rate.unwrap_or(usual_rate),
            blend: Blend { hindsight, result_weight },
            seed,
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let start = arguments.from.as_deref().map(|path| super::net(Some(path))).transpose()?;
    let recipe = arguments.recipe.recipe(start.as_deref().map(Net::shape))?;
    if let Some(start) = &start {
        ensure!(
            recipe.can_refine(start),
            "a net cannot be narrowed: the one to start from is {} wide",
            start.shape().width()
        );
    }
    let mut data = Dataset::load(&arguments.data, recipe.blend)?;
    writeln!(stdout(), "{}", describe_data(&data))?;

    let mut checkpoint = arguments.output.clone().into_os_string();
    checkpoint.push(".checkpoint");
    let bar = common::progress_bar(recipe.epochs.into());
    let net = recipe.fit(&mut data, start.as_deref(), checkpoint.as_ref(), |epoch| {
        bar.set_position(epoch.number.into());
        // Losing the log is no reason to lose the net.
        let _ = bar.suspend(|| writeln!(stdout(), "{}", describe_epoch(epoch)));
    })?;
    bar.finish_and_clear();
    save_net(&net, &arguments.output)?;
    std::fs::remove_file(&checkpoint).context("cannot remove the checkpoint")
}

/// Warns of any damage too.
pub fn describe_data(data: &Dataset) -> String {
    let Dataset { games, positions, training, validation, .. } = data;
    for (path, bytes) in &data.damage {
        let _ = writeln!(stderr(), "warning: {}: skipped {bytes} damaged bytes", path.display());
    }
    let curve = wdl::fit(&data.results);
    format!(
        "{games} games, {positions} positions: {} to train on, {} held out; \
         half are won at {} points, spread {}",
        training.len(),
        validation.len(),
        curve.even_odds,
        curve.spread,
    )
}

pub fn describe_epoch(epoch: Epoch) -> String {
    let validation = epoch.validation_loss.map_or("none".into(), |loss| format!("{loss:.6}"));
    format!("epoch {}: loss {:.6}, validation {validation}", epoch.number, epoch.training_loss)
}
