//! `chuhe library`, and `play` with it.

use std::fs;
use std::path::Path;
use std::process::Output;

use assert_cmd::Command;
use chuhe::{Reader, Record};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::corpus;
use crate::play::{PEOPLE, play_in};

const GAMES: &str = r#"[Red "廣東許銀川"] [Black "Hu"] [Event "五羊杯"] [Date "2002年10月"] [Result "1-0"]
1. h2e2 {当头炮} h9g7 (1... h7e7) 2. h0g2 1-0

[Red "Hu"] [Black "许银川"] [Date "1999.01.05"] [Result "0-1"]
1. b2e2 b9c7 2. c3c4 0-1

[Red "100%_'); DROP TABLE games; --"] [Result "1/2-1/2"]
1. c3c4 g6g5 1/2-1/2

[FEN "3k5/4a4/9/9/9/9/9/r8/N8/R3K4 b"]
1... a2a1 2. a0a1 *
"#;

/// A command on the library in a folder.
fn run(folder: &Path, words: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe"));
    command
        .current_dir(folder)
        .args(["library", "--library", "library.db"])
        .args(words)
        .output()
        .unwrap()
}

pub fn said(folder: &Path, words: &[&str]) -> String {
    let output = run(folder, words);
    assert!(output.status.success(), "{words:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn lines(folder: &Path, words: &[&str]) -> Vec<Value> {
    let text = said(folder, &[words, &["--json"]].concat());
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn found(folder: &Path, filter: &[&str]) -> Vec<u64> {
    lines(folder, &[&["search"], filter].concat())
        .iter()
        .map(|it| it["id"].as_u64().unwrap())
        .collect()
}

pub fn exported(folder: &Path) -> Vec<Record> {
    Reader::new(said(folder, &["export", "--to", "json"]).as_bytes()).map(Result::unwrap).collect()
}

fn main_lines(folder: &Path) -> Vec<String> {
    let line =
        |record: &Record| record.main_line().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ");
    exported(folder).iter().map(line).collect()
}

fn stocked() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("games/more")).unwrap();
    fs::write(folder.path().join("games/more/a.PGN"), GAMES).unwrap();
    fs::write(folder.path().join("games/photo.jpg"), [0xff, 0xd8]).unwrap();
    assert_eq!(said(folder.path(), &["import", "games"]), "4 games added, 0 there already\n");
    folder
}

#[test]
fn games_come_out_as_they_went_in_and_are_kept_once() {
    let folder = stocked();
    let source: Vec<_> = Reader::new(GAMES.as_bytes()).map(Result::unwrap).collect();
    assert_eq!(exported(folder.path()), source);
    said(folder.path(), &["export", "--notation", "wxf", "-o", "out.pgn"]);
    let again = said(folder.path(), &["import", "games", "out.pgn"]);
    assert_eq!(again, "0 games added, 8 there already\n");
    assert!(!run(folder.path(), &["export", "--to", "json", "-o", "library.db"]).status.success());
}

#[test]
fn each_filter_finds_its_games() {
    let folder = stocked();
    for (filter, ids) in [
        (&["--moves", "炮二平五 马8进7"][..], &[2, 1][..]),
        (&["--moves", "1. h2e2 h9g7 2. h0g2"], &[1]),
        (&["--moves", "h2e2 h7e7"], &[]),
        (&["--fen", "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"], &[3, 2, 1]),
        (&["--player", "许银川"], &[2, 1]),
        (&["--player", "許銀川", "--side", "black"], &[2]),
        (&["--player", "HU", "--result", "red"], &[1]),
        (&["--player", "%"], &[3]),
        (&["--player", "'); DROP"], &[3]),
        (&["--event", "五羊"], &[1]),
        (&["--date", "2002"], &[1]),
        (&["--from", "1999-01", "--until", "2002-09"], &[2]),
        (&["--material", "KAKR"], &[4]),
        (&["--material", "KRKAA"], &[]),
        (&["--limit", "1"], &[4]),
    ] {
        assert_eq!(found(folder.path(), filter), ids, "{filter:?}");
    }
    for (filter, code) in
        [(["--moves", "h2h8"], 1), (["--moves", "hello"], 1), (["--date", "May"], 2)]
    {
        assert_eq!(
            run(folder.path(), &[&["search"], &filter[..]].concat()).status.code(),
            Some(code),
            "{filter:?}"
        );
    }
}

#[test]
fn the_explorer_counts_mirror_images_as_one() {
    let folder = stocked();
    let counts = |filter: &[&str]| -> Value {
        let moves = lines(folder.path(), &[&["explore"], filter].concat());
        moves.iter().map(|it| json!([it["move"], it["red"], it["draws"], it["black"]])).collect()
    };
    assert_eq!(counts(&[]), json!([["b2e2", 1, 0, 1], ["c3c4", 0, 1, 0]]));
    assert_eq!(counts(&["--moves", "h2e2"]), json!([["h9g7", 1, 0, 1]]));
    assert_eq!(
        counts(&["--moves", "b2e2 b9c7", "--player", "hu", "--side", "black"]),
        json!([["b0c2", 1, 0, 0]])
    );
    assert!(said(folder.path(), &["explore", "--moves", "b2e2 b7e7"]).starts_with("顺炮: 0 games"));
}

