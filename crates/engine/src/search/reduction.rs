//! How much less deeply a late move is searched at first.

use chuhe_core::cpu::Cpu;

use super::move_loop::Candidate;
use super::node::{Expect, Node};
use super::params;
use super::searcher::Searcher;

/// Reductions are reckoned in this fraction of a ply.
pub const PLY: i32 = 1024;
/// Logarithms are in this fraction of one, which is too coarse for platforms to disagree.
pub const LOG_ONE: i32 = 64;

impl<C: Cpu> Searcher<'_, C> {
    /// By how many plies a move after the first is searched less deeply at first.
    #[inline(always)]
    pub fn reduction(&self, node: &Node, candidate: &Candidate) -> i32 {
        let when = |condition: bool, amount: i32| i32::from(condition) * amount;
        let table_captures = node.table_move.is_some_and(|mv| self.position().is_capture(mv));
        let refuted = i32::from(self.frames[node.query.ply + 1].cutoffs);
        let is_killer = self.frames[node.query.ply].killer == Some(candidate.mv);
        let invades = !candidate.captures && candidate.mv.to().half() != self.position().turn();
        let fraction = late_reduction(node.query.depth, candidate)
            + self.leaning
            + when(node.query.expect == Expect::Cut, params::reduction_cut_node())
            + when(!node.improving, params::reduction_not_improving())
            + when(table_captures && !candidate.captures, params::reduction_table_capture())
            + when(refuted > params::refuted_siblings(), params::reduction_refuted_siblings())
            - when(node.principal, params::reduction_principal())
            - when(node.query.expect == Expect::Principal, params::reduction_exact())
            - when(is_killer, params::reduction_killer())
            - when(
                self.frames[node.query.ply].hangs && node.eval.is_some(),
                params::reduction_hanging(),
            )
            - when(invades, params::reduction_invasion())
            - when(candidate.captures, params::reduction_capture())
            - when(candidate.checks, params::reduction_check());
        (fraction / PLY).max(0)
    }
}

/// The part of a reduction that rests on depth, lateness and the move's record.
#[inline(always)]
pub fn late_reduction(depth: i32, candidate: &Candidate) -> i32 {
    let product = logarithm(depth) * logarithm(candidate.number);
    params::reduction_base() + params::reduction_growth() * product / (LOG_ONE * LOG_ONE)
        - params::reduction_history() * candidate.history / PLY
}

/// The natural logarithm of a depth or a move's number.
#[inline(always)]
pub fn logarithm(n: i32) -> i32 {
    static LOGS: [u16; 64] = {
        /// e to the power of one unit.
        const STEP: f64 = 1.015_747_708_586_685_7;
        let (mut logs, mut n, mut log, mut next_power) = ([0; 64], 1, 0, STEP);
        while n < 64 {
            while next_power <= n as f64 {
                (log, next_power) = (log + 1, next_power * STEP);
            }
            (logs[n], n) = (log, n + 1);
        }
        logs
    };
    LOGS[(n as usize).min(63)].into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn logarithms_are_rounded_down() {
        for n in 1..64 {
            assert_eq!(logarithm(n), (f64::from(LOG_ONE) * f64::from(n).ln()) as i32);
        }
        assert_eq!([0, 200].map(logarithm), [0, logarithm(63)]);
    }
}
