//! Several processes on one library, and killing them.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use chuhe::{Game, Move, Notation, Record};
use rand::prelude::*;
use serde_json::json;
use tungstenite::Message;

use crate::library::{exported, said};
use crate::serve::Server;

fn random_game(rng: &mut StdRng, plies: usize) -> Game {
    let mut game = Game::default();
    while game.moves().len() < plies {
        // Without captures or checks, no game ends or draws a warning so soon.
        let position = game.position();
        let is_calm = |&mv: &Move| !position.is_capture(mv) && !position.after(mv).in_check();
        game.play(position.legal_moves().iter().copied().filter(is_calm).choose(rng).unwrap())
            .unwrap();
    }
    game
}

fn spawn(library: &Path, words: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe"));
    command
        .args(words)
        .env("CHUHE_LIBRARY", library)
        .env("CHUHE_AUTOSAVE", library.with_extension("json"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

/// Plays the moves in the terminal, and kills it at some moment. Returns how many it had shown.
fn kill_play(library: &Path, moves: &[Move], rng: &mut StdRng) -> usize {
    let mut play = spawn(library, &["play", "--opponent=human", "--lang=en", "--notation=iccs"]);
    moves.iter().for_each(|mv| writeln!(play.stdin.as_ref().unwrap(), "{mv}").unwrap());
    let lines = BufReader::new(play.stdout.take().unwrap()).lines().map_while(Result::ok);
    let mut shown = lines.filter(|line| line.contains(". Red ") || line.contains(". Black "));
    let before = shown.by_ref().take(rng.random_range(1..moves.len())).count();
    sleep(Duration::from_micros(rng.random_range(0..3000)));
    let _ = (play.kill(), play.wait());
    before + shown.count()
}

/// The same in the browser, where the kill comes with a move under way.
fn kill_serve(library: &Path, moves: &[Move], rng: &mut StdRng) -> usize {
    let (server, shown) = (Server::on(library), rng.random_range(1..moves.len()));
    let mut tab = server.tab();
    moves[..shown].iter().for_each(|mv| assert_eq!(tab.play(&mv.to_string()), None));
    assert!(tab.state["game"]["unsaved"].is_null());
    let last =
        json!({"do": "move", "fen": tab.state["game"]["fen"], "move": moves[shown].to_string()});
    tab.socket.send(Message::text(last.to_string())).unwrap();
    sleep(Duration::from_micros(rng.random_range(0..3000)));
    drop(server);
    shown
}

/// Each round kills an import, and a game that is played beside it. `CHUHE_KILL_ROUNDS` asks for more.
#[test]
fn kills_lose_no_move_that_was_shown() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), StdRng::seed_from_u64(5));
    let (library, mut shown) = (folder.path().join("library.db"), Vec::new());
    let rounds = std::env::var("CHUHE_KILL_ROUNDS").map_or(6, |rounds| rounds.parse().unwrap());
    for round in 0..rounds {
        let games: String = (0..400)
            .map(|_| Record::from(&random_game(&mut rng, 12)).to_pgn(Notation::Iccs))
            .collect();
        let file = folder.path().join("games.pgn");
        std::fs::write(&file, games).unwrap();
        let mut import = spawn(&library, &["library", "import", file.to_str().unwrap()]);
        let wait = Duration::from_millis(rng.random_range(0..250));
        let killer = std::thread::spawn(move || (sleep(wait), import.kill(), import.wait()));
        let moves: Vec<_> = random_game(&mut rng, 40).moves().collect();
        let count = [kill_play, kill_serve][round % 2](&library, &moves, &mut rng);
        shown.push(moves[..count].to_vec());
        let _ = killer.join().unwrap();
    }
    let check = rusqlite::Connection::open(&library).unwrap().query_row(
        "PRAGMA integrity_check",
        [],
        |row| row.get(0),
    );
    assert_eq!(check, Ok("ok".to_owned()));
    let kept: Vec<Vec<_>> =
        exported(folder.path()).iter().map(|game| game.main_line().collect()).collect();
    assert!(shown.iter().all(|moves| kept.iter().any(|line| line.starts_with(moves))));
    assert!(said(folder.path(), &["explore"]).starts_with(&format!("{} games", kept.len())));
}

#[test]
fn two_servers_on_one_game_see_each_others_moves() {
    let folder = tempfile::tempdir().unwrap();
    let servers = [(); 2].map(|()| Server::on(&folder.path().join("library.db")));
    let mut tabs = servers.each_ref().map(Server::tab);
    tabs[0].play("h2e2");
    tabs[1].ask(json!({"do": "open", "id": 1, "pause": false, "here": false}));
    assert_eq!(tabs[1].play("h9g7"), None);
    assert!(tabs[0].play("b9c7").unwrap().contains("changed"));
    assert_eq!(tabs[0].play("h0g2"), None);
    assert!(matches!(&exported(folder.path())[..], [game] if game.main_line().count() == 3));
}
