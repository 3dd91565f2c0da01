//! `chuhe tables verify`.

use std::io::{Write, stdout};
use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use chuhe_tables::Cost;

use super::DirFlag;
use super::sets::{self, Endings};
use crate::cli::common::{counted, progress_bar, thread_pool};

/// Check every position of some tables against its moves
#[derive(clap::Args)]
pub struct Arguments {
    /// Endings or sets, without their smaller endings [default: all in the folder]
    #[arg(value_name = "NAME", value_parser = sets::parse)]
    names: Vec<Endings>,
    #[command(flatten)]
    dir: DirFlag,
    /// Threads [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let folder = arguments.dir.folder();
    let (tables, pool) = (super::open(&folder)?, thread_pool(arguments.threads)?);
    let named = arguments.names.iter().flat_map(|it| &it.0).map(|ending| ending.stored().0);
    let endings = if arguments.names.is_empty() { tables.endings() } else { named.collect() };
    folder.warn();
    ensure!(!endings.is_empty(), "the folder has no table");
    let costs: Vec<_> = endings.iter().map(|&ending| Cost::of(ending)).collect();
    let (bar, mut faults) = (progress_bar(costs.iter().map(|it| it.cells >> 10).sum()), 0);
    for (ending, cost) in endings.into_iter().zip(costs) {
        bar.set_message(ending.to_string());
        let tick = |share: f64| bar.inc((share * (cost.cells >> 10) as f64) as u64);
        let fits = usize::try_from(cost.memory).is_ok_and(chuhe_core::memory::fits_in_memory);
        let verdict =
            match fits.then(|| pool.install(|| chuhe_tables::verify(ending, &tables, tick))) {
                Some(Ok(None)) => Ok("sound"),
                Some(Ok(Some(position))) => Err(format!("wrong at {position}")),
                Some(Err(error)) => Err(format!("not checked: {error}")),
                None => Err("too large for this machine's memory".to_owned()),
            };
        faults += usize::from(verdict.is_err());
        bar.suspend(|| {
            folder.warn();
            writeln!(stdout(), "{ending}: {}", verdict.map_or_else(|fault| fault, str::to_owned))
        })?;
    }
    bar.finish_and_clear();
    ensure!(faults == 0, "{} did not pass", counted(faults, "table"));
    Ok(())
}
