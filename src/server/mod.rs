//! The browser board. Each tab holds one WebSocket, and each socket owns one [`table::Table`].
//!
//! The server keeps nothing else. The page stores its game and sends it back on connecting, so a
//! reload or a restart of the server loses nothing, and a closed socket ends all its work.

mod assets;
mod command;
mod endgame;
mod files;
mod http;
mod jobs;
mod messages;
mod studying;
mod table;
mod view;

pub use http::serve;
pub use studying::{BookLookup, Sources};
#[cfg(test)]
pub use {command::Command, messages::News, messages::Part};
