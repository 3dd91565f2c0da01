//! Running a match: threads play the games, and the caller's thread saves and counts them.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use chuhe_files::interrupt::interrupted;
use chuhe_protocol::client::{Profile, Spec, StartError};

use super::archive::Archive;
use super::ending::Ending;
use super::identity::Identity;
use super::pgn::{self, MATCH_TAG, NUMBER_TAG};
use super::referee::Played;
use super::schedule::Fixture;
use super::stats::Hypothesis;
use super::worker::Worker;
use super::{Destination, Settings, Standings};

#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    #[error("cannot start engine {name} ({})", program.display())]
    Start { name: String, program: PathBuf, source: StartError },
    #[error("cannot write {}", .0.display())]
    Archive(PathBuf, #[source] io::Error),
    #[error("engine {0} is no longer the one that the match began with: {file} has changed", file = .1.display())]
    Changed(String, PathBuf),
    #[error("cannot start a thread")]
    Thread(#[source] io::Error),
    #[error("interrupted")]
    Interrupted,
}

impl MatchError {
    pub(super) fn start(spec: &Spec, source: StartError) -> Self {
        if interrupted() {
            return Self::Interrupted;
        }
        Self::Start { name: spec.name.clone(), program: spec.program.path.clone(), source }
    }

    fn writing(destination: &Destination) -> impl Fn(io::Error) -> Self {
        |error| Self::Archive(destination.output.path().into(), error)
    }
}

pub enum Event {
    Started(Fixture),
    /// The game has been saved and counted.
    Finished(Fixture, Ending),
    Warning(String),
}

enum Message {
    Started(Fixture),
    Finished(Fixture, Played),
    Failed(MatchError),
}

pub struct Match<'a> {
    pub settings: &'a Settings,
    pub standings: Standings,
    /// One for each player.
    pub profiles: Vec<Profile>,
    /// Games in the PGN file that belong to another match.
    pub foreign_games: u64,
    id: String,
    identities: Arc<[Identity]>,
    archive: Option<Archive>,
    epd: Option<File>,
    /// Whether another run of this match has been seen to use the PGN file.
    has_twin: bool,
    /// The numbers of the games that earlier runs finished.
    resumed: HashSet<u64>,
}

impl<'a> Match<'a> {
    /// Tries out each engine, and takes over the games of this match that the PGN file holds.
    pub fn prepare(settings: &'a Settings) -> Result<Self, MatchError> {
        let (rules, limit) =
            (settings.rules.set.to_string(), settings.rules.move_limit.to_string());
        let (mut standings, mut profiles) = (Standings::default(), Vec::new());
        for player in &settings.players {
            let ponder = player.ponder.to_string();
            let wishes = [("Rules", &*rules), ("Move Limit", &limit), ("Ponder", &ponder)];
            let profile = Profile::detect(&player.spec, &wishes, &settings.log);
            profiles.push(profile.map_err(|error| MatchError::start(&player.spec, error))?);
            standings.enter(&player.spec.name);
        }
        let identities: Arc<[_]> = profiles.iter().map(Identity::of).collect();
        let (id, mut resumed, mut foreign_games) = (settings.id(&identities), HashSet::new(), 0);
        let open = |pgn| {
            let opened = Archive::open(pgn, &settings.event, |record| {
                if record.tag(MATCH_TAG) != Some(&id) {
                    foreign_games += 1;
                } else if let Some(Ok(number)) = record.tag(NUMBER_TAG).map(str::parse)
                    && settings.schedule.includes(settings.players.len(), number)
                    && !resumed.contains(&number)
                    && standings.add(&record).is_ok()
                {
                    resumed.insert(number);
                }
            });
            opened.map_err(MatchError::writing(pgn))
        };
        let archive = settings.pgn.as_ref().map(open).transpose()?;
        let open =
            |epd: &Destination| epd.output.append(epd.afresh).map_err(MatchError::writing(epd));
        let (epd, has_twin) = (settings.epd.as_ref().map(open).transpose()?, false);
        Ok(Self {
            settings,
            standings,
            profiles,
            foreign_games,
            id,
            identities,
            archive,
            epd,
            has_twin,
            resumed,
        })
    }

