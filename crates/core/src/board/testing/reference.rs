//! The moves of xiangqi written as plainly as possible, sharing no table with the real generator.

use crate::board::{Color, Kind, Move, Setup, Square};

/// In ascending order.
pub fn legal_moves(setup: &Setup) -> Vec<Move> {
    let own = setup.pieces().filter(|(_, piece)| piece.color() == setup.turn);
    own.flat_map(|(from, _)| Square::all().map(move |to| Move::new(from, to)))
        .filter(|&mv| can_move(setup, mv.from(), mv.to()))
        .filter(|&mv| {
            let mut next = setup.clone();
            next.put(mv.to(), setup.piece_at(mv.from()));
            next.put(mv.from(), None);
            !is_exposed(&next, setup.turn)
        })
        .collect()
}

pub fn is_exposed(setup: &Setup, color: Color) -> bool {
    let general = |color| {
        setup.pieces().find(|(_, p)| p.color() == color && p.kind() == Kind::General).unwrap().0
    };
    let (own, other) = (general(color), general(!color));
    let facing = own.file() == other.file() && pieces_between(setup, own, other) == 0;
    facing || setup.pieces().any(|(from, _)| can_move(setup, from, own))
}

fn can_move(setup: &Setup, from: Square, to: Square) -> bool {
    let (piece, victim) = (setup.piece_at(from).unwrap(), setup.piece_at(to));
    if victim.is_some_and(|victim| victim.color() == piece.color()) {
        return false;
    }
    let own_rank = |s: Square| if piece.color() == Color::Red { s.rank() } else { 9 - s.rank() };
    let in_palace = (3..=5).contains(&to.file()) && own_rank(to) <= 2;
    let (files, ranks) = (from.file().abs_diff(to.file()), from.rank().abs_diff(to.rank()));
    let (mid_file, mid_rank) = ((from.file() + to.file()) / 2, (from.rank() + to.rank()) / 2);
    let empty = |file, rank| setup.piece_at(Square::new(file, rank).unwrap()).is_none();
    match (piece.kind(), files, ranks) {
        (Kind::General, 0, 1) | (Kind::General, 1, 0) | (Kind::Advisor, 1, 1) => in_palace,
        (Kind::Elephant, 2, 2) => own_rank(to) <= 4 && empty(mid_file, mid_rank),
        (Kind::Horse, 2, 1) => empty(mid_file, from.rank()),
        (Kind::Horse, 1, 2) => empty(from.file(), mid_rank),
        (Kind::Soldier, 0, 1) => own_rank(to) > own_rank(from),
        (Kind::Soldier, 1, 0) => own_rank(from) >= 5,
        (Kind::Chariot, 0, _) | (Kind::Chariot, _, 0) => pieces_between(setup, from, to) == 0,
        (Kind::Cannon, 0, _) | (Kind::Cannon, _, 0) => {
            pieces_between(setup, from, to) == usize::from(victim.is_some())
        }
        _ => false,
    }
}

fn pieces_between(setup: &Setup, a: Square, b: Square) -> usize {
    let stride = if a.file() == b.file() { 9 } else { 1 };
    let points = (a.min(b) as u8..a.max(b) as u8).step_by(stride).skip(1);
    points.filter(|&index| setup.piece_at(Square::from_index(index).unwrap()).is_some()).count()
}
