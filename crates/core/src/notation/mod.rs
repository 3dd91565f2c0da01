//! Moves as people write them: ICCS, WXF, Chinese and WinBoard's algebraic.
//!
//! Text is first scanned to a [`WrittenMove`], which needs no position, and then resolved against
//! the legal moves.

mod coordinates;
mod line;
mod relative;
mod scan;
mod spell;

use std::fmt;
use std::str::FromStr;

use coordinates::Coordinates;
pub use line::LineError;
use relative::Relative;
pub use scan::{holds_chinese_move, narrow, resembles_move};

use crate::board::{Color, IllegalMove, Move, Piece, Position};

/// A way to write moves. [`Position::parse_move`] reads them all.
///
/// ```
/// use chuhe::{Notation, Position};
///
/// let start = Position::default();
/// let mv = start.parse_move("C2=5")?;
/// assert_eq!(Notation::Chinese.write(&start, mv), "炮二平五");
/// assert_eq!(Notation::Iccs.write(&start, mv), "h2e2");
/// # Ok::<(), chuhe::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `马８进７`, in simplified characters.
    #[default]
    Chinese,
    /// `馬８進７`, in traditional characters.
    Traditional,
    /// `H8+7`.
    Wxf,
    /// `h9g7`.
    Iccs,
}

