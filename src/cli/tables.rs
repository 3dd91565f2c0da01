//! `chuhe tables`.

mod build;
mod probe;
mod sets;
mod verify;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use chuhe_tables::Tables;
use clap::Subcommand;

use crate::tables::TableFolder;

/// Build and consult endgame tables
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe tables build small
  chuhe tables build KRKAABB KNPKAB --dir tables
  chuhe tables probe --fen '3k5/4a4/9/9/9/9/9/N8/9/4K4 w'")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Build(build::Arguments),
    Probe(probe::Arguments),
    Verify(verify::Arguments),
}

pub fn run(arguments: &Arguments) -> Result<()> {
    match &arguments.command {
        Command::Build(arguments) => build::run(arguments),
        Command::Probe(arguments) => probe::run(arguments),
        Command::Verify(arguments) => verify::run(arguments),
    }
}

#[derive(clap::Args)]
struct DirFlag {
    /// The folder of tables [default: chuhe/tables in your data folder]
    #[arg(long, value_name = "D", env = "CHUHE_TABLES", alias = "tables")]
    dir: Option<PathBuf>,
}

impl DirFlag {
    fn folder(&self) -> TableFolder {
        TableFolder::new(self.dir.as_deref())
    }
}

/// For the commands that use tables where there are any.
#[derive(clap::Args)]
pub struct TablesFlag {
    /// The folder of endgame tables [default: chuhe/tables in your data folder]
    #[arg(long, value_name = "D", env = "CHUHE_TABLES")]
    tables: Option<PathBuf>,
}

impl TablesFlag {
    /// A folder that was named must exist.
    pub fn folder(&self) -> Result<TableFolder> {
        let folder = TableFolder::new(self.tables.as_deref());
        if self.tables.is_some() {
            open(&folder)?;
        }
        Ok(folder)
    }
}

fn open(folder: &TableFolder) -> Result<Arc<Tables>> {
    let name = folder.path.display();
    folder.open().with_context(|| format!("cannot open {name}"))
}
