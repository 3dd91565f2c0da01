//! Endgame tables in the search.
//!
//! A table knows no history. After a capture there is none, so there it is exact. At the root its
//! verdicts are corrected by the arbiter's, and the search chooses among the moves that tie.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use chuhe_core::Move;
use chuhe_core::cpu::Cpu;
use chuhe_core::rules::History;
use chuhe_tables::{Probe, TableResult, Tables};

use super::searcher::{Job, Searcher};
use super::{Analysis, Line, MAX_DEPTH, MAX_PLY, Score};

/// A win that needs the repetition rules is no sure one, since the move limit may come first.
const WIN_BY_RULE: i32 = 12_000;
/// A win that the move limit spoils is worth trying for all the same.
const SPOILED_WIN: i32 = 1;
/// A root's lines may take this share of the time for its move.
const LINE_TIME_SHARE: u32 = 8;

/// The tables of one search.
pub struct Endgame {
    tables: Arc<Tables>,
    /// The best first. Empty unless the root is in the tables.
    root: Vec<Rated>,
    hits: AtomicU64,
}

#[derive(Clone, Copy)]
struct Rated {
    mv: Move,
    probe: Probe,
    score: Score,
}

impl Endgame {
    /// Narrows `root_moves` to those that only a search can tell apart, which may be none.
    pub fn new(tables: Arc<Tables>, history: &mut History, root_moves: &mut Vec<Move>) -> Self {
        let root = rate_moves(&tables, history, root_moves).unwrap_or_default();
        if let Some(&best) = root.first() {
            let ties = |it: &Rated| {
                it.score == best.score && (it.probe == best.probe || it.score == Score::DRAW)
            };
            root_moves.retain(|&mv| {
                !best.score.is_decisive() && root.iter().any(|it| it.mv == mv && ties(it))
            });
        }
        Self { tables, hits: (root.len() as u64).into(), root }
    }

    /// Gives the searched lines the tables' scores, and adds the tables' own lines.
    pub fn amend(&self, job: &Job, mut analysis: Analysis) -> Analysis {
        analysis.table_hits = self.hits.load(Relaxed);
        analysis.nodes += self.root.len() as u64;
        let Some(best) = self.root.first() else { return analysis };
        for line in analysis.lines.iter_mut().filter(|line| line.score.plies_to_ruling().is_none())
        {
            line.score = best.score;
        }
        let has_time = |_: &Move| {
            let is_late =
                job.budget.is_some_and(|it| job.start.elapsed() > it.hard / LINE_TIME_SHARE);
            !is_late && !job.control.is_stopped()
        };
        let line = |&Rated { mv, score, .. }: &Rated| {
            let plies = score.plies_to_mate().map_or(1, |plies| (plies as usize).min(2 * MAX_PLY));
            let after = job.history.position().after(mv);
            let rest = self.tables.mating_line(&after).take(plies - 1).take_while(has_time);
            let depth = (plies as u32).min(job.limits.depth.unwrap_or(MAX_DEPTH)).max(1);
            Line { moves: [mv].into_iter().chain(rest).collect(), score, depth }
        };
        let unsearched = self.root.iter().filter(|it| !job.root_moves.contains(&it.mv));
        let wanted = job.limits.lines.max(1).saturating_sub(analysis.lines.len());
        analysis.lines.extend(unsearched.take(wanted).map(line));
        analysis.time = job.start.elapsed();
        analysis
    }
}

fn rate_moves(tables: &Tables, history: &mut History, allowed: &[Move]) -> Option<Vec<Rated>> {
    let (counted, limit) = (history.now().counted_plies(), history.rules.move_limit);
    tables.probe(history.position())?;
    let moves = tables.moves(history.position(), counted, limit)?;
    let rate = |(mv, probe)| {
        let score = by_arbiter(history, mv, score(probe, counted, limit, 0));
        Rated { mv, probe, score }
    };
    let mut rated: Vec<_> =
        moves.into_iter().filter(|(mv, _)| allowed.contains(mv)).map(rate).collect();
    // A mate that is too far off for the limit has to turn aside for captures, and so might go round
    // in circles. Heading for the next capture cannot.
    let is_far = |plies| limit > 0 && counted.saturating_add(plies) > limit;
    let hurries = rated.first().is_some_and(|best| best.probe.plies().is_some_and(is_far))
        && has_repeated(history);
    rated.sort_by_key(|&Rated { probe, score, .. }| {
        let haste = probe.plies_to_capture().filter(|_| hurries && score.is_win());
        (Reverse(score.cmp(&Score::DRAW)), !score.is_win(), haste)
    });
    Some(rated)
}

