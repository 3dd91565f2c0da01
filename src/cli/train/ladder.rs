//! `chuhe train loop`.

use std::io::{Write, stdout};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::Result;

use super::fit::{RecipeArguments, describe_data, describe_epoch};
use crate::arena::stats::Tally;
use crate::cli::common;
use crate::train::data::read_games;
use crate::train::ladder::{Ladder, Plan, Progress};

/// Generate games, fit a net, and keep it if it beats the best; again and again
#[derive(clap::Args)]
#[command(
    after_help = "Start it again on the same folder to resume. The best net is FOLDER/best.net.

Example:
  nice chuhe train loop ~/chuhe-training"
)]
pub struct Arguments {
    /// Where the games, the nets and the loop's state are kept
    folder: PathBuf,
    /// The net that a new folder starts from [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
    /// Stop once the folder holds this many generations [default: never]
    #[arg(long, value_name = "N")]
    generations: Option<usize>,
    /// Positions to play for each generation
    #[arg(long, value_name = "N", default_value = "3000000")]
    positions: NonZeroU64,
    /// Soft node limit of a self-play move
    #[arg(long, value_name = "N", default_value_t = super::DEFAULT_NODES)]
    nodes: u64,
    /// Generations whose games each net is trained on
    #[arg(long, value_name = "N", default_value = "3")]
    pool: NonZeroUsize,
    /// Train on this data too, such as another machine's; may be repeated
    #[arg(long, value_name = "FILE")]
    data: Vec<PathBuf>,
    /// Openings of the gating match, each played with both colours
    #[arg(long, value_name = "N", default_value = "400")]
    gate_pairs: NonZeroU64,
    /// Soft node limit of a gating move
    #[arg(long, value_name = "N", default_value_t = 500)]
    gate_nodes: u64,
    #[command(flatten)]
    recipe: RecipeArguments,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // A bad file should be named now, not after an hour of self-play.
    for path in &arguments.data {
        read_games(path, drop)?;
    }
    let mut ladder = Ladder::open(&arguments.folder, &*super::net(arguments.net.as_deref())?)?;
    let bar = common::progress_bar(0);
    // Losing the log is no reason to stop training.
    let log = |line: String| drop(bar.suspend(|| writeln!(stdout(), "{line}")));
    while arguments.generations.is_none_or(|last| ladder.next_number() <= last) {
        let number = ladder.next_number();
        let plan = Plan {
            positions: arguments.positions.get(),
            nodes: arguments.nodes,
            pool: arguments.pool.get(),
            extra_data: arguments.data.clone(),
            recipe: arguments.recipe.recipe(Some(ladder.best_net()?.shape()))?,
            gate_pairs: arguments.gate_pairs.get(),
            gate_nodes: arguments.gate_nodes,
        };
        let rung = ladder.climb(&plan, &|progress| match progress {
            Progress::Stage(name, steps) => {
                bar.reset();
                bar.set_length(steps);
                bar.set_message(format!("generation {number}: {name}"));
            }
            Progress::Steps(steps) => bar.inc(steps),
            Progress::Loaded(data) => log(describe_data(data)),
            Progress::Fitted(epoch) => {
                bar.set_position(epoch.number.into());
                log(describe_epoch(epoch));
            }
        })?;
        let estimate = Tally { pairs: rung.pairs, ..Tally::default() }.sample(true).estimate();
        let verdict = if rung.promoted { "promoted" } else { "rejected" };
        log(format!(
            "generation {number}: Elo {:+.0} +/- {:.0}, {verdict}",
            estimate.elo, estimate.margin
        ));
    }
    bar.finish_and_clear();
    Ok(())
}
