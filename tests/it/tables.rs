//! `chuhe tables`.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use chuhe::{TableResult, Tables};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::corpus;

/// Version 1 of the format, with a horse against an advisor.
pub const SAMPLES: &str = "tests/samples/tables";
/// The longest win there, of 37 plies.
pub const HORSE_WINS: &str = "9/9/4ka3/9/9/9/9/9/9/5K2N w";

fn tables(folder: impl AsRef<Path>, words: &[&str]) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe"));
    command.arg("tables").args(words).arg("--dir").arg(folder.as_ref()).assert()
}

fn stdout(run: Assert) -> String {
    String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
}

fn stderr(run: Assert) -> String {
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

pub fn built(names: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    tables(&folder, &[&["build"], names].concat()).success();
    folder
}

pub fn probe(folder: impl AsRef<Path>, fen: &str) -> Value {
    serde_json::from_str(&stdout(tables(folder, &["probe", "--json", "--fen", fen]))).unwrap()
}

pub fn damage(path: &Path) {
    let mut bytes = fs::read(path).unwrap();
    let blocks = bytes.len() / 8..;
    bytes[blocks].iter_mut().for_each(|byte| *byte ^= 1);
    fs::write(path, bytes).unwrap();
}

#[test]
fn version_1_tables_open_whole() {
    assert_eq!(stdout(tables(SAMPLES, &["verify"])), "KNK: sound\nKNKA: sound\n");
    let found = probe(SAMPLES, HORSE_WINS);
    assert_eq!((&found["result"], &found["plies"]), (&json!("win"), &json!(37)));
    let wins = found["moves"].as_array().unwrap().iter().take_while(|it| it["result"] == "win");
    let plies: Vec<_> = wins.map(|it| it["plies"].as_u64().unwrap()).collect();
    assert!(plies[0] == 37 && plies.is_sorted(), "{found}");
}

#[test]
fn probe_says_when_the_move_limit_spoils_a_win() {
    let at = |counted: u64| probe(SAMPLES, &format!("{HORSE_WINS} - - {counted} 1"));
    let needed = at(0)["plies_to_capture"].as_u64().unwrap();
    assert!(needed < 37);
    assert_eq!([&at(120 - needed)["spoiled"], &at(121 - needed)["spoiled"]], [false, true]);
    let text = stdout(tables(SAMPLES, &["probe", "--fen", &format!("{HORSE_WINS} - - 119 1")]));
    assert!(text.starts_with("Red to move: win in 19, but the move limit draws first"), "{text}");
}

#[test]
fn a_second_build_makes_only_what_is_missing_or_damaged() {
    let folder = built(&["KABKN"]);
    fs::remove_file(folder.path().join("KNKB.chtb")).unwrap();
    damage(&folder.path().join("KNKA.chtb"));
    fs::write(folder.path().join(".chuhe-KNKB.chtb-left"), "half").unwrap();
    let log = stdout(tables(&folder, &["build", "KNKAB"]));
    let names: Vec<_> = log.lines().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(names, ["KNKB", "KNKA"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
    tables(&folder, &["verify"]).success();
}

#[test]
fn faults_are_named_and_no_foreign_file_is_replaced() {
    let folder = built(&["KNKA"]);
    damage(&folder.path().join("KNKA.chtb"));
    fs::write(folder.path().join("KRK.chtb"), "my notes").unwrap();
    for (words, code, cause) in [
        (&["probe", "--fen", HORSE_WINS][..], 1, "KNKA.chtb: the table is damaged"),
        (&["probe", "--fen", "3k5/9/9/9/9/9/9/9/P8/4K4 w"], 1, "bad FEN"),
        (&["probe", "--fen", "3k5/9/9/9/P8/9/9/9/9/4K4 w"], 1, "chuhe tables build KPK"),
        (&["verify"], 1, "2 tables did not pass"),
        (&["build", "KRKA"], 1, "KRK.chtb: not a chuhe table"),
        (&["build", "KCCAABBKCCAABB"], 1, "memory"),
        (&["build", "KQK"], 2, "'Q' is no piece"),
        (&["build", "KAK"], 2, "needs no table"),
    ] {
        let said = stderr(tables(&folder, words).code(code));
        assert!(said.contains(cause), "{said}");
    }
    assert_eq!(fs::read(folder.path().join("KRK.chtb")).unwrap(), b"my notes");
}

#[test]
#[ignore = "needs the corpus"]
fn the_longest_wins_of_the_corpus_are_found() {
    // The others take minutes without optimisation.
    let mut rows = corpus::rows("endgames.tsv");
    rows.retain(|row| !["KNPKAABB", "KRCKR"].contains(&&*row["ending"]));
    let folder = built(&rows.iter().map(|row| &*row["ending"]).collect::<Vec<_>>());
    let tables = Tables::open(&folder).unwrap();
    for row in &rows {
        let found = tables.probe(&row["example_fen"].parse().unwrap()).unwrap();
        assert_eq!(found.result(), TableResult::Win, "{row:?}");
        if !row["ending"].rsplit('K').next().unwrap().contains(['R', 'C', 'N', 'P']) {
            assert_eq!(found.plies(), row["longest_win_plies"].parse().ok(), "{row:?}");
        }
    }
}
