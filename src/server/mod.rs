//! The browser board. Each tab holds one WebSocket, and each socket owns one [`table::Table`].
//!
//! Games live in the library. Tabs that show the same one share an [`open_game::OpenGame`], which
//! writes each change before any of them hears of it. A closed socket ends all its own work.

mod assets;
mod command;
mod drill;
mod endgame;
mod explorer;
mod files;
mod hall;
mod http;
mod jobs;
mod messages;
mod open_game;
mod studying;
mod table;
mod view;

pub use hall::{BookLookup, Hall};
pub use http::serve;
#[cfg(test)]
pub use {command::Command, messages::News, messages::Part};
