//! A match's file never mixes the results of two engines, or of two runs.

use std::fs;

use crate::mock::{ENGINE, Folder, assert_has, duel};

#[test]
fn a_changed_program_or_net_is_another_engine() {
    let folder = Folder::new();
    fs::copy(&*ENGINE, folder.path("new")).unwrap();
    // Nets of one length end in their own checksums, so a plain CRC of them is always the same.
    let net = |weights: &[u8]| [weights, &crc32fast::hash(weights).to_le_bytes()].concat();
    fs::write(folder.path("a.net"), net(b"one")).unwrap();
    let line = "match -engine cmd=./new option.EvalFile=a.net option.LogFile=log -engine cmd=MOCK \
                -each nodes=9 -rounds 1 -maxmoves 1 -pgnout file=games.pgn -log file=log";
    let resumes = || folder.run(line).out.contains("Resuming");
    assert_eq!([resumes(), resumes()], [false, true]);
    fs::write(folder.path("a.net"), net(b"two")).unwrap();
    assert_eq!([resumes(), resumes()], [false, true]);
    fs::write(folder.path("new"), [fs::read(&*ENGINE).unwrap(), vec![0]].concat()).unwrap();
    assert_eq!([resumes(), resumes()], [false, true]);

    let ratings = folder.run("rate games.pgn");
    assert_has(&ratings.err, "3 different engines are named new");
    assert_has(&ratings.out, "new #3");
}

#[test]
fn an_engine_that_changes_in_a_match_ends_it() {
    let folder = Folder::new();
    folder.write("a.net", "one");
    let flags = "-each restart=on option.EvalFile=a.net -rounds 300 -maxmoves 1 -wait 10";
    std::thread::scope(|scope| {
        let run = scope.spawn(|| folder.run(&duel("", "", flags)));
        crate::mock::wait_until(|| !folder.read("games.pgn").is_empty());
        folder.write("a.net", "other");
        assert_has(&run.join().unwrap().err, "a.net has changed");
    });
}

#[test]
fn twin_matches_store_and_rate_each_game_once() {
    let folder = Folder::new();
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| folder.play("", "", "-maxmoves 1 -wait 200"));
        }
    });
    assert_eq!(folder.tags("GameNumber"), ["1", "2", "3", "4"]);
    let games = folder.read("games.pgn");
    folder.write("twice.pgn", &(games.replace("GameEndTime \"2", "GameEndTime \"3") + &games));
    assert_has(&folder.run("rate twice.pgn").out, "Games: 4,");
}

/// Its id does not say which build played, so it cannot be resumed.
#[test]
fn a_file_of_the_first_version_is_kept_and_rated_and_its_openings_stay() {
    let folder = Folder::new();
    folder.write("games.pgn", include_str!("matches_v1.pgn"));
    assert_has(&folder.run("rate games.pgn").out, "Games: 1,");
    assert_has(&folder.run(&duel("", "", "-rounds 1 -maxmoves 1")).err, "1 games of other matches");
    let games = folder.games();
    assert!(games.len() == 3 && games[0].main_line().take(6).eq(games[2].main_line().take(6)));
}
