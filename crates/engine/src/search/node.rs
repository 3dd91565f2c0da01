//! One node of the alpha-beta tree, step by step.

use std::ops::ControlFlow::{Break, Continue};

use chuhe_core::board::{Key, Move};
use chuhe_core::cpu::Cpu;

use super::correction::Slots;
use super::move_loop::Best;
use super::ordering::Histories;
use super::searcher::Searcher;
use super::{Bound, Entry, Score, params};

/// What the search expects of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    /// An exact score: it is on the principal variation.
    Principal,
    /// A refutation.
    Cut,
    /// No move good enough.
    All,
}

impl Expect {
    /// For a child searched with a null window.
    #[inline(always)]
    pub fn of_scout(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub struct Query {
    pub alpha: Score,
    pub beta: Score,
    pub depth: i32,
    pub ply: usize,
    pub expect: Expect,
    /// A move to leave out, when testing whether it is the only good one.
    pub excluded: Option<Move>,
}

impl Query {
    /// Whether the score is at least `beta`.
    #[inline(always)]
    pub fn scout(beta: Score, depth: i32, ply: usize, expect: Expect) -> Self {
        Self { alpha: beta - 1, beta, depth, ply, expect, excluded: None }
    }
}

/// A query, and what is known before any move is searched.
pub struct Node {
    pub query: Query,
    pub key: Key,
    pub entry: Option<Entry>,
    /// The entry's move, if it is legal.
    pub table_move: Option<Move>,
    /// `None` in check.
    pub eval: Option<Score>,
    /// Whether the evaluation is better than on this side's last turn, or already good enough.
    pub improving: bool,
    /// Whether the position is on the principal variation, or once was.
    pub principal: bool,
}

/// Table scores are not trusted this many plies from the move limit.
const LIMIT_HORIZON: u16 = 6;

impl<C: Cpu> Searcher<'_, C> {
    #[inline(always)]
    pub fn search(&mut self, query: Query) -> Score {
        if query.depth <= 0 {
            return self.quiesce(query.alpha, query.beta, query.ply);
        }
        self.cpu.run(
            #[inline(always)]
            move || self.search_node(query),
        )
    }

    #[inline(always)]
    fn search_node(&mut self, mut query: Query) -> Score {
        let ply = query.ply;
        if let Some(score) = self.verdict(ply) {
            return score;
        }
        // No mate from here can be shorter than one already found nearer the root.
        query.alpha = query.alpha.max(-Score::mate_at(ply));
        query.beta = query.beta.min(Score::mate_at(ply + 1));
        if query.alpha >= query.beta {
            return query.alpha;
        }

        // Evaluating first gives the table's line time to arrive.
        if query.excluded.is_none() {
            self.frames[ply].eval =
                if self.history.now().in_check { None } else { Some(self.evaluate(ply)) };
        }
        let key = self.key();
        let entry = if query.excluded.is_none() { self.probe(key, ply) } else { None };
        if let Some(entry) = entry
            && query.expect != Expect::Principal
            && entry.depth >= query.depth
            && entry.settles(query.beta)
            && !self.nears_move_limit()
        {
            self.reward_table_refutation(entry, query);
            return entry.score;
        }

        let mate = self.known_mate(entry, ply);
        if let Some(mate) = mate {
            if mate >= query.beta {
                return mate;
            }
            // One less, so that a principal node finds the mate's line again.
            query.alpha = query.alpha.max(mate - 1);
        }

        let mut node = self.assess(query, key, entry);
        self.weigh_last_move(&mut node);
        if let Some(score) = self.prune_node(&node) {
            return score;
        }
        self.memory.histories.prefetch(self.position().turn(), self.context(ply));
        node.improving |= node.eval >= Some(query.beta);
        // A node with no move from the table is cheaper to revisit than to search blind.
        if node.table_move.is_none()
            && query.expect != Expect::All
            && query.excluded.is_none()
            && query.depth >= params::internal_iterative_reduction_depth()
        {
            node.query.depth -= 1;
        }

        let best = match self.search_moves(&node) {
            Continue(best) => best,
            Break(multi_cut) => return mate.map_or(multi_cut, |mate| mate.max(multi_cut)),
        };
        if let Some(mate) = mate
            && best.score <= mate.max(query.alpha)
        {
            return mate.max(best.score);
        }
        if !self.stopped && query.excluded.is_none() {
            self.conclude(&node, best);
        }
        best.score
    }

    #[inline(always)]
    pub fn nears_move_limit(&self) -> bool {
        let limit = self.history.rules.move_limit;
        limit > 0 && self.history.now().counted_plies().saturating_add(LIMIT_HORIZON) >= limit
    }

    #[inline(always)]
    fn assess(&mut self, query: Query, key: Key, entry: Option<Entry>) -> Node {
        let ply = query.ply;
        self.frames[ply + 1].killer = None;
        self.frames[ply + 2].cutoffs = 0;
        let eval = self.frames[ply].eval;
        let earlier = |back| self.frames[ply.checked_sub(back)?].eval;
        Node {
            query,
            key,
            entry,
            table_move: self.legal_table_move(entry),
            eval,
            improving: eval > earlier(2).or(earlier(4)),
            principal: query.expect == Expect::Principal || entry.is_some_and(|e| e.principal),
        }
    }

    /// The evaluation is a first opinion of the move that led here. Its change corrects that move's
    /// record, and its lead over beta the move's reduction.
    #[inline(always)]
    pub fn weigh_last_move(&mut self, node: &mut Node) {
        let parent = self.frames[node.query.ply - 1];
        let (Some(before), Some(after), None) = (parent.eval, node.eval, node.query.excluded)
        else {
            return;
        };
        let gain = -after.points() - before.points();
        if let Some((mv, piece, false)) = parent.played {
            let limit = params::history_eval_max();
            let bonus = (gain * params::history_eval_weight()).clamp(-limit, limit);
            self.memory.histories.reward_points(piece.color(), mv, bonus);
            let share = bonus * params::history_eval_context_percent() / 100;
            let context = self.context(node.query.ply - 1);
            self.memory.histories.reward_in_context(piece, mv, context, share);
        }
        if parent.reduction == 0 || node.query.beta.is_decisive() {
            return;
        }
        let lead = after.points() - node.query.beta.points() - params::second_look_lead();
        let depth = &mut node.query.depth;
        if lead >= 0 {
            // A sound sacrifice leaves as large a lead as a blunder does.
            let plies = (lead / params::second_look_step()).min(params::second_look_most());
            *depth = (*depth - plies).max(1);
        } else if parent.reduction >= params::second_look_reduction() {
            *depth += 1;
        }
    }

    #[inline(always)]
    fn reward_table_refutation(&mut self, entry: Entry, query: Query) {
        let position = self.history.position();
        if let Some(mv) = entry.best.filter(|_| entry.score >= query.beta)
            && let Some(piece) = position.piece_at(mv.from())
            && !position.is_capture(mv)
        {
            let bonus = Histories::bonus(query.depth) * params::history_table_percent() / 100;
            let context = self.context(query.ply);
            self.memory.histories.reward_quiet(piece, mv, context, bonus);
        }
    }

    #[inline(always)]
    pub fn legal_table_move(&self, entry: Option<Entry>) -> Option<Move> {
        let mv = entry?.best?;
        if self.position().is_legal(mv) { Some(mv) } else { None }
    }

    /// Keeps what the node has shown.
    #[inline(always)]
    fn conclude(&mut self, node: &Node, best: Best) {
        let Query { beta, depth, ply, .. } = node.query;
        let bound = match best.mv {
            _ if best.score >= beta => Bound::Lower,
            Some(_) => Bound::Exact,
            None => Bound::Upper,
        };
        if bound == Bound::Upper {
            self.reward_refuting_parent(node.query);
        }
        let (score, principal) = (best.score, node.principal);
        let entry = Entry { best: best.mv, score, depth, bound, principal };
        self.store(node.key, ply, entry);

        let position = self.history.position();
        if let Some(eval) = node.eval
            && !score.is_decisive()
            && entry.settles(eval)
            && !best.mv.is_some_and(|mv| position.is_capture(mv))
        {
            let slots = Slots::new(position, self.context(ply));
            self.memory.corrections.learn(slots, depth, score.points() - eval.points());
        }
    }

    #[inline(always)]
    pub fn store(&self, key: Key, ply: usize, mut entry: Entry) {
        // A ruling this near rests on the moves that led here, which another line will not share.
        if entry.score.plies_to_ruling().is_some_and(|at| at <= ply as i32 + 3) {
            entry.bound = Bound::None;
        }
        self.table.store(key, ply, entry);
    }

    /// No move here was good enough, so the quiet move that led here was a good one. That is news
    /// mainly where a refutation was expected.
    #[inline(always)]
    fn reward_refuting_parent(&mut self, Query { depth, ply, expect, .. }: Query) {
        if let Some((mv, piece, false)) = self.frames[ply - 1].played {
            let percent = match expect {
                Expect::Cut => params::history_parent_percent(),
                _ => params::history_expected_parent_percent(),
            };
            let bonus = Histories::bonus(depth) * percent / 100;
            let context = self.context(ply - 1);
            self.memory.histories.reward_quiet(piece, mv, context, bonus);
        }
    }
}
