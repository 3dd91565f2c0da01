//! The whole line of a mate.
//!
//! A mate that comes from the table has no line, and the table may have lost parts of its proof.
//! Those are searched again. The line may turn out shorter than the score said, which then follows
//! it.

use std::collections::BinaryHeap;

use chuhe_core::board::Move;
use chuhe_core::cpu::Cpu;

use super::node::{Expect, Query};
use super::ordering::Context;
use super::searcher::Searcher;
use super::{Bound, Entry, Line, MAX_PLY, Score};

/// The nodes that one line may take: this many, and a share of the search so far.
const LEAST_EFFORT: u64 = 50_000;
const EFFORT_SHARE: u64 = 4;
/// Steps along lines, which cost time even when the search has stopped.
const MOST_STEPS: u32 = 4000;
/// A node looks at its parent's frame, so a search for a lost part starts one ply down.
const PROOF_PLY: usize = 1;

struct Effort {
    until_nodes: u64,
    steps: u32,
}

/// What is known of the mate that follows a defence. Of equal length, the later is nearer an answer.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Sequel {
    Unknown,
    Starts(Move),
    Whole(Vec<Move>),
}

impl<C: Cpu> Searcher<'_, C> {
    /// Leads a line from the root on to its mate, if it scores as one.
    pub fn complete(&mut self, line: &mut Line) {
        let Some(plies) = line.score.plies_to_mate().filter(|_| line.depth > 0) else { return };
        if self.is_whole(line) || plies as usize > 2 * MAX_PLY {
            return;
        }
        let until_nodes = self.nodes + LEAST_EFFORT + self.nodes / EFFORT_SHARE;
        let effort = &mut Effort { until_nodes, steps: MOST_STEPS };
        let (first, within) = (line.moves[0], plies as usize - 1);
        // The first iteration would not heed the clock.
        let root_depth = self.root_depth;
        self.root_depth = root_depth.max(2);
        let rest = self.after(first, |this| match line.score.is_win() {
            true => this.longest_defence(within, effort),
            false => {
                let (mv, plies) = this.find_attack(within, effort)?;
                this.attack_with(mv, plies, effort)
            }
        });
        self.root_depth = root_depth;
        self.memory.evaluator.start(self.cpu, self.history.position());
        if let Some(rest) = rest {
            line.moves = [&[first], &rest[..]].concat();
            let mate = Score::mate_at(line.moves.len());
            line.score = if line.score.is_win() { mate } else { -mate };
        }
    }

    /// A mate that cannot be shown is reported as the greatest of estimates.
    pub fn as_shown(&self, line: &Line) -> Line {
        let is_unproven = line.score.plies_to_mate().is_some()
            && !self.is_whole(line)
            && !self.ends_in_table(line);
        let score = if is_unproven { Score::estimate(line.score.points()) } else { line.score };
        Line { score, ..line.clone() }
    }

    fn is_whole(&self, line: &Line) -> bool {
        let end = || self.position().after_all(&line.moves);
        line.score.plies_to_mate() == Some(line.moves.len() as i32) && end().count_moves() == 0
    }

    fn after<T>(&mut self, mv: Move, work: impl FnOnce(&mut Self) -> T) -> T {
        self.history.push(mv);
        let result = work(self);
        self.history.pop();
        result
    }

    /// The line of a side that is mated within so many plies. A defence is looked into only while
    /// it could be the longest.
    fn longest_defence(&mut self, within: usize, effort: &mut Effort) -> Option<Vec<Move>> {
        effort.steps = effort.steps.checked_sub(1)?;
        if let Some((score, line)) = self.table_mate() {
            let plies = score.plies_to_mate().filter(|_| score.is_loss())? as usize;
            return Some(line.collect::<Vec<_>>())
                .filter(|line| line.len() == plies && plies <= within);
        }
        let moves = self.position().legal_moves();
        if moves.is_empty() {
            return Some(Vec::new());
        }
        let within = within.checked_sub(1)?;
        let recall = |&mv: &Move| match self.known_attack_after(mv) {
            Some((attack, plies)) if plies <= within => (plies, Sequel::Starts(attack), mv),
            _ => (within, Sequel::Unknown, mv),
        };
        let mut defences: BinaryHeap<_> = moves.iter().map(recall).collect();
        loop {
            let (plies, sequel, mv) = defences.pop()?;
            let (plies, sequel) = match sequel {
                Sequel::Whole(rest) => return Some([&[mv], &rest[..]].concat()),
                Sequel::Starts(attack) => {
                    let rest = self.after(mv, |this| this.attack_with(attack, plies, effort))?;
                    (rest.len(), Sequel::Whole(rest))
                }
                Sequel::Unknown => {
                    let (attack, plies) = self.after(mv, |this| this.find_attack(plies, effort))?;
                    (plies, Sequel::Starts(attack))
                }
            };
            defences.push((plies, sequel, mv));
        }
    }

    /// The line of a move that mates within so many plies. The table learns of a shorter one.
    fn attack_with(&mut self, mv: Move, within: usize, effort: &mut Effort) -> Option<Vec<Move>> {
        let rest = self.after(mv, |this| this.longest_defence(within.checked_sub(1)?, effort))?;
        let known = self.table.probe(self.key(), 0);
        let (score, depth) = (Score::mate_at(rest.len() + 1), known.map_or(0, |it| it.depth));
        if known.is_none_or(|known| known.score < score) {
            let entry =
                Entry { best: Some(mv), score, depth, bound: Bound::Lower, principal: true };
            self.table.store(self.key(), 0, entry);
        }
        Some([&[mv], &rest[..]].concat())
    }

    /// A move that mates within so many plies, and how many it takes.
    fn find_attack(&mut self, within: usize, effort: &Effort) -> Option<(Move, usize)> {
        let (alpha, beta) = (Score::mate_at(PROOF_PLY + within) - 1, Score::INFINITE);
        let mut depths = 1..=super::MAX_DEPTH as i32;
        loop {
            if let Some(known) = self.known_attack().filter(|&(_, plies)| plies <= within) {
                return Some(known);
            }
            let depth =
                depths.next().filter(|_| !self.stopped && self.nodes < effort.until_nodes)?;
            self.memory.evaluator.start(self.cpu, self.history.position());
            (self.frames[0].played, self.frames[PROOF_PLY].context) = (None, Context::NONE);
            let (ply, expect) = (PROOF_PLY, Expect::Principal);
            let score = self.search(Query { alpha, beta, depth, ply, expect, excluded: None });
            let found = self.memory.lines[ply].first().copied().zip(score.plies_to_mate());
            if let Some((mv, plies)) = found.filter(|_| score > alpha && !self.stopped) {
                return Some((mv, plies as usize - ply));
            }
        }
    }
}
