//! Finding the shortest forced mate, and proving it. Leaving no legal move counts as mate.
//!
//! Several passes take turns, each deepening its own search. The exact pass over all allowed moves
//! gives the proof; the others look for some mate to show if that one runs out of time.

mod adviser;
mod line;
mod looking_up;
mod moves;
mod prover;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use chuhe_core::board::{Move, Position};
use chuhe_tables::Tables;
use web_time::Instant;

use self::adviser::Adviser;
use self::prover::{Finding, NEVER, Pass, Prover, Stopped};
use super::Control;

const MAX_MOVES: u8 = Problem::MAX_MOVES;

/// The positions in the first turn of the proving pass. Each turn is longer than the last.
const FIRST_TURN: u64 = 10_000;
/// The engine visits about this many positions while a pass visits one.
const ENGINE_PACE: u64 = 4;
/// Reading out a mate that was found in time may overrun by this much.
const GRACE: Duration = Duration::from_millis(500);

/// A position in which to find the shortest forced mate.
///
/// ```
/// use chuhe::Problem;
///
/// let solution = Problem::new("4k4/9/9/9/9/9/9/R8/1R7/3K5 w".parse()?).solve();
/// assert_eq!((solution.mate_in(), solution.is_shortest()), (Some(2), true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The side to move attacks.
    pub position: Position,
    /// Whether every move of the attacker must check.
    pub checks_only: bool,
    /// The longest mate to look for, up to [`Self::MAX_MOVES`].
    pub max_moves: u8,
    /// How long to search at most.
    pub time: Option<Duration>,
    /// Endgame tables to look the position up in first.
    pub tables: Option<Arc<Tables>>,
}

impl Problem {
    /// The longest mate that can be looked for.
    pub const MAX_MOVES: u8 = 120;

    /// Any mate, by any moves, within five seconds.
    pub fn new(position: Position) -> Self {
        let time = Some(Duration::from_secs(5));
        Self { position, checks_only: false, max_moves: MAX_MOVES, time, tables: None }
    }

    /// Searches until all is proved or the time is up.
    pub fn solve(&self) -> Solution {
        self.solve_with(&Control::new())
    }

    /// Like [`solve`](Self::solve), but `control` can end the time early.
    pub fn solve_with(&self, control: &Control) -> Solution {
        let problem = Self { max_moves: self.max_moves.min(MAX_MOVES), ..self.clone() };
        if let Some(solution) = looking_up::solve(&problem) {
            return solution;
        }
        let mut solver = Solver::new(&problem);
        solver.prover.control = control.clone();
        let out_of_time = solver.find_shortest().and_then(|()| solver.examine()).is_err();
        Solution { out_of_time, nodes: solver.prover.nodes, ..solver.solution }
    }
}

/// What the solver found, and what it proved.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solution {
    /// The shortest mate found, or nothing.
    pub line: Vec<Move>,
    /// Whether the line was tested against every defence, which the engine's lines are not.
    pub forced: bool,
    /// It is proved that no mate takes this many moves or fewer.
    pub none_up_to: u8,
    /// Other first moves that mate as fast as a line proved shortest.
    pub alternatives: Vec<Move>,
    /// Whether some question was left open. If not, the line is the shortest and every
    /// alternative is listed, or else there is no mate within the problem's moves.
    pub out_of_time: bool,
    /// Positions visited.
    pub nodes: u64,
}

impl Solution {
    /// In moves of the attacker.
    pub fn mate_in(&self) -> Option<u8> {
        (!self.line.is_empty()).then_some(self.line.len().div_ceil(2) as u8)
    }

    /// Whether it is proved that no mate is shorter.
    pub fn is_shortest(&self) -> bool {
        self.forced && self.mate_in() == Some(self.none_up_to + 1)
    }
}

struct Solver<'a> {
    problem: &'a Problem,
    /// The pass that answers the problem as it is set.
    goal: Pass,
    prover: Prover,
    solution: Solution,
}

impl<'a> Solver<'a> {
    fn new(problem: &'a Problem) -> Self {
        let goal = Pass { checks_only: problem.checks_only, exact: true };
        let deadline = problem.time.and_then(|time| Instant::now().checked_add(time));
        let prover = Prover::new(&problem.position, goal, deadline);
        Self { problem, goal, prover, solution: Solution::default() }
    }

