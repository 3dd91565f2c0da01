//! `chuhe review`.

use std::io::{self, Write, stdout};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::slice;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::{PathBufValueParser, TypedValueParser};
use unicode_width::UnicodeWidthStr;

use super::common::{self, counted, notation_parser, rule_set_parser};
use super::games::{Reading, is_among, read_games};
use crate::board::Color;
use crate::files;
use crate::notation::Notation;
use crate::play::terminal::printable;
use crate::record::Record;
use crate::review::{Effort, Mark, Review, Verdict, page};
use crate::rules::{RuleSet, Rules};
use crate::search::{Control, MAX_DEPTH};

/// Plies of a better line that the summary shows.
const SUMMARY_PLIES: usize = 4;

/// Find the mistakes in a game, and the better moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe review game.xqf
  chuhe review game.pgn --time 2000 -o review.html
  chuhe review games.pgn --game 3 --notation wxf -o annotated.pgn")]
pub struct Arguments {
    /// Games in any format that convert reads; - is standard input
    file: PathBuf,
    /// Milliseconds of search for each move
    #[arg(long, value_name = "MS", default_value_t = 500)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    time: u32,
    /// Search each move to this depth instead, which gives the same review on any machine
    #[arg(long, value_name = "PLIES", conflicts_with = "time")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Also write a page (.html), annotated games (.pgn) or JSON (.json)
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(Output::new))]
    output: Option<Output>,
    /// Print a line of JSON for each game instead of the summary
    #[arg(long)]
    json: bool,
    /// Review only this game of the file, counting from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// How the summary and PGN spell moves
    #[arg(long, default_value_t, ignore_case = true, value_parser = notation_parser())]
    notation: Notation,
    /// Whose rules judge a repetition
    #[arg(long, value_name = "SET", default_value_t, ignore_case = true, value_parser = rule_set_parser())]
    rules: RuleSet,
    /// Moves to search at once [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Clone)]
struct Output {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Html,
    Pgn,
    Json,
}

impl Output {
    fn new(path: PathBuf) -> Result<Self, &'static str> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match extension.to_str() {
            Some("html" | "htm") => Format::Html,
            Some("pgn") => Format::Pgn,
            Some("json") => Format::Json,
            _ => return Err("the name must end in .html, .pgn or .json"),
        };
        Ok(Self { path, format })
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Some(Output { path, format }) = &arguments.output else {
        return review_all(arguments, |review| Ok(print(review, arguments)?))?.verdict();
    };
    let written = write_file(arguments, path, *format);
    written.with_context(|| format!("{} was not written", path.display()))?.verdict()
}

fn write_file(arguments: &Arguments, path: &Path, format: Format) -> Result<Reading> {
    let is_input = is_among(path, slice::from_ref(&arguments.file));
    let keeps_games = format == Format::Pgn && arguments.game.is_none();
    ensure!(!is_input || keeps_games, "it is also the input, whose games would be lost");
    // Better to learn of a missing folder before the search than after it.
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "its folder does not exist");

    let (mut text, mut pages) = (String::new(), Vec::new());
    let reading = review_all(arguments, |review| {
        let notation = arguments.notation;
        match format {
            Format::Html => pages.push(review.to_page_data()),
            Format::Pgn => text += &review.annotated(notation).to_pgn(notation),
            Format::Json => text += &format!("{}\n", review.to_json()),
        }
        // The file is still wanted when nobody reads the summary.
        let _ = print(review, arguments);
        Ok(())
    })?;
    ensure!(reading.games > 0, "no game could be read");
    ensure!(
        !is_input || reading.faults == 0,
        "it is also the input, whose faulty games would be lost"
    );
    if format == Format::Html {
        text = page::html(&pages);
    }
    files::replace(path, |file, _| file.write_all(text.as_bytes()))?;
    Ok(reading)
}

fn review_all(
    arguments: &Arguments,
    mut each: impl FnMut(&Review) -> Result<()>,
) -> Result<Reading> {
    let pool = common::thread_pool(arguments.threads)?;
    let mut found = false;
    let reading = read_games(slice::from_ref(&arguments.file), |_, number, record| {
        if arguments.game.is_some_and(|wanted| wanted.get() != number) {
            return Ok(());
        }
        found = true;
        each(&pool.install(|| review(record, number, arguments)))
    })?;
    if let Some(wanted) = arguments.game {
        ensure!(found, "no game {wanted}: {} read", counted(reading.games, "game"));
    }
    Ok(reading)
}

fn review(record: Record, number: usize, arguments: &Arguments) -> Review {
    let time = Effort::Time(Duration::from_millis(arguments.time.into()));
    let effort = arguments.depth.map_or(time, Effort::Depth);
    let rules = Rules { set: arguments.rules, ..Rules::default() };
    let bar = common::progress_bar(record.main_line().count() as u64);
    bar.set_message(format!("game {number}"));
    let review = Review::new(record, rules, effort, &Control::new(), || bar.inc(1));
    bar.finish_and_clear();
    review.expect("nothing stops it")
}

fn print(review: &Review, arguments: &Arguments) -> io::Result<()> {
    let out = &mut stdout().lock();
    if arguments.json {
        return writeln!(out, "{}", review.to_json());
    }
    writeln!(out, "{}", printable(&heading(&review.record)))?;
    if review.verdicts.is_empty() {
        return writeln!(out, "No moves to review.\n");
    }
    for verdict in &review.verdicts {
        if let Some(mark) = verdict.mark() {
            writeln!(out, "{}", marked_row(verdict, mark, arguments.notation))?;
        }
    }
    writeln!(out, "\n       Accuracy  Inaccuracies  Mistakes  Blunders")?;
    for side in [Color::Red, Color::Black] {
        let accuracy = review.accuracy(side).map_or("-".into(), |share| format!("{share:.1}%"));
        let [inaccuracies, mistakes, blunders] = Mark::ALL.map(|mark| review.count(side, mark));
        let side = side.to_string();
        writeln!(out, "{side:7}{accuracy:>8}{inaccuracies:14}{mistakes:10}{blunders:10}")?;
    }
    writeln!(out)
}

fn heading(record: &Record) -> String {
    let tag = |name| record.tag(name).map(str::trim).filter(|value| !["", "?"].contains(value));
    let players = format!("{} - {}", tag("Red").unwrap_or("Red"), tag("Black").unwrap_or("Black"));
    let result = Some(record.result()).filter(|&result| result != "*");
    let parts = [Some(players.as_str()), result, tag("Event").or(tag("Title"))];
    parts.into_iter().flatten().collect::<Vec<_>>().join("  ")
}

fn marked_row(verdict: &Verdict, mark: Mark, notation: Notation) -> String {
    let Verdict { before, played, best_line, .. } = verdict;
    let number = before.move_number();
    let dots = if verdict.side() == Color::Red { "." } else { "..." };
    let text = notation.write(before, *played) + mark.symbol();
    let padding = " ".repeat(11usize.saturating_sub(text.width()));
    let [best, own] = verdict.chances();
    let line = notation.write_line(before, &best_line[..best_line.len().min(SUMMARY_PLIES)]);
    let (name, line) = (mark.name(), line.join(" "));
    format!("{number:4}{dots:3} {text}{padding}{name:11}{best:3.0}% to{own:3.0}%  better: {line}")
}
