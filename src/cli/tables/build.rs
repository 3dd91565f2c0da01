//! `chuhe tables build`.

use std::fs;
use std::io::{Write, stderr, stdout};
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chuhe_tables::{Census, Cost, Material, Stage, Tables};
use indicatif::HumanBytes;

use super::DirFlag;
use super::sets::{self, Endings};
use crate::cli::common::{counted, progress_bar, thread_pool};

/// Build the tables of some endings, and of all that they can turn into
#[derive(clap::Args)]
pub struct Arguments {
    /// Red's letters and then Black's, such as KRKAABB; or the set small or large
    #[arg(required = true, value_name = "NAME", value_parser = sets::parse)]
    names: Vec<Endings>,
    #[command(flatten)]
    dir: DirFlag,
    /// Threads [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Only say what would be built, and what that needs
    #[arg(long)]
    dry_run: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let folder = arguments.dir.folder();
    let named: Vec<_> = arguments.names.iter().flat_map(|it| it.0.iter().copied()).collect();
    let mut wanted = Material::with_smaller(&named);
    if folder.path.exists() {
        let present =
            folder.open().with_context(|| format!("cannot open {}", folder.path.display()))?;
        wanted.retain(|&ending| !present.is_sound(ending));
        wanted.iter().try_for_each(|&ending| folder.ensure_replaceable(ending))?;
        folder.warn();
    }
    let costs: Vec<_> = wanted.iter().map(|&ending| Cost::of(ending)).collect();
    announce(&folder.path, &wanted, &costs)?;
    if arguments.dry_run {
        return Ok(wanted.iter().try_for_each(|ending| writeln!(stdout(), "{ending}"))?);
    }
    remove_unfinished(&folder.path, &wanted);

    let pool = thread_pool(arguments.threads)?;
    let bar = progress_bar(costs.iter().map(|it| it.cells >> 20).sum());
    for (ending, cost) in wanted.into_iter().zip(costs) {
        let stage = |stage| bar.set_message(format!("{ending}: {}", doing(stage)));
        let (census, bytes) =
            pool.install(|| folder.build(ending, stage)).inspect_err(|_| folder.warn())?;
        bar.inc(cost.cells >> 20);
        // Losing the log is no reason to stop.
        let _ = bar.suspend(|| {
            writeln!(stdout(), "{ending}: {}; {}", describe(census), HumanBytes(bytes))
        });
    }
    bar.finish_and_clear();
    Ok(())
}

/// Says what is needed, and refuses what will not fit.
fn announce(folder: &Path, wanted: &[Material], costs: &[Cost]) -> Result<()> {
    let Some((largest, most)) = wanted.iter().zip(costs).max_by_key(|(_, cost)| cost.memory) else {
        return Ok(writeln!(stderr(), "All these tables are in {} already.", folder.display())?);
    };
    let (memory, disk) =
        (HumanBytes(most.memory), HumanBytes(costs.iter().map(|it| it.disk()).sum()));
    let tables = counted(wanted.len(), "table");
    let _ = writeln!(
        stderr(),
        "{tables} to build in {}, with about {memory} of memory and under {disk} of disk.",
        folder.display()
    );
    let fits = usize::try_from(most.memory).is_ok_and(chuhe_core::memory::fits_in_memory);
    ensure!(fits, "{largest} needs {memory} of memory, which is more than this machine has");
    let existing =
        std::path::absolute(folder)?.ancestors().find(|it| it.exists()).map(fs4::available_space);
    if let Some(Ok(free)) = existing {
        ensure!(disk.0 <= free, "only {} of disk is free", HumanBytes(free));
    }
    Ok(())
}

/// A kill can leave half a file under a hidden name.
fn remove_unfinished(folder: &Path, wanted: &[Material]) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let target =
            name.to_str().and_then(chuhe_files::unfinished_target).map(|it| folder.join(it));
        if wanted.iter().any(|&ending| Some(Tables::path(folder, ending)) == target) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn doing(stage: Stage) -> &'static str {
    match stage {
        Stage::Captures => "captures",
        Stage::Mates => "mates",
        Stage::MoveLimit => "the move limit",
        Stage::Perpetuals => "perpetuals",
        Stage::Compressing => "compressing",
    }
}

fn describe(Census { wins, draws, losses, by_rule, longest_mate }: Census) -> String {
    let side = |n: usize| format!("{} wins, {} draws, {} losses", wins[n], draws[n], losses[n]);
    format!(
        "Red to move {}; Black to move {}; {by_rule} by rule; longest mate {longest_mate} plies",
        side(0),
        side(1)
    )
}
