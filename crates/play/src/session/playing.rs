//! Moves, pauses, resignations and draw offers.

use chuhe_core::board::{Color, Move};
use web_time::Instant;

use super::{Hint, Offer, Session};
use crate::{Ending, Forfeit, Mode, Refusal, Seat};

impl Session {
    pub(super) fn offer_move(&mut self, mv: Move, warn: bool, now: Instant) -> Result<(), Refusal> {
        self.may_move()?;
        self.position().check_move(mv)?;
        if warn
            && self.mode == Mode::Play
            && let Some(forfeit) = Forfeit::of(&self.game, mv)
        {
            return Err(Refusal::Forfeits(Box::new(forfeit)));
        }
        self.make_move(mv, now)
    }

    /// Whether a person may move now. On an analysis board, only a lack of moves prevents it.
    pub fn may_move(&self) -> Result<(), Refusal> {
        if self.mode == Mode::Analysis {
            let has_moves = !self.position().legal_moves().is_empty();
            return has_moves.then_some(()).ok_or(Refusal::GameOver);
        }
        self.unfinished()?;
        match self.seat(self.position().turn()) {
            _ if self.paused => Err(Refusal::Paused),
            Seat::Engine(_) => Err(Refusal::EnginesTurn),
            Seat::Person => Ok(()),
        }
    }

    pub(super) fn make_move(&mut self, mv: Move, now: Instant) -> Result<(), Refusal> {
        let (mover, offer) = (self.position().turn(), self.offer);
        let node = self.record.add(self.node, mv)?;
        self.numbered.insert(node);
        if self.mode == Mode::Play {
            self.reopen();
            self.record.promote(node);
            self.record.remove_tag("Result");
            self.record.remove_tag("Termination");
            if let Some(clocks) = &mut self.clocks {
                clocks.press(mover, now);
                self.clock_log.insert(node, clocks.read(now));
            }
        }
        self.show(node);
        // An offer stands until the other side moves.
        if offer == Offer::From(mover) && self.outcome.is_none() {
            self.offer = offer;
        }
        Ok(())
    }

    pub(super) fn ask_for_hint(&mut self) -> Result<(), Refusal> {
        self.may_move()?;
        if self.hint == Hint::None {
            self.hint = Hint::Wanted;
        }
        Ok(())
    }

    pub(super) fn pause(&mut self) -> Result<(), Refusal> {
        self.unfinished()?;
        self.paused = self.mode == Mode::Play;
        Ok(())
    }

    pub(super) fn resume(&mut self) -> Result<(), Refusal> {
        self.unfinished()?;
        (self.paused, self.browsing) = (false, false);
        if self.mode == Mode::Play {
            self.reopen();
        }
        Ok(())
    }

    /// The side that resigns or offers a draw.
    pub(super) fn speaker(&self) -> Result<Color, Refusal> {
        self.unfinished()?;
        let side = self.lone_person().unwrap_or(self.position().turn());
        let plays = self.mode == Mode::Play && !self.browsing && self.seat(side) == Seat::Person;
        plays.then_some(side).ok_or(Refusal::NotPlaying)
    }

    pub(super) fn answer_offer(&mut self, accept: bool) -> Result<(), Refusal> {
        let to_person = self.draw_offer().is_some_and(|side| self.seat(!side) == Seat::Person);
        to_person.then(|| self.close_offer(accept)).ok_or(Refusal::NoDrawOffer)
    }

    pub(super) fn close_offer(&mut self, accept: bool) {
        if accept { self.conclude(Ending::Agreement) } else { self.offer = Offer::Declined }
    }

    pub(super) fn conclude(&mut self, ending: Ending) {
        self.record.promote(self.node);
        (self.verdict, self.paused) = (Some((self.node, ending)), false);
        self.forget_position();
    }

    /// Withdraws a verdict, since play goes on. A fallen flag needs its time back.
    pub(super) fn reopen(&mut self) {
        if self.verdict.take().is_some() {
            self.rewind_clocks();
        }
    }

    /// Sets the clocks as they were when the position shown arose.
    pub(super) fn rewind_clocks(&mut self) {
        let logged = self.lineage(self.node).find_map(|node| self.clock_log.get(&node).copied());
        if let Some(clocks) = &mut self.clocks {
            clocks.set(logged.unwrap_or([clocks.control.base; 2]));
        }
    }

    fn unfinished(&self) -> Result<(), Refusal> {
        self.ending().map_or(Ok(()), |_| Err(Refusal::GameOver))
    }
}
