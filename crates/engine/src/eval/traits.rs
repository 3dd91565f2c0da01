//! The net's inputs for lasting features of a side's game, which join many placements into one.

use chuhe_core::board::roster::{by_kind, lane};
use chuhe_core::board::{Color, Kind, Piece, Position, tables};
use chuhe_core::cpu::Cpu;
use chuhe_core::lanes::{Half, Lanes, half, unrolled};

use super::features::{Scene, Span};
use super::threats::THREATS;

/// A piece's freedom runs from 0, for one that is gone, to one less than this.
const HORSE_FREEDOMS: usize = 7;
const CHARIOT_FREEDOMS: usize = 8;
/// What can stand before a general.
const SHIELDS: usize = 6;
/// The attacked points of a palace, and the attackers on its side of the river, count up to these.
const MAX_PRESSURE: usize = 7;
const MAX_INVADERS: usize = 4;
/// Of advisors or elephants: none, one or two, and whether one is on the centre file.
const FORMATIONS: usize = 5;

/// How many values each trait of a side has.
const VALUES: [usize; 6] = [
    pairs_below(HORSE_FREEDOMS),
    pairs_below(CHARIOT_FREEDOMS),
    SHIELDS.pow(3),
    (MAX_PRESSURE + 1) * (MAX_INVADERS + 1),
    3usize.pow(5),
    FORMATIONS * FORMATIONS * 8 * 3,
];
pub(super) const PER_SIDE: usize = VALUES.len();
/// The one that depends on material alone, and the others.
pub(super) const OF_MATERIAL: usize = 4;
pub(super) const OF_PLACEMENT: [usize; PER_SIDE - 1] = [0, 1, 2, 3, 5];

/// The first row of each trait, and then the number of rows.
const FIRST_ROWS: [usize; PER_SIDE + 1] = {
    let (mut rows, mut n) = ([0; PER_SIDE + 1], 0);
    while n < PER_SIDE {
        rows[n + 1] = rows[n] + VALUES[n];
        n += 1;
    }
    rows
};

pub(super) const TRAITS: Span = THREATS.then(FIRST_ROWS[PER_SIDE]);

#[inline(always)]
pub(super) fn find<C: Cpu>(cpu: C, scene: &Scene<C>) -> [[u16; PER_SIDE]; 2] {
    let tallies = tallies(cpu, scene).halves();
    unrolled!(side in [0, 1] => of_side(scene.position, Color::ALL[side], tallies[side]))
}

/// The lanes of the sums that [`tallies`] makes. A horse's and a chariot's are their own.
const HORSES: usize = lane(Kind::Horse);
const PRESSURE: usize = 2;
const INVADERS: usize = 3;
const CHARIOTS: usize = lane(Kind::Chariot);
const MATCHUP: usize = 6;
const GUARDS: usize = 7;

#[inline(always)]
fn tallies<C: Cpu>(cpu: C, &Scene { lineup, attacks, .. }: &Scene<C>) -> Lanes<C> {
    let (is_present, held) = (lineup.is_present, attacks.all.swapped());
    let mut parts = [is_present; 8];
    for n in 0..2 {
        parts[HORSES + n] = (attacks.steps(HORSES + n) & !attacks.cheaply.swapped()).count_ones();
        parts[CHARIOTS + n] = (attacks.steps(CHARIOTS + n) & !held).count_ones();
    }
    let palaces = [tables::reachable(Piece::RedGeneral), tables::reachable(Piece::BlackGeneral)];
    parts[PRESSURE] = (held & palaces).count_ones();
    parts[INVADERS] = (is_present & lineup.own_ranks().at_least(5)).swapped() & 1;
    // A side's attackers and the other's guards, as the digits of a number.
    parts[MATCHUP] = is_present & by_kind!(Chariot => 81, Cannon => 27, Horse => 9, _ => 0)
        | is_present.swapped() & by_kind!(Elephant => 3, Advisor => 1, _ => 0);
    let unit = Lanes::new(cpu, by_kind!(Elephant => FORMATIONS, Advisor => 1, _ => 0));
    parts[GUARDS] = is_present & lineup.files.equals(4).choose(unit + unit + unit, unit);
    let sums = Lanes::sums(parts);

    let is_chariot = Lanes::new(cpu, by_kind!(Chariot => 255, _ => 0));
    let most = by_kind!(Chariot => CHARIOT_FREEDOMS - 1, _ => HORSE_FREEDOMS - 1);
    let freedom = (is_chariot.choose(sums >> 1, sums) + 1).min(most) & is_present;
    // Two freedoms make one number, whichever comes first.
    let partner = freedom.at(half!(lane => lane ^ 1));
    let pair = freedom.max(partner).look_up(half!(n => pairs_below(n))) + freedom.min(partner);
    Lanes::new(cpu, by_kind!(Horse | Chariot => 255, _ => 0)).choose(pair, sums)
}

