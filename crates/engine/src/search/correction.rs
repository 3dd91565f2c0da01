//! Correction history: how far the search has tended to differ from the net in like positions.

use bytemuck::Zeroable;
use chuhe_core::board::{Bitboard, Color, Kind, Position};
use chuhe_core::memory::prefetch;

use super::ordering::{Context, HistoryScore};
use super::params;

const SLOT_BITS: u32 = 13;
const MOVE_SLOT_BITS: u32 = 15;

#[derive(Zeroable)]
pub struct Corrections {
    /// By the slow pieces' formation, and by each side's chariots, horses and cannons. Then by the
    /// side to move.
    by_pieces: [[[HistoryScore; 2]; 1 << SLOT_BITS]; 3],
    /// By the last move, with the one before it and with the same side's one before it.
    by_moves: [[HistoryScore; 1 << MOVE_SLOT_BITS]; 2],
}

/// Where the records that bear on one position are.
#[derive(Clone, Copy)]
pub struct Slots {
    by_pieces: [usize; 3],
    side: usize,
    by_moves: [usize; 2],
}

impl Slots {
    #[inline(always)]
    pub fn new(position: &Position, context: Context) -> Self {
        let majors = position.majors();
        let slow = position.occupied().without(majors | position.of_kind(Kind::General));
        let army = |color| slot(majors & position.of_color(color));
        Self {
            by_pieces: [slot(slow), army(Color::Red), army(Color::Black)],
            side: position.turn().index(),
            by_moves: [move_slot(context, 1), move_slot(context, 2)],
        }
    }
}

impl Corrections {
    #[inline(always)]
    fn records(&self, Slots { by_pieces, side, by_moves }: Slots) -> [&HistoryScore; 5] {
        let like = |table: usize| &self.by_pieces[table][by_pieces[table]][side];
        let after = |table: usize| &self.by_moves[table][by_moves[table]];
        [like(0), like(1), like(2), after(0), after(1)]
    }

    #[inline(always)]
    pub fn prefetch(&self, slots: Slots) {
        for record in self.records(slots) {
            prefetch(record);
        }
    }

    /// Points to add to the net's score.
    #[inline(always)]
    pub fn get(&self, slots: Slots) -> i32 {
        let [slow, red, black, reply, follow_up] = self.records(slots);
        let by_pieces = (slow.get() + red.get() + black.get()) * params::correction_weight();
        let by_moves = (reply.get() + follow_up.get()) * params::correction_move_weight();
        (by_pieces + by_moves) / HistoryScore::LIMIT
    }

    /// Learns that a search of `depth` found `error` points more than the corrected score.
    #[inline(always)]
    pub fn learn(&mut self, slots: Slots, depth: i32, error: i32) {
        let bonus = (error * depth).clamp(-HistoryScore::LIMIT / 4, HistoryScore::LIMIT / 4);
        for (table, slot) in self.by_moves.iter_mut().zip(slots.by_moves) {
            table[slot].add(bonus);
        }
        for (table, slot) in self.by_pieces.iter_mut().zip(slots.by_pieces) {
            table[slot][slots.side].add(bonus);
        }
    }
}

#[inline(always)]
fn slot(points: Bitboard) -> usize {
    let (low, high) = (points.bits() as u64, (points.bits() >> 64) as u64);
    let mixed = (low ^ low >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        ^ high.wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed >> (64 - SLOT_BITS)) as usize
}

#[inline(always)]
fn move_slot(context: Context, earlier: usize) -> usize {
    let index = |back: usize| context.index(back) as u32;
    ((index(0) << 10 | index(earlier)).wrapping_mul(0x9e37_79b9) >> (32 - MOVE_SLOT_BITS)) as usize
}
