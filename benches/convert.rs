//! Games a second through the reader and each writer, on one thread.

use std::hint::black_box;
use std::time::Instant;

use chuhe::{Format, Game, Notation, Reader, Record};
use rand::SeedableRng;
use rand::prelude::{IndexedRandom, StdRng};

const GAMES: usize = 10_000;
const PLIES: usize = 100;

fn random_game(rng: &mut StdRng) -> Record {
    let mut game = Game::default();
    for _ in 0..PLIES {
        let Some(&mv) = game.position().legal_moves().choose(rng) else { break };
        game.play(mv).expect("the move is legal");
    }
    let mut record = Record::from(&game);
    for (name, value) in [("Event", "全国象棋个人赛"), ("Red", "红方"), ("Black", "黑方")]
    {
        record.set_tag(name, value);
    }
    record
}

fn main() {
    let mut rng = StdRng::seed_from_u64(1);
    let games: Vec<_> = (0..GAMES).map(|_| random_game(&mut rng)).collect();
    let pgn = |notation| games.iter().map(|game| game.to_pgn(notation)).collect::<String>();
    let chinese = pgn(Notation::Chinese);
    let inputs = [
        ("Chinese, UTF-8", chinese.clone().into_bytes()),
        ("Chinese, GBK", encoding_rs::GBK.encode(&chinese).0.into_owned()),
        ("ICCS", pgn(Notation::Iccs).into_bytes()),
    ];
    for (name, file) in inputs {
        for format in [Format::Pgn(Notation::Chinese), Format::Json, Format::Xqf, Format::DhtmlXq] {
            let start = Instant::now();
            for game in Reader::new(&file[..]) {
                black_box(game.expect("we wrote the game").to_bytes(format));
            }
            let rate = GAMES as f64 / start.elapsed().as_secs_f64();
            println!("{name:15} to {:13}{rate:8.0} games/s", format!("{format:?}"));
        }
    }
}
