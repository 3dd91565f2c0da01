//! Showing another game. The one before stays in the library.

use std::time::Instant;

use chuhe_core::Position;
use chuhe_engine::puzzle::GOAL_TAG;
use chuhe_library::{Filter, GameId};
use chuhe_play::{Intent, Session, Settings};
use chuhe_record::{NodeId, Record};

use super::{Problem, Table};
use crate::keeper;
use crate::server::command::NewGame;
use crate::server::explorer::{self, Query};
use crate::server::files;
use crate::server::hall::Seat;
use crate::server::messages::News;

const MOST_LISTED: usize = 5000;

impl Table {
    fn settings(&self) -> Settings {
        self.seat.game().session().settings().clone()
    }

    /// A game that the library could not take is left only once it has been downloaded.
    fn may_leave(&self) -> Result<(), Problem> {
        let mut game = self.seat.game();
        if game.problem.is_some() {
            game.keep();
        }
        let is_safe = game.problem.is_none() || self.downloaded == Some(game.version);
        is_safe
            .then_some(())
            .ok_or("this game is not in the library; save it as a file first".into())
    }

    fn take_seat(&mut self, seat: Seat) {
        (self.seat, self.downloaded, self.sent_outline, self.drill) = (seat, None, None, None);
        self.study.forget();
        self.tell(News::Replaced(true));
    }

    fn begin(&mut self, session: Session, is_wanted: bool) -> Result<(), Problem> {
        self.may_leave()?;
        self.take_seat(self.hall.begin(session, is_wanted, &self.events)?);
        Ok(())
    }

    pub(super) fn restart(&mut self) -> Result<(), Problem> {
        self.begin(Session::new(self.settings(), rand::random(), Instant::now()), false)
    }

    pub(super) fn new_game(&mut self, wanted: &NewGame) -> Result<(), Problem> {
        let mut session = Session::new(wanted.settings()?, rand::random(), Instant::now());
        if wanted.continues {
            let game = self.seat.game().session().game().clone();
            if game.outcome().is_some() {
                return Err("the game is over".into());
            }
            session
                .apply(Intent::Load(Record::from(&game).into()), Instant::now())
                .expect("any record can be loaded");
        }
        self.begin(session, wanted.fen.is_some())
    }

    pub(super) fn open(
        &mut self,
        id: Option<GameId>,
        pause: bool,
        here: bool,
    ) -> Result<(), Problem> {
        let Some(id) = id.or(self.library.recent()?.first().copied()) else { return Ok(()) };
        if self.library.load(id)?.record.nodes().skip(1).nth(files::MOST_MOVES).is_some() {
            return Err(format!("over the page's limit of {} moves", files::MOST_MOVES).into());
        }
        let shown = self.seat.game().session().position().clone();
        if self.seat.game().id() != Some(id) {
            self.may_leave()?;
            self.take_seat(self.hall.join(id, &self.settings(), pause, &self.events)?);
        }
        let node = here.then(|| find(self.seat.game().session().record(), &shown)).flatten();
        node.map_or(Ok(()), |node| {
            [Intent::Analyse, Intent::GoTo(node)].into_iter().try_for_each(|it| self.apply(it))
        })
    }

    pub(super) fn restore(&mut self, stored: &str, pause: bool) -> Result<(), Problem> {
        let session = Session::restore(stored, rand::random(), Instant::now())?;
        if *session.record() == Record::default() {
            return self.begin(session, false);
        }
        match keeper::take(&mut self.library, &session, stored) {
            Ok(id) if self.library.edition(id)?.is_some() => self.open(Some(id), pause, false),
            Ok(_) => Ok(()),
            Err(_) => self.begin(session, true),
        }
    }

    pub(super) fn import(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        let (games, remarks) = files::import(bytes)?;
        let ids: Vec<_> = self.library.import(&games)?.into_iter().map(|(id, _)| id).collect();
        self.notify(remarks);
        self.open(Some(ids[0]), true, false)?;
        self.tell(News::Replaced(true));
        let count = ids.len();
        if count > 1 {
            self.collection = ids;
        }
        // The list of moves would give the answer away.
        if self.seat.game().session().record().tag(GOAL_TAG).is_some() {
            return self.solve();
        } else if count > 1 {
            self.tell(News::Collection(count));
        }
        Ok(())
    }

    pub(super) fn set_removed(&mut self, id: GameId, is_removed: bool) -> Result<(), Problem> {
        if is_removed && self.seat.game().id() == Some(id) {
            self.begin(Session::new(Settings::default(), rand::random(), Instant::now()), false)?;
        }
        Ok(self.library.set_removed(&[id], is_removed).map(drop)?)
    }

    pub(super) fn list(&mut self, query: &Query, most: usize) {
        let list = |ids: Vec<_>| {
            Ok((ids.len(), explorer::describe(&self.library, &ids, most.min(MOST_LISTED))?))
        };
        let ((total, games), problem) = match self.matching(query).and_then(list) {
            Ok(listed) => (listed, None),
            Err(Problem(text)) => (Default::default(), Some(self.language.translate(&text))),
        };
        self.tell(News::Games { total, games, problem });
    }

    /// Without a filter, the recent games come first.
    fn matching(&self, query: &Query) -> Result<Vec<GameId>, Problem> {
        let filter = query.filter(self.seat.game().session().position())?;
        let found = self.library.search(&filter)?;
        let is_found = |id: &GameId| found.binary_search_by(|other| id.cmp(other)).is_ok();
        Ok(match query.among.as_deref() {
            Some("removed") => self.library.removed()?,
            Some("file") => self.collection.iter().copied().filter(is_found).collect(),
            _ if filter == Filter::default() => {
                let mut recent: indexmap::IndexSet<_> =
                    self.library.recent()?.into_iter().collect();
                recent.extend(&found);
                recent.into_iter().collect()
            }
            _ => found,
        })
    }
}

/// The first node of the main line with this position, or its mirror image.
fn find(record: &Record, wanted: &Position) -> Option<NodeId> {
    let (mut position, key) = (record.start().clone(), chuhe_library::position_key(wanted));
    std::iter::once(NodeId::ROOT).chain(record.line_after(NodeId::ROOT)).find(|&node| {
        record.move_at(node).inspect(|&mv| position.play_unchecked(mv));
        chuhe_library::position_key(&position) == key
    })
}
