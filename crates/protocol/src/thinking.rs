//! A `go` that has not been answered yet, and the thread that works on it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use chuhe_core::board::perft::Perft;
use chuhe_core::board::{Move, Position};
use chuhe_core::rules::Game;
use chuhe_engine::search::{Analysis, Control, Engine, Limits};

use super::command::Command;

/// What the session reacts to.
pub enum Event {
    Command(Command),
    Progress(Analysis),
    Searched(Analysis),
    /// The count below each move; `None` if it was stopped.
    Counted(Option<Vec<(Move, u64)>>),
}

pub enum Task {
    Search(Game, Limits),
    Perft(Box<Position>, u32),
}

#[derive(Default)]
pub struct Thinking {
    pub control: Control,
    /// Whether it goes on until `stop`.
    pub endless: bool,
    /// Whether its answer waits for `stop` even when the search is over.
    pub holds_answer: bool,
    pub draw_offered: bool,
    /// The search's result, once it is over.
    pub result: Option<Analysis>,
    /// The node count and the time of the last analysis written.
    pub shown: (u64, Duration),
}

impl Thinking {
    pub fn new(control: Control) -> Self {
        Self { control, ..Self::default() }
    }

    /// Whether only a command can bring the answer.
    pub fn awaits_client(&self) -> bool {
        self.endless || self.control.is_pondering()
    }

    pub fn may_answer(&self) -> bool {
        self.control.is_stopped() || !(self.holds_answer || self.control.is_pondering())
    }
}

/// Starts the thread that leads every search. It ends when the sender is dropped.
pub fn spawn(
    engine: Arc<Mutex<Engine>>,
    events: Sender<Event>,
) -> io::Result<Sender<(Task, Control)>> {
    let (tasks, inbox) = channel::<(Task, Control)>();
    let work = move || {
        for (task, control) in inbox {
            let result = match task {
                Task::Search(game, limits) => {
                    let progress =
                        |analysis: &Analysis| drop(events.send(Event::Progress(analysis.clone())));
                    let mut engine = engine.lock().expect("no search panics");
                    Event::Searched(engine.search_with(&game, &limits, &control, progress))
                }
                Task::Perft(position, depth) => {
                    let cut_short = AtomicBool::new(false);
                    let cancelled = || {
                        cut_short.fetch_or(control.is_stopped(), Relaxed);
                        cut_short.load(Relaxed)
                    };
                    let perft = Perft { cancelled: Some(&cancelled), ..Perft::default() };
                    let counts = perft.divide(&position, depth, || ());
                    Event::Counted((!cut_short.into_inner()).then_some(counts))
                }
            };
            drop(events.send(result));
        }
    };
    thread::Builder::new().name("search".into()).stack_size(Engine::STACK_BYTES).spawn(work)?;
    Ok(tasks)
}
