//! A frame's pieces, and the quiet moves of all its positions at once.

use chuhe_core::board::Bitboard;
use chuhe_core::board::tables::{self, Lines};
use chuhe_core::{Color, Kind, Piece, Position, Setup, Square};

use crate::Material;
use crate::layout::Layout;

pub struct Frame<'a> {
    layout: &'a Layout,
    index: usize,
    formations: [usize; 2],
    /// The points of [`Layout::others`].
    points: [Square; Material::MOST_ATTACKERS - 1],
    occupied: Bitboard,
    lines: Lines,
}

/// A frame that a quiet move leads to.
pub struct Neighbour {
    pub index: usize,
    pub is_mirrored: bool,
    /// Where the rover would be in the way.
    pub way: Bitboard,
}

impl<'a> Frame<'a> {
    /// `None` if two of its pieces share a point.
    #[inline(always)]
    pub fn new(layout: &'a Layout, index: usize) -> Option<Self> {
        let formations = layout.formations(index);
        let (occupied, lines) = Default::default();
        let mut frame =
            Self { layout, index, formations, points: [Square::A0; _], occupied, lines };
        for (point, axis) in frame.points.iter_mut().zip(&layout.others) {
            *point = axis.points[index / axis.stride % axis.points.len()];
        }
        let (mut occupied, mut lines, mut count) = (Bitboard::EMPTY, lines, 0);
        frame.pieces().for_each(|(point, _)| {
            (occupied, count) = (occupied | Bitboard::of(point), count + 1);
            lines.fill(point);
        });
        (occupied.len() == count).then_some(Self { occupied, lines, ..frame })
    }

    #[inline(always)]
    fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        let guards =
            |side: usize| &self.layout.guards[side].formations[self.formations[side]].pieces;
        let others = self.points.into_iter().zip(self.layout.others.iter().map(|axis| axis.piece));
        guards(0).iter().chain(guards(1)).copied().chain(others)
    }

    /// Where the rover can be.
    pub fn free_points(&self) -> Bitboard {
        tables::reachable(self.layout.rover).without(self.occupied)
    }

    /// The pieces without the rover, which need not be a legal position.
    pub fn without_rover(&self, turn: Color) -> Position {
        let mut setup = Setup::default();
        setup.turn = turn;
        self.pieces().for_each(|(point, piece)| setup.put(point, Some(piece)));
        let general =
            |side: usize| self.layout.guards[side].formations[self.formations[side]].pieces[0].0;
        Position::assemble(&setup, [general(0), general(1)])
    }

    /// The rover's points from which `side` has a quiet move to one of the `targets` of some frame.
    /// Those must be legal positions, which makes the move legal.
    #[inline(always)]
    pub fn reaching(&self, side: Color, targets: impl Fn(usize) -> Bitboard) -> Bitboard {
        let mut found = Bitboard::EMPTY;
        if self.layout.rover.color() == side {
            found = self.rover_origins(targets(self.index));
        }
        self.each_neighbour::<false>(side, |Neighbour { index, is_mirrored, way }| {
            let there = targets(index);
            found |= if is_mirrored { there.mirrored() } else { there }.without(way);
        });
        found
    }

    /// Tells `mark` of every frame in which `side` may have a quiet move to this one.
    #[inline(always)]
    pub fn each_origin(&self, side: Color, mut mark: impl FnMut(usize)) {
        if self.layout.rover.color() == side {
            mark(self.index);
        }
        self.each_neighbour::<true>(side, |neighbour| mark(neighbour.index));
    }

    #[inline(always)]
    fn each_neighbour<const BACKWARDS: bool>(&self, side: Color, mut visit: impl FnMut(Neighbour)) {
        let layout = self.layout;
        let (mut plain, mut image) = (0, 0);
        for (&from, axis) in self.points.iter().zip(&layout.others) {
            let offset = |point: Square| axis.offsets[point.index()] as usize;
            (plain, image) = (plain + offset(from), image + offset(from.mirrored()));
            if axis.piece.color() == side {
                for to in self.landings::<BACKWARDS>(axis.piece, from).without(self.occupied) {
                    let index = self.index - offset(from) + offset(to);
                    visit(Neighbour { index, is_mirrored: false, way: tables::path(from, to) });
                }
            }
        }
        for step in &layout.guards[side.index()].formations[self.formations[side.index()]].steps {
            if (step.way & self.occupied).is_empty() {
                let mut formations = self.formations;
                formations[side.index()] = step.formation;
                let (first, is_mirrored) = layout.first_frame(formations);
                let index = first + if is_mirrored { image } else { plain };
                visit(Neighbour { index, is_mirrored, way: step.way });
                // Formations that are their own image have both frames, and either may lead here.
                let is_own_image =
                    |n: usize| layout.guards[n].formations[formations[n]].mirrored == formations[n];
                if BACKWARDS && is_own_image(0) && is_own_image(1) {
                    visit(Neighbour { index: first + image, is_mirrored: true, way: step.way });
                }
            }
        }
    }

    #[inline(always)]
    fn landings<const BACKWARDS: bool>(&self, piece: Piece, from: Square) -> Bitboard {
        match piece.kind() {
            Kind::Soldier | Kind::Horse if BACKWARDS => {
                tables::origins(piece, from) & tables::reachable(piece)
            }
            Kind::Soldier => {
                let crossed = Bitboard::of(from).without(Bitboard::half(piece.color()));
                Bitboard::of(from).forward(piece.color()) | crossed.left() | crossed.right()
            }
            Kind::Horse => self.lines.horse(from),
            _ => self.lines.chariot(from),
        }
    }

    /// The points from which the rover has a quiet move to one of `targets`.
    #[inline(always)]
    fn rover_origins(&self, targets: Bitboard) -> Bitboard {
        let (empty, color) = (!self.occupied, self.layout.rover.color());
        let (up, down) =
            (|it: Bitboard| it.forward(Color::Red), |it: Bitboard| it.forward(Color::Black));
        match self.layout.rover.kind() {
            _ if targets.is_empty() => targets,
            Kind::Soldier => {
                targets.forward(!color)
                    | (targets.left() | targets.right()).without(Bitboard::half(color))
            }
            // Taken back, a horse steps diagonally to its leg, and then straight on.
            Kind::Horse => {
                let (beside, ahead) =
                    (targets.left() | targets.right(), up(targets) | down(targets));
                up(up(beside) & empty)
                    | down(down(beside) & empty)
                    | (ahead.left() & empty).left()
                    | (ahead.right() & empty).right()
            }
            _ => {
                slide(targets, empty, up)
                    | slide(targets, empty, down)
                    | slide(targets, empty, Bitboard::left)
                    | slide(targets, empty, Bitboard::right)
            }
        }
    }
}

#[inline(always)]
fn slide(mut front: Bitboard, empty: Bitboard, step: impl Fn(Bitboard) -> Bitboard) -> Bitboard {
    let mut reached = Bitboard::EMPTY;
    while front.any() {
        front = (step(front) & empty).without(reached);
        reached |= front;
    }
    reached
}
