//! Running the program on the scripted engine of `mock_engine.rs`, in a scratch folder.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use chuhe::{Reader, Record};
use once_cell::sync::Lazy;

const CHUHE: &str = env!("CARGO_BIN_EXE_chuhe");

pub static ENGINE: Lazy<PathBuf> = Lazy::new(|| {
    let name = format!("mock-engine{}", std::env::consts::EXE_SUFFIX);
    let path = Path::new(CHUHE).with_file_name("examples").join(name);
    // `cargo test` builds examples, but `cargo test --test it` does not.
    if !path.exists() {
        let mut build = Command::new(env!("CARGO"));
        build.args(["build", "--example", "mock-engine"]);
        build.args((!cfg!(debug_assertions)).then_some("--release"));
        assert!(build.status().unwrap().success());
    }
    path
});

pub struct Folder(tempfile::TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// `line` is split as by a shell, and `MOCK` in it becomes the engine's path.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(CHUHE);
        let words = shlex::split(line).unwrap();
        command.args(words.iter().map(|word| word.replace("MOCK", ENGINE.to_str().unwrap())));
        command.current_dir(self.0.path());
        command
    }

    pub fn run(&self, line: &str) -> Run {
        let output = self.command(line).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Run { code: output.status.code(), out, err }
    }

    /// Runs [`duel`], which must succeed, and returns its output.
    pub fn play(&self, first: &str, second: &str, flags: &str) -> String {
        let Run { code, out, err } = self.run(&duel(first, second, flags));
        assert_eq!(code, Some(0), "{out}{err}");
        out
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    /// The games of `games.pgn`, by number.
    pub fn games(&self) -> Vec<Record> {
        let text = self.read("games.pgn");
        let mut games: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
        games.sort_by_key(|game| game.tag("GameNumber").unwrap().parse::<u32>().unwrap());
        games
    }

    pub fn tags(&self, name: &str) -> Vec<String> {
        self.games().iter().map(|game| game.tag(name).unwrap().to_owned()).collect()
    }
}

/// A match into `games.pgn` between mocks named A and B, with these arguments.
pub fn duel(first: &str, second: &str, flags: &str) -> String {
    format!(
        "match -each cmd=MOCK nodes=9 -engine name=A args='{first}' -engine name=B args='{second}' \
         -pgnout file=games.pgn {flags}"
    )
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[cfg(unix)]
pub fn send(signal: i32, child: &std::process::Child) {
    // SAFETY: no memory is involved, and the child is our own and unreaped.
    assert_eq!(unsafe { libc::kill(child.id().cast_signed(), signal) }, 0);
}

pub fn wait_until(holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}
