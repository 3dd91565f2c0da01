//! The basic endings, and mates that lie beyond the search's depth.

use chuhe::{Color, Engine, Game, Limits, Line, Reason, Rules};

const NODES: u64 = 150_000;

fn game(fen: &str) -> Game {
    Game::new(fen.parse().unwrap(), Rules::default())
}

fn best_line(engine: &mut Engine, game: &Game, nodes: u64) -> Line {
    engine.search(game, &Limits::for_nodes(nodes)).lines.swap_remove(0)
}

#[test]
fn a_lone_horse_or_chariot_wins_against_advisors() {
    for fen in [
        "9/9/4ka3/9/9/9/9/9/9/N4K3 w",
        "9/4k4/5a3/N8/9/9/9/9/9/5K3 w",
        "5a3/5k3/9/9/9/9/9/9/3K5/4N4 w",
        "3ak4/4a4/9/9/9/9/9/9/R8/3K5 w",
    ] {
        let (mut game, mut engines) = (game(fen), [Engine::new(), Engine::new()]);
        for side in [0, 1].into_iter().cycle() {
            let line = best_line(&mut engines[side], &game, [NODES, NODES / 5][side]);
            game.play(line.moves[0]).unwrap();
            if let Some(outcome) = game.outcome() {
                assert_eq!(outcome.winner, Some(Color::Red), "{fen}");
                assert!(game.moves().len() < 70, "{fen}");
                break;
            }
        }
    }
}

#[test]
fn a_mate_once_found_is_kept_and_shown_to_its_end() {
    let (game, mut engine) = (game("9/4k4/5a3/N8/9/9/9/9/9/5K3 w"), Engine::new());
    let found = best_line(&mut engine, &game, 10 * NODES);
    assert!(found.score.mate_in() > Some(5));
    let recalled = engine.search(&game, &Limits::to_depth(2)).lines.swap_remove(0);
    assert!(recalled.score >= found.score, "{recalled:?}");

    let mut end = game.clone();
    recalled.moves.iter().for_each(|&mv| end.play(mv).unwrap());
    assert!(matches!(end.outcome().unwrap().reason, Reason::Checkmate | Reason::Stalemate));
}

#[test]
fn the_first_iteration_of_the_next_search_knows_the_mate() {
    for fen in ["5k3/9/5a3/9/9/9/4N4/9/9/5K3 w", "5a3/4ak3/9/9/9/9/3R5/9/9/3K5 w"] {
        let (game, mut engine) = (game(fen), Engine::new());
        let found = best_line(&mut engine, &game, 3 * NODES).score;
        let recalled = engine.search(&game, &Limits::to_depth(1)).lines[0].score;
        assert!(found.mate_in() > Some(2) && recalled >= found, "{fen}: {found:?} {recalled:?}");
    }
}

#[test]
fn a_chariot_against_all_four_guards_is_less_than_a_horse_ahead() {
    let points = |fen| best_line(&mut Engine::new(), &game(fen), NODES).score.points();
    let horse_ahead = points("r1bakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w");
    assert!(points("2bak4/4a4/4b4/9/9/9/9/9/R8/5K3 w").abs() < horse_ahead / 2);
}
