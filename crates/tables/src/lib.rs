//! Endgame tables for chuhe: every position of an ending with its result and distances.
//!
//! `docs/tables.md` has the method and the file format.

#![allow(missing_docs, reason = "most items serve only the other crates of chuhe")]
#![cfg_attr(not(feature = "threads"), allow(dead_code, reason = "only building reads some fields"))]
#![forbid(unsafe_code)]

mod file;
mod folder;
#[cfg(feature = "threads")]
mod generate;
mod guards;
mod layout;
mod material;
mod probe;
#[cfg(test)]
mod tests;
mod value;
#[cfg(feature = "threads")]
mod values;
#[cfg(feature = "threads")]
mod verify;

pub use file::TableError;
pub use folder::Tables;
#[cfg(feature = "threads")]
pub use generate::{Census, Cost, Stage, build};
pub use material::{Material, ParseMaterialError};
pub use probe::{Probe, TableResult};
#[cfg(feature = "threads")]
pub use verify::verify;

/// The move limit that the tables allow for, in plies.
pub const MOVE_LIMIT: u16 = 120;
