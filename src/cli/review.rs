//! `chuhe review`.

mod report;
mod summary;
mod totals;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use chuhe_core::notation::Notation;
use chuhe_core::rules::{RuleSet, Rules};
use chuhe_engine::review::{Effort, Review};
use chuhe_engine::search::Control;
use chuhe_files::interrupt;
use chuhe_record::Record;
use clap::builder::{PathBufValueParser, TypedValueParser};
use report::{Report, Request};
use totals::Totals;

use super::common::{self, counted, notation_parser, rule_set_parser};
use super::encoding::EncodingFlag;
use super::games::{Numbers, Reading, read_numbered, with_folders_opened};
use super::tables::TablesFlag;
use crate::tables::TableFolder;

/// Find the mistakes in a game, and the better moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe review game.xqf
  chuhe review game.pgn --time 2000 -o review.html
  chuhe review club/ --time 100
  chuhe review games.pgn --game 3 --notation wxf -o annotated.pgn")]
pub struct Arguments {
    /// Games in any format that convert reads, or folders of them; - is standard input
    #[arg(value_name = "PATH", required = true)]
    files: Vec<PathBuf>,
    /// Milliseconds of search for each move
    #[arg(long, value_name = "MS", default_value_t = 500)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    time: u32,
    /// Search each move to this depth instead, which gives the same review on any machine with the same tables
    #[arg(long, value_name = "PLIES", conflicts_with = "time")]
    #[arg(value_parser = super::common::depth_parser())]
    depth: Option<u32>,
    /// Also write a page (.html), annotated games (.pgn) or JSON (.json)
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(Request::new))]
    output: Option<Request>,
    /// Print a line of JSON for each game instead of the summary
    #[arg(long)]
    json: bool,
    /// Only these games of each file, as in 3 or 1,4-6,10-
    #[arg(long, value_name = "NUMBERS", alias = "games")]
    game: Option<Numbers>,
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
    let files = with_folders_opened(&arguments.files)?;
    let Some(request) = &arguments.output else {
        return review_all(&files, arguments, None)?.0.verdict();
    };
    let name = request.path.display();
    let write = || {
        let mut report = Report::claim(request, &files, arguments)?;
        let (reading, reviewed) = review_all(&files, arguments, Some(&mut report))?;
        anyhow::Ok((report.write(reading)?, reviewed))
    };
    let (reading, reviewed) = write().with_context(|| format!("{name} was not written"))?;
    if interrupt::interrupted() {
        bail!("interrupted; {name} has the reviews of {}", counted(reviewed, "game"));
    }
    reading.verdict()
}

/// Also returns how many games were reviewed, which is fewer after Ctrl-C.
fn review_all(
    files: &[PathBuf],
    arguments: &Arguments,
    mut report: Option<&mut Report>,
) -> Result<(Reading, usize)> {
    let (pool, control) = (common::thread_pool(arguments.threads)?, Control::new());
    let tables = arguments.tables.folder()?;
    let (mut totals, mut reviewed) = (Totals::default(), 0);
    let reading = read_numbered(
        files,
        arguments.encoding.get(),
        arguments.game.as_ref(),
        |path, number, record| {
            let review =
                pool.install(|| review(record.clone(), number, arguments, &tables, &control));
            review.iter().for_each(|review| totals.add(review));
            let place = (files.len() > 1).then_some((path, number));
            match (review, report.as_deref_mut()) {
                (Some(review), None) => summary::print(&review, place, arguments)?,
                (Some(review), Some(report)) => {
                    if reviewed == 0 {
                        let control = control.clone();
                        interrupt::on_first(move || control.stop())?;
                    }
                    report.add(number, &review);
                    // The file is still wanted when nobody reads the summary.
                    let _ = summary::print(&review, place, arguments);
                }
                (None, Some(report)) if report.replaces_input() => {
                    report.add_game(number, &record);
                    return Ok(true);
                }
                (None, _) => return Ok(false),
            }
            reviewed += 1;
            Ok(true)
        },
    )?;
    if reviewed > 1 && !arguments.json {
        totals.print().or_else(|error| report.map(drop).ok_or(error))?;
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
