//! A board as the points of its 32 pieces, which is how XQF and DhtmlXQ store one.

use chuhe_core::board::{Piece, Setup, Square};

use super::error::Defect;

fn pieces() -> impl Iterator<Item = Piece> {
    "RNBAKABNRCCPPPPPrnbakabnrccppppp".chars().filter_map(Piece::from_letter)
}

pub fn to_setup(points: impl IntoIterator<Item = Option<Square>>) -> Result<Setup, Defect> {
    let mut setup = Setup::default();
    for (piece, point) in pieces().zip(points).filter_map(|(piece, point)| Some((piece, point?))) {
        if setup.piece_at(point).is_some() {
            return Err(Defect::malformed(format!("bad starting position: two pieces on {point}")));
        }
        setup.put(point, Some(piece));
    }
    Ok(setup)
}

/// Like pieces fill their slots from their owner's right, as editors do.
pub fn from_setup(setup: &Setup) -> impl Iterator<Item = Option<Square>> {
    let mut left: Vec<_> = setup.pieces().collect();
    left.sort_by_key(|&(point, piece)| [8 - point.file(), point.file()][piece.color().index()]);
    pieces().map(move |wanted| {
        let found = left.iter().position(|&(_, piece)| piece == wanted)?;
        Some(left.remove(found).0)
    })
}
