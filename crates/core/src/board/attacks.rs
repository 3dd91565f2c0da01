//! The points that each side's pieces bear on.

use super::tables::{origins, reachable};
use super::{Bitboard, Color, Kind, Piece, Position, Square};

/// Where one side could capture, if an opposing piece stood there. Pins are ignored.
pub struct Attacks {
    by_kind: [Bitboard; Kind::ALL.len()],
    pub all: Bitboard,
    /// The empty points that its cannons can move to.
    cannon_moves: Bitboard,
    /// The points of each horse and each chariot; none for one that is gone.
    pub horses: [Bitboard; 2],
    pub chariots: [Bitboard; 2],
}

impl Attacks {
    #[inline(always)]
    pub fn of(position: &Position, color: Color) -> Self {
        let (lines, empty) = (position.lines(), !position.occupied());
        let pieces = |kind| position.pieces(color, kind);
        let mut by_kind = [Bitboard::EMPTY; Kind::ALL.len()];
        let mut cannon_moves = Bitboard::EMPTY;

        let crossed = pieces(Kind::Soldier).without(Bitboard::half(color));
        by_kind[Kind::Soldier.index()] =
            pieces(Kind::Soldier).forward(color) | crossed.left() | crossed.right();
        // Guards stay at home, where all of a kind can step at once within 64 bits.
        let offset = 45 * color.index();
        let home = |points: Bitboard| (points.bits() >> offset) as u64;
        let on_board = |points: u64| Bitboard::from_bits(u128::from(points) << offset);
        let (advisors, elephants) = (home(pieces(Kind::Advisor)), home(pieces(Kind::Elephant)));
        let (mut steps, mut leaps) = (0, 0);
        for diagonal in [8, 10] {
            steps |= advisors << diagonal | advisors >> diagonal;
            leaps |= (elephants << diagonal & home(empty)) << diagonal
                | (elephants >> diagonal & home(empty)) >> diagonal;
        }
        // No step that wraps round the board's edge ends on a point of its kind.
        let points = |kind| reachable(Piece::new(color, kind));
        by_kind[Kind::Advisor.index()] = on_board(steps) & points(Kind::Advisor);
        by_kind[Kind::Elephant.index()] = on_board(leaps) & points(Kind::Elephant);
        let (mut horses, mut chariots) = ([Bitboard::EMPTY; 2], [Bitboard::EMPTY; 2]);
        for (points, from) in horses.iter_mut().zip(pieces(Kind::Horse)) {
            *points = lines.horse(from);
        }
        for from in pieces(Kind::Cannon) {
            by_kind[Kind::Cannon.index()] |= lines.behind_screens(from);
            cannon_moves |= lines.chariot(from) & empty;
        }
        for (points, from) in chariots.iter_mut().zip(pieces(Kind::Chariot)) {
            *points = lines.chariot(from);
        }
        by_kind[Kind::Horse.index()] = horses[0] | horses[1];
        by_kind[Kind::Chariot.index()] = chariots[0] | chariots[1];
        by_kind[Kind::General.index()] = origins(Piece::RedGeneral, position.general(color));

        let all = by_kind.iter().fold(Bitboard::EMPTY, |all, &some| all | some);
        Self { by_kind, all, cannon_moves, horses, chariots }
    }

    #[inline(always)]
    pub fn by(&self, kind: Kind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    /// The index of the least valuable kind that attacks `square`, which some kind must.
    #[inline(always)]
    pub fn least_on(&self, square: Square) -> usize {
        let mut bytes = 0;
        for (kind, points) in self.by_kind.iter().enumerate() {
            bytes |= u64::from(points.byte_with(square)) << (8 * kind);
        }
        (bytes & 0x0101_0101_0101_0101 << (square.index() % 8)).trailing_zeros() as usize / 8
    }

    /// The points to which a chariot, a cannon and a horse can move to aim at `victim`'s general.
    /// A horse's leg may be blocked there, and a cannon may have been its own screen.
    #[inline(always)]
    pub fn checks(&self, position: &Position, victim: Color) -> [Bitboard; 3] {
        let (lines, general) = (position.lines(), position.general(victim));
        [
            self.by(Kind::Chariot) & lines.chariot(general),
            self.cannon_moves & lines.behind_screens(general),
            self.by(Kind::Horse) & origins(Piece::RedHorse, general),
        ]
        .map(|points| points.without(position.of_color(!victim)))
    }
}

impl Position {
    /// The first three pieces up the file from `color`'s general, the nearest first.
    #[inline(always)]
    #[doc(hidden)]
    pub fn before_general(&self, color: Color) -> [Option<Piece>; 3] {
        let general = self.general(color);
        let (file, rank) = (general.file(), general.rank());
        let occupied = u32::from(self.lines().on_file(file));
        let mut ahead = match color {
            Color::Red => occupied & !1 << rank,
            Color::Black => occupied & ((1 << rank) - 1),
        };
        let mut pieces = [None; 3];
        for piece in &mut pieces {
            let nearest = match color {
                Color::Red => ahead.trailing_zeros(),
                Color::Black => 31u32.wrapping_sub(ahead.leading_zeros()),
            };
            let point = Square::new(file, nearest.min(9) as u8).expect("it is on the board");
            *piece = std::hint::select_unpredictable(ahead == 0, None, self.piece_at(point));
            ahead &= !1u32.wrapping_shl(nearest);
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::{any_position, seeded};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_kind_attacks_the_points_that_one_of_its_pieces_hits(position in any_position()) {
            for color in Color::ALL {
                let attacks = Attacks::of(&position, color);
                for (kind, target) in Kind::ALL.into_iter().flat_map(|k| Square::all().map(move |s| (k, s))) {
                    let aimed = origins(Piece::new(color, kind), target) & position.pieces(color, kind);
                    let hit = position.any_hits(aimed, target, position.occupied());
                    prop_assert_eq!(attacks.by(kind).contains(target), hit, "{:?} {}", kind, target);
                }
            }
        }
    }
}