    fn find_shortest(&mut self) -> Result<(), Stopped> {
        let mut scouts = vec![Pass { checks_only: true, exact: false }];
        if !self.problem.checks_only {
            scouts.insert(0, Pass { checks_only: true, exact: true });
            scouts.push(Pass { checks_only: false, exact: false });
        }
        let (mut adviser, mut turn) = (Adviser::new(&self.problem.position), FIRST_TURN);
        while self.take_turn(self.goal, turn).is_err() {
            // Once a mate is known, only the exact passes can tell a shorter one.
            scouts.retain(|&pass| {
                // Searching checks alone is cheap, and most often gives the first mate.
                let nodes = if pass.exact { 2 * turn } else { turn / 2 };
                (pass.exact || !self.solution.forced) && self.take_turn(pass, nodes).is_err()
            });
            if self.prover.is_late() {
                return Err(Stopped);
            }
            if !self.problem.checks_only {
                self.consult(&mut adviser, ENGINE_PACE * turn);
            }
            turn += turn / 2;
        }
        Ok(())
    }

    /// Deepens one pass until it has nothing more to find. The table holds its progress.
    fn take_turn(&mut self, pass: Pass, nodes: u64) -> Result<(), Stopped> {
        if self.prover.is_late() && self.prover.nodes > 0 {
            return Err(Stopped);
        }
        (self.prover.pass, self.prover.node_limit) = (pass, self.prover.nodes + nodes);
        let mut budget = 1;
        loop {
            let longest = self.longest_wanted(true);
            if budget > if pass.exact { longest } else { NEVER - 1 } {
                return Ok(());
            }
            match self.prover.attack(budget)? {
                Finding::Mate(length) if length <= longest => return self.adopt(length),
                Finding::Mate(_) => return Ok(()),
                Finding::Floor(floor) => budget = floor,
            }
            if pass == self.goal {
                self.rule_out(self.problem.max_moves.min(budget - 1));
            }
        }
    }

    /// The longest mate that would be news. A proof of the engine's line is.
    fn longest_wanted(&self, forced: bool) -> u8 {
        let confirms = forced && !self.solution.forced;
        self.solution.mate_in().map_or(self.problem.max_moves, |known| known - u8::from(!confirms))
    }

    fn rule_out(&mut self, moves: u8) {
        self.solution.none_up_to = self.solution.none_up_to.max(moves);
        if self.solution.mate_in().is_some_and(|announced| announced <= moves) {
            self.solution.line.clear();
        }
    }

    fn consult(&mut self, adviser: &mut Adviser, nodes: u64) {
        let wanted = usize::from(self.solution.none_up_to) + 1..=self.longest_wanted(false).into();
        if let Some(line) = adviser.find_mate(nodes, self.prover.deadline, &self.prover.control)
            && wanted.contains(&line.len().div_ceil(2))
        {
            (self.solution.line, self.solution.forced) = (line, false);
        }
    }

    fn adopt(&mut self, length: u8) -> Result<(), Stopped> {
        let deadline = self.prover.deadline;
        (self.prover.pass.exact, self.prover.node_limit) = (true, u64::MAX);
        self.prover.deadline = deadline.and_then(|deadline| deadline.checked_add(GRACE));
        let line = self.prover.proof_line(length);
        self.prover.deadline = deadline;
        (self.solution.line, self.solution.forced) = (line?, true);
        Ok(())
    }

    /// Gives a shortest mate its best defence, and looks for other first moves.
    fn examine(&mut self) -> Result<(), Stopped> {
        let Some(length) = self.solution.mate_in() else { return Ok(()) };
        (self.prover.pass, self.prover.node_limit) = (self.goal, u64::MAX);
        self.solution.line = self.prover.best_line(length)?;
        for attempt in moves::tries(&self.problem.position, self.problem.checks_only) {
            if attempt.mv != self.solution.line[0]
                && let Finding::Mate(_) = self.prover.after(attempt.mv, |p| p.defend(length - 1))?
            {
                self.solution.alternatives.push(attempt.mv);
            }
        }
        Ok(())
    }
}
