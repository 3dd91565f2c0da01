//! The board and how pieces move on it. Nothing here knows a game's history or does I/O.

mod attacks;
mod bitboard;
mod diagram;
mod fen;
mod illegal;
mod movegen;
mod moves;
mod packed;
pub mod perft;
mod piece;
mod placement;
mod position;
#[cfg(any(test, feature = "random"))]
mod random;
pub mod rays;
pub mod roster;
mod safety;
#[cfg(feature = "serde")]
mod serial;
mod setup;
mod sights;
mod square;
pub mod tables;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
mod two_plies;
mod zobrist;

pub use attacks::Attacks;
pub use bitboard::Bitboard;
pub use fen::{FenError, START_FEN};
pub use illegal::{IllegalMove, Obstacle};
pub use movegen::MoveSink;
pub use moves::{MAX_MOVES, Move, MoveList, ParseMoveError};
pub use piece::{Color, Kind, Piece};
pub use placement::Placement;
pub use position::Position;
pub use safety::Safety;
pub use setup::{Setup, SetupError};
pub use square::{ParseSquareError, Square};
pub use zobrist::Key;
