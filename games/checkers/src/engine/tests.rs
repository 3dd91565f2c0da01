use std::collections::HashSet;

use super::*;
use crate::rules::samples::{MIDGAME, STUCK, position};
use crate::rules::{Holes, Players, has_won, landings};

fn depth(depth: u8) -> Limits {
    Limits { depth: Some(depth), ..Limits::default() }
}

fn level(level: Level, seed: u64) -> Limits {
    Limits { time: None, ..Limits::of_level(level, seed) }
}

fn best(game: &Game, limits: &Limits) -> Move {
    think(game, limits, &AtomicBool::new(false), |_| {}).unwrap()
}

fn outlook(text: &str, limits: &Limits) -> Option<Outlook> {
    let mut last = None;
    think(&Game::new(position(text)), limits, &AtomicBool::new(false), |p| last = Some(p.outlook));
    last
}

/// Plays to the end, which must come within 150 rounds.
fn play_out(start: Position, mut choose: impl FnMut(&Game) -> Move) -> (usize, Position) {
    let mut game = Game::new(start);
    for _ in 0..150 * start.players().count() {
        game.play(choose(&game)).unwrap();
        if let Some(winner) = game.position().winner() {
            return (winner, *game.position());
        }
    }
    panic!("no end: {}", game.position());
}

#[test]
fn computer_games_end_with_no_stragglers() {
    for players in Players::ALL {
        for limits in [level(Level::Easy, 1), level(Level::Medium, 2), depth(2)] {
            let (winner, end) = play_out(Position::start(players), |game| best(game, &limits));
            let (army, goal) = (end.armies()[winner], end.goal(winner));
            assert!((goal.holes() - end.occupied()).is_empty(), "{limits:?} {end}");
            assert!((army - goal.beyond(2)).is_empty(), "{limits:?} {end}");
        }
    }
}

#[test]
fn medium_beats_easy_from_either_seat() {
    for seed in 0..4 {
        let stronger = seed as usize % 2;
        let (winner, _) = play_out(Position::start(Players::Two), |game| {
            let is_stronger = game.position().turn() == stronger;
            best(game, &level(if is_stronger { Level::Medium } else { Level::Easy }, seed))
        });
        assert_eq!(winner, stronger);
    }
}

#[test]
fn a_piece_shuffling_in_the_goal_does_not_hold_the_engine_off() {
    let start = position("8,41,48,56,77,83,93,106,119,120/0,2,3,4,5,7,9,15,28,30 1");
    let shuffles: [Move; 2] = ["8-6", "6-8"].map(|text| text.parse().unwrap());
    let (winner, _) = play_out(start, |game| {
        let moves = game.position().moves();
        match game.position().turn() {
            0 => {
                shuffles.into_iter().find(|mv| moves.contains(mv)).unwrap_or(moves[moves.len() - 1])
            }
            _ => best(game, &depth(3)),
        }
    });
    assert_eq!(winner, 1);
}

/// The fewest moves that fill the goal, by breadth-first search over all moves.
fn shortest_race(position: &Position) -> usize {
    let mut layer = HashSet::from([position.armies()[0]]);
    for moves in 0.. {
        if layer.iter().any(|&army| has_won(army, Holes::NONE, position.goal(0))) {
            return moves;
        }
        let children = |army: Holes| {
            army.iter().flat_map(move |from| {
                landings(from, army).iter().map(move |to| army ^ Holes::of(from) ^ Holes::of(to))
            })
        };
        layer = layer.into_iter().flat_map(children).collect();
    }
    unreachable!()
}

#[test]
fn short_races_are_run_in_the_fewest_moves() {
    for army in
        ["102,104,106,112,113,115,116,117,118,119", "101,111,112,113,115,116,117,118,119,120"]
    {
        let text = format!("{army}/20,21,22,23,24,25,26,27,28,29 1");
        let shortest = shortest_race(&position(&text));
        assert_eq!(outlook(&text, &depth(3)), Some(Outlook::Race(shortest)), "{army}");
    }
}

#[test]
fn a_win_in_one_is_blocked() {
    // The piece on 28 threatens to hop over 15 into 6, and only moving 15 away stops it.
    let game = Game::new(position("15,56,57,58,59,60,61,62,63,75/0,1,2,3,4,5,7,8,9,28 1"));
    let loses = |mv| {
        let after = game.position().after(mv);
        after.moves().into_iter().any(|reply| after.after(reply).winner().is_some())
    };
    assert!(loses("56-66".parse().unwrap()));
    assert!(!loses(best(&game, &depth(2))));
}

#[test]
fn a_stuck_engine_passes() {
    assert_eq!(best(&Game::new(position(STUCK)), &depth(3)), Move::Pass);
}

#[test]
fn a_search_with_no_budget_still_advances() {
    let game = Game::new(position(MIDGAME));
    for limits in [
        Limits { nodes: Some(0), ..Limits::default() },
        Limits { time: Some(Duration::ZERO), ..Limits::default() },
    ] {
        let Move::Piece { from, to } = best(&game, &limits) else { panic!("a pass") };
        assert!(game.position().goal(0).advance(to) > game.position().goal(0).advance(from));
    }
}
