//! `chuhe convert`.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

use crate::records::{ANNOTATED, main_line, read};

pub const MIXED: &str = "[Red \"a\"]\n1. h2e2 *\n[Red \"b\"]\n1. h2h8 *\n[Red \"c\"]\n1. c3c4 *\n";

/// A folder to run the program in.
pub struct Desk(TempDir);

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| fs::write(desk.path(name), text).unwrap());
        desk
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn file(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// The names in a folder, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_chuhe"));
        command.current_dir(self.0.path()).args(arguments.split(' '));
        command
    }

    /// Splits the arguments at spaces. Standard input holds one move.
    pub fn run(&self, arguments: &str) -> Run {
        let mut command = cargo_bin_cmd!("chuhe");
        command.current_dir(self.0.path()).args(arguments.split(' ')).write_stdin("炮二平五");
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Run {
            code: output.status.code().unwrap(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

#[test]
fn standard_input_converts_in_each_notation() {
    for (notation, text) in [("chinese", "1. 炮二平五"), ("wxf", "1. C2.5"), ("iccs", "1. H2-E2")]
    {
        let run = Desk::with(&[]).run(&format!("convert - --to pgn --notation {notation}"));
        assert!(
            run.code == 0 && run.stdout.contains(text) && run.stderr.is_empty(),
            "{}",
            run.stdout
        );
    }
}

#[test]
fn faults_are_named_and_the_rest_converts() {
    let run = Desk::with(&[("games.pgn", MIXED)]).run("convert absent.pgn games.pgn --to json");
    assert_eq!((run.code, run.stdout.lines().count()), (1, 2));
    for part in [
        "absent.pgn: ",
        "games.pgn: game 2, line 4: move 1",
        "in the way",
        "2 games read, 2 errors",
    ] {
        assert!(run.stderr.contains(part), "{}", run.stderr);
    }
}

#[test]
fn a_loss_is_a_warning_and_the_extension_names_the_format() {
    let desk = Desk::with(&[("a.pgn", ANNOTATED)]);
    let run = desk.run("convert a.pgn -o a.XQF");
    assert_eq!(run.stderr, "warning: a.pgn: game 1: XQF cannot hold marks such as ! and ?\n");
    assert!(run.code == 0 && desk.file("a.XQF").starts_with(b"XQ"));
}

#[test]
fn several_games_need_a_folder_for_xqf() {
    let desk = Desk::with(&[("games.pgn", MIXED)]);
    let run = desk.run("convert games.pgn -o one.xqf");
    assert!(
        run.code == 1 && run.stderr.contains("name a folder") && !desk.path("one.xqf").exists()
    );
    desk.run("convert games.pgn games.pgn --to xqf -o out/");
    assert_eq!(main_line(&read(desk.file("out/games-0003.xqf"))), "c3c4");
    assert_eq!(fs::read_dir(desk.path("out")).unwrap().count(), 4);
}

#[test]
fn no_file_is_replaced_at_a_loss() {
    let desk = Desk::with(&[("games.pgn", MIXED), ("empty.pgn", ""), ("good.pgn", "h2e2")]);
    for input in ["games.pgn", "empty.pgn"] {
        assert_eq!(desk.run(&format!("convert {input} -o ./games.pgn")).code, 1);
        assert_eq!(desk.file("games.pgn"), MIXED.as_bytes());
    }
    assert_eq!(desk.run("convert good.pgn -o good.pgn").code, 0);
    assert!(desk.file("good.pgn").starts_with(b"[Game"));
}

#[test]
fn bad_usage_exits_with_2() {
    for arguments in ["convert -", "convert --to pgn", "convert - --to doc", "convert - -o a.doc"] {
        assert_eq!(Desk::with(&[]).run(arguments).code, 2, "{arguments}");
    }
}
