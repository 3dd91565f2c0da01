//! One tab's game: commands in, changes of state out.

mod commands;

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use chuhe_core::notation::Notation;
use chuhe_play::{Language, Purpose, Session, Settings, Ticket};
use chuhe_record::Record;
use serde_json::{Map, Value};

use super::jobs::{Job, JobId, Report, SharedEngine};
use super::studying::{BookLookup, Study};
use super::view;

/// While a clock runs, the page gets its game this often, so that a reload wins back no time.
const STORE_INTERVAL: Duration = Duration::from_secs(1);
/// A reply that came at once would hide the move before it.
const LEAST_THINKING: Duration = Duration::from_millis(350);
/// With less on its clock, the engine does not wait for the eye.
const HURRY: Duration = Duration::from_secs(20);

pub enum Event {
    Command(String),
    File(Vec<u8>),
    Report(JobId, Report),
    Closed,
}

pub struct Table {
    session: Session,
    events: Sender<Event>,
    language: Language,
    notation: Notation,
    engine: SharedEngine,
    search: Option<(Ticket, Job)>,
    study: Study,
    /// The games of the last file.
    library: Vec<Record>,
    /// The parts of the state as the page has them.
    sent: HashMap<&'static str, Value>,
    sent_record: Option<Record>,
    /// What the next update tells the page once.
    news: Map<String, Value>,
    /// Counts commands, so that the page knows when it has seen the answer to its last one.
    handled: u64,
}

impl Table {
    pub fn new(events: Sender<Event>, book: Option<BookLookup>) -> Self {
        Self {
            session: Session::new(Settings::default(), rand::random(), Instant::now()),
            study: Study::new(events.clone(), book),
            events,
            language: Language::English,
            notation: Notation::Wxf,
            engine: SharedEngine::default(),
            search: None,
            library: Vec::new(),
            sent: HashMap::new(),
            sent_record: None,
            news: Map::new(),
            handled: 0,
        }
    }

    /// Runs until the tab closes.
    pub fn run(mut self, inbox: &Receiver<Event>, send: impl Fn(String)) {
        loop {
            let flag =
                self.session.deadline().map(|at| at.saturating_duration_since(Instant::now()));
            let wait = flag.map_or(Duration::MAX, |left| left.min(STORE_INTERVAL));
            let event = inbox.recv_timeout(wait);
            let revision = self.session.revision();
            self.session.tick(Instant::now());
            let is_report = matches!(event, Ok(Event::Report(..)));
            let outcome = match event {
                Ok(Event::Closed) | Err(RecvTimeoutError::Disconnected) => return,
                Ok(Event::Command(text)) => self.read(&text),
                Ok(Event::File(bytes)) => {
                    self.handled += 1;
                    self.import(&bytes)
                }
                Ok(Event::Report(id, report)) => self.receive(id, report),
                Err(RecvTimeoutError::Timeout) => Ok(()),
            };
            if let Err(message) = outcome {
                self.tell("notice", message);
            }
            self.keep_searching();
            self.study.follow(&self.session);
            send(self.update(!is_report || revision != self.session.revision()));
        }
    }

    /// The news, and the parts of the state that have changed.
    fn update(&mut self, game_may_differ: bool) -> String {
        let (session, now) = (&self.session, Instant::now());
        let mut parts = self.study.parts(session);
        if game_may_differ {
            parts.extend([
                ("game", view::game(session, self.language, self.notation)),
                ("clocks", view::clocks(session, now)),
                ("stored", session.store(now).into()),
                ("presets", view::presets()),
            ]);
        }
        // A tree can be large, and stepping through it does not change it.
        if game_may_differ && self.sent_record.as_ref() != Some(session.record()) {
            self.sent_record = Some(session.record().clone());
            self.news.insert("tree".into(), view::tree(session));
        }
        let mut update = std::mem::take(&mut self.news);
        for (name, value) in parts {
            if self.sent.get(name) != Some(&value) {
                update.insert(name.into(), value.clone());
                self.sent.insert(name, value);
            }
        }
        update.insert("handled".into(), self.handled.into());
        Value::Object(update).to_string()
    }

    fn tell(&mut self, name: &str, news: impl Into<Value>) {
        self.news.insert(name.into(), news.into());
    }

    fn keep_searching(&mut self) {
        if self.session.ticket() == self.search.as_ref().map(|&(ticket, _)| ticket) {
            return;
        }
        let now = Instant::now();
        let has_time = self.session.deadline().is_none_or(|flag| flag > now + HURRY);
        self.search = self.session.request(now).map(|request| {
            let (ticket, engine) = (request.ticket, self.engine.clone());
            let job = Job::start(&self.events, move |worker| {
                let answer = engine.with(|engine| request.run(engine, &worker.control));
                if has_time && request.purpose == Purpose::Move {
                    thread::sleep(LEAST_THINKING.saturating_sub(now.elapsed()));
                }
                worker.report(Report::Answer(answer));
            });
            (ticket, job)
        });
    }

    fn receive(&mut self, id: JobId, report: Report) -> Result<(), String> {
        match report {
            Report::Answer(answer) if self.search.as_ref().is_some_and(|(_, job)| job.id == id) => {
                self.session.deliver(&answer, Instant::now());
            }
            Report::Failed(cause) => return Err(format!("cannot search: {cause}")),
            report => self.study.receive(id, report),
        }
        Ok(())
    }
}
