//! `chuhe train generate`.

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use chuhe_files::interrupt::{self, INTERRUPTED};
use chuhe_train::data::Appender;
use chuhe_train::generate::Players;

use super::practice::PracticeArguments;
use crate::cli::common;

/// Append self-play games to a data file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe train generate -o games.data --positions 500000")]
pub struct Arguments {
    /// The data file, which is created or added to
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Positions to add
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    positions: u64,
    /// The net to play with [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
    /// Runs with different seeds play different games [default: random]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    practice: PracticeArguments,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let positions = arguments.positions;
    let seed = arguments.seed.unwrap_or_else(rand::random);
    let tables = arguments.practice.tables.folder()?;
    let practice = arguments.practice.practice(&tables)?;
    let (net, output) = (super::net(arguments.net.as_deref())?, Appender::open(&arguments.output)?);
    // Seeding with the file's length keeps a restarted run from replaying its games.
    let mut players = Players::new(&net, &practice, [seed, output.bytes()?]);
    interrupt::on_first(|| ()).context("cannot catch Ctrl-C")?;
    let bar = common::progress_bar(positions);
    let played =
        players.play(positions, &output, &INTERRUPTED, |game| bar.inc(game.plies.len() as u64))?;
    bar.finish_and_clear();
    tables.warn();
    ensure!(!interrupt::interrupted(), "interrupted; {played} positions are added");
    let seconds = bar.elapsed().as_secs_f64();
    Ok(writeln!(stdout(), "{played} positions in {seconds:.1} s with seed {seed}")?)
}
