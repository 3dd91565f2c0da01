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
mod storage;
mod worker;

use std::io;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

pub use autosave::Autosave;
use chuhe_play::Answer;
pub use desk::Desk;
pub use look::{Look, printable};
pub use storage::read_game;
use worker::Worker;

/// What a front end waits for.
enum Event {
    Line(String),
    #[cfg(feature = "terminal")]
    Terminal(crossterm::event::Event),
    Answer(Answer),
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
    worker: Worker,
    sender: Sender<Event>,
    events: Receiver<Event>,
}

impl Host {
    /// Waits for input, but no longer than `patience`. Searches and flags are dealt with here.
    fn wait(&mut self, patience: Duration) -> Option<Event> {
        let now = Instant::now();
        self.worker.follow(&self.desk.session, now);
        let until_flag = self.desk.session.deadline().map(|at| at.duration_since(now));
        match self.events.recv_timeout(until_flag.map_or(patience, |left| left.min(patience))) {
            Ok(Event::Answer(answer)) => self.desk.deliver(&answer),
            Ok(Event::Quit) => self.desk.has_quit = true,
            Ok(input) => return Some(input),
            Err(_) => self.desk.tick(),
        }
        None
    }
}

/// Plays until the player quits. However it ends, the game is kept.
pub fn run(mut desk: Desk, surface: Surface) -> io::Result<()> {
    let (sender, events) = channel();
    let signals = sender.clone();
    chuhe_files::interrupt::on_first(move || drop(signals.send(Event::Quit)))?;
    let worker = Worker::spawn(sender.clone(), surface != Surface::Pipe)?;
    desk.greet(surface);
    let mut host = Host { desk, worker, sender, events };
    let played = match surface {
        #[cfg(feature = "terminal")]
        Surface::FullScreen => screen::run(&mut host),
        _ => lines::run(&mut host, surface),
    };
    host.desk.close();
    played.and_then(|()| lines::print_notes(&mut host.desk))
}
