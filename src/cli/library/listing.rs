//! `chuhe library search` and `explore`.

use std::io::{BufWriter, IsTerminal, Write, stderr, stdout};

use anyhow::Result;
use chuhe_core::Notation;
use chuhe_core::words::Language;
use chuhe_library::{Library, Results, opening_name};
use console::{Alignment, pad_str};
use serde_json::json;

use super::filter::FilterFlags;
use crate::cli::common::{counted, for_reader, notation_parser};
use crate::keeper::title;
use crate::terminal::printable;

/// What a terminal gets, unless it asks for more.
const SCREENFUL: usize = 50;

/// List the games that match, the last added first
#[derive(clap::Args)]
pub struct Search {
    /// Show at most this many; 0 is all [default: 50 on a terminal, and else all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// List the removed games instead
    #[arg(long, conflicts_with = "FilterFlags")]
    removed: bool,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterFlags,
}

/// Count the moves played from a position, or from the start
#[derive(clap::Args)]
pub struct Explore {
    /// How to write moves
    #[arg(long, default_value_t, ignore_case = true, value_parser = notation_parser())]
    notation: Notation,
    /// Print a line of JSON for each move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterFlags,
}

pub fn search(library: &Library, arguments: &Search) -> Result<()> {
    let _moment = library.snapshot()?;
    let found = if arguments.removed {
        library.removed()?
    } else {
        library.search(&arguments.filter.read()?)?
    };
    let limit =
        arguments.limit.or(stdout().is_terminal().then_some(SCREENFUL)).filter(|&limit| limit > 0);
    let (shown, mut out) = (
        limit.unwrap_or(usize::MAX).min(found.len()),
        BufWriter::with_capacity(1 << 16, stdout().lock()),
    );
    for &id in &found[..shown] {
        let game = library.summary(id)?;
        if arguments.json {
            writeln!(out, r#"{{"id":{id},"tags":{},"plies":{}}}"#, game.tags, game.plies)?;
        } else {
            let moves = for_reader(&counted(game.plies.div_ceil(2), "move"), &stdout());
            writeln!(
                out,
                "{id:>6}  {}",
                printable(format!("{} ({moves})", title(&game.read_tags())).trim_start())
            )?;
        }
    }
    out.flush()?;
    if shown < found.len() {
        let count = format!("{shown} of {} games; --limit 0 shows all", found.len());
        writeln!(stderr(), "{}", for_reader(&count, &stderr()))?;
    } else if !arguments.json {
        writeln!(stderr(), "{}", for_reader(&counted(shown, "game"), &stderr()))?;
    }
    Ok(())
}

pub fn explore(library: &Library, arguments: &Explore) -> Result<()> {
    let _moment = library.snapshot()?;
    let (game, mut out) = (arguments.filter.game()?, stdout().lock());
    let found = library.explore(game.position(), &arguments.filter.read()?)?;
    if !arguments.json {
        let language = if matches!(arguments.notation, Notation::Chinese | Notation::Traditional) {
            Language::Chinese
        } else {
            Language::English
        };
        let name = opening_name(&game, language).map_or(String::new(), |name| format!("{name}: "));
        writeln!(out, "{name}{}", for_reader(&counted(found.games.len(), "game"), &out))?;
        if !found.moves.is_empty() {
            writeln!(out, "{}", for_reader("Move        Games     Red    Draw   Black", &out))?;
        }
    }
    for (mv, results) in found.moves {
        let (written, [red, draws, black, _]): (_, Results) =
            (arguments.notation.write(game.position(), mv), results);
        let games: usize = results.iter().sum();
        if arguments.json {
            let line = json!({ "move": mv.to_string(), "written": written, "games": games, "red": red, "draws": draws, "black": black });
            writeln!(out, "{line}")?;
        } else {
            writeln!(
                out,
                "{}{games:>7} {red:>7} {draws:>7} {black:>7}",
                pad_str(&written, 10, Alignment::Left, None)
            )?;
        }
    }
    Ok(())
}
