//! Holes, moves and positions as text.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use super::{Corner, Hole, Holes, Move, PIECES, Players, Position};

/// Why text could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("`{0}` is not a hole: holes are numbered 0 to 120")]
    Hole(String),
    #[error("`{0}` is not a move: write FROM-TO, such as 6-14, or pass")]
    Move(String),
    #[error("the star seats 2, 3, 4 or 6 players, not {0}")]
    Players(String),
    #[error("a position is each player's holes, such as 0,1,…/111,112,…, then the player to move")]
    Fields,
    #[error("hole {0} is listed twice")]
    Repeated(Hole),
    #[error("player {0} has {1} pieces, not {PIECES}")]
    Pieces(usize, usize),
    #[error("the player to move must be 1 to {1}, not `{0}`")]
    Turn(String, usize),
}

impl Display for Hole {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.index().fmt(f)
    }
}

impl FromStr for Hole {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().ok().and_then(Self::new).ok_or_else(|| ParseError::Hole(text.into()))
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Piece { from, to } => write!(f, "{from}-{to}"),
            Self::Pass => f.write_str("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.split('-').collect::<Vec<_>>()[..] {
            ["pass"] => Ok(Self::Pass),
            [from, to] => Ok(Self::Piece { from: from.parse()?, to: to.parse()? }),
            _ => Err(ParseError::Move(text.into())),
        }
    }
}

impl FromStr for Players {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().ok().and_then(Self::new).ok_or_else(|| ParseError::Players(text.into()))
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let list = |army: &Holes| army.iter().map(|h| h.to_string()).collect::<Vec<_>>().join(",");
        let armies: Vec<_> = self.armies().iter().map(list).collect();
        write!(f, "{} {}", armies.join("/"), self.turn() + 1)
    }
}

impl FromStr for Position {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let [lists, turn] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(ParseError::Fields);
        };
        let count = lists.split('/').count();
        let players = Players::new(count).ok_or_else(|| ParseError::Players(count.to_string()))?;
        let mut armies = vec![Holes::NONE; count];
        for (player, list) in lists.split('/').enumerate() {
            for word in list.split(',') {
                let hole = word.parse()?;
                if armies.iter().any(|army| army.contains(hole)) {
                    return Err(ParseError::Repeated(hole));
                }
                armies[player] |= Holes::of(hole);
            }
            if armies[player].len() != PIECES {
                return Err(ParseError::Pieces(player + 1, armies[player].len()));
            }
        }
        match turn.parse() {
            Ok(turn) if (1..=count).contains(&turn) => {
                Ok(Self::from_checked(players, &armies, turn - 1))
            }
            _ => Err(ParseError::Turn(turn.into(), count)),
        }
    }
}

impl Position {
    /// The star in 17 lines, with each piece as its player's number.
    pub fn diagram(&self) -> String {
        let mut rows = vec![String::new(); 17];
        for hole in Hole::all() {
            let (column, row) = hole.cell(Corner::BOTTOM);
            let mark = self.owner(hole).map_or('.', |player| char::from(b'1' + player as u8));
            let row = &mut rows[usize::from(row)];
            *row = format!("{row:width$}{mark}", width = usize::from(column));
        }
        rows.join("\n")
    }
}
