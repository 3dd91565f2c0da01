//! Fully legal move generation, as one set of destinations a piece.

use super::tables::origins;
use super::{Bitboard, Color, Kind, Move, MoveList, Piece, Position, Safety, Square};

/// Receives generated moves.
pub trait MoveSink {
    fn add(&mut self, piece: Piece, mv: Move);

    /// The moves of one piece.
    #[inline(always)]
    fn add_piece(&mut self, piece: Piece, from: Square, targets: Bitboard) {
        for to in targets {
            self.add(piece, Move::new(from, to));
        }
    }

    /// The moves of all the soldiers that take the same step, in square indices.
    #[inline(always)]
    fn add_soldiers(&mut self, piece: Piece, step: i8, targets: Bitboard) {
        for to in targets {
            let from = Square::from_index((to as u8).wrapping_add_signed(-step));
            self.add(piece, Move::new(from.expect("a soldier came from the board"), to));
        }
    }
}

impl MoveSink for MoveList {
    #[inline(always)]
    fn add(&mut self, _: Piece, mv: Move) {
        self.push(mv);
    }
}

/// Counts moves without listing them.
struct MoveCount(u32);

impl MoveSink for MoveCount {
    #[inline(always)]
    fn add(&mut self, _: Piece, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn add_piece(&mut self, _: Piece, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn add_soldiers(&mut self, _: Piece, _: i8, targets: Bitboard) {
        self.0 += targets.len();
    }
}

impl Position {
    /// Every legal move. A side with none has lost, in check or not.
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate(&self.safety(), Bitboard::FULL, &mut moves);
        moves
    }

    /// Whether the side to move may play this.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        let Some(piece) = self.piece_at(mv.from()) else { return false };
        piece.color() == self.turn()
            && self.reach(piece, mv.from()).without(self.of_color(self.turn())).contains(mv.to())
            && self.is_safe(mv)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn count_moves(&self) -> u32 {
        let mut count = MoveCount(0);
        self.generate(&self.safety(), Bitboard::FULL, &mut count);
        count.0
    }

    /// Where `piece` on `from` can move or capture, onto pieces of either side and whatever
    /// happens to its general.
    #[inline(always)]
    #[doc(hidden)]
    pub fn reach(&self, piece: Piece, from: Square) -> Bitboard {
        match piece.kind() {
            Kind::Soldier => {
                let soldier = Bitboard::of(from);
                let crossed = soldier.without(Bitboard::half(piece.color()));
                soldier.forward(piece.color()) | crossed.left() | crossed.right()
            }
            Kind::Advisor | Kind::General => origins(piece, from),
            Kind::Elephant => self.lines().elephant(from),
            Kind::Horse => self.lines().horse(from),
            Kind::Cannon => self.lines().cannon(from, self.occupied()),
            Kind::Chariot => self.lines().chariot(from),
        }
    }

    /// Gives `sink` the legal moves that land within `wanted`.
    #[inline(always)]
    #[doc(hidden)]
    pub fn generate(&self, safety: &Safety, wanted: Bitboard, sink: &mut impl MoveSink) {
        let us = self.turn();
        let wanted = wanted.without(self.of_color(us));
        let (free, landings) = (self.of_color(us).without(safety.tied), wanted & safety.landings);

        self.generate_soldiers(free & self.of_kind(Kind::Soldier), landings, sink);
        self.generate_kind(Kind::Advisor, free, landings, sink);
        self.generate_kind(Kind::Elephant, free, landings, sink);
        self.generate_kind(Kind::Horse, free, landings, sink);
        self.generate_kind(Kind::Cannon, free, landings, sink);
        self.generate_kind(Kind::Chariot, free, landings, sink);

        for from in self.of_color(us) & safety.tied {
            if let Some(piece) = self.piece_at(from) {
                let targets = self.reach(piece, from) & wanted;
                if targets.any() {
                    sink.add_piece(piece, from, targets & self.safe_landings(us, from));
                }
            }
        }
        let (piece, general) = (Piece::new(us, Kind::General), self.general(us));
        for to in origins(piece, general) & wanted {
            if !self.is_unsafe_for_general(us, to) {
                sink.add(piece, Move::new(general, to));
            }
        }
    }

    #[inline(always)]
    fn generate_kind(&self, kind: Kind, free: Bitboard, to: Bitboard, sink: &mut impl MoveSink) {
        // Only soldiers move by their colour, and a constant piece folds `reach` to one arm.
        let (piece, alike) = (Piece::new(self.turn(), kind), Piece::new(Color::Red, kind));
        for from in free & self.of_kind(kind) {
            sink.add_piece(piece, from, self.reach(alike, from) & to);
        }
    }

    #[inline(always)]
    fn generate_soldiers(&self, soldiers: Bitboard, to: Bitboard, sink: &mut impl MoveSink) {
        let (us, piece) = (self.turn(), Piece::new(self.turn(), Kind::Soldier));
        sink.add_soldiers(piece, if us == Color::Red { 9 } else { -9 }, soldiers.forward(us) & to);
        let crossed = soldiers.without(Bitboard::half(us));
        if crossed.any() {
            sink.add_soldiers(piece, -1, crossed.left() & to);
            sink.add_soldiers(piece, 1, crossed.right() & to);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::Setup;
    use crate::board::testing::{any_position, reference, seeded};

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn generation_matches_the_reference(position in any_position()) {
            let expected = reference::legal_moves(&Setup::from(&position));
            let mut moves = position.legal_moves();
            moves.sort();
            prop_assert_eq!(&*moves, &expected[..]);
            prop_assert_eq!(position.count_moves() as usize, expected.len());
            for from in position.occupied() {
                for mv in Square::all().map(|to| Move::new(from, to)) {
                    prop_assert_eq!(position.is_legal(mv), expected.contains(&mv), "{}", mv);
                }
            }
        }

        #[test]
        fn playing_a_move_matches_rebuilding_the_position(position in any_position()) {
            for &mv in &position.legal_moves() {
                let next = position.after(mv);
                let setup = Setup::from(&next);
                prop_assert_eq!(Ok(next.clone()), Position::try_from(&setup));
                prop_assert_eq!(position.key_after(mv), next.key());
                prop_assert_eq!(next.in_check(), reference::is_exposed(&setup, next.turn()));
                prop_assert_eq!(position.gives_check(mv), next.in_check(), "{}", mv);
            }
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
    }
}
