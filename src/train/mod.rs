//! Making nets: self-play, the trainer, and the loop that gates each net against the last.

mod checkpoint;
pub mod data;
pub mod fit;
mod gate;
pub mod generate;
pub mod ladder;
mod opening;
mod optimiser;
mod pass;
pub mod samples;
mod selfplay;
pub mod targets;
mod tensor;
pub mod wdl;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::eval::Net;
use crate::files;

/// Why training could not go on.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}: {problem}", path.display())]
    BadFile { path: PathBuf, problem: String },
    #[error("the data holds no positions to train on")]
    NoPositions,
}

impl TrainError {
    fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }

    fn bad_file(path: &Path, problem: impl ToString) -> Self {
        Self::BadFile { path: path.into(), problem: problem.to_string() }
    }
}

/// Writes a net file whole or not at all.
pub fn save_net(net: &Net, path: &Path) -> Result<(), TrainError> {
    files::replace(path, |file, _| file.write_all(&net.encode())).map_err(TrainError::io(path))
}
