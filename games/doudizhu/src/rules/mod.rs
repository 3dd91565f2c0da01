//! The rules of Dou Dizhu. Nothing here does I/O.

mod auction;
mod cards;
mod deal;
mod error;
mod generate;
mod play;
mod stored;
mod table;
#[cfg(test)]
mod tests;
mod view;

pub use auction::MAX_BID;
pub use cards::{Cards, Rank};
pub use deal::{Card, Deal, Shown, Suit};
pub use error::RuleError;
pub use generate::{for_each_of_shape, for_each_play, legal_plays};
pub use play::{Kind, Play, Shape};
pub use table::{Action, HAND_SIZE, KITTY_SIZE, Outcome, Phase, Seat, Table};
pub use view::View;

/// The seeded generator. Unlike `StdRng`, its stream is the same on every platform.
pub type Random = rand::rngs::Xoshiro256PlusPlus;
