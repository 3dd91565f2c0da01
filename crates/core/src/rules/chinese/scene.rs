//! Positions as an arbiter imagines them: a side may move twice, or ignore a check.

use std::cell::Cell;

use crate::board::{Bitboard, Color, Kind, Move, MoveList, Position};

/// The positions that one question may visit. It bounds the work on a contrived board.
const NODES: u32 = 200_000;

pub struct Budget(Cell<u32>);

impl Budget {
    pub fn new() -> Self {
        Self(Cell::new(NODES))
    }

    /// Pays for one position, or says that nothing is left.
    pub fn spend(&self) -> bool {
        self.0.replace(self.0.get().saturating_sub(1)) > 0
    }
}

#[derive(Clone)]
pub struct Scene {
    pub position: Position,
    /// Checking pieces that are ignored until they or the checked general move.
    waived: Bitboard,
}

impl Scene {
    pub fn of(position: &Position) -> Self {
        Self { position: position.clone(), waived: Bitboard::EMPTY }
    }

    /// The position as if the side to move were not in check.
    pub fn waiving_check(position: &Position) -> Self {
        Self { position: position.clone(), waived: checkers(position, position.turn()) }
    }

    /// The same board with the other side to move.
    pub fn passed(&self) -> Self {
        let mut scene = self.clone();
        scene.position.pass();
        scene
    }

    pub fn after(&self, mv: Move) -> Self {
        let mut waived = self.waived.without(Bitboard::of(mv.from()) | Bitboard::of(mv.to()));
        if self.position.mover(mv).kind() == Kind::General {
            waived &= self.position.of_color(self.position.turn());
        }
        Self { position: self.position.after(mv), waived }
    }

    pub fn in_check(&self) -> bool {
        self.is_exposed(self.position.turn())
    }

    fn is_exposed(&self, color: Color) -> bool {
        let position = &self.position;
        if self.waived.is_empty() {
            return position.is_exposed(color);
        }
        let (own, other) = (position.general(color), position.general(!color));
        checkers(position, color).without(self.waived).any()
            || own.file() == other.file() && position.hits(own, other, position.occupied())
    }

    /// The legal moves that land within `wanted`.
    pub fn moves(&self, wanted: Bitboard) -> MoveList {
        let (position, us) = (&self.position, self.position.turn());
        let wanted = wanted.without(position.of_kind(Kind::General) | position.of_color(us));
        let mut moves = MoveList::new();
        if self.waived.is_empty() {
            position.generate(&position.safety(), wanted, &mut moves);
            return moves;
        }
        for from in position.of_color(us) {
            let piece = position.piece_at(from).expect("a side's points hold its pieces");
            for mv in
                (position.reach(piece, from) & wanted).into_iter().map(|to| Move::new(from, to))
            {
                if !self.after(mv).is_exposed(us) {
                    moves.push(mv);
                }
            }
        }
        moves
    }

    pub fn gives_check(&self, mv: Move) -> bool {
        if self.waived.is_empty() {
            self.position.gives_check(mv)
        } else {
            self.after(mv).in_check()
        }
    }

    pub fn checks(&self) -> Vec<Move> {
        self.moves(Bitboard::FULL).iter().copied().filter(|&mv| self.gives_check(mv)).collect()
    }
}

/// The pieces that attack `color`'s general.
pub fn checkers(position: &Position, color: Color) -> Bitboard {
    let general = position.general(color);
    let aimed = position.aimed_at(!color, general).into_iter();
    let hitting = aimed.filter(|&from| position.hits(from, general, position.occupied()));
    hitting.fold(Bitboard::EMPTY, |all, from| all | Bitboard::of(from))
}
