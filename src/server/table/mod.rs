//! One tab's game: commands in, changes of state out.

mod commands;

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use chuhe_core::notation::Notation;
use chuhe_play::{Driver, Language, Session, Settings};
use chuhe_record::Record;
use serde::Serialize;
use serde_json::{Map, Value};

use super::jobs::{JobId, Report};
use super::messages::{News, Part};
use super::studying::{Sources, Study};
use super::view;

/// While a clock runs, the page gets its game this often, so that a reload wins back no time.
const STORE_INTERVAL: Duration = Duration::from_secs(1);

pub enum Event {
    Command(String),
    File(Vec<u8>),
    Report(JobId, Report),
    /// The engine is done with a search of the game.
    Searched,
    Closed,
}

pub struct Table {
    session: Session,
    driver: Driver,
    language: Language,
    notation: Notation,
    study: Study,
    /// The games of the last file.
    library: Vec<Record>,
    /// The parts of the state as the page has them.
    sent: Map<String, Value>,
    sent_record: Option<Record>,
    /// What the next update tells the page once.
    news: Map<String, Value>,
    handled: u64,
}

impl Table {
    pub fn new(events: Sender<Event>, sources: Sources) -> io::Result<Self> {
        let tables = sources.tables.clone();
        Ok(Self {
            session: Session::new(Settings::default(), rand::random(), Instant::now()),
            study: Study::new(events.clone(), sources),
            driver: Driver::spawn(
                true,
                move || tables.open().ok(),
                move || drop(events.send(Event::Searched)),
            )?,
            language: Language::English,
            notation: Notation::Wxf,
            library: Vec::new(),
            sent: Map::new(),
            sent_record: None,
            news: Map::new(),
            handled: 0,
        })
    }

    /// Runs until the tab closes.
    pub fn run(mut self, inbox: &Receiver<Event>, send: impl Fn(String)) {
        loop {
            let mut wait = self.driver.patience(&self.session, Instant::now());
            if self.session.running_clock().is_some() {
                wait = wait.min(STORE_INTERVAL);
            }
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
                Ok(Event::Searched) | Err(RecvTimeoutError::Timeout) => Ok(()),
            };
            if let Err(message) = outcome {
                self.tell(News::Notice(message));
            }
            self.driver.step(&mut self.session, Instant::now());
            self.study.follow(&self.session);
            send(self.update(!is_report || revision != self.session.revision()));
        }
    }

    /// The news, and the parts of the state that have changed.
    fn update(&mut self, game_may_differ: bool) -> String {
        let (session, now) = (&self.session, Instant::now());
        let mut parts = self.study.parts(session, self.language);
        if game_may_differ {
            parts.extend([
                view::game(session, self.language, self.notation),
                view::clocks(session, now),
                Part::Stored(session.store(now)),
                view::presets(),
            ]);
        }
        if let problems @ [_, ..] = &self.study.take_problems()[..] {
            self.news.extend(keyed(News::Notice(problems.join("\n"))));
        }
        let mut update = std::mem::take(&mut self.news);
        // A tree can be large, and stepping through it does not change it.
        if game_may_differ && self.sent_record.as_ref() != Some(session.record()) {
            self.sent_record = Some(session.record().clone());
            update.extend(keyed(view::tree(session)));
        }
        for (name, value) in parts.into_iter().flat_map(keyed) {
            if self.sent.get(&name) != Some(&value) {
                update.insert(name.clone(), value.clone());
                self.sent.insert(name, value);
            }
        }
        update.extend(keyed(Part::Handled(self.handled)));
        Value::Object(update).to_string()
    }

    fn tell(&mut self, news: News) {
        self.news.extend(keyed(news));
    }

    fn receive(&mut self, id: JobId, report: Report) -> Result<(), String> {
        match report {
            Report::Failed(cause) => return Err(format!("cannot search: {cause}")),
            Report::TablesBuilt(problem) => {
                self.study.finish_building();
                return problem.map_or(Ok(()), Err);
            }
            report => self.study.receive(id, report),
        }
        Ok(())
    }
}

/// A message as its one key and value.
fn keyed(message: impl Serialize) -> Map<String, Value> {
    let Ok(Value::Object(keyed)) = serde_json::to_value(message) else { unreachable!() };
    keyed
}
