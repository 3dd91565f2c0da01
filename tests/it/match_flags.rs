//! fastchess's flags mean what they mean there.

use std::fs;

use crate::mock::{Folder, assert_has, duel};

#[test]
fn a_capture_restarts_the_count_for_a_draw() {
    let folder = Folder::new();
    folder.write("book.epd", &format!("{} w\n", crate::client::START));
    let script = "script=a3a4,a6a5,a4a5,i6i5,i3i4,b9c7";
    let flags = "-openings file=book.epd -rounds 1 -games 1 -draw movecount=2 score=0";
    folder.play(script, script, flags);
    assert_eq!(folder.tags("PlyCount"), ["6"]);
}

#[test]
fn the_first_clock_has_the_increment() {
    let folder = Folder::new();
    folder.play("", "", "-each tc=100+2 -maxmoves 1 -log file=log");
    assert_has(&folder.read("log"), "wtime 102000 btime 102000");
}

#[test]
fn comments_count_a_mate_in_plies_and_quote_lines() {
    let folder = Folder::new();
    folder.play(
        "mate=3",
        "mate=-2",
        "-maxmoves 1 -pgnout games.pgn pv=true 'match_line=^info d.*7'",
    );
    for part in ["{+M5/2", "{-M4/2", "s, pv=\"", ", line=\"info depth 2 score mate 3 nodes 7 pv"] {
        assert_has(&folder.read("games.pgn"), part);
    }
}

#[test]
fn files_without_a_name_get_one_and_last_positions_serve_as_openings() {
    let folder = Folder::new();
    folder.play("", "", "-maxmoves 1 -pgnout nodes=true -epdout");
    let mut names: Vec<_> =
        fs::read_dir(folder.path("")).unwrap().map(|it| it.unwrap().path()).collect();
    names.sort_by_key(|name| name.extension().unwrap().to_owned());
    let [epd, pgn] = &names[..] else { panic!("{names:?}") };
    assert_eq!(fs::read_to_string(pgn).unwrap().matches("[Result").count(), 4);
    assert_eq!(fs::read_to_string(epd).unwrap().matches("; fmvn 5;\n").count(), 4);
    folder.play("", "", &format!("-maxmoves 1 -openings 'file={}'", epd.display()));
}

#[test]
fn a_mate_without_its_line_is_a_warning_and_strict_stops_at_one() {
    let run = |flags: &str| Folder::new().run(&duel("mate=2", "", &format!("-maxmoves 1 {flags}")));
    let (lenient, strict) = (run("-check-mate-pvs"), run("-check-mate-pvs -strict"));
    assert_has(&lenient.err, "A's PV stops short of its mate");
    assert_eq!((lenient.code, strict.code, run("-strict").code), (Some(0), Some(1), Some(0)));
    assert!(!strict.out.contains("Finished game 2"));
    assert_eq!(run("-strict -each option.Absent=1").code, Some(1));
    assert_eq!(Folder::new().run(&duel("fault=crash", "", "-strict")).code, Some(1));
}

#[test]
fn resigning_needs_no_score_and_an_endless_clock_is_a_limit() {
    let out = Folder::new().play("", "score=-1", "-resign movecount=2");
    assert_has(&out, "Games: 4, Wins: 4");
    let line = "match -each cmd=MOCK tc=inf -engine name=A -engine name=B -maxmoves 1";
    assert_has(&Folder::new().run(line).out, "Games: 4,");
}

#[test]
fn quick_sets_up_a_whole_match() {
    let folder = Folder::new();
    folder.write("book.epd", &format!("{} w\n", crate::client::START));
    let run =
        folder.run("match -quick cmd=MOCK cmd=MOCK book=book.epd -rounds 1 -pgnout games.pgn");
    assert_has(&run.out, "Score of mock-engine vs mock-engine_2");
    assert_eq!(folder.tags("TimeControl"), ["10+0.1"; 2]);
}

#[test]
fn a_key_that_each_and_an_engine_both_set_is_named() {
    let run = Folder::new().run(&duel("", "", "-engine name=C nodes=5 -maxmoves 1"));
    assert_has(&run.err, "C uses its own nodes=5, not nodes=9 of -each");
}

#[test]
fn an_engine_that_refuses_an_option_plays_no_game() {
    let engine =
        format!("-engine 'cmd={}' option.EvalFile=absent.net", env!("CARGO_BIN_EXE_chuhe"));
    let run = Folder::new().run(&format!("match {engine} -engine cmd=MOCK -each nodes=9"));
    assert_eq!((run.code, &*run.out), (Some(1), ""));
    assert_has(&run.err, "it refuses an option: info string error: absent.net");
}
