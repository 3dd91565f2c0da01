//! `chuhe perft --against`.

use crate::mock::{Folder, assert_has};

#[test]
fn an_engine_that_agrees_passes_in_either_numbering() {
    for engine in ["MOCK", "\"'MOCK' ranks=1 variant\""] {
        let run = Folder::new().run(&format!("perft 2 --against {engine}"));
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
