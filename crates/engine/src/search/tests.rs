//! Single steps of the search, on a table prepared for them.

use chuhe_core::board::{Move, START_FEN};
use chuhe_core::cpu::Baseline;
use chuhe_core::rules::{Game, Rules};

use super::correction::Slots;
use super::node::{Expect, Node, Query};
use super::ordering::Context;
use super::picker::Picker;
use super::pruning::Singularity;
use super::searcher::{Job, Memory, Searcher};
use super::{Bound, Entry, Score, params};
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

/// A node one ply down that asks whether the score reaches `beta`.
fn scout(searcher: &mut Searcher<Baseline>, beta: i32, depth: i32) -> Node {
    let query = Query::scout(Score::DRAW + beta, depth, 1, Expect::Cut);
    let (key, eval) = (searcher.key(), Some(searcher.evaluate(1)));
    searcher.frames[1].eval = eval;
    searcher.root_depth = depth;
    Node { query, key, entry: None, table_move: None, eval, improving: true, principal: false }
}

/// What the node is worth without its moves, after a quiet move of the other side.
fn pruned(fen: &str, last_move: &str, beta: i32, depth: i32) -> Option<Score> {
    let mut score = None;
    with_searcher(fen, |searcher| {
        searcher.make(mv(last_move), false, 0);
        let node = scout(searcher, beta, depth);
        score = searcher.prune_node(&node);
    });
    score
}

#[test]
fn a_small_lead_prunes_a_node_unless_a_piece_hangs() {
    let fen = "3k5/9/9/2c6/9/9/9/R8/9/4K4 w";
    assert!(pruned(fen, "a2b2", -10, 1).is_some_and(|score| score >= Score::DRAW - 10));
    assert_eq!(pruned(fen, "a2c2", -10, 1), None);
    assert!(pruned(fen, "a2c2", -300, 1).is_some());
}

#[test]
fn a_smaller_lead_prunes_a_node_after_a_reduced_move_or_where_a_refutation_is_expected() {
    with_searcher("3k5/9/9/9/9/9/9/R8/9/4K4 w", |searcher| {
        searcher.make(mv("a2b2"), false, 0);
        let mut least_lead = |reduction, expect| {
            searcher.frames[0].reduction = reduction;
            let prunes = |&lead: &i32| {
                let mut node = scout(searcher, -lead, 3);
                node.query.expect = expect;
                searcher.prune_node(&node).is_some()
            };
            (0..1000).find(prunes).unwrap()
        };
        let usual = least_lead(0, Expect::Cut);
        assert!(least_lead(1, Expect::Cut) < usual && usual < least_lead(0, Expect::All));
    });
}

#[test]
fn a_reduced_move_gains_depth_if_it_looks_good_and_loses_up_to_two_plies_if_it_looks_bad() {
    with_searcher(START_FEN, |searcher| {
        searcher.frames[0].eval = Some(Score::DRAW);
        searcher.make(mv("h2e2"), false, 0);
        let mut depth = |reduction, steps_ahead: i32| {
            searcher.frames[0].reduction = reduction;
            let lead = params::second_look_lead() + steps_ahead * params::second_look_step();
            let mut node = scout(searcher, -lead, 5);
            searcher.weigh_last_move(&mut node);
            node.query.depth
        };
        assert_eq!([-1, 0, 1, 2, 9].map(|steps| depth(4, steps)), [6, 5, 4, 3, 3]);
        assert_eq!([-1, 2].map(|steps| depth(0, steps)), [5, 5]);
    });
}

#[test]
fn a_move_that_raised_the_evaluation_is_liked_most_after_the_same_move() {
    with_searcher(START_FEN, |searcher| {
        searcher.make(mv("h2e2"), false, 0);
        let (reply, horse) = (mv("h9g7"), searcher.position().mover(mv("h9g7")));
        searcher.make(reply, false, 1);
        let mut node = scout(searcher, 0, 3);
        (node.query.ply, searcher.frames[1].eval) = (2, Some(Score::DRAW - 50));
        searcher.weigh_last_move(&mut node);
        let [anywhere, here] = [Context::NONE, searcher.context(1)].map(|context| {
            searcher.memory.histories.quiets(horse.color(), context).of(horse, reply)
        });
        assert!(0 < anywhere && anywhere < here);
    });
}

#[test]
fn a_side_that_is_far_behind_still_finds_a_quiet_mate() {
    with_searcher("3k5/9/9/9/9/9/9/R8/9/4K3p b", |searcher| {
        searcher.make(mv("i0h0"), false, 0);
        let query = Query::scout(Score::DRAW + 2000, 1, 1, Expect::All);
        assert_eq!(searcher.search(query), Score::mate_at(2));
    });
}

