//! The state machine: intents in, state out. It does no I/O, and is told the time.

mod engine;
mod playing;
mod stored;
#[cfg(test)]
mod tests;
mod tree;
mod view;

use std::collections::HashMap;
use std::time::Duration;

use chuhe_core::board::{Color, Move};
use chuhe_core::rules::{Game, Outcome};
use chuhe_record::{NodeId, Record};
use indexmap::IndexSet;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
pub use stored::StoredError;
use web_time::Instant;

use super::clocks::Clocks;
use super::{Ending, Intent, Mode, Purpose, Refusal, Seat, Settings, Start, Status, Ticket};

/// A game being played or analysed: a tree of moves, the node shown, the seats and the clocks.
#[derive(Clone, Debug)]
pub struct Session {
    /// Its seats are those of this game, after any toss for sides.
    settings: Settings,
    mode: Mode,
    /// Whether it is a game of these seats, and not one that was only opened.
    is_played: bool,
    record: Record,
    /// Every node that this record has had, in the order of their numbers.
    numbered: IndexSet<NodeId>,
    node: NodeId,
    /// The line to `node`, and what the rules say of it.
    game: Game,
    outcome: Option<Outcome>,
    /// Where redo leads, as long as `node` lies before it.
    furthest: NodeId,
    /// An ending that the moves do not show, and where it came.
    verdict: Option<(NodeId, Ending)>,
    clocks: Option<Clocks>,
    /// The clocks as each position arose.
    clock_log: HashMap<NodeId, [Duration; 2]>,
    paused: bool,
    browsing: bool,
    offer: Offer,
    hint: Hint,
    /// What a search was last wanted for, under which ticket and with which seed.
    wish: Option<Purpose>,
    ticket: Ticket,
    search_seed: u64,
    revision: u64,
    rng: Xoshiro256PlusPlus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Offer {
    None,
    From(Color),
    Declined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hint {
    None,
    Wanted,
    Given(Move),
}

impl Session {
    /// A new game. The seed decides the toss for sides and the engine's whims.
    pub fn new(settings: Settings, seed: u64, now: Instant) -> Self {
        let mut session = Self {
            settings,
            mode: Mode::Play,
            is_played: true,
            record: Record::default(),
            numbered: IndexSet::new(),
            node: NodeId::ROOT,
            game: Game::default(),
            outcome: None,
            furthest: NodeId::ROOT,
            verdict: None,
            clocks: None,
            clock_log: HashMap::new(),
            paused: false,
            browsing: false,
            offer: Offer::None,
            hint: Hint::None,
            wish: None,
            ticket: Ticket::fresh(),
            search_seed: 0,
            revision: 0,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        };
        session.restart();
        session.settle(now);
        session
    }

    /// Carries out an intent. A refused one changes nothing, though a flag may fall first.
    pub fn apply(&mut self, intent: Intent, now: Instant) -> Result<(), Refusal> {
        self.tick(now);
        match intent {
            Intent::Move(mv) => self.offer_move(mv, true, now)?,
            Intent::Insist(mv) => self.offer_move(mv, false, now)?,
            Intent::Undo => self.undo()?,
            Intent::Redo => self.redo()?,
            Intent::Hint => self.ask_for_hint()?,
            Intent::Pause => self.pause()?,
            Intent::Resume => self.resume()?,
            Intent::Resign => self.conclude(Ending::Resignation(self.speaker()?)),
            Intent::Concede(side) => {
                self.speaker().map(|_| self.conclude(Ending::Resignation(side)))?
            }
            Intent::OfferDraw => self.offer = Offer::From(self.speaker()?),
            Intent::AcceptDraw => self.answer_offer(true)?,
            Intent::DeclineDraw => self.answer_offer(false)?,
            Intent::Restart => self.restart(),
            Intent::New(settings) => {
                self.settings = *settings;
                self.restart();
            }
            Intent::Load(record) => self.load(*record, Mode::Play),
            Intent::Study(record) => self.load(*record, Mode::Analysis),
            Intent::Sit(side, seat) => {
                self.settings.seats[side.index()] = seat;
                self.forget_position();
            }
            Intent::Analyse => self.enter(Mode::Analysis),
            Intent::Play => self.enter(Mode::Play),
            Intent::Return => self.return_to_play()?,
            Intent::Tags(tags) => tags.iter().for_each(|(name, value)| self.set_tag(name, value)),
            Intent::Line(node, moves) => self.follow(self.existing(node)?, moves)?,
            Intent::GoTo(node) => self.browse(self.existing(node)?),
            Intent::Promote(node) => self.record.promote(self.existing(node)?),
            Intent::Delete(node) => self.delete(self.existing(node)?),
            Intent::Comment(node, text) => self.record.set_comment(self.existing(node)?, &text),
        }
        self.settle(now);
        Ok(())
    }

    /// Lets a flag fall if its time has come, and says whether one did.
    pub fn tick(&mut self, now: Instant) -> bool {
        let deadline = self.clocks.as_ref().and_then(Clocks::deadline);
        let Some((side, _)) = deadline.filter(|&(_, at)| at <= now) else { return false };
        self.conclude(Ending::Time(side));
        self.settle(now);
        true
    }

    /// After any change: runs the right clock, and renews the ticket if another search is wanted.
    fn settle(&mut self, now: Instant) {
        self.browsing = self.browsing && self.node != self.main_end();
        let is_live = matches!(self.status(), Status::ToMove { .. } | Status::Thinking(_));
        let running = (is_live && self.mode == Mode::Play).then(|| self.position().turn());
        if let Some(clocks) = &mut self.clocks {
            clocks.run(running, now);
        }
        let wish = self.purpose();
        if wish != self.wish {
            (self.wish, self.search_seed) = (wish, self.rng.random());
            self.ticket = Ticket::fresh();
        }
        self.revision += 1;
    }

    /// Drops what was asked or said about the position shown.
    fn forget_position(&mut self) {
        (self.offer, self.hint, self.wish) = (Offer::None, Hint::None, None);
    }

    fn restart(&mut self) {
        if self.settings.random_sides && self.rng.random() {
            self.settings.seats.reverse();
        }
        let start = match &self.settings.start {
            Start::Position(position) => position.clone(),
            Start::Handicap(odds) => odds.position(self.lone_person().map_or(Color::Red, |s| !s)),
        };
        self.open(Record::new(start), Mode::Play);
    }

    fn load(&mut self, record: Record, mode: Mode) {
        self.settings.start = Start::Position(record.start().clone());
        self.open(record, mode);
    }

    fn open(&mut self, record: Record, mode: Mode) {
        self.numbered = record.nodes().collect();
        (self.record, self.mode, self.verdict, self.paused) = (record, mode, None, false);
        (self.furthest, self.is_played) = (self.main_end(), mode == Mode::Play);
        self.clocks = self.settings.time_control.map(Clocks::new);
        self.clock_log.clear();
        self.show(if mode == Mode::Play { self.furthest } else { NodeId::ROOT });
    }

    fn enter(&mut self, mode: Mode) {
        (self.mode, self.paused, self.browsing) = (mode, false, false);
        self.is_played |= mode == Mode::Play;
        self.forget_position();
        if mode == Mode::Play && self.ending().is_none() {
            self.reopen();
        }
    }

    fn return_to_play(&mut self) -> Result<(), Refusal> {
        if !self.can_return() {
            return Err(Refusal::NotPlaying);
        } else if self.mode == Mode::Analysis {
            self.show(self.verdict.map_or_else(|| self.main_end(), |(node, _)| node));
            self.enter(Mode::Play);
        }
        Ok(())
    }

    fn set_tag(&mut self, name: &str, value: &str) {
        if name == "Result" && self.whole_record().result() != value {
            self.record.remove_tag("Termination");
            self.reopen();
        }
        match value.replace(char::is_control, " ").trim() {
            "" => self.record.remove_tag(name),
            value => self.record.set_tag(name, value),
        }
    }

    /// The side of the only person at the board.
    fn lone_person(&self) -> Option<Color> {
        match self.settings.seats {
            [Seat::Person, Seat::Engine(_)] => Some(Color::Red),
            [Seat::Engine(_), Seat::Person] => Some(Color::Black),
            _ => None,
        }
    }
}
