//! The flags that name one position: by a FEN and moves, or as a place in a game.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use chuhe_core::{Color, Game, Rules};
use chuhe_record::Record;

use super::common;
use super::encoding::{EncodingFlag, Encodings};
use super::games::{Numbers, read_numbered};

#[derive(clap::Args)]
pub struct PlaceFlags {
    /// A game, in any format that convert reads; - is standard input
    #[arg(conflicts_with = "fen")]
    file: Option<PathBuf>,
    /// Which game of the file, if it has several
    #[arg(long, value_name = "N", requires = "file")]
    game: Option<NonZeroUsize>,
    /// The position before this move of the game: 12 is Red's, 12b Black's [default: its end]
    #[arg(long, value_name = "MOVE", requires = "file", value_parser = turn, alias = "move")]
    at: Option<(u16, Color)>,
    /// The position [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Moves to play from there, in any notation
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    moves: String,
    #[command(flatten)]
    encoding: EncodingFlag,
}

fn turn(text: &str) -> Result<(u16, Color), &'static str> {
    let (number, side) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    match (number.parse(), side.to_lowercase().as_str()) {
        (Ok(number), "" | "." | "r" | "红") => Ok((number, Color::Red)),
        (Ok(number), "b" | "..." | "…" | "黑") => Ok((number, Color::Black)),
        _ => Err("expected a move's number, as in 12 for Red's or 12b for Black's"),
    }
}

impl PlaceFlags {
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// The moves up to the position.
    pub fn game(&self, rules: Rules) -> Result<Game> {
        let Some(path) = &self.file else {
            return common::game(self.fen.as_deref(), &self.moves, rules);
        };
        let record = one_game(path, self.game, self.encoding.get())?;
        let mut game = Game::new(record.start().clone(), rules);
        let now = |game: &Game| (game.position().move_number(), game.position().turn());
        let (first, mut moves) = (now(&game), record.main_line());
        while self.at != Some(now(&game))
            && let Some(mv) = moves.next()
        {
            game.history.push(mv);
        }
        let name =
            |(number, side)| format!("{number}{}", if side == Color::Red { "" } else { "b" });
        if let Some(at) = self.at {
            let span = format!("from {} to {}", name(first), name(now(&game)));
            ensure!(at == now(&game), "the game has no move {}; --at goes {span}", name(at));
        }
        let further = game.position().parse_line(&self.moves).context("bad moves")?;
        further.into_iter().for_each(|mv| game.history.push(mv));
        Ok(game)
    }
}

fn one_game(path: &Path, number: Option<NonZeroUsize>, encodings: Encodings) -> Result<Record> {
    let (numbers, mut games) = (number.map(|number| Numbers::only(number.get())), Vec::new());
    let reading =
        read_numbered(&[path.to_owned()], encodings, numbers.as_ref(), |_, _, record| {
            games.push(record);
            Ok(games.len() < 2)
        })?;
    ensure!(games.len() < 2, "{} has several games; choose one with --game N", path.display());
    reading.verdict()?;
    games.pop().with_context(|| format!("{} has no game", path.display()))
}
