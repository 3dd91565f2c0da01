//! What the search asks of a history, and the arbiter on random positions.

use proptest::prelude::*;

use super::chase::Played;
use super::*;
use crate::board::testing::{any_position, seeded};
use crate::board::{Color, Move, Piece, Position, Setup, Square};

fn history(set: RuleSet, fen: &str, moves: &str) -> History {
    let mut game = Game::new(fen.parse().unwrap(), Rules { set, ..Rules::default() });
    moves.split_whitespace().for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
    game.history
}

fn forfeits_in(history: &mut History, mv: &str) -> Option<u8> {
    history.forfeits_in(mv.parse().unwrap())
}

#[test]
fn a_move_forfeits_by_closing_the_cycle_or_by_letting_the_reply_close_it() {
    for &set in RuleSet::ALL {
        let fen = "4k4/R8/9/9/9/9/9/9/9/3K5 w";
        let mut game = history(set, fen, "a8a9 e9e8 a9a8 e8e9 a8a9 e9e8");
        assert_eq!(
            [forfeits_in(&mut game, "a9a8"), forfeits_in(&mut game, "a9a7")],
            [Some(2), None]
        );
        assert_eq!(game.steps().len(), 7);
        let fen = "4k4/9/R8/9/9/9/9/9/9/3K5 w";
        let mut game = history(set, fen, "a7a9 e9e8 a9a8 e8e9 a8a9 e9e8 a9a8 e8e9");
        assert_eq!(forfeits_in(&mut game, "a8a9"), Some(1));
        let mut game = history(set, "R3k4/9/9/9/9/9/9/9/9/3K5 b", "e9e8 a9a8 e8e9 a8a9 e9e8 a9a8");
        assert_eq!(forfeits_in(&mut game, "e8e9"), None);
    }
}

#[test]
fn checks_can_force_a_forfeit_unless_the_move_limit_comes_first() {
    let fen = "3a1kb2/4ac3/4b4/C4C1Np/2P3p2/PN2p4/1n3nc1P/4BA3/4A4/2B1K4 b";
    let mut game = history(RuleSet::Wxf, fen, "f9e9 f6e6 e9f9 e6f6");
    let [trapped, free] = ["f8g8", "e8f7"].map(|mv| mv.parse().unwrap());
    assert_eq!(
        [3, 4, 6].map(|plies| game.forfeits_within(trapped, plies)),
        [None, Some(4), Some(4)]
    );
    assert_eq!(game.forfeits_within(free, 6), None);
    for plies_left in 1..=4 {
        game.rules.move_limit = game.now().counted_plies() + plies_left;
        assert_eq!(game.forfeits_within(trapped, 6), (plies_left == 4).then_some(4));
    }
    assert_eq!(game.steps().len(), 5);
}

#[test]
fn the_guard_sees_mate_threats_that_the_estimate_does_not() {
    let (fen, moves) = ("4k4/R8/9/9/9/9/2p6/9/7R1/3K5 w", "h1i1 c3b3 i1h1 b3c3 h1i1 c3b3");
    assert_eq!(forfeits_in(&mut history(RuleSet::Wxf, fen, moves), "i1h1"), None);
    let mut game = history(RuleSet::Chinese, fen, moves);
    assert_eq!(forfeits_in(&mut game, "i1h1"), Some(2));
    assert_eq!(game.judge_cycle(4).winner, None);
}

#[test]
fn the_chinese_estimate_sees_checks_mixed_with_chases() {
    let game = history(RuleSet::Chinese, "3k5/9/1c7/9/9/9/9/9/1R7/5K3 w", "b1d1 d9e9 d1b1 e9d9");
    assert_eq!(game.judge_cycle(4), Outcome::loss(Color::Red, Reason::PerpetualAttack));
}

/// The board turned half round, with colours swapped.
fn rotated(position: &Position) -> Position {
    let mut setup = Setup::default();
    setup.turn = !position.turn();
    for (square, piece) in Setup::from(position).pieces() {
        setup.put(rotate(square), Some(Piece::new(!piece.color(), piece.kind())));
    }
    Position::try_from(&setup).unwrap()
}

fn rotate(square: Square) -> Square {
    square.mirrored().flipped()
}

fn classify(before: &Position, mv: Move) -> CycleMove {
    chinese::classify(Played { before, mv, after: &before.after(mv) })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn chinese_labels_do_not_depend_on_the_view(position in any_position(), pick: usize) {
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|&mv| !position.is_capture(mv));
        prop_assume!(!moves.is_empty());
        let mv = moves[pick % moves.len()];
        let judged = classify(&position, mv);
        let other = classify(&rotated(&position), Move::new(rotate(mv.from()), rotate(mv.to())));
        prop_assert_eq!(judged.label, other.label, "{}", mv);
        for line in judged.chases.iter().map(|chase| &chase.line).chain([&judged.mate]) {
            let mut again = position.after(mv);
            again.pass();
            prop_assert!(line.iter().all(|&mv| again.play(mv).is_ok()), "{:?}", line);
        }
    }
}