#[test]
fn only_a_side_with_a_major_may_pass() {
    let depth = params::reverse_futility_depth() + 1;
    assert!(pruned("3k5/9/n8/9/9/9/9/9/4A4/4K3N w", "i0h2", -10, depth).is_some());
    assert_eq!(pruned("3k5/9/9/p8/9/9/9/9/4A4/4K3N w", "i0h2", -10, depth), None);
}

#[test]
fn the_table_s_move_gets_more_depth_the_further_the_others_fall_short() {
    let plies = |lead: i32, expect| {
        let mut found = None;
        with_searcher(START_FEN, |searcher| {
            let (best, bound) = (Some(mv("h2e2")), Bound::Lower);
            let score = Score::DRAW + lead + params::singular_margin() * 8 / 16;
            let entry = Some(Entry { best, score, depth: 8, bound, principal: false });
            let mut node = Node { entry, table_move: best, ..scout(searcher, 50, 8) };
            node.query.expect = expect;
            if let Singularity::Extend(plies) = searcher.singularity(&node, mv("h2e2")) {
                found = Some(plies);
            }
        });
        found.unwrap()
    };
    let leads = [0, 1, 400];
    assert_eq!(leads.map(|lead| plies(lead, Expect::Cut)), [-1, 1, 2]);
    assert_eq!(leads.map(|lead| plies(lead, Expect::All)), [-1, 1, 2]);
    assert_eq!(leads.map(|lead| plies(lead, Expect::Principal)), [0, 1, 1]);
}

#[test]
fn far_below_alpha_a_quiet_move_is_pruned_and_a_check_is_not() {
    with_searcher("3k5/9/9/9/9/9/9/R8/9/4K4 w", |searcher| {
        let node = scout(searcher, 500, 2);
        let is_pruned = |text| {
            let mut picker = Picker::new(None, None, searcher.context(1));
            searcher.prune_move(&node, &searcher.candidate(mv(text), 2, 1), &mut picker)
        };
        assert!(is_pruned("a2b2") && !is_pruned("a2d2"));
    });
}

/// The lowest beta at which the move is pruned, in a node that the table may know.
fn pruned_from(fen: &str, text: &str, number: i32, entry: Option<Entry>) -> i32 {
    let mut lowest = None;
    with_searcher(fen, |searcher| {
        lowest = (0..2000).find(|&beta| {
            let node = Node { entry, ..scout(searcher, beta, 3) };
            let mut picker = Picker::new(None, None, searcher.context(1));
            searcher.prune_move(&node, &searcher.candidate(mv(text), number, 1), &mut picker)
        });
    });
    lowest.unwrap()
}

#[test]
fn less_is_hoped_of_a_late_move_of_the_general_s_or_in_a_node_that_failed_before() {
    let fen = "3k5/9/9/9/9/9/9/R8/9/4K4 w";
    let known = |bound| {
        Some(Entry { best: None, score: Score::DRAW - 9, depth: 1, bound, principal: false })
    };
    let usual = pruned_from(fen, "a2b2", 2, None);
    assert!(pruned_from(fen, "a2b2", 3, None) < usual);
    assert!(pruned_from(fen, "e0e1", 2, None) < usual);
    assert!(pruned_from(fen, "a2b2", 2, known(Bound::Upper)) < usual);
    assert_eq!(pruned_from(fen, "a2b2", 2, known(Bound::Lower)), usual);
}

#[test]
fn a_capture_is_pruned_once_its_victim_cannot_make_up_the_deficit() {
    let fen = "3k5/9/9/n8/9/9/9/R6c1/9/4K4 w";
    let [horse, cannon] = ["a2a6", "a2h2"].map(|text| pruned_from(fen, text, 2, None));
    assert!(horse > params::worth_horse());
    assert_eq!(cannon - horse, params::worth_cannon() - params::worth_horse());
}

#[test]
fn later_moves_are_reduced_more_and_checks_and_killers_less() {
    with_searcher("3k5/9/9/9/9/9/9/R8/9/4K4 w", |searcher| {
        let node = scout(searcher, 0, 12);
        searcher.frames[1].killer = Some(mv("a2c2"));
        let reduction =
            |text, number| searcher.reduction(&node, &searcher.candidate(mv(text), number, 1));
        let late = reduction("a2b2", 30);
        assert!(
            [("a2b2", 2), ("a2d2", 30), ("a2c2", 30)].iter().all(|it| reduction(it.0, it.1) < late)
        );
    });
}

#[test]
fn the_evaluation_moves_towards_what_searches_find() {
    with_searcher(START_FEN, |searcher| {
        let slots = Slots::new(searcher.position(), searcher.context(1));
        (0..20).for_each(|_| searcher.memory.corrections.learn(slots, 8, -60));
        assert!((-200..-20).contains(&searcher.evaluate(1).points()));
    });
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
        let cap = params::quiescence_moves() as u64;
        assert_eq!(searcher.nodes, 1 + cap + 1, "chariots are taken first, and then the soldier");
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
