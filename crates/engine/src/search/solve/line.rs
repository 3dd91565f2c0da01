//! Reading a solution out of a proof.

use std::collections::HashMap;

use chuhe_core::board::Move;

use super::prover::{Finding, Prover, Stopped};

/// For each position of a proof: the length of its mate, and the reply that holds out longest.
type Lengths = HashMap<u64, (u8, Move, Option<Move>)>;

impl Prover {
    /// Best play by both sides, where the shortest mate takes exactly `length` moves.
    pub fn best_line(&mut self, length: u8) -> Result<Vec<Move>, Stopped> {
        let (first, _) = self.proof(length)?;
        self.after(first, |prover| {
            for reply in prover.replies() {
                let rest = prover.after(reply, |prover| match prover.attack(length - 2)? {
                    Finding::Mate(_) => Ok(None),
                    Finding::Floor(_) => prover.best_line(length - 1).map(Some),
                })?;
                if let Some(rest) = rest {
                    return Ok([&[first, reply], &rest[..]].concat());
                }
            }
            Ok(vec![first])
        })
    }

    /// The longest line of a proof that takes at most `length` moves. Either side may have better.
    pub fn proof_line(&mut self, length: u8) -> Result<Vec<Move>, Stopped> {
        let mut lengths = Lengths::new();
        self.measure(length, &mut lengths)?;
        Ok(self.follow(&lengths))
    }

    fn measure(&mut self, at_most: u8, lengths: &mut Lengths) -> Result<u8, Stopped> {
        let key = self.key().0;
        if let Some(known) = lengths.get(&key).filter(|known| known.0 <= at_most) {
            return Ok(known.0);
        }
        let (first, at_most) = self.proof(at_most)?;
        let (rest, reply) = self.after(first, |prover| {
            let mut longest = (0, None);
            for reply in prover.replies() {
                let rest = prover.after(reply, |prover| prover.measure(at_most - 1, lengths))?;
                longest = longest.max((rest, Some(reply)));
            }
            Ok(longest)
        })?;
        lengths.insert(key, (rest + 1, first, reply));
        Ok(rest + 1)
    }

    fn follow(&mut self, lengths: &Lengths) -> Vec<Move> {
        let (_, first, reply) = lengths[&self.key().0];
        let Some(reply) = reply else { return vec![first] };
        let rest = self.after(first, |prover| prover.after(reply, |next| next.follow(lengths)));
        [&[first, reply], &rest[..]].concat()
    }

    /// The first move and length of a known mate, searching again if the table has lost it.
    fn proof(&mut self, at_most: u8) -> Result<(Move, u8), Stopped> {
        self.attack(at_most)?;
        self.table.get(self.key()).mate().filter(|mate| mate.1 <= at_most).ok_or(Stopped)
    }

    fn replies(&mut self) -> Vec<Move> {
        let mut replies = self.history.position().legal_moves().to_vec();
        replies.retain(|&mv| !self.is_barred(mv));
        replies
    }
}
