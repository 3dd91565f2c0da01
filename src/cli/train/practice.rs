//! The flags that `generate` and `loop` share.

use std::io::{Write, stderr};
use std::path::PathBuf;

use anyhow::{Context, Result};
use chuhe_arena::Opening;
use chuhe_train::selfplay::Practice;

use super::{MOST_NODES, up_to};
use crate::cli::common;
use crate::cli::tables::TablesFlag;
use crate::tables::TableFolder;

#[derive(clap::Args)]
pub struct PracticeArguments {
    /// A self-play move's search ends with the iteration that passes this many nodes
    #[arg(long, value_name = "N", default_value = "4000", value_parser = up_to(MOST_NODES))]
    nodes: u64,
    /// Start most games from the positions of these games, or of this list of FEN
    #[arg(long, value_name = "FILE")]
    starts: Option<PathBuf>,
    #[command(flatten)]
    pub tables: TablesFlag,
}

impl PracticeArguments {
    pub fn practice(&self, tables: &TableFolder) -> Result<Practice> {
        let mut examples = Vec::new();
        if let Some(path) = &self.starts {
            let read = Opening::read_all(&common::read_input(path)?, |_| Ok(()));
            examples = read.with_context(|| path.display().to_string())?;
        }
        let opened = tables.open().ok();
        if opened.as_ref().is_some_and(|it| it.endings().is_empty()) {
            let _ = writeln!(stderr(), "warning: {} holds no tables", tables.path.display());
        }
        Ok(Practice { nodes: self.nodes, examples: examples.into(), tables: opened })
    }
}
