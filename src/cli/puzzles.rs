//! `chuhe puzzles`.

use std::collections::HashSet;
use std::io::{Write, stdout};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use chuhe_core::Notation;
use chuhe_engine::Control;
use chuhe_engine::puzzle::{Finder, GOAL_TAG, Puzzle};
use chuhe_files::{FileKind, FileSet, interrupt};
use chuhe_record::{Format, Record};
use memchr::memmem;
use rayon::prelude::*;

use super::common::{self, counted, for_reader, locale_language, notation_parser, usage};
use super::encoding::EncodingFlag;
use super::games::{Reading, Target, read_games, report, with_folders_opened};
#[cfg(feature = "library")]
use super::library::{FilterFlags, LibraryFlag};
use crate::pages;

/// Games for each thread in one batch, after which `--limit` is looked at.
const BATCH: usize = 4;

/// Find the positions of games where one move alone mates or wins
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe puzzles games/ -o puzzles.pgn
  chuhe puzzles games/ --difficulty 1-2 --limit 12 -o worksheet.html
  chuhe puzzles --player 胡荣华 -o hu.pgn")]
pub struct Arguments {
    /// Games in any format that convert reads, or folders of them; - is standard input [default: the library]
    #[arg(value_name = "PATH")]
    files: Vec<PathBuf>,
    /// Games (.pgn, .ubb or .json), or a worksheet to print (.html)
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Only these grades from 1 to 5, as in 3 or 1-2
    #[arg(long, value_name = "GRADES", default_value = "1-5", value_parser = grades)]
    difficulty: RangeInclusive<u8>,
    /// Only mates
    #[arg(long)]
    mates: bool,
    /// Stop at so many puzzles
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,
    /// How to spell the answers
    #[arg(long, default_value_t, ignore_case = true, value_parser = notation_parser())]
    notation: Notation,
    /// Games to search at once [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    encoding: EncodingFlag,
    #[cfg(feature = "library")]
    #[command(flatten)]
    library: LibraryFlag,
    #[cfg(feature = "library")]
    #[command(flatten)]
    filter: FilterFlags,
}

fn grades(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least @ 1..), Ok(most @ ..=5)) if least <= most => Ok(least..=most),
        _ => Err("expected grades from 1 to 5, as in 3 or 1-2"),
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (path, encodings) = (&arguments.output, arguments.encoding.get());
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let notation = encodings.notation(arguments.notation)?;
    let (format, kind) =
        match Format::named(&extension, notation).filter(|&format| format != Format::Xqf) {
            // A file of games is never replaced by puzzles.
            Some(format) => (Some(format), FileKind { name: "puzzles", recognises: holds_puzzles }),
            None if extension.starts_with("htm") => {
                (None, FileKind { name: "a worksheet", recognises: pages::is_worksheet })
            }
            None => return Err(usage("the name after -o must end in .pgn, .ubb, .json or .html")),
        };
    let files = if arguments.files.is_empty() {
        Vec::new()
    } else {
        with_folders_opened(&arguments.files)?
    };
    let not_written = || format!("{} was not written", path.display());
    let target =
        Target::claim(path, kind, &FileSet::of(&files), false).with_context(not_written)?;

    let mut harvest = Harvest::new(arguments)?;
    let reading = each_game(&files, arguments, |record| Ok(harvest.add(record)))?;
    let (puzzles, searched) = harvest.finish();
    let games = counted(searched, "game");
    target.accept(&reading).with_context(not_written)?;
    ensure!(!puzzles.is_empty() || !interrupt::interrupted(), "interrupted; {}", not_written());
    ensure!(!puzzles.is_empty(), "{}: no such puzzle is in {games}", not_written());
    let mut bytes = Vec::new();
    match format {
        None => bytes = pages::worksheet(&puzzles, notation, locale_language()).into_bytes(),
        Some(format) => {
            for (number, (puzzle, source)) in (1..).zip(&puzzles) {
                let record = puzzle.to_record(source, notation, locale_language());
                let (encoded, losses) = encodings.encode(format, record.to_bytes(format));
                losses.iter().for_each(|loss| {
                    report("warning", path, format_args!("game {number}: {loss}"))
                });
                bytes.extend(encoded);
            }
        }
    }
    target.output.replace(|file, _| file.write_all(&bytes)).with_context(not_written)?;
    let summary =
        format!("{}: {} found in {games}", path.display(), counted(puzzles.len(), "puzzle"));
    if interrupt::interrupted() {
        bail!("interrupted; {summary}");
    }
    writeln!(stdout(), "{}", for_reader(&summary, &stdout()))?;
    reading.verdict()
}

