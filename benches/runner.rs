//! What `chuhe match` costs a move. Its engines answer at once, and their time is counted too, as
//! are starting them and saving the games, so the figure is an upper bound.

#[path = "../tests/it/mock_engine.rs"]
mod mock_engine;

use std::process::{Command, Stdio};
use std::time::Instant;

const RUNS: usize = 5;

fn main() {
    if std::env::args().any(|argument| argument == "engine") {
        return mock_engine::main();
    }
    let mut costs: Vec<_> = (0..RUNS).map(|_| microseconds_a_move()).collect();
    costs.sort_by(f64::total_cmp);
    println!("{:.0} µs a move (the median of {costs:.0?})", costs[RUNS / 2]);
}

fn microseconds_a_move() -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let flags = "match -engine -engine -rounds 50 -openings plies=2 -pgnout file=games.pgn \
                 -each args=engine tc=60+1";
    let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe"));
    command
        .args(flags.split(' '))
        .arg(format!("cmd={}", std::env::current_exe().unwrap().display()));
    let started = Instant::now();
    assert!(command.current_dir(&folder).stdout(Stdio::null()).status().unwrap().success());
    let elapsed = started.elapsed();
    let games = chuhe::Reader::new(std::fs::File::open(folder.path().join("games.pgn")).unwrap());
    let moves: usize = games.map(|game| game.unwrap().main_line().count() - 2).sum();
    elapsed.as_secs_f64() * 1e6 / moves as f64
}
