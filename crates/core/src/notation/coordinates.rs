//! Moves that name their target point: ICCS and algebraic.

use crate::board::{Bitboard, Kind, Move, Position, Square};

/// A target with whatever is said of the origin. ICCS gives all of the origin and no kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinates {
    pub kind: Option<Kind>,
    pub from_file: Option<u8>,
    pub from_rank: Option<u8>,
    pub to_file: u8,
    pub to_rank: u8,
}

impl From<Move> for Coordinates {
    fn from(mv: Move) -> Self {
        Self {
            kind: None,
            from_file: Some(mv.from().file()),
            from_rank: Some(mv.from().rank()),
            to_file: mv.to().file(),
            to_rank: mv.to().rank(),
        }
    }
}

impl Coordinates {
    pub fn origins(self, position: &Position) -> Bitboard {
        let mut origins =
            self.kind.map_or(Bitboard::FULL, |kind| position.pieces(position.turn(), kind));
        if let Some(file) = self.from_file {
            origins &= Bitboard::file(file);
        }
        match self.from_rank {
            Some(rank @ ..10) => origins & Bitboard::rank(rank),
            Some(_) => Bitboard::EMPTY,
            None => origins,
        }
    }

    pub fn target(self) -> Option<Square> {
        Square::new(self.to_file, self.to_rank)
    }

    pub fn names_rank_ten(self) -> bool {
        self.to_rank == 10 || self.from_rank == Some(10)
    }

    /// Rank 0 wraps to one that is off the board.
    pub fn lower_ranks(&mut self) {
        self.from_rank = self.from_rank.map(|rank| rank.wrapping_sub(1));
        self.to_rank = self.to_rank.wrapping_sub(1);
    }
}
