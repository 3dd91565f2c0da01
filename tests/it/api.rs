//! The library as an app reaches it.

use std::collections::HashSet;

#[expect(unused_imports, reason = "every name of release 0.1.0 must still be there")]
use chuhe::{
    AllocationError as _, Analysis as _, Chase as _, Clock as _, Color as _, CycleMove as _,
    FenError as _, Format as _, Grounds as _, IllegalMove as _, Kind as _, Label as _, Line as _,
    Move as _, MoveList as _, NodeId as _, Notation as _, NotationError as _, Obstacle as _,
    Offence as _, Outcome as _, ParseMoveError as _, ParseNotationError as _,
    ParseRuleSetError as _, ParseSquareError as _, Piece as _, ReadError as _, Reader as _,
    Reason as _, Record as _, RuleSet as _, Rules as _, Ruling as _, Score as _, Setup as _,
    SetupError as _, Square as _,
};
use chuhe::{Control, Engine, Game, Level, Limits, Net, NetError, Position, Problem};

fn after(moves: &str) -> Position {
    let mut position = Position::default();
    moves.split(' ').for_each(|mv| position.play(mv.parse().unwrap()).unwrap());
    position
}

#[test]
fn a_key_knows_the_placement_and_the_turn_but_not_the_way_there() {
    let [one, other, waited] =
        ["h2e2 h9g7 b0c2", "b0c2 h9g7 h2e2", "h2f2 h9g7 b0c2 a9a8 f2e2 a8a9"].map(after);
    assert_eq!(one.key(), other.key());
    assert_ne!(one.key(), waited.key());
    assert_eq!(after("b0c2 b9c7 c2b0 c7b9").key(), Position::default().key());
    assert_eq!(HashSet::from([one, other, waited]).len(), 2);
}

#[test]
fn a_loaded_net_changes_the_search() {
    let (mut engine, limits) = (Engine::new(), Limits::to_depth(5));
    let built_in = engine.search(&Game::default(), &limits).lines;
    engine.set_net(Net::load("tests/samples/training/v1.net").unwrap());
    assert_ne!(engine.search(&Game::default(), &limits).lines, built_in);
    engine.set_net(Net::embedded());
    assert_eq!(engine.search(&Game::default(), &limits).lines, built_in);
    assert!(matches!(Net::load("Cargo.toml"), Err(NetError::NotANet)));
}

#[test]
fn a_seed_fixes_a_level_s_move() {
    let (mut engine, game) = (Engine::new(), Game::default());
    let mut choose = |seed| {
        engine.choose(&game, Level::EASY, &Limits::default(), &Control::new(), seed).unwrap().moves
            [0]
    };
    let moves: Vec<_> = (0..8).map(&mut choose).collect();
    assert_eq!(moves, (0..8).map(choose).collect::<Vec<_>>());
    assert!(moves.iter().any(|&mv| mv != moves[0]));
}

#[test]
fn a_solver_without_a_time_limit_can_be_stopped() {
    let (mut problem, control) = (Problem::new(Position::default()), Control::new());
    problem.time = None;
    control.stop();
    let solution = problem.solve_with(&control);
    assert!(solution.out_of_time && solution.mate_in().is_none());
}

#[cfg(feature = "book")]
#[test]
fn a_book_lists_its_moves() {
    let book = chuhe::Book::open("tests/samples/records/annotated-v1.obk").unwrap();
    let entries: Vec<chuhe::BookEntry> = book.entries(&Position::default()).unwrap();
    assert_eq!(entries[0].mv.to_string(), "h2e2");
    assert!(matches!(chuhe::Book::open("Cargo.toml"), Err(chuhe::BookError::Unknown)));
}
