//! The ways in which one side's general, advisors and elephants can stand.

use std::sync::OnceLock;

use chuhe_core::board::{Bitboard, tables};
use chuhe_core::{Color, Kind, Piece, Square};

use crate::Material;

const KINDS: [Kind; 3] = [Kind::General, Kind::Advisor, Kind::Elephant];
/// A bit for each of seven elephants' points and five advisors', and above them the general's point.
const CODES: usize = 9 << 12;

pub struct Guards {
    pub formations: Vec<Formation>,
    /// How many formations there are, if mirror images count as one.
    pub folded: usize,
    /// What a piece of each of [`KINDS`] adds to a formation's code.
    codes: [[u16; Square::COUNT]; 3],
    by_code: Vec<u16>,
}

pub struct Formation {
    /// The general first.
    pub pieces: Vec<(Square, Piece)>,
    pub mirrored: usize,
    /// How many earlier formations come no later than their mirror images.
    pub folded: usize,
    /// Every step can be taken back, so these lead to the formations before as well.
    pub steps: Vec<Step>,
}

pub struct Step {
    pub formation: usize,
    /// The points that must be empty: where it lands, and an elephant's eye.
    pub way: Bitboard,
}

impl Guards {
    pub fn of(material: Material, side: Color) -> &'static Self {
        static ALL: [[[OnceLock<Guards>; 3]; 3]; 2] =
            [const { [const { [const { OnceLock::new() }; 3] }; 3] }; 2];
        let count = |kind| usize::from(material.count(side, kind));
        ALL[side.index()][count(Kind::Advisor)][count(Kind::Elephant)]
            .get_or_init(|| Self::new(material, side))
    }

    fn new(material: Material, side: Color) -> Self {
        let points = |kind| tables::reachable(Piece::new(side, kind));
        let mut codes = [[0; Square::COUNT]; 3];
        let mut placings: Vec<Vec<(Square, Piece)>> = vec![Vec::new()];
        for (codes, kind) in codes.iter_mut().zip(KINDS) {
            for (n, point) in points(kind).into_iter().enumerate() {
                codes[point.index()] = match kind {
                    Kind::General => (n as u16) << 12,
                    Kind::Advisor => 1 << (7 + n),
                    _ => 1 << n,
                };
            }
            for _ in 0..material.count(side, kind) {
                placings = placings
                    .iter()
                    .flat_map(|it| with_one_more(it, Piece::new(side, kind)))
                    .collect();
            }
        }
        let mut guards = Self { formations: Vec::new(), folded: 0, codes, by_code: vec![0; CODES] };
        for (index, pieces) in placings.iter().enumerate() {
            let code = guards.code(pieces.iter().copied());
            guards.by_code[code] = index as u16;
        }
        guards.formations = placings.into_iter().map(|pieces| guards.formation(pieces)).collect();
        for (index, formation) in guards.formations.iter_mut().enumerate() {
            formation.folded = guards.folded;
            guards.folded += usize::from(formation.mirrored >= index);
        }
        guards
    }

    fn formation(&self, pieces: Vec<(Square, Piece)>) -> Formation {
        let mut steps = Vec::new();
        for &(from, piece) in &pieces {
            for to in tables::origins(piece, from) & tables::reachable(piece) {
                if pieces.iter().all(|&(taken, _)| taken != to) {
                    let moved =
                        pieces.iter().map(|&(at, it)| (if at == from { to } else { at }, it));
                    let way = tables::path(from, to) | Bitboard::of(to);
                    steps.push(Step { formation: self.index(moved), way });
                }
            }
        }
        let mirrored = self.index(pieces.iter().map(|&(point, piece)| (point.mirrored(), piece)));
        Formation { pieces, mirrored, folded: 0, steps }
    }

    fn code(&self, pieces: impl Iterator<Item = (Square, Piece)>) -> usize {
        let kind = |piece: Piece| KINDS.iter().position(|&kind| kind == piece.kind());
        pieces
            .filter_map(|(point, piece)| Some(usize::from(self.codes[kind(piece)?][point.index()])))
            .sum()
    }

    fn index(&self, pieces: impl Iterator<Item = (Square, Piece)>) -> usize {
        self.by_code[self.code(pieces)].into()
    }

    /// The formation whose pieces of each kind stand on these points, as `view` moves them.
    #[inline(always)]
    pub fn find(
        &self,
        points: impl Fn(Kind) -> Bitboard,
        view: impl Fn(Square) -> Square,
    ) -> usize {
        let mut code = 0;
        for (codes, kind) in self.codes.iter().zip(KINDS) {
            for point in points(kind) {
                code += usize::from(codes[view(point).index()]);
            }
        }
        self.by_code[code].into()
    }
}

/// Like pieces are placed in ascending order, so that no formation comes twice.
fn with_one_more(placed: &[(Square, Piece)], piece: Piece) -> Vec<Vec<(Square, Piece)>> {
    let is_free = |point: &Square| {
        placed
            .iter()
            .all(|&(at, it)| if it == piece { at.index() < point.index() } else { at != *point })
    };
    let points = tables::reachable(piece).into_iter().filter(is_free);
    points.map(|point| [placed, &[(point, piece)]].concat()).collect()
}
