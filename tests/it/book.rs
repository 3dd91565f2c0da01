//! `chuhe book`.

use rusqlite::Connection;
use serde_json::Value;

use crate::convert::Desk;

const GAMES: &str = "h2e2 h9g7 1-0\nh2e2 h7e7 (b9c7) 1/2-1/2\nb2e2 b9c7 0-1\nc3c4 0-1\n";
const START_KEY: &str = "7101337512282506414";

/// Each move with its score, wins, draws and losses.
fn probe(desk: &Desk, arguments: &str) -> Vec<String> {
    let run = desk.run(&format!("book probe --json {arguments}"));
    assert_eq!(run.code, 0, "{}", run.stderr);
    let answer: Value = serde_json::from_str(&run.stdout).unwrap();
    let row = |row: &Value| {
        ["move", "score", "wins", "draws", "losses"].map(|key| row[key].to_string()).join(" ")
    };
    answer["moves"].as_array().unwrap().iter().map(|entry| row(entry).replace('"', "")).collect()
}

fn foreign_book(desk: &Desk, name: &str, table: &str, key_type: &str) -> Connection {
    let book = Connection::open(desk.path(name)).unwrap();
    let columns = "vmove, vscore, vwin, vdraw, vlost, vvalid, vmemo, vindex";
    let create =
        format!("PRAGMA synchronous = OFF; CREATE TABLE {table} (id, vkey {key_type}, {columns})");
    book.execute_batch(&create).unwrap();
    book
}

#[test]
fn a_book_counts_results_and_answers_for_mirror_images() {
    let desk = Desk::with(&[("games.txt", GAMES)]);
    assert_eq!(desk.run("book build games.txt -o a.obk").stdout, "a.obk: 7 moves from 4 games\n");
    assert_eq!(probe(&desk, "a.obk"), ["h2e2 3 1 1 0", "b2e2 0 0 0 1", "c3c4 0 0 0 1"]);
    assert_eq!(
        probe(&desk, "a.obk --moves 炮二平五"),
        ["h9g7 2 1 0 1", "h7e7 1 0 1 0", "b9c7 1 0 0 0"]
    );
    assert_eq!(
        probe(&desk, "a.obk --moves b2e2"),
        ["b9c7 2 1 0 1", "b7e7 1 0 1 0", "h9g7 1 0 0 0"]
    );
    assert!(desk.run("book probe a.obk").stdout.contains("h2e2  炮二平五  100.0%"));
    assert_eq!(desk.run("book probe a.obk --moves a0a1").stdout, "no book moves\n");

    desk.run("book build games.txt -o a.obk --plies 1 --min-games 3");
    assert_eq!(probe(&desk, "a.obk"), ["h2e2 3 1 1 0", "b2e2 0 0 0 1"]);
    assert!(probe(&desk, "a.obk --moves h2e2").is_empty());
}

#[test]
fn the_stored_sample_is_still_read() {
    let desk = Desk::with(&[]);
    std::fs::write(desk.path("a.obk"), include_bytes!("../samples/records/annotated-v1.obk"))
        .unwrap();
    assert_eq!(probe(&desk, "a.obk"), ["h2e2 2 1 0 0"]);
}

#[test]
fn illegal_disabled_and_damaged_rows_are_passed_over() {
    let desk = Desk::with(&[]);
    let rows =
        ["0xAAA7, 0, 1", "0xAA4A, 9, 1", "0xA4A7, 9, 0", "-1, 9, 1", "'x', 9, 1", "NULL, 9, 1"];
    let values = rows.map(|row| format!("({START_KEY}, {row})")).join(",");
    let insert = format!("INSERT INTO pfBook (vkey, vmove, vscore, vvalid) VALUES {values}");
    foreign_book(&desk, "a.obk", "pfBook", "INTEGER").execute_batch(&insert).unwrap();
    assert_eq!(probe(&desk, "a.obk"), ["h2e2 0 0 0 0"]);
    assert!(desk.run("book probe a.obk").stdout.contains("100.0%"));
}

#[test]
fn a_high_key_is_found_in_each_of_its_spellings() {
    let desk = Desk::with(&[("game.txt", "h2e2 h9g7")]);
    desk.run("book build game.txt -o ours.obk");
    let find = format!("SELECT vkey FROM bhobk WHERE vkey != {START_KEY}");
    let ours = Connection::open(desk.path("ours.obk")).unwrap();
    let key = ours.query_row(&find, [], |row| row.get::<_, f64>(0)).unwrap().to_bits();
    assert!(key >= 1 << 63);
    let spellings = [key.cast_signed().to_string(), key.to_string(), format!("'{key}'")];
    for (index, spelling) in spellings.iter().enumerate() {
        for key_type in ["INTEGER", ""] {
            let name = format!("{index}{key_type}.obk");
            let insert =
                format!("INSERT INTO bhobk (vkey, vmove, vvalid) VALUES ({spelling}, 0x3A59, 1)");
            foreign_book(&desk, &name, "bhobk", key_type).execute_batch(&insert).unwrap();
            assert_eq!(probe(&desk, &format!("{name} --moves h2e2")), ["h9g7 0 0 0 0"], "{name}");
        }
    }
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let desk = Desk::with(&[("text.obk", GAMES), ("empty.obk", "")]);
    for (arguments, cause) in [
        ("probe absent.obk", "cannot read absent.obk"),
        ("probe text.obk", "not a database"),
        ("probe empty.obk", "no table"),
        ("probe empty.obk --moves h2h8", "ply 1"),
        ("build empty.obk -o absent.obk", "no moves"),
        ("build text.obk -o text.obk", "also an input"),
    ] {
        let run = desk.run(&format!("book {arguments}"));
        assert!(run.code == 1 && run.stderr.contains(cause), "{arguments}: {}", run.stderr);
    }
    assert!(!desk.path("absent.obk").exists() && desk.file("text.obk") == GAMES.as_bytes());
}

