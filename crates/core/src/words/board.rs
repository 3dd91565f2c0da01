//! Words for pieces, illegal moves and illegal set-ups.

use super::translate;
use crate::board::{Color, FenError, IllegalMove, Piece};
use crate::notation::NotationError;

/// The character on a piece. No two pieces share one, so they differ without colour too.
pub fn piece_character(piece: Piece) -> char {
    let [red, black] =
        [['兵', '仕', '相', '傌', '炮', '俥', '帥'], ['卒', '士', '象', '馬', '砲', '車', '將']];
    [red, black][piece.color().index()][piece.kind().index()]
}

translate!(Color);
translate!(Piece);
translate!(IllegalMove);
translate!(NotationError);
translate!(FenError);
