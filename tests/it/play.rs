//! `chuhe play` through a pipe.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

pub const PEOPLE: &str = "--opponent=human";

pub struct Transcript {
    pub out: String,
    pub errors: String,
    pub code: i32,
}

impl Transcript {
    #[track_caller]
    pub fn assert_says(&self, lines: &[&str]) -> &Self {
        let mut rest = self.out.lines();
        for line in lines {
            assert!(rest.any(|said| said == *line), "no {line:?} in\n{}{}", self.out, self.errors);
        }
        assert_eq!(self.code, 0);
        self
    }
}

/// In English, with `folder` as the working folder and the place of the kept game.
fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe"));
    command.arg("play").args(arguments).current_dir(folder);
    command.env("CHUHE_AUTOSAVE", folder.join("kept.json"));
    command.env("CHUHE_LIBRARY", folder.join("library.db"));
    command.envs(["LANGUAGE", "LC_ALL"].map(|name| (name, "en_US.UTF-8")));
    if cfg!(not(target_os = "linux")) && !arguments.contains(&"--lang=zh") {
        command.arg("--lang=en");
    }
    command
}

fn transcript(command: Command, input: &[u8]) -> Transcript {
    let output = assert_cmd::Command::from_std(command).write_stdin(input).output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Transcript { out, errors, code: output.status.code().unwrap() }
}

/// Semicolons part the lines of `script`.
pub fn play_in(folder: &Path, arguments: &[&str], script: &str) -> Transcript {
    transcript(command(folder, arguments), script.replace(';', "\n").as_bytes())
}

fn play(arguments: &[&str], script: &str) -> Transcript {
    play_in(tempfile::tempdir().unwrap().path(), arguments, script)
}

#[test]
fn two_people_play_to_mate_in_mixed_notations() {
    let game = play(&[PEOPLE], "炮二平五;C2=5;e2e6;士4进5;C8=5;h9i7;e6e4;a6a5;quit;i3i4");
    game.assert_says(&["1. Red C2=5 (h2e2)", "2. Black A4+5 (d9e8)", "4. Black P1+1 (a6a5)"]);
    assert!(game.errors.is_empty() && !game.out.contains("i3i4"), "{}", game.errors);

    let mate = play(&[PEOPLE, "--fen=3k5/R8/9/9/9/9/9/9/9/1R2K4 w"], "b0b9;d9d8");
    mate.assert_says(&["1-0 Red wins by checkmate"]);
    assert_eq!(mate.errors, "the game is over\n");
}

#[test]
fn every_ending_is_printed_with_its_reason() {
    let checks = "a8a9;d9d8;a9a8;d8d9;a8a9;d9d8;a9a8";
    let shuffle = "h0g2;h9g7;g2h0;g7h9";
    let lone_chariot = "--fen=3k5/R8/9/9/9/9/9/9/9/4K4 w";
    for (flag, script, result) in [
        ("--latin", "resign", "0-1 Black wins by resignation"),
        ("--latin", "h2e2;resign", "1-0 Red wins by resignation"),
        ("--latin", "draw;decline;draw;h2e2;accept", "1/2-1/2 Draw by agreement"),
        ("--latin", &format!("{shuffle};{shuffle}"), "1/2-1/2 Draw by repetition"),
        ("--move-limit=3", shuffle, "1/2-1/2 Draw by move limit"),
        ("--fen=3k5/9/9/9/9/9/9/9/4p4/4K4 w", "e0e1", "1/2-1/2 Draw by dead material"),
        (lone_chariot, "a8b8", "1-0 Red wins: Black has no legal move"),
        (
            lone_chariot,
            &format!("{checks};a9a8;d8d9"),
            "0-1 Black wins: Red loses by perpetual check",
        ),
        (lone_chariot, &format!("{checks};d8d9"), "0-1 Black wins: Red loses by perpetual check"),
        ("--lang=zh", "认输", "0-1 黑方胜：红方认输"),
    ] {
        play(&[PEOPLE, flag], script).assert_says(&[result]);
    }
    let warned = play(&[PEOPLE, lone_chariot], checks);
    warned.assert_says(&["Red R9+1: check", "Red: perpetual check. Black: allowed"]);
    assert!(warned.errors.contains("would lose by perpetual check") && !warned.out.contains("0-1"));
}

#[test]
fn a_flag_falls_while_nothing_is_typed() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command(folder.path(), &["--clock=0.002+5"]);
    let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "0-1 Black wins on time"));
    assert!(game.wait().unwrap().success());
}

