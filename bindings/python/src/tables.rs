//! Endgame tables.

use std::path::PathBuf;
use std::sync::Arc;

use chuhe_engine::Probe;
use pyo3::prelude::*;

use crate::arguments::{file_error, warn};
use crate::board::Board;
use crate::moves::Move;
use crate::result;

/// The endgame tables in a folder, as `chuhe tables build` makes them.
///
/// A damaged or foreign file gets a warning, and is left out.
#[pyclass(module = "chuhe", frozen)]
pub struct Tables(pub Arc<chuhe_engine::Tables>);

pub fn shared(tables: Option<&Tables>) -> Option<Arc<chuhe_engine::Tables>> {
    tables.map(|tables| tables.0.clone())
}

pub fn warn_of_problems(py: Python, tables: Option<&chuhe_engine::Tables>) -> PyResult<()> {
    tables
        .iter()
        .flat_map(|tables| tables.take_problems())
        .try_for_each(|problem| warn(py, &problem))
}

#[pymethods]
impl Tables {
    #[new]
    fn new(py: Python, folder: PathBuf) -> PyResult<Self> {
        let tables =
            chuhe_engine::Tables::open(&folder).map_err(|error| file_error(&folder, &error))?;
        py.detach(|| tables.check_headers());
        warn_of_problems(py, Some(&tables)).map(|()| Self(tables.into()))
    }

    /// The names of the endings that have a file, such as "KRKAABB".
    #[getter]
    fn endings(&self) -> Vec<String> {
        self.0.endings().iter().map(ToString::to_string).collect()
    }

    /// The result of best play, and of each move. None unless the tables have the position.
    fn probe<'py>(&self, py: Python<'py>, board: &Board) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (position, limit) = (board.0.position(), board.0.rules().move_limit);
        let counted = board.0.history.now().counted_plies();
        let found = self
            .0
            .probe(position)
            .and_then(|own| Some((own, self.0.moves(position, counted, limit)?)));
        warn_of_problems(py, Some(&self.0))?;
        let Some((own, moves)) = found else { return Ok(None) };
        let fields = |probe: Probe| {
            (probe.result().to_string(), probe.plies(), probe.is_spoiled(counted, limit))
        };
        let entry = |(mv, probe)| {
            let (outcome, plies, spoiled) = fields(probe);
            result(py, "TableMove", (Move(mv), outcome, plies, spoiled))
        };
        let moves = moves.into_iter().map(entry).collect::<PyResult<Vec<_>>>()?;
        let (outcome, plies, spoiled) = fields(own);
        result(py, "Probe", (outcome, plies, spoiled, moves)).map(Some)
    }
}
