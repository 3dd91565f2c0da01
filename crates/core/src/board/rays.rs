//! The pieces that lie in each direction from the cannons and chariots, and ahead of the generals.

use std::hint::select_unpredictable;

use super::roster::{Lineup, NINES, lane};
use super::{Color, Kind, Piece, Position, Square};
use crate::cpu::Cpu;
use crate::lanes::{Half, Lanes, half};

/// What a ray finds past its last piece. Otherwise it finds a piece's index.
pub const NO_PIECE: u8 = Piece::COUNT as u8;
/// Each side's rays take four lanes for each cannon, and then for each chariot: toward file a, file
/// i, rank 0 and rank 9. This has the piece's lane in a [`Lineup`].
pub const OWNERS: Half = half!(n => lane(Kind::Cannon) + n / 4);
pub const IS_CANNON: Half = half!(n => 255 * (1 - n / 8));
pub const IS_ON_FILE: Half = half!(n => 255 * (n / 2 % 2));
const IS_DOWN: Half = half!(n => 255 * (1 - n % 2));

/// What each ray meets in one place.
#[derive(Clone, Copy)]
pub struct Met<C> {
    pub pieces: Lanes<C>,
    /// Where there is a piece.
    pub points: Lanes<C>,
}

impl Position {
    /// The first, second and third piece on each ray.
    #[inline(always)]
    #[doc(hidden)]
    pub fn rays<C: Cpu>(&self, cpu: C, lineup: &Lineup<C>) -> [Met<C>; 3] {
        let (is_on_file, is_down) = (Lanes::new(cpu, IS_ON_FILE), Lanes::new(cpu, IS_DOWN));
        let (files, ranks) = (lineup.files.at(OWNERS), lineup.ranks.at(OWNERS));
        let start = is_on_file.choose(files, ranks.look_up(NINES));
        let line = is_on_file.choose(lineup.lines[1].at(OWNERS), lineup.lines[0].at(OWNERS));

        // Every line is walked upward. One that leads down is reversed, as if it had ten points.
        // A point's bit is one less than its number, and the last point counts as occupied.
        let reversed = (line & 15).look_up(half!(n => (n as u8).reverse_bits()))
            | (line >> 4).look_up(half!(n => (n as u8).reverse_bits() >> 4));
        let last = half!(n => if n % 4 == 1 { 7 } else { 8 });
        let origin = (is_on_file.choose(ranks, files) ^ is_down) + (is_down & 10);
        let mut ahead = is_down.choose(reversed, line) & origin.look_up(half!(n => 0xff << n));
        let mut has_ended = (origin - 1).equals(last) | !lineup.is_present.at(OWNERS);

        let mut places = [Met { pieces: start, points: start }; 3];
        for place in &mut places {
            let bit = (!ahead & (ahead - 1)).count_ones().min(last);
            let number = (bit ^ is_down) + is_down.choose(9, 1);
            let points = start + is_on_file.choose(number.look_up(NINES), number);
            let pieces = has_ended.choose(NO_PIECE, points.look_up_long(self.bytes()));
            *place = Met { pieces, points };
            (ahead, has_ended) = (ahead & (ahead - 1), has_ended | bit.equals(last));
        }
        places
    }

    /// The first three pieces on the file ahead of a general, as a ray finds them.
    #[inline(always)]
    #[doc(hidden)]
    pub fn ahead_of_general(&self, color: Color) -> [u8; 3] {
        let general = self.general(color);
        let file = u32::from(self.lines().through(general).1);
        let mut ahead = match color {
            Color::Red => file & !1 << general.rank(),
            Color::Black => file & ((1 << general.rank()) - 1),
        };
        let mut pieces = [0; 3];
        for piece in &mut pieces {
            let rank = match color {
                Color::Red => (ahead | 1 << 9).trailing_zeros(),
                Color::Black => (ahead | 1).ilog2(),
            };
            let point = (9 * rank as usize + usize::from(general.file())).min(Square::COUNT - 1);
            *piece = select_unpredictable(ahead == 0, NO_PIECE, self.bytes()[point]);
            ahead &= !(1 << rank);
        }
        pieces
    }

    /// Each point's piece, as a ray finds it.
    #[inline(always)]
    fn bytes(&self) -> &[u8; Square::COUNT] {
        // SAFETY: a piece or none is one byte, or this would not compile.
        const _: () =
            assert!(unsafe { std::mem::transmute::<Option<Piece>, u8>(None) } == NO_PIECE);
        // SAFETY: as above.
        unsafe { &*std::ptr::from_ref(self.board()).cast() }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::roster::Roster;
    use crate::board::testing::{any_position, seeded};
    use crate::cpu::{Backend, with_cpu};

    fn walk(position: &Position, origin: Square, direction: usize) -> [u8; 3] {
        let (files, ranks) = [(-1, 0), (1, 0), (0, -1), (0, 1)][direction];
        let step = |at: &Square| {
            Square::new(at.file().checked_add_signed(files)?, at.rank().checked_add_signed(ranks)?)
        };
        let points = std::iter::successors(step(&origin), step);
        let mut pieces = points.filter_map(|point| position.piece_at(point));
        [(); 3].map(|()| pieces.next().map_or(NO_PIECE, |piece| piece.index() as u8))
    }

    fn check(cpu: impl Cpu, position: &Position) {
        let lineup = Lineup::new(cpu, position, Roster::of(position));
        let mut expected = [[[NO_PIECE; 16]; 2]; 3];
        for (color, lane, square) in lineup.pieces() {
            for ray in (0..16).filter(|&ray| usize::from(OWNERS[ray]) == lane) {
                for (place, piece) in walk(position, square, ray % 4).into_iter().enumerate() {
                    expected[place][color.index()][ray] = piece;
                }
            }
        }
        let places = position.rays(cpu, &lineup);
        assert_eq!(places.map(|met| met.pieces.halves()), expected);
        for Met { pieces, points } in places {
            let is_there = points.look_up_long(position.bytes()).equals(pieces);
            assert_eq!((is_there | pieces.equals(NO_PIECE)).bits(), u32::MAX);
        }
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_ray_meets_the_pieces_that_a_walk_does(position in any_position()) {
            for backend in Backend::supported() {
                with_cpu!(backend, cpu => check(cpu, &position));
            }
            for color in Color::ALL {
                let expected = walk(&position, position.general(color), 3 - color.index());
                prop_assert_eq!(position.ahead_of_general(color), expected);
            }
        }
    }
}
