//! Reading the game files that a subcommand is given.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::common::counted;
use crate::play::terminal::printable;
use crate::record::{ReadError, Reader, Record};

/// Whether a file exists and is one of the inputs.
pub fn is_among(path: &Path, inputs: &[PathBuf]) -> bool {
    let Ok(path) = path.canonicalize() else { return false };
    inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == path))
}

/// How the reading of some files went.
#[derive(Default)]
pub struct Reading {
    pub games: usize,
    pub faults: usize,
}

impl Reading {
    /// An error if anything was faulty. The faults themselves have been reported.
    pub fn verdict(&self) -> Result<()> {
        let (games, faults) = (counted(self.games, "game"), counted(self.faults, "error"));
        ensure!(self.faults == 0, "{games} read, {faults}");
        Ok(())
    }
}

/// Gives `each` the games of the files, with their numbers there. Faulty files and games are
/// reported on stderr and passed over; a game whose fault is in a variation goes on without it.
pub fn read_games(
    paths: &[PathBuf],
    mut each: impl FnMut(&Path, usize, Record) -> Result<()>,
) -> Result<Reading> {
    let mut reading = Reading::default();
    for path in paths {
        let reader = match path == Path::new("-") {
            true => Ok(Reader::new(io::stdin())),
            false => File::open(path).map(Reader::new),
        };
        let Ok(reader) = reader.inspect_err(|error| report("error", path, error)) else {
            reading.faults += 1;
            continue;
        };
        for (number, game) in (1..).zip(reader) {
            reading.faults += usize::from(game.is_err());
            let game = game.inspect_err(|error| report("error", path, error));
            if let Some(record) = game.map_or_else(ReadError::salvage, Some) {
                reading.games += 1;
                if let Some(warning) = &record.warning {
                    report("warning", path, format_args!("game {number}: {warning}"));
                }
                each(path, number, record)?;
            }
        }
    }
    Ok(reading)
}

pub fn report(level: &str, path: &Path, message: impl Display) {
    let name = if path == Path::new("-") { Path::new("standard input") } else { path };
    let line = format!("{level}: {}: {message}", name.display());
    let _ = writeln!(io::stderr(), "{}", printable(&line));
}
