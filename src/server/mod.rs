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
mod rooms;
mod strangers;
mod studying;
mod table;
mod view;

pub use hall::{BookLookup, Hall};
pub use http::{Access, serve};
pub use rooms::Storage;
#[cfg(test)]
pub use {command::Command, messages::News, messages::Part, rooms::messages as room_messages};

/// One core is left to the browser.
fn spare_cores() -> usize {
    std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1)
}

pub fn warn(message: impl std::fmt::Display) {
    use std::io::Write;
    let _ = writeln!(std::io::stderr(), "warning: {message}");
}
