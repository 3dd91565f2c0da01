//! The user's folder of endgame tables, which may gain tables while chuhe runs.

use std::fs;
use std::io::{self, Write, stderr};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use anyhow::{Context, Result};
use chuhe_core::words::{Language, Words};
use chuhe_tables::{Census, Material, Probe, Stage, TableResult, Tables};

pub struct TableFolder {
    pub path: PathBuf,
    /// With the time at which the folder had last changed then.
    opened: Mutex<Option<(SystemTime, Arc<Tables>)>>,
}

impl TableFolder {
    /// The usual one, unless another is named. It need not exist.
    pub fn new(named: Option<&Path>) -> Self {
        let usual = || crate::data_folder().join("tables");
        Self { path: named.map_or_else(usual, Path::to_owned), opened: Mutex::default() }
    }

    pub fn open(&self) -> io::Result<Arc<Tables>> {
        let changed = fs::metadata(&self.path)?.modified()?;
        let mut opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        match &*opened {
            Some((then, tables)) if *then == changed => Ok(tables.clone()),
            _ => Ok(opened.insert((changed, Tables::open(&self.path)?.into())).1.clone()),
        }
    }

    /// A sentence for each file that has been left out since this was last asked.
    pub fn take_problems(&self) -> Vec<String> {
        let opened = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        opened.as_ref().map(|(_, tables)| tables.take_problems()).unwrap_or_default()
    }

    pub fn warn(&self) {
        for problem in self.take_problems() {
            let _ = writeln!(stderr(), "warning: {problem}");
        }
    }

    /// Builds one table on the current rayon pool, and returns its census and its size.
    pub fn build(&self, ending: Material, stage: impl Fn(Stage)) -> Result<(Census, u64)> {
        let cannot_write = || format!("cannot write to {}", self.path.display());
        fs::create_dir_all(&self.path).with_context(cannot_write)?;
        self.ensure_replaceable(ending)?;
        let (bytes, census) = chuhe_tables::build(ending, &*self.open()?, stage)?;
        chuhe_files::replace(&Tables::path(&self.path, ending), |file, _| file.write_all(&bytes))
            .with_context(cannot_write)?;
        // A folder's time may not tell two writes apart.
        *self.opened.lock().unwrap_or_else(PoisonError::into_inner) = None;
        Ok((census, bytes.len() as u64))
    }

    pub fn ensure_replaceable(&self, ending: Material) -> Result<()> {
        let Some(error) = self.open()?.foreign_file(ending) else { return Ok(()) };
        anyhow::bail!("{}: {error}; move it away first", Tables::path(&self.path, ending).display())
    }
}

/// Such as "win in 3", for a game in which `counted` plies of a move limit have passed.
pub fn describe(probe: Probe, counted: u16, move_limit: u16, language: Language) -> String {
    let result = probe.result();
    let spoiled =
        if probe.is_spoiled(counted, move_limit) { ", but the move limit draws first" } else { "" };
    match probe.plies().map(|plies| plies.div_ceil(2)) {
        Some(0) => "loss, with no legal move".to_owned(),
        Some(moves) => format!("{result} in {moves}{spoiled}"),
        None if result == TableResult::Draw => result.to_string(),
        None => format!("{result} by the rule against perpetuals, if the move limit allows"),
    }
    .words(language)
}
