//! Searching a node's moves.

use std::ops::ControlFlow::{self, Break, Continue};

use chuhe_core::board::Move;
use chuhe_core::cpu::Cpu;

use super::node::{Expect, Node, Query};
use super::ordering::Histories;
use super::picker::Picker;
use super::pruning::Singularity;
use super::searcher::Searcher;
use super::{Score, params};

/// A move about to be searched.
pub struct Candidate {
    pub mv: Move,
    /// 1 for the first move of its node.
    pub number: i32,
    pub captures: bool,
    pub checks: bool,
    pub history: i32,
}

/// The best that a node's moves achieved.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: Score,
    /// `None` unless a move beat alpha.
    pub mv: Option<Move>,
}

/// At most this many failed moves get a history penalty for coming before the best.
const MAX_BLAMED: usize = 24;

impl<C: Cpu> Searcher<'_, C> {
    /// Breaks with the score of a multi-cut, which rests on too shallow a search to be stored.
    #[inline(always)]
    pub fn search_moves(&mut self, node: &Node) -> ControlFlow<Score, Best> {
        let Query { mut alpha, beta, ply, expect, excluded, .. } = node.query;
        let mut picker = Picker::new(node.table_move, self.frames[ply].killer, self.context(ply));
        let mut best = Best { score: -Score::INFINITE, mv: None };
        let (mut failed, mut failures) = ([None; MAX_BLAMED], 0);
        let is_wide = self.keeps_principal_wide && expect == Expect::Principal;
        let (mut number, may_prune) = (0, !is_wide && self.has_waiting_moves());

        while let Some(mv) = picker.next(self.cpu, self.history.position(), &self.memory.histories)
        {
            if Some(mv) == excluded {
                continue;
            }
            number += 1;
            let candidate = self.candidate(mv, number, ply);
            if may_prune && !best.score.is_loss() && self.prune_move(node, &candidate, &mut picker)
            {
                continue;
            }
            // Not before the pruning: a prefetch that misses the TLB stalls some processors.
            self.prefetch(mv);
            let mut extension = 0;
            if Some(mv) == node.table_move {
                match self.singularity(node, mv) {
                    Singularity::Extend(plies) => extension = plies,
                    Singularity::Cutoff(score) => return Break(score),
                }
            }
            // The null move and the singular test may have used up the limits.
            if self.stopped {
                return Continue(best);
            }
            let score = self.search_move(node, &candidate, alpha, extension);
            if self.stopped {
                return Continue(best);
            }
            best.score = best.score.max(score);
            if score > alpha {
                (alpha, best.mv) = (score, Some(mv));
                if expect == Expect::Principal {
                    self.extend_line(ply, mv);
                }
                if score >= beta {
                    self.learn_from_cutoff(node, mv, &failed[..failures]);
                    best.score = dampen_fail_high(score, beta, node.query.depth);
                    break;
                }
            } else if failures < MAX_BLAMED {
                failed[failures] = Some(mv);
                failures += 1;
            }
        }
        if number == 0 {
            // Having no move loses, in check or not.
            best.score = if excluded.is_some() { alpha } else { -Score::mate_at(ply) };
        }
        Continue(best)
    }

    #[inline(always)]
    pub fn candidate(&self, mv: Move, number: i32, ply: usize) -> Candidate {
        let (position, histories) = (self.position(), &self.memory.histories);
        let captures = position.is_capture(mv);
        let history = if captures {
            histories.capture(position, mv)
        } else {
            histories.quiets(position.turn(), self.context(ply)).of(position.mover(mv), mv)
        };
        Candidate { mv, number, captures, checks: position.gives_check(mv), history }
    }

    /// Principal-variation search: a later move is scouted, at first less deeply, and gets the
    /// full window only if it beats alpha.
    #[inline(always)]
    pub fn search_move(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        alpha: Score,
        extension: i32,
    ) -> Score {
        let Query { beta, depth, ply, expect, .. } = node.query;
        let (first, principal) = (candidate.number == 1, expect == Expect::Principal);
        let mut full_depth = depth - 1 + extension;
        let scout = |depth, expect| Query::scout(-alpha, depth, ply + 1, expect);
        let reduction = self.reduction(node, candidate);
        self.make(candidate.mv, candidate.checks, ply);

        let mut score = alpha;
        if !first && depth >= 2 {
            let reduced = (full_depth - reduction).max(1);
            self.frames[ply].reduction = full_depth - reduced;
            score = -self.search(scout(reduced, Expect::Cut));
            self.frames[ply].reduction = 0;
            if score > alpha && reduced < full_depth {
                full_depth += i32::from(score > alpha + params::deeper_margin());
                full_depth -= i32::from(score < alpha + params::shallower_margin());
                if reduced < full_depth {
                    score = -self.search(scout(full_depth, expect.of_scout()));
                }
            }
        } else if !(first && principal) {
            score = -self.search(scout(full_depth, expect.of_scout()));
        }
        if principal && (first || score > alpha) {
            score = -self.search(Query { alpha: -beta, ..scout(full_depth, Expect::Principal) });
        }
        self.unmake();
        score
    }

    #[inline(always)]
    fn learn_from_cutoff(&mut self, node: &Node, refutation: Move, failed: &[Option<Move>]) {
        let Query { depth, ply, .. } = node.query;
        let bonus = Histories::bonus(depth);
        let (context, position) = (self.context(ply), self.history.position());
        self.frames[ply].cutoffs = self.frames[ply].cutoffs.saturating_add(1);
        let quiet = !position.is_capture(refutation);
        if quiet {
            self.frames[ply].killer = Some(refutation);
        }
        self.memory.histories.reward(position, refutation, context, bonus);
        // A capture's success says nothing against the quiet moves.
        for &mv in failed.iter().flatten().filter(|&&mv| quiet || position.is_capture(mv)) {
            self.memory.histories.reward(position, mv, context, -bonus);
        }
    }
}

/// A shallow search overstates by how much a move beats beta.
#[inline(always)]
fn dampen_fail_high(score: Score, beta: Score, depth: i32) -> Score {
    if score.is_decisive() || beta.is_decisive() {
        return score;
    }
    score - (score.points() - beta.points()) / (depth + 1)
}
