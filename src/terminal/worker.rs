//! The thread that runs the session's searches.

use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};
use std::{io, thread};

use chuhe_engine::search::{Control, Engine};
use chuhe_play::{Purpose, Request, Session, Ticket};

use super::Event;

/// The eye misses a move that comes sooner than this.
const PACE: Duration = Duration::from_millis(400);
/// With less than this on its clock, the engine does not dawdle.
const TIME_TO_SPARE: Duration = Duration::from_secs(30);

pub struct Worker {
    /// Each with the time before which it is not to be answered.
    requests: Sender<(Request, Control, Instant)>,
    current: Option<(Ticket, Control)>,
    is_watched: bool,
}

impl Worker {
    pub fn spawn(events: Sender<Event>, is_watched: bool) -> io::Result<Self> {
        let (requests, inbox) = channel::<(Request, Control, Instant)>();
        let work = move || {
            let mut engine = Engine::new();
            for (request, control, due) in inbox {
                let answer = request.run(&mut engine, &control);
                if !control.is_stopped() {
                    thread::sleep(due.duration_since(Instant::now()));
                    drop(events.send(Event::Answer(answer)));
                }
            }
        };
        thread::Builder::new().name("search".into()).stack_size(Engine::STACK_BYTES).spawn(work)?;
        Ok(Self { requests, current: None, is_watched })
    }

    /// Stops a search that the session no longer wants, and starts the one that it does.
    pub fn follow(&mut self, session: &Session, now: Instant) {
        if self.current.as_ref().map(|&(ticket, _)| ticket) == session.ticket() {
            return;
        }
        if let Some((_, control)) = self.current.take() {
            control.stop();
        }
        let Some(request) = session.request(now) else { return };
        let turn = session.position().turn().index();
        let has_time = session.time_left(now).is_none_or(|left| left[turn] > TIME_TO_SPARE);
        let is_paced = self.is_watched && has_time && request.purpose == Purpose::Move;
        let control = Control::new();
        self.current = Some((request.ticket, control.clone()));
        drop(self.requests.send((request, control, if is_paced { now + PACE } else { now })));
    }
}
