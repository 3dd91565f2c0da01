//! `chuhe solve`.

mod report;

use std::io::{self, Write, stdout};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use chuhe_core::{Notation, Position};
use chuhe_engine::{Material, Problem, Solution};
use chuhe_record::{ReadError, Reader, Record, Source, epd};
use report::Report;

use super::common::{self, counted, notation_parser};
use super::games::{report, with_folders_opened_for, with_place};
use super::tables::TablesFlag;
use crate::tables::TableFolder;
use crate::terminal::printable;

/// Find the shortest forced mate for the side to move, and prove it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe solve --fen '4k4/9/9/9/9/9/9/9/9/R2K5 w' --notation chinese
  chuhe solve --fen '4k4/9/9/9/9/9/9/R8/1R7/3K5 w' --checks-only --json
  chuhe solve problems.pgn --time 1000")]
pub struct Arguments {
    /// Problems: lines of FEN or EPD, or the starts of games in any format, or folders; - is standard input
    #[arg(value_name = "PATH", required_unless_present = "fen", conflicts_with = "fen")]
    files: Vec<PathBuf>,
    /// One problem
    #[arg(long)]
    fen: Option<String>,
    /// Every attacking move must check (连将杀)
    #[arg(long)]
    checks_only: bool,
    /// Milliseconds to search each problem at most; 0 is no limit
    #[arg(long, value_name = "MS", default_value_t = 5000)]
    time: u64,
    /// The longest mate to look for
    #[arg(long, value_name = "N", default_value_t = Problem::MAX_MOVES)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(Problem::MAX_MOVES)))]
    max_moves: u8,
    /// How to write moves
    #[arg(long, default_value_t = Notation::Iccs, ignore_case = true, value_parser = notation_parser())]
    notation: Notation,
    /// Print a line of JSON for each problem
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    tables: TablesFlag,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let folder = arguments.tables.folder()?;
    if let Some(fen) = &arguments.fen {
        return solve(common::position(Some(fen))?, None, arguments, &folder).map(drop);
    }
    let (mut problems, mut mates, mut faults) = (0, 0, 0);
    for path in with_folders_opened_for(&arguments.files, &["epd", "fen"])? {
        for start in starts(&path) {
            match start {
                Ok((number, title, position)) => {
                    if !arguments.json {
                        writeln!(
                            stdout(),
                            "{}",
                            printable(
                                format!("{}, problem {number}  {title}", path.display()).trim_end()
                            )
                        )?;
                    }
                    mates +=
                        usize::from(solve(position, Some((&path, number)), arguments, &folder)?);
                    problems += 1;
                }
                Err(fault) => {
                    report("error", &path, fault.root_cause());
                    faults += 1;
                }
            }
        }
    }
    if !arguments.json {
        writeln!(stdout(), "Mates found in {mates} of {}", counted(problems, "problem"))?;
    }
    ensure!(faults == 0, "{} read, {}", counted(problems, "problem"), counted(faults, "error"));
    Ok(())
}

/// Each problem of a file, with its number and title. A game from the usual start is none.
fn starts(path: &Path) -> Vec<Result<(usize, String, Position)>> {
    let bytes = match common::read_input(path) {
        Ok(bytes) => bytes,
        Err(error) => return vec![Err(error)],
    };
    let list = epd::List::new(&bytes);
    if matches!(Source::of(&bytes), Source::Text | Source::Binary)
        && list.lines().next().is_some()
        && list.is_meant()
    {
        let start = |(number, line): (usize, Result<epd::Line, epd::LineError>)| {
            let line = line?;
            let position =
                line.reached().map_err(|error| anyhow!("line {}: {error}", line.number))?;
            Ok((number, line.operand("id").unwrap_or_default().to_owned(), position))
        };
        return (1..).zip(list.lines()).map(start).collect();
    }
    let start = |(number, record): (usize, Result<Record, ReadError>)| {
        let record = record?;
        ensure!(
            *record.start() != Position::default(),
            "game {number}: it is a whole game; chuhe puzzles finds problems in those"
        );
        Ok((
            number,
            record.tag("Title").or(record.tag("Event")).unwrap_or_default().to_owned(),
            record.start().clone(),
        ))
    };
    let games = (1..).zip(Reader::new(&bytes[..]));
    games.filter(|(_, record)| !record.as_ref().is_ok_and(Record::is_note)).map(start).collect()
}

/// Prints the answer, and says whether it is a mate.
fn solve(
    position: Position,
    place: Option<(&Path, usize)>,
    arguments: &Arguments,
    folder: &TableFolder,
) -> Result<bool> {
    let mut problem = Problem::new(position);
    (problem.checks_only, problem.max_moves) = (arguments.checks_only, arguments.max_moves);
    problem.time = (arguments.time > 0).then(|| Duration::from_millis(arguments.time));
    problem.tables = folder.open().ok();
    let report = Report { solution: problem.solve(), problem, notation: arguments.notation };
    folder.warn();
    explain_tables(&report.problem, &report.solution);
    if arguments.json {
        writeln!(stdout(), "{}", with_place(report.to_json(), place))?;
    } else {
        report.print(&mut stdout().lock())?;
        place.iter().try_for_each(|_| writeln!(stdout()))?;
    }
    Ok(report.solution.mate_in().is_some())
}

/// Says why a position that a table has was searched all the same.
fn explain_tables(problem: &Problem, solution: &Solution) {
    let probe = problem.tables.as_ref().and_then(|tables| tables.probe(&problem.position));
    let Some(probe) = probe.filter(|_| solution.out_of_time && !problem.checks_only) else {
        return;
    };
    let (side, ending) = (problem.position.turn(), Material::of(&problem.position).stored().0);
    let _ = match probe.plies() {
        None => writeln!(
            io::stderr(),
            "note: the tables say that {side} wins, but only by the rule against perpetuals"
        ),
        Some(_) => writeln!(
            io::stderr(),
            "note: a smaller table is missing; chuhe tables build {ending} makes it"
        ),
    };
}
