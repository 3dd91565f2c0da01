//! The command line of `chuhe match`: schedules, shards, resuming and bad input.

use crate::mock::{Folder, assert_has, duel};

const SWEEP: &str = "-resign movecount=1 score=500";

#[test]
fn the_result_lines_are_those_of_fastchess() {
    let flags = format!("{SWEEP} -repeat -recover -use-affinity -autosaveinterval 0 -rounds 3");
    let out = Folder::new().play("", "score=-900", &flags);
    for line in [
        "Started game 2 of 6 (B vs A)",
        "Finished game 2 (B vs A): 0-1 {Black wins by adjudication}",
        "Results of A vs B (9 nodes, NULL, NULL, random):",
        "Games: 6, Wins: 6, Losses: 0, Draws: 0, Points: 6.0 (100.00 %)",
        "Ptnml(0-2): [0, 0, 0, 0, 3], WL/DD Ratio: nan",
        "Finished match",
    ] {
        assert_has(&out, &format!("\n{line}\n"));
    }
}

#[test]
fn an_sprt_stops_the_match_and_stays_decided() {
    for (first, second, verdict) in [("", "score=-900", "H1"), ("score=-900", "", "H0")] {
        let folder = Folder::new();
        let flags = format!("{SWEEP} -rounds 1000 -concurrency 2 -sprt elo0=0 elo1=100");
        let line = format!("SPRT ([0.00, 100.00]) completed - {verdict} was accepted");
        assert_has(&folder.play(first, second, &flags), &line);
        let played = folder.games().len();
        assert!((8..40).contains(&played), "{played}");
        assert_has(&folder.play(first, second, &flags), &line);
        assert_eq!(folder.games().len(), played);
    }
}

#[test]
fn shards_play_the_games_of_one_whole_run() {
    let games = |shards: &[&str]| {
        let folder = Folder::new();
        let flags = "-engine name=C -rounds 3 -maxmoves 2 -srand 7 -concurrency 2 -shard";
        std::thread::scope(|scope| {
            for shard in shards {
                scope.spawn(|| folder.play("", "", &[flags, *shard].join(" ")));
            }
        });
        let lines: Vec<Vec<_>> = folder.games().iter().map(|it| it.main_line().collect()).collect();
        (lines, folder.tags("Red"), folder.tags("Black"), folder.run("rate games.pgn").out)
    };
    let (whole, parts) = (games(&["1/1"]), games(&["1/2", "2/2"]));
    assert_eq!((whole.0.len(), whole.3.matches("3.0/6").count()), (18, 6));
    assert_eq!((whole.0, whole.1, whole.2), (parts.0, parts.1, parts.2));
    assert_eq!(parts.3.matches("3.0/6").count(), 6);
}

#[test]
fn a_game_cut_short_on_disk_is_played_again_and_other_matches_are_kept() {
    let folder = Folder::new();
    folder.play("", "", "-maxmoves 2");
    let saved = folder.read("games.pgn");
    folder.write("games.pgn", &saved[..saved.len() - 30]);
    let out = folder.play("", "", "-maxmoves 2 -rounds 3");
    assert_has(&out, "Resuming: games.pgn has 3 of 6 games\nStarted game 4 ");
    assert_eq!(folder.tags("GameNumber"), ["1", "2", "3", "4", "5", "6"]);

    let other = folder.run(&duel("", "", "-maxmoves 2 -srand 1"));
    assert_has(&other.err, "6 games of other matches");
    assert_eq!(folder.games().len(), 10);
}

#[test]
fn bad_input_is_named_before_any_game() {
    let folder = Folder::new();
    folder.write("book.epd", "3k5/9/9/9/9/9/9/9/9/R3K4 w\n3k5/9/9 w\n");
    for (flags, code, message) in [
        ("-engine cmd=./absent", 1, "cannot start engine absent (./absent)"),
        ("-engine args=ucci proto=uci", 1, "no UCI or UCCI handshake: it exited"),
        ("-engine dir=nowhere", 1, "nowhere is not a directory"),
        ("-openings file=book.epd", 1, "book.epd: line 2: bad FEN"),
        ("-openings file=absent.epd", 1, "cannot read absent.epd"),
        ("-pgnout file=nowhere/games.pgn", 1, "cannot write nowhere/games.pgn"),
        ("-frobnicate", 2, "unknown flag -frobnicate"),
        ("-rounds -1", 2, "-rounds -1: expected a whole number from 1"),
        ("-rounds", 2, "-rounds takes one value"),
        ("-each tc=fast", 2, "-each tc=fast: expected a time"),
        ("-each colour=red", 2, "-each colour=red: unknown key"),
        ("-engine name=A", 2, "two engines have this name"),
        ("-shard 0/2", 2, "expected I/N"),
        ("-rules chess", 2, "wxf, computer"),
        ("-sprt elo0=5 elo1=0", 2, "elo0 below elo1"),
        ("-sprt elo0=0 elo1=5 -engine name=C", 2, "exactly two"),
    ] {
        let run = folder.run(&duel("", "", flags));
        assert_eq!((run.code, &*run.out), (Some(code), ""), "{flags}: {}", run.err);
        assert_has(&run.err, message);
    }
    assert_has(&folder.run("match -engine cmd=a -engine cmd=b").err, "engine a needs a limit");
}
