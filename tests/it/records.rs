//! Editing a game tree, and what the other record tests share.

use chuhe::{Format, Game, Move, NodeId, Notation, Reader, Record};

pub const ANNOTATED: &str = include_str!("../samples/records/annotated.pgn");

pub fn read(file: impl AsRef<[u8]>) -> Record {
    let games: Vec<_> = Reader::new(file.as_ref()).collect();
    let context = || format!("{games:?} from {}", String::from_utf8_lossy(file.as_ref()));
    let [Ok(record)] = &games[..] else { panic!("{}", context()) };
    record.clone()
}

pub fn main_line(record: &Record) -> String {
    record.main_line().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
}

/// Each game's main line, or its error.
pub fn outcomes(file: impl AsRef<[u8]>) -> Vec<String> {
    let games = Reader::new(file.as_ref());
    games.map(|game| game.map_or_else(|error| error.to_string(), |game| main_line(&game))).collect()
}

#[track_caller]
pub fn assert_refused(file: impl AsRef<[u8]>, cause: &str) {
    let error = Record::from_bytes(file.as_ref()).unwrap_err().to_string();
    assert!(error.contains(cause), "{error}");
}

fn moves(text: &str) -> impl Iterator<Item = Move> {
    text.split(' ').map(|mv| mv.parse().unwrap())
}

#[test]
fn the_samples_are_read_and_written_exactly() {
    let json = include_str!("../samples/records/annotated-v1.json");
    assert_eq!(read(json).to_pgn(Notation::Chinese), ANNOTATED);
    assert_eq!(read(ANNOTATED).to_bytes(Format::Json), (json.into(), vec![]));
}

#[test]
fn variations_are_added_promoted_and_deleted() {
    let mut record = Record::default();
    let first = record.add_line(NodeId::ROOT, moves("h2e2 h9g7")).unwrap();
    let second = record.add_line(NodeId::ROOT, moves("h2e2 h7e7 h0g2")).unwrap();
    assert_eq!((record.nodes().count(), main_line(&record).as_str()), (5, "h2e2 h9g7"));
    record.promote(second);
    assert_eq!(main_line(&record), "h2e2 h7e7 h0g2");
    record.delete(record.parent(second).unwrap());
    assert_eq!(record, read("h2e2 h9g7"));
    assert_eq!(record.position(first).move_number(), 2);
    record.delete(NodeId::ROOT);
    assert_eq!(record, Record::default());
}

#[test]
fn a_variation_that_ignores_check_is_kept_out_of_sight() {
    let fen = "[FEN \"3k5/9/9/9/9/9/9/9/R8/r3K4 w\"]";
    let mut record = read(format!("{fen} e0e1 (a1a2 {{Oops.}} a0e0 a2a9) (a1a0 d9d8 a0d0 d8d9)"));
    assert_eq!(record.nodes().count(), 5);
    assert!(record.to_pgn(Notation::Wxf).contains("(1. R9+1 {Oops.} 1... R1.5 2. R9+7)"));
    for format in [Format::Pgn(Notation::Chinese), Format::Xqf, Format::DhtmlXq, Format::Json] {
        assert_eq!(read(record.to_bytes(format).0), record, "{format:?}");
    }
    let main = record.children(NodeId::ROOT).next().unwrap();
    record.delete(main);
    assert_eq!(record, read(format!("{fen} a1a0 (a1a2 {{Oops.}} a0e0 a2a9) d9d8 a0d0 d8d9")));
}

#[test]
fn a_main_line_that_ignores_check_keeps_its_game() {
    let fen = "[FEN \"3k5/9/9/9/9/9/9/r8/1R7/4K4 b\"]";
    let mut record = read(format!("{fen} a2a0 (a2a1) b1b2 {{Oops.}} d9d8 b2b8"));
    assert_eq!(main_line(&record), "a2a0");
    for format in [Format::Pgn(Notation::Chinese), Format::Xqf, Format::DhtmlXq, Format::Json] {
        assert_eq!(read(record.to_bytes(format).0), record, "{format:?}");
    }
    record.add_line(NodeId::ROOT, moves("a2a0 e0e1")).unwrap();
    assert_eq!(record, read(format!("{fen} a2a0 (a2a1) e0e1 (b1b2 {{Oops.}} d9d8 b2b8)")));
}

#[test]
fn wxf_in_pgn_has_the_forms_that_other_programs_read() {
    let record = read("[FEN \"3k5/9/2P6/2P6/2P6/9/9/9/9/4K4 w\"] c6b6 d9d8 c7b7");
    let pgn = record.to_pgn(Notation::Wxf);
    assert!(pgn.contains("1. P..8 K4+1\n2. +P.8") && read(&pgn) == record, "{pgn}");
}

#[test]
fn an_illegal_line_adds_nothing() {
    let mut record = Record::default();
    assert!(record.add_line(NodeId::ROOT, moves("h2e2 h2e2")).is_err());
    assert_eq!(record, Record::default());
}

#[test]
fn a_finished_game_brings_its_result() {
    let mut game = Game::new("3k5/R8/9/9/9/9/9/9/9/1R2K4 w".parse().unwrap(), Default::default());
    game.play("b0b9".parse().unwrap()).unwrap();
    let record = read(Record::from(&game).to_pgn(Notation::Iccs));
    assert_eq!((record.result(), main_line(&record).as_str()), ("1-0", "b0b9"));
}

#[test]
fn the_deepest_tree_needs_no_stack() {
    // Every move of a long shuffle lies in a variation of the one before.
    let cycle = ["a0a1 (b0c2", "a9a8 (b9c7", "a0a1 (c2b0", "a9a8 (c7b9"];
    let pgn = cycle.repeat(2_500).join(" ") + &")".repeat(10_000);
    let check = move || {
        let record = read(pgn);
        assert_eq!(record.nodes().count(), 20_001);
        for format in [Format::Pgn(Notation::Wxf), Format::Xqf, Format::DhtmlXq, Format::Json] {
            assert!(read(record.to_bytes(format).0) == record, "{format:?}");
        }
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(check).unwrap().join().unwrap();
}
