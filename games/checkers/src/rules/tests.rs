use std::sync::atomic::AtomicBool;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::samples::{MIDGAME, STUCK, position};
use super::text::ParseError;
use super::*;

fn hole(number: usize) -> Hole {
    Hole::new(number).unwrap()
}

fn perfts(position: Position, depths: u8) -> Vec<u64> {
    (1..=depths).map(|depth| position.perft(depth, &AtomicBool::new(false)).unwrap()).collect()
}

/// The counts agree with OpenSpiel up to depth 4.
#[test]
fn perft_matches_the_known_counts() {
    assert_eq!(perfts(Position::start(Players::Two), 5), [14, 196, 4_760, 115_600, 3_188_520]);
    assert_eq!(perfts(Position::start(Players::Three), 4), [14, 196, 2_744, 66_640]);
    assert_eq!(perfts(Position::start(Players::Four), 4), [14, 199, 2_786, 39_601]);
    assert_eq!(perfts(Position::start(Players::Six), 4), [14, 199, 2_828, 40_189]);
    assert_eq!(perfts(position(MIDGAME), 3), [60, 3_484, 204_660]);
}

#[test]
fn corners_run_clockwise_from_the_top() {
    let tips = [0, 22, 110, 120, 98, 10].map(hole);
    for (number, tip) in tips.into_iter().enumerate() {
        let corner = Corner::new(number);
        assert_eq!(corner.holes().len(), PIECES);
        assert_eq!(tip.cell(corner), (12, 16));
        let next_tip = tips[(number + 1) % 6];
        assert_eq!(next_tip.cell(corner), (0, 12), "turning the board must not mirror it");
    }
}

#[test]
fn routes_and_landings_agree_in_random_games() {
    let mut rng = StdRng::seed_from_u64(1);
    for players in Players::ALL {
        let mut now = Position::start(players);
        for _ in 0..150 {
            let moves = now.moves();
            for from in now.armies()[now.turn()].iter() {
                for mv in Hole::all().map(|to| Move::Piece { from, to }) {
                    assert_eq!(now.route(mv).is_ok(), moves.contains(&mv), "{now} {mv}");
                }
            }
            assert_eq!(now.to_string().parse(), Ok(now));
            now = now.after(*moves.choose(&mut rng).unwrap());
        }
    }
}

#[test]
fn a_route_lists_every_landing() {
    let now = position("0,1,2,3,4,5,6,7,8,28/111,112,113,114,115,116,117,118,119,120 1");
    assert_eq!(now.route("3-39".parse().unwrap()), Ok(vec![hole(3), hole(16), hole(39)]));
}

#[test]
fn an_illegal_move_says_why_and_changes_nothing() {
    let start = Game::new(Position::start(Players::Two));
    for (text, reason) in [
        ("60-61", Illegal::NoPiece(hole(60))),
        ("111-102", Illegal::NotYours(hole(111))),
        ("6-7", Illegal::Occupied(hole(7))),
        ("6-6", Illegal::Occupied(hole(6))),
        ("6-60", Illegal::Unreachable(hole(6), hole(60))),
        ("pass", Illegal::MustMove),
    ] {
        let mut game = start.clone();
        assert_eq!(game.play(text.parse().unwrap()), Err(reason));
        assert_eq!(game, start);
    }
}

#[test]
fn a_player_with_no_move_passes() {
    let mut game = Game::new(position(STUCK));
    assert_eq!(game.position().moves(), [Move::Pass]);
    assert_eq!(game.play(Move::Pass), Ok(()));
    assert_eq!(game.position().turn(), 1);
}

/// The winner, with the second player's army (bound for holes 0 to 9) given first.
fn winner(racer: &str, spoiler: &str) -> Option<usize> {
    position(&format!("{spoiler}/{racer} 1")).winner()
}

#[test]
fn a_full_goal_wins_and_ends_the_game() {
    let away = "56,57,58,59,60,61,62,63,64,65";
    assert_eq!(winner("0,1,2,3,4,5,6,7,8,17", away), None);
    let over = position(&format!("{away}/0,1,2,3,4,5,6,7,8,9 1"));
    assert_eq!((over.winner(), over.moves()), (Some(1), vec![]));
    assert_eq!(over.route("56-46".parse().unwrap()), Err(Illegal::GameOver));
}

#[test]
fn staying_at_home_does_not_spoil() {
    assert_eq!(winner("1,2,3,4,5,6,7,8,9,90", "0,57,58,59,60,61,62,63,64,65"), Some(1));
    assert_eq!(winner("9,81,82,83,84,85,86,87,88,90", "0,1,2,3,4,5,6,7,8,65"), Some(1));
}

#[test]
fn walling_off_the_goal_does_not_spoil() {
    let beside_the_wall = "4,6,7,8,9,14,15,16,17,18";
    assert_eq!(winner(beside_the_wall, "1,2,3,5,60,61,62,63,64,65"), Some(1));
    assert_eq!(winner(beside_the_wall, "0,1,2,3,60,61,62,63,64,65"), None);
    assert_eq!(winner("4,6,7,8,9,14,15,16,17,90", "1,2,3,5,60,61,62,63,64,65"), None);
    for wall in ["1,2,3,4,5,6,7,8,9,60", "6,7,8,9,14,15,16,17,18,60"] {
        assert_eq!(winner("46,47,48,49,50,51,52,53,54,55", wall), Some(1), "{wall}");
        assert_eq!(winner("46,47,48,49,50,51,52,53,54,56", wall), None, "{wall}");
    }
    assert_eq!(winner("46,47,48,49,50,51,52,53,54,55", "0,1,2,4,5,6,7,8,9,60"), None);
}

#[test]
fn bad_positions_are_named() {
    let parse = |text: &str| text.parse::<Position>().unwrap_err();
    assert_eq!(parse("1,2/3,4"), ParseError::Fields);
    assert_eq!(parse("1,2 1"), ParseError::Players("1".into()));
    assert_eq!(parse("1,2/3,4 1"), ParseError::Pieces(1, 2));
    assert_eq!(parse(&MIDGAME.replace("119", "121")), ParseError::Hole("121".into()));
    assert_eq!(parse(&MIDGAME.replace("119", "1")), ParseError::Repeated(hole(1)));
    assert_eq!(parse(&MIDGAME.replace(" 1", " 3")), ParseError::Turn("3".into(), 2));
}