#[inline(always)]
fn of_side(position: &Position, color: Color, tallies: Half) -> [u16; PER_SIDE] {
    let tally = |lane: usize| usize::from(tallies[lane]);
    let mut file = 0;
    for piece in position.ahead_of_general(color) {
        file = file * SHIELDS + shield(piece, color);
    }
    let siege =
        tally(PRESSURE).min(MAX_PRESSURE) * (MAX_INVADERS + 1) + tally(INVADERS).min(MAX_INVADERS);
    let fortress = fortress(position, color, tally(GUARDS));
    let values = [tally(HORSES), tally(CHARIOTS), file, siege, tally(MATCHUP), fortress];
    let mut rows = [TRAITS.first_row(position, color); PER_SIDE];
    for n in 0..PER_SIDE {
        rows[n] += (FIRST_ROWS[n] + values[n]) as u16;
    }
    rows
}

/// How a side's guards stand, which kinds can attack them, and how far out its general is.
#[inline(always)]
fn fortress(position: &Position, color: Color, guards: usize) -> usize {
    let mut fortress = guards;
    for kind in [Kind::Chariot, Kind::Cannon, Kind::Horse] {
        fortress = 2 * fortress + usize::from(position.count(!color, kind) > 0);
    }
    let rank = position.general(color).rank();
    3 * fortress + usize::from(rank.min(9 - rank))
}

/// What a piece on the file of `color`'s general means to him.
#[inline(always)]
fn shield(piece: u8, color: Color) -> usize {
    // For each kind, his own piece and the other side's. Then for none.
    const CLASSES: [u8; 16] = [2, 5, 1, 5, 1, 5, 2, 5, 2, 4, 2, 3, 2, 3, 0, 0];
    CLASSES[usize::from(piece & 15) ^ color.index()].into()
}

#[inline(always)]
const fn pairs_below(value: usize) -> usize {
    value * (value + 1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Features;

    fn traits(fen: &str) -> [[usize; PER_SIDE]; 2] {
        let rows = Features::of(&fen.parse().unwrap()).within(TRAITS);
        rows.map(|rows| std::array::from_fn(|n| rows[n] - FIRST_ROWS[n]))
    }

    #[test]
    fn a_hollow_cannon_and_a_trapped_horse_show() {
        // Red's cannon faces the general. Black's horse has one step, onto a soldier's point.
        let [black, red] = traits("n3k4/r8/9/2P6/9/4C4/9/9/4A4/4K4 b");
        let [horses, _, file, siege, matchup, _] = black;
        assert_eq!((horses, file), (pairs_below(2), (4 * 6 + 5) * 6 + 3));
        assert_eq!((siege, matchup), (1, 81 + 9 + 1));
        assert_eq!(red[..5], [0, 0, (6 + 2) * 6 + 3, 0, 27]);
    }

    #[test]
    fn a_fortress_is_its_guards_its_attackers_and_the_generals_rank() {
        let [[.., red], [.., black]] = traits("2b6/3ka4/4b4/9/9/9/9/7N1/9/R2AKA3 w");
        let (two, one_central, two_with_a_central, chariot_and_horse) = (2, 3, 4, 5);
        assert_eq!(red, two * 8 * 3);
        assert_eq!(black, ((two_with_a_central * 5 + one_central) * 8 + chariot_and_horse) * 3 + 1);
    }
}
