//! `chuhe train`.

mod curve;
mod cycle;
mod fit;
mod generate;
mod practice;
mod recipe;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use chuhe_engine::eval::Net;
use chuhe_files::FileSet;

use super::common;

/// Make nets from self-play
#[derive(clap::Args)]
#[command(after_help = "Examples:
  nice chuhe train loop ~/chuhe-training
  chuhe train generate -o games.data
  chuhe train fit games.data -o new.net --from old.net")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Threads to work on [default: one a core]
    #[arg(long, value_name = "N", global = true)]
    threads: Option<NonZeroUsize>,
}

#[derive(clap::Subcommand)]
enum Command {
    Generate(generate::Arguments),
    Fit(fit::Arguments),
    Loop(cycle::Arguments),
    Curve(curve::Arguments),
}

pub fn run(arguments: &Arguments) -> Result<()> {
    common::thread_pool(arguments.threads)?.install(|| match &arguments.command {
        Command::Generate(arguments) => generate::run(arguments),
        Command::Fit(arguments) => fit::run(arguments),
        Command::Loop(arguments) => cycle::run(arguments),
        Command::Curve(arguments) => curve::run(arguments),
    })
}

/// The net in a file, or the built-in one.
pub fn net(path: Option<&Path>) -> Result<Arc<Net>> {
    let Some(path) = path else { return Ok(Net::embedded()) };
    Ok(Net::load(path).with_context(|| path.display().to_string())?.into())
}

/// A file that is named twice, as in `new.data *.data`, would pass for twice the evidence.
fn each_once(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut seen = FileSet::default();
    let is_new = |path: &&PathBuf| {
        let is_new = !seen.contains(path);
        seen.insert(path);
        is_new
    };
    paths.iter().filter(is_new).cloned().collect()
}

/// A move of more nodes would keep Ctrl-C waiting for minutes.
const MOST_NODES: u64 = 100_000_000;

fn up_to(most: u64) -> clap::builder::RangedU64ValueParser {
    (1..=most).into()
}
