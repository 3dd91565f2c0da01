//! UCI and UCCI over lines of text.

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
pub use server::serve;
