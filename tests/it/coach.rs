//! `analyse`, `puzzles` and `diagram`, and the commands that take many games.

use chuhe::{Reader, Record};
use serde_json::Value;

use crate::convert::{Desk, MIXED};
use crate::mock::assert_has;

/// Red could mate at once at each of three turns.
const DAWDLING: &str = "[Red \"甲\"]\n[Black \"乙\"]\n[FEN \"3k5/R8/9/8p/9/9/9/9/9/1R2K4 w - - 0 20\"]\nb0b1 i6i5 b1b2 i5i4 b2b3 i4i3 b3b9 1-0\n";
/// A horse mates, where any other move loses.
const SMOTHERED: &str = "[Red \"<丙>\"]\n[FEN \"3aka3/4n4/9/1Np6/9/9/9/9/r7r/3K5 w\"]\nb6c8 1-0\n";

fn json(desk: &Desk, arguments: &str) -> Vec<Value> {
    let run = desk.run(&format!("{arguments} --json"));
    assert_eq!(run.code, 0, "{}", run.stderr);
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn missing_mate_in_one_is_marked_each_time() {
    let desk = Desk::with(&[("a.pgn", DAWDLING)]);
    let review = &json(&desk, "review a.pgn --depth 6")[0];
    for ply in [0, 2, 4] {
        assert_eq!(
            [&review["moves"][ply]["mark"], &review["moves"][ply]["fault"]],
            ["blunder", "missed mate"]
        );
    }
    assert!(review["accuracy"]["red"].as_f64() < Some(50.0));
    assert_has(&desk.run("review a.pgn --depth 6 -o a.pgn").stdout, "(misses mate in 1)");
    let once = desk.file("a.pgn");
    desk.run("review a.pgn --depth 6 -o a.pgn");
    assert_eq!(desk.file("a.pgn"), once);
}

#[test]
fn a_folder_is_reviewed_with_each_players_totals() {
    let desk = Desk::with(&[]);
    desk.write("club/a.pgn", DAWDLING);
    desk.write("club/old/b.txt", "[Black \"甲\"]\n1. 炮二平五 马８进７ *");
    for _ in 0..2 {
        let run = desk.run("review club --depth 2 -o club/all.html");
        assert_eq!(run.code, 0, "{}", run.stderr);
        let totals: Vec<_> =
            run.stdout.split_once("Totals").unwrap().1.lines().skip(1).take(4).collect();
        let starts = [
            "甲  (2 games)",
            "  opening           1",
            "  endgame           4",
            "  all               5",
        ];
        assert!(
            totals.iter().zip(starts).all(|(line, start)| line.starts_with(start)),
            "{totals:#?}"
        );
    }
    assert_has(&desk.run("book build club -o a.obk").stdout, "from 2 games");
    assert_eq!(json(&desk, "judge club")[0]["reason"], "checkmate");
    assert_eq!(desk.run("convert club --to json").stdout.lines().count(), 2);
}

#[test]
fn games_are_picked_by_number_and_an_input_keeps_the_rest() {
    let desk = Desk::with(&[("a.pgn", MIXED)]);
    let run = desk.run("convert a.pgn --game 1,3- --to json");
    assert_eq!(
        (run.code, run.stdout.lines().count()),
        (0, 2),
        "the faulty second game is not asked for"
    );
    assert_has(&desk.run("convert a.pgn --game 3-4 --to json").stderr, "no game 4: it has 3 games");
    assert_eq!(desk.run("convert a.pgn --game 0 --to json").code, 2);
    assert_eq!(desk.run("convert a.pgn --game 1 -o a.pgn").code, 1);
    assert_eq!(desk.file("a.pgn"), MIXED.as_bytes());
}

#[test]
fn a_place_in_a_game_is_analysed() {
    let desk = Desk::with(&[("a.pgn", DAWDLING), ("two.pgn", &DAWDLING.repeat(2))]);
    let report =
        &json(&desk, "analyse two.pgn --game 2 --at 21b --moves 卒9进1 --depth 4 --lines 4")[0];
    assert_eq!(report["fen"], "3k5/R8/9/9/9/8p/9/1R7/9/4K4 w - - 4 22");
    assert_eq!(
        (report["lines"].as_array().unwrap().len(), &report["lines"][0]["mate"]),
        (4, &1.into())
    );
    assert_has(&desk.run("analyse a.pgn").stdout, "1-0 The game is over: checkmate");
    assert_has(&desk.run("analyse a.pgn --at 3").stderr, "no move 3; --at goes from 20 to 23b");
    assert_has(&desk.run("analyse two.pgn").stderr, "--game N");
}

#[test]
fn a_puzzle_has_one_answer_and_solve_finds_it_again() {
    let desk = Desk::with(&[("a.pgn", &[DAWDLING, SMOTHERED, SMOTHERED].concat())]);
    for _ in 0..2 {
        assert_has(&desk.run("puzzles a.pgn -o p.pgn").stdout, "1 puzzle found in 3 games");
    }
    let puzzles: Vec<Record> = Reader::new(&desk.file("p.pgn")[..]).map(Result::unwrap).collect();
    assert_eq!(
        (puzzles[0].tag("Puzzle"), puzzles[0].tag("Source")),
        (Some("mate in 1"), Some("<丙>"))
    );
    desk.write("p.epd", format!("{} id \"one\";", puzzles[0].start()));
    for solved in json(&desk, "solve p.pgn p.epd") {
        assert_eq!((&solved["line"][0], &solved["unique"]), (&"b6c8".into(), &true.into()));
    }
    assert_eq!(desk.run("puzzles p.pgn -o a.pgn").code, 1, "games are not replaced");
    assert_has(&desk.run("puzzles a.pgn --difficulty 5 -o hard.pgn").stderr, "no such puzzle");
    assert_eq!(desk.run("library --library l.db import a.pgn").code, 0);
    assert_eq!(desk.run("puzzles --library l.db --player 丙 -o p.html").code, 0);
    assert_has(&String::from_utf8(desk.file("p.html")).unwrap(), "马八进七");
}

#[test]
fn a_folder_gives_its_problems_but_not_what_was_made_from_it() {
    let desk = Desk::with(&[
        ("a.pgn", SMOTHERED),
        ("b.epd", "4k4/9/9/9/9/9/9/9/9/R2K5 w moves a0a8 e9f9"),
    ]);
    let mates: Vec<_> = json(&desk, "solve .").iter().map(|it| it["mate_in"].clone()).collect();
    assert_eq!(mates, [1, 1]);
    desk.write(
        "c.pgn",
        "a3a4 a6a5 c3c4 c6c5 e3e4 e6e5 g3g4 g6g5 i3i4 i6i5 a0a1 a9a8 i0i1 i9i8 \
        a1a2 a8a7 i1i2 i8i7 a2a3 a7a6 i2i3 i7i6 b2b3 b7b6 h2h3 h7h6 *",
    );
    for output in ["r.json", "r.html"] {
        assert_eq!(desk.run(&format!("review c.pgn --depth 1 -o {output}")).code, 0);
    }
    assert_eq!(desk.run("convert . -o all.pgn").code, 0);
    let merged = desk.file("all.pgn");
    assert_has(&desk.run("convert . -o all.pgn").stderr, "in a folder that is read");
    assert_eq!(desk.file("all.pgn"), merged);
}

#[test]
fn a_diagram_replaces_only_a_diagram() {
    let desk = Desk::with(&[("logo.svg", "<svg/>")]);
    let plain = desk.run("diagram --moves C2=5").stdout;
    for _ in 0..2 {
        assert_eq!(desk.run("diagram --moves C2=5 --arrow 马8进7,a0a9 --mark e6 -o a.svg").code, 0);
    }
    let marked = String::from_utf8(desk.file("a.svg")).unwrap();
    assert_eq!(marked.matches("<path").count(), plain.matches("<path").count() + 3);
    for (arguments, code) in
        [("-o logo.svg", 1), ("-o a.png", 2), ("--mark z1", 1), ("--arrow 马二进九", 1)]
    {
        assert_eq!(desk.run(&format!("diagram {arguments}")).code, code, "{arguments}");
    }
}
