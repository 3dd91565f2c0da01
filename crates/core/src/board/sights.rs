//! What the movement tables hold for all the pieces of a position.

use std::hint::{assert_unchecked, black_box};

use super::roster::{GONE, KINDS, Lineup, lane};
use super::tables::{AHEAD, ALONG_FILE, ALONG_RANK, CROSS, HORSE, STEPS};
use super::{Kind, Piece};
use crate::cpu::Cpu;
use crate::lanes::{Half, Lanes, half, unrolled};

/// The horses, cannons, chariots and general have this many lanes, which come first.
pub const TARGETS: usize = lane(Kind::General) + 1;

/// Sets of points, one for each side. A piece that is gone sees nothing.
pub struct Sights<C> {
    /// By lane, the points from which a chariot, a cannon and a horse would aim at a target.
    pub origins: [[Lanes<C>; 3]; TARGETS],
    /// By lane, what a horse attacks.
    pub leaps: [Lanes<C>; 2],
    /// By lane, the ranks beyond a horse, cannon or chariot.
    pub ahead: [Lanes<C>; TARGETS - 1],
    pub general: Lanes<C>,
    pub soldiers: Lanes<C>,
    pub advisors: Lanes<C>,
}

/// By side and lane, where a piece is in the tables.
struct Indices {
    points: [Half; 2],
    legs: [Half; 2],
    along_rank: [[u16; 8]; 2],
    along_file: [[u16; 8]; 2],
}

impl Indices {
    /// Each is within its table, whatever the lineup.
    #[inline(always)]
    fn of<C: Cpu>(lineup: &Lineup<C>) -> Self {
        let ([rank, file], files, ranks) = (lineup.lines, lineup.files.min(8), lineup.ranks.min(9));
        // A leg on the edge may be missed, since no leap passes it.
        let (below, above) = (half!(n => 1 << n >> 2), half!(n => 1 << n));
        let legs = !(rank & files.look_up(below)).equals(0) & 1
            | !(file & ranks.look_up(below)).equals(0) & 2
            | !(rank & files.look_up(above)).equals(0) & 4
            | !(file & ranks.look_up(above)).equals(0) & 8;
        Self {
            points: lineup.points.min(GONE).halves(),
            legs: legs.halves(),
            along_rank: (files >> 1).words(rank & 127 | files.look_up(half!(n => n % 2 * 128))),
            along_file: ranks.words(file),
        }
    }
}

impl<C: Cpu> Sights<C> {
    #[inline(always)]
    pub fn new(cpu: C, lineup: &Lineup<C>) -> Self {
        // Reading these from memory is much quicker than taking them out of vectors.
        let indices = Indices::of(lineup);
        let Indices { points, legs, along_rank, along_file } = black_box(&indices);
        let point = |side: usize, lane: usize| {
            // SAFETY: `Indices::of` has limited it.
            unsafe { assert_unchecked(points[side][lane] <= GONE) };
            usize::from(points[side][lane])
        };
        // SAFETY: as above.
        let slides = |side: usize, lane: usize| unsafe {
            let rank = ALONG_RANK.as_flattened().get_unchecked(usize::from(along_rank[side][lane]));
            (rank, ALONG_FILE.as_flattened().get_unchecked(usize::from(along_file[side][lane])))
        };

        let origins = unrolled!(lane in [0, 1, 2, 3, 4, 5, 6] => {
            let (red, black) = (point(0, lane), point(1, lane));
            let ((red_rank, red_file), (black_rank, black_file)) = (slides(0, lane), slides(1, lane));
            let (cross, leaps) = (Lanes::new(cpu, [CROSS[red], CROSS[black]]), &STEPS[Piece::RedHorse.index()]);
            [
                cross & [red_rank.run, black_rank.run] & [red_file.run, black_file.run],
                cross & [red_rank.jump, black_rank.jump] & [red_file.jump, black_file.jump],
                Lanes::new(cpu, [leaps[red], leaps[black]]),
            ]
        });
        let leaps = unrolled!(lane in [0, 1] => Lanes::new(cpu, unrolled!(side in [0, 1] => {
            HORSE[point(side, lane)][usize::from(legs[side][lane] & 15)]
        })));
        let [general, a, b, c, d, e, advisor, other] = unrolled!(lane in [6, 7, 8, 9, 10, 11, 12, 13] => {
            let steps = &STEPS[2 * KINDS[lane].index()..];
            Lanes::new(cpu, [steps[0][point(0, lane)], steps[1][point(1, lane)]])
        });
        let ahead = unrolled!(lane in [0, 1, 2, 3, 4, 5] => {
            Lanes::new(cpu, [AHEAD[0][point(0, lane)], AHEAD[1][point(1, lane)]])
        });
        Self {
            origins,
            leaps,
            ahead,
            general,
            soldiers: a | b | c | d | e,
            advisors: advisor | other,
        }
    }
}
