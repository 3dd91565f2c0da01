//! `chuhe library`.

mod filter;
mod import;
mod listing;

use std::io::{BufRead, IsTerminal, Write, stderr, stdin, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use chuhe_files::FileSet;
use chuhe_library::{Filter, GameId, Library, LibraryError};
use clap::Subcommand;
pub use filter::FilterFlags;

use super::common::{counted, for_reader, usage};
use super::convert::{self, Writing};
use super::games::Reading;
use crate::keeper;

/// Keep games, and search them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe library import games/
  chuhe library search --player 胡荣华 --from 1980
  chuhe library explore --moves '炮二平五 马8进7'
  chuhe library export --player 胡荣华 -o hu.pgn")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    library: LibraryFlag,
}

#[derive(clap::Args)]
pub struct LibraryFlag {
    /// The library of games [default: chuhe/library.db in your data folder]
    #[arg(long, value_name = "FILE", env = "CHUHE_LIBRARY", global = true)]
    library: Option<PathBuf>,
}

impl LibraryFlag {
    pub fn path(&self) -> PathBuf {
        self.library.clone().unwrap_or_else(|| crate::data_folder().join("library.db"))
    }

    /// One that is named must exist.
    pub fn open_existing(&self) -> Result<Library> {
        let path = self.path();
        ensure!(
            self.library.is_none() || path.exists(),
            "{}: there is no such library; import makes one",
            path.display()
        );
        self.open()
    }

    /// The usual one also takes in the terminal's interrupted game.
    pub fn open(&self) -> Result<Library> {
        let path = self.path();
        let mut library = Library::open(&path).with_context(|| path.display().to_string())?;
        if self.library.is_none() {
            keeper::take_usual_autosave(&mut library);
        }
        Ok(library)
    }
}

#[derive(Subcommand)]
enum Command {
    Import(import::Arguments),
    Search(listing::Search),
    Explore(listing::Explore),
    /// Write games in any format that convert does: those named, or else all that match
    Export {
        #[arg(value_name = "ID")]
        ids: Vec<GameId>,
        #[command(flatten)]
        filter: FilterFlags,
        #[command(flatten)]
        writing: Writing,
    },
    /// Take games out of the library; restore brings them back
    Remove {
        #[arg(value_name = "ID")]
        ids: Vec<GameId>,
        #[command(flatten)]
        filter: FilterFlags,
        /// Do not ask first
        #[arg(short, long)]
        yes: bool,
    },
    /// Bring back removed games, which search --removed lists
    Restore {
        #[arg(value_name = "ID", required_unless_present = "all")]
        ids: Vec<GameId>,
        /// Every removed game
        #[arg(long, conflicts_with = "ids")]
        all: bool,
    },
}

pub fn run(Arguments { command, library: flag }: &Arguments) -> Result<()> {
    let path = flag.path();
    let mut library =
        if matches!(command, Command::Import(_)) { flag.open() } else { flag.open_existing() }?;
    let done = match command {
        Command::Import(arguments) => import::run(&mut library, arguments),
        Command::Search(arguments) => listing::search(&library, arguments),
        Command::Explore(arguments) => listing::explore(&library, arguments),
        Command::Export { ids, filter, writing } => export(
            &library,
            &chosen(&library, ids, &filter.read()?)?,
            &FileSet::of([&path]),
            writing,
        ),
        Command::Remove { ids, filter, yes } => remove(&mut library, ids, &filter.read()?, *yes),
        Command::Restore { ids, all } => {
            let restored =
                library.set_removed(&if *all { library.removed()? } else { ids.clone() }, false)?;
            say(&format!("{} restored", counted(restored, "game")))
        }
    };
    done.map_err(|error| {
        if error.is::<LibraryError>() { error.context(path.display().to_string()) } else { error }
    })
}

fn say(english: &str) -> Result<()> {
    Ok(writeln!(stdout(), "{}", for_reader(english, &stdout()))?)
}

/// In the order of their import, unless they are named.
fn chosen(library: &Library, ids: &[GameId], filter: &Filter) -> Result<Vec<GameId>> {
    match ids {
        [] => Ok(library.search(filter)?.into_iter().rev().collect()),
        _ if *filter == Filter::default() => Ok(ids.to_vec()),
        _ => Err(usage("name games by their ids or by filters, not both")),
    }
}

fn export(library: &Library, ids: &[GameId], inputs: &FileSet, writing: &Writing) -> Result<()> {
    ensure!(!ids.is_empty(), "no game matches");
    let games: convert::Games = &|each| {
        ids.iter().try_for_each(|&id| {
            each("game".as_ref(), id as usize, library.load(id)?.record).map(drop)
        })?;
        Ok(Reading::of(ids.len()))
    };
    convert::write(games, inputs, writing)
}

fn remove(library: &mut Library, ids: &[GameId], filter: &Filter, is_sure: bool) -> Result<()> {
    if ids.is_empty() && *filter == Filter::default() {
        return Err(usage("name the games to remove, by their ids or by filters"));
    }
    let ids = chosen(library, ids, filter)?;
    if !is_sure && !ids.is_empty() && stdin().is_terminal() {
        write!(
            stderr(),
            "{}",
            for_reader(&format!("Remove {}? [y/N] ", counted(ids.len(), "game")), &stderr())
        )?;
        let answer = stdin().lock().lines().next().transpose()?.unwrap_or_default();
        ensure!(answer.trim_start().starts_with(['y', 'Y', '是']), "nothing was removed");
    }
    match library.set_removed(&ids, true)? {
        0 => say("nothing was removed"),
        count => {
            say(&format!("{} removed; chuhe library restore undoes that", counted(count, "game")))
        }
    }
}
