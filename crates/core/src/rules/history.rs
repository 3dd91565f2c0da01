//! The positions of a game so far. The arbiter and the search both judge by it.

use super::clock::MoveClock;
use super::{Outcome, Reason, Rules, Ruling, cycle, material};
use crate::board::{Key, Kind, Move, Position};

/// A position and how it came about.
#[derive(Clone, Debug)]
pub struct Step {
    pub position: Position,
    /// `None` at the start, and after a pass in the search.
    pub last_move: Option<Move>,
    pub in_check: bool,
    clock: MoveClock,
    /// How many plies back an equal position could lie.
    pub(super) reversible: u32,
}

impl Step {
    /// The plies that count toward the move limit.
    #[inline(always)]
    pub fn counted_plies(&self) -> u16 {
        self.clock.plies
    }
}

const FILTER_SLOTS: usize = 2048;

#[derive(Clone, Debug)]
pub struct History {
    pub rules: Rules,
    /// Steps past `last` are stale; keeping them lets `push` write in place.
    steps: Vec<Step>,
    last: usize,
    /// How many positions share some key bits. A count of one rules a repetition out.
    filter: Box<[u32; FILTER_SLOTS]>,
}

impl History {
    pub fn new(position: Position, rules: Rules) -> Self {
        let mut filter = Box::new([0; FILTER_SLOTS]);
        filter[filter_slot(position.key())] = 1;
        let start = Step {
            last_move: None,
            in_check: position.in_check(),
            clock: MoveClock::starting_at(position.quiet_plies()),
            reversible: 0,
            position,
        };
        Self { rules, steps: vec![start], last: 0, filter }
    }

    /// The steps that can still recur, and no earlier ones.
    pub fn recent(&self) -> Self {
        let steps = self.steps[self.last - self.now().reversible as usize..=self.last].to_vec();
        let mut filter = Box::new([0; FILTER_SLOTS]);
        for step in &steps {
            filter[filter_slot(step.position.key())] += 1;
        }
        Self { rules: self.rules, last: steps.len() - 1, steps, filter }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps[..=self.last]
    }

    #[inline(always)]
    pub fn now(&self) -> &Step {
        // SAFETY: `copy_step` adds a step before `last` needs it, and `pop` stops at the first.
        unsafe { self.steps.get_unchecked(self.last) }
    }

    #[inline(always)]
    pub fn position(&self) -> &Position {
        &self.now().position
    }

    /// Plays a legal move.
    pub fn push(&mut self, mv: Move) {
        self.push_known(mv, self.position().gives_check(mv));
    }

    /// Plays a legal move that the caller has already tested for check.
    #[inline(always)]
    pub fn push_known(&mut self, mv: Move, gives_check: bool) {
        let step = self.copy_step();
        let mover = step.position.mover(mv);
        let advances = mover.kind() == Kind::Soldier && mv.from().rank() != mv.to().rank();
        if step.position.is_capture(mv) {
            (step.clock, step.reversible) = (MoveClock::default(), 0);
        } else {
            step.clock.tick(mover.color(), step.in_check, gives_check);
            step.reversible = if advances { 0 } else { step.reversible + 1 };
        }
        step.position.play_unchecked(mv);
        (step.last_move, step.in_check) = (Some(mv), gives_check);
        let slot = filter_slot(step.position.key());
        self.filter[slot] += 1;
    }

    /// Hands the turn over, for a side that is not in check. No repetition reaches across it.
    #[inline(always)]
    pub fn push_pass(&mut self) {
        let step = self.copy_step();
        step.position.pass();
        (step.last_move, step.reversible) = (None, 0);
        let slot = filter_slot(step.position.key());
        self.filter[slot] += 1;
    }

    #[inline(always)]
    fn copy_step(&mut self) -> &mut Step {
        if self.last + 1 == self.steps.len() {
            self.grow();
        }
        self.last += 1;
        let [previous, step] = &mut self.steps[self.last - 1..=self.last] else {
            unreachable!("the range holds two steps")
        };
        *step = previous.clone();
        step
    }

    #[cold]
    fn grow(&mut self) {
        self.steps.push(self.now().clone());
    }

    /// Takes back the last step, of which there must be one.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.filter[filter_slot(self.position().key())] -= 1;
        self.last = self.last.checked_sub(1).expect("there is a step to take back");
    }

    /// How many plies ago this position stood, the latest time first.
    #[inline(always)]
    pub fn recurrences(&self) -> impl Iterator<Item = usize> {
        let (now, key) = (self.now(), self.position().key());
        let reach = if self.filter[filter_slot(key)] > 1 { now.reversible as usize } else { 0 };
        let distances = (2..reach / 2 + 1).map(|moves| 2 * moves);
        distances.filter(move |plies| self.steps[self.last - plies].position.key() == key)
    }

    /// The last `plies` moves, with the position before them first.
    pub fn cycle(&self, plies: usize) -> &[Step] {
        &self.steps[self.last - plies..=self.last]
    }

    /// The verdict if the last `plies` moves, which form a cycle, were repeated for ever. It is
    /// cheap, and so under the Chinese rules it sees only checks and threats to capture at once.
    pub fn judge_cycle(&self, plies: usize) -> Outcome {
        cycle::estimate(self.cycle(plies), self.rules.set)
    }

    /// The arbiter's verdict on a position that stands for the third time.
    pub fn repetition(&self) -> Option<Outcome> {
        self.double_cycle().map(|steps| cycle::judge(steps, self.rules.set))
    }

    /// The same verdict with its reasons.
    pub fn ruling(&self) -> Option<Ruling> {
        self.double_cycle().map(|steps| cycle::explain(steps, self.rules.set))
    }

    fn double_cycle(&self) -> Option<&[Step]> {
        self.recurrences().nth(1).map(|plies| self.cycle(plies))
    }

    /// A draw by the move limit or dead material. Having no legal move takes precedence.
    #[inline(always)]
    pub fn exhaustion(&self) -> Option<Reason> {
        let limit = self.rules.move_limit;
        if limit > 0 && self.now().counted_plies() >= limit {
            Some(Reason::MoveLimit)
        } else {
            material::is_dead(self.position()).then_some(Reason::DeadMaterial)
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let now = self.now();
        if now.position.count_moves() == 0 {
            let reason = if now.in_check { Reason::Checkmate } else { Reason::Stalemate };
            return Some(Outcome::loss(now.position.turn(), reason));
        }
        self.repetition().or_else(|| self.exhaustion().map(Outcome::draw))
    }
}

#[inline(always)]
fn filter_slot(key: Key) -> usize {
    key.0 as usize % FILTER_SLOTS
}
