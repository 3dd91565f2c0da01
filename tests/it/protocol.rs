//! UCI and UCCI, feature by feature.

use crate::client::*;

#[test]
fn every_limit_ends_the_search_with_a_legal_move() {
    let (mut engine, _) = Client::greeted("uci");
    for limit in [
        "depth 0",
        "depth 5",
        "nodes 1",
        "movetime 0",
        "movetime 30",
        "wtime 1 btime -5",
        "btime 300 movestogo 1",
        "mate 1 nodes 900",
    ] {
        engine
            .think(format!("position startpos moves h2e2\ngo {limit}"))
            .assert_legal(START, "h2e2");
    }
    assert_eq!(engine.think("go depth 5").number("depth"), 5);
    for nodes in (300..6000).step_by(97) {
        assert_eq!(engine.think(format!("go nodes {nodes}")).number("nodes"), nodes);
    }
}

#[test]
fn a_search_repeats_exactly_after_a_new_game() {
    let (mut engine, _) = Client::greeted("uci");
    let [first, second] = [(); 2].map(|()| engine.think("ucinewgame\ngo depth 7"));
    assert_eq!((first.number("nodes"), &first.last), (second.number("nodes"), &second.last));
}

#[test]
fn mates_are_found_and_written_in_each_protocols_way() {
    let in_two = "position fen 4k4/9/9/9/9/9/9/9/R8/1R1K5 w";
    let answer = Client::greeted("uci").0.think(format!("{in_two}\ngo mate 2"));
    assert_eq!(answer.field("mate"), "2");
    assert_eq!(
        Client::greeted("ucci").0.think(format!("{in_two}\ngo nodes 50000")).number("score"),
        9997
    );
}

#[test]
fn a_side_with_no_move_says_so() {
    let script = |protocol| transcript(format!("{protocol}\nposition fen {STALEMATE}\ngo depth 3"));
    assert!(
        script("uci").ends_with(&["info depth 0 score mate 0".into(), "bestmove (none)".into()])
    );
    assert_eq!(script("ucci").last().unwrap(), "nobestmove");
}

#[test]
fn search_moves_and_bans_narrow_the_choice() {
    let (mut engine, _) = Client::greeted("ucci");
    assert_eq!(engine.think("go depth 3 searchmoves i3i4").best(), "i3i4");
    let position = "position fen 3k5/9/9/9/9/9/9/9/9/4K4 w";
    assert_eq!(engine.think(format!("{position}\nbanmoves e0e1\ngo depth 3")).best(), "e0f0");
    assert_eq!(engine.think("go depth 2").best(), "e0f0");
    assert_eq!(engine.think("banmoves e0e1 e0f0\ngo depth 2").last, "nobestmove");
    assert_ne!(engine.think(format!("{position}\ngo depth 2")).last, "nobestmove");
}

#[test]
fn pondering_and_infinite_searches_hold_their_answer() {
    let (mut engine, _) = Client::greeted("uci");
    for (go, release) in
        [("ponder depth 2", "ponderhit"), ("ponder depth 2", "stop"), ("infinite", "stop")]
    {
        let early = engine.ask(format!("position fen {MATE_IN_ONE}\ngo {go}"), "depth 2 ");
        std::thread::sleep(std::time::Duration::from_millis(100));
        assert_eq!(count(&[early, engine.ask("isready", "readyok")].concat(), "bestmove"), 0);
        engine.think(release).assert_legal(MATE_IN_ONE, "");
    }
    engine.ask("position startpos\ngo ponder wtime 200 btime 200", "depth 3 ");
    engine.think("ponderhit").assert_legal(START, "");
    engine.tell("stop\nponderhit");
}

#[test]
fn each_go_gets_one_answer_however_commands_pile_up() {
    let script =
        "go infinite\nstop\nstop\nposition startpos moves h2e2\ngo ponder\ngo infinite\nisready\n";
    let lines = transcript(script.repeat(20));
    assert_eq!((count(&lines, "bestmove"), count(&lines, "readyok")), (60, 20));
}

#[test]
fn the_end_of_input_lets_a_finite_search_finish() {
    let lines = transcript("go depth 6\ngo depth 7");
    assert_eq!((count(&lines, "bestmove"), count(&lines, "info depth 7 ")), (2, 1));
}

