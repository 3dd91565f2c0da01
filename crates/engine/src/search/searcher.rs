//! One thread's state during a search, and the steps that every kind of node shares.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use chuhe_core::board::{Key, Move, Piece, Placement, Position};
use chuhe_core::cpu::{Backend, Cpu};
use chuhe_core::rules::History;
use web_time::Instant;

use super::correction::{Corrections, Slots};
use super::endgame::Endgame;
use super::ordering::{Context, Histories};
use super::time::Budget;
use super::{Control, Entry, Limits, MAX_PLY, Score, Table};
use crate::eval::{Assessment, Evaluator, Net};

/// The clock and the stop flag are read once in this many nodes.
const POLL_INTERVAL: u64 = 1024;

/// What all threads of one search share.
pub struct Job {
    pub history: History,
    pub root_moves: Vec<Move>,
    pub limits: Limits,
    pub budget: Option<Budget>,
    pub control: Control,
    pub start: Instant,
    pub table: Arc<Table>,
    pub endgame: Option<Endgame>,
    pub backend: Backend,
    pub nodes: AtomicU64,
    /// Set by the leading thread when it is done.
    pub finished: AtomicBool,
}

impl Job {
    /// With a small table of its own, and no root moves: for searching below the root.
    pub fn unlimited(history: History) -> Self {
        Self {
            history,
            root_moves: Vec::new(),
            limits: Limits::default(),
            budget: None,
            control: Control::new(),
            start: Instant::now(),
            table: Arc::new(Table::new(Table::SMALLEST).expect("a small table fits in memory")),
            endgame: None,
            backend: Backend::best(),
            nodes: 0.into(),
            finished: false.into(),
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.budget.is_some_and(|budget| {
            self.control.clock_time(self.start).is_some_and(|t| t >= budget.hard)
        })
    }
}

/// What a thread keeps from one search to the next.
pub struct Memory {
    pub evaluator: Evaluator,
    pub histories: Box<Histories>,
    pub corrections: Box<Corrections>,
    /// The best line found from each ply.
    pub lines: Vec<Vec<Move>>,
}

impl Memory {
    pub fn new(net: Arc<Net>) -> Self {
        Self {
            evaluator: Evaluator::new(net, MAX_PLY),
            histories: bytemuck::zeroed_box(),
            corrections: bytemuck::zeroed_box(),
            lines: vec![Vec::new(); MAX_PLY + 2],
        }
    }
}

/// What a node leaves for the nodes below it.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// `None` in check.
    pub eval: Option<Score>,
    /// As in [`Assessment`], if there is an evaluation.
    pub hangs: bool,
    /// The move being searched, if it is no pass, with its piece and whether it captures.
    pub played: Option<(Move, Piece, bool)>,
    /// The moves that led here.
    pub context: Context,
    /// The last quiet move that refuted a sibling.
    pub killer: Option<Move>,
    /// How many nodes at this ply have failed high since their grandparent began.
    pub cutoffs: u8,
    /// By how many plies the move being searched is reduced.
    pub reduction: i32,
}

pub struct Searcher<'a, C> {
    pub cpu: C,
    pub job: &'a Job,
    pub table: &'a Table,
    pub memory: &'a mut Memory,
    pub history: History,
    pub frames: [Frame; MAX_PLY + 2],
    pub root_depth: i32,
    pub selective_depth: usize,
    /// No null move is tried above this ply, while one is being verified.
    pub null_move_floor: usize,
    /// What this thread adds to every reduction.
    pub leaning: i32,
    /// Whether no move is pruned on the principal line.
    pub keeps_principal_wide: bool,
    /// Whether a win by rule counts only where the arbiter would have to give it.
    pub is_strict: bool,
    pub nodes: u64,
    pub stopped: bool,
    /// How many of `nodes` the job's total already holds.
    published: u64,
    next_poll: u64,
}

impl<'a, C: Cpu> Searcher<'a, C> {
    pub fn new(cpu: C, job: &'a Job, memory: &'a mut Memory) -> Self {
        memory.evaluator.start(cpu, job.history.position());
        Self {
            cpu,
            job,
            table: &job.table,
            memory,
            history: job.history.clone(),
            frames: [Frame::default(); MAX_PLY + 2],
            root_depth: 0,
            selective_depth: 0,
            null_move_floor: 0,
            leaning: 0,
            keeps_principal_wide: false,
            is_strict: false,
            nodes: 0,
            stopped: false,
            published: 0,
            next_poll: 0,
        }
    }

