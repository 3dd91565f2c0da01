//! `chuhe judge`.

use assert_cmd::Command;
use serde_json::{Value, json};

const FEN: &str = "4k4/9/c8/1R7/9/9/9/9/9/3K5 w";
const CHASE: &str = "b6a6 a7b7 a6b6 b7a7 b6a6 a7b7 a6b6 b7a7";

fn judge(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe"));
    command.arg("judge").args(arguments);
    command
}

fn report(arguments: &[&str]) -> Value {
    let done = judge(arguments).arg("--json").assert().success();
    serde_json::from_slice(&done.get_output().stdout).unwrap()
}

fn error(arguments: &[&str], code: i32) -> String {
    let done = judge(arguments).assert().code(code).stdout("");
    String::from_utf8(done.get_output().stderr.clone()).unwrap()
}

#[test]
fn json_explains_each_move_of_the_cycle() {
    let report = report(&["--fen", FEN, "--moves", CHASE]);
    assert_eq!([&report["result"], &report["reason"]], ["0-1", "perpetual chase"]);
    assert_eq!(report["offences"], json!({"red": "perpetual chase", "black": "allowed"}));
    let labels: Vec<_> =
        report["cycle"].as_array().unwrap().iter().map(|mv| &mv["label"]).collect();
    assert_eq!(labels, ["chase", "idle"].repeat(4));
    let chase = json!({"attacker": "chariot", "from": "a6", "victim": "cannon", "target": "a7",
        "grounds": "unprotected", "joint": false, "line": ["a6a7"]});
    let first = json!({"ply": 1, "side": "red", "move": "b6a6", "label": "chase",
        "chases": [chase], "mate": []});
    assert_eq!(report["cycle"][0], first);
}

#[test]
fn text_explains_the_verdict() {
    let done =
        judge(&["--fen", FEN, "--moves", "-"]).write_stdin(CHASE.replace(' ', "\r\n")).assert();
    let text = String::from_utf8(done.success().get_output().stdout.clone()).unwrap();
    assert!(text.starts_with("0-1 Red loses at ply 8: perpetual chase (wxf rules).\n"), "{text}");
    assert!(text.contains("b6a6  chase: chariot a6 attacks cannon a7; it is unprotected\n"));
    assert!(text.ends_with("Black: allowed, since at least one move is idle.\n"), "{text}");
}

#[test]
fn the_first_ruling_stands_when_the_moves_run_on() {
    let report = report(&["--fen", FEN, "--moves", &format!("{CHASE} b6b0 a7a6")]);
    assert_eq!(report["result"], "0-1");
    assert_eq!([&report["plies"], &report["ignored_plies"], &report["cycle"][7]["ply"]], [8, 2, 8]);
}

#[test]
fn an_unfinished_game_has_no_result() {
    for moves in ["", "h2e2 H9-G7"] {
        let report = report(&["--moves", moves]);
        assert_eq!([&report["result"], &report["cycle"]], [&json!("*"), &json!([])]);
    }
}

#[test]
fn the_move_limit_can_be_set_or_lifted() {
    let short = report(&["--move-limit", "2", "--moves", "h2e2 h9g7 h0g2"]);
    assert_eq!([&short["result"], &short["reason"]], ["1/2-1/2", "move limit"]);
    let late = format!("{FEN} - - 119 90");
    assert_eq!(report(&["--fen", &late, "--moves", "b6b0"])["reason"], "move limit");
    assert_eq!(report(&["--fen", &late, "--moves", "b6b0", "--move-limit", "0"])["result"], "*");
}

#[test]
fn bad_input_is_named() {
    assert!(
        error(&["--moves", "h2e2 h9g7 b0d1"], 1).contains("ply 3: illegal move b0d1: the horse")
    );
    assert!(error(&["--moves", "h2e2 炮"], 1).contains("ply 2: cannot read \"炮\""));
    assert!(error(&["--fen", "9/9", "--moves", ""], 1).contains("bad FEN"));
    assert!(error(&["--rules", "sky", "--moves", ""], 2).contains("wxf, computer, chinese"));
}
