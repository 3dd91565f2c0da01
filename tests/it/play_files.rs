//! Saving, loading and resuming in `chuhe play`.

use std::fs;

use chuhe::Record;

use crate::play::{PEOPLE, play_in};

#[test]
fn a_saved_game_loads_in_each_format() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a game.pgn", "game.XQF", "game.ubb", "game.json"] {
        play_in(folder.path(), &[PEOPLE], &format!("h2e2;comment 中炮;h9g7;resign;save {name}"));
        let record = Record::from_bytes(&fs::read(folder.path().join(name)).unwrap()).unwrap();
        assert_eq!((record.main_line().count(), record.result()), (2, "0-1"), "{name}");
        let game = play_in(folder.path(), &[PEOPLE], &format!("load '{name}';history;undo"));
        game.assert_says(&["Result: 0-1", "  1. C2=5      H8+7", "中炮"]);
    }
    play_in(folder.path(), &[], "save;save")
        .assert_says(&["Saved to chuhe-1.pgn", "Saved to chuhe-2.pgn"]);
}

#[test]
fn a_bad_file_leaves_the_game_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("two.pgn"), "1. c3c4 *\n[Red \"B\"]\n1. h2h8 *").unwrap();
    let script =
        "h2e2;load absent;load .;load two.pgn 2;load two.pgn 3;save no/such.pgn;save .;history";
    let game = play_in(folder.path(), &[PEOPLE], script);
    game.assert_says(&["  1. C2=5"]);
    assert_eq!(game.errors.lines().filter(|line| line.starts_with("cannot ")).count(), 6);
}

#[test]
fn a_file_cannot_send_escape_codes() {
    let folder = tempfile::tempdir().unwrap();
    let json = r#"{"tags":{"Red":"A\u001b]0;x\u0007\u202e","Event":"\u009b2J"},
        "start_fen":"3k5/9/9/9/9/9/9/9/R8/4K4 w","comment":"\u001b[31mred\u0008"}"#;
    fs::write(folder.path().join("game.json"), json.replace('\n', "")).unwrap();
    let game = play_in(folder.path(), &[PEOPLE, "--load=game.json"], "load \x1b[2J");
    assert!(game.out.contains("Red: A") && game.out.contains("[31mred"), "{}", game.errors);
    let is_tame = |c: char| c == '\n' || !c.is_control() && c != '\u{202e}';
    assert!((game.out + &game.errors).chars().all(is_tame));
}

#[test]
fn an_interrupted_game_goes_on_with_its_settings() {
    let folder = tempfile::tempdir().unwrap();
    let play = |arguments: &[&str], script| play_in(folder.path(), arguments, script);
    play(&[PEOPLE, "--clock=600"], "h2e2;h9g7");
    // Neither a game in which only the engine has moved nor an unkept one displaces it.
    play(&["--side=black", "--level=0"], "");
    play(&[PEOPLE, "--no-autosave"], "c3c4");
    let resumed = play(&["--resume"], "h0g2;history");
    resumed.assert_says(&["  1. C2=5      H8+7", "  2. H2+3"]);
    assert!(resumed.out.contains("Black person") && resumed.out.matches(':').count() > 4);
    play(&[PEOPLE], "c3c4;restore;history;restore;history;new;restore;history").assert_says(&[
        "  2. H2+3",
        "  1. P7+1",
        "  1. P7+1",
    ]);
}

#[test]
fn a_file_that_is_no_kept_game_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("kept.json");
    fs::write(&kept, r#"{"version":99}"#).unwrap();
    let game = play_in(folder.path(), &[PEOPLE], "h2e2;h9g7");
    assert_eq!((game.code, game.errors.matches("version 99").count()), (0, 1));
    assert_eq!(play_in(folder.path(), &["--resume"], "").code, 1);
    assert_eq!(fs::read_to_string(kept).unwrap(), r#"{"version":99}"#);
}
