//! What each rule set calls a single move.

use chuhe::Grounds::*;
use chuhe::{CycleMove, Grounds, Label, Move, Position, RuleSet};

use crate::repetition::{SETS, View};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Effect {
    Idle,
    MateThreat,
    Direct(Grounds),
    Joint(Grounds),
}
use Effect::*;

/// Builds a cycle in which the move is played and taken back, and returns its label.
fn judged(view: View, set: RuleSet, fen: &str, mv: &str) -> CycleMove {
    let back = |mv: Move| Move::new(mv.to(), mv.from());
    let (start, mv): (Position, Move) = (fen.parse().unwrap(), mv.parse().unwrap());
    let mut after = start.clone();
    after.play(mv).unwrap();
    let replies = after.legal_moves();
    let mut loops = replies.iter().map(|&reply| [mv, reply, back(mv), back(reply)]);
    let closes = |moves: &[Move; 4]| {
        let mut position = start.clone();
        moves.iter().all(|&mv| position.piece_at(mv.to()).is_none() && position.play(mv).is_ok())
    };
    let moves = loops.find(closes).unwrap().map(|mv| format!("{mv} ")).concat().repeat(2);
    view.game(set, fen, &moves).ruling().unwrap().cycle.remove(0)
}

fn effect(judged: &CycleMove) -> Effect {
    match (
        judged.label,
        judged
            .chases
            .iter()
            .max_by_key(|chase| (chase.victim.kind() as u8, chase.attacker.kind() as u8)),
    ) {
        (Label::Idle, None) => Idle,
        (Label::MateThreat, None) if !judged.mate.is_empty() => MateThreat,
        (Label::Chase, Some(chase)) if chase.joint => Joint(chase.grounds),
        (Label::Chase, Some(chase)) => Direct(chase.grounds),
        _ => panic!("{judged:?}"),
    }
}

/// `expected` is for the WXF, computer and Chinese rules.
#[track_caller]
fn assert_effects(board: &str, mv: &str, expected: [Effect; 3]) {
    for view in View::all() {
        let moves = SETS.map(|set| judged(view, set, &format!("{board} w"), mv));
        assert_eq!(moves.each_ref().map(effect), expected, "{view:?} {moves:?}");
    }
}

const BARE: Effect = Direct(Unprotected);

#[test]
fn protection_is_a_defence() {
    assert_effects("4k4/9/c8/1R7/9/9/9/9/9/3K5", "b6a6", [BARE; 3]);
    assert_effects("r3k4/9/c8/1R7/9/9/9/9/9/3K5", "b6a6", [Idle; 3]);
}

#[test]
fn a_pinned_protector_is_none() {
    let expected = [Direct(FalseRoot), Direct(FalseRoot), Joint(FalseRoot)];
    assert_effects("4k4/2c6/4n4/9/1R7/9/9/9/9/4K4", "b5c5", expected);
}

#[test]
fn protection_does_not_save_a_greater_piece() {
    let greater = Direct(WorthMore);
    assert_effects("r2aka3/9/r8/9/9/3N5/9/9/9/5K3", "d4c6", [greater; 3]);
    assert_effects("2r1k4/9/9/9/9/2c6/9/9/9/5KB2", "g0e2", [Idle, greater, greater]);
}

#[test]
fn an_exchange_offer_is_idle() {
    assert_effects("4k4/9/r8/1R7/9/9/9/9/9/3K5", "b6a6", [Idle; 3]);
}

#[test]
fn soldiers_may_chase_and_may_be_chased_until_they_cross() {
    assert_effects("4k4/9/r8/1P7/9/9/9/9/9/3K5", "b6a6", [Idle; 3]);
    assert_effects("4k4/9/9/p8/1R7/9/9/9/9/3K5", "b5a5", [Idle; 3]);
    assert_effects("4k4/9/9/9/9/p8/9/1R7/9/3K5", "b2a2", [BARE; 3]);
}

#[test]
fn keeping_a_threat_is_idle() {
    assert_effects("4k4/9/c8/9/R8/9/9/9/9/3K5", "a5a4", [Idle; 3]);
}

#[test]
fn a_second_attacker_is_nothing_new_to_the_computer_rule() {
    assert_effects("3akab2/9/c8/9/9/3N5/9/9/9/R4K3", "d4c6", [BARE, Idle, BARE]);
}

#[test]
fn the_chinese_rules_see_mate_threats() {
    assert_effects("4k4/9/R8/9/9/9/9/9/7R1/3K5", "a7a8", [Idle, Idle, MateThreat]);
}

#[test]
fn the_chinese_rules_play_out_exchanges_and_checks() {
    let chinese = |board, mv, effect| assert_effects(board, mv, [Idle, Idle, effect]);
    chinese("r2akab2/9/n8/1R7/9/9/9/9/9/R4K3", "b6a6", Joint(LosesExchange));
    chinese("3aka3/9/9/5r3/9/N8/9/9/9/3K5", "a4c5", Direct(WonByChecks));
    chinese("2b1ka3/4a4/4c4/9/9/4R4/3R5/7C1/4A4/3K5", "h2e2", Joint(RecaptureIsMated));
}

#[test]
fn a_guard_that_breaks_even_still_chases() {
    let expected = [BARE, BARE, Direct(TradedElsewhere)];
    assert_effects("3akab2/9/c8/4r4/9/1R2N4/9/9/9/5K3", "b4a4", expected);
}

#[test]
fn the_chinese_rules_excuse_a_capture_that_would_be_mated() {
    assert_effects("4k4/9/9/9/r8/9/8n/3R5/9/3K5", "d2d3", [BARE, BARE, Idle]);
}

#[test]
fn the_chinese_rules_excuse_a_general_that_flees_check() {
    assert_effects("3k5/9/9/9/9/9/3n5/9/R3K3n/9", "e1e0", [BARE, BARE, Idle]);
}

#[test]
fn the_chinese_rules_let_a_last_defender_threaten_an_advisor() {
    assert_effects("4k4/9/3a5/9/r8/9/9/7R1/9/3K5", "h2d2", [BARE, BARE, Idle]);
    assert_effects("4k4/9/3a5/9/r8/9/8P/7R1/9/3K5", "h2d2", [BARE; 3]);
}

#[test]
fn the_chinese_rules_do_not_blame_a_block_for_an_old_threat() {
    // The advisor answers the check; the chariot attacked the horse already.
    assert_effects("3k5/n8/4r4/9/R8/9/9/9/9/3AK4", "d0e1", [BARE, BARE, Idle]);
}
