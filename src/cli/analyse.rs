//! `chuhe analyse`.

use std::io::{self, Write, stdout};
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result};
use chuhe_core::{Move, Notation, Position, RuleSet, Rules};
use chuhe_engine::{Analysis, Control, Engine, Limits, Line};
use chuhe_files::interrupt;
use console::Term;
use serde_json::{Value, json};

use super::common::{self, for_reader, notation_parser, padded, rule_set_parser};
use super::place::PlaceFlags;
use super::tables::TablesFlag;

/// Earlier iterations pass faster than anyone reads.
const FIRST_SHOWN: Duration = Duration::from_millis(50);

/// Show the best lines of a position, or of a move in a game
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe analyse --moves '炮二平五 马8进7' --lines 5
  chuhe analyse game.xqf --at 23b --time 10000
  chuhe analyse --fen '3k5/9/9/9/9/9/9/9/9/R3K4 w' --depth 12 --json")]
pub struct Arguments {
    #[command(flatten)]
    place: PlaceFlags,
    /// How many of the best moves to follow
    #[arg(long, value_name = "N", default_value = "3")]
    lines: NonZeroUsize,
    /// Milliseconds to search; 0 goes on until Ctrl-C
    #[arg(long, value_name = "MS", default_value_t = 3000)]
    time: u32,
    /// Search to this depth instead
    #[arg(long, value_name = "PLIES", conflicts_with = "time", value_parser = common::depth_parser())]
    depth: Option<u32>,
    /// How to spell moves
    #[arg(long, default_value_t, ignore_case = true, value_parser = notation_parser())]
    notation: Notation,
    /// Whose rules judge a repetition
    #[arg(long, value_name = "SET", default_value_t, ignore_case = true, value_parser = rule_set_parser())]
    rules: RuleSet,
    /// Threads to search with
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// Mebibytes for the hash table
    #[arg(long, value_name = "MB", default_value_t = 64)]
    hash: usize,
    /// Print one line of JSON, at the end
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    tables: TablesFlag,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let game = arguments.place.game(Rules::default().with_set(arguments.rules))?;
    let (position, tables) = (game.position(), arguments.tables.folder()?);
    let (mut engine, control) = (Engine::new(), Control::new());
    engine.set_hash(arguments.hash)?;
    engine.set_threads(arguments.threads.into()).context("cannot start the threads")?;
    engine.set_tables(tables.open().ok());
    let stopper = control.clone();
    interrupt::on_first(move || stopper.stop())?;
    let mut limits = Limits::default().with_lines(arguments.lines.get());
    limits.depth = arguments.depth;
    limits.move_time = (limits.depth.is_none() && arguments.time > 0)
        .then(|| Duration::from_millis(arguments.time.into()));

    let mut screen = Screen { term: Term::buffered_stdout(), drawn: 0 };
    let analysis = engine.search_with(&game, &limits, &control, |analysis| {
        if !arguments.json && analysis.time >= FIRST_SHOWN {
            let _ = screen.show(&rows(position, analysis, arguments.notation));
        }
    });
    screen.show(&[])?;
    tables.warn();
    let outcome = game.outcome();
    if arguments.json {
        let lines: Vec<_> = analysis
            .lines
            .iter()
            .map(|line| line_json(position, line, arguments.notation))
            .collect();
        let (result, milliseconds) =
            (outcome.map_or("*", |it| it.result()), analysis.time.as_millis() as u64);
        let report = json!({ "fen": position.to_string(), "result": result, "nodes": analysis.nodes, "time": milliseconds, "lines": lines });
        return Ok(writeln!(stdout(), "{report}")?);
    }
    if let Some(outcome) = outcome {
        writeln!(stdout(), "{} The game is over: {}.", outcome.result(), outcome.reason)?;
    }
    Ok(rows(position, &analysis, arguments.notation)
        .iter()
        .try_for_each(|row| writeln!(stdout(), "{row}"))?)
}

/// Rows that each iteration draws over, on a terminal only.
struct Screen {
    term: Term,
    drawn: usize,
}

impl Screen {
    fn show(&mut self, rows: &[String]) -> io::Result<()> {
        let Some((height, width)) = self.term.size_checked() else { return Ok(()) };
        if self.drawn > 0 {
            self.term.clear_last_lines(self.drawn)?;
        }
        self.drawn = rows.len().min(usize::from(height).saturating_sub(1));
        for row in &rows[..self.drawn] {
            self.term.write_line(&console::truncate_str(
                row,
                usize::from(width).saturating_sub(1),
                "…",
            ))?;
        }
        self.term.flush()
    }
}

fn rows(position: &Position, analysis: &Analysis, notation: Notation) -> Vec<String> {
    let said = |english: String| for_reader(&english, &stdout());
    let Some(best) = analysis.lines.first() else { return Vec::new() };
    let (side, seconds) = (position.turn(), analysis.time.as_secs_f64());
    let heading =
        said(format!("Scores for {side}, who is to move. Depth {}, {seconds:.1} s.", best.depth));
    let row = |(rank, Line { moves, score, .. }): (usize, &Line)| {
        let text = match score.mate_in() {
            Some(moves @ 1..) => said(format!("mate in {moves}")),
            Some(moves) => said(format!("mated in {}", -moves)),
            None if score.is_decisive() => {
                said(format!("{} by rule", if score.points() > 0 { "win" } else { "loss" }))
            }
            None => {
                format!("{:+5} {:3.0}%", score.points(), 100.0 * score.expectation_in(position))
            }
        };
        format!(
            "{rank:2}. {}  {}",
            padded(&text, 10),
            notation.write_line(position, moves).join(" ")
        )
    };
    [heading].into_iter().chain((1..).zip(&analysis.lines).map(row)).collect()
}

fn line_json(
    position: &Position,
    Line { moves, score, depth, .. }: &Line,
    notation: Notation,
) -> Value {
    json!({
        "score": score.points(),
        "mate": score.mate_in(),
        "expected": chuhe_engine::review::tenths(100.0 * score.expectation_in(position)),
        "depth": depth,
        "moves": moves.iter().map(Move::to_string).collect::<Value>(),
        "written": notation.write_line(position, moves),
    })
}