    /// What the SPRT, if there is one, has accepted.
    pub fn decision(&self) -> Option<Hypothesis> {
        self.settings.sprt?.decision(&self.standings.between(0, 1), self.settings.paired())
    }

    /// Plays until the schedule is done, the SPRT decides or `observe` fails. No engine is left
    /// running.
    pub fn run<E: From<MatchError>>(
        &mut self,
        observe: impl FnMut(&Self, Event) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.decision().is_some() {
            return Ok(());
        }
        let (settings, profiles, identities) =
            (self.settings, self.profiles.clone(), self.identities.clone());
        let resumed = std::mem::take(&mut self.resumed);
        let players = settings.players.len();
        let fixtures = settings.schedule.fixtures(players);
        let queue = Mutex::new(fixtures.filter(|fixture| !resumed.contains(&fixture.number)));
        let next = || queue.lock().ok()?.next();
        let stop = AtomicBool::new(false);
        let stopped = || stop.load(Relaxed) || interrupted();
        let (sender, messages) = channel();
        std::thread::scope(|scope| {
            for _ in 0..settings.schedule.share(players).min(settings.concurrency as u64) {
                let (worker, own) = (Worker::new(settings, &profiles, &identities), sender.clone());
                let work = move || work(worker, next, stopped, &own);
                if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, work) {
                    let _ = sender.send(Message::Failed(MatchError::Thread(error)));
                    break;
                }
            }
            drop(sender);
            let collected = self.collect(&messages, observe);
            stop.store(true, Relaxed);
            collected
        })?;
        if interrupted() { Err(MatchError::Interrupted.into()) } else { Ok(()) }
    }

    fn collect<E: From<MatchError>>(
        &mut self,
        messages: &Receiver<Message>,
        mut observe: impl FnMut(&Self, Event) -> Result<(), E>,
    ) -> Result<(), E> {
        for message in messages {
            match message {
                Message::Started(fixture) => observe(self, Event::Started(fixture))?,
                Message::Finished(fixture, mut played) => {
                    self.save(fixture, &mut played)?;
                    observe(self, Event::Finished(fixture, played.ending))?;
                    played
                        .warnings
                        .into_iter()
                        .try_for_each(|it| observe(self, Event::Warning(it)))?;
                    if self.decision().is_some() {
                        break;
                    }
                }
                // Games that ended before the interrupt may still be on their way.
                Message::Failed(MatchError::Interrupted) => {}
                Message::Failed(error) => return Err(error.into()),
            }
        }
        Ok(())
    }

    fn save(&mut self, fixture: Fixture, played: &mut Played) -> Result<(), MatchError> {
        let record = pgn::record(self.settings, &self.id, &self.identities, fixture, played);
        let mut is_new = true;
        if let Some((archive, pgn)) = self.archive.as_mut().zip(self.settings.pgn.as_ref()) {
            is_new = archive.add(&record).map_err(MatchError::writing(pgn))?;
        }
        if !is_new && !std::mem::replace(&mut self.has_twin, true) {
            played
                .warnings
                .push("this match is also running elsewhere; each game is stored once".into());
        }
        if let Some((file, epd)) =
            self.epd.as_mut().zip(self.settings.epd.as_ref()).filter(|_| is_new)
        {
            file.write_all(pgn::epd(played.game.position()).as_bytes())
                .map_err(MatchError::writing(epd))?;
        }
        self.standings.add(&record).expect("a game has a result and two different names");
        Ok(())
    }
}

fn work(
    mut worker: Worker,
    next: impl Fn() -> Option<Fixture>,
    stopped: impl Fn() -> bool,
    sender: &Sender<Message>,
) {
    while let Some(fixture) = next().filter(|_| !stopped()) {
        let _ = sender.send(Message::Started(fixture));
        let _ = match worker.play(fixture, &stopped) {
            Ok(Some(played)) => sender.send(Message::Finished(fixture, played)),
            Ok(None) => break,
            Err(error) => return drop(sender.send(Message::Failed(error))),
        };
        worker.rest();
    }
}
