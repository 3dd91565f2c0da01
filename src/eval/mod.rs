//! The evaluation: a quantised net with one hidden layer, updated move by move.

mod accumulators;
mod file;
pub mod hand;
mod kernels;
mod net;

pub use accumulators::Evaluator;
pub use net::{ACTIVATION_ONE, Net, OUTPUT_LIMIT, OUTPUT_ONE, SCORE_SCALE, Shape};
