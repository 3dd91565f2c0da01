//! FEN: read in every spelling that clients use, written in the standard one.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Color, Piece, Position, Setup, SetupError, Square};

pub const START_FEN: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

/// Why text is not the FEN of a legal position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// The board has this many ranks.
    #[error("the board needs 10 ranks separated by '/', not {0}")]
    RankCount(usize),
    /// This rank does not add up to nine points.
    #[error("rank {0} does not have 9 points")]
    RankLength(u8),
    /// This character is neither a piece nor a count of empty points.
    #[error("{0:?} is not a piece")]
    UnknownPiece(char),
    /// The second field names no side.
    #[error("the side to move must be w, r or b")]
    UnknownSide,
    /// What follows the side is not dashes and two counters.
    #[error("after the side to move come only dashes and two counters from 0 to 65535")]
    BadCounters,
    /// The text is FEN, but of an illegal position.
    #[error(transparent)]
    Illegal(#[from] SetupError),
}

impl FromStr for Setup {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let mut fields = text.split_whitespace();
        let board = fields.next().unwrap_or_default();
        let mut setup = read_board(board.strip_suffix("[]").unwrap_or(board))?;
        let mut fields = fields.skip_while(|&field| field == "[]");
        setup.turn = match fields.next() {
            None | Some("w" | "W" | "r" | "R") => Color::Red,
            Some("b" | "B") => Color::Black,
            Some(_) => return Err(FenError::UnknownSide),
        };
        let mut counters = fields.filter(|&field| field != "-");
        for counter in [&mut setup.quiet_plies, &mut setup.move_number] {
            if let Some(field) = counters.next() {
                *counter = field.parse().map_err(|_| FenError::BadCounters)?;
            }
        }
        counters.next().map_or(Ok(setup), |_| Err(FenError::BadCounters))
    }
}

fn read_board(board: &str) -> Result<Setup, FenError> {
    let rank_count = board.split('/').count();
    if rank_count != 10 {
        return Err(FenError::RankCount(if board.is_empty() { 0 } else { rank_count }));
    }
    let mut setup = Setup::default();
    for (rank, text) in (0..10).rev().zip(board.split('/')) {
        let mut file = 0u8;
        for letter in text.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                file = file.saturating_add(gap as u8);
                continue;
            }
            let piece = Piece::from_letter(letter).ok_or(FenError::UnknownPiece(letter))?;
            setup.put(Square::new(file, rank).ok_or(FenError::RankLength(rank))?, Some(piece));
            file += 1;
        }
        if file != 9 {
            return Err(FenError::RankLength(rank));
        }
    }
    Ok(setup)
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        Ok(Self::try_from(&text.parse::<Setup>()?)?)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..10).rev() {
            let mut gap = 0;
            for square in (0..9).filter_map(|file| Square::new(file, rank)) {
                let piece = self.piece_at(square);
                gap += u8::from(piece.is_none());
                if gap > 0 && (piece.is_some() || square.file() == 8) {
                    f.write_char(char::from(b'0' + std::mem::take(&mut gap)))?;
                }
                piece.map_or(Ok(()), |piece| f.write_char(piece.letter()))?;
            }
            f.write_char(if rank > 0 { '/' } else { ' ' })?;
        }
        let side = if self.turn == Color::Red { 'w' } else { 'b' };
        write!(f, "{side} - - {} {}", self.quiet_plies, self.move_number)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Setup::from(self).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_the_start_reads_alike() {
        let board = START_FEN.split(' ').next().unwrap();
        let xboard = board.replace('n', "h").replace('N', "H").replace('b', "e").replace('B', "E");
        let endings = ["", " w", " r", " w 0 1", " r - - 0 0", "[] w - - 0 1", "  w\t-  - \r"];
        for board in [board, &xboard] {
            for ending in endings {
                let position: Position = format!("{board}{ending}").parse().unwrap();
                assert_eq!(position.to_string(), START_FEN, "{ending:?}");
            }
        }
    }

    #[test]
    fn counters_survive_past_the_move_limit() {
        let fen = "3k5/9/9/9/9/9/9/9/9/R3K4 b - - 131 90";
        assert_eq!(fen.parse::<Position>().unwrap().to_string(), fen);
    }

    #[test]
    fn each_defect_is_named() {
        for (fen, message) in [
            ("", "not 0"),
            ("foobar", "not 1"),
            ("3k5/9/9/9/9/9/9/9/9/4K5 w", "rank 0 does not"),
            ("3k4/9/9/9/9/9/9/9/9/4K4 w", "rank 9 does not"),
            ("3k5/9/9/9/9/9/9/9/9/Q3K4 w", "'Q' is not"),
            ("3k5/9/9/9/9/9/9/9/9/4K4 x", "side to move"),
            ("3k5/9/9/9/9/9/9/9/9/4K4 w - - x 1", "counters"),
            ("3k5/9/9/9/9/9/9/9/9/4K4 w - - 0 1 h2e2", "counters"),
            ("9/9/9/9/9/9/9/9/9/4K4 w", "Black has no general"),
            ("3k5/9/9/9/9/9/9/9/9/4KK3 w", "too many generals"),
            ("3k5/9/9/9/9/9/9/9/9/RRR1K4 w", "too many chariots"),
            ("3k5/9/9/9/9/9/9/9/9/K8 w", "Red general cannot stand on a0"),
            ("3ka4/9/9/9/9/9/9/9/9/4K4 w", "Black advisor cannot stand on e9"),
            ("3k5/9/9/2B6/9/9/9/9/9/4K4 w", "Red elephant cannot stand on c6"),
            ("3k5/9/9/9/9/9/1P7/9/9/4K4 w", "Red soldier cannot stand on b3"),
            ("4k4/9/9/9/9/9/9/9/9/4K4 w", "face each other"),
            ("R2k5/9/9/9/9/9/9/9/9/4K4 w", "Black is in check"),
        ] {
            let error = fen.parse::<Position>().unwrap_err().to_string();
            assert!(error.contains(message), "{fen}: {error}");
        }
    }
}
