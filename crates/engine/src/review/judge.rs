//! Searching one move against the best.

use std::sync::Arc;
use std::time::Duration;

use chuhe_core::board::Move;
use chuhe_core::rules::{Game, Reason};
use chuhe_tables::Tables;

use super::Verdict;
use crate::eval::Net;
use crate::search::{Control, Engine, Limits, Line, Score};

const HASH_MEBIBYTES: usize = 8;
/// The part of a move's time that goes to finding the best move.
const BEST_SHARE: f64 = 0.7;
/// Plies of the better line that are shown; the search is least sure of its end.
pub const LINE_PLIES: usize = 8;

/// How long each move is searched.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Effort {
    /// For so long.
    Time(Duration),
    /// To so many plies, which gives the same review on every machine.
    Depth(u32),
}

/// Both moves are searched from the same position and to the same depth, so that their scores
/// differ by the moves alone. A new engine keeps the verdict free of the order of the work.
pub fn judge(
    game: Game,
    played: Move,
    is_last: bool,
    effort: Effort,
    tables: Option<Arc<Tables>>,
    control: &Control,
) -> Verdict {
    let mut engine = Engine::with(Net::embedded(), HASH_MEBIBYTES);
    engine.set_tables(tables);
    let mut search = |limits: Limits| -> Line {
        let lines = engine.search_with(&game, &limits, control, |_| ()).lines;
        lines.into_iter().next().expect("the played move is legal")
    };
    let limits = |share: f64| match effort {
        Effort::Time(time) => Limits::for_time(time.mul_f64(share)),
        Effort::Depth(plies) => Limits::to_depth(plies),
    };
    let mut best = search(limits(BEST_SHARE));
    let mut own = if best.moves[0] == played {
        best.clone()
    } else {
        search(Limits {
            depth: Some(best.depth),
            moves: Some(vec![played]),
            ..limits(1.0 - BEST_SHARE)
        })
    };
    // Earlier rulings do not count: a game that went on was played under other rules.
    if is_last && let Some(ruled) = ruled_score(game.clone(), played) {
        own.score = ruled;
    }
    if own.score >= best.score || best.moves[0] == played {
        best = own.clone();
    }
    best.moves.truncate(LINE_PLIES);
    own.moves.truncate(LINE_PLIES);
    let before = game.position().clone();
    Verdict {
        before,
        played,
        played_line: own.moves,
        score: own.score,
        best_line: best.moves,
        best_score: best.score,
    }
}

/// Gives each move the benefit of the doubt. The search for the best reply is a second opinion on
/// it, and a mark that only one of the two supports is mostly a search that was cut off.
pub fn reconcile(verdicts: &mut [Verdict]) {
    for ply in (1..verdicts.len()).rev() {
        let [verdict, reply] = &mut verdicts[ply - 1..=ply] else { unreachable!() };
        let second = -reply.best_score.advanced(-1);
        verdict.score = verdict.score.max(second.min(verdict.best_score));
        if verdict.score == verdict.best_score && verdict.best_line[0] != verdict.played {
            verdict.best_line = [&[verdict.played], &reply.best_line[..]].concat();
            verdict.best_line.truncate(LINE_PLIES);
            verdict.played_line = verdict.best_line.clone();
        }
    }
}

/// The mover's score if the move ends the game.
fn ruled_score(mut game: Game, mv: Move) -> Option<Score> {
    let mover = game.position().turn();
    game.play(mv).ok()?;
    let outcome = game.outcome()?;
    Some(match (outcome.winner, outcome.reason) {
        (None, _) => Score::DRAW,
        (_, Reason::Checkmate | Reason::Stalemate) => Score::mate_at(1),
        (Some(winner), _) if winner == mover => Score::rule_win_at(1),
        _ => -Score::rule_win_at(1),
    })
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::Position;

    use super::*;
    use crate::review::Mark;

    /// The verdict on a move that scored -400 against the best's 0, once the reply has scored so.
    fn reconciled(reply: i32) -> Verdict {
        let verdict = |played: &str, best: &str, score, best_score| Verdict {
            before: Position::default(),
            played: played.parse().unwrap(),
            played_line: vec![played.parse().unwrap()],
            score: Score::estimate(score),
            best_line: vec![best.parse().unwrap()],
            best_score: Score::estimate(best_score),
        };
        let mut both = [verdict("a0a1", "h2e2", -400, 0), verdict("h7e7", "h7e7", reply, reply)];
        reconcile(&mut both);
        both.into_iter().next().unwrap()
    }

    #[test]
    fn a_mark_needs_both_opinions() {
        assert_eq!(reconciled(900).score.points(), -400);
        assert_eq!(reconciled(900).mark(), Some(Mark::Blunder));
        assert_eq!((reconciled(5).score.points(), reconciled(5).mark()), (-5, None));
        let cleared = reconciled(-50);
        assert_eq!((cleared.drop(), cleared.best_line[0]), (0.0, cleared.played));
    }
}
