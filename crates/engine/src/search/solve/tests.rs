//! The solver against a plain search.

use chuhe_core::board::testing::{any_position, seeded};
use proptest::prelude::*;

use super::*;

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
        let solution = Problem { checks_only, max_moves, time: None, ..Problem::new(position.clone()) }.solve();
        let length = (1..=max_moves).find(|&moves| !keys(&position, moves, checks_only).is_empty());
        prop_assert_eq!((solution.mate_in(), solution.out_of_time), (length, false));
        prop_assert_eq!(solution.none_up_to, length.map_or(max_moves, |length| length - 1));
        let mut found = [&solution.alternatives, &solution.line[..length.map_or(0, |_| 1)]].concat();
        found.sort();
        prop_assert_eq!(found, keys(&position, length.unwrap_or(1), checks_only));
    }
}

/// The chariot needs a quiet move, and mates in two.
fn quiet_problem() -> Problem {
    let position = "4k4/9/9/9/9/9/9/9/9/R2K5 w".parse().unwrap();
    Problem { time: None, ..Problem::new(position) }
}

#[test]
fn a_scouts_mate_is_forced_but_not_proved_shortest() {
    let problem = quiet_problem();
    let mut solver = Solver::new(&problem);
    assert!(solver.take_turn(Pass { checks_only: false, exact: false }, 1_000_000).is_ok());
    let Solution { line, forced, .. } = &solver.solution;
    assert!(*forced && !solver.solution.is_shortest(), "{line:?}");
    assert!(mates_with(&problem.position, line[0], solver.solution.mate_in().unwrap(), false));
}

#[test]
fn the_engines_mate_is_not_shortest_until_it_is_proved() {
    let problem = quiet_problem();
    let mut solver = Solver::new(&problem);
    solver.consult(&mut Adviser::new(&problem.position), 20_000);
    solver.rule_out(1);
    assert_eq!((solver.solution.mate_in(), solver.solution.is_shortest()), (Some(2), false));
    assert!(solver.find_shortest().is_ok());
    assert_eq!((solver.solution.mate_in(), solver.solution.is_shortest()), (Some(2), true));
}

#[test]
fn a_line_that_is_refuted_gives_way() {
    let problem = quiet_problem();
    let mut solver = Solver::new(&problem);
    solver.solution.line = vec!["a0a9".parse().unwrap()];
    assert!(solver.find_shortest().is_ok());
    assert_eq!((solver.solution.mate_in(), solver.solution.is_shortest()), (Some(2), true));
}
