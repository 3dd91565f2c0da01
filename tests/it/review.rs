//! `chuhe review`.

use chuhe::{NodeId, Record};
use serde_json::Value;

use crate::convert::Desk;

const QUIET: &str = "[Red \"甲\"]\n1. h2e2 {Central.} h9g7 2. i0i1 i9h9 3. i1h1 h7i7 *\n";
/// Red gives a chariot for an advisor with the fifth ply.
const GIFT: &str = "[Red \"甲\"]\n1. a0a1 {Early.} h7e7 2. a1d1 h9g7 3. d1d9 e9d9 0-1\n";

fn reviews(desk: &Desk, arguments: &str) -> Vec<Value> {
    let run = desk.run(&format!("review {arguments} --json"));
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_lost_chariot_is_a_blunder_and_taking_it_is_best() {
    let review = &reviews(&Desk::with(&[("a.pgn", GIFT)]), "a.pgn --depth 6")[0];
    let (gift, reply) = (&review["moves"][4], &review["moves"][5]);
    assert_eq!((&gift["move"], &gift["mark"]), (&"d1d9".into(), &"blunder".into()));
    assert_ne!(gift["best"], gift["move"]);
    assert_eq!(gift["line"][0], gift["best"]);
    assert_eq!((&reply["best"], &reply["mark"]), (&"e9d9".into(), &Value::Null));
    for entry in [gift, reply] {
        assert!(entry["score"].as_i64().unwrap() < -200, "scores are Red's: {entry}");
    }
    assert!(review["accuracy"]["red"].as_f64() < review["accuracy"]["black"].as_f64());
}

#[test]
fn a_depth_gives_one_review_whatever_the_threads() {
    let desk = Desk::with(&[("a.pgn", &[GIFT, QUIET].concat())]);
    let both = reviews(&desk, "a.pgn --depth 5 --threads 1");
    assert_eq!(both.len(), 2);
    assert_eq!(reviews(&desk, "a.pgn --depth 5 --threads 3 --game 2"), both[1..]);
}

#[test]
fn games_that_end_by_the_rules_end_on_their_result() {
    let mate = "[FEN \"1r2k4/9/9/9/9/9/9/9/r8/3K5 b\"]\n1... b9b0 *\n";
    let checks =
        "[FEN \"3k5/R8/9/9/9/9/9/9/9/4K4 w\"]\na8a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8 d8d9 *\n";
    let reviews = reviews(&Desk::with(&[("a.pgn", &[mate, checks].concat())]), "a.pgn --time 5");
    assert_eq!(reviews[0]["moves"][0]["mate"], -1);
    assert_eq!(reviews[0]["accuracy"], serde_json::json!({"red": null, "black": 100.0}));
    assert_eq!(reviews[1]["moves"][7]["expected"], 0.0);
}

#[test]
fn annotating_keeps_the_game_and_twice_is_as_once() {
    let desk = Desk::with(&[("a.pgn", GIFT)]);
    let run = desk.run("review a.pgn --depth 6 -o b.pgn --notation wxf");
    assert!(run.stdout.contains("R6+8??") && run.stdout.contains("Accuracy"), "{}", run.stdout);
    let record = Record::from_bytes(&desk.file("b.pgn")).unwrap();
    assert!(record.main_line().eq(Record::from_bytes(GIFT.as_bytes()).unwrap().main_line()));
    let nodes: Vec<_> = record.line_after(NodeId::ROOT).collect();
    assert!(record.comment(nodes[0]).starts_with("Early."));
    assert_eq!((record.glyphs(nodes[4]), record.children(nodes[3]).count()), (&[4][..], 2));
    let once = desk.file("b.pgn");
    assert_eq!(desk.run("review b.pgn --depth 6 -o b.pgn --notation wxf").code, 0);
    assert_eq!(desk.file("b.pgn"), once);
}

#[test]
fn names_stay_text_on_the_page_and_in_the_terminal() {
    let desk = Desk::with(&[("a.pgn", "[Red \"</script><b>\u{1b}[2J\"]\n1. h2e2 {<!--<b>} *")]);
    let run = desk.run("review a.pgn --depth 1 -o a.HTML");
    assert!(run.code == 0 && !run.stdout.contains('\u{1b}'), "{}", run.stderr);
    let page = String::from_utf8(desk.file("a.HTML")).unwrap();
    assert!(page.contains("\\u003c/script>") && !page.contains("<b>"));
}

#[test]
fn bad_input_is_named_and_loses_nothing() {
    let mixed = format!("[Red \"a\"]\n1. h2h8 *\n{GIFT}");
    let desk = Desk::with(&[("a.pgn", &mixed), ("none.pgn", "[Red \"a\"]\n*\n")]);
    let run = desk.run("review a.pgn --depth 1 --json");
    assert_eq!((run.code, run.stdout.lines().count()), (1, 1));
    assert!(run.stderr.contains("a.pgn: game 1"), "{}", run.stderr);
    for (arguments, code) in [
        ("a.pgn --depth 1 -o a.pgn", 1),
        ("none.pgn --game 2", 1),
        ("none.pgn -o absent/a.html", 1),
        ("absent.pgn -o b.html", 1),
        ("none.pgn -o a.txt", 2),
        ("none.pgn --time 0", 2),
        ("none.pgn -o none.html", 0),
    ] {
        assert_eq!(desk.run(&format!("review {arguments}")).code, code, "{arguments}");
    }
    assert_eq!(desk.file("a.pgn"), mixed.as_bytes());
    assert!(!desk.path("b.html").exists());
}

#[test]
fn a_second_review_takes_out_the_first_and_keeps_the_user_s_notes() {
    let earlier = |mark, rest| format!("{{chuhe: {mark}, 60% to 20%. 相三进五 was better{rest}.}}");
    let main_line = |after_first: &str| format!("1. h2e2 {after_first} h9g7 *");
    let reviewed = |text: &str| {
        let desk = Desk::with(&[("a.pgn", text)]);
        assert_eq!(desk.run("review a.pgn --depth 4 -o a.pgn").code, 0);
        desk.file("a.pgn")
    };
    for (annotated, own) in [
        (format!("$4 {{Mine.}} {} (g0e2 h7e7) (c3c4)", earlier("blunder", "")), "{Mine.} (c3c4)"),
        (format!("$1 {} (g0e2 h7e7 {{Mine.}})", earlier("blunder", "")), "$1 (g0e2 h7e7 {Mine.})"),
        (
            format!("$2 {} (g0e2)", earlier("mistake as marked", ", as in the variation")),
            "$2 (g0e2)",
        ),
    ] {
        assert!(reviewed(&main_line(&annotated)) == reviewed(&main_line(own)), "{annotated}");
    }
}
