//! The sizes of a net, and which of its weights a position uses.

use chuhe_core::board::{Color, Kind, Placement, Position};

use super::kernels::Block;
use super::{threats, ties};

/// How many values [`Shape::material`] has.
const MATERIAL_LEVELS: usize = 17;

/// The sizes of a net. Its rows are the placements for each stance, the threats, the details, the
/// hidden biases, and two of output weights for each bucket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: u16,
    buckets: u16,
}

impl Shape {
    /// How many values [`Shape::stance`] has.
    pub const STANCES: usize = 6;
    pub const THREAT_ROW: usize = Self::STANCES * Placement::COUNT;
    pub const DETAIL_ROW: usize = threats::THREATS.end();
    /// The inputs of the largest version 1 net: one set of placements, and the threats.
    pub const VERSION_1_INPUTS: usize = Placement::COUNT + Self::DETAIL_ROW - Self::THREAT_ROW;
    pub const BIAS_ROW: usize = ties::TIES.end();
    pub const OUTPUT_ROW: usize = Self::BIAS_ROW + 1;
    pub const LIMITS: &str =
        "a net has 1 to 16 buckets, and a width that is a multiple of 32 up to 2048";

    pub fn new(width: u16, buckets: u16) -> Option<Self> {
        let fits = (1..=2048).contains(&width) && usize::from(width).is_multiple_of(Block::LANES);
        (fits && (1..=16).contains(&buckets)).then_some(Self { width, buckets })
    }

    /// Hidden neurons for each side's view.
    #[inline(always)]
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// Output layers, of which the material on the board picks one.
    #[inline(always)]
    pub fn buckets(self) -> usize {
        self.buckets.into()
    }

    /// The output layer for this much [`Shape::material`].
    #[inline(always)]
    pub fn bucket(self, material: u8) -> usize {
        usize::from(material) * self.buckets() / MATERIAL_LEVELS
    }

    /// The least material that picks this output layer.
    pub fn least_material(self, bucket: usize) -> u8 {
        (bucket * MATERIAL_LEVELS).div_ceil(self.buckets()) as u8
    }

    /// 0 to 16: two for each chariot, one for each horse and cannon.
    #[inline(always)]
    pub fn material(position: &Position) -> u8 {
        let count = |kind| position.count(Color::Red, kind) + position.count(Color::Black, kind);
        (2 * count(Kind::Chariot) + count(Kind::Horse) + count(Kind::Cannon)) as u8
    }

    /// What most changes the meaning of all placements to one side: its general's file, from 0 to
    /// 2, plus 3 if the other side has no chariot.
    #[inline(always)]
    pub fn stance(position: &Position, viewer: Color) -> u8 {
        let is_safer = position.count(!viewer, Kind::Chariot) == 0;
        position.general(viewer).file() - 3 + 3 * u8::from(is_safer)
    }

    /// The stance of the same position with its files reversed.
    #[inline(always)]
    pub fn mirrored_stance(stance: u8) -> u8 {
        stance + 2 - 2 * (stance % 3)
    }

    /// The first row of the placements for this stance.
    #[inline(always)]
    pub fn stance_row(stance: u8) -> usize {
        usize::from(stance) * Placement::COUNT
    }

    /// This row weighs the view of the side to move, and the next the other's.
    #[inline(always)]
    pub fn output_row(bucket: usize) -> usize {
        Self::OUTPUT_ROW + 2 * bucket
    }

    #[inline(always)]
    pub fn rows(self) -> usize {
        Self::output_row(self.buckets())
    }

    #[inline(always)]
    pub(super) fn blocks(self) -> usize {
        self.width() / Block::LANES
    }
}
