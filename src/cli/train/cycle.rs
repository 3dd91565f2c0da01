//! `chuhe train loop`.

use std::io::{Write, stderr, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use chuhe_engine::eval::Shape;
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
use super::{MOST_NODES, up_to};
use crate::cli::common;
use crate::tables::TableFolder;

/// Play games and learn from them, without end
#[derive(clap::Args)]
#[command(
    after_help = "The same command resumes; of its flags, the folder remembers only --width, --buckets and --keep.
The net to use is FOLDER/best.net.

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
    #[arg(long, value_name = "N", default_value = "200000", value_parser = up_to(10_000_000_000))]
    positions: u64,
    /// Generations whose games the trainer draws from
    #[arg(long, value_name = "N", default_value = "15", value_parser = up_to(1_000_000))]
    pool: u64,
    /// Generations whose games and nets stay on disk, if more than the pool [default: as in the
    /// last run, or 50]
    #[arg(long, value_name = "N")]
    keep: Option<usize>,
    /// Train on this data too, such as another machine's; may be repeated
    #[arg(long, value_name = "FILE")]
    data: Vec<PathBuf>,
    /// Openings of the match that measures a generation, each played with both colours
    #[arg(long, value_name = "N", default_value = "60", value_parser = up_to(100_000))]
    gate_pairs: u64,
    /// Nodes for a move of that match
    #[arg(long, value_name = "N", default_value = "5000", value_parser = up_to(MOST_NODES))]
    gate_nodes: u64,
    #[command(flatten)]
    practice: PracticeArguments,
    #[command(flatten)]
    recipe: RecipeArguments,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let tables = arguments.practice.tables.folder()?;
    let mut cycle = open(arguments, &tables)?;
    let answer = || drop(writeln!(stderr(), "saving; a second Ctrl-C quits at once"));
    interrupt::on_first(answer).context("cannot catch Ctrl-C")?;
    let bar = common::progress_bar(arguments.positions);
    // Losing the log is no reason to stop training.
    let log = |line: String| drop(bar.suspend(|| writeln!(stdout(), "{line}")));
    let is_wanted = |number| arguments.generations.is_none_or(|last| number <= last);
    log(match cycle.folder.state.next_number() {
        next if is_wanted(next) => format!("playing generation {next}"),
        next => format!("the folder already holds {}", common::counted(next - 1, "generation")),
    });
    while is_wanted(cycle.folder.state.next_number()) {
        bar.suspend(|| warn(&mut cycle.folder, &tables));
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
    warn(&mut cycle.folder, &tables);
    Ok(())
}

fn warn(folder: &mut Folder, tables: &TableFolder) {
    tables.warn();
    for warning in folder.warnings.drain(..) {
        let _ = writeln!(stderr(), "warning: {warning}");
    }
}

fn open(arguments: &Arguments, tables: &TableFolder) -> Result<Cycle> {
    // Bad flags and files are named before the folder is touched.
    let first_net = super::net(arguments.net.as_deref())?;
    arguments.recipe.shape(first_net.shape())?;
    let extra_data = super::each_once(&arguments.data);
    for path in &extra_data {
        read_games(path, drop)?;
    }
    let practice = arguments.practice.practice(tables)?;
    let mut folder = Folder::open(&arguments.folder, &first_net)?;
    if arguments.net.is_some() && folder.load_net(0).is_ok_and(|first| first != first_net) {
        folder.warnings.push("--net is ignored, since the folder began from another net".into());
    }
    let learner = learner(&mut folder)?;
    let shape = arguments.recipe.shape(learner.shape())?;
    if folder.checkpoint_path().exists() {
        ensure_no_smaller(shape, learner.shape())
            .with_context(|| arguments.folder.display().to_string())?;
    }
    let narrows = shape.width() < learner.shape().width();
    let from_scratch = folder.state.catching_up || narrows;
    let usual = if from_scratch { Usual::NEW_NEURONS } else { Usual::LOOP };
    let plan = Plan {
        positions: arguments.positions,
        practice,
        pool: arguments.pool as usize,
        keep: arguments.keep,
        extra_data,
        recipe: arguments.recipe.recipe(shape, usual),
        gate: Gate { pairs: arguments.gate_pairs, nodes: arguments.gate_nodes },
    };
    Ok(Cycle::new(folder, learner, plan)?)
}

fn learner(folder: &mut Folder) -> Result<Learner> {
    let best = folder.state.best_number();
    let way_out =
        |error| anyhow!("{error}; without it, the loop goes on from generation {best}'s net");
    if let Some(learner) = Learner::load(&folder.checkpoint_path()).map_err(way_out)? {
        return Ok(learner);
    }
    // A narrower learner went with its checkpoint.
    if std::mem::take(&mut folder.state.catching_up) || best > 0 {
        folder.warnings.push(format!(
            "there is no checkpoint, so the learner starts from generation {best}'s net"
        ));
    }
    Ok(Learner::new(&*folder.load_net(best)?))
}

fn ensure_no_smaller(wanted: Shape, learner: Shape) -> Result<()> {
    let (width, buckets) = (learner.width(), learner.buckets());
    ensure!(
        wanted.width() >= width && wanted.buckets() >= buckets,
        "its learner is {width} wide with {}, and a smaller one would replace it; \
         name a new folder, and pass this one's best.net as --net",
        common::counted(buckets, "bucket")
    );
    Ok(())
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
        if point.is_behind { ", still behind best.net" } else { "" },
    )
}
