//! Plumbing shared by chuhe's games in a terminal. All three draw on a [`Screen`].
//!
//! A side game implements [`App`] and hands it to [`run`], thinks in a [`Task`] and offers
//! its commands as [`Buttons`]. A line protocol hands a closure to [`serve`].

#![forbid(unsafe_code)]

mod app;
mod buttons;
mod protocol;
mod screen;
mod settings;
mod task;
mod unfinished;

pub use app::{App, Input, run};
pub use buttons::{Button, Buttons, popup};
pub use protocol::{Output, serve};
pub use screen::Screen;
pub use settings::{Language, Level};
pub use task::Task;
pub use unfinished::Unfinished;

/// Whether a loop goes on after an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Wait for the next input.
    Continue,
    /// Leave the loop.
    Quit,
}
