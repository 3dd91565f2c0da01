//! Game files in and out.

use std::fs::File;
use std::io::{Cursor, Read, Write};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use chuhe_record::{Format, ReadError, Reader};
use encoding_rs::{Encoding, UTF_8};
use pyo3::exceptions::{PyIsADirectoryError, PyTypeError};
use pyo3::prelude::*;

use crate::arguments::{file_error, invalid, warn};
use crate::game::{self, Game};

/// The games of a file, read as they are asked for.
#[pyclass(module = "chuhe", frozen)]
pub struct Games {
    reader: Mutex<Reader<'static>>,
    /// What its messages start with.
    prefix: String,
    skip_faulty: bool,
}

#[pymethods]
impl Games {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Game>> {
        let next = || self.reader.lock().unwrap_or_else(PoisonError::into_inner).next();
        while let Some(read) = py.detach(next) {
            py.check_signals()?;
            if let Err(error) = &read {
                let message = format!("{}{error}", self.prefix);
                if !self.skip_faulty || error.game().is_none() {
                    return Err(invalid(message));
                }
                warn(py, &message)?;
            }
            if let Some(record) = read.map_or_else(ReadError::salvage, Some) {
                record
                    .warnings
                    .iter()
                    .try_for_each(|it| warn(py, &format!("{}{it}", self.prefix)))?;
                return Game::wrap(py, record).map(Some);
            }
        }
        Ok(None)
    }
}

fn games(
    py: Python,
    input: impl Read + Send + 'static,
    encoding: Option<&'static Encoding>,
    prefix: String,
    skip_faulty: bool,
) -> Games {
    let reader = Mutex::new(py.detach(|| Reader::with_encoding(input, encoding)));
    Games { reader, prefix, skip_faulty }
}

fn named(encoding: Option<&str>) -> PyResult<Option<&'static Encoding>> {
    let unknown = |name| invalid(format!("encoding {name:?} is unknown; try gbk, big5 or utf-8"));
    encoding.map(|name| chuhe_record::encoding_named(name).ok_or_else(|| unknown(name))).transpose()
}

/// Iterates over the games of a PGN, text, XQF, DhtmlXQ, CBR, CBL, CBF or JSON file.
///
/// The content tells the format and the encoding; `encoding` counts only where the content leaves
/// a doubt. A faulty game raises ValueError. With `skip_faulty` it gets a warning instead, and is
/// left out, or only its faulty variations are.
#[pyfunction]
#[pyo3(signature = (path, *, encoding = None, skip_faulty = false))]
pub fn read_games(
    py: Python,
    path: PathBuf,
    encoding: Option<&str>,
    skip_faulty: bool,
) -> PyResult<Games> {
    let prefix = format!("{}: ", path.display());
    if path.is_dir() {
        return Err(PyIsADirectoryError::new_err(prefix + "it is a folder"));
    }
    let file = File::open(&path).map_err(|error| file_error(&path, &error))?;
    Ok(games(py, file, named(encoding)?, prefix, skip_faulty))
}

/// Like `read_games`, for the content of a file, or pasted moves.
#[pyfunction]
#[pyo3(signature = (data, *, encoding = None, skip_faulty = false))]
pub fn parse_games(
    data: &Bound<PyAny>,
    encoding: Option<&str>,
    skip_faulty: bool,
) -> PyResult<Games> {
    let (bytes, encoding) = match (data.extract::<&[u8]>(), data.extract::<&str>()) {
        (Ok(bytes), _) => (bytes, named(encoding)?),
        (_, Ok(text)) => (text.as_bytes(), Some(UTF_8)),
        _ => return Err(PyTypeError::new_err("data must be bytes or a str of valid Unicode")),
    };
    Ok(games(data.py(), Cursor::new(bytes.to_vec()), encoding, String::new(), skip_faulty))
}

/// Writes one game or several, and replaces any file at `path`, whole or not at all.
///
/// `format` is "pgn", "xqf", "dhtmlxq" or "json"; by default the extension tells, with .ubb for
/// DhtmlXQ. What the format cannot hold gets a warning.
#[pyfunction]
#[pyo3(signature = (path, games, *, format = None, notation = "chinese"))]
pub fn write_games(
    path: PathBuf,
    games: &Bound<PyAny>,
    format: Option<&str>,
    notation: &str,
) -> PyResult<()> {
    let (py, extension) = (games.py(), path.extension().unwrap_or_default().to_string_lossy());
    let format = game::format(format.unwrap_or(&extension), notation)?;
    let encode = |game: &Bound<PyAny>| -> PyResult<_> {
        py.check_signals()?;
        game.cast::<Game>()?.try_borrow()?.encode(py, format)
    };
    // All are encoded first, since they may be coming from this very file.
    let files: Vec<_> = match games.is_instance_of::<Game>() {
        true => vec![encode(games)?],
        false => games.try_iter()?.map(|game| encode(&game?)).collect::<PyResult<_>>()?,
    };
    if files.is_empty() {
        return Err(invalid("there are no games to write"));
    } else if format == Format::Xqf && files.len() > 1 {
        return Err(invalid(format!("an XQF file holds one game, not {}", files.len())));
    }
    let written =
        py.detach(|| chuhe_files::replace(&path, |file, _| file.write_all(&files.concat())));
    written.map_err(|error| file_error(&path, &error))
}
