//! Keeping a session's game in the library, for the terminal and the browser alike.

use std::time::Instant;

use chuhe_library::{Edition, GameId, Library, LibraryError};
use chuhe_play::{Intent, Mode, Session, Settings};
use chuhe_record::Record;
use indexmap::IndexMap;

use crate::terminal::Autosave;

type Result<T> = std::result::Result<T, LibraryError>;

pub struct Keeper {
    pub library: Library,
    /// None until the game is in the library.
    edition: Option<Edition>,
    /// What needs no keeping: the game as it was last kept, or as it began.
    record: Option<Record>,
    review: Option<String>,
}

impl Keeper {
    pub fn new(library: Library) -> Self {
        Self { library, edition: None, record: None, review: None }
    }

    #[cfg(feature = "web")]
    pub fn id(&self) -> Option<GameId> {
        self.edition.map(|edition| edition.id)
    }

    pub fn review(&self) -> Option<&str> {
        self.review.as_deref()
    }

    /// Follows a new game. If that is given, it is not worth keeping until it changes.
    pub fn begin(&mut self, untouched: Option<&Session>) {
        (self.edition, self.record, self.review) =
            (None, untouched.map(Session::whole_record), None);
    }

    /// Follows a game of the library. One that was never played here gets `settings`.
    pub fn open(&mut self, id: GameId, settings: &Settings) -> Result<Session> {
        let (kept, now) = (self.library.load(id)?, Instant::now());
        if kept.is_removed {
            return Err(LibraryError::NoSuchGame(id));
        }
        let session = match kept.play {
            Some(play) => Session::restore(&play, rand::random(), now)
                .map_err(|error| LibraryError::Other(error.to_string()))?,
            None => {
                let mut session = Session::new(
                    Settings { time_control: None, ..settings.clone() },
                    rand::random(),
                    now,
                );
                session
                    .apply(Intent::Study(kept.record.into()), now)
                    .expect("any record can be studied");
                session
            }
        };
        // A full disk is no reason not to look at a game.
        let _ = self.library.touch(id);
        (self.edition, self.record, self.review) =
            (Some(kept.edition), Some(session.whole_record()), kept.review);
        Ok(session)
    }

    /// Whether another process has written a later edition.
    #[cfg(feature = "web")]
    pub fn is_outdated(&self) -> bool {
        let latest = self.id().and_then(|id| self.library.edition(id).ok()?);
        latest.is_some() && latest != self.edition
    }

    /// Writes what has changed. Looking at an opened game changes nothing, and playing a finished
    /// one differently makes a new game. `is_filed` says that `play`, the stored session, goes into a file too.
    pub fn keep(
        &mut self,
        session: &Session,
        play: &str,
        review: Option<&str>,
        is_filed: bool,
    ) -> Result<()> {
        let record = session.whole_record();
        let has_changed = self.record.as_ref() != Some(&record) || review != self.review();
        if !has_changed && (self.edition.is_none() || !session.is_played()) {
            return Ok(());
        }
        let undoes_result = |old: &Record| {
            old.result() != "*"
                && (record.result() == "*" || !old.main_line().eq(record.main_line()))
        };
        let is_another =
            session.mode() == Mode::Play && self.record.as_ref().is_some_and(undoes_result);
        let last = self.edition.filter(|_| !is_another);
        // The clocks alone are no reason for a copy of a game that has gone on elsewhere.
        if !has_changed && self.library.edition(last.map_or(0, |last| last.id))? != last {
            return Ok(());
        }
        self.edition = Some(self.library.save(last, &record, play, review, is_filed)?);
        (self.record, self.review) = (Some(record), review.map(str::to_owned));
        Ok(())
    }
}

/// The game of a session that was stored in a file or a browser. It is added if it is new.
pub fn take(library: &mut Library, session: &Session, stored: &str) -> Result<GameId> {
    match library.taken(stored)? {
        Some(id) => Ok(id),
        None => Ok(library.save(None, &session.whole_record(), stored, None, true)?.id),
    }
}

/// Whatever goes wrong, the game is still in its file.
pub fn take_usual_autosave(library: &mut Library) {
    if let Some((session, stored)) = Autosave::usual_path().and_then(|path| Autosave::peek(&path)) {
        let _ = take(library, &session, &stored);
    }
}

#[cfg(feature = "web")]
pub fn tags_of(record: &Record) -> IndexMap<String, String> {
    record.tags().map(|(name, value)| (name.into(), value.into())).collect()
}

/// The players, the result, the title or event, and the date, as far as they are known.
pub fn title(tags: &IndexMap<String, String>) -> String {
    let tag = |name| {
        tags.get(name)
            .map(|value| value.trim())
            .filter(|value| !value.trim_matches(['?', '*', '.']).is_empty())
    };
    let players = tag("Red")
        .or(tag("Black"))
        .map(|_| format!("{} – {}", tag("Red").unwrap_or("?"), tag("Black").unwrap_or("?")));
    let parts = [players.as_deref(), tag("Result"), tag("Title").or(tag("Event")), tag("Date")];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
