//! Keeping the game on disk after each change, so that an interrupted one can go on.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use chuhe_play::{Intent, Seat, Session};

use super::Desk;
#[cfg(feature = "library")]
use super::shelf::Shelf;

/// No stored game comes near this many bytes.
const LARGEST: u64 = 256 << 20;

#[derive(Default)]
pub struct Autosave {
    path: Option<PathBuf>,
    /// The game that `restore` brings back, in its stored form so that its clocks stand.
    previous: Option<String>,
    /// Why nothing is being kept, until that has been said.
    problem: Option<String>,
    #[cfg(feature = "library")]
    pub shelf: Shelf,
}

impl Autosave {
    /// Where the platform keeps such files.
    pub fn usual_path() -> Option<PathBuf> {
        Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("chuhe").join("play.json"))
    }

    /// Takes over a file. One that holds anything but a stored game is left alone.
    pub fn open(path: PathBuf) -> Self {
        match read(&path) {
            Ok(previous) => Self { path: Some(path), previous, ..Self::default() },
            Err(error) => {
                Self { problem: Some(format!("{}: {error}", path.display())), ..Self::default() }
            }
        }
    }

    /// The game in a file, with its text.
    #[cfg(feature = "library")]
    pub fn peek(path: &Path) -> Option<(Session, String)> {
        let stored = read(path).ok()??;
        Some((Session::restore(&stored, 0, Instant::now()).ok()?, stored))
    }

    /// The interrupted game, or why there is none.
    pub fn resume(&mut self, seed: u64) -> Result<Session, String> {
        let absent = || self.problem.take().unwrap_or_else(|| "no game has been kept".to_owned());
        let stored = self.previous.take().ok_or_else(absent)?;
        self.take_up(&stored, seed)
    }

    fn take_up(&mut self, stored: &str, seed: u64) -> Result<Session, String> {
        let session =
            Session::restore(stored, seed, Instant::now()).map_err(|error| error.to_string())?;
        #[cfg(feature = "library")]
        let session = self.shelf.resume(session, stored);
        Ok(session)
    }

    fn write(&mut self, stored: &str) {
        let Some(path) = &self.path else { return };
        let written = fs::create_dir_all(path.parent().unwrap_or(Path::new("")))
            .and_then(|()| chuhe_files::replace(path, |file, _| file.write_all(stored.as_bytes())));
        if let Err(error) = written {
            self.problem = Some(format!("{}: {error}", path.display()));
            self.path = None;
        }
    }
}

fn read(path: &Path) -> io::Result<Option<String>> {
    let mut text = String::new();
    match File::open(path).and_then(|file| file.take(LARGEST).read_to_string(&mut text)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        Err(_) | Ok(0) => Ok(None),
        Ok(_) => {
            Session::restore(&text, 0, Instant::now()).map(|_| Some(text)).map_err(io::Error::other)
        }
    }
}

/// A game that no person has moved in yet must not displace the one that is kept.
fn has_begun(session: &Session) -> bool {
    let record = session.record();
    let opener_is_person = session.seat(record.start().turn()) == Seat::Person;
    record.main_line().nth((!opener_is_person).into()).is_some()
}

impl Desk {
    pub(super) fn keep(&mut self) {
        let stored = self.session.store(Instant::now());
        #[cfg(feature = "library")]
        if let Some(problem) = self.autosave.shelf.keep(&self.session, &stored) {
            self.object(format!("this game is not in the library: {problem}"));
        }
        if has_begun(&self.session) {
            self.autosave.write(&stored);
        }
        if let Some(problem) = self.autosave.problem.take() {
            self.object(format!("this game is not kept automatically: {problem}"));
        }
    }

    pub(super) fn mention_previous_game(&mut self) {
        let restore = |stored: &str| Session::restore(stored, 0, Instant::now()).ok();
        let previous = self.autosave.previous.as_deref().and_then(restore);
        if previous.is_some_and(|session| session.ending().is_none()) {
            self.say("The previous game is unfinished: restore brings it back.");
        }
    }

    /// Opens another game, leaving this one for `restore`.
    pub(super) fn replace_game(&mut self, intent: Intent) {
        self.tick();
        self.set_aside();
        #[cfg(feature = "library")]
        self.autosave.shelf.begin(&intent);
        self.apply(intent);
    }

    fn set_aside(&mut self) {
        if has_begun(&self.session) {
            let stored = self.session.store(Instant::now());
            #[cfg(feature = "library")]
            self.autosave.shelf.keep(&self.session, &stored);
            self.autosave.previous = Some(stored);
        }
        // A file that holds one game must not be replaced by another unasked.
        (self.cleared_file, self.origin) = (None, None);
    }

    pub(super) fn restore(&mut self) {
        let resumed = self.autosave.previous.take().map(|stored| {
            self.set_aside();
            self.autosave.take_up(&stored, rand::random())
        });
        let Some(Ok(previous)) = resumed else {
            return self.object("there is no previous game");
        };
        self.session = previous;
        self.changed();
    }

    /// Keeps the clocks as they stand at the end, and says how to go on.
    pub(super) fn close(&mut self) {
        self.keep();
        let is_kept = self.autosave.path.is_some() && has_begun(&self.session);
        if is_kept && self.session.ending().is_none() {
            self.say("The game is kept: chuhe play --resume goes on with it.");
        }
    }
}
