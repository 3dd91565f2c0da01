//! The search of captures and evasions that settles a position before it is evaluated.

use chuhe_core::board::Move;
use chuhe_core::cpu::Cpu;

use super::move_loop::Best;
use super::picker::Picker;
use super::searcher::Searcher;
use super::{Bound, Entry, Score, exchange, params};

impl<C: Cpu> Searcher<'_, C> {
    #[inline(always)]
    pub fn quiesce(&mut self, alpha: Score, beta: Score, ply: usize) -> Score {
        self.cpu.run(
            #[inline(always)]
            move || self.quiesce_node(alpha, beta, ply),
        )
    }

    #[inline(always)]
    fn quiesce_node(&mut self, alpha: Score, beta: Score, ply: usize) -> Score {
        if let Some(score) = self.verdict(ply) {
            return score;
        }
        // Evaluating first gives the table's line time to arrive.
        let mut standing =
            if self.history.now().in_check { None } else { Some(self.evaluate(ply)) };
        let key = self.key();
        let entry = self.probe(key, ply);
        if let Some(mate) = self.known_mate(entry, ply) {
            return mate;
        }
        if let Some(defeat) = self.known_defeat(entry, ply)
            && (alpha + 1 == beta || self.confirms_defeat())
        {
            return defeat;
        }
        if let Some(entry) = entry {
            if alpha + 1 == beta && entry.settles(beta) && !self.nears_move_limit() {
                return entry.score;
            }
            if standing.is_some_and(|eval| entry.settles(eval)) && !entry.score.is_decisive() {
                standing = Some(entry.score);
            }
        }
        if let Some(standing) = standing {
            if !self.has_waiting_moves() && self.is_stalemate() {
                return -Score::mate_at(ply);
            }
            if standing >= beta {
                return standing;
            }
        }

        let table_move = self.legal_table_move(entry);
        let best = self.search_forcing_moves(standing, table_move, alpha, beta, ply);
        if !self.stopped {
            let bound = if best.score >= beta { Bound::Lower } else { Bound::Upper };
            let principal = entry.is_some_and(|entry| entry.principal);
            self.store(
                key,
                ply,
                Entry { best: best.mv, score: best.score, depth: 0, bound, principal },
            );
        }
        best.score
    }

    #[inline(always)]
    fn is_stalemate(&self) -> bool {
        self.cpu.run(
            #[inline(always)]
            || self.position().count_moves() == 0,
        )
    }

    /// `standing` is the score for making no capture, which a side in check does not have.
    #[inline(always)]
    fn search_forcing_moves(
        &mut self,
        standing: Option<Score>,
        table_move: Option<Move>,
        alpha: Score,
        beta: Score,
        ply: usize,
    ) -> Best {
        let table_move =
            table_move.filter(|&mv| standing.is_none() || self.position().is_capture(mv));
        let mut picker = Picker::new(table_move, None, self.context(ply));
        let mut best = Best { score: standing.unwrap_or(-Score::mate_at(ply)), mv: None };
        let last_capture = self.frames[ply - 1].played.filter(|&(_, _, captured)| captured);
        let contested = last_capture.map(|(mv, ..)| mv.to());
        let mut tried = 0;
        loop {
            // Evasions are tried only until one is known to avoid mate.
            if !best.score.is_loss() {
                picker.skip_quiets();
                picker.skip_bad_captures();
            }
            let position = self.history.position();
            let Some(mv) = picker.next(self.cpu, position, &self.memory.histories) else {
                return best;
            };
            self.prefetch(mv);
            let checks = position.gives_check(mv);
            if let Some(standing) = standing.filter(|_| !checks) {
                if tried >= params::quiescence_moves() && Some(mv.to()) != contested {
                    continue;
                }
                let hope =
                    standing + exchange::worth(position, mv.to()) + params::quiescence_futility();
                if hope <= alpha {
                    best.score = best.score.max(hope);
                    continue;
                }
            }
            tried += 1;
            self.make(mv, checks, ply);
            let score = -self.quiesce(-beta, -alpha.max(best.score), ply + 1);
            self.unmake();
            if score > best.score {
                best = Best { score, mv: Some(mv).filter(|_| score > alpha) };
            }
            if score >= beta || self.stopped {
                return best;
            }
        }
    }
}
