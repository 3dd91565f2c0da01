//! A dense numbering of the points on which each piece can stand.

use super::{Color, Kind, Piece, Square, tables};

/// A piece on a point. The net's inputs and the search's histories are indexed by it.
///
/// Numbers run through Red's kinds and then Black's, each over its points in ascending order.
/// Net files depend on that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement(u16);

/// Each placement as Red sees it, and as Black does with colours and ranks reversed.
static VIEWS: [[[Placement; 2]; Square::COUNT]; Piece::COUNT] = {
    let mut views = [[[Placement(0); 2]; Square::COUNT]; Piece::COUNT];
    let (mut number, mut n) = (0, 0);
    while n < Piece::COUNT * Square::COUNT {
        let (side, kind) = (n / Square::COUNT / 7, Kind::ALL[n / Square::COUNT % 7]);
        let square = Square::from_index((n % Square::COUNT) as u8).unwrap();
        let piece = Piece::new(Color::ALL[side], kind);
        if tables::reachable(piece).bits() >> square.index() & 1 == 1 {
            let twin = Piece::new(Color::ALL[1 - side], kind);
            views[piece.index()][square.index()][0] = Placement(number);
            views[twin.index()][square.flipped().index()][1] = Placement(number);
            number += 1;
        }
        n += 1;
    }
    assert!(number as usize == Placement::COUNT);
    views
};

impl Placement {
    pub const COUNT: usize = 692;

    #[inline(always)]
    pub fn new(piece: Piece, square: Square) -> Self {
        Self::views(piece, square)[0]
    }

    /// As each side sees it, indexed by colour: both take themselves for Red.
    #[inline(always)]
    pub fn views(piece: Piece, square: Square) -> [Self; 2] {
        VIEWS[piece.index()][square.index()]
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        // SAFETY: every value is 0 or comes from `VIEWS`, whose numbers stop short of `COUNT`.
        unsafe { std::hint::assert_unchecked(usize::from(self.0) < Self::COUNT) };
        self.0.into()
    }
}
