//! `chuhe book`.

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use chuhe_core::board::Position;
use chuhe_core::notation::Notation;
use chuhe_files::{FileKind, FileSet};
use chuhe_record::book::{Book, Builder, Entry, is_obk};
use serde_json::json;

use super::common::{self, counted, notation_parser};
use super::encoding::EncodingFlag;
use super::games::{Reading, Target, read_games, with_folders_opened};
use crate::terminal::printable;

const BOOK_FILE: FileKind = FileKind { name: "an .obk book", recognises: is_obk };

/// Build an .obk opening book, or look a position up in one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe book build masters.pgn openings/*.xqf -o book.obk
  chuhe book probe book.obk --moves '炮二平五 马8进7'")]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Count the opening moves of games into a book
    Build(Build),
    /// List the book moves of a position
    Probe(Probe),
}

#[derive(clap::Args)]
struct Build {
    /// Files of games, in any format that `convert` reads, or folders of them; - is standard input
    #[arg(value_name = "PATH", required = true)]
    files: Vec<PathBuf>,
    /// The book to write
    #[arg(short, long, value_name = "BOOK")]
    output: PathBuf,
    /// Plies to take from each game
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u16).range(1..))]
    plies: u16,
    /// Leave out moves played in fewer games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u32,
    #[command(flatten)]
    encoding: EncodingFlag,
}

#[derive(clap::Args)]
struct Probe {
    /// The book to read: .obk, .yfk, or ElephantEye's BOOK.DAT
    book: PathBuf,
    /// The position [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Moves to play first, in any notation
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    moves: String,
    /// How to spell the moves beside their ICCS
    #[arg(long, default_value_t, ignore_case = true, value_parser = notation_parser())]
    notation: Notation,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    match &arguments.action {
        Action::Build(arguments) => build(arguments),
        Action::Probe(arguments) => probe(arguments),
    }
}

fn build(arguments: &Build) -> Result<()> {
    let name = arguments.output.display();
    let (moves, reading) =
        write_book(arguments).with_context(|| format!("{name} was not written"))?;
    let (moves, games) = (counted(moves, "move"), counted(reading.games, "game"));
    writeln!(stdout(), "{name}: {moves} from {games}")?;
    reading.verdict()
}

/// Returns how many moves it has.
fn write_book(arguments: &Build) -> Result<(usize, Reading)> {
    let files = with_folders_opened(&arguments.files)?;
    let target = Target::claim(&arguments.output, BOOK_FILE, &FileSet::of(&files), false)?;
    let mut builder = Builder::new(arguments.plies.into());
    let reading = read_games(&files, arguments.encoding.get(), |_, _, record| {
        Ok(builder.add(&record).map(|()| true)?)
    })?;
    let rows = builder.finish(arguments.min_games);
    ensure!(rows.count() > 0, "there are no moves to put in it");
    target.accept(&reading)?;
    target.output.replace(|_, beside| rows.write(beside))?;
    Ok((rows.count(), reading))
}

fn probe(arguments: &Probe) -> Result<()> {
    let position = common::game(arguments.fen.as_deref(), &arguments.moves, Default::default())?
        .position()
        .clone();
    let look_up = |book: Book| Ok((book.entries(&position)?, book.weighted_moves(&position)?));
    let (entries, weights) = Book::open(&arguments.book)
        .and_then(look_up)
        .with_context(|| format!("cannot read {}", arguments.book.display()))?;
    let total: f64 = weights.iter().map(|&(_, weight)| f64::from(weight)).sum();
    let share = |entry: &Entry| {
        let weighted = weights.iter().find(|&&(mv, _)| mv == entry.mv);
        weighted.map_or(0.0, |&(_, weight)| f64::from(weight) / total)
    };
    let rows: Vec<_> = entries.iter().map(|entry| (entry, share(entry))).collect();
    if arguments.json {
        print_json(&position, &rows)
    } else {
        print_table(&position, &rows, arguments.notation)
    }
}

fn print_json(position: &Position, rows: &[(&Entry, f64)]) -> Result<()> {
    let object = |&(Entry { mv, score, wins, draws, losses, note, .. }, share): &(&Entry, f64)| {
        json!({ "move": mv.to_string(), "score": score, "share": share, "wins": wins,
            "draws": draws, "losses": losses, "note": note })
    };
    let moves: Vec<_> = rows.iter().map(object).collect();
    Ok(writeln!(stdout(), "{}", json!({ "fen": position.to_string(), "moves": moves }))?)
}

fn print_table(position: &Position, rows: &[(&Entry, f64)], notation: Notation) -> Result<()> {
    if rows.is_empty() {
        return Ok(writeln!(stdout(), "no book moves")?);
    }
    writeln!(stdout(), "move             share   score    wins   draws  losses")?;
    for (Entry { mv, score, wins, draws, losses, note, .. }, share) in rows {
        let spelled = notation.write(position, *mv);
        // A Chinese move's four characters take eight columns.
        let padding = if spelled.is_ascii() { "    " } else { "" };
        let figures = format!("{:7.1}%{score:8}{wins:8}{draws:8}{losses:8}", 100.0 * share);
        let line = format!("{mv}  {spelled}{padding}{figures}  {}", printable(note));
        writeln!(stdout(), "{}", line.trim_end())?;
    }
    Ok(())
}
