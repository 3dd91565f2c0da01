//! Steering a search from another thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use web_time::Instant;

/// A handle on one search. Clones steer the same search.
///
/// ```
/// use chuhe::{Control, Engine, Game, Limits};
///
/// let (control, endless) = (Control::new(), Limits::default());
/// let analysis = Engine::new().search_with(&Game::default(), &endless, &control, |progress| {
///     if progress.lines[0].depth == 5 {
///         control.stop();
///     }
/// });
/// assert_eq!(analysis.lines[0].depth, 5);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    stopped: bool,
    pondering: bool,
    ponder_hit: Option<Instant>,
}

impl Control {
    /// A handle for an ordinary search.
    pub fn new() -> Self {
        Self::default()
    }

    /// A handle for a search on the opponent's time: its clock stands until `ponder_hit`.
    #[doc(hidden)]
    pub fn pondering() -> Self {
        let control = Self::new();
        control.state().pondering = true;
        control
    }

    /// Ends the search promptly, whether or not it has begun.
    pub fn stop(&self) {
        self.state().stopped = true;
    }

    /// Whether [`stop`](Self::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.state().stopped
    }

    #[doc(hidden)]
    pub fn ponder_hit(&self) {
        let mut state = self.state();
        if std::mem::take(&mut state.pondering) {
            state.ponder_hit = Some(Instant::now());
        }
    }

    #[doc(hidden)]
    pub fn is_pondering(&self) -> bool {
        self.state().pondering
    }

    /// How long our clock has run in a search that began at `start`; `None` while pondering.
    pub(crate) fn clock_time(&self, start: Instant) -> Option<Duration> {
        let state = self.state();
        (!state.pondering).then(|| state.ponder_hit.map_or(start, |hit| hit.max(start)).elapsed())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
