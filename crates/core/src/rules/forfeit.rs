//! Looks ahead for losses by repetition, with the arbiter's own judgement.

use super::History;
use crate::board::Move;

/// A third occurrence takes two cycles of at least four plies.
const SHORTEST_DOUBLE_CYCLE: u32 = 8;

impl History {
    /// The legal moves among those allowed, less any that forfeit sooner than another.
    pub fn safest_moves(&mut self, allowed: Option<&[Move]>) -> Vec<Move> {
        const HORIZON: u8 = 6;
        let legal = self.position().legal_moves();
        let allowed = legal.iter().filter(|mv| allowed.is_none_or(|set| set.contains(mv)));
        let lasting: Vec<_> =
            allowed.map(|&mv| (mv, self.forfeits_within(mv, HORIZON).unwrap_or(u8::MAX))).collect();
        let longest = lasting.iter().map(|&(_, plies)| plies).max();
        lasting.into_iter().filter(|&(_, plies)| Some(plies) == longest).map(|(mv, _)| mv).collect()
    }

    /// How soon a legal move loses by repetition: in 1 ply if it completes the cycle itself, in
    /// 2 if a reply can.
    pub fn forfeits_in(&mut self, mv: Move) -> Option<u8> {
        self.forfeits_within(mv, 2)
    }

    /// The same up to `horizon` plies, in which the opponent may force the repetition by checks.
    pub(super) fn forfeits_within(&mut self, mv: Move, horizon: u8) -> Option<u8> {
        let mover = self.position().turn();
        self.push(mv);
        let remaining = match self.repetition() {
            Some(verdict) => (verdict.winner == Some(!mover)).then_some(0),
            None if self.may_repeat_within(horizon - 1) => self.quickest_claim(horizon - 1),
            None => None,
        };
        self.pop();
        remaining.map(|plies| plies + 1)
    }

    fn may_repeat_within(&self, plies: u8) -> bool {
        plies > 0
            && self.now().reversible + u32::from(plies) >= SHORTEST_DOUBLE_CYCLE
            && self.exhaustion().is_none()
    }

    /// How soon the side to move can win by repetition.
    fn quickest_claim(&mut self, horizon: u8) -> Option<u8> {
        let (side, moves) = (self.position().turn(), self.position().legal_moves());
        let claims = moves.iter().filter_map(|&mv| {
            self.push(mv);
            let remaining = match self.repetition() {
                Some(verdict) => (verdict.winner == Some(side)).then_some(0),
                None if self.now().in_check && self.may_repeat_within(horizon - 1) => {
                    self.longest_defence(horizon - 1)
                }
                None => None,
            };
            self.pop();
            remaining.map(|plies| plies + 1)
        });
        claims.min()
    }

    /// How long the side to move lasts, if it has moves and all of them forfeit.
    fn longest_defence(&mut self, horizon: u8) -> Option<u8> {
        let mut longest = None;
        for &mv in self.position().legal_moves().iter() {
            longest = longest.max(Some(self.forfeits_within(mv, horizon)?));
        }
        longest
    }
}
