//! What the protocol loop does with input that is wrong.

use rand::prelude::{IndexedRandom, StdRng};
use rand::{RngExt, SeedableRng};

use crate::client::*;

#[test]
fn a_refused_position_is_named_and_never_searched() {
    let (mut engine, _) = Client::greeted("uci");
    for (command, cause) in [
        ("position".to_string(), "10 ranks"),
        ("position fen 4k4/9/9/9/9/9/9/9/9/4K4 w".into(), "face each other"),
        ("position startpos moves h2e2 b9d8".into(), "b9d8 at ply 2: the horse's leg"),
        ("position startpos moves h2e2 炮".into(), "炮 at ply 2"),
        (
            format!("position startpos moves {}", "a0a1 a9a8 a1a0 a8a9 ".repeat(60_000)),
            "16000 plies",
        ),
        (format!("position startpos {}", " ".repeat(3 << 20)), "2 MiB"),
    ] {
        let replies = engine.ask(format!("position startpos\n{command}\nisready"), "readyok");
        assert!(replies.len() == 2 && replies[0].contains(cause), "{replies:?}");
        assert_eq!(engine.think("go depth 1").best(), "(none)");
    }
    engine.think("position startpos\ngo depth 1").assert_legal(START, "");
}

#[test]
fn ten_thousand_plies_on_a_mebibyte_line_are_played_on() {
    let moves = "a0a1 a9a8 a1a0 a8a9 ".repeat(2500) + &" ".repeat(1 << 20);
    let answer = Client::start(&[]).think(format!("position startpos moves {moves}\ngo depth 4"));
    answer.assert_legal(START, "");
}

#[test]
fn a_bad_option_is_named_and_changes_nothing() {
    let (mut engine, _) = Client::greeted("uci");
    for (option, cause) in [
        ("Hash value 1048576", "cannot allocate"),
        ("Hash value -1", "from 0 to"),
        ("Threads value many", "from 0 to"),
        ("UCI_Variant value shogi", "only xiangqi"),
        ("Rules value mine", "wxf"),
        ("Contempt value 5", "unknown option"),
        ("", "unknown option"),
    ] {
        let replies = engine.ask(format!("setoption name {option}\nisready"), "readyok");
        assert!(replies.len() == 2 && replies[0].contains(cause), "{replies:?}");
    }
    engine.think("go depth 3").assert_legal(START, "");
}

#[test]
fn a_complaint_never_quotes_a_keyword_or_an_escape_code() {
    let lines = transcript("ucci\nbestmove_draw_resign\x1b[0m");
    assert!(lines.last().unwrap().starts_with("info message error: unknown command"));
    assert_eq!(["bestmove", "draw", "resign", "\x1b"].map(|word| count(&lines, word)), [0; 4]);
}

#[test]
fn random_lines_never_end_the_engine_or_lose_an_answer() {
    let words = [
        "uci",
        "ucci",
        "position",
        "startpos",
        "fen",
        START,
        STALEMATE,
        "moves",
        "h2e2",
        "a0a0",
        "setoption",
        "name",
        "value",
        "multipv",
        "banmoves",
        "searchmoves",
        "probe",
        "depth",
        "nodes",
        "time",
        "mate",
        "ponder",
        "ponderhit",
        "infinite",
        "draw",
        "d",
        "eval",
        "0",
        "-1",
        "3",
        "1e99",
        "\0",
        "\u{feff}",
        "将",
    ];
    let (mut rng, mut script, mut searches) = (StdRng::seed_from_u64(1), String::new(), 0);
    for _ in 0..1500 {
        let line: Vec<_> =
            (0..rng.random_range(0..6)).map(|_| *words.choose(&mut rng).unwrap()).collect();
        if rng.random_bool(0.2) {
            script += &format!("go {}\nstop\n", line.join(" "));
            searches += 1;
        } else {
            script += &format!("{}\n", line.join(" "));
        }
    }
    let lines = transcript(script + "isready");
    let answers = lines.iter().filter(|line| line.starts_with("bestmove") || *line == "nobestmove");
    assert_eq!((answers.count(), lines.last().unwrap().as_str()), (searches, "readyok"));
}
