//! The evaluation: a quantised net with one hidden layer, updated move by move.

mod cache;
mod evaluator;
mod file;
mod kernels;
mod net;
mod shape;
mod sums;
mod threats;
mod traits;

pub use evaluator::{Assessment, Evaluator};
pub use file::{NetError, from_version_1, is_net};
pub use net::{ACTIVATION_ONE, Net, OUTPUT_LIMIT, OUTPUT_ONE, SCORE_SCALE};
pub use shape::Shape;
pub use threats::{Threat, Threats};
pub use traits::Traits;
