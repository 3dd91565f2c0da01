//! The command line and the line protocol, as other programs see them.

use std::process::Stdio;

use assert_cmd::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_chuhe-checkers");

fn run(args: &[&str], input: impl Into<Vec<u8>>) -> (Option<i32>, String, String) {
    let output = Command::new(PROGRAM).args(args).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

/// The replies to a script, without `info` lines.
fn replies(script: impl Into<Vec<u8>>) -> Vec<String> {
    let (code, stdout, stderr) = run(&[], script);
    assert_eq!((code, stderr.as_str()), (Some(0), ""));
    stdout.lines().filter(|line| !line.starts_with("info")).map(Into::into).collect()
}

#[test]
fn perft_ends_with_the_total() {
    for (args, total) in [(&["perft", "0"][..], 1), (&["perft", "3", "--players", "6"], 2828)] {
        let (code, stdout, _) = run(args, "");
        assert_eq!(code, Some(0));
        assert!(stdout.ends_with(&format!("\nNodes searched: {total}\n")), "{stdout}");
    }
    assert_eq!(replies("go perft 3").last().unwrap(), "Nodes searched: 4760");
}

#[test]
fn bad_usage_exits_2_and_bad_data_1() {
    for (args, code, reason) in [
        (&["perft", "2", "--players", "5"][..], 2, "2, 3, 4 or 6"),
        (&["perft", "99"], 2, "not in"),
        (&["play", "--seats", "hx"], 2, "h for a human"),
        (&["perft", "2", "--position", "1,2/3,4 1"], 1, "player 1 has 2 pieces"),
        (&["play"], 1, "needs a terminal"),
    ] {
        let (status, stdout, stderr) = run(args, "");
        assert_eq!((status, stdout.as_str()), (Some(code), ""), "{args:?}");
        assert!(stderr.contains(reason), "{stderr}");
    }
}

#[test]
fn each_search_gives_one_legal_move() {
    for go in ["go depth 3", "go nodes 0", "go movetime 1", "go infinite\nstop", "go infinite"] {
        let lines = replies(format!("position startpos players 3 moves 6-14\nmoves\n{go}\n"));
        let [moves, best] = &lines[..] else { panic!("{go}: {lines:?}") };
        let best = best.strip_prefix("bestmove ").unwrap();
        assert!(moves.split(' ').any(|mv| mv == best), "{go}: {lines:?}");
    }
}

#[test]
fn commands_are_answered_during_a_search() {
    let lines = replies("go infinite\nisready\ngo\nstop\ngo perft 20\nquit\n");
    assert_eq!(lines[..2], ["readyok", "error an infinite search is running: send stop first"]);
    assert!(lines[2].starts_with("bestmove "));
    assert_eq!(lines.len(), 3);
}

#[test]
fn a_finished_game_has_a_winner_and_no_move() {
    let setup = "position pieces 102,112,113,114,115,116,117,118,119,120/0,1,2,3,4,5,6,7,8,60 1";
    let lines = replies(format!("{setup} moves 102-111\nstatus\nmoves\ngo\n"));
    assert_eq!(lines, ["winner 1", "moves", "bestmove (none)"]);
}

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    let before = "position startpos players 4 moves 6-14\n";
    let expected = replies(format!("{before}d\n"));
    for (line, reason) in [
        (&b"castle"[..], "unknown command"),
        (b"\xff\xfe", "not UTF-8"),
        (b"position", "position needs"),
        (b"position startpos players 5", "2, 3, 4 or 6"),
        (b"position startpos moves 6-14 6-15", "move 2 (6-15) is illegal: there is no piece"),
        (b"position startpos moves e2e4", "not a move"),
        (b"position startpos moves 6-121", "not a hole"),
        (b"go depth", "needs a number"),
        (b"go movetime -1", "whole number"),
        (b"go perft 21", "at most"),
        (b"go sideways", "not `sideways`"),
    ] {
        let lines = replies([before.as_bytes(), line, b"\nd\n"].concat());
        assert!(lines[0].starts_with("error ") && lines[0].contains(reason), "{}", lines[0]);
        assert_eq!(lines[1..], expected);
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    let (_, writer) = std::io::pipe().unwrap();
    let mut command = std::process::Command::new(PROGRAM);
    let output = command.args(["perft", "3"]).stdin(Stdio::null()).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}
