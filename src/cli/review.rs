//! `chuhe review`.

mod report;
mod summary;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::slice;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use chuhe_core::notation::Notation;
use chuhe_core::rules::{RuleSet, Rules};
use chuhe_engine::review::{Effort, Review};
use chuhe_engine::search::{Control, MAX_DEPTH};
use chuhe_files::interrupt;
use chuhe_record::Record;
use clap::builder::{PathBufValueParser, TypedValueParser};
use report::{Report, Request};

use super::common::{self, counted, notation_parser, rule_set_parser};
use super::encoding::EncodingFlag;
use super::games::{Reading, read_games};
use super::tables::TablesFlag;
use crate::tables::TableFolder;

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
    /// Search each move to this depth instead, which gives the same review on any machine with the same tables
    #[arg(long, value_name = "PLIES", conflicts_with = "time")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u32>,
    /// Also write a page (.html), annotated games (.pgn) or JSON (.json)
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(Request::new))]
    output: Option<Request>,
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
    #[command(flatten)]
    encoding: EncodingFlag,
    #[command(flatten)]
    tables: TablesFlag,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Some(request) = &arguments.output else { return review_all(arguments, None)?.0.verdict() };
    let name = request.path.display();
    let write = || {
        let mut report = Report::claim(request, arguments)?;
        let (reading, reviewed) = review_all(arguments, Some(&mut report))?;
        anyhow::Ok((report.write(reading)?, reviewed))
    };
    let (reading, reviewed) = write().with_context(|| format!("{name} was not written"))?;
    if interrupt::interrupted() {
        bail!("interrupted; {name} has the reviews of {}", counted(reviewed, "game"));
    }
    reading.verdict()
}

/// Also returns how many games were reviewed, which is fewer after Ctrl-C.
fn review_all(arguments: &Arguments, mut report: Option<&mut Report>) -> Result<(Reading, usize)> {
    let (pool, control) = (common::thread_pool(arguments.threads)?, Control::new());
    let tables = arguments.tables.folder()?;
    let (files, mut reviewed) = (slice::from_ref(&arguments.file), 0);
    let reading = read_games(files, arguments.encoding.get(), |_, number, record| {
        if arguments.game.is_some_and(|wanted| wanted.get() != number) {
            return Ok(true);
        }
        let review = pool.install(|| review(record.clone(), number, arguments, &tables, &control));
        match (review, report.as_deref_mut()) {
            (Some(review), None) => summary::print(&review, arguments)?,
            (Some(review), Some(report)) => {
                if reviewed == 0 {
                    let control = control.clone();
                    interrupt::on_first(move || control.stop())?;
                }
                report.add(number, &review);
                // The file is still wanted when nobody reads the summary.
                let _ = summary::print(&review, arguments);
            }
            (None, Some(report)) if report.replaces_input() => {
                report.add_game(number, &record);
                return Ok(true);
            }
            (None, _) => return Ok(false),
        }
        reviewed += 1;
        Ok(true)
    })?;
    if let Some(wanted) = arguments.game {
        ensure!(reviewed > 0, "no game {wanted}: {} read", counted(reading.games, "game"));
    }
    Ok((reading, reviewed))
}

fn review(
    record: Record,
    number: usize,
    arguments: &Arguments,
    tables: &TableFolder,
    control: &Control,
) -> Option<Review> {
    if control.is_stopped() {
        return None;
    }
    let time = Effort::Time(Duration::from_millis(arguments.time.into()));
    let effort = arguments.depth.map_or(time, Effort::Depth);
    let rules = Rules::default().with_set(arguments.rules);
    let bar = common::progress_bar(record.main_line().count() as u64);
    bar.set_message(format!("game {number}"));
    let review = Review::with(record, rules, effort, tables.open().ok(), control, || bar.inc(1));
    bar.finish_and_clear();
    tables.warn();
    review
}
