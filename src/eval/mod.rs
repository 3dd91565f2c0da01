//! The evaluation: a quantised net with one hidden layer, updated move by move.

mod accumulators;
mod cache;
pub mod endings;
mod file;
mod kernels;
mod net;
mod threats;

pub use accumulators::Evaluator;
pub use net::{ACTIVATION_ONE, Net, OUTPUT_LIMIT, OUTPUT_ONE, SCORE_SCALE, Shape};
pub use threats::{Threat, Threats};
