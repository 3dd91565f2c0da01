//! A folder that gets a file for each game, and loses none that it has.

use std::collections::HashMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The files whose names differ only in their numbers.
#[derive(Default)]
struct Series {
    /// Those of earlier runs, until they are first needed.
    unread: Vec<PathBuf>,
    /// How many of them have each content, and have not been matched with a game of this run.
    unmatched: HashMap<u64, usize>,
    last_number: usize,
}

pub struct Folder<'a> {
    path: &'a Path,
    extension: &'a str,
    /// By stem, in lower case since some file systems ignore case.
    series: HashMap<String, Series>,
    hasher: RandomState,
}

impl<'a> Folder<'a> {
    pub fn open(path: &'a Path, extension: &'a str) -> Result<Self> {
        let entries = fs::create_dir_all(path).and_then(|()| fs::read_dir(path));
        let mut series = HashMap::<_, Series>::new();
        for entry in entries.with_context(|| format!("cannot create {}", path.display()))? {
            let file = entry?.path();
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let numbered = name.strip_suffix(extension).and_then(|name| name.rsplit_once('-'));
            if let Some((stem, _)) = numbered.filter(|_| file.is_file()) {
                series.entry(stem.to_owned()).or_default().unread.push(file);
            }
        }
        Ok(Self { path, extension, series, hasher: RandomState::new() })
    }

    /// Writes game `number` of `input` under the first free number from its own, unless an earlier
    /// run has written the same. Returns its path if such a run had taken its usual name.
    pub fn add(&mut self, input: &Path, number: usize, bytes: &[u8]) -> Result<Option<PathBuf>> {
        let stem = input.file_stem().filter(|&stem| stem != "-").unwrap_or("game".as_ref());
        let stem = stem.to_string_lossy();
        let series = self.series.entry(stem.to_lowercase()).or_default();
        for old in series.unread.drain(..).filter_map(|file| fs::read(file).ok()) {
            *series.unmatched.entry(self.hasher.hash_one(&old[..])).or_default() += 1;
        }
        if let Some(copies @ 1..) = series.unmatched.get_mut(&self.hasher.hash_one(bytes)) {
            *copies -= 1;
            return Ok(None);
        }
        let named = |number| self.path.join(format!("{stem}-{number:04}.{}", self.extension));
        let usual = number.max(series.last_number + 1);
        let free = (usual..usize::MAX).find(|&number| fs::symlink_metadata(named(number)).is_err());
        series.last_number = free.context("the folder is full")?;
        let path = named(series.last_number);
        chuhe_files::replace(&path, |file, _| file.write_all(bytes))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok((series.last_number != usual).then_some(path))
    }
}
