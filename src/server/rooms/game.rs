//! What a room asks of any game. A game does no I/O, and is told the time.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use chuhe_record::Record;
use chuhe_terminal::Level;

use super::messages::{GameView, Occupant, RoomRequest, Text};

/// A game this long has stopped being played, and must not grow without end.
pub const MOST_MOVES: usize = 3000;
pub const TOO_LONG: &str = "the game has reached its limit of moves";
pub const NOT_HERE: &str = "that cannot be done here";
pub const NOT_YOUR_TURN: &str = "it is not your turn";
pub const NO_HINTS: &str = "there are no hints while people play each other";

/// A search, to be run on another thread. The room takes a step after it.
pub type Work = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub struct Step {
    pub has_changed: bool,
    pub work: Option<Work>,
    /// When the next step is due, if nothing else happens first.
    pub due: Option<Instant>,
}

/// The room as a game sees it.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub seats: &'a [Occupant],
    pub is_running: bool,
    pub now: Instant,
}

impl Scene<'_> {
    pub fn computer(&self, seat: usize) -> Option<Level> {
        if let Occupant::Computer { level } = self.seats[seat] { Some(level) } else { None }
    }

    /// Whether every other seat is the computer's.
    pub fn is_alone(&self, seat: usize) -> bool {
        (0..self.seats.len()).all(|other| other == seat || self.computer(other).is_some())
    }
}

pub trait Game: Send {
    /// The seat that the game waits for, unless it is over.
    fn turn(&self) -> Option<usize>;
    fn is_over(&self) -> bool;
    /// Whether anyone has moved, or seen a secret.
    fn has_begun(&self) -> bool;
    /// A refusal changes nothing that is stored.
    fn act(&mut self, seat: usize, request: RoomRequest, scene: Scene) -> Result<(), Text>;
    /// Lets time pass, and computers move.
    fn step(&mut self, scene: Scene) -> Step;
    /// Starts the next game, once this one is over.
    fn again(&mut self, now: Instant);
    /// All that a seat may know, or a watcher.
    fn view(&self, seat: Option<usize>, scene: Scene) -> GameView;
    fn store(&self, now: Instant) -> serde_json::Value;
    /// What the library should get.
    fn record(&self, _: &[Occupant]) -> Option<Record> {
        None
    }
}

/// An answer that some [`Work`] will give, and that is held back for the eye.
pub struct Thought<T> {
    answer: Arc<OnceLock<T>>,
    pub due: Instant,
}

impl<T: Copy + Send + Sync + 'static> Thought<T> {
    pub fn start(
        pause: Duration,
        now: Instant,
        think: impl FnOnce() -> T + Send + 'static,
    ) -> (Self, Work) {
        let answer = Arc::new(OnceLock::new());
        let wanted = Arc::downgrade(&answer);
        let work = move || _ = wanted.upgrade().map(|answer| answer.set(think()));
        (Self { answer, due: now + pause }, Box::new(work))
    }

    pub fn answer(&self, now: Instant) -> Option<T> {
        self.answer.get().copied().filter(|_| self.due <= now)
    }
}
