//! A position as one lane for each piece.

use super::{Kind, Move, Position, Square};
use crate::cpu::Cpu;
use crate::lanes::{Half, Lanes, half};

/// The kind of piece in each of a side's lanes.
pub const KINDS: [Kind; 16] = {
    use Kind::{Advisor as A, Cannon as C, Chariot as R, Elephant as E, Horse as H, Soldier as S};
    [H, H, C, C, R, R, Kind::General, S, S, S, S, S, A, A, E, E]
};
/// The point of a piece that is gone. No set holds it.
pub(super) const GONE: u8 = Square::COUNT as u8;

/// The first lane of a kind.
pub const fn lane(kind: Kind) -> usize {
    let mut lane = 0;
    while KINDS[lane].index() != kind.index() {
        lane += 1;
    }
    lane
}

/// Makes a [`Half`] in a constant from each lane's kind, with the arms of a `match`.
#[doc(hidden)]
#[macro_export]
macro_rules! by_kind {
    ($($arms:tt)+) => {
        $crate::lanes::half!(lane => {
            #[allow(unused_imports)]
            use $crate::board::Kind::*;
            match $crate::board::roster::KINDS[lane] { $($arms)+ }
        })
    };
}
pub use by_kind;

/// The point of each piece. Pieces of a kind may come in any order.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Roster([Half; 2]);

impl Roster {
    pub const EMPTY: Self = Self([[GONE; 16]; 2]);

    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let mut roster = Self::EMPTY;
        let mut next = [const { first_lanes() }; 2];
        for square in position.occupied() {
            let piece = position.piece_at(square).expect("the point is occupied");
            let lane = &mut next[piece.color().index()][piece.kind().index()];
            roster.0[piece.color().index()][*lane] = square.index() as u8;
            *lane += 1;
        }
        roster
    }

    #[inline(always)]
    pub fn after(self, cpu: impl Cpu, mv: Move) -> Self {
        let (from, to) = (mv.from().index() as u8, mv.to().index() as u8);
        let points = Lanes::new(cpu, self.0);
        Self(points.equals(from).choose(to, points.equals(to).choose(GONE, points)).halves())
    }
}

const fn first_lanes() -> [usize; Kind::ALL.len()] {
    let (mut lanes, mut n) = ([0; Kind::ALL.len()], 0);
    while n < lanes.len() {
        (lanes[n], n) = (lane(Kind::ALL[n]), n + 1);
    }
    lanes
}

/// Where each piece stands. For one that is gone, only `points` and `is_present` mean anything.
#[derive(Clone, Copy)]
pub struct Lineup<C> {
    pub points: Lanes<C>,
    pub is_present: Lanes<C>,
    pub files: Lanes<C>,
    pub ranks: Lanes<C>,
    /// The occupied points of its rank and of its file, from the second on.
    pub(super) lines: [Lanes<C>; 2],
}

impl<C: Cpu> Lineup<C> {
    /// `roster` must be `position`'s.
    #[inline(always)]
    pub fn new(cpu: C, position: &Position, roster: Roster) -> Self {
        let points = Lanes::new(cpu, roster.0);
        // Eight points in a row lie on two ranks at most.
        let eighth = points >> 3;
        let is_on_next = points.at_least(eighth.look_up(half!(n => 8 * n / 9 * 9 + 9)));
        let ranks = (eighth.look_up(half!(n => 8 * n / 9)) - is_on_next).min(9);
        let files = (points - ranks.look_up(NINES)).min(8);
        let lines = position.lines().through_each(files, ranks);
        Self { points, is_present: !points.equals(GONE), files, ranks, lines }
    }

    /// Whether each piece stands on its side's set.
    #[inline(always)]
    pub fn is_on(&self, sets: Lanes<C>) -> Lanes<C> {
        holds(sets, self.points)
    }

    /// Whether the point ahead of each piece is in its side's set.
    #[inline(always)]
    pub fn is_behind(&self, sets: Lanes<C>) -> Lanes<C> {
        holds(sets, (self.points + [9, 9u8.wrapping_neg()]).min(GONE))
    }

    /// Counted from each side's own end.
    #[inline(always)]
    pub fn own_ranks(&self) -> Lanes<C> {
        self.ranks.look_up([half!(n => n), half!(n => 9 - n as i8)])
    }
}

pub(super) const NINES: Half = half!(n => 9 * n);

/// Whether each lane's point is in its side's set.
#[inline(always)]
pub fn holds<C: Cpu>(sets: Lanes<C>, points: Lanes<C>) -> Lanes<C> {
    let bit = (points & 7).look_up(half!(n => 1 << (n % 8)));
    (sets.at(points >> 3) & bit).equals(bit)
}

#[cfg(test)]
impl<C: Cpu> Lineup<C> {
    /// The side, lane and point of each piece that is present.
    pub(super) fn pieces(&self) -> impl Iterator<Item = (super::Color, usize, Square)> {
        let points = self.points.halves();
        (0..32).filter_map(move |n| {
            let square = Square::all().nth(points[n / 16][n % 16].into())?;
            Some((super::Color::ALL[n / 16], n % 16, square))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::{any_position, seeded};
    use crate::board::{Bitboard, Piece};
    use crate::cpu::Baseline;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn each_piece_has_a_lane_that_follows_its_moves(before in any_position(), set: u128) {
            let set = Bitboard::from_bits(set);
            for &mv in before.legal_moves().iter() {
                let position = before.after(mv);
                let lineup = Lineup::new(Baseline, &position, Roster::of(&before).after(Baseline, mv));
                let sets = Lanes::new(Baseline, [set, !set]);
                let mut seen = Bitboard::EMPTY;
                for (color, lane, square) in lineup.pieces() {
                    let read = |lanes: Lanes<_>| lanes.halves()[color.index()][lane];
                    let (set, point) = ([set, !set][color.index()], Bitboard::of(square));
                    prop_assert_eq!(position.piece_at(square), Some(Piece::new(color, KINDS[lane])));
                    prop_assert_eq!([lineup.files, lineup.ranks].map(read), [square.file(), square.rank()]);
                    prop_assert_eq!(read(lineup.is_on(sets)) != 0, (set & point).any());
                    prop_assert_eq!(read(lineup.is_behind(sets)) != 0, (set & point.forward(color)).any());
                    seen ^= point;
                }
                prop_assert_eq!(seen, position.occupied());
                prop_assert_eq!(lineup.is_present.bits().count_ones(), seen.len());
            }
        }
    }
}
