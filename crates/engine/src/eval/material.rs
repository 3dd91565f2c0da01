//! The net's inputs for what is left on the board, whose worth is far from the sum of the pieces'.

use chuhe_core::board::{Bitboard, Color, Kind, Position};

use super::features::Span;
use super::posts::REACHES;

/// Up to two each of chariots, cannons and horses.
const ARMIES: usize = 27;
/// Against guards, soldiers count up to this.
const MAX_SOLDIERS: usize = 3;

/// A side's army against the other's. Its army and soldiers against the number of guards. And both
/// sides' soldiers, with its chariots and whether it has a cannon or a horse.
const VALUES: [usize; PER_SIDE] = [ARMIES * ARMIES, ARMIES * (MAX_SOLDIERS + 1) * 5, 6 * 6 * 3 * 2];
pub(super) const PER_SIDE: usize = 3;
pub(super) const MATERIAL: Span = REACHES.then(VALUES[0] + VALUES[1] + VALUES[2]);

#[inline(always)]
pub(super) fn find(position: &Position, color: Color) -> [u16; PER_SIDE] {
    let count = |color, kind| position.count(color, kind);
    let army = |color| {
        9 * count(color, Kind::Chariot) + 3 * count(color, Kind::Cannon) + count(color, Kind::Horse)
    };
    // One on the last rank is worth little.
    let last_rank = Bitboard::rank(if color == Color::Red { 9 } else { 0 });
    let soldiers = position.pieces(color, Kind::Soldier).without(last_rank).len() as usize;
    let guards = count(!color, Kind::Advisor) + count(!color, Kind::Elephant);
    let has_minor = count(color, Kind::Cannon) + count(color, Kind::Horse) > 0;

    let armies = ARMIES * army(color) + army(!color);
    let assault = ((MAX_SOLDIERS + 1) * army(color) + soldiers.min(MAX_SOLDIERS)) * 5 + guards;
    let escort = 3 * usize::from(has_minor) + count(color, Kind::Chariot);
    let race = (6 * soldiers + count(!color, Kind::Soldier)) * 6 + escort;
    let first = MATERIAL.first_row(position, color);
    [
        first + armies as u16,
        first + (VALUES[0] + assault) as u16,
        first + (VALUES[0] + VALUES[1] + race) as u16,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Features;

    fn red(board: &str) -> [usize; PER_SIDE] {
        let [rows, _] = Features::of(&format!("{board} w").parse().unwrap()).within(MATERIAL);
        [rows[0], rows[1] - VALUES[0], rows[2] - VALUES[0] - VALUES[1]]
    }

    #[test]
    fn the_full_board_has_the_last_rows() {
        let board = chuhe_core::board::START_FEN.split(' ').next().unwrap();
        assert_eq!(red(board), VALUES.map(|values| values - 1));
    }

    #[test]
    fn a_soldier_on_the_last_rank_does_not_count() {
        let horse_against_cannon_and_advisor = [ARMIES + 3, 4 * 5 + 1, 3];
        assert_eq!(red("3k5/4a4/c8/9/9/9/9/9/9/N3K4"), horse_against_cannon_and_advisor);
        assert_eq!(red("3k4P/4a4/c8/9/9/9/9/9/9/N3K4"), horse_against_cannon_and_advisor);
        assert_eq!(red("3k5/4a3P/c8/9/9/9/9/9/9/N3K4"), [ARMIES + 3, 5 * 5 + 1, 36 + 3]);
    }
}
