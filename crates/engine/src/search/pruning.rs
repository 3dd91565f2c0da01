//! What the search may skip, and what deserves a deeper look.

use chuhe_core::board::{Kind, Move};
use chuhe_core::cpu::Cpu;

use super::move_loop::Candidate;
use super::node::{Expect, Node, Query};
use super::picker::Picker;
use super::reduction::{LOG_ONE, PLY, late_reduction, logarithm};
use super::searcher::Searcher;
use super::{Score, exchange, params};

/// What the singular test says of the table's move.
pub enum Singularity {
    /// Search it this many plies deeper, or less deep if negative.
    Extend(i32),
    /// Another move refutes too, so the node needs no search.
    Cutoff(Score),
}

impl<C: Cpu> Searcher<'_, C> {
    /// A score for a node whose evaluation is so far above beta that its moves need no search.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node) -> Option<Score> {
        let Query { beta, depth, ply, expect, excluded, .. } = node.query;
        let eval = node.eval?;
        if expect == Expect::Principal || excluded.is_some() || beta.is_decisive() {
            return None;
        }
        let informed = node.entry.filter(|entry| entry.settles(eval) && !entry.score.is_decisive());
        let estimate = informed.map_or(eval, |entry| entry.score);

        if depth <= params::reverse_futility_depth() && estimate - self.safe_lead(node) >= beta {
            return Some(Score::estimate((estimate.points() + beta.points()) / 2));
        }
        if estimate >= beta && depth >= params::null_move_depth() && self.may_pass(ply) {
            return self.try_null_move(node.query, estimate.points() - beta.points());
        }
        None
    }

    /// The lead over beta that a search of this depth seldom takes away.
    #[inline(always)]
    fn safe_lead(&self, node: &Node) -> i32 {
        let Query { depth, ply, expect, .. } = node.query;
        let per_ply =
            params::reverse_futility_margin() + params::reverse_futility_growth() * depth / 16;
        // A late move has been doubted once already.
        let is_late = self.frames[ply - 1].reduction > 0;
        let percent = if is_late { params::reverse_futility_reduced_percent() } else { 100 };
        let lead = per_ply * depth * percent / 100
            + params::reverse_futility_hanging() * i32::from(self.frames[ply].hangs)
            + params::reverse_futility_surprise() * i32::from(expect == Expect::All)
            - params::reverse_futility_improving() * i32::from(node.improving)
            - params::reverse_futility_offset();
        lead.max(0)
    }

    /// Without a chariot, horse or cannon, having to move is often what loses.
    #[inline(always)]
    pub fn has_waiting_moves(&self) -> bool {
        let position = self.position();
        (position.majors() & position.of_color(position.turn())).any()
    }

    #[inline(always)]
    fn may_pass(&self, ply: usize) -> bool {
        ply >= self.null_move_floor
            && self.frames[ply - 1].played.is_some()
            && self.has_waiting_moves()
    }

    /// If the side to move is well off even after passing, a real move will surely do.
    #[inline(always)]
    fn try_null_move(&mut self, query: Query, lead: i32) -> Option<Score> {
        let Query { beta, depth, ply, .. } = query;
        let reduction = (params::null_move_base() + params::null_move_per_depth() * depth) / PLY
            + (lead / params::null_move_eval_step()).min(3);
        self.frames[ply].played = None;
        self.frames[ply + 1].context = self.context(ply).then(None);
        self.history.push_pass();
        let score = -self.search(Query::scout(-beta + 1, depth - reduction, ply + 1, Expect::All));
        self.history.pop();
        if score < beta {
            return None;
        }
        if depth >= params::null_move_verify_depth() && self.null_move_floor == 0 {
            self.null_move_floor = ply + 1 + (depth - reduction).max(0) as usize * 3 / 4;
            let verified = self.search(Query::scout(beta, depth - reduction, ply, Expect::All));
            self.null_move_floor = 0;
            if verified < beta {
                return None;
            }
        }
        Some(if score.is_decisive() { beta } else { score })
    }

    /// Whether a move after the first is too unpromising to search.
    #[inline(always)]
    pub fn prune_move(&self, node: &Node, candidate: &Candidate, picker: &mut Picker) -> bool {
        let (position, depth) = (self.position(), node.query.depth);
        let allowance = params::late_move_base()
            + params::late_move_principal() * i32::from(node.principal)
            + params::late_move_growth() * depth * depth / 16;
        if node.eval.is_some() && candidate.number >= allowance >> i32::from(!node.improving) {
            picker.skip_quiets();
        }
        let is_futile = |hope: i32| node.eval.is_some_and(|eval| eval + hope <= node.query.alpha);
        // Sacrifices decide many games, so they are given much room.
        let tolerated_loss = if candidate.captures {
            let hope = params::capture_futility_base() + params::capture_futility_margin() * depth;
            if !candidate.checks && is_futile(exchange::worth(position, candidate.mv.to()) + hope) {
                return true;
            }
            if picker.gave_good_capture() {
                return false;
            }
            let record = candidate.history / params::capture_exchange_history();
            (params::capture_exchange_margin() * depth + record).max(0)
        } else if candidate.checks {
            params::check_exchange_margin() * depth
        } else {
            if candidate.history < -params::history_prune_margin() * depth {
                return true;
            }
            let reduced = (depth - (late_reduction(depth, candidate) / PLY)).max(0);
            if reduced <= params::futility_depth()
                && is_futile(self.quiet_hope(node, candidate, reduced))
            {
                return true;
            }
            params::quiet_exchange_margin() * depth
                + params::quiet_exchange_growth() * reduced * reduced
        };
        !exchange::gains(position, candidate.mv, -tolerated_loss)
    }

    /// The most that a quiet move is likely to add to the evaluation, in a search of `depth`.
    #[inline(always)]
    fn quiet_hope(&self, node: &Node, candidate: &Candidate, depth: i32) -> i32 {
        let alpha = node.query.alpha;
        let failed_before = node.entry.is_some_and(|it| it.score <= alpha && it.settles(alpha + 1));
        let moves_general = self.position().mover(candidate.mv).kind() == Kind::General;
        params::futility_base()
            + params::futility_margin() * depth
            + candidate.history / params::futility_history()
            - params::futility_lateness() * logarithm(candidate.number) / LOG_ONE
            - params::futility_failed_before() * i32::from(failed_before)
            - params::futility_general() * i32::from(moves_general)
    }

    /// Tests whether every other move falls well short of the table's.
    #[inline(always)]
    pub fn singularity(&mut self, node: &Node, mv: Move) -> Singularity {
        let Query { beta, depth, ply, expect, .. } = node.query;
        let trusted = node.entry.filter(|entry| {
            entry.depth >= depth - params::singular_entry_lag()
                && entry.bound.is_lower()
                && !entry.score.is_decisive()
        });
        let worth_testing = depth >= params::singular_depth() && (ply as i32) < 2 * self.root_depth;
        let Some(entry) = trusted.filter(|_| worth_testing) else { return Singularity::Extend(0) };

        let bar = entry.score - params::singular_margin() * depth / 16;
        let depth = ((depth - 1) * params::singular_depth_sixteenths() / 16).max(1);
        let is_principal = expect == Expect::Principal;
        let scouting = if is_principal { Expect::All } else { expect };
        let rest = Query { excluded: Some(mv), ..Query::scout(bar, depth, ply, scouting) };
        let score = self.search(rest);
        self.memory.lines[ply].clear();
        if score >= bar.max(beta) && !score.is_decisive() && !is_principal {
            return Singularity::Cutoff(score);
        }
        // A ply more changes the move's verdict about as often at any sort of node. The others'
        // shortfall says whether the node's changes with it.
        let plies = match bar.points() - score.points() {
            ..=0 => -1,
            shortfall => 1 + i32::from(shortfall > params::double_extension_margin()),
        };
        Singularity::Extend(if is_principal { plies.clamp(0, 1) } else { plies })
    }
}
