//! The searches that a session needs. It runs none itself.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use chuhe_core::board::Move;
use chuhe_core::rules::Game;
use chuhe_engine::search::level::{Level, misjudge};
use chuhe_engine::search::{Control, Engine, Limits, Score};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// So that its games vary, the full engine takes any of a few near-equal moves this early.
const VARIED_MOVES: u16 = 3;
const VARIED_CANDIDATES: usize = 4;
const VARIED_BLUR: i32 = 20;

/// Names one wish for a search. An answer counts only while its ticket is the session's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket(u64);

impl Ticket {
    /// Unlike any other in this process, so that one session cannot take another's answer.
    pub(super) fn fresh() -> Self {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        Self(ISSUED.fetch_add(1, Relaxed))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Move,
    Hint,
    DrawOffer,
}

/// All that a search needs, to be sent to the thread that has the engine.
#[derive(Clone, Debug)]
pub struct Request {
    pub ticket: Ticket,
    pub purpose: Purpose,
    pub(super) game: Game,
    pub(super) level: Level,
    pub(super) limits: Limits,
    pub(super) seed: u64,
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub ticket: Ticket,
    pub(super) mv: Move,
    pub(super) score: Score,
}

impl Request {
    /// Searches until done or stopped.
    pub fn run(&self, engine: &mut Engine, control: &Control) -> Answer {
        let mut limits = self.limits.clone();
        let position = self.game.position();
        let varies = (self.purpose, self.level) == (Purpose::Move, Level::FULL)
            && position.move_number() <= VARIED_MOVES
            && position.occupied().len() == 32;
        if varies {
            limits.lines = VARIED_CANDIDATES;
        }
        let mut lines = engine.rank_lines(&self.game, self.level, &limits, control, self.seed);
        if varies {
            misjudge(&mut lines, VARIED_BLUR, &mut Xoshiro256PlusPlus::seed_from_u64(self.seed));
        }
        let line = lines.into_iter().next().expect("no search is requested once the game is over");
        Answer { ticket: self.ticket, mv: line.moves[0], score: line.score }
    }
}
