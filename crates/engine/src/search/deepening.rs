//! The root: iterative deepening, aspiration windows and several best lines.

use std::cmp::Reverse;

use chuhe_core::board::Move;
use chuhe_core::cpu::{Cpu, with_cpu};

use super::node::{Expect, Node, Query};
use super::searcher::{Job, Memory, Searcher};
use super::time::Trend;
use super::{Analysis, Bound, Entry, Line, MAX_DEPTH, Score, params};

/// An only move is searched this deep, for a score and a reply to ponder on.
const ONLY_MOVE_DEPTH: u32 = 6;
/// A mate counts as proven once the search is this many plies deeper than twice its length.
const MATE_PROOF_MARGIN: u32 = 6;

struct RootMove {
    line: Line,
    /// Orders the moves within an iteration; the lowest score marks one that fell short.
    rank: Score,
    nodes: u64,
    /// Whether it has been seen to win or lose by rule, and so is searched strictly.
    is_strict: bool,
}

/// Runs one thread's share of a job. Only the leading thread is given `report`, and only it
/// decides when the search has done enough.
pub fn run(
    job: &Job,
    memory: &mut Memory,
    leaning: i32,
    report: Option<&mut dyn FnMut(&Analysis)>,
) -> Analysis {
    with_cpu!(job.backend, cpu => {
        let mut searcher = Searcher::new(cpu, job, memory);
        searcher.leaning = leaning;
        searcher.deepen(report)
    })
}

