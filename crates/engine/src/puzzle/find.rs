//! Looking for puzzles. Every search is limited by nodes, so that any machine finds the same ones.

use std::time::Duration;

use chuhe_core::board::{Move, Position};
use chuhe_core::rules::{Game, Rules};
use chuhe_record::Record;

use super::Puzzle;
use crate::review::gain;
use crate::search::{Control, Engine, Limits, Line, Score, gains, worth};
use crate::{Net, Problem};

const HASH_MEBIBYTES: usize = 8;
/// Nodes for a glance at every position, for a look at two lines, and for the check of what is left.
const GLANCE: u64 = 4_000;
const LOOK: u64 = 40_000;
const CHECK: u64 = 600_000;
/// The best move must score this and expect this share of the points, and the next must be this far behind
const WINNING: (i32, f64) = (300, 0.75);
const GAP: i32 = 250;
/// and score no more than this.
const UNCLEAR: i32 = 200;
const LONGEST_MATE: u8 = 7;
/// Nobody need look for a longer mate than this when another move wins.
const PLAIN_MATE: i32 = 4;
/// The solver's moves in a win without mate, and the plies shown after them.
const LONGEST_WIN: usize = 3;
const SEQUEL: usize = 4;
/// Only a safeguard: the mates that the engine has found are proved at once.
const PROOF_TIME: Duration = Duration::from_secs(10);

pub struct Finder {
    engine: Engine,
    control: Control,
}

impl Finder {
    pub fn new(control: Control) -> Self {
        Self { engine: Engine::with(Net::embedded(), HASH_MEBIBYTES), control }
    }

    /// Those of the main line. One combination gives one puzzle. None if it was stopped.
    pub fn find(&mut self, record: &Record) -> Option<Vec<Puzzle>> {
        self.engine.clear();
        let (mut position, mut puzzles) = (record.start().clone(), Vec::<Puzzle>::new());
        let (mut moves, mut captured_on, mut rest) = (record.main_line(), None, 0usize);
        while !self.control.is_stopped() {
            if rest == 0
                && let Some(puzzle) = self.examine(&position, |mv| Some(mv.to()) == captured_on)
            {
                rest = puzzle.solution.len() + if puzzle.is_mate { 0 } else { SEQUEL };
                puzzles.push(puzzle);
            }
            let Some(mv) = moves.next() else { break };
            (captured_on, rest) =
                (position.is_capture(mv).then(|| mv.to()), rest.saturating_sub(1));
            position.play_unchecked(mv);
        }
        (!self.control.is_stopped()).then_some(puzzles)
    }

    fn examine(
        &mut self,
        position: &Position,
        recaptures: impl Fn(Move) -> bool,
    ) -> Option<Puzzle> {
        let glance = self.search(position, GLANCE, 1).into_iter().next()?;
        let is_routine = |line: &Line| line.score.mate_in().is_none() && recaptures(line.moves[0]);
        if glance.score.points() < WINNING.0 / 2
            || is_routine(&glance)
            || position.count_moves() < 4
        {
            return None;
        }
        let [best, next] = <[Line; 2]>::try_from(self.search(position, LOOK, 2)).ok()?;
        if best.score.points() - next.score.points() < GAP * 2 / 3 || next.score.is_win() {
            return None;
        }
        let best = self.only_win(position).filter(|line| !is_routine(line))?;
        let (solution, sequel) = match best.score.mate_in() {
            Some(_) => (self.proved_mate(position, best.moves[0])?, Vec::new()),
            None => self.forced_part(position, best.moves),
        };
        let is_mate = best.score.mate_in().is_some();
        let difficulty = self.difficulty(position, &solution, is_mate);
        Some(Puzzle { position: position.clone(), solution, sequel, is_mate, difficulty })
    }

    /// The best line, if it alone mates or wins clearly.
    fn only_win(&mut self, position: &Position) -> Option<Line> {
        let [best, next] = <[Line; 2]>::try_from(self.search(position, CHECK, 2)).ok()?;
        let is_alone = match best.score.mate_in() {
            Some(1..=PLAIN_MATE) => !next.score.is_win(),
            Some(moves) => {
                (1..=LONGEST_MATE.into()).contains(&moves) && next.score.points() <= UNCLEAR
            }
            // A win by rule rests on repetitions that a diagram does not show.
            None => {
                let (points, next) = (best.score.points(), next.score.points());
                let wins = points >= WINNING.0 && best.score.expectation_in(position) >= WINNING.1;
                wins && !best.score.is_decisive() && next <= UNCLEAR.min(points - GAP)
            }
        };
        is_alone.then_some(best)
    }

    fn proved_mate(&self, position: &Position, first: Move) -> Option<Vec<Move>> {
        let problem = Problem {
            max_moves: LONGEST_MATE,
            time: Some(PROOF_TIME),
            ..Problem::new(position.clone())
        };
        let found = problem.solve_with(&self.control);
        let is_sound = found.is_shortest() && !found.out_of_time && found.alternatives.is_empty();
        (is_sound && found.line[0] == first).then_some(found.line)
    }

    /// Follows a line while each of the winner's moves is the only one, and gives the rest apart.
    fn forced_part(&mut self, start: &Position, mut line: Vec<Move>) -> (Vec<Move>, Vec<Move>) {
        let (mut position, mut solution) = (start.clone(), Vec::new());
        while let [own, reply, ..] = line[..]
            && solution.len() < 2 * (LONGEST_WIN - 1)
            && let after = position.after(own).after(reply)
            && let Some(next) = self.only_win(&after).filter(|next| !next.score.is_decisive())
        {
            solution.extend([own, reply]);
            (position, line) = (after, next.moves);
        }
        solution.push(line.remove(0));
        line.truncate(SEQUEL);
        (solution, line)
    }

    /// Grows with the depth that a fresh search needs, with length, and with a first move that is
    /// quiet or gives something up.
    fn difficulty(&mut self, position: &Position, solution: &[Move], is_mate: bool) -> u8 {
        let (first, mut needed) = (solution[0], 1);
        let wanted = if is_mate {
            Score::mate_at(solution.len() + 2)
        } else {
            Score::estimate(WINNING.0 * 3 / 4)
        };
        self.engine.clear();
        self.engine.search_with(
            &fresh(position),
            &Limits::for_nodes(LOOK),
            &self.control,
            |found| {
                let line = &found.lines[0];
                if line.moves[0] != first || line.score < wanted {
                    needed = line.depth + 1;
                }
            },
        );
        let is_quiet = !position.is_capture(first) && !position.after(first).in_check();
        let sacrifices = !gains(position, first, -worth(position, first.from()) / 2)
            || gain(position, solution) < -200;
        let points = needed.min(12) as usize / 2
            + solution.len() / 2
            + usize::from(is_quiet)
            + 2 * usize::from(sacrifices);
        1 + [1, 3, 5, 8].partition_point(|&least| least <= points) as u8
    }

    fn search(&mut self, position: &Position, nodes: u64, lines: usize) -> Vec<Line> {
        let limits = Limits::for_nodes(nodes).with_lines(lines);
        self.engine.search_with(&fresh(position), &limits, &self.control, |_| ()).lines
    }
}

/// A diagram has no history, and no move limit.
pub(super) fn fresh(position: &Position) -> Game {
    Game::new(position.clone(), Rules::default().with_move_limit(0))
}
