//! `chuhe perft --against`.

use crate::mock::{Folder, assert_has};

#[test]
fn an_engine_that_agrees_passes_in_either_numbering() {
    for engine in ["MOCK", "\"'MOCK' ranks=1 variant\""] {
        let run = Folder::new().run(&format!("perft 2 --random 50 --against {engine}"));
        assert_eq!(run.code, Some(0), "{}", run.err);
        assert!(run.out.ends_with("Nodes searched: 1920\n"), "{}", run.out);
    }
}

#[test]
fn the_first_differing_position_is_found() {
    let run = Folder::new().run("perft 3 --against \"'MOCK' ranks=1 blind=a1b1\"");
    assert_eq!(run.code, Some(1));
    assert_has(
        &run.out,
        "Moves: a0a1 a6a5\nFEN: rnbakabnr/9/1c5c1/2p1p1p1p/p8/9/P1P1P1P1P/1C5C1/R8/",
    );
    assert_has(&run.out, "mock-engine lacks a1b1");
}

#[test]
fn an_engine_that_cannot_count_is_named() {
    for (engine, message) in
        [("\"'MOCK' ucci\"", "has no `go perft`"), ("./absent", "start ./absent")]
    {
        let run = Folder::new().run(&format!("perft 2 --against {engine}"));
        assert_eq!(run.code, Some(1));
        assert_has(&run.err, message);
    }
}

#[test]
fn random_positions_find_what_the_start_does_not() {
    for (word, finding) in
        [("face", "the generals would face each other"), ("still", "would still be in check")]
    {
        let against = format!("perft 2 --against \"'MOCK' allows={word}\"");
        assert_eq!(Folder::new().run(&format!("{against} --random 0")).code, Some(0));
        let run = Folder::new().run(&against);
        assert_eq!(run.code, Some(1));
        assert_has(&run.out, finding);
    }
}

#[test]
fn a_suite_gives_the_positions_with_or_without_counts() {
    let folder = Folder::new();
    folder
        .write("a.epd", "4k4/9/9/9/9/9/9/9/9/R2K5 w ;D1 12 ;D9 1\r\n3k5/9/9/9/9/9/9/9/9/4K4 w\r\n");
    assert_has(&folder.run("perft --suite a.epd --against MOCK").out, "agrees on 2 positions");
    let run = folder.run("perft --suite a.epd --against \"'MOCK' allows=face\"");
    assert_eq!(run.code, Some(1));
    assert_has(&run.out, "From: 4k4/9/9/9/9/9/9/9/9/R2K5 w - - 0 1\n");
    assert_has(&run.out, "allows d0e0");
}
