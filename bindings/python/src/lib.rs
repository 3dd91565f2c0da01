//! The native part of the Python package. Doc comments on its items become docstrings.

#![forbid(unsafe_code)]

mod arguments;
mod board;
mod engine;
mod files;
mod game;
mod learning;
mod long_call;
mod moves;
mod study;
mod tables;

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;
    use pyo3::types::PyTuple;

    #[pymodule_export]
    use crate::{
        board::Board,
        engine::Engine,
        files::{parse_games, read_games, write_games},
        game::{Game, Node},
        learning::{legal_masks, planes, read_self_play},
        moves::Move,
        study::{review, solve},
        tables::Tables,
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("START_FEN", chuhe_core::board::START_FEN)?;
        module.add("MOVES", PyTuple::new(module.py(), crate::moves::wrap(crate::moves::all()))?)
    }
}

/// One of the data classes in `_results.py`.
fn result<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    py.import("chuhe._results")?.call_method1(class, fields)
}
