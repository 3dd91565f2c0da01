//! Match statistics as plain values: counts in, estimates and decisions out.

mod elo;
mod ratings;
mod sprt;
mod tally;

pub use elo::Estimate;
pub use ratings::{Rating, ratings};
pub use sprt::{Hypothesis, Model, Sprt};
pub use tally::{Points, Sample, Tally};
