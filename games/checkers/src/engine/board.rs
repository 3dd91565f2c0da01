//! The position as the search sees it: one hero against all the other players.

use super::cost::Costs;
use crate::rules::{Corner, Hole, Holes, Position, has_won, landings};

/// Who moves at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Hero,
    Rivals,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Hero { Self::Rivals } else { Self::Hero }
    }
}

/// A move by any player, with what it adds to its side's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub gain: i32,
    pub from: Hole,
    pub to: Hole,
    army: u8,
}

struct Army {
    pieces: Holes,
    goal: Corner,
    costs: &'static Costs,
    /// The hero counts as much as all the rivals together.
    weight: i32,
}

pub struct Board {
    /// The hero first.
    armies: Vec<Army>,
    occupied: Holes,
    key: u64,
}

impl Board {
    /// The player to move becomes the hero.
    pub fn new(position: &Position) -> Self {
        let count = position.players().count();
        let army = |offset| {
            let player = (position.turn() + offset) % count;
            let (pieces, goal) = (position.armies()[player], position.goal(player));
            let weight = if offset == 0 { count as i32 - 1 } else { 1 };
            Army { pieces, goal, costs: Costs::towards(goal), weight }
        };
        Self { armies: (0..count).map(army).collect(), occupied: position.occupied(), key: 0 }
    }

    /// Units of score in a hundredth of the hero's row.
    pub fn scale(&self) -> i32 {
        self.armies[0].weight
    }

    /// The hero's lead.
    pub fn lead(&self) -> i32 {
        let cost = |army: &Army| army.weight * army.costs.total(army.pieces);
        self.armies[1..].iter().map(cost).sum::<i32>() - cost(&self.armies[0])
    }

    /// A hash of the changes since the root, and of the side to move.
    pub fn key(&self, side: Side) -> u64 {
        self.key ^ mix(u64::MAX - side as u64)
    }

    pub fn hero_move(&self, from: Hole, to: Hole) -> Candidate {
        self.candidate(0, from, to)
    }

    fn candidate(&self, army: usize, from: Hole, to: Hole) -> Candidate {
        let Army { costs, weight, .. } = self.armies[army];
        Candidate { gain: weight * costs.gain(from, to), from, to, army: army as u8 }
    }

    /// Visits the moves of `side` that do not retreat.
    pub fn for_each_move(&self, side: Side, mut visit: impl FnMut(Candidate)) {
        let armies = if side == Side::Hero { 0..1 } else { 1..self.armies.len() };
        for army in armies {
            let Army { pieces, goal, .. } = self.armies[army];
            for from in pieces.iter() {
                let ahead = landings(from, self.occupied) & goal.beyond(goal.advance(from));
                ahead.iter().for_each(|to| visit(self.candidate(army, from, to)));
            }
        }
    }

    /// Makes a move, or takes it back.
    pub fn toggle(&mut self, mv: Candidate) {
        let ends = Holes::of(mv.from) | Holes::of(mv.to);
        self.armies[usize::from(mv.army)].pieces ^= ends;
        self.occupied ^= ends;
        let key = |hole: Hole| mix(u64::from(mv.army) << 8 | hole.index() as u64);
        self.key ^= key(mv.from) ^ key(mv.to);
    }

    /// The side that would win by `mv` filling a goal, whoever's goal that is.
    pub fn winner_after(&self, mv: Candidate) -> Option<Side> {
        let index = self.armies.iter().position(|army| army.goal.holes().contains(mv.to))?;
        let ends = Holes::of(mv.from) | Holes::of(mv.to);
        let Army { mut pieces, goal, .. } = self.armies[index];
        if index == usize::from(mv.army) {
            pieces ^= ends;
        }
        let side = if index == 0 { Side::Hero } else { Side::Rivals };
        has_won(pieces, (self.occupied ^ ends) - pieces, goal).then_some(side)
    }
}

/// Spreads the bits of a small number over a whole word.
fn mix(number: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    (0..3).fold(number.wrapping_add(2), |bits, _| (bits ^ bits >> 29).wrapping_mul(GOLDEN_RATIO))
}
