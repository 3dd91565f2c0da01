//! One test for each known client: what it sends, and what it would choke on.

use crate::client::*;

const AFTER_CAPTURE: &str = "rnbakabCr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKABNR b - - 0 1";

fn fairy() -> (Client, Vec<String>) {
    let mut engine = Client::start(&["--fairy"]);
    let handshake = engine.ask("uci", "uciok");
    (engine, handshake)
}

#[test]
fn xqwizard_reads_at_fixed_offsets() {
    let (mut engine, handshake) = Client::greeted("ucci");
    assert_eq!(count(&handshake, "option usemillisec type check default true"), 1);
    for option in [
        "guiname XQWizard",
        "usemillisec true",
        "promotion false",
        "usebook false",
        "useegtb false",
        "egtbpaths <empty>",
        "hashsize 32",
        "threads 1",
        "idle none",
        "randomness small",
        "style normal",
    ] {
        engine.tell(&format!("setoption {option}"));
    }
    let answer = engine.think("position startpos moves h2e2\nbanmoves h9g7\ngo nodes 216");
    answer.assert_legal(START, "h2e2");
    assert!(answer.best() != "h9g7" && answer.number("nodes") <= 216);
    for line in &answer.info {
        assert!(line.starts_with("info depth ") && !line.contains("  ") && !line.contains(" cp "));
    }
}

#[test]
fn the_league_runner_stops_at_flag_fall_and_waits_for_bye() {
    let (mut engine, _) = Client::greeted("ucci");
    engine.tell("setoption promotion false\nsetoption ponder false\nsetoption newgame");
    let go = "go draw time 9000000 increment 3000 opptime 9000000 oppincrement 3000";
    engine
        .think(format!("position fen {AFTER_CAPTURE} moves i9h9\n{go}\nstop"))
        .assert_legal(AFTER_CAPTURE, "i9h9");
    // A `stop` that crosses the answer must not draw a second one: that would resign.
    assert_eq!(engine.ask("stop\nquit", "bye"), ["bye"]);
}

#[test]
fn tchess_replays_defaults_and_never_waits() {
    let (mut engine, handshake) = Client::greeted("uci");
    for option in handshake.iter().filter(|line| line.contains(" default")) {
        assert_eq!(["name", "type", "default"].map(|word| option.matches(word).count()), [1; 3]);
        let name = option.split(" type ").next().unwrap();
        engine.tell(&format!("set{name} value {}", word_after(option, "default")));
    }
    engine.send(format!("stop\nposition fen {START} w - - 0 1\ngo infinite"));
    engine
        .think(format!("stop\nposition fen {START} w - - 0 1 moves h2e2\ngo depth 4"))
        .assert_legal(START, "");
    let answer = engine.think("");
    answer.assert_legal(START, "h2e2");
    assert!(
        ["nps", "depth", "score", "time", "pv"].iter().all(|key| !answer.field(key).is_empty())
    );
    engine.ask("ucci", "ucciok");
    engine.tell("setoption Threads 2\nsetoption Hash 8");
}

#[test]
fn gmchess_ends_the_game_on_a_substring_and_drops_large_reads() {
    let (mut engine, handshake) = Client::greeted("ucci");
    engine.tell("setoption knowledge large\nsetoption pruning none\nsetoption usebook true");
    let answer = engine.think("go depth 9");
    assert!(handshake.join("\n").len() < 1000 && answer.info.iter().all(|line| line.len() < 300));
    let all = [handshake, answer.info, vec![answer.last]].concat();
    assert_eq!(["draw", "resign", "nobestmove"].map(|word| count(&all, word)), [0; 3]);
    engine.think("go draw").assert_legal(START, "");
}

#[test]
fn uci2wb_in_ucci_mode_needs_a_move_even_in_a_finished_game() {
    let (mut engine, _) = Client::greeted("ucci");
    engine.tell("setoption hashsize 68\nnewgame");
    let xboard = "rheakaehr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RHEAKAEHR r";
    let repeated = "a0a1 a9a8 a1a0 a8a9 ".repeat(3);
    let bare_generals = "3k5/9/9/9/9/9/9/9/9/4K4 w";
    for (fen, moves) in
        [(xboard, &*repeated), (&format!("{START} w - - 125 90"), ""), (bare_generals, "")]
    {
        let go = "go time 600 opptime 600 oppincrement 10 increment 10";
        engine.think(format!("position fen {fen} moves {moves}\n{go}")).assert_legal(fen, moves);
    }
}

