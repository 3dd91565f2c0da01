//! `chuhe train curve`.

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result};
use chuhe_train::curve::{self, Point};
use chuhe_train::folder::read_state;

/// The longest bar.
const BAR_CELLS: f64 = 30.0;

/// Show how a loop's net has gained strength
#[derive(clap::Args)]
#[command(
    after_help = "The loop may be running.\n\nExample:\n  chuhe train curve ~/chuhe-training"
)]
pub struct Arguments {
    /// The folder of `chuhe train loop`
    folder: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let state = read_state(&arguments.folder)?
        .with_context(|| format!("{}: no loop has worked here", arguments.folder.display()))?;
    let (points, mut out) = (curve::points(&state.generations), stdout().lock());
    if points.is_empty() {
        return Ok(writeln!(out, "no generation has ended yet")?);
    }
    writeln!(out, "generations  core-hours  positions  rival  games  Elo over the first net")?;
    let highest = points.iter().map(|point| point.elo).fold(BAR_CELLS, f64::max);
    for Point {
        generations, core_hours, positions, rival, games, elo, margin, is_behind, ..
    } in points
    {
        let (first, last) = generations.into_inner();
        let span = if first == last { last.to_string() } else { format!("{first}-{last}") };
        let millions = positions as f64 / 1e6;
        let bar = match is_behind {
            true => "not used as best.net".into(),
            false => "#".repeat((BAR_CELLS * elo / highest).round() as usize),
        };
        let row = format!(
            "{span:>11} {core_hours:11.1} {millions:9.1}M {rival:6} {games:6}  {elo:+4.0} +/- {margin:<3.0} {bar}"
        );
        writeln!(out, "{}", row.trim_end())?;
    }
    Ok(())
}