impl Notation {
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::Chinese, Self::Traditional, Self::Wxf, Self::Iccs];

    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Chinese => "chinese",
            Self::Traditional => "traditional",
            Self::Wxf => "wxf",
            Self::Iccs => "iccs",
        }
    }

    /// Writes a move of `position`. An illegal move has no name but its ICCS one.
    pub fn write(self, position: &Position, mv: Move) -> String {
        let mut text = String::new();
        let notation = if position.is_legal(mv) { self } else { Self::Iccs };
        notation.append(position, mv, &mut text);
        text
    }

    /// Writes moves that are played one after another from `position`.
    pub fn write_line(self, position: &Position, moves: &[Move]) -> Vec<String> {
        let mut position = Some(position.clone());
        let write = |&mv: &Move| match position.take().filter(|position| position.is_legal(mv)) {
            Some(before) => {
                position = Some(before.after(mv));
                self.write(&before, mv)
            }
            None => mv.to_string(),
        };
        moves.iter().map(write).collect()
    }

    /// The piece must be able to make the move, check aside.
    fn append(self, position: &Position, mv: Move, text: &mut String) {
        if self == Self::Iccs {
            return text.push_str(&mv.to_string());
        }
        let relative = Relative::describe(position, mv);
        text.extend(match self {
            Self::Wxf => spell::wxf(relative),
            _ => spell::chinese(relative, position.turn(), self == Self::Traditional),
        });
    }

    /// The same in the forms that other programs read from PGN.
    #[doc(hidden)]
    pub fn append_for_file(self, position: &Position, mv: Move, text: &mut String) {
        match self {
            Self::Iccs => text.push_str(&format!("{}-{}", mv.from(), mv.to()).to_ascii_uppercase()),
            Self::Wxf => text.extend(spell::wxf_in_files(Relative::describe(position, mv))),
            Self::Chinese | Self::Traditional => self.append(position, mv, text),
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Text that names no [`Notation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the notations are chinese, traditional, wxf and iccs")]
#[non_exhaustive]
pub struct ParseNotationError;

impl FromStr for Notation {
    type Err = ParseNotationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |notation: &Self| text.eq_ignore_ascii_case(notation.name());
        Self::ALL.into_iter().find(named).ok_or(ParseNotationError)
    }
}

/// Why text does not name one legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotationError {
    /// The text is in no notation.
    #[error("expected a move such as h2e2, C2=5 or 炮二平五")]
    Unreadable,
    /// No such piece stands where the text says.
    #[error("no {0} stands there")]
    NoSuchPiece(Piece),
    /// The piece is there, but the text names no point that it could go to.
    #[error("no {0} can move that way")]
    NoSuchMove(Piece),
    /// The move is clear, and the rules forbid it.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// These two legal moves both fit.
    #[error("both {0} and {1} fit; say which piece moves")]
    Ambiguous(Move, Move),
}

impl Position {
    /// The legal move that `text` names, in any [`Notation`] or in WinBoard's algebraic.
    ///
    /// # Errors
    /// Says why no legal move fits, or that several do.
    pub fn parse_move(&self, text: &str) -> Result<Move, NotationError> {
        let is_mark = |c: char| c.is_whitespace() || "+#!?".contains(narrow(c));
        let (written, _) = WrittenMove::scan(text.trim_start())
            .filter(|(_, rest)| rest.chars().all(is_mark))
            .ok_or(NotationError::Unreadable)?;
        let mut fitting = written.candidates(self).filter(|&mv| self.is_legal(mv));
        match (fitting.next(), fitting.next()) {
            (Some(mv), None) => Ok(mv),
            (Some(one), Some(other)) => Err(NotationError::Ambiguous(one, other)),
            (None, _) => Err(written.objection(self)),
        }
    }
}

/// What a move's text says, before a position gives it a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrittenMove {
    Coordinates(Coordinates),
    Relative(Relative),
}

impl From<Move> for WrittenMove {
    fn from(mv: Move) -> Self {
        Self::Coordinates(mv.into())
    }
}

impl WrittenMove {
    /// The move that `text` starts with, and what follows it.
    pub fn scan(text: &str) -> Option<(Self, &str)> {
        let relative = scan::chinese(text).or_else(|| scan::wxf(text));
        relative.map(|(written, rest)| (Self::Relative(written), rest)).or_else(|| {
            scan::coordinates(text).map(|(written, rest)| (Self::Coordinates(written), rest))
        })
    }

    /// The moves that fit the text, legal or not.
    pub fn candidates(self, position: &Position) -> impl Iterator<Item = Move> {
        let origins = match self {
            Self::Coordinates(written) => written.origins(position),
            Self::Relative(written) => written.origins(position),
        };
        let turn = position.turn();
        origins.into_iter().filter_map(move |from| {
            let to = match self {
                Self::Coordinates(written) => written.target(),
                Self::Relative(written) => written.target(from, turn),
            };
            Some(Move::new(from, to?))
        })
    }

    /// Why none of the candidates is legal.
    pub fn objection(self, position: &Position) -> NotationError {
        let (kind, origins) = match self {
            Self::Coordinates(written) => (written.kind, written.origins(position)),
            Self::Relative(written) => (Some(written.kind), written.origins(position)),
        };
        let refusals = self.candidates(position).filter_map(|mv| position.check_move(mv).err());
        let nearest = refusals.min_by_key(|refusal| {
            matches!(refusal.obstacle, crate::board::Obstacle::WrongShape(_))
        });
        match (nearest, kind.map(|kind| Piece::new(position.turn(), kind))) {
            (Some(refusal), _) => refusal.into(),
            (None, Some(piece)) if origins.is_empty() => NotationError::NoSuchPiece(piece),
            (None, Some(piece)) => NotationError::NoSuchMove(piece),
            (None, None) => NotationError::Unreadable,
        }
    }

    /// The side that a Chinese move's numerals are customary for.
    pub fn customary_side(self) -> Option<Color> {
        match self {
            Self::Coordinates(_) => None,
            Self::Relative(written) => written.numerals,
        }
    }

    /// Whether it names rank 10, as only those who count ranks from 1 do.
    pub fn names_rank_ten(self) -> bool {
        matches!(self, Self::Coordinates(written) if written.names_rank_ten())
    }

    /// Reinterprets its ranks as counted from 1.
    pub fn count_ranks_from_one(&mut self) {
        if let Self::Coordinates(written) = self {
            written.lower_ranks();
        }
    }
}
