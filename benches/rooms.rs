//! How soon a move reaches the opponent on loopback: `cargo bench --bench rooms -- [SECONDS]`.
//!
//! 200 rooms play a move a second each, while one watcher floods a room and another never reads.

#[path = "../tests/it/room_client.rs"]
mod room_client;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use chuhe::Game;
use rand::SeedableRng;
use rand::prelude::{IndexedRandom, StdRng};
use room_client::{Host, Socket};
use serde_json::json;

const ROOMS: u32 = 200;

/// The delay of each move.
fn play(mut players: [Socket; 2], start: Instant, seconds: u32, seed: u32) -> Vec<Duration> {
    let (mut game, mut rng) = (Game::default(), StdRng::seed_from_u64(seed.into()));
    let step = |ply: u32| {
        // A check or a repetition could end the game, or draw a warning.
        let is_safe = |&mv: &chuhe::Move| {
            let mut next = game.clone();
            next.play(mv).is_ok()
                && next.outcome().is_none()
                && game.moves().all(|earlier| earlier != mv)
        };
        let mv = *game
            .position()
            .legal_moves()
            .iter()
            .copied()
            .filter(is_safe)
            .collect::<Vec<_>>()
            .choose(&mut rng)?;
        game.play(mv).ok()?;
        thread::sleep(
            (start + Duration::from_secs(ply.into())).saturating_duration_since(Instant::now()),
        );
        let (mover, sent) = (ply as usize % 2, Instant::now());
        let shows_it = |news: &serde_json::Value| news["room"]["game"]["last"] == mv.to_string();
        players[mover].send(json!({"do": "move", "move": mv.to_string()}));
        players[1 - mover].until(shows_it);
        let delay = sent.elapsed();
        players[mover].until(shows_it);
        Some(delay)
    };
    (0..seconds).map_while(step).collect()
}

fn main() {
    let seconds = std::env::args().skip(1).find_map(|word| word.parse().ok()).unwrap_or(60);
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let host = Host::start(&folder.path().join("library.db"));
    let rooms: Vec<_> = (0..ROOMS).map(|_| host.open("xiangqi", &[1, 2])).collect();
    let players: Vec<_> =
        rooms.iter().map(|room| [1, 2].map(|who| host.visit(room, who))).collect();
    let (mut flooder, _deaf) = (host.visit(&rooms[0], 3), host.visit(&rooms[1], 4));
    let (start, is_done) = (Instant::now() + Duration::from_secs(1), AtomicBool::new(false));
    flooder.0.get_ref().set_write_timeout(Some(Duration::from_millis(100))).unwrap();
    let mut delays: Vec<_> = thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Relaxed) {
                if flooder.0.send(json!({"do": "hint"}).to_string().into()).is_err() {
                    thread::sleep(Duration::from_millis(1));
                }
            }
        });
        let begin = |(room, players)| {
            scope.spawn(move || {
                play(players, start + Duration::from_secs(1) * room / ROOMS, seconds, room)
            })
        };
        let games: Vec<_> = (0..).zip(players).map(begin).collect();
        let delays = games.into_iter().flat_map(|game| game.join().unwrap()).collect();
        is_done.store(true, Relaxed);
        delays
    });
    delays.sort();
    let [median, high, most] = [50, 99, 100].map(|share| delays[(delays.len() - 1) * share / 100]);
    println!(
        "{} moves: median {median:.1?}, 99th percentile {high:.1?}, slowest {most:.1?}",
        delays.len()
    );
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", host.process.id())).unwrap_or_default();
    status
        .lines()
        .filter_map(|line| line.strip_prefix("VmHWM:"))
        .for_each(|peak| println!("peak memory: {}", peak.trim()));
}
