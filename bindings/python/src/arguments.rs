//! Checking arguments, with errors that name them.

use std::fmt::Display;
use std::io;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use chuhe_core::Rules;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn parsed<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| invalid(format!("{name} {text:?}: {error}")))
}

pub fn rules(name: &str) -> PyResult<Rules> {
    Ok(Rules::default().with_set(parsed("rules", name)?))
}

pub fn within<T>(name: &str, value: i128, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let (least, most) = (range.start(), range.end());
    let fitting = T::try_from(value).ok().filter(|value| range.contains(value));
    fitting.ok_or_else(|| invalid(format!("{name} must be from {least} to {most}, not {value}")))
}

pub fn seconds(time: f64) -> PyResult<Duration> {
    // Far beyond any search, and far below where sums of times overflow.
    const LONGEST: f64 = 1e9;
    (time > 0.0)
        .then(|| Duration::from_secs_f64(time.min(LONGEST)))
        .ok_or_else(|| invalid(format!("time must be a positive number of seconds, not {time}")))
}

/// The usual subclass of `OSError`, with the file's name.
pub fn file_error(path: &Path, error: &io::Error) -> PyErr {
    let text = error.to_string();
    match error.raw_os_error().filter(|_| cfg!(unix)) {
        Some(code) => {
            let cause = text.trim_end_matches(&format!(" (os error {code})")).to_owned();
            PyOSError::new_err((code, cause, path.as_os_str().to_owned()))
        }
        None => io::Error::new(error.kind(), format!("{}: {text}", path.display())).into(),
    }
}

pub fn refused(cause: impl Display) -> PyErr {
    PyOSError::new_err(cause.to_string())
}

pub fn warn(py: Python, text: &str) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (text,)).map(drop)
}
