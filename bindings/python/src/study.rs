//! The mate solver and the review.

use std::time::Duration;

use chuhe_core::Color;
use chuhe_engine::search::MAX_DEPTH;
use chuhe_engine::{Effort, Engine, Mark, Problem, Review, Verdict};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::arguments::{self, invalid, parsed, refused, seconds, within};
use crate::board::Board;
use crate::game::Game;
use crate::moves::{Move, wrap};
use crate::tables::{self, Tables};
use crate::{long_call, result};

/// Looks for the shortest forced mate for the side to move, and proves it.
///
/// With `checks_only`, every attacking move must check. `time` is in seconds; None is no limit.
#[pyfunction]
#[pyo3(
    signature = (board, *, checks_only = false, max_moves = 120, time = Some(5.0), tables = None),
    text_signature = "(board, *, checks_only=False, max_moves=120, time=5.0, tables=None)"
)]
pub fn solve<'py>(
    board: &Bound<'py, Board>,
    checks_only: bool,
    max_moves: i128,
    time: Option<f64>,
    tables: Option<&Tables>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut problem = Problem::new(board.try_borrow()?.0.position().clone());
    problem.checks_only = checks_only;
    problem.max_moves = within("max_moves", max_moves, 1..=Problem::MAX_MOVES)?;
    problem.time = time.map(seconds).transpose()?;
    problem.tables = tables::shared(tables);
    let found = long_call::run(board.py(), |control| problem.solve_with(control))?;
    tables::warn_of_problems(board.py(), problem.tables.as_deref())?;
    let fields = (
        found.mate_in(),
        wrap(&found.line),
        found.forced,
        found.is_shortest(),
        wrap(&found.alternatives),
        found.none_up_to,
        found.out_of_time,
    );
    result(board.py(), "Solution", fields)
}

/// Judges each move of the main line, on all cores.
///
/// Each is searched to `depth` plies, or for `time` seconds: by default half a second. `notation`
/// is for the comments.
#[pyfunction]
#[pyo3(signature = (game, *, depth = None, time = None, rules = "wxf", notation = "chinese", tables = None))]
pub fn review<'py>(
    game: &Bound<'py, Game>,
    depth: Option<i128>,
    time: Option<f64>,
    rules: &str,
    notation: &str,
    tables: Option<&Tables>,
) -> PyResult<Bound<'py, PyAny>> {
    let effort = match (depth, time) {
        (None, None) => Effort::Time(Duration::from_millis(500)),
        (None, Some(time)) => Effort::Time(seconds(time)?),
        (Some(depth), None) => Effort::Depth(within("depth", depth, 1..=MAX_DEPTH)?),
        _ => return Err(invalid("give depth or time, not both")),
    };
    let (py, rules, notation) =
        (game.py(), arguments::rules(rules)?, parsed("notation", notation)?);
    let record = game.try_borrow()?.to_record(py)?;
    // A pool that outlived the call would have no threads in a forked process.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(Engine::STACK_BYTES).build();
    let pool = pool.map_err(refused)?;
    let tables = tables::shared(tables);
    let judge = |control: &_| {
        pool.install(|| Review::with(record, rules, effort, tables.clone(), control, || ()))
    };
    let review = long_call::run(py, judge)?.expect("only an error stops it");
    tables::warn_of_problems(py, tables.as_deref())?;

    let verdict = |it: &Verdict| {
        let (score, best_score) = (it.score.points(), it.best_score.points());
        let (best_line, mark) = (wrap(&it.best_line), it.mark().map(Mark::name));
        result(py, "Verdict", (Move(it.played), score, best_line, best_score, it.drop(), mark))
    };
    let verdicts = review.verdicts.iter().map(verdict).collect::<PyResult<Vec<_>>>()?;
    let accuracy = Color::ALL.map(|side| (side.name(), review.accuracy(side))).into_py_dict(py)?;
    result(py, "Review", (verdicts, accuracy, Game::wrap(py, review.annotated(notation))?))
}
