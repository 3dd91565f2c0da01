//! The search for a forced mate within a budget.

use chuhe_core::board::{Color, Key, Move, Position};
use chuhe_core::rules::{History, RuleSet, Rules};
use web_time::Instant;

use super::MAX_MOVES;
use super::moves::{self, Try};
use super::table::Table;
use crate::search::Control;

/// A floor that no budget reaches.
pub const NEVER: u8 = u8::MAX;

/// One way of searching. All passes share their proofs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pass {
    pub checks_only: bool,
    /// Whether the budget counts moves, so that a failure proves that no mate is that short.
    /// Otherwise a move costs more the more answers it leaves, and forcing lines run deep.
    pub exact: bool,
}

impl Pass {
    fn index(self) -> usize {
        2 * usize::from(self.checks_only) + usize::from(self.exact)
    }

    fn cost(self, attempt: Try) -> u8 {
        if self.exact {
            return 1;
        }
        let breadth = attempt.replies.max(1).pow(2).ilog2() as u8;
        1 + breadth + if attempt.checks { 0 } else { 2 }
    }
}

#[derive(Clone, Copy)]
pub enum Finding {
    /// A mate in at most this many moves of the attacker.
    Mate(u8),
    /// No mate within any budget below this one.
    Floor(u8),
}

/// The nodes or the time ran out.
pub struct Stopped;

pub struct Prover {
    pub pass: Pass,
    pub nodes: u64,
    pub node_limit: u64,
    pub deadline: Option<Instant>,
    pub control: Control,
    pub(super) history: History,
    pub(super) table: Table,
    attacker: Color,
    killers: [Option<Move>; 2 * MAX_MOVES as usize + 2],
}

impl Prover {
    pub fn new(position: &Position, pass: Pass, deadline: Option<Instant>) -> Self {
        // Under this rule a cycle that holds a check is lost by perpetual check or not at all.
        let rules = Rules::default().with_set(RuleSet::Computer).with_move_limit(0);
        Self {
            pass,
            nodes: 0,
            node_limit: u64::MAX,
            deadline,
            control: Control::new(),
            history: History::new(position.clone(), rules),
            table: Table::new(),
            attacker: position.turn(),
            killers: [None; _],
        }
    }

    /// Runs `work` with a move played.
    pub fn after<T>(&mut self, mv: Move, work: impl FnOnce(&mut Self) -> T) -> T {
        self.history.push(mv);
        let result = work(self);
        self.history.pop();
        result
    }

    /// Searches with the attacker to move.
    pub fn attack(&mut self, budget: u8) -> Result<Finding, Stopped> {
        let (key, pass, nodes) = (self.key(), self.pass, self.nodes);
        let entry = self.table.get(key);
        if let Some((_, length)) = entry.mate().filter(|mate| !pass.exact || mate.1 <= budget) {
            return Ok(Finding::Mate(length));
        }
        let floor = entry.floors[pass.index()].max(1);
        if floor > budget {
            return Ok(Finding::Floor(floor));
        }
        if self.ply() >= 2 * usize::from(MAX_MOVES) {
            return Ok(Finding::Floor(budget + 1));
        }
        self.spend()?;
        let (finding, mv) = self.try_each(budget)?;
        let entry = self.table.record(key, self.nodes - nodes);
        match (finding, mv) {
            (Finding::Mate(length), Some(mv)) => entry.add_mate(mv, length),
            (Finding::Floor(floor), _) => entry.floors[pass.index()] = floor,
            (Finding::Mate(_), None) => unreachable!("a mate has a first move"),
        }
        Ok(finding)
    }

    fn try_each(&mut self, budget: u8) -> Result<(Finding, Option<Move>), Stopped> {
        let (pass, position) = (self.pass, self.history.position());
        // With one move left, a move that gives no check can only win by stalemate.
        let skips_quiets = !pass.checks_only && budget == 1 && !moves::may_stalemate(position);
        let mut floor = if skips_quiets { 2 } else { NEVER };
        for attempt in moves::tries(position, pass.checks_only || skips_quiets) {
            if attempt.replies == 0 {
                return Ok((Finding::Mate(1), Some(attempt.mv)));
            }
            let cost = pass.cost(attempt);
            let finding = if cost < budget {
                self.history.push_known(attempt.mv, attempt.checks);
                let finding = self.defend(budget - cost);
                self.history.pop();
                finding?
            } else {
                Finding::Floor(1)
            };
            match finding {
                Finding::Mate(rest) => {
                    return Ok((Finding::Mate(rest.saturating_add(1)), Some(attempt.mv)));
                }
                Finding::Floor(rest) => floor = floor.min(rest.saturating_add(cost)),
            }
        }
        Ok((Finding::Floor(floor), None))
    }

    /// Searches with the defender to move.
    pub fn defend(&mut self, budget: u8) -> Result<Finding, Stopped> {
        let (ply, mut longest) = (self.ply(), 0);
        for &mv in &moves::defences(self.history.position(), self.killers[ply]) {
            if self.is_barred(mv) {
                continue;
            }
            match self.after(mv, |prover| prover.attack(budget))? {
                Finding::Mate(length) => longest = longest.max(length),
                refuted @ Finding::Floor(_) => {
                    self.killers[ply] = Some(mv);
                    return Ok(refuted);
                }
            }
        }
        Ok(Finding::Mate(longest))
    }

    /// Whether a move of the defender would forfeit by perpetual check. The attacker needs no such
    /// test: every move of a proof shortens the mate, so it never goes round.
    pub(super) fn is_barred(&mut self, mv: Move) -> bool {
        self.history.position().gives_check(mv) && self.history.forfeits_in(mv).is_some()
    }

    /// The position's key, mixed with those of the defender's current run of checks, which decide
    /// what is barred. So what the table says holds however the position is reached.
    pub(super) fn key(&self) -> Key {
        let mut key = self.history.position().key();
        for [before, after] in self.history.steps().array_windows().rev() {
            let attacked = if after.position.turn() == self.attacker { after } else { before };
            if !attacked.in_check || after.position.quiet_plies() == 0 {
                break;
            }
            key = Key::scramble(key.0) ^ before.position.key();
        }
        key
    }

    fn ply(&self) -> usize {
        self.history.steps().len() - 1
    }

    fn spend(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        let late = self.nodes.is_multiple_of(1024) && self.is_late();
        if late || self.nodes > self.node_limit { Err(Stopped) } else { Ok(()) }
    }

    pub fn is_late(&self) -> bool {
        self.control.is_stopped()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