#[test]
fn the_engine_plays_from_a_book_in_both_protocols() {
    let desk = Desk::with(&[("games.txt", "i3i4 i6i5 1/2-1/2\n")]);
    assert_eq!(desk.run("book build games.txt -o a.obk").code, 0);
    let book = desk.path("a.obk");
    for (protocol, files, switch) in
        [("uci", "name BookFile value", "name OwnBook value"), ("ucci", "bookfiles", "usebook")]
    {
        let (mut engine, _) = crate::client::Client::greeted(protocol);
        let missing = engine
            .ask(format!("setoption {files} none.obk;{}\nisready", book.display()), "readyok");
        assert!(missing[0].contains("none.obk"), "{missing:?}");
        assert_eq!(
            engine.think("position startpos moves i3i4\ngo movetime 3600000").best(),
            "i6i5"
        );
        assert_eq!(engine.think("position startpos moves a3a4\ngo depth 7").best(), "a6a5");
        assert_ne!(engine.think("banmoves a6a5\ngo depth 2").best(), "a6a5");
        let off = format!("setoption {switch} false\nposition startpos moves a3a4\ngo depth 7");
        assert_eq!(engine.think(off).number("depth"), 7);
    }
}

#[test]
fn missing_columns_swapped_bytes_and_a_stale_index_hide_no_move() {
    let desk = Desk::with(&[]);
    let book = Connection::open(desk.path("a.yfk")).unwrap();
    book.execute_batch(&format!(
        "CREATE TABLE bhobk (vkey INTEGER, vmove, vscore, vvalid);
        INSERT INTO bhobk VALUES ({START_KEY}, 0xA7AA, 2, 1), ({START_KEY}, 0x9585, 1, 1);
        CREATE INDEX idxkey ON bhobk (vkey) WHERE vscore = 1;
        PRAGMA writable_schema = ON;
        UPDATE sqlite_master SET sql = 'CREATE INDEX idxkey ON bhobk (vkey)' WHERE type = 'index';"
    ))
    .unwrap();
    assert_eq!(probe(&desk, "a.yfk"), ["h2e2 2 0 0 0", "c3c4 1 0 0 0"]);

    let other = Connection::open(desk.path("a.xqb")).unwrap();
    other.execute_batch("CREATE TABLE book (key, move)").unwrap();
    assert!(desk.run("book probe a.xqb").stderr.contains("an .xqb book"));
}

#[test]
fn elephant_eye_s_book_is_read() {
    let desk = Desk::with(&[]);
    let row = |key: u32, rest: [u8; 4]| [key.to_le_bytes(), rest].concat();
    desk.write(
        "BOOK.DAT",
        [row(7, [0x95, 0x85, 1, 0]), row(0x0526_56D5, [0xAA, 0xA7, 9, 0])].concat(),
    );
    assert_eq!(probe(&desk, "BOOK.DAT"), ["h2e2 9 0 0 0"]);
}

fn engine_with_book(desk: &Desk) -> crate::client::Client {
    assert_eq!(desk.run("book build games.txt -o a.obk").code, 0);
    let (mut engine, _) = crate::client::Client::greeted("uci");
    engine.tell(&format!("setoption name BookFile value {}", desk.path("a.obk").display()));
    engine
}

#[test]
fn a_locked_book_is_passed_over() {
    let desk = Desk::with(&[("games.txt", "i3i4")]);
    let mut engine = engine_with_book(&desk);
    let editor = Connection::open(desk.path("a.obk")).unwrap();
    editor.execute_batch("BEGIN EXCLUSIVE").unwrap();
    // A wait would outlast the client's patience.
    for _ in 0..20 {
        assert!(engine.think("go depth 1").info[0].contains("another program has locked it"));
    }
    drop(editor);
    assert_eq!(engine.think("go depth 1").best(), "i3i4");
}

#[test]
fn a_book_move_that_checks_would_force_into_a_forfeit_is_not_played() {
    let game =
        "3a1kb2/4ac3/4b4/C4C1Np/2P3p2/PN2p4/1n3nc1P/4BA3/4A4/2B1K4 b moves f9e9 f6e6 e9f9 e6f6";
    let desk = Desk::with(&[("games.txt", &format!("{game} f8g8"))]);
    let answer =
        engine_with_book(&desk).think(format!("position fen {game}\nbanmoves f9e9\ngo depth 2"));
    assert_ne!(answer.best(), "f8g8");
}
