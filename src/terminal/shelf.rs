//! The terminal's game in the library. Without one that works, the game goes on all the same.

use std::time::Instant;

use chuhe_library::{GameId, Library, LibraryError, Prepared};
use chuhe_play::{Intent, Mode, Session, Settings};

use crate::keeper::{self, Keeper};

#[derive(Default)]
pub struct Shelf {
    keeper: Option<Keeper>,
    /// Whether the next game seen is a new one, and if so whether it is worth keeping as it stands.
    next: Option<bool>,
    /// What last went wrong, and whether that has been said.
    problem: Option<(String, bool)>,
}

impl Shelf {
    /// Also takes in the game that the autosave file holds, before another displaces it.
    pub fn new(
        library: Result<Library, String>,
        kept: Option<(Session, String)>,
        is_set_up: bool,
    ) -> Self {
        let opened = library.and_then(|mut library| {
            let taken = kept.map(|(session, stored)| keeper::take(&mut library, &session, &stored));
            taken.transpose().map(|_| Keeper::new(library)).map_err(|error| error.to_string())
        });
        let problem = opened.as_ref().err().map(|problem| (problem.clone(), false));
        Self { keeper: opened.ok(), next: Some(is_set_up), problem }
    }

    /// A game of the library to play on. One that was only opened there goes on as a new game.
    pub fn open(&mut self, id: GameId, settings: Settings) -> Result<Session, String> {
        let absent = || self.problem.take().unwrap_or_default().0;
        let keeper = self.keeper.as_mut().ok_or_else(absent)?;
        let (mut session, now) =
            (keeper.open(id, &settings).map_err(|error| error.to_string())?, Instant::now());
        self.next = None;
        if session.apply(Intent::Return, now).is_err() {
            let record = session.whole_record();
            session = Session::new(settings, rand::random(), now);
            session.apply(Intent::Load(record.into()), now).expect("any record can be loaded");
            self.next = Some(false);
        }
        Ok(session)
    }

    /// The library's edition of a stored game if it has gone on there, as in the browser.
    pub fn resume(&mut self, session: Session, stored: &str) -> Session {
        let Some(keeper) = &mut self.keeper else { return session };
        let latest = keeper::take(&mut keeper.library, &session, stored)
            .and_then(|id| keeper.open(id, session.settings()));
        let Ok(mut latest) = latest else {
            self.next = Some(true);
            return session;
        };
        self.next = None;
        if latest.mode() == Mode::Analysis && latest.apply(Intent::Return, Instant::now()).is_err()
        {
            self.next = Some(false);
            return session;
        }
        if latest.whole_record() == session.whole_record() { session } else { latest }
    }

    /// Comes before an intent that replaces the game. A game from a file is kept as it is.
    pub fn begin(&mut self, intent: &Intent) {
        self.next = Some(matches!(intent, Intent::New(_)));
        if let (Some(keeper), Intent::Load(record)) = (&mut self.keeper, intent) {
            let imported = keeper.library.import(&[Prepared::new(record)]).map(drop);
            self.note(imported);
        }
    }

    /// Returns a problem that is news.
    pub fn keep(&mut self, session: &Session, stored: &str) -> Option<String> {
        if let Some(keeper) = &mut self.keeper {
            if let Some(is_wanted) = self.next.take() {
                keeper.begin(Some(session).filter(|_| !is_wanted));
            }
            let review = keeper.review().map(str::to_owned);
            let kept = keeper.keep(session, stored, review.as_deref(), true);
            self.note(kept);
        }
        let (problem, is_said) = self.problem.as_mut()?;
        (!std::mem::replace(is_said, true)).then(|| problem.clone())
    }

    fn note(&mut self, outcome: Result<(), LibraryError>) {
        self.problem = outcome.err().map(|error| (error.to_string(), self.problem.is_some()));
    }
}
