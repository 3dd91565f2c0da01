//! A game that some tabs show: its one session, engine, review and list of edits.

use std::io;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use chuhe_engine::{Review, Verdict};
use chuhe_library::GameId;
use chuhe_play::{Driver, Intent, Mode, Refusal, Session};
use chuhe_record::NodeId;

use super::hall::lock;
use super::table::Event;
use crate::keeper::Keeper;
use crate::tables::TableFolder;

/// While a clock runs the game is written this often, so that a kill wins back no time.
const KEEP_INTERVAL: Duration = Duration::from_secs(1);
const MOST_EDITS: usize = 100;

type Watchers = Arc<Mutex<Vec<Arc<Sender<Event>>>>>;

pub struct OpenGame {
    session: Session,
    driver: Driver,
    keeper: Keeper,
    /// Of the last review. Those after a changed move stay, in case the change is undone.
    verdicts: Vec<Verdict>,
    review_json: Option<String>,
    /// The game before each edit, and before each undo of one.
    edits: [Vec<Session>; 2],
    /// Typing on in this node's comment is the same edit.
    commenting: Option<NodeId>,
    /// Grows with every change.
    pub version: u64,
    kept: (u64, Instant),
    /// Why the last change is not in the library.
    pub problem: Option<String>,
    pub watchers: Watchers,
}

impl OpenGame {
    pub fn new(session: Session, keeper: Keeper, tables: Arc<TableFolder>) -> io::Result<Self> {
        let watchers = Watchers::default();
        let woken = watchers.clone();
        let mut game = Self {
            session,
            driver: Driver::spawn(true, move || tables.open().ok(), move || wake(&woken))?,
            verdicts: Vec::new(),
            review_json: None,
            edits: Default::default(),
            commenting: None,
            version: 1,
            kept: (keeper.id().is_some().into(), Instant::now()),
            keeper,
            problem: None,
            watchers,
        };
        game.read_review();
        Ok(game)
    }

    pub fn id(&self) -> Option<GameId> {
        self.keeper.id()
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// As far as the main line has been judged.
    pub fn review(&self) -> Review {
        Review::of_known(self.session.whole_record(), &self.verdicts)
    }

    pub fn has_review(&self) -> bool {
        self.review_json.is_some()
    }

    pub fn set_review(&mut self, review: Review) {
        (self.review_json, self.verdicts) = (Some(review.to_json().to_string()), review.verdicts);
        self.version += 1;
    }

    fn read_review(&mut self) {
        self.review_json = self.keeper.review().map(str::to_owned);
        self.verdicts = self.keeper.review().and_then(Review::verdicts_in).unwrap_or_default();
    }

    /// On the analysis board, whatever changes the record can be undone.
    pub fn apply(&mut self, intent: Intent) -> Result<(), Refusal> {
        let commenting = if let Intent::Comment(node, _) = intent { Some(node) } else { None };
        let goes_on = std::mem::replace(&mut self.commenting, commenting) == commenting
            && commenting.is_some();
        let may_edit =
            self.session.mode() == Mode::Analysis && !goes_on && !matches!(intent, Intent::GoTo(_));
        let before = may_edit.then(|| self.session.clone());
        self.session.apply(intent, Instant::now())?;
        self.version += 1;
        let [done, undone] = &mut self.edits;
        if self.session.mode() == Mode::Play {
            self.edits = Default::default();
        } else if let Some(before) =
            before.filter(|it| it.whole_record() != self.session.whole_record())
        {
            done.drain(..done.len().saturating_sub(MOST_EDITS - 1));
            done.push(before);
            undone.clear();
        }
        Ok(())
    }

    /// Whether there is an edit to undo, and one to redo.
    pub fn edits(&self) -> [bool; 2] {
        self.edits.each_ref().map(|edits| !edits.is_empty())
    }

    pub fn retrace_edit(&mut self, is_redo: bool) {
        if let Some(session) = self.edits[usize::from(is_redo)].pop() {
            self.edits[usize::from(!is_redo)].push(std::mem::replace(&mut self.session, session));
            (self.version, self.commenting) = (self.version + 1, None);
        }
    }

    /// Pauses a game that would otherwise go on by itself.
    pub fn wait_for_player(&mut self) {
        if self.session.running_clock().is_some() || self.session.is_searching() {
            let _ = self.session.apply(Intent::Pause, Instant::now());
        }
    }

    /// Takes up what another process has made of the game, and lets a flag fall.
    pub fn refresh(&mut self) {
        if self.problem.is_none()
            && let Some(id) = self.id().filter(|_| self.keeper.is_outdated())
            && let Ok(session) = self.keeper.open(id, self.session.settings())
        {
            (self.session, self.edits, self.version) =
                (session, Default::default(), self.version + 1);
            self.kept.0 = self.version;
            self.read_review();
            self.wait_for_player();
            wake(&self.watchers);
        }
        self.version += u64::from(self.session.tick(Instant::now()));
    }

    /// Lets the engine move, writes the game if it has changed, and then tells the tabs.
    pub fn step(&mut self) {
        self.version += u64::from(self.driver.step(&mut self.session, Instant::now()).is_some());
        let clock_is_due =
            self.session.running_clock().is_some() && self.kept.1.elapsed() >= KEEP_INTERVAL;
        if self.kept.0 != self.version || clock_is_due {
            self.keep();
            wake(&self.watchers);
        }
    }

    /// How long the next step can wait.
    pub fn patience(&self) -> Duration {
        let wait = self.driver.patience(&self.session, Instant::now());
        self.session.running_clock().map_or(wait, |_| wait.min(KEEP_INTERVAL))
    }

    pub fn close(&mut self) {
        if self.session.running_clock().is_some() || self.problem.is_some() {
            self.keep();
        }
    }

    pub fn keep(&mut self) {
        let now = Instant::now();
        let kept = self.keeper.keep(
            &self.session,
            &self.session.store(now),
            self.review_json.as_deref(),
            false,
        );
        (self.problem, self.kept) =
            (kept.err().map(|error| error.to_string()), (self.version, now));
    }
}

fn wake(watchers: &Watchers) {
    lock(watchers).iter().for_each(|watcher| drop(watcher.send(Event::Changed)));
}
