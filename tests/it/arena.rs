//! Games between well-behaved engines of every dialect.

use crate::mock::{Folder, assert_has};

fn moves(folder: &Folder) -> Vec<Vec<chuhe::Move>> {
    folder.games().iter().map(|game| game.main_line().collect()).collect()
}

#[test]
fn every_dialect_is_detected_and_plays_the_same_games() {
    let play = |second| {
        let folder = Folder::new();
        folder.play("", second, "-rounds 1 -maxmoves 40");
        moves(&folder)
    };
    let plain = play("");
    assert!(plain[0].len() > 20);
    for dialect in ["ucci", "ucci=patient", "ranks=1", "variant", "variant ranks=1", "ucci drawn=3"]
    {
        assert_eq!(play(dialect), plain, "{dialect}");
    }
}

#[test]
fn each_protocol_gets_its_own_spelling() {
    let folder = Folder::new();
    folder.play("", "ucci", "-each st=30 option.Hash=8 -rounds 1 -maxmoves 1 -log file=log");
    let log = folder.read("log");
    for command in [
        "setoption name Hash value 8",
        "setoption hashsize 8",
        "setoption usemillisec true",
        "go movetime 30000 nodes 9",
        "go time 30000 movestogo 1 nodes 9",
    ] {
        assert_has(&log, &format!("<--- {command}\n"));
    }
}

#[test]
fn pondering_hits_and_misses_change_no_move() {
    let play = |flags| {
        let folder = Folder::new();
        let flags = format!("-rounds 1 -maxmoves 30 -log file=log {flags}");
        folder.play("", "ucci script=h9g7,g7h9,h0g2,a9a8,a0a1", &flags);
        (moves(&folder), folder.read("log"))
    };
    let (games, log) = play("-each ponder tc=600");
    assert_eq!(games, play("").0);
    assert_has(&log, "<--- ponderhit");
    assert_has(&log, "<--- stop");
}

#[test]
fn the_chosen_rules_end_the_game() {
    for (flags, reason) in
        [("", "Red loses by perpetual check"), ("-movelimit 5", "Draw by move limit")]
    {
        let folder = Folder::new();
        folder.write("book", "3k5/R8/9/9/9/9/9/9/9/4K4 w");
        let flags = format!("-rounds 1 -games 1 -rules computer -openings file=book {flags}");
        folder.play("script=a8a9,a9a8", "script=d9d8,d8d9", &flags);
        assert_eq!([folder.tags("Reason"), folder.tags("Rules")], [[reason], ["computer"]]);
    }
}

#[test]
fn an_engine_that_is_denied_the_history_is_told_what_loses() {
    let folder = Folder::new();
    folder.write("book", "R2k5/9/9/9/9/9/9/9/9/4K4 b moves d9d8 a9a8 d8d9 a8a9 d9d8 a9a8 d8d9");
    folder.play(
        "ucci drawn=1",
        "",
        "-rounds 1 -games 1 -maxmoves 1 -openings file=book -log file=log",
    );
    assert_has(&folder.read("log"), "<--- banmoves a8a9\n");
}

#[test]
fn scores_adjudicate_and_are_recorded() {
    for (scores, flags, reason, plies) in [
        (
            ["score=700", "score=-700"],
            "-resign movecount=3 score=600",
            "Red wins by adjudication",
            6,
        ),
        (
            ["score=5", "score=-5"],
            "-draw movenumber=4 movecount=2 score=5",
            "Draw by adjudication",
            8,
        ),
        (["score=31", ""], "-maxmoves 2", "Draw by adjudication", 4),
    ] {
        let folder = Folder::new();
        folder.play(scores[0], scores[1], &format!("-rounds 1 -games 1 -openings plies=0 {flags}"));
        assert_eq!((&*folder.tags("Reason")[0], moves(&folder)[0].len()), (reason, plies));
        let red_score = scores[0][6..].parse::<f64>().unwrap() / 100.0;
        assert_has(&folder.read("games.pgn"), &format!("{{+{red_score:.2}/2 "));
    }
}
