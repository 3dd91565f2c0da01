//! Single steps of the search, on a table prepared for them.

use chuhe_core::board::{Move, START_FEN};
use chuhe_core::cpu::Baseline;
use chuhe_core::rules::{Game, Rules};

use super::node::{Expect, Query};
use super::searcher::{Job, Memory, Searcher};
use super::{Bound, Entry, Score};
use crate::eval::{Net, Shape};

/// With a net that scores every position as even.
fn with_searcher(fen: &str, test: impl FnOnce(&mut Searcher<Baseline>)) {
    let shape = Shape::new(32, 1).unwrap();
    let net = Net::new(shape, &vec![0; shape.rows() * shape.width()], vec![0]);
    let job = Job::unlimited(Game::new(fen.parse().unwrap(), Rules::default()).history);
    test(&mut Searcher::new(Baseline, &job, &mut Memory::new(net.into())));
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

#[test]
fn a_multi_cut_is_not_stored_at_the_full_depth() {
    with_searcher(START_FEN, |searcher| {
        let (best, score) = (Some(mv("h2e2")), Score::DRAW);
        let known = Entry { best, score, depth: 9, bound: Bound::Lower, principal: false };
        searcher.store(searcher.key(), 1, known);
        searcher.root_depth = 12;
        let beta = Score::DRAW - 20;
        assert!(searcher.search(Query::scout(beta, 12, 1, Expect::Cut)) >= beta);
        assert_eq!(searcher.table.probe(searcher.key(), 1), Some(known));
    });
}

#[test]
fn quiescence_looks_past_its_cap_for_a_check() {
    // Red's soldiers can take two chariots and a horse; the least capture mates.
    with_searcher("R2ak4/1R7/r5r1n/P5P1P/9/9/9/9/9/3K5 w", |searcher| {
        assert_eq!(searcher.quiesce(-Score::INFINITE, Score::INFINITE, 1), Score::mate_at(2));
    });
}

#[test]
fn quiescence_looks_past_its_cap_for_a_recapture() {
    with_searcher("4k4/9/r5r2/P5P2/8p/8P/8R/9/9/3K5 b", |searcher| {
        searcher.make(mv("i5i4"), false, 0);
        searcher.quiesce(Score::DRAW, Score::INFINITE, 1);
        assert_eq!(searcher.nodes, 1 + 3, "two chariots are taken, and then the soldier");
    });
}

#[test]
fn another_position_s_defeat_stays_off_the_principal_line() {
    with_searcher(START_FEN, |searcher| {
        let (score, bound) = (-Score::mate_at(5), Bound::Upper);
        searcher.store(
            searcher.key(),
            1,
            Entry { best: None, score, depth: 9, bound, principal: false },
        );
        assert_eq!(searcher.quiesce(-Score::INFINITE, Score::INFINITE, 1), Score::DRAW);
    });
}
