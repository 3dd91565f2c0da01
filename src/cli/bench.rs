//! `chuhe bench`.

use std::io::{Write, stdout};

use anyhow::Result;
use chuhe_core::cpu::Backend;
use chuhe_engine::search::{Analysis, bench};

/// Search a fixed set of positions; the node count is the same on every processor
#[derive(clap::Args)]
#[command(after_help = "Example:\n  chuhe bench --depth 16")]
pub struct Arguments {
    /// Plies to search each position to
    #[arg(long, default_value_t = bench::DEFAULT_DEPTH)]
    #[arg(value_parser = super::common::depth_parser())]
    depth: u32,
    /// Use the code for the oldest processors
    #[arg(long)]
    scalar: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let backend = if arguments.scalar { Backend::BASELINE } else { Backend::best() };
    writeln!(stdout(), "Instruction set: {}", backend.name())?;
    let mut total = Analysis::default();
    for (fen, analysis) in bench::run(backend, arguments.depth) {
        writeln!(stdout(), "{:>9}  {fen}", analysis.nodes)?;
        total.nodes += analysis.nodes;
        total.time += analysis.time;
    }
    Ok(writeln!(stdout(), "{} nodes {} nps", total.nodes, total.nodes_per_second())?)
}