impl<C: Cpu> Searcher<'_, C> {
    fn deepen(&mut self, mut report: Option<&mut dyn FnMut(&Analysis)>) -> Analysis {
        let unsearched = |&mv: &Move| RootMove {
            line: Line { moves: vec![mv], score: -Score::INFINITE, depth: 0 },
            rank: -Score::INFINITE,
            nodes: 0,
            is_strict: false,
        };
        let mut moves: Vec<_> = self.job.root_moves.iter().map(unsearched).collect();
        let wanted = self.job.limits.lines.clamp(1, moves.len());
        let mut trend = Trend::new(self.table.probe(self.key(), 0).map(|entry| entry.score));
        self.memory.histories.grow_older();
        self.frames[0].eval = (!self.history.now().in_check).then(|| self.evaluate(0));

        for depth in 1..=self.job.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            self.root_depth = depth as i32;
            self.poll();
            for first in 0..wanted {
                self.aspirate(&mut moves[first..]);
            }
            moves[..wanted].sort_by_key(|root| Reverse((root.line.depth, root.line.score)));
            if self.stopped {
                break;
            }
            if report.is_some() {
                moves[..wanted].iter_mut().for_each(|root| self.complete(&mut root.line));
            }
            self.store_root(&moves[0].line);
            let Some(report) = &mut report else { continue };
            report(&self.analysis(&moves[..wanted]));
            trend.follow(&moves[0].line, moves[0].nodes as f64 / self.nodes.max(1) as f64);
            if self.has_done_enough(&moves, &trend) {
                break;
            }
        }
        moves[..wanted].iter_mut().for_each(|root| self.complete(&mut root.line));
        self.analysis(&moves[..wanted])
    }

    /// Brings the best of `moves` to the front, searching with a window around its last score
    /// and widening that until the score falls inside.
    fn aspirate(&mut self, moves: &mut [RootMove]) {
        let guess = moves[0].line.score;
        let narrow = self.root_depth >= params::aspiration_depth() && !guess.is_decisive();
        let mut delta = params::aspiration_window() + guess.points().abs() / 32;
        let widened = |score: Score, delta: i32| match score + delta {
            edge if narrow && !edge.is_decisive() && !score.is_decisive() => edge,
            _ if delta < 0 => -Score::INFINITE,
            _ => Score::INFINITE,
        };
        let (mut alpha, mut beta) = (widened(guess, -delta), widened(guess, delta));
        let mut depth = self.root_depth;
        while !self.stopped {
            let query =
                Query { alpha, beta, depth, ply: 0, expect: Expect::Principal, excluded: None };
            let score = self.cpu.run(
                #[inline(always)]
                || self.search_root(query, moves),
            );
            moves.sort_by_key(|root| Reverse(root.rank));
            delta += delta * params::aspiration_growth_percent() / 100;
            if score <= alpha {
                // The top of the window is out of reach now, and a narrow one is cheaper.
                if !alpha.is_decisive() && !beta.is_decisive() {
                    beta = Score::estimate((alpha.points() + beta.points()) / 2 + 1);
                }
                (alpha, depth) = (widened(score, -delta), self.root_depth);
            } else if score >= beta {
                // A move that is better than hoped is confirmed more cheaply.
                (beta, depth) =
                    (widened(score, delta), (depth - 1).max(self.root_depth - 3).max(1));
            } else {
                break;
            }
        }
    }

    #[inline(always)]
    fn search_root(&mut self, query: Query, moves: &mut [RootMove]) -> Score {
        let (key, eval) = (self.key(), self.frames[0].eval);
        let node = Node {
            query,
            key,
            entry: None,
            table_move: None,
            eval,
            improving: true,
            principal: true,
        };
        moves.iter_mut().for_each(|root| root.rank = -Score::INFINITE);
        let mut best = -Score::INFINITE;
        for (number, root) in (1..).zip(moves) {
            let (mv, nodes_before) = (root.line.moves[0], self.nodes);
            let alpha = query.alpha.max(best);
            let score = loop {
                self.is_strict = root.is_strict;
                let score = self.search_move(&node, &self.candidate(mv, number, 0), alpha, 0);
                self.is_strict = false;
                let counts = score > alpha || alpha.is_loss();
                if root.is_strict || !counts || score.plies_to_ruling().is_none() {
                    break score;
                }
                root.is_strict = true;
            };
            root.nodes += self.nodes - nodes_before;
            if self.stopped {
                break;
            }
            best = best.max(score);
            if score > alpha {
                self.extend_line(0, mv);
                root.line.moves.clone_from(&self.memory.lines[0]);
                (root.rank, root.line.score, root.line.depth) =
                    (score, score, self.root_depth as u32);
            }
            if score >= query.beta {
                break;
            }
        }
        best
    }

    fn store_root(&self, line: &Line) {
        // With moves left out, the position's own score may be higher.
        let bound = if self.job.limits.moves.is_some() { Bound::Lower } else { Bound::Exact };
        let (best, depth) = (Some(line.moves[0]), self.root_depth);
        self.store(self.key(), 0, Entry { best, score: line.score, depth, bound, principal: true });
    }

    fn has_done_enough(&self, moves: &[RootMove], trend: &Trend) -> bool {
        let (job, best) = (self.job, &moves[0]);
        let Line { score, depth, .. } = best.line;
        let mate_in = score.mate_in().and_then(|moves| u32::try_from(moves).ok());
        if mate_in.zip(job.limits.mate).is_some_and(|(found, wanted)| found <= wanted) {
            return true;
        }
        let (Some(budget), Some(_)) = (job.budget, job.control.clock_time(job.start)) else {
            return false;
        };
        let mate_is_proven = score
            .plies_to_mate()
            .is_some_and(|plies| depth >= 2 * plies as u32 + MATE_PROOF_MARGIN);
        // Time spent pondering counts here, though not against the clock.
        !budget.allows_iteration(job.start.elapsed(), trend)
            || mate_is_proven && job.limits.lines <= 1
            || depth >= ONLY_MOVE_DEPTH && moves.len() == 1 && job.limits.moves.is_none()
    }

    fn analysis(&mut self, moves: &[RootMove]) -> Analysis {
        Analysis {
            lines: moves.iter().map(|root| self.as_shown(&root.line)).collect(),
            nodes: self.publish_nodes(),
            time: self.job.start.elapsed(),
            selective_depth: self.selective_depth,
            table_hits: 0,
        }
    }
}