#[test]
fn quit_ends_a_search_and_ucci_says_bye() {
    let (mut engine, _) = Client::greeted("ucci");
    assert_eq!(count(&engine.ask("go depth 99\nquit\nisready", "bye"), "bestmove"), 1);
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn batch_mode_finishes_each_search_before_reading_on() {
    let lines = transcript("ucci\nsetoption batch true\ngo depth 8\nstop\nquit");
    assert!(lines[lines.len() - 3].starts_with("info depth 8 "), "{lines:?}");
}

#[test]
fn depth_zero_gives_ucci_a_static_score() {
    let (mut engine, _) = Client::greeted("ucci");
    let answer =
        engine.think(format!("position fen {}\ngo depth 0", START.replacen("rn", "r1", 1)));
    assert_eq!(answer.last, "nobestmove");
    assert!((50..200).contains(&answer.number("score")), "a horse is about 100: {answer:?}");
}

/// A net's scale drifts as it learns.
#[test]
fn a_horse_or_cannon_scores_as_the_docs_say() {
    let level_boards = [
        "r1bakab1r/9/1cn3nc1/p1p1p1p1p/9/9/P1P1P1P1P/1CN3NC1/9/R1BAKAB1R",
        "2bakab2/9/2n1c1n2/p3p3p/7r1/1R7/P3P3P/2N1C1N2/9/2BAKAB2",
        "3akab2/9/2c1b1n2/p3p3p/3r5/5R3/P3P3P/2N1B1C2/9/2BAKA3",
    ];
    for (protocol, label, worth) in [("ucci", "score", 80..130), ("uci", "cp", 500..800)] {
        let (mut engine, _) = Client::greeted(protocol);
        let mut score =
            |board: &str| engine.think(format!("position fen {board} w\ngo depth 6")).number(label);
        let gains = level_boards.map(|board| {
            let mut without = |piece| score(&board.replacen(piece, "1", 1));
            (without('n') + without('c')) / 2 - score(board)
        });
        let mean = gains.iter().sum::<i64>() / gains.len() as i64;
        assert!(worth.contains(&mean), "{protocol}: {gains:?}");
    }
}

#[test]
fn a_draw_is_accepted_only_when_not_ahead() {
    let (mut engine, _) = Client::greeted("ucci");
    let no_red_chariots = START.replace('R', "1");
    for (side, accepts) in [("w", true), ("b", false)] {
        let answer =
            engine.think(format!("position fen {no_red_chariots} {side}\ngo draw depth 4"));
        assert_eq!(answer.last.ends_with(" draw"), accepts);
    }
    let answer =
        engine.think(format!("position fen {no_red_chariots}\ngo ponder depth 4\nponderhit draw"));
    assert!(answer.last.ends_with(" draw"));
    assert!(!engine.think("go depth 4").last.contains("draw"));
}

#[test]
fn probe_reads_the_table_without_moving_the_position() {
    let (mut engine, _) = Client::greeted("ucci");
    assert_eq!(engine.ask("probe startpos", "pophash"), ["pophash"]);
    let answer = engine.think("go depth 5");
    let (best, score) = (answer.best(), answer.number("score"));
    let expected =
        format!("pophash bestmove {best} lowerbound {score} depth 5 upperbound {score} depth 5");
    assert_eq!(engine.ask("probe startpos", "pophash"), [expected]);
    engine.ask("go infinite\nprobe startpos moves h2e2", "pophash");
    engine.think("stop").assert_legal(START, "");
}

#[test]
fn chances_add_up_to_a_thousand() {
    let answer =
        Client::greeted("uci").0.think("setoption name UCI_ShowWDL value true\ngo depth 4");
    let chances = answer.info[3].split(" wdl ").nth(1).unwrap().split(' ').take(3);
    assert_eq!(chances.map(|n| n.parse::<u32>().unwrap()).sum::<u32>(), 1000);
}

#[test]
fn several_threads_search_and_stop() {
    let (mut engine, _) = Client::greeted("uci");
    for threads in [3, 1, 2] {
        let go = format!("setoption name Threads value {threads}\nucinewgame\ngo depth 7");
        engine.think(go).assert_legal(START, "");
        engine.think("go infinite\nstop").assert_legal(START, "");
    }
}

#[test]
fn the_rules_and_the_move_limit_are_options() {
    let (mut engine, _) = Client::greeted("uci");
    let nearly_drawn =
        "position fen 2bak4/4a4/9/9/9/9/9/9/R8/R4K3 w - - 118 90\ngo depth 3 searchmoves a1a2";
    assert_eq!(engine.think(nearly_drawn).number("cp"), 0);
    let unlimited = engine.think(format!("setoption name Move Limit value 0\n{nearly_drawn}"));
    assert!(unlimited.field("score") == "mate" || unlimited.number("cp") > 500);
    engine.tell("setoption name Rules value computer");
}

#[test]
fn the_board_is_drawn() {
    let lines = transcript("position startpos moves h2e2\nd");
    assert_eq!(lines[8], " 2  . C . . C . . . .");
    assert!(lines[12].ends_with("1C2C4/9/RNBAKABNR b - - 1 1"));
}
