//! Statistics on which moves have proved good, for ordering and reducing.

use bytemuck::Zeroable;

use super::params;
use crate::board::{Move, Piece, Placement, Position, Square};

/// The placements made one and two plies ago, if those were moves.
pub type Context = [Option<Placement>; 2];

/// A running score within ±`LIMIT`, which forgets as it nears either end.
#[derive(Clone, Copy, Zeroable)]
pub struct Tally(i16);

impl Tally {
    pub const LIMIT: i32 = 8192;

    #[inline(always)]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    #[inline(always)]
    pub fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-Self::LIMIT, Self::LIMIT);
        self.0 += (bonus - self.get() * bonus.abs() / Self::LIMIT) as i16;
    }
}

#[derive(Zeroable)]
pub struct Histories {
    /// By colour, start and end point.
    quiet: [[[Tally; Square::COUNT]; Square::COUNT]; 2],
    /// By an earlier move's placement and this one's. The last row stays zero, for no move.
    continuation: [[Tally; Placement::COUNT]; Placement::COUNT + 1],
    /// By piece, end point and the victim's kind.
    capture: [[[Tally; 7]; Square::COUNT]; Piece::COUNT],
}

impl Histories {
    #[inline(always)]
    pub fn bonus(depth: i32) -> i32 {
        (params::history_bonus_per_depth() * depth - params::history_bonus_offset())
            .min(params::history_bonus_max())
    }

    #[inline(always)]
    pub fn quiet(&self, piece: Piece, mv: Move, context: Context) -> i32 {
        let placed = Placement::new(piece, mv.to()).index();
        let after = |earlier: Option<Placement>| {
            self.continuation[earlier.map_or(Placement::COUNT, Placement::index)][placed].get()
        };
        self.quiet[piece.color().index()][mv.from().index()][mv.to().index()].get()
            + after(context[0])
            + after(context[1])
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, piece: Piece, mv: Move, context: Context, bonus: i32) {
        self.quiet[piece.color().index()][mv.from().index()][mv.to().index()].add(bonus);
        let placed = Placement::new(piece, mv.to()).index();
        for earlier in context.into_iter().flatten() {
            self.continuation[earlier.index()][placed].add(bonus);
        }
    }

    #[inline(always)]
    pub fn capture(&self, position: &Position, mv: Move) -> i32 {
        let (piece, to, victim) = capture_index(position, mv);
        self.capture[piece][to][victim].get()
    }

    /// Rewards a move of either sort, or with a negative bonus blames it.
    #[inline(always)]
    pub fn reward(&mut self, position: &Position, mv: Move, context: Context, bonus: i32) {
        if position.is_capture(mv) {
            let (piece, to, victim) = capture_index(position, mv);
            self.capture[piece][to][victim].add(bonus);
        } else {
            self.reward_quiet(position.mover(mv), mv, context, bonus);
        }
    }
}

#[inline(always)]
fn capture_index(position: &Position, mv: Move) -> (usize, usize, usize) {
    let victim = position.piece_at(mv.to()).map_or(0, |victim| victim.kind().index());
    (position.mover(mv).index(), mv.to().index(), victim)
}
