//! The evaluation: a quantised net with one hidden layer, updated move by move.

mod aims;
mod cache;
mod evaluator;
mod features;
mod file;
mod kernels;
mod material;
mod material_sums;
mod net;
mod posts;
mod shape;
mod sums;
mod threats;
mod ties;
mod traits;

pub use evaluator::{Assessment, Evaluator};
pub use features::Features;
pub use file::{NetError, from_version_1, is_net};
pub use net::{ACTIVATION_ONE, Net, OUTPUT_LIMIT, OUTPUT_ONE, SCORE_SCALE};
pub use shape::Shape;
