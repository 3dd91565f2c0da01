//! Movement tables, built at compile time.
//!
//! Chariots and cannons look up one rank and one file occupancy, which keeps their tables small
//! enough to leave most of the cache to the net.
//!
//! Everything else rests on [`path`]: a piece attacks a point within its reach when the path
//! holds no piece, or for a cannon exactly one.

use bytemuck::{Pod, Zeroable};

use super::{Bitboard, Color, Kind, Piece, Square};
use crate::cpu::Cpu;
use crate::lanes::{Half, Lanes, half, unrolled};

const POINTS: usize = Square::COUNT;

/// Fills an array in a constant: `table!(LEN, filler, index => value)`.
macro_rules! table {
    ($len:expr, $filler:expr, $index:ident => $value:expr) => {{
        let mut table = [$filler; $len];
        let mut $index = 0;
        while $index < $len {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}

/// The bit of the point at an offset from another, or 0 off the board.
const fn offset(point: usize, files: i32, ranks: i32) -> u128 {
    let (file, rank) = ((point % 9) as i32 + files, (point / 9) as i32 + ranks);
    if file < 0 || file > 8 || rank < 0 || rank > 9 { 0 } else { 1 << (rank * 9 + file) }
}

const fn half_of(point: usize) -> u128 {
    Bitboard::half(if point < 45 { Color::Red } else { Color::Black }).bits()
}

const PALACES: u128 = (0b111_000 * (1 | 1 << 9 | 1 << 18)) * (1 | 1 << 63);
/// In the order of the bits of a horse's leg index.
const STRAIGHT: [(i32, i32); 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];
/// In the order of the bits of an elephant's eye index.
const DIAGONAL: [(i32, i32); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

const fn steps(point: usize, directions: [(i32, i32); 4], length: i32, blocked: usize) -> u128 {
    let (mut targets, mut i) = (0, 0);
    while i < 4 {
        if blocked >> i & 1 == 0 {
            targets |= offset(point, directions[i].0 * length, directions[i].1 * length);
        }
        i += 1;
    }
    targets
}

const fn horse_jumps(point: usize, blocked: usize) -> u128 {
    let (mut targets, mut i) = (0, 0);
    while i < 4 {
        let (x, y) = STRAIGHT[i];
        if blocked >> i & 1 == 0 {
            targets |= offset(point, 2 * x + y, 2 * y + x) | offset(point, 2 * x - y, 2 * y - x);
        }
        i += 1;
    }
    targets
}

const fn cross(point: usize) -> u128 {
    Bitboard::file((point % 9) as u8).bits() ^ Bitboard::rank((point / 9) as u8).bits()
}

const fn reach_to(color: Color, kind: Kind, point: usize) -> Bitboard {
    let palace = if PALACES >> point & 1 == 1 { PALACES } else { 0 };
    Bitboard::from_bits(match kind {
        Kind::Soldier => {
            let behind = offset(point, 0, if matches!(color, Color::Red) { -1 } else { 1 });
            let beside = offset(point, -1, 0) | offset(point, 1, 0);
            behind | beside & !Bitboard::half(color).bits()
        }
        Kind::Advisor => steps(point, DIAGONAL, 1, 0) & palace,
        Kind::Elephant => steps(point, DIAGONAL, 2, 0) & half_of(point),
        Kind::Horse => horse_jumps(point, 0),
        Kind::Cannon | Kind::Chariot => cross(point),
        Kind::General => steps(point, STRAIGHT, 1, 0) & palace,
    })
}

/// A piece's moves on an empty board.
const fn reach_from(color: Color, kind: Kind, point: usize) -> Bitboard {
    match kind {
        _ if point == POINTS => NONE,
        Kind::Soldier => {
            let ahead = offset(point, 0, if matches!(color, Color::Red) { 1 } else { -1 });
            let beside = offset(point, -1, 0) | offset(point, 1, 0);
            Bitboard::from_bits(ahead | beside & !Bitboard::half(color).bits())
        }
        _ => reach_to(color, kind, point),
    }
}

const fn path_between(target: usize, origin: usize) -> Bitboard {
    let files = (target % 9) as i32 - (origin % 9) as i32;
    let ranks = (target / 9) as i32 - (origin / 9) as i32;
    Bitboard::from_bits(match (files.abs(), ranks.abs()) {
        (0, _) | (_, 0) => {
            cross(target) & cross(origin) & (((1 << target) - 1) ^ ((1 << origin) - 1))
        }
        // Halving toward zero gives the horse's leg and the elephant's eye alike.
        (1, 2) | (2, 1) | (2, 2) => offset(origin, files / 2, ranks / 2),
        _ => 0,
    })
}

/// Where a piece on one line gets to. Each point stands for the whole line across it, so that a
/// rank's slide and a file's meet on the piece's cross.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Slide {
    /// All up to the first piece each way, that piece included, and the piece's own point.
    pub run: Bitboard,
    /// All past the first piece each way, up to the second, that piece included, and its own point.
    pub jump: Bitboard,
}

impl Slide {
    const NONE: Self = Self { run: NONE, jump: NONE };

    /// `first` is the line across point 0, and each next one lies `stride` bits on. The index omits
    /// a line's two ends, so they count as occupied.
    const fn new(length: usize, at: usize, inner: usize, first: Bitboard, stride: usize) -> Self {
        let occupied = inner << 1 | 1 | 1 << (length - 1);
        let mut by_passed = [first.bits() << (at * stride); 2];
        let mut direction = -1;
        while direction <= 1 {
            let (mut point, mut passed) = (at as i32 + direction, 0);
            while point >= 0 && point < length as i32 && passed < 2 {
                by_passed[passed] |= first.bits() << (point as usize * stride);
                passed += occupied >> point & 1;
                point += direction;
            }
            direction += 2;
        }
        Self { run: Bitboard::from_bits(by_passed[0]), jump: Bitboard::from_bits(by_passed[1]) }
    }
}

const NONE: Bitboard = Bitboard::EMPTY;

// An entry past the last point is for a piece that is gone, and so has no moves.
pub(super) static CROSS: [Bitboard; POINTS + 1] =
    table!(POINTS + 1, NONE, p => reach_from(Color::Red, Kind::Chariot, p));
static ORIGINS: [[Bitboard; POINTS]; Piece::COUNT] = table!(Piece::COUNT, [NONE; POINTS], piece =>
    table!(POINTS, NONE, p => reach_to(Color::ALL[piece % 2], Kind::ALL[piece / 2], p)));
pub(super) static HORSE: [[Bitboard; 16]; POINTS + 1] = table!(POINTS + 1, [NONE; 16], p =>
    table!(16, NONE, legs => if p < POINTS { Bitboard::from_bits(horse_jumps(p, legs)) } else { NONE }));
pub(super) static STEPS: [[Bitboard; POINTS + 1]; Piece::COUNT] = table!(Piece::COUNT, [NONE; POINTS + 1], piece =>
        table!(POINTS + 1, NONE, p => reach_from(Color::ALL[piece % 2], Kind::ALL[piece / 2], p)));
/// For each side, the ranks beyond a point.
pub(super) static AHEAD: [[Bitboard; POINTS + 1]; 2] = [
    table!(POINTS + 1, NONE, p => Bitboard::from_bits(u128::MAX << (p / 9 * 9 + 9))),
    table!(POINTS + 1, NONE, p => Bitboard::from_bits(!(u128::MAX << (p / 9 * 9)))),
];
static ELEPHANT: [[Bitboard; 16]; POINTS] = table!(POINTS, [NONE; 16], p =>
    table!(16, NONE, eyes => Bitboard::from_bits(steps(p, DIAGONAL, 2, eyes) & half_of(p))));
static CHECK_ZONE: [Bitboard; POINTS] = table!(POINTS, NONE, p =>
    Bitboard::from_bits(cross(p) | horse_jumps(p, 0) | steps(p, DIAGONAL, 1, 0)));
static PATH: [[Bitboard; POINTS]; POINTS] = table!(POINTS, [NONE; POINTS], target =>
    table!(POINTS, NONE, origin => path_between(target, origin)));
pub(super) static ALONG_RANK: [[Slide; 128]; 9] = table!(9, [Slide::NONE; 128], file =>
    table!(128, Slide::NONE, inner => Slide::new(9, file, inner, Bitboard::file(0), 1)));
pub(super) static ALONG_FILE: [[Slide; 256]; 10] = table!(10, [Slide::NONE; 256], rank =>
    table!(256, Slide::NONE, inner => Slide::new(10, rank, inner, Bitboard::rank(0), 9)));

/// The occupied points of each rank and file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Lines {
    /// With an empty rank beyond each end, for elephants' eyes.
    ranks: [u16; 12],
    files: [u16; 9],
}

impl Lines {
    #[inline(always)]
    pub fn fill(&mut self, square: Square) {
        self.ranks[usize::from(square.rank()) + 1] |= 1 << square.file();
        self.files[usize::from(square.file())] |= 1 << square.rank();
    }

    #[inline(always)]
    pub fn clear(&mut self, square: Square) {
        self.ranks[usize::from(square.rank()) + 1] &= !(1 << square.file());
        self.files[usize::from(square.file())] &= !(1 << square.rank());
    }

    /// The occupied points of a point's rank and of its file.
    #[inline(always)]
    pub(super) fn through(&self, square: Square) -> (u16, u16) {
        (self.ranks[usize::from(square.rank()) + 1], self.files[usize::from(square.file())])
    }

    /// The same for each lane's point, without a line's first point and a file's last.
    #[inline(always)]
    pub(super) fn through_each<C: Cpu>(&self, files: Lanes<C>, ranks: Lanes<C>) -> [Lanes<C>; 2] {
        let lines: &[u16; 21] = bytemuck::cast_ref(self);
        let first_file = self.ranks.len() as u8 - 5;
        [inner_bits(ranks, &lines[1..17]), inner_bits(files + first_file, &lines[5..])]
    }

    #[inline(always)]
    fn slides(&self, square: Square) -> (&'static Slide, &'static Slide) {
        let (rank, file) = self.through(square);
        (
            &ALONG_RANK[usize::from(square.file())][usize::from(rank >> 1 & 127)],
            &ALONG_FILE[usize::from(square.rank())][usize::from(file >> 1 & 255)],
        )
    }

    /// A chariot's moves, onto pieces of either side.
    #[inline(always)]
    pub fn chariot(&self, square: Square) -> Bitboard {
        let (rank, file) = self.slides(square);
        rank.run & file.run & CROSS[square.index()]
    }

    /// A cannon's moves, onto pieces of either side.
    #[inline(always)]
    pub fn cannon(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.chariot(square).without(occupied) | self.behind_screens(square) & occupied
    }

    /// The points that a cannon fires on, occupied or not.
    #[inline(always)]
    pub fn behind_screens(&self, square: Square) -> Bitboard {
        let (rank, file) = self.slides(square);
        rank.jump & file.jump & CROSS[square.index()]
    }

    #[inline(always)]
    pub fn horse(&self, square: Square) -> Bitboard {
        let (rank, file) = self.through(square);
        HORSE[square.index()][beside(rank, square.file()) | beside(file, square.rank()) << 1]
    }

    #[inline(always)]
    pub fn elephant(&self, square: Square) -> Bitboard {
        let rank = usize::from(square.rank());
        let eyes = |line: u16| beside(line, square.file());
        ELEPHANT[square.index()][eyes(self.ranks[rank]) | eyes(self.ranks[rank + 2]) << 1]
    }
}

/// Bits 1 to 8 of each lane's line, out of sixteen.
#[inline(always)]
fn inner_bits<C: Cpu>(indices: Lanes<C>, lines: &[u16]) -> Lanes<C> {
    let is_high = half!(n => 255 * ((n + cfg!(target_endian = "big") as usize) % 2));
    let [first, last] = unrolled!(n in [0, 1] => {
        let bytes: &Half = &bytemuck::cast_slice(lines)[n];
        let bytes = Lanes::joined(indices.cpu(), bytes, bytes);
        Lanes::new(indices.cpu(), is_high).choose((bytes & 1).equals(1) & 128, bytes >> 1)
    });
    first.sums_of_pairs(last).at(indices)
}

/// A line's two points either side of `at`, as bits 0 and 2.
#[inline(always)]
fn beside(line: u16, at: u8) -> usize {
    usize::from(line) << 1 >> at & 0b101
}

/// The points from which `piece` would attack `target` if its path allowed.
///
/// Every piece but the soldier moves both ways alike, so these are also its moves from `target`
/// on an empty board.
#[inline(always)]
pub fn origins(piece: Piece, target: Square) -> Bitboard {
    ORIGINS[piece.index()][target.index()]
}

/// The points that decide whether `origin` attacks `target`: those between them on a line, a
/// horse's leg or an elephant's eye.
#[inline(always)]
pub fn path(origin: Square, target: Square) -> Bitboard {
    PATH[target.index()][origin.index()]
}

/// A move that touches none of these points cannot check a general on `general`.
#[inline(always)]
pub fn check_zone(general: Square) -> Bitboard {
    CHECK_ZONE[general.index()]
}

/// The points on which a piece can ever stand.
#[inline(always)]
pub const fn reachable(piece: Piece) -> Bitboard {
    const fn points(mut list: &[Square], color: Color) -> u128 {
        let mut set = 0;
        while let [square, rest @ ..] = list {
            let own = if matches!(color, Color::Red) { *square } else { square.flipped() };
            set |= 1 << own.index();
            list = rest;
        }
        set
    }
    use Square::*;
    const fn both(list: &[Square]) -> [u128; 2] {
        [points(list, Color::Red), points(list, Color::Black)]
    }
    let (side, home) = (piece.color().index(), Bitboard::half(piece.color()).bits());
    Bitboard::from_bits(match piece.kind() {
        Kind::General => PALACES & home,
        Kind::Advisor => (const { both(&[D0, F0, E1, D2, F2]) })[side],
        Kind::Elephant => (const { both(&[C0, G0, A2, E2, I2, C4, G4]) })[side],
        Kind::Soldier => (const { both(&[A3, C3, E3, G3, I3, A4, C4, E4, G4, I4]) })[side] | !home,
        Kind::Horse | Kind::Cannon | Kind::Chariot => u128::MAX,
    })
}
