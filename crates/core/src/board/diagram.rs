//! A plain-text picture of a position.

use super::{Piece, Position, Square};

impl Position {
    /// The board in FEN letters, with Red at the bottom and its back rank numbered `first_rank`.
    #[doc(hidden)]
    pub fn diagram(&self, first_rank: u8) -> String {
        let mut text = String::new();
        for rank in (0..10).rev() {
            text += &format!("{:2} ", rank + first_rank);
            for square in (0..9).filter_map(|file| Square::new(file, rank)) {
                text.extend([' ', self.piece_at(square).map_or('.', Piece::letter)]);
            }
            text += if rank == 5 { "\n    ~~~~~~~~~~~~~~~~~\n" } else { "\n" };
        }
        text + "    a b c d e f g h i"
    }
}
