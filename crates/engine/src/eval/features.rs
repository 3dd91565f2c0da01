//! The net's inputs beyond placements. They change too much to be kept up by moves, so they are
//! found afresh for each position, and only the side to move sees them.

use chuhe_core::board::roster::{Lineup, Roster};
use chuhe_core::board::{Attacks, Color, Position};
use chuhe_core::cpu::Cpu;
use chuhe_core::lanes::Lanes;

use super::material_sums::MaterialRows;
use super::{Shape, aims, material, posts, threats, ties, traits};

/// The rows of a net that a position switches on. Net files depend on their numbering.
pub struct Features {
    pub threats: Rows<1>,
    /// The rest are the details. These two have a fixed number for each side.
    pub traits: [[u16; traits::PER_SIDE]; 2],
    pub material: [[u16; material::PER_SIDE]; 2],
    /// Aims and posts, and then victims and reaches.
    pub pieces: [Rows<2>; 2],
    pub ties: Rows<1>,
    /// Whether a chariot, horse or cannon of the side to move could be taken at a profit.
    pub hangs: bool,
}

impl Features {
    /// `roster` must be `position`'s.
    #[inline(always)]
    pub fn new(cpu: impl Cpu, position: &Position, roster: Roster) -> Self {
        let lineup = &Lineup::new(cpu, position, roster);
        let rays = &position.rays(cpu, lineup);
        let aims = aims::find(cpu, position, rays);
        let attacks = &Attacks::new(cpu, position, lineup);
        let scene = &Scene {
            position,
            lineup,
            attacks,
            is_defended: lineup.is_on(attacks.all),
            is_defended_twice: lineup.is_on(attacks.twice),
            is_attacked: lineup.is_on(attacks.all.swapped()),
            escapes: attacks.escapes(),
            approaches: attacks.approaches(),
        };
        let (threats, hangs) = threats::find(cpu, scene);
        Self {
            threats,
            traits: traits::find(cpu, scene),
            material: [
                material::find(position, Color::Red),
                material::find(position, Color::Black),
            ],
            pieces: [
                aims.and(posts::find(cpu, scene)),
                posts::find_victims(scene).and(posts::find_reaches(scene)),
            ],
            ties: ties::find(cpu, scene, rays),
            hangs,
        }
    }

    #[inline(always)]
    pub(super) fn material_rows(&self) -> MaterialRows {
        let [[a, b, c], [d, e, f]] = self.material;
        [a, b, c, self.traits[0][traits::OF_MATERIAL], d, e, f, self.traits[1][traits::OF_MATERIAL]]
    }

    /// All of its rows.
    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = u16> {
        let fixed = self.traits.as_flattened().iter().chain(self.material.as_flattened());
        let pieces = self.pieces[0].iter().chain(self.pieces[1].iter()).chain(self.ties.iter());
        self.threats.iter().chain(fixed.copied()).chain(pieces)
    }
}

/// The safe steps of a general or an attacked piece count up to this.
pub(super) const MAX_ESCAPES: u8 = 3;
/// Which of three kinds can safely come to attack a piece.
pub(super) const APPROACHES: u8 = 8;

/// What the features of pieces are read from.
pub(super) struct Scene<'a, C> {
    pub position: &'a Position,
    pub lineup: &'a Lineup<C>,
    pub attacks: &'a Attacks<C>,
    pub is_defended: Lanes<C>,
    pub is_defended_twice: Lanes<C>,
    pub is_attacked: Lanes<C>,
    pub escapes: Lanes<C>,
    pub approaches: Lanes<C>,
}

/// The rows of one kind of feature.
#[derive(Clone, Copy)]
pub(super) struct Span {
    first: usize,
    per_side: usize,
}

impl Span {
    pub const PLACEMENTS: Self = Self { first: Shape::THREAT_ROW, per_side: 0 };

    pub const fn then(self, per_side: usize) -> Self {
        Self { first: self.end(), per_side }
    }

    pub const fn end(self) -> usize {
        self.first + 2 * self.per_side
    }

    /// Where `color`'s rows begin. The side to move has the first half.
    #[inline(always)]
    pub fn first_row(self, position: &Position, color: Color) -> u16 {
        (self.first + self.per_side * usize::from(color != position.turn())) as u16
    }

    /// For each `chosen` lane, its side's row `stride * group + member`.
    #[inline(always)]
    pub fn rows<C: Cpu>(
        self,
        position: &Position,
        chosen: Lanes<C>,
        (stride, group): (u8, Lanes<C>),
        member: Lanes<C>,
    ) -> Rows<1> {
        let firsts = [self.first_row(position, Color::Red), self.first_row(position, Color::Black)];
        Rows { numbers: [group.widened(stride, member, firsts)], chosen: chosen.bits().into() }
    }
}

/// A row for some of the lanes of `N` vectors.
#[repr(C, align(32))]
pub struct Rows<const N: usize> {
    numbers: [[u16; 32]; N],
    chosen: u64,
}

impl Rows<1> {
    /// One loop over both ends in one mispredicted branch.
    #[inline(always)]
    fn and(self, other: Self) -> Rows<2> {
        Rows {
            numbers: [self.numbers[0], other.numbers[0]],
            chosen: self.chosen | other.chosen << 32,
        }
    }
}

impl<const N: usize> Rows<N> {
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = u16> {
        let (numbers, mut left) = (self.numbers.as_flattened(), self.chosen);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let lane = std::num::NonZero::new(left)?.trailing_zeros() as usize;
                left &= left - 1;
                Some(numbers[lane & (numbers.len() - 1)])
            },
        )
    }
}

#[cfg(test)]
impl Features {
    pub(super) fn of(position: &Position) -> Self {
        Self::new(chuhe_core::cpu::Baseline, position, Roster::of(position))
    }

    /// The rows of one kind for the side to move and for the other: sorted, and each side's from 0.
    pub(super) fn within(&self, Span { first, per_side }: Span) -> [Vec<usize>; 2] {
        [first, first + per_side].map(|first| {
            let rows = self.rows().filter_map(|row| usize::from(row).checked_sub(first));
            let mut rows: Vec<_> = rows.filter(|&row| row < per_side).collect();
            rows.sort();
            rows
        })
    }
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::Setup;
    use chuhe_core::board::testing::{any_position, seeded};
    use proptest::prelude::*;

    use super::*;

    const ALL: Span = Span { first: 0, per_side: Shape::BIAS_ROW };

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn features_keep_to_their_rows_and_survive_a_mirror(position in any_position()) {
            let features = Features::of(&position);
            let count = |span| features.within(span).iter().flatten().count();
            prop_assert_eq!(count(threats::THREATS), features.threats.iter().count());
            prop_assert_eq!(count(aims::AIMS) + count(posts::POSTS), features.pieces[0].iter().count());
            prop_assert_eq!(count(posts::VICTIMS) + count(posts::REACHES), features.pieces[1].iter().count());
            prop_assert_eq!(count(ties::TIES), features.ties.iter().count());
            prop_assert_eq!(features.within(material::MATERIAL).map(|rows| rows.len()), [3; 2]);
            prop_assert_eq!(features.within(traits::TRAITS).map(|rows| rows.len()), [6; 2]);

            let mut mirrored = Setup::default();
            mirrored.turn = position.turn();
            for (square, piece) in Setup::from(&position).pieces() {
                mirrored.put(square.mirrored(), Some(piece));
            }
            let mirrored = Features::of(&Position::try_from(&mirrored).unwrap());
            prop_assert_eq!(mirrored.within(ALL), features.within(ALL));
        }
    }
}
