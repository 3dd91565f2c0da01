//! What can be wrong with a file of games.

use std::{fmt, io};

use chuhe_core::board::{Color, FenError};
use chuhe_core::notation::NotationError;

use super::Record;

#[derive(Debug, thiserror::Error)]
pub enum Defect {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(
        "no game found; expected PGN, move text, XQF, DhtmlXQ, CBR, CBL, CBF or JSON, in a known encoding"
    )]
    NoGame,
    #[error("no game found: this is not XQF, CBR or CBL, nor text (or UTF-16 without its mark)")]
    NotText,
    #[error(
        "this is an old, compressed CBL, which chuhe cannot read; open it in CCBridge (象棋桥) \
         and save it as a new library, or export its games as PGN"
    )]
    OldLibrary,
    #[error("bad starting position: {0} moves first, but {other} is in check", other = !*.0)]
    StartsAgainstCheck(Color),
    #[error("bad starting position: {0}")]
    Start(#[from] FenError),
    #[error("{0}: {1}")]
    Move(MoveLabel, NotationError),
    #[error("{0}: this and the next move are written for the other side, so a move is missing")]
    MissingMove(MoveLabel),
    #[error("the move numbers jump from {0} to {1}, so moves are missing or out of place")]
    Jump(u32, u32),
    #[error("move {0} has an odd number of plies, so a move is missing or extra")]
    OddPlies(u32),
    #[error("the game seems cut short; if it is whole, put its result after the last move")]
    Cut,
    #[error("the file ends in the middle of {0}")]
    Truncated(&'static str),
    #[error("over the limit of {0} {1}")]
    Limit(usize, &'static str),
    #[error("{0}")]
    Malformed(String),
}

impl Defect {
    pub fn malformed(what: impl Into<String>) -> Self {
        Self::Malformed(what.into())
    }
}

/// How a message points at a move.
#[derive(Debug)]
pub struct MoveLabel {
    pub number: u16,
    pub side: Color,
    pub ply: usize,
    pub text: String,
    pub in_variation: bool,
}

impl fmt::Display for MoveLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { number, side, ply, text, in_variation } = self;
        let place = if *in_variation { ", in a variation" } else { "" };
        write!(f, "move {number} ({side}, ply {ply}{place}) {text:?}")
    }
}

/// A game that could not be read. Its text names the game, the move and the cause.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    game: Option<usize>,
    line: Option<usize>,
    defect: Defect,
    salvaged: Option<Record>,
}

impl ReadError {
    /// The game's number in its file, from 1; none if the fault is the whole file's.
    pub fn game(&self) -> Option<usize> {
        self.0.game
    }

    /// The game without its faulty variations, if its main line is sound.
    pub fn salvage(self) -> Option<Record> {
        self.0.salvaged
    }

    pub(super) fn line(&self) -> Option<usize> {
        self.0.line
    }

    pub(super) fn is_salvageable(&self) -> bool {
        self.0.salvaged.is_some()
    }

    /// Whether a game was found at all.
    #[doc(hidden)]
    pub fn is_of_game(&self) -> bool {
        self.0.game.is_some()
    }

    pub(super) fn in_game(mut self, game: usize) -> Self {
        self.0.game = Some(game).filter(|_| !matches!(self.0.defect, Defect::Io(_)));
        self
    }

    /// Line 0 stands for a format without lines.
    pub(super) fn at_line(mut self, line: usize) -> Self {
        self.0.line = Some(line).filter(|&line| line > 0);
        self
    }

    pub(super) fn with_salvaged(mut self, record: Record) -> Self {
        self.0.salvaged = Some(record);
        self
    }

    pub(super) fn new(defect: impl Into<Defect>) -> Self {
        Self(Box::new(Details { game: None, line: None, defect: defect.into(), salvaged: None }))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0.game, self.0.line) {
            (Some(game), Some(line)) => write!(f, "game {game}, line {line}: ")?,
            (Some(game), None) => write!(f, "game {game}: ")?,
            (None, _) => {}
        }
        self.0.defect.fmt(f)
    }
}

impl std::error::Error for ReadError {}