fn has_repeated(history: &History) -> bool {
    let keys: Vec<_> = history.steps().iter().map(|step| step.position.key()).collect();
    (1..keys.len()).any(|n| keys[..n].contains(&keys[n]))
}

/// A move's score, unless it or a reply ends the game by repetition.
fn by_arbiter(history: &mut History, mv: Move, score: Score) -> Score {
    let mover = history.position().turn();
    let ruled = |history: &History, ply| {
        Some(match history.repetition()?.winner {
            None => Score::DRAW,
            Some(winner) if winner == mover => Score::rule_win_at(ply),
            Some(_) => -Score::rule_win_at(ply),
        })
    };
    history.push(mv);
    let score = ruled(history, 1).unwrap_or_else(|| {
        history.position().legal_moves().iter().fold(score, |least, &reply| {
            history.push(reply);
            let claimed = ruled(history, 2).filter(|&claim| claim <= Score::DRAW);
            history.pop();
            claimed.map_or(least, |claim| claim.min(least))
        })
    });
    history.pop();
    score
}

fn score(probe: Probe, counted: u16, move_limit: u16, ply: usize) -> Score {
    let win = match probe.plies() {
        Some(plies) if probe.mates_within(counted, move_limit) => {
            Score::mate_at(ply + usize::from(plies))
        }
        Some(_) => Score::estimate(SPOILED_WIN),
        None => Score::estimate(WIN_BY_RULE - ply as i32),
    };
    match probe.result() {
        TableResult::Win => win,
        TableResult::Draw => Score::DRAW,
        TableResult::Loss => -win,
    }
}

impl<C: Cpu> Searcher<'_, C> {
    /// The tables' score after a capture, or after a move that throws away the root's result.
    #[inline(never)]
    pub fn table_score(&mut self, endgame: &Endgame, ply: usize) -> Option<Score> {
        let (counted, best) = (self.history.now().counted_plies(), endgame.root.first());
        if counted > 0 && best.is_none() {
            return None;
        }
        let probe = endgame.tables.probe(self.position())?;
        endgame.hits.fetch_add(1, Relaxed);
        // Reading a file takes as long as hundreds of nodes.
        self.poll();
        let is_roots_turn = self.position().turn() == self.job.history.position().turn();
        let result = if is_roots_turn { probe.result() } else { -probe.result() };
        let is_settled = counted == 0 || best.is_some_and(|best| best.probe.result() != result);
        is_settled.then(|| score(probe, counted, self.history.rules.move_limit, ply))
    }

    /// Whether the tables have the rest of a line's mate.
    pub fn ends_in_table(&self, line: &Line) -> bool {
        let end = self.position().after_all(&line.moves);
        let rest = self.job.endgame.as_ref().and_then(|it| it.tables.probe(&end)?.plies());
        rest.is_some_and(|rest| {
            line.score.plies_to_mate() == Some(i32::from(rest) + line.moves.len() as i32)
        })
    }

    /// The tables' mate in this position, as far as there is time to read it.
    pub fn table_mate(&self) -> Option<(Score, impl Iterator<Item = Move>)> {
        let tables = &self.job.endgame.as_ref()?.tables;
        let (counted, limit) = (self.history.now().counted_plies(), self.history.rules.move_limit);
        let score = score(tables.probe(self.position())?, counted, limit, 0);
        let line = tables.mating_line(self.position()).take_while(|_| !self.job.is_out_of_time());
        score.is_decisive().then_some((score, line))
    }
}
