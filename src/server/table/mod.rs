//! One tab: commands in, changes of state out.

mod commands;
mod opening;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Instant;

use chuhe_core::notation::Notation;
use chuhe_library::{GameId, Library, LibraryError};
use chuhe_play::{Language, Mode, Session, Settings};
use serde::Serialize;
use serde_json::{Map, Value};

use super::drill::Drill;
use super::explorer::{self, Query};
use super::hall::{Hall, Seat};
use super::jobs::{JobId, Report};
use super::messages::{News, Part};
use super::studying::Study;
use super::view;

pub enum Event {
    Command(String),
    File(Vec<u8>),
    Report(JobId, Report),
    /// The game has changed, or the engine is done with a search of it.
    Changed,
    Closed,
}

pub struct Table {
    hall: Arc<Hall>,
    events: Sender<Event>,
    library: Library,
    seat: Seat,
    language: Language,
    notation: Notation,
    study: Study,
    drill: Option<Drill>,
    /// The explorer's filter, while it is wanted.
    exploring: Option<Query>,
    /// The games of the last file.
    collection: Vec<GameId>,
    /// The game's version when it was last downloaded.
    downloaded: Option<u64>,
    /// The parts of the state as the page has them, and what some were made from.
    sent: Map<String, Value>,
    sent_version: Option<u64>,
    sent_outline: Option<u64>,
    /// What the next update tells the page once.
    news: Map<String, Value>,
    handled: u64,
}

/// A sentence for the player, in English.
struct Problem(String);

impl<T: ToString> From<T> for Problem {
    fn from(cause: T) -> Self {
        Self(cause.to_string())
    }
}

impl Table {
    pub fn new(events: Sender<Event>, hall: Arc<Hall>) -> Result<Self, LibraryError> {
        Ok(Self {
            library: hall.library()?,
            seat: hall.begin(
                Session::new(Settings::default(), rand::random(), Instant::now()),
                false,
                &events,
            )?,
            study: Study::new(events.clone(), hall.clone()),
            hall,
            events,
            language: Language::English,
            notation: Notation::Wxf,
            drill: None,
            exploring: None,
            collection: Vec::new(),
            downloaded: None,
            sent: Map::new(),
            sent_version: None,
            sent_outline: None,
            news: Map::new(),
            handled: 0,
        })
    }

    /// Runs until the tab closes.
    pub fn run(mut self, inbox: &Receiver<Event>, send: impl Fn(String)) {
        loop {
            let wait = self.seat.game().patience();
            let event = inbox.recv_timeout(wait);
            self.seat.game().refresh();
            let is_command = matches!(event, Ok(Event::Command(_) | Event::File(_)));
            self.handled += u64::from(is_command);
            if !matches!(event, Ok(Event::Report(_, Report::Lines { .. }) | Event::Changed)) {
                self.sent_version = None;
            }
            let outcome = match event {
                Ok(Event::Closed) | Err(RecvTimeoutError::Disconnected) => return,
                Ok(Event::Command(text)) => self.read(&text),
                Ok(Event::File(bytes)) => self.import(&bytes),
                Ok(Event::Report(id, report)) => {
                    self.study.receive(id, report, &mut self.seat.game()).map_err(Problem)
                }
                Ok(Event::Changed) | Err(RecvTimeoutError::Timeout) => Ok(()),
            };
            let problems = outcome.err().map(|Problem(text)| text).into_iter();
            self.notify(problems.chain(self.hall.tables.take_problems()));
            let update = self.update();
            if !update.is_empty() {
                send(Value::Object(update).to_string());
            }
        }
    }

    /// The news, and the parts of the state that have changed.
    fn update(&mut self) -> Map<String, Value> {
        let mut game = self.seat.game();
        game.step();
        let (session, now, mut update) =
            (game.session(), Instant::now(), std::mem::take(&mut self.news));
        self.study.follow(session);
        let mut parts = vec![self.study.lines(session), Part::Handled(self.handled)];
        if self.sent_version.replace(game.version) != Some(game.version) {
            let query = self.exploring.as_ref().filter(|_| session.mode() == Mode::Analysis);
            let explored = query.map(|query| {
                explorer::explore(&self.library, session.game(), query, self.language)
            });
            let explored = explored.transpose().unwrap_or_else(|problem| {
                update.extend(keyed(News::Notice(self.language.translate(&problem))));
                None
            });
            parts.extend(self.study.parts(&game, self.language));
            parts.extend([
                view::game(&game, self.language, self.notation),
                Part::Clocks(view::clocks(session, now)),
                view::presets(),
                Part::Drill(
                    self.drill.as_ref().map(|drill| drill.view(self.language, self.notation)),
                ),
                Part::Explorer(explored),
                Part::Stored(
                    (game.id().is_none() || game.problem.is_some()).then(|| session.store(now)),
                ),
            ]);
            let outline = Some(view::outline(session));
            if std::mem::replace(&mut self.sent_outline, outline) != outline {
                update.extend(keyed(view::tree(session)));
            }
        }
        for (name, value) in parts.into_iter().flat_map(keyed) {
            if self.sent.get(&name) != Some(&value) {
                update.insert(name.clone(), value.clone());
                self.sent.insert(name, value);
            }
        }
        update
    }

    fn tell(&mut self, news: News) {
        self.news.extend(keyed(news));
    }

    fn notify(&mut self, sentences: impl IntoIterator<Item = String>) {
        let sentences: Vec<_> =
            sentences.into_iter().map(|text| self.language.translate(&text)).collect();
        if !sentences.is_empty() {
            self.tell(News::Notice(sentences.join("\n")));
        }
    }
}

/// A message as its one key and value.
fn keyed(message: impl Serialize) -> Map<String, Value> {
    let Ok(Value::Object(keyed)) = serde_json::to_value(message) else { unreachable!() };
    keyed
}
