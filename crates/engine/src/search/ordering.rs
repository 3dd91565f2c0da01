//! Statistics on which moves have proved good, for ordering and reducing.

use bytemuck::Zeroable;
use chuhe_core::board::{Color, Move, Piece, Placement, Position, Square};

use super::params;

/// The placements made one and two plies ago, if those were moves.
pub type Context = [Option<Placement>; 2];

/// A running score within ±`LIMIT`, which forgets as it nears either end.
#[derive(Clone, Copy, Zeroable)]
pub struct HistoryScore(i16);

impl HistoryScore {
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
    quiet: [[[HistoryScore; Square::COUNT]; Square::COUNT]; 2],
    /// By an earlier move's placement and this one's. The last row stays zero, for no move.
    continuation: [[HistoryScore; Placement::COUNT]; Placement::COUNT + 1],
    /// By piece, end point and the victim's kind.
    capture: [[[HistoryScore; 7]; Square::COUNT]; Piece::COUNT],
}

/// The rows of the histories that apply at one node.
pub struct QuietScores<'a> {
    by_points: &'a [[HistoryScore; Square::COUNT]; Square::COUNT],
    after: [&'a [HistoryScore; Placement::COUNT]; 2],
}

impl QuietScores<'_> {
    #[inline(always)]
    pub fn of(&self, piece: Piece, mv: Move) -> i32 {
        let placed = Placement::new(piece, mv.to()).index();
        self.by_points[mv.from().index()][mv.to().index()].get()
            + self.after[0][placed].get()
            + self.after[1][placed].get()
    }
}

impl Histories {
    #[inline(always)]
    pub fn bonus(depth: i32) -> i32 {
        (params::history_bonus_per_depth() * depth - params::history_bonus_offset())
            .min(params::history_bonus_max())
    }

    #[inline(always)]
    pub fn quiets(&self, side: Color, context: Context) -> QuietScores<'_> {
        let after = |earlier: Option<Placement>| {
            &self.continuation[earlier.map_or(Placement::COUNT, Placement::index)]
        };
        QuietScores {
            by_points: &self.quiet[side.index()],
            after: [after(context[0]), after(context[1])],
        }
    }

    /// Rewards a quiet move, whatever came before it.
    #[inline(always)]
    pub fn reward_points(&mut self, side: Color, mv: Move, bonus: i32) {
        self.quiet[side.index()][mv.from().index()][mv.to().index()].add(bonus);
    }

    #[inline(always)]
    pub fn reward_quiet(&mut self, piece: Piece, mv: Move, context: Context, bonus: i32) {
        self.reward_points(piece.color(), mv, bonus);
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

    /// Rewards a move of either sort, or with a negative bonus penalises it.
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
