//! The search of self-play, which has a few hundred nodes a move and so can afford no overhead.
//!
//! Its root is an ordinary node of the tree: it keeps no list of moves, reports nothing, and does
//! not look ahead for forfeits.

use std::sync::Arc;

use chuhe_core::board::{Move, Placement};
use chuhe_core::cpu::{Cpu, with_cpu};
use chuhe_core::rules::{Game, History};

use super::node::{Expect, Query};
use super::ordering::Context;
use super::searcher::{Job, Memory, Searcher};
use super::{MAX_DEPTH, Score};
use crate::eval::Net;

/// A node looks at its parent's frame, so the root stands one ply down.
const ROOT_PLY: usize = 1;
/// An iteration is abandoned at this many times the nodes asked for.
const OVERRUN: u64 = 6;
/// From this depth on, an iteration first looks within this many points of the last score.
const WINDOW_DEPTH: i32 = 3;
const WINDOW: i32 = 30;

/// Keeps its table and histories from game to game, which orders the moves of a tiny search well.
pub struct QuickSearch {
    job: Job,
    memory: Memory,
}

impl QuickSearch {
    pub fn new(net: Arc<Net>) -> Self {
        Self { job: Job::unlimited(Game::default().history), memory: Memory::new(net) }
    }

    /// Forgets all scores, and keeps the order of moves.
    pub fn set_net(&mut self, net: Arc<Net>) {
        let old = std::mem::replace(&mut self.memory, Memory::new(net));
        self.memory.histories = old.histories;
        self.job.table.clear();
    }

    /// The best move and its score, after the iteration that passes `nodes`. The game must not be
    /// over. The move limit is ignored, since a net cannot see how near it is.
    pub fn search(&mut self, history: &History, nodes: u64) -> (Move, Score) {
        let job = &mut self.job;
        job.history = history.recent();
        job.history.rules.move_limit = 0;
        (job.limits.nodes, job.nodes) = (Some(nodes.saturating_mul(OVERRUN)), 0.into());
        job.table.grow_older();
        with_cpu!(job.backend, cpu => Searcher::new(cpu, job, &mut self.memory).deepen_quickly(nodes))
    }
}

impl<C: Cpu> Searcher<'_, C> {
    fn deepen_quickly(&mut self, nodes: u64) -> (Move, Score) {
        // So few plies cannot make up for a missed move: pruning there halves what a node is worth.
        self.keeps_principal_wide = true;
        let last_point = self.history.now().last_move.map(Move::to);
        let placed = last_point
            .and_then(|point| Some(Placement::new(self.position().piece_at(point)?, point)));
        self.frames[ROOT_PLY].context = Context::NONE.then(placed);
        let (mut best, mut score) = (None, Score::DRAW);
        for depth in 1..=MAX_DEPTH as i32 {
            self.root_depth = depth;
            let guess = Some(score).filter(|last| depth >= WINDOW_DEPTH && !last.is_decisive());
            let found = self.search_around(guess);
            // A move that an unfinished iteration prefers has beaten the last one's.
            best = self.memory.lines[ROOT_PLY].first().copied().or(best);
            if self.stopped {
                break;
            }
            score = found.advanced(ROOT_PLY as i32);
            if self.nodes >= nodes || self.nodes == 0 {
                break;
            }
        }
        // A mate that the table knows comes back without a line.
        let remembered = || self.legal_table_move(self.table.probe(self.key(), ROOT_PLY));
        (best.or_else(remembered).unwrap_or_else(|| self.position().legal_moves()[0]), score)
    }

    /// An edge of the window that the score passes is dropped altogether.
    fn search_around(&mut self, guess: Option<Score>) -> Score {
        let (lowest, highest) = (-Score::INFINITE, Score::INFINITE);
        let (alpha, beta) = guess.map_or((lowest, highest), |at| (at - WINDOW, at + WINDOW));
        let (depth, expect) = (self.root_depth, Expect::Principal);
        let mut query = Query { alpha, beta, depth, ply: ROOT_PLY, expect, excluded: None };
        loop {
            match self.search(query) {
                score if self.stopped => return score,
                score if score <= query.alpha => query.alpha = lowest,
                score if score >= query.beta => query.beta = highest,
                score => return score,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::testing::{any_position, seeded};
    use chuhe_core::rules::Rules;
    use proptest::prelude::*;

    use super::*;

    fn search(fen: &str) -> (Move, Score) {
        let history = History::new(fen.parse().unwrap(), Rules::default());
        QuickSearch::new(Net::embedded()).search(&history, 200)
    }

    #[test]
    fn a_mate_counts_from_the_root() {
        assert_eq!(search("3k5/R8/9/9/9/9/9/9/9/1R2K4 w").1, Score::mate_at(1));
    }

    #[test]
    fn a_score_does_not_fade_near_the_move_limit() {
        let at = |plies| search(&format!("2bak4/4a4/4b4/9/9/9/9/9/RN7/5K3 w - - {plies} 70")).1;
        assert!(at(119) > Score::DRAW + 200 && at(119) == at(0));
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn the_move_is_legal_even_when_the_table_already_knows_the_answer(
            position in any_position(),
            nodes in 0..300u64,
        ) {
            let history = History::new(position.clone(), Rules::default());
            prop_assume!(history.outcome().is_none());
            let mut search = QuickSearch::new(Net::embedded());
            for _ in 0..3 {
                prop_assert!(position.is_legal(search.search(&history, nodes).0));
            }
        }
    }
}
