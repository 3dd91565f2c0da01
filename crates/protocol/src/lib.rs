//! UCI and UCCI over lines of text.

#![allow(missing_docs, reason = "most items serve only the other crates of chuhe")]

#[cfg(feature = "client")]
pub mod client;
mod command;
mod dialect;
mod go;
mod input;
mod options;
mod reply;
mod server;
mod session;
mod thinking;

pub use command::parse_command;
pub use server::{InlineServer, serve};
