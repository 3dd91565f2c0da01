//! Decides an ending exactly, given all three hands.

use std::cmp::Reverse;

use super::position::{Position, Role};
use crate::rules::{Cards, Play, for_each_play};

const TABLE_BITS: u32 = 14;

pub struct Solver {
    /// Solved positions, stored whole so that no collision can spoil a proof.
    table: Vec<Option<(Position, bool)>>,
    /// The plays of every node on the current path.
    plays: Vec<Play>,
    nodes_left: u32,
}

impl Solver {
    pub fn new() -> Self {
        Self { table: vec![None; 1 << TABLE_BITS], plays: Vec::new(), nodes_left: 0 }
    }

    /// Whether `role`'s side wins with best play, or `None` if `nodes` do not settle it.
    pub fn wins(&mut self, position: Position, role: Role, nodes: u32) -> Option<bool> {
        self.nodes_left = nodes;
        self.plays.clear();
        Some(self.landlord_wins(position)? == (role == Role::Landlord))
    }

    fn landlord_wins(&mut self, position: Position) -> Option<bool> {
        if let Some(winner) = position.winner() {
            return Some(winner == Role::Landlord);
        }
        let slot = slot(&position);
        if let Some((solved, result)) = self.table[slot]
            && solved == position
        {
            return Some(result);
        }
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        let goal = position.turn == Role::Landlord;
        let result = self.can_force(position, goal)? == goal;
        self.table[slot] = Some((position, result));
        Some(result)
    }

    fn can_force(&mut self, position: Position, goal: bool) -> Option<bool> {
        let (hand, start) = (position.hand(), self.plays.len());
        let lead = position.lead.map(|(_, play)| play);
        for_each_play(hand, lead, &mut |play| self.plays.push(play));
        // Plays that leave the fewest ranks tend to win soonest.
        self.plays[start..].sort_unstable_by_key(|play| {
            let ranks_left = (hand - play.cards()).with_at_least(1).count();
            (ranks_left, Reverse(play.cards().len()), play.top())
        });
        let mut forced = false;
        for index in start..self.plays.len() {
            forced = self.landlord_wins(position.after(Some(self.plays[index])))? == goal;
            if forced {
                break;
            }
        }
        self.plays.truncate(start);
        Some(forced || (lead.is_some() && self.landlord_wins(position.after(None))? == goal))
    }
}

fn slot(position: &Position) -> usize {
    let (by, lead) = position.lead.map_or((0, 0), |(by, play)| (by as u64, play.cards().bits()));
    let words = position.hands.map(Cards::bits).into_iter().chain([lead, by, position.turn as u64]);
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (words.fold(0, mix) >> (64 - TABLE_BITS)) as usize
}
