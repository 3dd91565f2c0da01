//! Work on other threads, which ends when its owner lets go of it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use chuhe_engine::review::Review;
use chuhe_engine::search::{Analysis, Control, Engine};

use super::table::Event;

/// What a job tells its table.
pub enum Report {
    Lines {
        analysis: Analysis,
        finished: bool,
    },
    MoveJudged,
    Reviewed(Box<Review>),
    /// With the reason if it failed.
    TablesBuilt(Option<String>),
    Failed(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct JobId(u64);

pub struct Job {
    pub id: JobId,
    control: Control,
}

/// The job's own end of a [`Job`].
pub struct Worker {
    id: JobId,
    events: Sender<Event>,
    pub control: Control,
}

impl Job {
    pub fn start(events: &Sender<Event>, work: impl FnOnce(&Worker) + Send + 'static) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let (id, control) = (JobId(NEXT.fetch_add(1, Relaxed)), Control::new());
        let worker = Worker { id, events: events.clone(), control: control.clone() };
        let builder = thread::Builder::new().name("job".into()).stack_size(Engine::STACK_BYTES);
        if let Err(error) = builder.spawn(move || work(&worker)) {
            let _ = events.send(Event::Report(id, Report::Failed(error.to_string())));
        }
        Self { id, control }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.control.stop();
    }
}

impl Worker {
    pub fn report(&self, report: Report) {
        let _ = self.events.send(Event::Report(self.id, report));
    }
}

/// An engine that one job after another uses. The first of them makes it.
#[derive(Clone, Default)]
pub struct SharedEngine(Arc<Mutex<Option<Engine>>>);

impl SharedEngine {
    pub fn with<T>(&self, search: impl FnOnce(&mut Engine) -> T) -> T {
        search(self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert_default())
    }
}
