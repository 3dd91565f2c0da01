//! What a front end draws or saves.

use std::time::Duration;

use chuhe_core::board::{Color, Move, Position, Square};
use chuhe_core::rules::{Game, RuleSet};
use chuhe_record::{NodeId, Record};
use web_time::Instant;

use super::{Hint, Offer, Session};
use crate::{Ending, Mode, Seat, Settings, Status};

impl Session {
    /// Grows with every change but the running of a clock.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Whether it is a game of these seats, and not one that was only opened.
    pub fn is_played(&self) -> bool {
        self.is_played
    }

    /// Whether going back to play would leave the game and its result as they are.
    pub fn can_return(&self) -> bool {
        self.mode == Mode::Play || self.is_played && self.record.result() == "*"
    }

    pub fn seat(&self, side: Color) -> Seat {
        self.settings.seats[side.index()]
    }

    /// The side to draw at the bottom.
    pub fn bottom(&self) -> Color {
        self.lone_person().unwrap_or(Color::Red)
    }

    /// The whole tree, moves taken back included. To save, use [`Self::to_record`].
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The node shown.
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The line up to the node shown.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn last_move(&self) -> Option<Move> {
        self.record.move_at(self.node)
    }

    /// Where the general stands that is in check.
    pub fn check(&self) -> Option<Square> {
        let position = self.position();
        position.in_check().then(|| position.general(position.turn()))
    }

    /// The moves that a person may make now: none on the engine's turn, in a pause or at the end.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.may_move().map_or_else(|_| Vec::new(), |()| self.position().legal_moves().to_vec())
    }

    pub fn hint(&self) -> Option<Move> {
        if let Hint::Given(mv) = self.hint { Some(mv) } else { None }
    }

    /// The side whose offer of a draw awaits an answer.
    pub fn draw_offer(&self) -> Option<Color> {
        if let Offer::From(side) = self.offer { Some(side) } else { None }
    }

    /// Whether a draw was declined in this position.
    pub fn draw_declined(&self) -> bool {
        self.offer == Offer::Declined
    }

    /// How the game ends at the node shown, if it does.
    pub fn ending(&self) -> Option<Ending> {
        let verdict = self.verdict.filter(|&(node, _)| node == self.node);
        self.outcome.map(Ending::Rules).or(verdict.map(|(_, ending)| ending))
    }

    pub fn status(&self) -> Status {
        let side = self.position().turn();
        match self.ending() {
            Some(ending) => Status::Over(ending),
            None if self.paused => Status::Paused,
            None if self.browsing => Status::Browsing,
            None if self.mode == Mode::Play && self.seat(side) != Seat::Person => {
                Status::Thinking(side)
            }
            None => Status::ToMove { side, in_check: self.position().in_check() },
        }
    }

    /// Red's and Black's time, in a game with clocks.
    pub fn time_left(&self, now: Instant) -> Option<[Duration; 2]> {
        self.clocks.as_ref().map(|clocks| clocks.read(now))
    }

    pub fn running_clock(&self) -> Option<Color> {
        self.clocks.as_ref()?.running()
    }

    /// When the running clock's flag falls.
    pub fn deadline(&self) -> Option<Instant> {
        self.clocks.as_ref()?.deadline().map(|(_, at)| at)
    }

    /// The game to save, with its players and result. A game in play ends at the position shown:
    /// moves taken back are left out, unless other moves replaced them and made them variations.
    pub fn to_record(&self) -> Record {
        let mut record = self.record.clone();
        if self.mode == Mode::Play && !self.browsing {
            record.promote(self.node);
            for undone in self.record.children(self.node) {
                record.delete(undone);
                record.remove_tag("Result");
                record.remove_tag("Termination");
            }
        }
        self.finish(record)
    }

    /// The same with all its moves, whatever position is shown.
    pub fn whole_record(&self) -> Record {
        self.finish(self.record.clone())
    }

    fn finish(&self, mut record: Record) -> Record {
        let main_line: Vec<_> =
            [NodeId::ROOT].into_iter().chain(record.line_after(NodeId::ROOT)).collect();
        let verdict = self.verdict.filter(|(node, _)| main_line.contains(node));
        let by_rules = || self.game_at(*main_line.last()?).outcome().map(Ending::Rules);
        // A loaded game's own result stands: its arbiter may have had other rules.
        let by_rules = by_rules().filter(|_| record.result() == "*");
        if let Some(ending) = verdict.map(|(_, ending)| ending).or(by_rules) {
            record.set_tag("Result", ending.result());
            record.set_tag("Termination", ending.reason());
        }
        if self.is_played {
            self.add_players(&mut record);
        }
        record
    }

    fn add_players(&self, record: &mut Record) {
        for side in Color::ALL {
            if let (Seat::Engine(level), None) = (self.seat(side), record.tag(&side.to_string())) {
                record.set_tag(&side.to_string(), format!("chuhe level {level}"));
            }
        }
        if self.settings.rules.set != RuleSet::default() && record.tag("Rules").is_none() {
            record.set_tag("Rules", self.settings.rules.set.to_string());
        }
    }
}