fn holds_puzzles(head: &[u8]) -> bool {
    let games: Vec<_> = chuhe_record::Reader::new(head).map_while(Result::ok).collect();
    memmem::find(head, GOAL_TAG.as_bytes()).is_some()
        && !games.is_empty()
        && games.iter().all(|game| game.tag(GOAL_TAG).is_some())
}

fn each_game(
    files: &[PathBuf],
    arguments: &Arguments,
    mut each: impl FnMut(Record) -> Result<bool>,
) -> Result<Reading> {
    #[cfg(feature = "library")]
    {
        let filter = arguments.filter.read()?;
        if files.is_empty() {
            let library = arguments.library.open_existing()?;
            let ids = library.search(&filter)?;
            ensure!(
                !ids.is_empty(),
                "no game of the library matches; name some files, or import them"
            );
            for &id in &ids {
                if !each(library.load(id)?.record)? {
                    break;
                }
            }
            return Ok(Reading::of(ids.len()));
        } else if filter != Default::default() {
            return Err(usage("filters choose among the library's games, so they take no files"));
        }
    }
    if files.is_empty() {
        return Err(usage("name some files of games"));
    }
    read_games(files, arguments.encoding.get(), |_, _, record| each(record))
}

/// The puzzles so far, each with its game.
struct Harvest<'a> {
    arguments: &'a Arguments,
    pool: rayon::ThreadPool,
    control: Control,
    bar: indicatif::ProgressBar,
    waiting: Vec<Record>,
    searched: usize,
    seen: HashSet<chuhe_core::Key>,
    puzzles: Vec<(Puzzle, Record)>,
}

impl<'a> Harvest<'a> {
    fn new(arguments: &'a Arguments) -> Result<Self> {
        let (pool, control) = (common::thread_pool(arguments.threads)?, Control::new());
        let (bar, stopper) = (indicatif::ProgressBar::new_spinner(), control.clone());
        interrupt::on_first(move || stopper.stop())?;
        bar.enable_steady_tick(std::time::Duration::from_millis(200));
        let (waiting, searched, seen, puzzles) = Default::default();
        Ok(Self { arguments, pool, control, bar, waiting, searched, seen, puzzles })
    }

    fn wants_more(&self) -> bool {
        !self.control.is_stopped()
            && self.arguments.limit.is_none_or(|limit| self.puzzles.len() < limit.get())
    }

    /// Says whether more games are wanted.
    fn add(&mut self, record: Record) -> bool {
        self.waiting.push(record);
        if self.waiting.len() >= BATCH * self.pool.current_num_threads() {
            self.search();
        }
        self.wants_more()
    }

    fn search(&mut self) {
        let (games, control) = (std::mem::take(&mut self.waiting), &self.control);
        let find = |game| Finder::new(control.clone()).find(game);
        let found: Vec<_> =
            self.pool.install(|| games.par_iter().with_max_len(1).map(find).collect());
        let Arguments { difficulty, mates, limit, .. } = self.arguments;
        let is_full = |count| limit.is_some_and(|limit| count >= limit.get());
        for (game, found) in games.into_iter().zip(found) {
            let Some(found) = found else { continue };
            self.searched += usize::from(!is_full(self.puzzles.len()));
            for puzzle in found {
                let is_wanted =
                    difficulty.contains(&puzzle.difficulty) && (puzzle.is_mate || !mates);
                if is_wanted
                    && !is_full(self.puzzles.len())
                    && self.seen.insert(puzzle.position.key())
                {
                    self.puzzles.push((puzzle, game.clone()));
                }
            }
        }
        self.bar.set_message(format!(
            "{} in {}",
            counted(self.puzzles.len(), "puzzle"),
            counted(self.searched, "game")
        ));
    }

    /// The easiest first, and how many games they are from.
    fn finish(mut self) -> (Vec<(Puzzle, Record)>, usize) {
        if self.wants_more() {
            self.search();
        }
        self.bar.finish_and_clear();
        self.puzzles.sort_by_key(|(puzzle, _)| puzzle.difficulty);
        (self.puzzles, self.searched)
    }
}
