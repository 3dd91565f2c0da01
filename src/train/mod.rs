//! Making nets: self-play, the trainer, and the loop that gates each net against the last.

pub mod data;
pub mod generate;
mod opening;
mod selfplay;

use std::io;
use std::path::{Path, PathBuf};

/// Why training could not go on.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}: {problem}", path.display())]
    BadFile { path: PathBuf, problem: String },
    #[error("{0}")]
    Unfit(String),
}

impl TrainError {
    fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }

    fn bad_file(path: &Path, problem: impl ToString) -> Self {
        Self::BadFile { path: path.into(), problem: problem.to_string() }
    }
}
