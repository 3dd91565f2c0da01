//! The terminal game. A `Desk` turns typed lines into intents and gathers what there is to say;
//! `screen` shows that full-screen, and `lines` prints it line by line.

mod autosave;
mod board;
mod commands;
mod desk;
mod lines;
mod look;
mod panel;
#[cfg(feature = "terminal")]
mod screen;
#[cfg(feature = "library")]
mod shelf;
mod storage;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

pub use autosave::Autosave;
use chuhe_play::Driver;
pub use desk::Desk;
pub use look::{Look, printable};
#[cfg(feature = "library")]
pub use shelf::Shelf;
pub use storage::read_game;

use crate::tables::TableFolder;

/// What a front end waits for.
enum Event {
    Line(String),
    #[cfg(feature = "terminal")]
    Terminal(ratatui::crossterm::event::Event),
    /// The engine is done with a search.
    Searched,
    /// A signal, or the end of the input.
    Quit,
}

/// Where the game is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    /// Each line of input waits until the engine has moved.
    Pipe,
    Lines,
    FullScreen,
}

/// The desk with the threads that serve it.
struct Host {
    desk: Desk,
    driver: Driver,
    sender: Sender<Event>,
    events: Receiver<Event>,
}

impl Host {
    /// Waits for input, but no longer than `patience`. Searches and flags are dealt with here.
    fn wait(&mut self, patience: Duration) -> Option<Event> {
        let now = Instant::now();
        if let Some(change) = self.driver.step(&mut self.desk.session, now) {
            self.desk.announce(change);
            return None;
        }
        match self.events.recv_timeout(patience.min(self.driver.patience(&self.desk.session, now)))
        {
            Ok(Event::Searched) | Err(_) => {}
            Ok(Event::Quit) => self.desk.has_quit = true,
            Ok(input) => return Some(input),
        }
        None
    }
}

/// Plays until the player quits. However it ends, the game is kept.
pub fn run(mut desk: Desk, tables: TableFolder, surface: Surface) -> io::Result<()> {
    let (sender, events) = channel();
    let signals = sender.clone();
    chuhe_files::interrupt::on_first(move || drop(signals.send(Event::Quit)))?;
    let (searches, tables) = (sender.clone(), Arc::new(tables));
    let folder = tables.clone();
    let driver = Driver::spawn(
        surface != Surface::Pipe,
        move || folder.open().ok(),
        move || drop(searches.send(Event::Searched)),
    )?;
    desk.greet(surface);
    let mut host = Host { desk, driver, sender, events };
    let played = match surface {
        #[cfg(feature = "terminal")]
        Surface::FullScreen => screen::run(&mut host),
        _ => lines::run(&mut host, surface),
    };
    host.desk.close();
    tables.warn();
    played.and_then(|()| lines::print_notes(&mut host.desk))
}
