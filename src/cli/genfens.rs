//! `chuhe genfens`, as OpenBench calls it.

use std::ffi::OsString;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use chuhe_core::{Game, Position, Rules};
use chuhe_train::openings::openings;

use super::common::{self, usage};

/// Print random openings, as OpenBench asks for them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe genfens 100 seed 7 book None
  chuhe 'genfens 100 seed 7 book openings.epd' quit")]
pub struct Arguments {
    /// How many
    count: usize,
    /// `seed N`, and `book FILE` for FEN or EPD to go on from, or `book None`
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// The net that keeps them level [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
}

/// OpenBench passes commands as whole arguments: any options, `genfens …`, and `quit`.
pub fn unquoted(arguments: Vec<OsString>) -> Vec<OsString> {
    let commands = || arguments.iter().skip(1).filter_map(|argument| argument.to_str());
    let Some(genfens) =
        commands().find(|it| !it.starts_with("setoption ")).filter(|it| it.starts_with("genfens "))
    else {
        return arguments;
    };
    let net = commands().filter_map(|it| it.strip_prefix("setoption name EvalFile value "));
    let words = genfens.split_whitespace().chain(net.flat_map(|path| ["--net", path]));
    arguments[..1].iter().cloned().chain(words.map(OsString::from)).collect()
}

pub fn run(Arguments { count, words, net }: &Arguments) -> Result<()> {
    let (mut seed, mut book) = (0, Vec::new());
    for pair in words.chunks(2) {
        match pair {
            [key, value] if key == "seed" => {
                seed = value.parse().map_err(|_| usage("a seed is a whole number"))?
            }
            [key, value] if key == "book" && value.eq_ignore_ascii_case("none") => {}
            [key, value] if key == "book" => book = read_book(Path::new(value))?,
            _ => {
                return Err(usage(format_args!(
                    "expected `seed N` or `book FILE`, not {:?}",
                    pair.join(" ")
                )));
            }
        }
    }
    let mut fens = openings(super::train::net(net.as_deref())?, seed, &book).take(*count);
    Ok(fens.try_for_each(|position| writeln!(stdout(), "info string genfens {position}"))?)
}

fn read_book(path: &Path) -> Result<Vec<Position>> {
    let mut positions = Vec::new();
    for line in common::read_list(path)? {
        let place = || format!("{}, line {}", path.display(), line.number);
        let position = line.reached().with_context(place)?;
        ensure!(
            Game::new(position.clone(), Rules::default()).outcome().is_none(),
            "{}: the game is already over",
            place()
        );
        positions.push(position);
    }
    ensure!(!positions.is_empty(), "{} holds no openings", path.display());
    Ok(positions)
}
