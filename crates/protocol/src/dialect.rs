//! How the protocols differ in writing the same thing.

use chuhe_core::board::{Move, ParseMoveError, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    Ucci,
}

/// The number of Red's back rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranks {
    FromZero = 0,
    /// As Fairy-Stockfish and its GUIs count.
    FromOne = 1,
}

impl Ranks {
    pub fn read(self, text: &str) -> Result<Move, ParseMoveError> {
        match self {
            Self::FromZero => text.parse(),
            Self::FromOne => {
                let (from, rest) = square_from_one(text).ok_or_else(ParseMoveError::default)?;
                match square_from_one(rest) {
                    Some((to, "")) => Ok(Move::new(from, to)),
                    _ => Err(ParseMoveError::default()),
                }
            }
        }
    }

    pub fn write(self, mv: Move) -> String {
        let square =
            |s: Square| format!("{}{}", char::from(b'a' + s.file()), s.rank() + self as u8);
        square(mv.from()) + &square(mv.to())
    }
}

/// The point that `text` begins with, and the rest.
fn square_from_one(text: &str) -> Option<(Square, &str)> {
    let file = text.bytes().next()?.to_ascii_lowercase().checked_sub(b'a')?;
    let rest = text.get(1..)?;
    let (rank, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    Some((Square::new(file, rank.parse::<u8>().ok()?.checked_sub(1)?)?, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_numberings_round_trip() {
        let mv = "h9g7".parse().unwrap();
        for (ranks, text) in [(Ranks::FromZero, "h9g7"), (Ranks::FromOne, "h10g8")] {
            assert_eq!((ranks.write(mv).as_str(), ranks.read(text)), (text, Ok(mv)));
        }
        for bad in ["", "a0a1", "a1a11", "j1a1", "a1a2q", "车1a2", "a1"] {
            assert!(Ranks::FromOne.read(bad).is_err(), "{bad}");
        }
    }
}
