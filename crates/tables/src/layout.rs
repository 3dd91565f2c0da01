//! Where each position of an ending has its place.
//!
//! One attacker is the rover. A frame is a placing of all the other pieces, and has a cell for each
//! point of the rover, so that the positions of a frame are a bitboard. Of two pairs of formations
//! that mirror each other, only one has frames.

use std::cmp::Ordering;

use chuhe_core::board::{Bitboard, tables};
use chuhe_core::{Color, Piece, Position, Square};

use crate::Material;
use crate::guards::Guards;

pub struct Layout {
    pub guards: [&'static Guards; 2],
    /// How many pairs of formations have frames.
    pub pairs: usize,
    /// For each of Red's formations, how many pairs come before its own.
    first_pairs: Vec<usize>,
    pub rover: Piece,
    /// The other attackers, the one whose point changes fastest first.
    pub others: Vec<Axis>,
    pub frames_per_pair: usize,
    /// Whether the pairs change fastest in a file. A value seldom depends on all the advisors and
    /// elephants, so with any of those it then compresses to a third.
    pub is_transposed: bool,
}

/// One attacker's share of a frame's number.
pub struct Axis {
    pub piece: Piece,
    pub points: Vec<Square>,
    pub stride: usize,
    /// For each point, its place in `points` times the stride.
    pub offsets: [u32; Square::COUNT],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    pub frame: usize,
    pub rover: Square,
}

impl Layout {
    /// The ending must have an attacker.
    pub fn new(material: Material) -> Self {
        let guards @ [reds, blacks] = Color::ALL.map(|side| Guards::of(material, side));
        let (mut pairs, mut first_pairs) = (0, Vec::new());
        for (red, own) in reds.formations.iter().enumerate() {
            first_pairs.push(pairs);
            pairs += match own.mirrored.cmp(&red) {
                Ordering::Less => 0,
                Ordering::Equal => blacks.folded,
                Ordering::Greater => blacks.formations.len(),
            };
        }
        let mut attackers: Vec<_> = material.attackers().collect();
        // A soldier would leave over a third of the cells empty.
        attackers.sort_by_key(|&piece| std::cmp::Reverse(tables::reachable(piece).len()));
        let mut frames_per_pair = 1;
        let axis = |&piece: &Piece| {
            let points: Vec<_> = tables::reachable(piece).into_iter().collect();
            let (stride, mut offsets) = (frames_per_pair, [0; Square::COUNT]);
            points
                .iter()
                .enumerate()
                .for_each(|(n, point)| offsets[point.index()] = (n * stride) as u32);
            frames_per_pair *= points.len();
            Axis { piece, points, stride, offsets }
        };
        let others = attackers[1..].iter().map(axis).collect();
        let is_transposed = material.pieces().count() > attackers.len() + 2;
        Self {
            guards,
            pairs,
            first_pairs,
            rover: attackers[0],
            others,
            frames_per_pair,
            is_transposed,
        }
    }

    pub fn frames(&self) -> usize {
        self.pairs * self.frames_per_pair
    }

    pub fn places(&self) -> usize {
        self.frames() * Square::COUNT
    }

    /// A cell's number in a file.
    pub fn place(&self, Cell { frame, rover }: Cell) -> usize {
        if !self.is_transposed {
            return frame * Square::COUNT + rover.index();
        }
        let attackers = frame % self.frames_per_pair * Square::COUNT + rover.index();
        attackers * self.pairs + frame / self.frames_per_pair
    }

    /// The first frame of two formations, and whether it shows their mirror image.
    #[inline(always)]
    pub fn first_frame(&self, [red, black]: [usize; 2]) -> (usize, bool) {
        let blacks = &self.guards[1].formations;
        let images = [self.guards[0].formations[red].mirrored, blacks[black].mirrored];
        let is_mirrored = images < [red, black];
        let column = match images[0].cmp(&red) {
            Ordering::Less => images[1],
            Ordering::Equal => blacks[black.min(images[1])].folded,
            Ordering::Greater => black,
        };
        ((self.first_pairs[red.min(images[0])] + column) * self.frames_per_pair, is_mirrored)
    }

    /// Red's formation and Black's in a frame.
    #[cfg(feature = "threads")]
    #[inline(always)]
    pub fn formations(&self, frame: usize) -> [usize; 2] {
        let pair = frame / self.frames_per_pair;
        let red = self.first_pairs.partition_point(|&first| first <= pair) - 1;
        let (column, blacks) = (pair - self.first_pairs[red], &self.guards[1].formations);
        let is_folded = self.guards[0].formations[red].mirrored == red;
        [red, if is_folded { blacks.partition_point(|it| it.folded <= column) - 1 } else { column }]
    }

    /// The cell of a position of this ending, or of one with the colours `swapped`, and whether
    /// it holds the mirror image.
    #[inline(always)]
    pub fn locate(&self, position: &Position, swapped: bool) -> (Cell, bool) {
        let owner = |side: Color| if swapped { !side } else { side };
        let turned = |point: Square| if swapped { point.flipped() } else { point };
        let formation = |side: Color| {
            self.guards[side.index()].find(|kind| position.pieces(owner(side), kind), turned)
        };
        let (mut frame, mirrored) =
            self.first_frame([formation(Color::Red), formation(Color::Black)]);
        let mut left = position.attackers();
        let mut take = |piece: Piece| {
            let points = left & position.pieces(owner(piece.color()), piece.kind());
            let point = points.first().expect("the position is of this ending");
            left ^= Bitboard::of(point);
            if mirrored { turned(point).mirrored() } else { turned(point) }
        };
        let rover = take(self.rover);
        for axis in &self.others {
            frame += axis.offsets[take(axis.piece).index()] as usize;
        }
        (Cell { frame, rover }, mirrored)
    }
}