#[test]
fn uci2wb_in_cyclone_mode_counts_from_zero_even_with_the_variant_set() {
    for (mut engine, _) in [Client::greeted("uci"), fairy()] {
        engine.tell("setoption name UCI_Variant value xiangqi\nucinewgame");
        let go = "go btime 500 wtime 500 winc 0 binc 0";
        engine.think(format!("fen {START} r moves h2e2\n{go}")).assert_legal(START, "h2e2");
    }
}

#[test]
fn cute_chess_counts_from_one_and_ponders() {
    let (mut engine, _) = fairy();
    engine.tell(
        "setoption name UCI_Variant value xiangqi\nsetoption name Ponder value true\nucinewgame",
    );
    let answer = engine
        .think("position startpos moves h3e3\ngo ponder depth 3 searchmoves h10g8\nponderhit");
    assert_eq!((answer.best(), answer.field("pv")), ("h10g8", "h10g8"));
    assert!(answer.last.contains(" ponder "));
}

#[test]
fn variantfishtest_judges_by_the_last_score() {
    let (mut engine, _) = fairy();
    engine.tell("setoption name clear hash");
    let answer = engine.think(format!("position fen {MATE_IN_ONE} moves\ngo wtime 900 btime 900"));
    assert!(answer.field("mate") == "1" && answer.number("time") >= 0);
    // An only move still gets a score and a variation, or the game would be called drawn.
    let answer =
        engine.think("position fen 3k5/9/9/9/9/9/9/9/9/r3K4 w moves\ngo wtime 9000 btime 9000");
    assert!(
        answer.best() == "e1e2" && answer.last.contains(" ponder ") && answer.number("depth") > 1
    );
}

#[test]
fn fairyground_misspells_and_takes_any_bestmove() {
    let (mut engine, _) = fairy();
    engine.ask("ucci", "ucciok");
    engine.tell("uccinewgame");
    for go in ["go time 500 increment 5 oppotime 500 oppoincrement 5", "go movetime 20"] {
        let answer = engine.think(format!("position fen {START} w - - 0 1 moves\n{go}"));
        answer.assert_legal(START, "");
        assert!(answer.info.iter().all(|line| line.contains(" score ") && line.contains(" pv ")));
    }
}

#[test]
fn liground_lists_only_engines_that_advertise_the_variant() {
    let (mut engine, handshake) = fairy();
    assert_eq!(count(&handshake, "UCI_Variant type combo default xiangqi var xiangqi"), 1);
    assert_eq!(count(&Client::greeted("uci").1, "UCI_Variant"), 0);
    engine.ask(format!("position fen {AFTER_CAPTURE}\ngo infinite"), "depth 5 ");
    assert_eq!(engine.think("stop").best(), "i10h10");
}

#[test]
fn cchess_sends_keywords_and_crlf_in_both_protocols() {
    for protocol in ["uci", "ucci"] {
        let mut engine = Client::start(&[]);
        engine.ask(format!("{protocol}\r"), "ciok");
        engine.tell("setoption name Threads value 1\r\nsetoption name hashsize value 8\r");
        let answer = engine.think(format!("position fen {START} w\r\ngo depth 4\r"));
        assert!(answer.info.iter().all(|line| !word_after(line, "pv").is_empty()));
    }
}

#[test]
fn chessroad_reads_ten_lines_a_second() {
    let (mut engine, _) = Client::greeted("ucci");
    let answer = engine.think(format!("position fen {AFTER_CAPTURE} moves i9h9\ngo time 5000"));
    assert!(answer.info.len() as i64 <= 1 + answer.number("time") / 100, "{answer:?}");
}

#[test]
fn nonebot_gives_a_time_and_a_depth() {
    let answer = Client::greeted("ucci").0.think("position startpos\ngo time 500 depth 10");
    answer.assert_legal(START, "");
    assert!(answer.number("depth") <= 10);
}

#[test]
fn pikafish_terminal_takes_its_legal_moves_from_perft() {
    let (mut engine, _) = Client::greeted("uci");
    let lines = engine.ask("go perft 1", "Nodes searched: 44");
    assert_eq!(
        (lines.iter().filter(|line| line.ends_with(": 1")).count(), &*lines[0]),
        (44, "a0a1: 1")
    );
    let answer = engine.think("setoption name MultiPV value 3\ngo depth 3 movetime 60000");
    assert_eq!((answer.number("multipv"), answer.number("tbhits"), answer.info.len()), (3, 0, 9));
}
