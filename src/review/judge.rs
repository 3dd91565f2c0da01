//! Searching one move against the best.

use std::time::Duration;

use super::Verdict;
use crate::board::Move;
use crate::eval::Net;
use crate::rules::{Game, Reason};
use crate::search::{Control, Engine, Limits, Line, Score};

const HASH_MEBIBYTES: usize = 8;
/// The part of a move's time that goes to finding the best move.
const BEST_SHARE: f64 = 0.7;
/// Plies of the better line that are shown; the search is least sure of its end.
const LINE_PLIES: usize = 8;

/// How long each move is searched.
#[derive(Clone, Copy, Debug)]
pub enum Effort {
    Time(Duration),
    Depth(u32),
}

/// Both moves are searched from the same position and to the same depth, so that their scores
/// differ by the moves alone. A new engine keeps the verdict free of the order of the work.
pub fn judge(
    game: Game,
    played: Move,
    is_last: bool,
    effort: Effort,
    control: &Control,
) -> Verdict {
    let mut engine = Engine::with(Net::embedded(), HASH_MEBIBYTES);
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
    let before = game.position().clone();
    Verdict { before, played, score: own.score, best_line: best.moves, best_score: best.score }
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