#[test]
fn a_refused_line_says_why_and_changes_nothing() {
    let fen = "4k4/9/9/9/9/9/9/4N4/9/1NB1K4 w - - 0 1";
    let script =
        "b0d1;e2d4;e9e8;车一进一;a5a6;blah;undo;redo;undo x;moves z9;level 3;accept;hint 1;new 9/9";
    let game = play(&[PEOPLE, "--fen", fen], &format!("{script};fen"));
    game.assert_says(&[fen]);
    let reasons =
        ["horse's leg", "generals would face", "Red's turn", "no Red chariot", "no piece"];
    assert_eq!(game.errors.lines().count(), script.split(';').count(), "{}", game.errors);
    for (line, reason) in game.errors.lines().zip(reasons) {
        assert!(line.starts_with("illegal move") && line.contains(reason), "{line}");
    }
    let in_check = play(&[PEOPLE, "--lang=zh", "--fen=3k5/9/9/9/4r4/9/9/9/9/R3K4 w"], "a0a1");
    assert_eq!(in_check.errors, "仍被将军，必须应将\n");
    assert!(in_check.out.contains("!帥!"));
}

#[test]
fn odd_bytes_are_survived() {
    let folder = tempfile::tempdir().unwrap();
    let gbk = encoding_rs::GBK.encode("马８进７\r\n").0;
    let input =
        [b"\xef\xbb\xbfH2-E2\r\n\n\xff\x1b[2J\0\n", &[b'x'; 200_000][..], b"\n", &gbk].concat();
    let game = transcript(command(folder.path(), &[PEOPLE]), &input);
    game.assert_says(&["1. Red C2=5 (h2e2)", "1. Black H8+7 (h9g7)"]);
    assert!(game.errors.lines().count() == 2 && !game.errors.contains('\x1b'), "{}", game.errors);
}

#[test]
fn the_engine_replies_hints_and_is_taken_back() {
    let game = play(&["--level=easy", "--time=20"], "h2e2;hint;undo;fen;moves b0");
    let start = format!("{} w - - 0 1", crate::client::START);
    game.assert_says(&["1. Red C2=5 (h2e2)", &start, "H8+9 (b0a2), H8+7 (b0c2)"]);
    assert!(game.out.contains("\n1. Black ") && game.out.contains("\nHint: "));
    assert!(game.out.contains("<傌>") && game.errors.is_empty());
}

#[test]
fn ones_own_side_is_at_the_bottom() {
    let game = play(&["--side=black", "--level=1", "--latin", "--handicap=two-horses"], "");
    game.assert_says(&[
        "  Red   chuhe, level 1",
        "   i   h   g   f   e   d   c   b   a  ",
        "* Black person",
    ]);
    assert!(game.out.is_ascii() && !game.out.contains(" H ") && game.out.contains(" h "));
}

#[test]
fn engines_play_to_the_end_and_a_seed_repeats_their_game() {
    let [first, again, other] = ["1", "1", "2"].map(|seed| {
        play(&["--watch=0", "--level=5", "--time=60000", "--no-autosave", "--seed", seed], "").out
    });
    assert!(first == again && first != other);
    assert!(first.lines().last().unwrap().starts_with("0-1 Black wins"), "{first}");
}

#[test]
fn colour_is_only_for_terminals_or_when_asked_for() {
    assert!(!play(&[], "").out.contains('\x1b'));
    assert!(play(&["--color=always"], "").out.contains('\x1b'));
}

#[cfg(target_os = "linux")]
#[test]
fn the_locale_chooses_language_and_notation() {
    let folder = tempfile::tempdir().unwrap();
    for (locale, line) in
        [("zh_CN.UTF-8", "1. 红方 马二进三 (h0g2)"), ("zh_TW", "1. 红方 馬二進三 (h0g2)")]
    {
        let mut command = command(folder.path(), &[PEOPLE]);
        command.env_remove("LANGUAGE").env("LC_ALL", locale);
        transcript(command, b"h0g2").assert_says(&[line, "黑方走棋"]);
    }
}

#[test]
fn bad_usage_and_bad_data_have_their_exit_codes() {
    for flag in
        ["--level=21", "--clock=0", "--clock=nan", "--clock=5+-1", "--clock=1e30", "--side=x"]
    {
        assert_eq!(play(&[flag], "").code, 2, "{flag}");
    }
    assert_eq!(play(&["--resume", "--level=3"], "").code, 2);
    for flag in ["--fen=9/9", "--load=absent.pgn", "--resume"] {
        let game = play(&[flag], "");
        assert_eq!((game.code, game.out.as_str()), (1, ""), "{flag}");
    }
}
