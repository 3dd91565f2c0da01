//! The search as its users see it.

use std::iter::once;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use chuhe_core::cpu::Backend;
use chuhe_core::memory::AllocationError;
use chuhe_core::rules::Game;
use chuhe_tables::Tables;
use web_time::Instant;

use super::endgame::Endgame;
use super::helpers::{self, Helper};
use super::searcher::{Job, Memory, Searcher, table_key};
use super::time::Budget;
use super::{Analysis, Control, Entry, Limits, Score, Table, deepening};
use crate::eval::Net;

/// Searches games for their best moves. It learns from one search for the next.
///
/// ```
/// use chuhe::{Engine, Game, Limits, Rules};
///
/// let game = Game::new("3k5/R8/9/9/9/9/9/9/9/1R2K4 w".parse()?, Rules::default());
/// let analysis = Engine::new().search(&game, &Limits::to_depth(4));
/// assert_eq!(analysis.lines[0].score.mate_in(), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    table: Arc<Table>,
    net: Arc<Net>,
    tables: Option<Arc<Tables>>,
    memory: Memory,
    helpers: Vec<Helper>,
    /// Whether there is anything to forget.
    has_searched: bool,
    pub(crate) backend: Backend,
}

impl Engine {
    #[doc(hidden)]
    pub const DEFAULT_HASH: usize = 16;
    #[doc(hidden)]
    pub const STACK_BYTES: usize = helpers::STACK_BYTES;

    /// An engine with one thread, a 16 MiB table and the built-in net.
    pub fn new() -> Self {
        Self::with(Net::embedded(), Self::DEFAULT_HASH)
    }

    /// For tables so small that failing to get one is like any other failed allocation.
    #[doc(hidden)]
    pub fn with(net: Arc<Net>, mebibytes: usize) -> Self {
        Self::try_with(net, mebibytes).expect("a small table fits in memory")
    }

    #[doc(hidden)]
    pub fn try_with(net: Arc<Net>, mebibytes: usize) -> Result<Self, AllocationError> {
        Ok(Self {
            table: Arc::new(Table::new(mebibytes)?),
            memory: Memory::new(net.clone()),
            net,
            tables: None,
            helpers: Vec::new(),
            has_searched: false,
            backend: Backend::best(),
        })
    }

    /// Resizes the transposition table, to at least 1 MiB. A new size empties it.
    ///
    /// # Errors
    /// If the memory cannot be had, the old table stays.
    pub fn set_hash(&mut self, mebibytes: usize) -> Result<(), AllocationError> {
        if mebibytes != self.table.mebibytes() {
            self.table = Arc::new(Table::new(mebibytes)?);
        }
        Ok(())
    }

    /// Sets how many threads search, the caller's included.
    ///
    /// # Errors
    /// If the system refuses a thread, those already started stay.
    pub fn set_threads(&mut self, threads: usize) -> std::io::Result<()> {
        self.helpers.truncate(threads.saturating_sub(1));
        while self.helpers.len() + 1 < threads {
            self.helpers.push(Helper::spawn(self.net.clone(), self.helpers.len())?);
        }
        Ok(())
    }

    /// Evaluates with another net from now on, and forgets earlier searches.
    pub fn set_net(&mut self, net: impl Into<Arc<Net>>) {
        (self.net, self.has_searched) = (net.into(), true);
        self.clear();
    }

    /// Plays from these endgame tables from now on, or from none.
    pub fn set_tables(&mut self, tables: Option<Arc<Tables>>) {
        if self.tables.as_ref().map(Arc::as_ptr) != tables.as_ref().map(Arc::as_ptr) {
            self.tables = tables;
            self.clear();
        }
    }

    /// Forgets earlier searches, as for a new game.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.has_searched) {
            self.table.clear();
            self.memory = Memory::new(self.net.clone());
            self.helpers.iter().for_each(|helper| helper.forget(self.net.clone()));
        }
    }

    /// Searches the game's current position until a limit is reached.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Analysis {
        self.search_with(game, limits, &Control::new(), |_| ())
    }

    /// Like [`search`](Self::search), but `control` can stop it, and `progress` hears of each
    /// finished iteration.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut progress: impl FnMut(&Analysis),
    ) -> Analysis {
        let job = Arc::new(self.job(game, limits, control));
        let amend = |analysis| match &job.endgame {
            Some(endgame) => endgame.amend(&job, analysis),
            None => analysis,
        };
        if job.root_moves.is_empty() {
            return Some(amend(Analysis::default()))
                .filter(|it| !it.lines.is_empty())
                .inspect(progress)
                .unwrap_or_default();
        }
        let mut progress = |analysis: &Analysis| progress(&amend(analysis.clone()));
        self.has_searched = true;
        self.table.grow_older();
        self.helpers.iter().for_each(|helper| helper.start(job.clone()));
        let mut analysis = deepening::run(&job, &mut self.memory, 0, Some(&mut progress));
        job.finished.store(true, Relaxed);
        let helped: Vec<_> = self.helpers.iter().filter_map(Helper::finish).collect();
        if let [own] = &analysis.lines[..] {
            let best: Vec<_> = once(own).chain(helped.iter().map(|it| &it.lines[0])).collect();
            analysis.lines = vec![best[helpers::elect(&best)].clone()];
        }
        amend(Analysis { nodes: job.nodes.load(Relaxed), time: job.start.elapsed(), ..analysis })
    }

    fn job(&self, game: &Game, limits: &Limits, control: &Control) -> Job {
        let (start, mut history) = (Instant::now(), game.history.recent());
        // An arbiter that lets the game pass the move limit evidently has none.
        if history.now().counted_plies() >= history.rules.move_limit {
            history.rules.move_limit = 0;
        }
        // The tree would score most forfeits as lost anyway, but it prunes, its judgement of cycles
        // is quicker than the arbiter's, and it would rather forfeit than be mated.
        let mut root_moves = history.safest_moves(limits.moves.as_deref());
        let remembered = Self::probe(&self.table, game).and_then(|entry| entry.best);
        root_moves.sort_by_key(|&mv| (Some(mv) != remembered, !game.position().is_capture(mv)));
        let tables = self.tables.clone().filter(|_| !limits.ignores_tables);
        Job {
            endgame: tables.map(|tables| Endgame::new(tables, &mut history, &mut root_moves)),
            history,
            root_moves,
            limits: limits.clone(),
            budget: Budget::new(limits),
            control: control.clone(),
            start,
            table: self.table.clone(),
            backend: self.backend,
            nodes: 0.into(),
            finished: false.into(),
        }
    }

    /// The evaluation of the current position, with no search.
    #[doc(hidden)]
    pub fn evaluate(&mut self, game: &Game) -> Score {
        let job = self.job(game, &Limits::default(), &Control::new());
        Searcher::new(chuhe_core::cpu::Baseline, &job, &mut self.memory).evaluate(0)
    }

    #[doc(hidden)]
    pub fn table(&self) -> &Arc<Table> {
        &self.table
    }

    /// What `table` holds on the game's current position. It may be asked during a search.
    #[doc(hidden)]
    pub fn probe(table: &Table, game: &Game) -> Option<Entry> {
        let now = game.history.now();
        let entry = table.probe(table_key(now.position.key(), now.counted_plies()), 0)?;
        Some(Entry { best: entry.best.filter(|&mv| now.position.is_legal(mv)), ..entry })
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}
