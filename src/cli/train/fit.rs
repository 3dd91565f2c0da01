//! `chuhe train fit`.

use std::io::{Write, stderr, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use chuhe_engine::eval::{Net, is_net};
use chuhe_files::{FileKind, FileSet, Output};
use chuhe_train::fit::Epoch;
use chuhe_train::samples::Dataset;
use chuhe_train::{shallow, wdl};

use super::recipe::{RecipeArguments, Usual};
use crate::cli::common;

/// Train a net on self-play data
#[derive(clap::Args)]
#[command(
    after_help = "An interrupted run goes on from the output's .checkpoint file when started again.

Examples:
  chuhe train fit games.data -o new.net --from old.net
  chuhe train fit cheap.data -o new.net --from old.net --shallow
  chuhe train fit *.data -o new.net --width 768 --epochs 10"
)]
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
    /// The games are of a few hundred nodes a move: refine --from without their bias. It takes tens of
    /// millions of positions. The defaults become 4 epochs, a learning rate of 0.0015 and a hindsight of 0.4
    #[arg(long, requires = "from")]
    shallow: bool,
    #[command(flatten)]
    recipe: RecipeArguments,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let start = arguments.from.as_deref().map(|path| super::net(Some(path))).transpose()?;
    let shape = arguments.recipe.shape(start.clone().unwrap_or_else(Net::embedded).shape())?;
    let refining = start.as_ref().is_some_and(|start| start.shape().width() == shape.width());
    let usual = match (arguments.shallow, refining) {
        (true, _) => Usual::SHALLOW,
        (false, true) => Usual::REFINING,
        (false, false) => Usual::NEW_NEURONS,
    };
    let recipe = arguments.recipe.recipe(shape, usual);
    if let Some(start) = &start {
        ensure!(
            recipe.can_refine(start),
            "a net cannot be narrowed: the one to start from is {} wide",
            start.shape().width()
        );
    }
    let cannot_write = || format!("cannot write {}", arguments.output.display());
    // `--from` may be the output too, which refines a net in place.
    let kind = FileKind { name: "a net", recognises: is_net };
    let output = Output::claim(&arguments.output, kind, &FileSet::of(&arguments.data));
    let output = output.with_context(cannot_write)?;
    let mut data = Dataset::load(&super::each_once(&arguments.data), recipe.blend)?;
    writeln!(stdout(), "{}", describe_data(&data))?;

    let checkpoint = arguments.output.with_added_extension("checkpoint");
    let run = recipe.begin(&data, start.as_deref(), &checkpoint)?;
    writeln!(stdout(), "{}", describe_curves(&data))?;
    if let done @ 1.. = run.finished_epochs() {
        let (name, all) = (checkpoint.display(), recipe.epochs);
        writeln!(stdout(), "resuming: {name} has {done} of {all} epochs")?;
    } else if start.is_none() {
        writeln!(stdout(), "starting from random weights, since there is no --from")?;
    }
    if arguments.shallow {
        let percent = 100.0 * shallow::trusted_share(data.training.len());
        writeln!(
            stdout(),
            "a short fit follows the epochs to find the games' bias; the net takes {percent:.1}% \
             of the rest, and would take more with more games"
        )?;
    }
    let bar = common::progress_bar(recipe.epochs.into());
    let net = recipe.fit(run, &mut data, |epoch| {
        bar.set_position(epoch.number.into());
        // Losing the log is no reason to lose the net.
        let _ = bar.suspend(|| writeln!(stdout(), "{}", describe_epoch(epoch)));
    })?;
    bar.finish_and_clear();
    output.replace(|file, _| file.write_all(&net.encode())).with_context(cannot_write)?;
    if start.is_some_and(|start| *start == net) {
        let name = arguments.output.display();
        let _ =
            writeln!(stderr(), "warning: {name} is the net of --from, unchanged; play more games");
    }
    std::fs::remove_file(&checkpoint).context("cannot remove the checkpoint")
}

/// Warns of any damage too.
fn describe_data(data: &Dataset) -> String {
    let Dataset { games, positions, training, validation, .. } = data;
    for (path, bytes) in &data.damage {
        let _ = writeln!(stderr(), "warning: {}: skipped {bytes} damaged bytes", path.display());
    }
    let (training, validation) = (training.len(), validation.len());
    let games = common::counted(*games as usize, "game");
    format!("{games}, {positions} positions: {training} to train on, {validation} held out")
}

fn describe_curves(data: &Dataset) -> String {
    let Some(curves) = data.results.iter().map(wdl::fit).collect::<Option<Vec<_>>>() else {
        return "too few games are finished to tell the chances of a win".into();
    };
    format!(
        "chances in these games, for five phases from the ending to the opening:\n  \
         the score at which half were won: {:?}\n  \
         the points that make the odds of a win 2.7 times as high: {:?}",
        curves.iter().map(|curve| curve.even_odds).collect::<Vec<_>>(),
        curves.iter().map(|curve| curve.spread).collect::<Vec<_>>(),
    )
}

fn describe_epoch(epoch: Epoch) -> String {
    let validation = epoch.validation_loss.map_or("none".into(), |loss| format!("{loss:.6}"));
    format!("epoch {}: loss {:.6}, validation {validation}", epoch.number, epoch.training_loss)
}
