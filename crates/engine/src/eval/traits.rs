//! The net's inputs for lasting features of a side's game, which join many placements into one.

use chuhe_core::board::{Attacks, Bitboard, Color, Kind, Packed, Piece, Position, tables};

/// A piece's freedom runs from 0, for one that is gone, to one less than this.
const HORSE_FREEDOMS: usize = 7;
const CHARIOT_FREEDOMS: usize = 8;
/// What can stand before a general.
const SHIELDS: usize = 6;
/// The attacked points of a palace, and the attackers on its side of the river, count up to these.
const MAX_PRESSURE: usize = 7;
const MAX_INVADERS: usize = 4;

/// How many values each trait of a side has.
const VALUES: [usize; 5] = [
    pairs_below(HORSE_FREEDOMS),
    pairs_below(CHARIOT_FREEDOMS),
    SHIELDS.pow(3),
    (MAX_PRESSURE + 1) * (MAX_INVADERS + 1),
    3usize.pow(5),
];
const PER_SIDE: usize = VALUES.len();

/// The first row of each trait, and then the number of rows.
const FIRST_ROWS: [usize; 2 * PER_SIDE + 1] = {
    let (mut rows, mut n) = ([0; 2 * PER_SIDE + 1], 0);
    while n < 2 * PER_SIDE {
        rows[n + 1] = rows[n] + VALUES[n % PER_SIDE];
        n += 1;
    }
    rows
};

/// The value of each trait, for the side to move and then the other. None changes in a mirror.
/// Net files depend on the numbering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits([[u8; PER_SIDE]; 2]);

impl Traits {
    pub const COUNT: usize = 2 * PER_SIDE;
    pub const ROWS: usize = FIRST_ROWS[2 * PER_SIDE];

    #[inline(always)]
    pub(super) fn new(position: &Position, [red, black]: &[Attacks; 2]) -> Self {
        let mut sides = [[0; PER_SIDE]; 2];
        sides[position.turn().index()] = of_side(position, Color::Red, red, black);
        sides[(!position.turn()).index()] = of_side(position, Color::Black, black, red);
        Self(sides)
    }

    /// One row for each trait, below [`Traits::ROWS`].
    #[inline(always)]
    pub fn rows(self) -> [usize; Self::COUNT] {
        std::array::from_fn(|n| FIRST_ROWS[n] + usize::from(self.0.as_flattened()[n]))
    }
}

#[inline(always)]
fn of_side(position: &Position, color: Color, own: &Attacks, other: &Attacks) -> [u8; PER_SIDE] {
    let count = |color, kind| position.count(color, kind);
    let cheaply_held = other.by(Kind::Soldier) | other.by(Kind::Advisor) | other.by(Kind::Elephant);
    let steps =
        |points: Packed, held| (points & !(Packed::of(position.of_color(color)) | held)).count();

    let horse = |n: usize| {
        let free = steps(own.horses[n], cheaply_held);
        (1 + free).min(HORSE_FREEDOMS - 1) * usize::from(n < count(color, Kind::Horse))
    };
    let chariot = |n: usize| {
        let free = steps(own.chariots[n], other.all);
        (1 + free / 2).min(CHARIOT_FREEDOMS - 1) * usize::from(n < count(color, Kind::Chariot))
    };

    let mut file = 0;
    for piece in position.before_general(color) {
        file = file * SHIELDS + shield(piece, color);
    }

    let palace = tables::reachable(Piece::new(color, Kind::General));
    let pressure = (other.all & Packed::of(palace)).count().min(MAX_PRESSURE);
    let invaders = position.attackers() & position.of_color(!color) & Bitboard::half(color);
    let siege = pressure * (MAX_INVADERS + 1) + (invaders.len() as usize).min(MAX_INVADERS);

    let mut matchup = 0;
    for kind in [Kind::Chariot, Kind::Cannon, Kind::Horse] {
        matchup = 3 * matchup + count(color, kind);
    }
    for kind in [Kind::Elephant, Kind::Advisor] {
        matchup = 3 * matchup + count(!color, kind);
    }
    let (horses, chariots) = (pair(horse(0), horse(1)), pair(chariot(0), chariot(1)));
    [horses as u8, chariots as u8, file as u8, siege as u8, matchup as u8]
}

/// What a piece on the file of `color`'s general means to him.
#[inline(always)]
fn shield(piece: Option<Piece>, color: Color) -> usize {
    // For each kind, his own piece and the other side's. Then for none.
    const CLASSES: [u8; 16] = [2, 5, 1, 5, 1, 5, 2, 5, 2, 4, 2, 3, 2, 3, 0, 0];
    CLASSES[piece.map_or(Piece::COUNT, Piece::index) ^ color.index()].into()
}

/// Numbers the pairs of two values, whichever comes first.
#[inline(always)]
fn pair(a: usize, b: usize) -> usize {
    pairs_below(a.max(b)) + a.min(b)
}

#[inline(always)]
const fn pairs_below(value: usize) -> usize {
    value * (value + 1) / 2
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::Setup;
    use chuhe_core::board::testing::{any_position, seeded};
    use proptest::prelude::*;

    use super::*;
    use crate::eval::Threats;

    #[test]
    fn a_hollow_cannon_and_a_trapped_horse_show() {
        // Red's cannon faces the general. Black's horse has one step, onto a soldier's point.
        let position = "n3k4/r8/9/2P6/9/4C4/9/9/4A4/4K4 b".parse().unwrap();
        let Traits([black, red]) = Threats::new(&position).traits();
        let [horses, _, file, siege, matchup] = black.map(usize::from);
        assert_eq!((horses, file), (pair(2, 0), (4 * 6 + 5) * 6 + 3));
        assert_eq!((siege, matchup), (1, 81 + 9 + 1));
        assert_eq!(red, [0, 0, (6 + 2) * 6 + 3, 0, 27]);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn traits_keep_to_their_rows_and_survive_a_mirror(position in any_position()) {
            let traits = Threats::new(&position).traits();
            for (n, row) in traits.rows().into_iter().enumerate() {
                prop_assert!(row < FIRST_ROWS[n + 1]);
            }
            let mut mirrored = Setup::default();
            mirrored.turn = position.turn();
            for (square, piece) in Setup::from(&position).pieces() {
                mirrored.put(square.mirrored(), Some(piece));
            }
            prop_assert_eq!(Threats::new(&Position::try_from(&mirrored).unwrap()).traits(), traits);
        }
    }
}
