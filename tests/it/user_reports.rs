//! Faults that users of other engines have met, with their inputs.

use crate::client::*;

#[test]
fn nonsense_and_a_missing_general_get_an_error_and_no_move() {
    for command in ["fen foobar", "position fen 9/9/9/9/9/9/9/9/9/4K4 w - - 0 1"] {
        let answer =
            Client::greeted("uci").0.think(format!("position startpos\n{command}\ngo depth 2"));
        assert!(answer.info[0].contains("bad FEN") && answer.best() == "(none)", "{answer:?}");
    }
}

#[test]
fn a_chariot_and_cannon_check_has_one_reply() {
    let lines = transcript("position fen c3k2C1/4a4/6R2/9/9/9/9/9/9/3K5 w moves g7g9\ngo perft 1");
    assert_eq!(lines, ["e8f9: 1", "", "Nodes searched: 1"]);
}

#[test]
fn a_proven_mate_is_played_at_once() {
    let answer =
        Client::start(&[]).think(format!("position fen {MATE_IN_ONE}\ngo movetime 3600000"));
    assert!(answer.field("mate") == "1" && answer.number("depth") < 20);
}

#[test]
fn a_win_by_rule_is_never_called_mate() {
    let answer = Client::start(&[]).think(
        "position fen 1rbaka3/3r5/n1c1b4/p1p1R3p/9/2c3P2/P3P3P/2NC2N2/4A4/R1BAK1B2 b - - 0 12 moves \
         d8d5 d2f2 d5f5 c0e2 c4c3 a3a4 b9b8 e6e4 f5f3 g2h4 b8h8 g4g5 f3g3 g5f5 g3h3 h4g6 h8h6 f5f6 \
         h3f3 g6h4 f3h3\ngo depth 9",
    );
    assert_eq!(count(&answer.info, "mate"), 0);
    let checks = "position fen 3k5/R8/9/9/9/9/9/9/9/4K4 w moves a8a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8";
    assert!(Client::start(&[]).think(format!("{checks}\ngo depth 4")).number("cp") > 15_000);
}

#[test]
fn the_losers_perpetual_check_is_no_draw() {
    let answer =
        Client::start(&[]).think("position fen 4k4/8R/9/9/9/9/9/9/9/rrEA1K3 w 0 1\ngo depth 12");
    assert!(
        answer.info.last().unwrap().contains("mate -") || answer.number("cp") < -200,
        "{answer:?}"
    );
}

#[test]
fn a_chase_is_given_up_before_it_forfeits() {
    // Red's chariot has followed the cannon to and fro; once more would be the third time.
    let chase = "position fen 3k5/9/9/c8/9/9/R8/9/9/4K4 b moves a6b6 a3b3 b6a6 b3a3 a6b6 a3b3 b6a6";
    for depth in [1, 2, 6] {
        let answer =
            Client::start(&[]).think(format!("{chase}\ngo depth {depth} searchmoves b3a3 e0f0"));
        assert_eq!(answer.best(), "e0f0");
    }
}

#[test]
fn no_move_lets_checks_force_a_forfeit() {
    // After f8g8 h6f7 Black's only move is g8f8, and f7h6 then completes Black's perpetual chase.
    let checks = "position fen 3a1kb2/4ac3/4b4/C4C1Np/2P3p2/PN2p4/1n3nc1P/4BA3/4A4/2B1K4 b moves f9e9 f6e6 e9f9 e6f6";
    for depth in 1..=8 {
        let answer =
            Client::start(&[]).think(format!("{checks}\ngo depth {depth} searchmoves f8g8 e8f7"));
        assert_eq!(answer.best(), "e8f7");
    }
}

#[test]
fn clocks_in_seconds_are_honoured_and_time_is_still_reported_in_milliseconds() {
    let answer =
        Client::greeted("ucci").0.think("setoption usemillisec false\ngo time 6 increment 0");
    assert!(answer.number("time") >= 50, "{answer:?}");
}

#[test]
fn chinese_guis_commands_are_accepted() {
    let (mut engine, _) = Client::greeted("ucci");
    engine.tell("setoption hashsize 256\nsetoption hashsize 0\nsetoption threads 0\nnewgame");
    engine.think(format!("fen {START} b\ngo depth 2")).assert_legal(&format!("{START} b"), "");
}

#[test]
fn a_net_loads_from_a_chinese_path_and_a_failed_one_keeps_the_last() {
    let folder = tempfile::tempdir().unwrap();
    let (good, damaged) = (folder.path().join("象棋 net"), folder.path().join("damaged"));
    let sample = std::fs::read("tests/samples/training/v1.net").unwrap();
    std::fs::write(&good, &sample).unwrap();
    std::fs::write(&damaged, &sample[..sample.len() - 1]).unwrap();
    let mut engine = Client::start(&[]);
    let mut load = |path: &[u8]| {
        let lines =
            [b"setoption name EvalFile value ", path, b"\nposition startpos moves h2h9\neval"];
        engine.ask(lines.concat(), "score")
    };

    let built_in = load(b"<empty>");
    let loaded = load(good.to_str().unwrap().as_bytes());
    assert!(loaded.len() == 1 && loaded != built_in);
    for (path, cause) in [
        (damaged.to_str().unwrap().as_bytes(), "checksum"),
        (b".", "not a"),
        (b"C:\\\xcf\xf3\\no", "keeping"),
    ] {
        let replies = load(path);
        assert!(replies[0].contains(cause) && replies[1..] == loaded, "{replies:?}");
    }
    assert_eq!(load(b""), built_in);
    assert_eq!(load(&encoding_rs::GBK.encode(good.to_str().unwrap()).0), loaded);
}

#[test]
fn candidate_lines_are_ranked_and_capped_at_the_legal_moves() {
    let mut engine = Client::start(&[]);
    let answer = engine.think("setoption name MultiPV value 100\ngo depth 3");
    answer.assert_legal(START, "");
    let last = &answer.info[answer.info.len() - 44..];
    let moves: std::collections::HashSet<_> =
        last.iter().map(|line| word_after(line, "pv")).collect();
    assert_eq!((moves.len(), answer.number("multipv")), (44, 44));
    assert!(
        last.iter().rev().is_sorted_by_key(|line| word_after(line, "cp").parse::<i32>().unwrap())
    );
}
