//! Correction history: how far the search has tended to differ from the net in like positions.

use bytemuck::Zeroable;
use chuhe_core::board::{Bitboard, Color, Kind, Placement, Position};

use super::ordering::{Context, HistoryScore};
use super::params;

const SLOT_BITS: u32 = 13;
const MOVE_SLOT_BITS: u32 = 15;

#[derive(Zeroable)]
pub struct Corrections {
    /// One table for each way in which positions can be alike, by slot and side to move.
    by_pieces: [[[HistoryScore; 2]; 1 << SLOT_BITS]; 3],
    /// By the last move, with the one before it and with the same side's one before it.
    by_moves: [[HistoryScore; 1 << MOVE_SLOT_BITS]; 2],
}

impl Corrections {
    /// Points to add to the net's score.
    #[inline(always)]
    pub fn get(&self, position: &Position, context: Context) -> i32 {
        let (slots, side) = (slots(position), position.turn().index());
        let tally = |table: usize| self.by_pieces[table][slots[table]][side].get();
        let by_pieces = (tally(0) + tally(1) + tally(2)) * params::correction_weight();
        let after = |table: usize| self.by_moves[table][move_slot(context, table + 1)].get();
        let by_moves = (after(0) + after(1)) * params::correction_move_weight();
        (by_pieces + by_moves) / HistoryScore::LIMIT
    }

    /// Learns that a search of `depth` found `error` points more than the corrected score.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, context: Context, depth: i32, error: i32) {
        let bonus = (error * depth).clamp(-HistoryScore::LIMIT / 4, HistoryScore::LIMIT / 4);
        for (earlier, table) in (1..).zip(&mut self.by_moves) {
            table[move_slot(context, earlier)].add(bonus);
        }
        for (table, slot) in self.by_pieces.iter_mut().zip(slots(position)) {
            table[slot][position.turn().index()].add(bonus);
        }
    }
}

/// The slow pieces' formation, then each side's chariots, horses and cannons.
#[inline(always)]
fn slots(position: &Position) -> [usize; 3] {
    let majors = position.majors();
    let slow = position.occupied().without(majors | position.of_kind(Kind::General));
    let army = |color| slot(majors & position.of_color(color));
    [slot(slow), army(Color::Red), army(Color::Black)]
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
    let index = |back: usize| context[back].map_or(Placement::COUNT, Placement::index) as u32;
    ((index(0) << 10 | index(earlier)).wrapping_mul(0x9e37_79b9) >> (32 - MOVE_SLOT_BITS)) as usize
}
