//! The solver against a plain search.

use proptest::prelude::*;

use super::*;
use crate::board::testing::{any_position, seeded};

fn mates_with(position: &Position, mv: Move, moves: u8, checks_only: bool) -> bool {
    let after = position.after(mv);
    let goes_on =
        |&reply: &Move| moves > 1 && !keys(&after.after(reply), moves - 1, checks_only).is_empty();
    (after.in_check() || !checks_only) && after.legal_moves().iter().all(goes_on)
}

/// The first moves that mate within `moves`.
fn keys(position: &Position, moves: u8, checks_only: bool) -> Vec<Move> {
    let mut keys = position.legal_moves().to_vec();
    keys.retain(|&mv| mates_with(position, mv, moves, checks_only));
    keys.sort();
    keys
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn lengths_and_first_moves_match_a_plain_search(position in any_position(), checks_only: bool) {
        let max_moves = if checks_only { 4 } else { 2 };
        let solution = solve(&Problem { position: position.clone(), checks_only, max_moves, time: None });
        let length = (1..=max_moves).find(|&moves| !keys(&position, moves, checks_only).is_empty());
        prop_assert_eq!((solution.mate_in(), solution.out_of_time), (length, false));
        prop_assert_eq!(solution.none_up_to, length.map_or(max_moves, |length| length - 1));
        let mut found = [&solution.alternatives, &solution.line[..length.map_or(0, |_| 1)]].concat();
        found.sort();
        prop_assert_eq!(found, keys(&position, length.unwrap_or(1), checks_only));
    }
}

#[test]
fn a_scout_finds_a_sound_mate_without_proving_it_shortest() {
    let position: Position = "4k4/9/9/9/9/9/9/9/9/R2K5 w".parse().unwrap();
    let problem = Problem { position, checks_only: false, max_moves: MAX_MOVES, time: None };
    let scout = Pass { checks_only: false, exact: false };
    let goal = Pass { exact: true, ..scout };
    let prover = Prover::new(&problem.position, goal, None);
    let mut solver = Solver { problem: &problem, goal, prover, solution: Solution::default() };
    assert!(solver.take_turn(scout, 1_000_000).is_ok());
    let Solution { line, .. } = &solver.solution;
    let length = solver.solution.mate_in().unwrap();
    assert!(length > 1 && !solver.solution.is_shortest(), "{line:?}");
    assert!(mates_with(&problem.position, line[0], length, false), "{line:?}");
}
