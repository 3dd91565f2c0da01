//! Making nets: self-play, the trainer, and the loop that joins them.

#![allow(missing_docs, reason = "most items serve only the other crates of chuhe")]

mod adjudication;
mod checkpoint;
pub mod curve;
pub mod cycle;
pub mod data;
mod endings;
pub mod fit;
pub mod folder;
pub mod gate;
pub mod generate;
pub mod learner;
pub mod openings;
mod optimiser;
mod pass;
mod replay;
mod rounding;
pub mod samples;
pub mod selfplay;
pub mod shallow;
mod starts;
pub mod state;
mod table_games;
pub mod targets;
mod tensor;
pub mod wdl;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use chuhe_engine::eval::Net;
use rand::SeedableRng;
use rand::rngs::StdRng;

/// Why training could not go on.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("{}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}: {problem}", path.display())]
    BadFile { path: PathBuf, problem: String },
    #[error("the data holds no positions to train on")]
    NoPositions,
    #[error("the pool's positions do not fit in memory; lower --pool or --positions")]
    PoolTooLarge,
}

impl TrainError {
    fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }

    fn bad_file(path: &Path, problem: impl ToString) -> Self {
        Self::BadFile { path: path.into(), problem: problem.to_string() }
    }
}

/// A generator of its own for each combination of numbers.
fn seeded(numbers: [u64; 3]) -> StdRng {
    let mut seed = [0; 32];
    seed[..24].copy_from_slice(numbers.map(u64::to_le_bytes).as_flattened());
    StdRng::from_seed(seed)
}

/// Writes a net file whole or not at all.
pub fn save_net(net: &Net, path: &Path) -> Result<(), TrainError> {
    chuhe_files::replace(path, |file, _| file.write_all(&net.encode()))
        .map_err(TrainError::io(path))
}
