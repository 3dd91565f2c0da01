//! Which moves each side tries, and in what order.

use std::cmp::Reverse;

use chuhe_core::board::{Bitboard, Move, MoveList, Position, tables};

/// A move of the attacker.
#[derive(Clone, Copy)]
pub struct Try {
    pub mv: Move,
    pub checks: bool,
    /// How many legal answers it leaves.
    pub replies: u32,
}

/// The attacker's moves, those that leave the fewest answers first.
pub fn tries(position: &Position, checks_only: bool) -> Vec<Try> {
    let mut tries = Vec::new();
    for &mv in &position.legal_moves() {
        let checks = position.gives_check(mv);
        if checks || !checks_only {
            tries.push(Try { mv, checks, replies: position.after(mv).count_moves() });
        }
    }
    tries.sort_by_key(|attempt| attempt.replies);
    tries
}

/// The defender's moves, the likeliest refutations first. `killer` refuted a neighbouring line.
pub fn defences(position: &Position, killer: Option<Move>) -> MoveList {
    let mut moves = position.legal_moves();
    let general = position.general(position.turn());
    moves.sort_by_cached_key(|&mv| {
        let taken = position.piece_at(mv.to()).map_or(0, |piece| 4 + piece.kind() as u8);
        let checks = 5 * u8::from(position.gives_check(mv));
        Reverse(taken + checks + 3 * u8::from(Some(mv) == killer) + u8::from(mv.from() == general))
    });
    moves
}

/// False if the side not to move is sure to keep a move after any move that gives no check. It is
/// when two of its moves, away from its general's lines, share no point: one move spoils only one.
pub fn may_stalemate(position: &Position) -> bool {
    let defender = !position.turn();
    let zone = tables::check_zone(position.general(defender));
    let pieces = position.of_color(defender) ^ Bitboard::of(position.general(defender));
    let mut routes = pieces.without(zone).into_iter().filter_map(|from| {
        let reach = position.reach(position.piece_at(from)?, from);
        let to = reach.without(zone | position.occupied()).first()?;
        Some(tables::path(from, to) | Bitboard::of(from) | Bitboard::of(to))
    });
    routes.next().is_none_or(|first| routes.all(|other| (first & other).any()))
}
