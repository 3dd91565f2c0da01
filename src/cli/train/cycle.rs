//! `chuhe train loop`.

use std::io::{Write, stdout};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use chuhe_files::interrupt::{self, INTERRUPTED};
use chuhe_train::curve;
use chuhe_train::cycle::{Cycle, Plan, Progress};
use chuhe_train::data::read_games;
use chuhe_train::folder::Folder;
use chuhe_train::gate::Gate;
use chuhe_train::learner::Learner;
use chuhe_train::state::State;

use super::practice::PracticeArguments;
use super::recipe::{RecipeArguments, Usual};
use crate::cli::common;
use crate::tables::TableFolder;

/// Play games and learn from them, without end
#[derive(clap::Args)]
#[command(
    after_help = "Start it again on the same folder to resume. The net to use is FOLDER/best.net.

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
    /// Positions in a generation, which ends with a copy of the net and a match
    #[arg(long, value_name = "N", default_value = "200000")]
    positions: NonZeroU64,
    /// Generations whose games the trainer draws from
    #[arg(long, value_name = "N", default_value = "16")]
    pool: NonZeroUsize,
    /// Generations whose games and nets stay on disk, if more than the pool
    #[arg(long, value_name = "N", default_value_t = 50)]
    keep: usize,
    /// Train on this data too, such as another machine's; may be repeated
    #[arg(long, value_name = "FILE")]
    data: Vec<PathBuf>,
    /// Openings of the match that measures a generation, each played with both colours
    #[arg(long, value_name = "N", default_value = "60")]
    gate_pairs: NonZeroU64,
    /// Nodes for a move of that match
    #[arg(long, value_name = "N", default_value_t = 5000)]
    gate_nodes: u64,
    #[command(flatten)]
    practice: PracticeArguments,
    #[command(flatten)]
    recipe: RecipeArguments,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let tables = arguments.practice.tables.folder()?;
    let mut cycle = open(arguments, &tables)?;
    interrupt::on_first(|| ()).context("cannot catch Ctrl-C")?;
    let bar = common::progress_bar(arguments.positions.get());
    // Losing the log is no reason to stop training.
    let log = |line: String| drop(bar.suspend(|| writeln!(stdout(), "{line}")));
    log(format!("playing generation {}", cycle.folder.state.next_number()));
    while arguments.generations.is_none_or(|last| cycle.folder.state.next_number() <= last) {
        bar.suspend(|| tables.warn());
        match cycle.advance(&INTERRUPTED)? {
            Progress::Played(positions) => bar.set_position(positions),
            Progress::Finished { loss } => {
                bar.reset();
                log(describe(&cycle.folder.state, loss));
            }
            Progress::Interrupted => {
                log("stopped; the same command resumes".into());
                break;
            }
        }
    }
    bar.finish_and_clear();
    Ok(())
}

fn open(arguments: &Arguments, tables: &TableFolder) -> Result<Cycle> {
    // Bad flags and files are named before the folder is touched.
    let first_net = super::net(arguments.net.as_deref())?;
    arguments.recipe.shape(first_net.shape())?;
    for path in &arguments.data {
        read_games(path, drop)?;
    }
    let practice = arguments.practice.practice(tables)?;
    let folder = Folder::open(&arguments.folder, &first_net)?;
    let learner = match Learner::load(&folder.checkpoint_path())? {
        Some(learner) => learner,
        None => Learner::new(&*folder.load_net(folder.state.best_number())?),
    };
    let shape = arguments.recipe.shape(learner.shape())?;
    let narrows = shape.width() < learner.shape().width();
    ensure!(
        !(narrows && folder.checkpoint_path().exists()),
        "{}: its learner is {} wide, and a narrower one would replace it; \
         name a new folder, and this one's best.net with --net",
        arguments.folder.display(),
        learner.shape().width()
    );
    let from_scratch = folder.state.catching_up || narrows;
    let usual = if from_scratch { Usual::NEW_NEURONS } else { Usual::LOOP };
    let plan = Plan {
        positions: arguments.positions.get(),
        practice,
        pool: arguments.pool.get(),
        keep: arguments.keep,
        extra_data: arguments.data.clone(),
        recipe: arguments.recipe.recipe(shape, usual),
        gate: Gate { pairs: arguments.gate_pairs.get(), nodes: arguments.gate_nodes },
    };
    Ok(Cycle::new(folder, learner, plan)?)
}

/// The generation that has just ended.
fn describe(state: &State, loss: Option<f64>) -> String {
    let point = curve::latest(&state.generations).expect("a generation has ended");
    let loss = loss.map_or(String::new(), |loss| format!(", loss {loss:.6}"));
    format!(
        "generation {}: Elo {:+.0} +/- {:.0} over the first net in the last {} games, {:.1} core-hours{loss}{}",
        state.generations.len(),
        point.elo,
        point.margin,
        point.games,
        point.core_hours,
        if state.catching_up { ", still behind best.net" } else { "" },
    )
}
