//! Statistics on which moves have proved good, for ordering and reducing.

use bytemuck::Zeroable;
use chuhe_core::board::{Color, Move, Piece, Placement, Position, Square};
use chuhe_core::memory::prefetch;

use super::params;

/// The placements made one to four plies ago, sixteen bits each, the latest lowest.
#[derive(Clone, Copy)]
pub struct Context(u64);

impl Context {
    /// Stands for a pass, and for what came before the root.
    const NO_MOVE: usize = Placement::COUNT;
    pub const NONE: Self = Self(Self::NO_MOVE as u64 * 0x1_0001_0001_0001);

    /// One ply later.
    #[inline(always)]
    pub fn then(self, placed: Option<Placement>) -> Self {
        Self(self.0 << 16 | placed.map_or(Self::NO_MOVE, Placement::index) as u64)
    }

    /// The index of the placement `back` plies before the latest, or the number of placements if
    /// there was none.
    #[inline(always)]
    pub fn index(self, back: usize) -> usize {
        usize::from((self.0 >> (16 * back)) as u16)
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::NONE
    }
}

/// How many quarters of a bonus go to a move's record after each of those.
const CONTEXT_SHARES: [i32; 4] = [4, 4, 1, 3];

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
    after: [&'a [HistoryScore; Placement::COUNT]; 4],
}

impl QuietScores<'_> {
    /// For pruning and reducing.
    #[inline(always)]
    pub fn of(&self, piece: Piece, mv: Move) -> i32 {
        let placed = Placement::new(piece, mv.to()).index();
        self.by_points[mv.from().index()][mv.to().index()].get()
            + self.after[0][placed].get()
            + self.after[1][placed].get()
    }

    /// For ordering, where the faint evidence of older moves helps too.
    #[inline(always)]
    pub fn rank(&self, piece: Piece, mv: Move) -> i32 {
        let placed = Placement::new(piece, mv.to()).index();
        self.of(piece, mv) + self.after[2][placed].get() / 2 + self.after[3][placed].get()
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
        let after = |back| &self.continuation[context.index(back)];
        QuietScores {
            by_points: &self.quiet[side.index()],
            after: [after(0), after(1), after(2), after(3)],
        }
    }

    /// Starts loading the records of `side`'s replies to the last move. The node's siblings have
    /// just used those for the earlier moves.
    #[inline(always)]
    pub fn prefetch(&self, side: Color, context: Context) {
        const PER_SIDE: usize = Placement::COUNT / 2;
        const PER_CACHE_LINE: usize = 64 / size_of::<HistoryScore>();
        let replies = &self.continuation[context.index(0)][side.index() * PER_SIDE..][..PER_SIDE];
        for line in 0..PER_SIDE.div_ceil(PER_CACHE_LINE) {
            prefetch(&replies[line * PER_CACHE_LINE]);
        }
    }

    /// Lets the records that know no context fade, as a new position is searched.
    pub fn grow_older(&mut self) {
        for score in self.quiet.as_flattened_mut().as_flattened_mut() {
            score.0 -= (score.get() * params::history_fade_percent() / 100) as i16;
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
        self.reward_in_context(piece, mv, context, bonus);
    }

    /// Rewards a quiet move only as a sequel to the moves before it.
    #[inline(always)]
    pub fn reward_in_context(&mut self, piece: Piece, mv: Move, context: Context, bonus: i32) {
        let placed = Placement::new(piece, mv.to()).index();
        for (back, share) in CONTEXT_SHARES.into_iter().enumerate() {
            if context.index(back) < Context::NO_MOVE {
                self.continuation[context.index(back)][placed].add(bonus * share / 4);
            }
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
