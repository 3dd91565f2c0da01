//! How `.obk` books number positions and moves.

use chuhe_core::board::{Color, Move, Position, Square};
use once_cell::sync::Lazy;

pub const PLACEMENTS: usize = 14 * 256;
const RED_TO_MOVE: usize = PLACEMENTS;

/// The format's constants are draws of the Microsoft C runtime's `rand` from seed 0.
static ENTRIES: Lazy<Vec<u64>> = Lazy::new(|| {
    let mut state = 0u32;
    let mut draw = || {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        u64::from(state >> 16 & 0x7FFF)
    };
    (0..=RED_TO_MOVE).map(|_| (0..5).fold(0, |entry, part| entry ^ draw() << (15 * part))).collect()
});

fn cell(point: Square) -> u8 {
    16 * (12 - point.rank()) + point.file() + 3
}

fn point(cell: u8) -> Option<Square> {
    Square::new((cell % 16).checked_sub(3)?, 12u8.checked_sub(cell / 16)?)
}

/// The key of a position whose points are seen through `view`.
pub fn key(position: &Position, view: impl Fn(Square) -> Square) -> u64 {
    let side = if position.turn() == Color::Red { ENTRIES[RED_TO_MOVE] } else { 0 };
    placements(position, view).fold(side, |key, placement| key ^ ENTRIES[placement])
}

/// The number of each piece on its cell. Pieces run `KABNRCP`, Red's first.
pub fn placements(
    position: &Position,
    view: impl Fn(Square) -> Square,
) -> impl Iterator<Item = usize> {
    const NUMBERS: [usize; 7] = [6, 1, 2, 3, 5, 4, 0];
    position.occupied().into_iter().filter_map(move |point| {
        let piece = position.piece_at(point)?;
        let number = 7 * piece.color().index() + NUMBERS[piece.kind().index()];
        Some(256 * number + usize::from(cell(view(point))))
    })
}

pub fn encode_move(mv: Move) -> u16 {
    u16::from_be_bytes([cell(mv.from()), cell(mv.to())])
}

pub fn decode_move(code: i64, view: impl Fn(Square) -> Square) -> Option<Move> {
    let [from, to] = u16::try_from(code).ok()?.to_be_bytes();
    Some(Move::new(view(point(from)?), view(point(to)?)))
}

#[cfg(test)]
mod tests {
    use std::convert::identity;

    use super::*;

    #[test]
    fn the_start_has_the_published_key() {
        assert_eq!(key(&Position::default(), identity), 7_101_337_512_282_506_414);
    }

    #[test]
    fn the_corners_have_the_published_codes() {
        let mv = "a9i0".parse().unwrap();
        assert_eq!(encode_move(mv), 0x33CB);
        assert_eq!(decode_move(0x33CB, identity), Some(mv));
        assert_eq!(decode_move(0x32CB, identity), None);
    }
}
