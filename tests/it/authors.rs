//! `chuhe suite`, and what OpenBench calls.

use chuhe::{Game, Position, Rules};
use serde_json::Value;

use crate::mock::{Folder, assert_has};

const MATE: &str = "3k5/R8/9/9/9/9/9/9/9/1R2K4 w - -";

#[test]
fn a_suite_takes_best_and_avoided_moves_in_any_notation() {
    let folder = Folder::new();
    let lines = [
        "bm 车八进九 R8=6; id \"mate; in 1\";",
        "am a8a9;",
        "bm a8a7",
        "bm b0b9 b0d0; am b0b9 b0d0;",
    ];
    folder.write("a.epd", &lines.map(|operations| format!("{MATE} {operations}\r\n")).concat());
    let run = folder.run("suite a.epd --engine \"'MOCK' script=b0b9\" --depth 2");
    assert!(
        run.code == Some(0) && run.out.ends_with("\nSolved 2 of 4\n"),
        "{}{}",
        run.out,
        run.err
    );
    assert_has(&run.out, "mate; in 1            solved  b0b9  in ");
    assert_has(&run.out, "line 3                missed  b0b9  (bm a8a7)");
    let own = folder.run("suite a.epd --depth 4 --json").out;
    let solved: Vec<_> = own
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["time"].is_u64())
        .collect();
    assert_eq!(solved[1..], [true, false, false]);
}

#[test]
fn a_faulty_suite_is_refused_before_any_search() {
    let folder = Folder::new();
    for (operations, message) in
        [("bm a8b7;", "line 1: bm \"a8b7\": illegal"), ("id \"a\";", "neither bm nor am")]
    {
        folder.write("a.epd", &format!("{MATE} {operations}"));
        let run = folder.run("suite a.epd --engine ./absent");
        assert_eq!((run.code, &run.out[..]), (Some(1), ""));
        assert_has(&run.err, message);
    }
}

#[test]
fn an_engine_that_crashes_is_started_again() {
    let folder = Folder::new();
    let long = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w moves a3a4 a6a5 c3c4 c6c5 e3e4 e6e5 g3g4; bm g6g5;";
    folder.write("a.epd", &format!("{long}\n{MATE} bm b0b9;"));
    let run = folder.run("suite a.epd --engine \"'MOCK' fault=crash script=b0b9\"");
    assert!(run.code == Some(1) && run.out.ends_with("Solved 1 of 2\n"), "{}{}", run.out, run.err);
}

#[test]
fn genfens_gives_playable_openings_by_its_seed() {
    let folder = Folder::new();
    let fens = |words: &str| -> Vec<Position> {
        let run = folder.run(&format!("'genfens 20 {words}' quit"));
        assert_eq!(run.code, Some(0), "{}", run.err);
        run.out
            .lines()
            .map(|line| line.strip_prefix("info string genfens ").unwrap().parse().unwrap())
            .collect()
    };
    let first = fens("seed 18446744073709551615 book None ");
    assert_eq!(first.len(), 20);
    assert!(
        first == fens("seed 18446744073709551615 book None") && first != fens("seed 1 book None")
    );
    assert!(first.into_iter().all(|start| Game::new(start, Rules::default()).outcome().is_none()));
    folder.write("book.epd", "r2akab2/9/4b4/9/9/9/9/4B4/9/2BAKA2R w - - 0 30");
    assert!(fens("seed 1 book book.epd").iter().all(|it| it.move_number() > 30));
    assert_has(
        &folder.run("'setoption name EvalFile value no.net' 'genfens 1 seed 1 book None' quit").err,
        "no.net",
    );
}
