//! What the session wants searched, and what it does with the answer.

use chuhe_engine::search::level::Level;
use chuhe_engine::search::{Clock, Limits, Score};
use web_time::Instant;

use super::{Hint, Session};
use crate::{Answer, Purpose, Request, Seat, Status, Ticket};

const DRAW_OFFER_NODES: u64 = 50_000;
/// The engine takes a draw when it is this far behind, in points,
const BEHIND: i32 = -150;
/// or when it is no more than this far ahead
const LEVEL: i32 = 30;
/// and the game has reached this move or has few pieces left.
const LATE_MOVE: u16 = 25;
const FEW_PIECES: u32 = 16;

impl Session {
    /// Whether the engine has something to work on.
    pub fn is_searching(&self) -> bool {
        self.wish.is_some()
    }

    /// The ticket of the search that is wanted now. A search with any other should be stopped.
    pub(crate) fn ticket(&self) -> Option<Ticket> {
        self.wish.map(|_| self.ticket)
    }

    /// The search that is wanted now.
    pub(crate) fn request(&self, now: Instant) -> Option<Request> {
        let (purpose, side) = (self.wish?, self.position().turn());
        let mut limits = Limits::for_time(self.settings.think_time);
        let mut level = Level::FULL;
        match (purpose, self.seat(side)) {
            (Purpose::Move, Seat::Engine(own)) => {
                level = own;
                if let Some(clocks) = &self.clocks {
                    let left = clocks.read(now)[side.index()];
                    limits.clock = Some(Clock::new(left, clocks.control.increment));
                    limits.move_time = None;
                }
            }
            (Purpose::DrawOffer, _) => limits.nodes = Some(DRAW_OFFER_NODES),
            _ => {}
        }
        let (ticket, game) = (self.ticket, self.game.clone());
        Some(Request { ticket, purpose, game, level, limits, seed: self.search_seed })
    }

    /// Acts on a search's answer and returns true, or ignores it if it is stale.
    pub(crate) fn deliver(&mut self, answer: &Answer, now: Instant) -> bool {
        self.tick(now);
        let Some(purpose) = self.wish.filter(|_| self.ticket() == Some(answer.ticket)) else {
            return false;
        };
        let mv = answer.mv;
        match purpose {
            Purpose::Move if self.make_move(mv, now).is_err() => return false,
            Purpose::Move => {}
            Purpose::Hint => self.hint = Hint::Given(mv),
            Purpose::DrawOffer => self.close_offer(self.engine_takes_draw(answer.score)),
        }
        self.settle(now);
        true
    }

    pub(super) fn purpose(&self) -> Option<Purpose> {
        if self.draw_offer().is_some_and(|side| self.seat(!side) != Seat::Person) {
            Some(Purpose::DrawOffer)
        } else if matches!(self.status(), Status::Thinking(_)) {
            Some(Purpose::Move)
        } else {
            (self.hint == Hint::Wanted).then_some(Purpose::Hint)
        }
    }

    fn engine_takes_draw(&self, for_mover: Score) -> bool {
        let position = self.position();
        let score = if self.draw_offer() == Some(position.turn()) { -for_mover } else { for_mover };
        let is_late =
            position.move_number() >= LATE_MOVE || position.occupied().len() <= FEW_PIECES;
        score.points() <= if is_late { LEVEL } else { BEHIND }
    }
}
