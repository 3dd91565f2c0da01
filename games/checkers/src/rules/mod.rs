//! The rules of the game. Nothing here does I/O.

mod game;
mod goal;
mod hole;
mod holes;
mod moves;
mod position;
mod text;

pub use game::Game;
pub use goal::has_won;
pub use hole::{Corner, Hole};
pub use holes::Holes;
pub use moves::{Move, landings};
pub use position::{Illegal, PIECES, Players, Position};

#[cfg(test)]
pub mod samples;
#[cfg(test)]
mod tests;
