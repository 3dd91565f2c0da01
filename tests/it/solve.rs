//! `chuhe solve`.

use assert_cmd::Command;
use chuhe::{Game, Reason, Rules};
use serde_json::{Value, json};

use crate::corpus;

const LADDER: &str = "4k4/9/9/9/9/9/9/R8/1R7/3K5 w";

fn command(fen: &str, flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe"));
    command.args(["solve", "--fen", fen]).args(flags.split_whitespace());
    command
}

fn text(fen: &str, flags: &str) -> String {
    String::from_utf8(command(fen, flags).assert().success().get_output().stdout.clone()).unwrap()
}

/// The JSON report, having checked that its line is legal, has the claimed length and mates.
fn solve(fen: &str, flags: &str) -> Value {
    let report: Value = serde_json::from_str(&text(fen, &format!("--json {flags}"))).unwrap();
    let line = report["line"].as_array().unwrap();
    assert_eq!(line.len() as u64, report["mate_in"].as_u64().map_or(0, |moves| 2 * moves - 1));
    let mut game = Game::new(fen.parse().unwrap(), Rules::default());
    for (ply, mv) in line.iter().enumerate() {
        assert_eq!(game.ruling(), None, "{fen}: {report}");
        game.play(mv.as_str().unwrap().parse().unwrap()).unwrap();
        assert!(ply % 2 == 1 || game.position().in_check() || !flags.contains("--checks-only"));
    }
    let reason = game.outcome().map(|outcome| outcome.reason);
    assert!(line.is_empty() || matches!(reason, Some(Reason::Checkmate | Reason::Stalemate)));
    report
}

#[test]
fn other_first_moves_are_listed() {
    let report = solve(LADDER, "--time 0 --checks-only");
    assert_eq!([&report["mate_in"], &report["shortest"]], [&json!(2), &json!(true)]);
    assert_eq!(report["unique"], false);
    assert_eq!(report["alternatives"].as_array().unwrap().len(), 1);
}

#[test]
fn stalemate_wins_but_is_no_check() {
    let fen = "3k5/9/2P6/9/9/9/9/9/9/4K4 w";
    let report = solve(fen, "--time 0");
    assert_eq!([&report["line"], &report["unique"]], [&json!(["c7c8"]), &json!(false)]);
    assert_eq!(solve(fen, "--time 0 --checks-only")["status"], "none");
}

#[test]
fn the_line_is_written_in_the_chosen_notation() {
    let expected = "Black mates by checks in 1, proved shortest.\n  1. ...  车１平４\n\
                    No other first move mates as fast.\n";
    assert_eq!(
        text("4k4/9/9/9/r8/9/9/9/9/3K5 b", "--time 0 --checks-only --notation chinese"),
        expected
    );
}

#[test]
fn none_and_out_of_time_differ() {
    let start = chuhe::Position::default().to_string();
    let (none, late) = (solve(&start, "--time 0 --max-moves 2"), solve(&start, "--time 20"));
    assert_eq!([&none["status"], &late["status"]], ["none", "out of time"]);
    assert_eq!([&none["none_up_to"], &none["shortest"]], [&json!(2), &json!(false)]);
    assert_eq!(text(&start, "--time 0 --max-moves 2"), "Red has no mate up to 2.\n");
    assert!(text(&start, "--time 20").starts_with("Out of time."));
    assert!(text("4k4/9/9/9/3r5/9/9/9/9/3K5 w", "").contains("no legal move"));
}

#[test]
fn the_attackers_perpetual_check_is_no_mate() {
    let report = solve("4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w", "--time 0 --checks-only");
    assert_eq!([&report["status"], &report["none_up_to"]], [&json!("none"), &json!(120)]);
}

#[test]
fn the_defender_cannot_escape_by_perpetual_check() {
    // Red threatens mate in one, and cannot get away from the chariot's checks.
    let report = solve("4k4/3P1P3/8R/9/9/9/9/9/9/r2K5 w", "--time 0 --max-moves 12");
    assert_eq!([&report["status"], &report["shortest"]], [&json!("mate"), &json!(true)]);
}

#[test]
fn bad_input_is_refused() {
    command("9/9", "").assert().code(1).stdout("");
    command(LADDER, "--max-moves 0").assert().code(2);
    command(LADDER, "--notation morse").assert().code(2);
}

fn assert_shortest(column: &str, flags: &str) {
    for row in corpus::rows("mates.tsv").iter().filter(|row| row[column] != "-") {
        let report = solve(&row["fen"], flags);
        assert_eq!(report["mate_in"].to_string(), row[column], "{}", row["fen"]);
        assert_eq!(report["shortest"], true, "{}", row["fen"]);
    }
}

#[test]
#[ignore = "needs CHUHE_CORPUS"]
fn every_mate_by_checks_is_proved() {
    assert_shortest("shortest_all_checks", "--time 0 --checks-only");
}

#[test]
#[ignore = "needs CHUHE_CORPUS"]
fn every_short_mate_is_proved() {
    assert_shortest("shortest_any", "--time 0");
}
