//! Unchecked placements, and the validation that turns one into a position.

use super::{Color, Kind, Piece, Position, Square, tables};

/// Pieces placed freely. `Position::try_from` accepts it only if it is legal.
///
/// ```
/// use chuhe::{Piece, Position, Setup, Square};
///
/// let mut setup = Setup::default();
/// setup.put(Square::E0, Some(Piece::RedGeneral));
/// assert!(Position::try_from(&setup).is_err());
/// setup.put(Square::D9, Some(Piece::BlackGeneral));
/// assert!(Position::try_from(&setup).is_ok());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    board: [Option<Piece>; Square::COUNT],
    /// The side to move.
    pub turn: Color,
    /// Plies since the last capture.
    pub quiet_plies: u16,
    /// The number of the move being played.
    pub move_number: u16,
}

impl Setup {
    /// What stands on a point.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    /// Puts a piece on a point, or clears it.
    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        self.board[square.index()] = piece;
    }

    #[doc(hidden)]
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::all().filter_map(|square| Some((square, self.piece_at(square)?)))
    }
}

impl Default for Setup {
    /// An empty board with Red to move.
    fn default() -> Self {
        Self { board: [None; Square::COUNT], turn: Color::Red, quiet_plies: 0, move_number: 1 }
    }
}

impl From<&Position> for Setup {
    fn from(position: &Position) -> Self {
        let mut setup = Self {
            turn: position.turn(),
            quiet_plies: position.quiet_plies(),
            move_number: position.move_number(),
            ..Self::default()
        };
        for square in position.occupied() {
            setup.put(square, position.piece_at(square));
        }
        setup
    }
}

/// Why a set-up is not a legal position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// This side has no general.
    #[error("{0} has no general")]
    MissingGeneral(Color),
    /// There are more of this piece than a side starts with.
    #[error("{} has too many {}s (at most {})", .0.color(), .0.kind(), .0.kind().starting_count())]
    TooMany(Piece),
    /// The piece stands where it could never get to.
    #[error("a {0} cannot stand on {1}")]
    Misplaced(Piece, Square),
    /// The generals face each other on an open file.
    #[error("the generals face each other")]
    FacingGenerals,
    /// This side is in check, though it is not its turn.
    #[error("{0} is in check, but it is not {0}'s turn")]
    WaitingSideInCheck(Color),
}

impl TryFrom<&Setup> for Position {
    type Error = SetupError;

    fn try_from(setup: &Setup) -> Result<Self, SetupError> {
        let general = |color| {
            let found = setup.pieces().find(|&(_, p)| p == Piece::new(color, Kind::General));
            found.map(|(square, _)| square).ok_or(SetupError::MissingGeneral(color))
        };
        let position = Self::assemble(setup, [general(Color::Red)?, general(Color::Black)?]);
        for (square, piece) in setup.pieces() {
            if position.pieces(piece.color(), piece.kind()).len() > piece.kind().starting_count() {
                return Err(SetupError::TooMany(piece));
            }
            if !tables::reachable(piece).contains(square) {
                return Err(SetupError::Misplaced(piece, square));
            }
        }
        if position.generals_face() {
            return Err(SetupError::FacingGenerals);
        }
        if position.is_exposed(!setup.turn) {
            return Err(SetupError::WaitingSideInCheck(!setup.turn));
        }
        Ok(position)
    }
}
