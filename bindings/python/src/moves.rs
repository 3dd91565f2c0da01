//! Moves, and their fixed numbering.

use std::sync::LazyLock;

use chuhe_core::board::tables;
use chuhe_core::{Color, Kind, Piece, Position, Square};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::arguments::{invalid, parsed};

/// A move from one point to another, made from ICCS text: `Move("h2e2")`.
///
/// It equals that text. For other notations, which need a position, see `Board.parse_move`.
#[pyclass(module = "chuhe", frozen)]
#[derive(Clone, Copy)]
pub struct Move(pub chuhe_core::Move);

#[pymethods]
impl Move {
    #[new]
    fn new(iccs: &str) -> PyResult<Self> {
        parsed("move", iccs).map(Self)
    }

    /// Where it starts, such as "h2".
    #[getter(from_square)]
    fn origin(&self) -> String {
        self.0.from().to_string()
    }

    /// Where it ends.
    #[getter(to_square)]
    fn target(&self) -> String {
        self.0.to().to_string()
    }

    /// Its place in `MOVES`, and so in a mask of legal moves.
    #[getter]
    fn index(&self) -> PyResult<usize> {
        index(self.0).ok_or_else(|| invalid(format!("no piece can ever make the move {}", self.0)))
    }

    fn __eq__(&self, other: &Bound<PyAny>) -> bool {
        match other.cast::<Self>() {
            Ok(other) => self.0 == other.get().0,
            Err(_) => other.extract::<&str>().is_ok_and(|text| text == self.0.to_string()),
        }
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        PyString::new(py, &self.0.to_string()).hash()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}

pub fn wrap(moves: &[chuhe_core::Move]) -> Vec<Move> {
    moves.iter().copied().map(Move).collect()
}

/// The legal move that a `Move`, or text in any notation, stands for.
pub fn resolve(position: &Position, given: &Bound<PyAny>) -> PyResult<chuhe_core::Move> {
    if let Ok(given) = given.cast::<Move>() {
        let mv = given.get().0;
        position.check_move(mv).map(|()| mv).map_err(invalid)
    } else if let Ok(text) = given.cast::<PyString>() {
        let text = text.to_str()?;
        position.parse_move(text).map_err(|error| invalid(format!("{text:?}: {error}")))
    } else {
        let kind = given.get_type().name()?;
        Err(PyTypeError::new_err(format!("a move is a Move or a str, not {kind}")))
    }
}

/// Every move that some piece could make, by its origin and then its target.
pub fn all() -> &'static [chuhe_core::Move] {
    static ALL: LazyLock<Vec<chuhe_core::Move>> = LazyLock::new(|| {
        let pieces = || Color::ALL.into_iter().flat_map(|c| Kind::ALL.map(|k| Piece::new(c, k)));
        let is_possible = |mv: &chuhe_core::Move| {
            mv.from() != mv.to()
                && pieces().any(|piece| {
                    (tables::origins(piece, mv.to()) & tables::reachable(piece)).contains(mv.from())
                })
        };
        let from = |from| Square::all().map(move |to| chuhe_core::Move::new(from, to));
        Square::all().flat_map(from).filter(is_possible).collect()
    });
    &ALL
}

pub fn index(mv: chuhe_core::Move) -> Option<usize> {
    let points = |mv: &chuhe_core::Move| (mv.from().index(), mv.to().index());
    all().binary_search_by_key(&points(&mv), points).ok()
}
