//! `chuhe solve`.

use std::io::{self, Write, stdout};
use std::time::Duration;

use anyhow::Result;
use chuhe_core::board::{Color, Move};
use chuhe_core::notation::Notation;
use chuhe_engine::{Material, Problem, Solution};
use serde_json::{Value, json};

use super::common::{self, notation_parser};
use super::tables::TablesFlag;

/// Find the shortest forced mate for the side to move, and prove it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe solve --fen '4k4/9/9/9/9/9/9/9/9/R2K5 w' --notation chinese
  chuhe solve --fen '4k4/9/9/9/9/9/9/R8/1R7/3K5 w' --checks-only --json")]
pub struct Arguments {
    /// The problem
    #[arg(long)]
    fen: String,
    /// Every attacking move must check (连将杀)
    #[arg(long)]
    checks_only: bool,
    /// Milliseconds to search at most; 0 is no limit
    #[arg(long, value_name = "MS", default_value_t = 5000)]
    time: u64,
    /// The longest mate to look for
    #[arg(long, value_name = "N", default_value_t = Problem::MAX_MOVES)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=i64::from(Problem::MAX_MOVES)))]
    max_moves: u8,
    /// How to write moves
    #[arg(long, default_value_t = Notation::Iccs, ignore_case = true, value_parser = notation_parser())]
    notation: Notation,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    tables: TablesFlag,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut problem = Problem::new(common::position(Some(&arguments.fen))?);
    (problem.checks_only, problem.max_moves) = (arguments.checks_only, arguments.max_moves);
    problem.time = (arguments.time > 0).then(|| Duration::from_millis(arguments.time));
    let folder = arguments.tables.folder()?;
    problem.tables = folder.open().ok();
    let report = Report { solution: problem.solve(), problem, notation: arguments.notation };
    folder.warn();
    explain_tables(&report.problem, &report.solution);
    if arguments.json {
        writeln!(stdout(), "{}", report.to_json())?;
    } else {
        report.print(&mut stdout().lock())?;
    }
    Ok(())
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

struct Report {
    problem: Problem,
    solution: Solution,
    notation: Notation,
}

impl Report {
    /// Whether only one first move mates as fast, if that is known.
    fn is_unique(&self) -> Option<bool> {
        let Solution { line, alternatives, out_of_time, .. } = &self.solution;
        let known = !alternatives.is_empty() || !line.is_empty() && !out_of_time;
        known.then_some(alternatives.is_empty())
    }

    fn written_line(&self) -> Vec<String> {
        self.notation.write_line(&self.problem.position, &self.solution.line)
    }

    fn to_json(&self) -> Value {
        let solution = &self.solution;
        let iccs = |moves: &[Move]| moves.iter().map(Move::to_string).collect::<Vec<_>>();
        json!({
            "status": match solution.mate_in() {
                Some(_) => "mate",
                None if solution.out_of_time => "out of time",
                None => "none",
            },
            "mate_in": solution.mate_in(),
            "shortest": solution.is_shortest(),
            "forced": solution.forced,
            "none_up_to": solution.none_up_to,
            "line": iccs(&solution.line),
            "written_line": self.written_line(),
            "unique": self.is_unique(),
            "alternatives": iccs(&solution.alternatives),
            "nodes": solution.nodes,
        })
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let Solution { none_up_to, out_of_time, .. } = self.solution;
        let side = self.problem.position.turn();
        let how = if self.problem.checks_only { " by checks" } else { "" };
        let Some(length) = self.solution.mate_in() else {
            return if self.problem.position.count_moves() == 0 {
                writeln!(out, "No mate: {side} is to move, and has no legal move.")
            } else if out_of_time {
                writeln!(
                    out,
                    "Out of time. {side} has no mate{how} up to {none_up_to}; a longer one may exist."
                )
            } else {
                writeln!(out, "{side} has no mate{how} up to {none_up_to}.")
            };
        };
        if !self.solution.is_shortest() {
            let source =
                if self.solution.forced { "" } else { " by the engine's selective search" };
            writeln!(out, "{side} mates{how} in {length}{source}, not proved shortest.")?;
            self.print_line(out)?;
            return writeln!(out, "Out of time. There is no mate{how} up to {none_up_to}.");
        }
        writeln!(out, "{side} mates{how} in {length}, proved shortest.")?;
        self.print_line(out)?;
        self.print_alternatives(out)
    }

    fn print_line(&self, out: &mut impl Write) -> io::Result<()> {
        let mut words = self.written_line();
        if self.problem.position.turn() == Color::Black {
            words.insert(0, "...".into());
        }
        let mut rows = (1..).zip(words.chunks(2));
        rows.try_for_each(|(number, pair)| writeln!(out, "{number:3}. {}", pair.join("  ")))
    }

    fn print_alternatives(&self, out: &mut impl Write) -> io::Result<()> {
        let write = |&mv: &Move| self.notation.write(&self.problem.position, mv);
        let others: Vec<_> = self.solution.alternatives.iter().map(write).collect();
        if !others.is_empty() {
            writeln!(out, "Other first moves that mate as fast: {}", others.join(" "))?;
        }
        if self.solution.out_of_time {
            writeln!(out, "Out of time before every other first move was tested.")?;
        } else if others.is_empty() {
            writeln!(out, "No other first move mates as fast.")?;
        }
        Ok(())
    }
}
