//! Reading the game files that a subcommand is given.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, ensure};
use chuhe_files::{FileKind, FileSet, Output};
use chuhe_record::{ReadError, Reader, Record};
use walkdir::{DirEntry, WalkDir};

use super::common::{counted, for_reader};
use super::encoding::Encodings;
use crate::pages;
use crate::terminal::printable;

/// How the reading of some files went.
#[derive(Default)]
pub struct Reading {
    pub games: usize,
    pub faults: usize,
    /// Whether some input could not be read at all, or not to its end.
    lacks_file: bool,
    /// Whether some text was lost in reading or in writing.
    is_lossy: bool,
}

impl Reading {
    #[cfg(feature = "library")]
    pub fn of(games: usize) -> Self {
        Self { games, ..Self::default() }
    }

    pub fn with_losses(self, has_losses: bool) -> Self {
        Self { is_lossy: self.is_lossy || has_losses, ..self }
    }

    /// An error if anything was faulty. The faults themselves have been reported.
    pub fn verdict(&self) -> Result<()> {
        let (games, faults) = (counted(self.games, "game"), counted(self.faults, "error"));
        ensure!(self.faults == 0, "{games} read, {faults}");
        Ok(())
    }
}

/// A file that is made from games.
pub struct Target {
    pub output: Output,
    pub is_input: bool,
    /// Whether it may have been piped in.
    may_be_input: bool,
}

impl Target {
    /// With `is_whole`, it gets every game in full, and so may be one of the inputs.
    pub fn claim(path: &Path, kind: FileKind, inputs: &FileSet, is_whole: bool) -> Result<Self> {
        let protected = if is_whole { &FileSet::default() } else { inputs };
        let output = Output::claim(path, kind, protected)?;
        let may_be_input = inputs.has_pipe() && output.holds_data();
        Ok(Self { output, is_input: inputs.contains(path), may_be_input })
    }

    /// An error if what was read is no fair exchange for what the file holds.
    pub fn accept(&self, reading: &Reading) -> Result<()> {
        ensure!(reading.games > 0, "no game could be read");
        ensure!(
            !self.may_be_input || reading.faults == 0,
            "it may be what was piped in, and the faulty games would be lost"
        );
        ensure!(
            !self.is_input || reading.faults == 0,
            "it is also an input, and its faulty games would be lost"
        );
        ensure!(
            !self.is_input || !reading.is_lossy,
            "it is also an input, and some of its text would be lost"
        );
        ensure!(
            !reading.lacks_file || !self.output.holds_data(),
            "it exists, and an input could not be read"
        );
        Ok(())
    }
}

/// Which games of each file are wanted, counting from 1.
#[derive(Clone)]
pub struct Numbers(Vec<RangeInclusive<usize>>);

impl FromStr for Numbers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let last =
                if last.trim().is_empty() { usize::MAX } else { last.trim().parse().ok()? };
            Some(first.trim().parse().ok().filter(|first| (1..=last).contains(first))?..=last)
        };
        let ranges = text.split([',', '，']).map(range).collect::<Option<_>>();
        ranges.map(Self).ok_or("expected numbers from 1, as in 3 or 1,4-6,10-")
    }
}

impl Numbers {
    pub fn only(number: usize) -> Self {
        Self(vec![number..=number])
    }

    fn contains(&self, number: usize) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    /// A number that is asked for by name, and lies past so many games.
    fn past(&self, games: usize) -> Option<usize> {
        let named = self.0.iter().flat_map(|range| [*range.start(), *range.end()]);
        named.filter(|&number| number > games && number < usize::MAX).min()
    }
}

/// The paths, with each folder's game files in its place.
pub fn with_folders_opened(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    with_folders_opened_for(paths, &[])
}

