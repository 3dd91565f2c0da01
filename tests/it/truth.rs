//! The engine says what is true, and plays as it is told.

use chuhe::{Engine, Game, Limits, Rules};

use crate::client::{Client, word_after};

fn game(fen: &str) -> Game {
    Game::new(fen.parse().unwrap(), Rules::default())
}

#[test]
fn a_side_that_can_mix_checks_and_chases_does_not_lose_by_rule() {
    // Red must check or chase the cannon on every move, and may do each in turn.
    let game = game("3ak4/6R2/9/2c6/9/9/9/9/4N4/3AKA3 w");
    let analysis =
        Engine::new().search_with(&game, &Limits::to_depth(26), &Default::default(), |so_far| {
            assert!(!so_far.lines[0].score.is_decisive(), "{so_far:?}");
        });
    assert!(analysis.lines[0].score.points().abs() < 100, "{analysis:?}");
}

#[test]
fn a_loss_by_rule_is_shown_up_to_the_arbiter_s_verdict() {
    // Only checks put the mate off.
    let mut game = game("5k3/R8/9/9/9/9/9/3pp4/2p3r2/4K4 w");
    let line = Engine::new().search(&game, &Limits::to_depth(20)).lines.swap_remove(0);
    assert!(line.score.is_decisive() && line.score.mate_in().is_none(), "{line:?}");
    line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
    assert_eq!(game.outcome().map(|outcome| outcome.result()), Some("0-1"), "{line:?}");
}

#[test]
fn a_side_that_cannot_mate_has_no_chance() {
    let (mut engine, _) = Client::greeted("uci");
    engine.tell("setoption name UCI_ShowWDL value true");
    let mut chances = |fen: &str| -> Vec<u32> {
        let answer = engine.think(format!("position fen {fen}\ngo depth 3"));
        let figures = answer.info.last().unwrap().split(" wdl ").nth(1).unwrap().split(' ');
        figures.take(3).map(|figure| figure.parse().unwrap()).collect()
    };
    assert_eq!(chances("3k5/9/9/9/9/9/9/9/9/4K4 w"), [0, 1000, 0]);
    assert_eq!(chances("2bak4/4a4/4b4/9/9/9/9/9/N8/5K3 w")[2], 0);
    assert_eq!(chances("2bak4/4a4/4b4/9/9/9/9/9/N8/5K3 b")[0], 0);
}

#[test]
fn pikafish_s_names_for_the_rules_are_honoured() {
    let (mut engine, _) = Client::greeted("uci");
    let mut result = |options: &[&str], position: &str| {
        options.iter().for_each(|option| engine.tell(&format!("setoption name {option}")));
        let lines = engine.ask(format!("position fen {position}\nd\nisready"), "readyok");
        lines
            .iter()
            .find(|it| it.starts_with("Result"))
            .map(|it| word_after(it, "Result:").to_owned())
    };
    let late = "3k5/9/9/9/9/9/9/9/9/R3K4 w - - 100 80";
    assert_eq!(result(&["Rule60MaxPly value 100"], late).as_deref(), Some("1/2-1/2"));
    assert_eq!(result(&["Sixty Move Rule value false", "Rule60MaxPly value 90"], late), None);
    assert_eq!(result(&["Sixty Move Rule value true"], late).as_deref(), Some("1/2-1/2"));

    let mixed = "3ak4/6R2/9/2c6/9/9/9/9/4N4/3AKA3 w moves g8g9 e9e8 g9g8 e8e9 g8c8 c6g6 c8g8 g6c6";
    for (name, expected) in
        [("ChineseRule", "0-1"), ("AsianRule", "1/2-1/2"), ("ComputerRule", "1/2-1/2")]
    {
        assert_eq!(
            result(&[&format!("Repetition Rule value {name}")], mixed).unwrap(),
            expected,
            "{name}"
        );
    }
}

#[test]
fn a_rating_limits_the_strength_only_when_asked_to() {
    let (mut engine, _) = Client::greeted("uci");
    let mut depth =
        |option: &str| engine.think(format!("setoption name {option}\ngo depth 7")).number("depth");
    let options = ["UCI_Elo value 1400", "UCI_LimitStrength value true", "UCI_Elo value 3133"];
    assert_eq!(options.map(&mut depth), [7, 2, 7]);
}

#[test]
fn no_unknown_option_or_value_passes_in_silence() {
    let (mut engine, _) = Client::greeted("uci");
    for option in [
        "name Repetition Rule value SkyRule",
        "name Debug Log File value log.txt",
        "name UCI_Chess960 value true",
        "name Draw Rule value DrawAsRedWin",
        "promotion true",
        "drawmoves 50",
        "style wild",
    ] {
        let replies = engine.ask(format!("setoption {option}\nisready"), "readyok");
        assert!(replies[0].contains("error"), "{option}");
    }
}

#[test]
fn every_mate_is_shown_to_its_end() {
    let mut mates = 0;
    for fen in ["3k5/4a4/9/9/9/9/9/N8/9/4K4 w", "3aka3/9/9/9/9/9/9/N1C6/9/3K5 w"] {
        // A small table soon loses parts of a proof.
        let (mut game, mut engine) = (game(fen), Engine::new());
        engine.set_hash(1).unwrap();
        while game.outcome().is_none() {
            let analysis = engine.search_with(
                &game,
                &Limits::for_nodes(100_000),
                &Default::default(),
                |so_far| {
                    let line = &so_far.lines[0];
                    let Some(moves) = line.score.mate_in() else { return };
                    let mut end = game.position().clone();
                    line.moves.iter().for_each(|&mv| end.play(mv).unwrap());
                    assert_eq!(
                        line.moves.len().div_ceil(2),
                        moves.unsigned_abs() as usize,
                        "{line:?}"
                    );
                    assert!(end.legal_moves().is_empty(), "{line:?}");
                    mates += 1;
                },
            );
            game.play(analysis.best_move().unwrap()).unwrap();
        }
    }
    assert!(mates > 100, "{mates}");
}
