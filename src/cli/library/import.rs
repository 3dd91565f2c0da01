//! `chuhe library import`.

use std::path::PathBuf;

use anyhow::Result;
use chuhe_library::{Library, Prepared};
use chuhe_record::Record;
use rayon::prelude::*;

use super::say;
use crate::cli::common::{counted, progress_bar};
use crate::cli::encoding::EncodingFlag;
use crate::cli::games::{read_games, with_folders_opened};

/// Games in one transaction, which is all that a kill can cost.
const BATCH: usize = 4096;

/// Add games from files and folders; a game that is there already is kept once
#[derive(clap::Args)]
pub struct Arguments {
    /// Files in any format that convert reads, or folders of them; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    encoding: EncodingFlag,
}

pub fn run(library: &mut Library, arguments: &Arguments) -> Result<()> {
    let files = with_folders_opened(&arguments.paths)?;
    let (bar, mut batch, mut added) = (progress_bar(files.len() as u64), Vec::new(), 0);
    let mut store = |batch: &mut Vec<Record>| {
        let prepared: Vec<_> = batch.par_drain(..).map(|record| Prepared::new(&record)).collect();
        added += library.import(&prepared)?.iter().filter(|(_, is_new)| *is_new).count();
        bar.set_message(format!("{added} added"));
        anyhow::Ok(true)
    };
    let reading = read_games(&files, arguments.encoding.get(), |_, number, record| {
        bar.inc((number == 1).into());
        batch.push(record);
        if batch.len() < BATCH { Ok(true) } else { store(&mut batch) }
    })?;
    store(&mut batch)?;
    bar.finish_and_clear();
    say(&format!("{} added, {} there already", counted(added, "game"), reading.games - added))?;
    reading.verdict()
}