/// The same, with the files of more extensions.
pub fn with_folders_opened_for(paths: &[PathBuf], more: &[&str]) -> Result<Vec<PathBuf>> {
    const EXTENSIONS: [&str; 10] =
        ["pgn", "xqf", "cbr", "cbl", "cbf", "ubb", "json", "txt", "htm", "html"];
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let wanted = |entry: walkdir::Result<DirEntry>| match entry {
        Ok(entry) => {
            let extension = entry.path().extension().unwrap_or_default();
            let is_game =
                EXTENSIONS.iter().chain(more).any(|known| extension.eq_ignore_ascii_case(known));
            (entry.depth() == 0 && !entry.file_type().is_dir()
                || is_game && entry.file_type().is_file() && !is_our_report(entry.path()))
            .then(|| entry.into_path())
        }
        // Reading it names the cause.
        Err(error) => error.path().filter(|_| error.loop_ancestor().is_none()).map(Path::to_owned),
    };
    let walk = move |path| {
        WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
    };
    let files: Vec<_> = paths.iter().flat_map(walk).filter_map(wanted).collect();
    ensure!(
        !files.is_empty(),
        "no file there has the extension of a game file, such as .pgn or .xqf"
    );
    Ok(files)
}

/// Reviews and worksheets are often kept beside their games.
fn is_our_report(path: &Path) -> bool {
    let is_named =
        |ending: &&str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    let mut head = Vec::new();
    ["html", "htm", "json"].iter().any(is_named)
        && File::open(path).and_then(|file| file.take(4096).read_to_end(&mut head)).is_ok()
        && (pages::is_ours(&head) || pages::is_worksheet(&head) || is_review_json(&head))
}

pub fn is_review_json(head: &[u8]) -> bool {
    let packed: Vec<_> = head.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    packed.starts_with(b"{\"") && memchr::memmem::find(&packed, b"\"accuracy\":{").is_some()
}

/// Gives `each` the games of the files, with their numbers there, until it answers false. Faulty
/// files and games are reported on stderr and passed over; a game whose fault is in a variation
/// goes on without it.
pub fn read_games(
    paths: &[PathBuf],
    encodings: Encodings,
    each: impl FnMut(&Path, usize, Record) -> Result<bool>,
) -> Result<Reading> {
    read_numbered(paths, encodings, None, each)
}

/// The same for only some games of each file. The faults of the others do not count.
pub fn read_numbered(
    paths: &[PathBuf],
    encodings: Encodings,
    numbers: Option<&Numbers>,
    mut each: impl FnMut(&Path, usize, Record) -> Result<bool>,
) -> Result<Reading> {
    let mut reading = Reading::default();
    for path in paths {
        let reader = match path == Path::new("-") {
            true => Ok(Reader::with_encoding(io::stdin(), encodings.read)),
            false => File::open(path).map(|file| Reader::with_encoding(file, encodings.read)),
        };
        let Ok(reader) = reader.inspect_err(|error| report("error", path, error)) else {
            (reading.faults, reading.lacks_file) = (reading.faults + 1, true);
            continue;
        };
        let mut games = 0;
        for (number, game) in (1..).zip(reader) {
            let is_game = game.as_ref().err().is_none_or(ReadError::is_of_game);
            games += usize::from(is_game);
            if is_game && numbers.is_some_and(|numbers| !numbers.contains(number)) {
                continue;
            }
            reading.faults += usize::from(game.is_err());
            reading.lacks_file |= game.as_ref().is_err_and(|error| !error.is_of_game());
            let game = game.inspect_err(|error| report("error", path, error));
            let Some(record) = game.map_or_else(ReadError::salvage, Some) else { continue };
            reading.games += 1;
            reading.is_lossy |= record.is_partial;
            for warning in &record.warnings {
                report("warning", path, format_args!("game {number}: {warning}"));
            }
            if !each(path, number, record)? {
                return Ok(reading);
            }
        }
        if let Some(number) = numbers.and_then(|numbers| numbers.past(games)).filter(|_| games > 0)
        {
            report(
                "error",
                path,
                format_args!("no game {number}: it has {}", counted(games, "game")),
            );
            reading.faults += 1;
        }
    }
    Ok(reading)
}

pub fn report(level: &str, path: &Path, message: impl Display) {
    let name = if path == Path::new("-") { Path::new("standard input") } else { path };
    let line = format!("{level}: {}: {message}", name.display());
    let _ = writeln!(io::stderr(), "{}", printable(&for_reader(&line, &io::stderr())));
}

/// Adds to a JSON object the file and the number of the game that it is about.
pub fn with_place(
    mut object: serde_json::Value,
    place: Option<(&Path, usize)>,
) -> serde_json::Value {
    if let Some((path, number)) = place {
        (object["file"], object["game"]) = (path.display().to_string().into(), number.into());
    }
    object
}
