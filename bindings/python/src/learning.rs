//! Boards and self-play as NumPy arrays.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use chuhe_core::{Color, Position, Square};
use chuhe_train::data::{ScoredGame, Step, Steps};
use numpy::{IntoPyArray, PyArray2, PyArray4, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::arguments::{file_error, invalid, warn, within};
use crate::board::Board;
use crate::{moves, result};

/// Seven kinds for each side, and the side to move.
const PLANES: usize = 15;
/// Rows are filled this many at a time, with a look for Ctrl-C in between.
const CHUNK: usize = 16_384;

fn positions(boards: &Bound<PyAny>) -> PyResult<Vec<Position>> {
    let position = |board: PyResult<Bound<PyAny>>| {
        Ok(board?.cast::<Board>()?.try_borrow()?.0.position().clone())
    };
    boards.try_iter()?.map(position).collect()
}

/// A row of `width` for each position, cleared and then filled.
fn rows<T: Copy + Default + Send>(
    py: Python,
    positions: &[Position],
    width: usize,
    fill: fn(&Position, &mut [T]),
) -> PyResult<Vec<T>> {
    let mut cells = Vec::new();
    let reserved = cells.try_reserve_exact(positions.len().saturating_mul(width));
    reserved.map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    for chunk in positions.chunks(CHUNK) {
        py.detach(|| {
            for position in chunk {
                let start = cells.len();
                cells.resize(start + width, T::default());
                fill(position, &mut cells[start..]);
            }
        });
        py.check_signals()?;
    }
    Ok(cells)
}

fn planes_of<'py>(py: Python<'py>, positions: &[Position]) -> PyResult<Bound<'py, PyArray4<u8>>> {
    let cells = rows(py, positions, PLANES * Square::COUNT, |position, row| {
        let (planes, _) = row.as_chunks_mut::<{ Square::COUNT }>();
        for square in Square::all() {
            if let Some(piece) = position.piece_at(square) {
                planes[7 * piece.color().index() + piece.kind().index()][square.index()] = 1;
            }
        }
        planes[PLANES - 1].fill((position.turn() == Color::Black).into());
    })?;
    cells.into_pyarray(py).reshape([positions.len(), PLANES, 10, 9])
}

fn masks_of<'py>(py: Python<'py>, positions: &[Position]) -> PyResult<Bound<'py, PyArray2<bool>>> {
    let width = moves::all().len();
    let cells = rows(py, positions, width, |position, row| {
        position.legal_moves().iter().for_each(|&mv| row[legal_index(mv)] = true);
    })?;
    cells.into_pyarray(py).reshape([positions.len(), width])
}

fn legal_index(mv: chuhe_core::Move) -> usize {
    moves::index(mv).expect("every legal move has an index")
}

/// The boards as zeros and ones, indexed by board, plane, rank and file: N x 15 x 10 x 9.
///
/// Planes 0 to 6 are Red's soldiers, advisors, elephants, horses, cannons, chariots and general,
/// and 7 to 13 Black's. Plane 14 is all ones if Black is to move. Rank 0 is Red's back rank.
#[pyfunction]
pub fn planes<'py>(boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray4<u8>>> {
    planes_of(boards.py(), &positions(boards)?)
}

/// Which of `MOVES` are legal on each board: N x 2086.
#[pyfunction]
pub fn legal_masks<'py>(boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray2<bool>>> {
    masks_of(boards.py(), &positions(boards)?)
}

struct Sample {
    position: Position,
    mv: i16,
    score: i16,
    result: f32,
    game: i64,
}

fn samples(number: i64, game: &ScoredGame) -> impl Iterator<Item = Sample> {
    game.positions().map(move |(position, ply)| Sample {
        result: game.end.points(position.turn()).map_or(f32::NAN, |points| 2.0 * points - 1.0),
        position,
        mv: legal_index(ply.mv) as i16,
        score: ply.score,
        game: number,
    })
}

/// The batches of a self-play file, decoded as they are asked for.
#[pyclass(module = "chuhe", frozen)]
pub struct Batches {
    path: PathBuf,
    size: usize,
    reading: Mutex<Reading>,
}

struct Reading {
    steps: Steps<Vec<u8>>,
    games: i64,
    /// Decoded, and not yet handed out.
    samples: Vec<Sample>,
}

impl Batches {
    /// The next samples, and how many damaged bytes lay among them.
    fn decode(&self) -> PyResult<(Vec<Sample>, usize)> {
        let reading = &mut *self.reading.lock().unwrap_or_else(PoisonError::into_inner);
        let mut damaged = 0;
        while reading.samples.len() < self.size
            && let Some(step) = reading.steps.next()
        {
            match step.map_err(|error| invalid(format!("{}: {error}", self.path.display())))? {
                Step::Damage(bytes) => damaged += bytes,
                Step::Game(game) => {
                    reading.samples.extend(samples(reading.games, &game));
                    reading.games += 1;
                }
            }
        }
        if reading.games == 0 && damaged > 0 {
            return Err(invalid(format!("{}: not chuhe self-play data", self.path.display())));
        }
        let count = reading.samples.len().min(self.size);
        Ok((reading.samples.drain(..count).collect(), damaged))
    }
}

#[pymethods]
impl Batches {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (samples, damaged) = py.detach(|| self.decode())?;
        if damaged > 0 {
            warn(py, &format!("{}: {damaged} damaged bytes were skipped", self.path.display()))?;
        }
        if samples.is_empty() {
            return Ok(None);
        }
        let positions: Vec<_> = samples.iter().map(|it| it.position.clone()).collect();
        let fields = (
            planes_of(py, &positions)?,
            masks_of(py, &positions)?,
            samples.iter().map(|it| it.mv).collect::<Vec<_>>().into_pyarray(py),
            samples.iter().map(|it| it.score).collect::<Vec<_>>().into_pyarray(py),
            samples.iter().map(|it| it.result).collect::<Vec<_>>().into_pyarray(py),
            samples.iter().map(|it| it.game).collect::<Vec<_>>().into_pyarray(py),
        );
        result(py, "Samples", fields).map(Some)
    }
}

/// Iterates over a file of `chuhe train generate` or `loop`, in `Samples` of `batch` positions.
#[pyfunction]
#[pyo3(signature = (path, *, batch = 16384))]
pub fn read_self_play(py: Python, path: PathBuf, batch: i128) -> PyResult<Batches> {
    let size = within("batch", batch, 1..=1 << 20)?;
    let bytes = py.detach(|| std::fs::read(&path)).map_err(|error| file_error(&path, &error))?;
    let reading = Mutex::new(Reading { steps: Steps::new(bytes), games: 0, samples: Vec::new() });
    Ok(Batches { path, size, reading })
}
