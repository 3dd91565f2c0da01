//! The search.

use std::path::PathBuf;
use std::process;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use chuhe_core::Game;
use chuhe_engine::search::MAX_DEPTH;
use chuhe_engine::{Level, Limits, Line, Net, NetError};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::arguments::{file_error, invalid, parsed, refused, seconds, within};
use crate::board::Board;
use crate::moves::{Move, resolve, wrap};
use crate::tables::{self, Tables};
use crate::{long_call, result};

/// Searches boards for their best moves, and learns from one search for the next.
///
/// `hash` is its table in MiB, `net` a file to use in place of the built-in net, and `tables` the
/// endgame tables to play from. Calls from several threads take turns, so give each thread an engine
/// of its own.
#[pyclass(module = "chuhe", frozen)]
pub struct Engine {
    inner: Mutex<chuhe_engine::Engine>,
    tables: Option<Arc<chuhe_engine::Tables>>,
    threads: usize,
    /// The process that the helper threads run in.
    process: AtomicU32,
}

impl Engine {
    fn lock(&self) -> MutexGuard<'_, chuhe_engine::Engine> {
        let mut engine = self.inner.lock().unwrap_or_else(PoisonError::into_inner);
        // A forked child has none of its parent's threads. If it gets none, it searches alone.
        if self.process.swap(process::id(), Relaxed) != process::id() {
            let _ = engine.set_threads(1).and_then(|()| engine.set_threads(self.threads));
        }
        engine
    }
}

fn limits(depth: Option<i128>, nodes: Option<i128>, time: Option<f64>) -> PyResult<Limits> {
    let mut limits = Limits::default();
    limits.depth = depth.map(|depth| within("depth", depth, 1..=MAX_DEPTH)).transpose()?;
    limits.nodes = nodes.map(|nodes| within("nodes", nodes, 1..=u64::MAX)).transpose()?;
    limits.move_time = time.map(seconds).transpose()?;
    Ok(if limits == Limits::default() { Limits::for_time(Duration::from_secs(1)) } else { limits })
}

/// A copy, so that other threads may go on changing the board.
fn snapshot(board: &Bound<Board>) -> PyResult<Game> {
    Ok(board.try_borrow()?.0.clone())
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (*, hash = 16, threads = 1, net = None, tables = None))]
    fn new(
        hash: i128,
        threads: i128,
        net: Option<PathBuf>,
        tables: Option<&Tables>,
    ) -> PyResult<Self> {
        let mut engine = chuhe_engine::Engine::new();
        if let Some(path) = net {
            engine.set_net(Net::load(&path).map_err(|error| match error {
                NetError::Unreadable(error) => file_error(&path, &error),
                error => invalid(format!("{}: {error}", path.display())),
            })?);
        }
        let table = engine.set_hash(within("hash", hash, 1..=1 << 24)?);
        table.map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        let threads = within("threads", threads, 1..=1024)?;
        engine.set_threads(threads).map_err(refused)?;
        let tables = tables::shared(tables);
        engine.set_tables(tables.clone());
        Ok(Self { inner: engine.into(), tables, threads, process: process::id().into() })
    }

    /// The `lines` best lines, among `moves` if they are given.
    ///
    /// The search ends at the first limit: `depth` in plies, `nodes`, or `time` in seconds. With
    /// none it takes a second.
    #[pyo3(signature = (board, *, depth = None, nodes = None, time = None, lines = 1, moves = None))]
    fn analyse<'py>(
        &self,
        board: &Bound<'py, Board>,
        depth: Option<i128>,
        nodes: Option<i128>,
        time: Option<f64>,
        lines: i128,
        moves: Option<Vec<Bound<PyAny>>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, game) = (board.py(), snapshot(board)?);
        let mut limits = limits(depth, nodes, time)?.with_lines(within("lines", lines, 1..=256)?);
        let legal = |moves: Vec<_>| moves.iter().map(|mv| resolve(game.position(), mv)).collect();
        limits.moves = moves.map(legal).transpose()?;
        if limits.moves.as_ref().is_some_and(Vec::is_empty) {
            return Err(invalid("moves must hold a move"));
        }
        let found =
            long_call::run(py, |control| self.lock().search_with(&game, &limits, control, |_| ()))?;
        tables::warn_of_problems(py, self.tables.as_deref())?;
        let line = |Line { moves, score, depth, .. }: &Line| {
            let expectation = score.expectation_in(game.position());
            result(py, "Line", (wrap(moves), score.points(), score.mate_in(), expectation, depth))
        };
        let lines = found.lines.iter().map(line).collect::<PyResult<Vec<_>>>()?;
        let best = found.best_move().map(Move);
        result(py, "Analysis", (best, lines, found.nodes, found.time.as_secs_f64()))
    }

    /// The move that the engine would play. The board stays as it is.
    ///
    /// `level` is 0 to 20, "easy", "normal" or "hard"; by default the full 20. `seed` fixes a
    /// level's whims. The limits are those of `analyse`.
    #[pyo3(signature = (board, *, level = None, depth = None, nodes = None, time = None, seed = None))]
    fn play(
        &self,
        board: &Bound<Board>,
        level: Option<&Bound<PyAny>>,
        depth: Option<i128>,
        nodes: Option<i128>,
        time: Option<f64>,
        seed: Option<i128>,
    ) -> PyResult<Move> {
        let level = level.map_or(Ok(Level::FULL), |it| parsed("level", it.str()?.to_str()?))?;
        let seed = seed.map_or_else(rand::random, |seed| seed as u64);
        let (game, limits) = (snapshot(board)?, limits(depth, nodes, time)?);
        let choose = |control: &_| self.lock().choose(&game, level, &limits, control, seed);
        let line = long_call::run(board.py(), choose)?;
        tables::warn_of_problems(board.py(), self.tables.as_deref())?;
        line.map(|line| Move(line.moves[0])).ok_or_else(|| invalid("there is no legal move"))
    }

    /// Forgets earlier searches, so that the next gives what a new engine would.
    fn clear(&self, py: Python) {
        py.detach(|| self.lock().clear());
    }
}
