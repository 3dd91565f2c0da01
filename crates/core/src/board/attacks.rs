//! The points that each side's pieces bear on.

use super::tables::{origins, reachable};
use super::{Bitboard, Color, Kind, Packed, Piece, Position, Square};

/// Where one side could capture, if an opposing piece stood there. Pins are ignored.
pub struct Attacks {
    by_kind: [Packed; Kind::ALL.len()],
    pub all: Packed,
    /// The points that its cannons can move to, and those of their screens.
    cannon_runs: Packed,
    /// The points of each horse and each chariot; none for one that is gone.
    pub horses: [Packed; 2],
    pub chariots: [Packed; 2],
}

impl Attacks {
    #[inline(always)]
    pub fn of(position: &Position, color: Color) -> Self {
        let (lines, empty) = (position.lines(), !position.occupied());
        let pieces = |kind| position.pieces(color, kind);
        let none = Packed::of(Bitboard::EMPTY);
        let mut by_kind = [none; Kind::ALL.len()];
        let mut cannon_runs = none;

        let crossed = pieces(Kind::Soldier).without(Bitboard::half(color));
        by_kind[Kind::Soldier.index()] =
            Packed::of(pieces(Kind::Soldier).forward(color) | crossed.left() | crossed.right());
        // Guards stay at home, where all of a kind can step at once within 64 bits.
        let offset = (Square::COUNT - 64) * color.index();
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
        by_kind[Kind::Advisor.index()] = Packed::of(on_board(steps) & points(Kind::Advisor));
        by_kind[Kind::Elephant.index()] = Packed::of(on_board(leaps) & points(Kind::Elephant));
        let (mut horses, mut chariots) = ([none; 2], [none; 2]);
        for (points, from) in horses.iter_mut().zip(pieces(Kind::Horse)) {
            *points = Packed::of(lines.horse(from));
        }
        for from in pieces(Kind::Cannon).into_iter().take(2) {
            let [run, jump] = lines.run_and_jump(from);
            by_kind[Kind::Cannon.index()] = by_kind[Kind::Cannon.index()] | jump;
            cannon_runs = cannon_runs | run;
        }
        for (points, from) in chariots.iter_mut().zip(pieces(Kind::Chariot)) {
            [*points, _] = lines.run_and_jump(from);
        }
        by_kind[Kind::Horse.index()] = horses[0] | horses[1];
        by_kind[Kind::Chariot.index()] = chariots[0] | chariots[1];
        by_kind[Kind::General.index()] =
            Packed::of(origins(Piece::RedGeneral, position.general(color)));

        let all = by_kind.iter().fold(none, |all, &some| all | some);
        Self { by_kind, all, cannon_runs, horses, chariots }
    }

    #[inline(always)]
    pub fn by(&self, kind: Kind) -> Packed {
        self.by_kind[kind.index()]
    }

    /// For each attacked point, the index of the least valuable kind that attacks it: one set for
    /// each binary digit, the lowest first.
    #[inline(always)]
    pub fn least_attackers(&self) -> [Packed; 3] {
        let [soldier, advisor, elephant, horse, cannon, chariot, _] = self.by_kind;
        [
            !soldier & (advisor | !elephant & (horse | !cannon & chariot)),
            !(soldier | advisor) & (elephant | horse | !(cannon | chariot)),
            !(soldier | advisor | elephant | horse),
        ]
    }

    /// The points to which a chariot, a cannon and a horse can move to aim at `victim`'s general.
    /// A horse's leg may be blocked there, and a cannon may have been its own screen.
    #[inline(always)]
    pub fn checks(&self, position: &Position, victim: Color) -> [Packed; 3] {
        let general = position.general(victim);
        let [run, jump] = position.lines().run_and_jump(general);
        let [own, other] = [!victim, victim].map(|color| Packed::of(position.of_color(color)));
        [
            self.by(Kind::Chariot) & run & !own,
            self.cannon_runs & jump & !own & !other,
            self.by(Kind::Horse) & Packed::of(origins(Piece::RedHorse, general)) & !own,
        ]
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
        // The empty points follow the pieces, so there is always a next point to look at.
        let empty = occupied ^ 0x3ff;
        let mut points = match color {
            Color::Red => occupied & !1 << rank | empty << 16,
            Color::Black => (occupied & ((1 << rank) - 1)) << 16 | empty,
        };
        let mut pieces = [None; 3];
        for piece in &mut pieces {
            let nearest = match color {
                Color::Red => points.trailing_zeros(),
                Color::Black => 31 ^ points.leading_zeros(),
            };
            let point = Square::new(file, (nearest % 16) as u8).expect("it is on the board");
            *piece = self.piece_at(point);
            points &= !1u32.wrapping_shl(nearest);
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::{any_position, seeded};

    fn has(points: Packed, point: Square) -> bool {
        points.words()[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_kind_attacks_the_points_that_one_of_its_pieces_hits(position in any_position()) {
            for color in Color::ALL {
                let attacks = Attacks::of(&position, color);
                for (kind, target) in Kind::ALL.into_iter().flat_map(|k| Square::all().map(move |s| (k, s))) {
                    let aimed = origins(Piece::new(color, kind), target) & position.pieces(color, kind);
                    let hit = position.any_hits(aimed, target, position.occupied());
                    prop_assert_eq!(has(attacks.by(kind), target), hit, "{:?} {}", kind, target);
                }
                for target in attacks.all.points() {
                    let least = Kind::ALL.iter().position(|&kind| has(attacks.by(kind), target));
                    let digits = attacks.least_attackers().map(|it| usize::from(has(it, target)));
                    prop_assert_eq!(Some(digits[0] + 2 * digits[1] + 4 * digits[2]), least);
                }
            }
        }

        #[test]
        fn the_pieces_before_a_general_come_nearest_first(position in any_position()) {
            for color in Color::ALL {
                let mut point = Bitboard::of(position.general(color));
                let points = std::iter::from_fn(|| {
                    point = point.forward(color);
                    point.first()
                });
                let mut pieces = points.filter_map(|point| position.piece_at(point));
                prop_assert_eq!(position.before_general(color), [(); 3].map(|()| pieces.next()));
            }
        }
    }
}
