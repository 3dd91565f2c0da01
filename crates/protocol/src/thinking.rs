//! A `go` that has not been answered yet, and the work that it asks for.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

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

impl Task {
    /// Does the work, and tells `report` of its progress and then of its result.
    pub fn run(self, engine: &Mutex<Engine>, control: &Control, mut report: impl FnMut(Event)) {
        let result = match self {
            Self::Search(game, limits) => {
                let progress = |analysis: &Analysis| report(Event::Progress(analysis.clone()));
                let mut engine = engine.lock().expect("no search panics");
                Event::Searched(engine.search_with(&game, &limits, control, progress))
            }
            Self::Perft(position, depth) => {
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
        report(result);
    }
}