    #[inline(always)]
    pub fn position(&self) -> &Position {
        self.history.position()
    }

    #[inline(always)]
    pub fn key(&self) -> Key {
        let key = table_key(self.position().key(), self.history.now().counted_plies());
        if self.is_strict { self.strict_key(key) } else { key }
    }

    #[inline(always)]
    pub fn probe(&self, key: Key, ply: usize) -> Option<Entry> {
        let entry = self.table.probe(key, ply);
        if self.is_strict { entry.map(Entry::without_ruling) } else { entry }
    }

    #[inline(always)]
    pub fn context(&self, ply: usize) -> Context {
        self.frames[ply].context
    }

    /// Starts loading what is stored of the position after `mv`.
    #[inline(always)]
    pub fn prefetch(&self, mv: Move) {
        let now = self.history.now();
        let counted =
            if now.position.is_capture(mv) { 0 } else { now.counted_plies().saturating_add(1) };
        let key = now.position.key_after(mv);
        self.table.prefetch(table_key(key, counted));
        self.memory.evaluator.prefetch(key);
    }

    #[inline(always)]
    pub fn make(&mut self, mv: Move, gives_check: bool, ply: usize) {
        let now = self.history.now();
        let (piece, captures) = (now.position.mover(mv), now.position.is_capture(mv));
        self.memory.evaluator.push(&now.position, mv);
        self.history.push_known(mv, gives_check);
        self.frames[ply].played = Some((mv, piece, captures));
        self.frames[ply + 1].context = self.context(ply).then(Some(Placement::new(piece, mv.to())));
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[inline(always)]
    pub fn unmake(&mut self) {
        self.history.pop();
        self.memory.evaluator.pop();
    }

    /// Adds this thread's new nodes to the total, and returns that.
    pub fn publish_nodes(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.published, self.nodes);
        self.job.nodes.fetch_add(new, Relaxed) + new
    }

    #[cold]
    pub fn poll(&mut self) {
        let (total, job) = (self.publish_nodes(), self.job);
        let nodes_left = job.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        self.stopped |= self.root_depth > 1
            && (nodes_left == 0
                || job.finished.load(Relaxed)
                || job.control.is_stopped()
                || job.is_out_of_time());
    }

    /// The score of a node that needs no search: the rules end the game, a table has it, or the
    /// search is over.
    #[inline(always)]
    pub fn verdict(&mut self, ply: usize) -> Option<Score> {
        self.memory.lines[ply].clear();
        self.selective_depth = self.selective_depth.max(ply);
        if self.stopped {
            return Some(Score::DRAW);
        }
        if self.history.recurrences().next().is_some()
            && let Some(score) = self.repetition_score(ply)
        {
            return Some(score);
        }
        if self.history.exhaustion().is_some() || ply >= MAX_PLY {
            let mated = self.position().legal_moves().is_empty();
            return Some(if mated { -Score::mate_at(ply) } else { Score::DRAW });
        }
        self.table_score(self.job.endgame.as_ref()?, ply)
    }

    /// The net's score, fading as the move limit nears, plus the learnt correction.
    #[inline(always)]
    pub fn evaluate(&mut self, ply: usize) -> Score {
        let (now, limit) = (self.history.now(), i32::from(self.history.rules.move_limit));
        let slots = Slots::new(&now.position, self.context(ply));
        self.memory.corrections.prefetch(slots);
        let Assessment { points, hangs } = self.memory.evaluator.evaluate(self.cpu, &now.position);
        self.frames[ply].hangs = hangs;
        let mut points = Score::estimate(points.into()).points();
        if limit > 0 {
            points -= points * i32::from(now.counted_plies()).min(limit) / (2 * limit);
        }
        Score::estimate(points + self.memory.corrections.get(slots))
    }

    /// Makes `mv`, followed by the line below it, the best line from `ply`.
    pub fn extend_line(&mut self, ply: usize, mv: Move) {
        if let [line, below, ..] = &mut self.memory.lines[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(below);
        }
    }
}

/// A position's score depends on the move clock, so its entries are kept apart in bands of it.
#[inline(always)]
pub fn table_key(position: Key, counted_plies: u16) -> Key {
    const FIRST_BANDED_PLY: u16 = 16;
    const BAND: u16 = 8;
    let band = counted_plies.saturating_sub(FIRST_BANDED_PLY - BAND) / BAND;
    position ^ Key(Key::scramble(1).0.wrapping_mul(band.into()))
}