#[test]
fn removing_can_be_undone_and_is_all_or_nothing() {
    let folder = stocked();
    let (folder, before) = (folder.path(), exported(folder.path()));
    assert_eq!(run(folder, &["remove"]).status.code(), Some(2));
    assert_eq!(run(folder, &["remove", "3", "9"]).status.code(), Some(1));
    said(folder, &["remove", "--player", "hu"]);
    assert_eq!([found(folder, &[]), found(folder, &["--moves", "h2e2"])], [vec![4, 3], vec![]]);
    assert_eq!(found(folder, &["--removed"]).len(), 2);
    said(folder, &["restore", "--all"]);
    assert_eq!((exported(folder), found(folder, &["--moves", "h2e2"])), (before, vec![2, 1]));
}

#[test]
fn a_damaged_or_foreign_file_is_named_and_left_as_it_is() {
    let folder = stocked();
    let path = folder.path().join("library.db");
    let sound = fs::read(&path).unwrap();
    let other = folder.path().join("other.db");
    rusqlite::Connection::open(&other).unwrap().execute_batch("CREATE TABLE notes (text)").unwrap();
    let (mut damaged, mut newer) = (sound.clone(), sound.clone());
    damaged[4096..].fill(7);
    newer[63] = 9;
    for (bytes, cause) in [
        (damaged, "is damaged"),
        (sound[..9000].to_vec(), "is damaged"),
        (newer, "version 9"),
        (GAMES.into(), "not a chuhe library"),
        (b"x".into(), "not a chuhe library"),
        (fs::read(other).unwrap(), "not a chuhe library"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let errors = String::from_utf8(run(folder.path(), &["import", "games"]).stderr).unwrap();
        assert!(errors.contains("library.db") && errors.contains(cause), "{errors}");
        let game = play_in(folder.path(), &[PEOPLE], "h2e2;h9g7");
        assert_eq!((game.code, game.errors.matches(cause).count()), (0, 1), "{}", game.errors);
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn a_version_1_library_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let packed = fs::read("tests/samples/library/v1.db").unwrap();
    fs::write(folder.path().join("library.db"), packed).unwrap();
    let source = Record::from_bytes(&fs::read("tests/samples/records/annotated.pgn").unwrap());
    assert_eq!(exported(folder.path())[0], source.unwrap());
    assert_eq!(found(folder.path(), &["--moves", "g3g4 c6c5"]), [2]);
    play_in(folder.path(), &["--game=2"], "b0c2;history").assert_says(&["  2. H8+7"]);
}

#[test]
fn the_terminal_keeps_every_game_once() {
    let folder = tempfile::tempdir().unwrap();
    let play = |arguments: &[&str], script| play_in(folder.path(), arguments, script);
    play(&[PEOPLE], "h2e2;new;new;c3c4;restore;h9g7");
    play(&["--resume"], "h0g2;resign");
    assert_eq!(main_lines(folder.path()), ["h2e2 h9g7 h0g2", "c3c4"]);
    // A finished game keeps its result, and a loaded one its moves.
    play(&["--resume"], "undo;undo;b0c2");
    fs::write(folder.path().join("a.pgn"), "1. g3g4 *").unwrap();
    play(&[PEOPLE, "--load=a.pgn"], "c6c5");
    play(&["--game=2"], "g6g5");
    play(&[PEOPLE, "--no-autosave"], "a3a4");
    assert_eq!(
        main_lines(folder.path()),
        ["h2e2 h9g7 h0g2", "c3c4 g6g5", "h2e2 h9g7 b0c2", "g3g4", "g3g4 c6c5"]
    );
    assert_eq!(found(folder.path(), &["--result", "1-0"]), [1]);
}

#[test]
fn a_game_that_was_kept_without_a_library_is_taken_in() {
    let folder = tempfile::tempdir().unwrap();
    play_in(folder.path(), &[PEOPLE], "h2e2;h9g7");
    fs::remove_file(folder.path().join("library.db")).unwrap();
    for script in ["", "c3c4"] {
        play_in(folder.path(), &[PEOPLE], script);
    }
    assert_eq!(main_lines(folder.path()), ["h2e2 h9g7", "c3c4"]);
}

#[test]
#[ignore = "needs the corpus"]
fn every_record_of_the_corpus_comes_out_whole() {
    let (folder, records) = (tempfile::tempdir().unwrap(), corpus::path("records"));
    run(folder.path(), &["import", records.to_str().unwrap()]);
    let kept = exported(folder.path());
    for row in corpus::rows("records/expected.tsv") {
        let file = fs::read(records.join(&row["file"])).unwrap();
        assert!(Reader::new(&file[..]).flatten().all(|record| kept.contains(&record)), "{row:?}");
    }
}
