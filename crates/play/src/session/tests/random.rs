use chuhe_engine::search::Score;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};

use super::*;

fn any_intent(session: &Session, rng: &mut impl Rng) -> Intent {
    let node = *session.numbered.get_index(rng.random_range(0..session.numbered.len())).unwrap();
    let moves = session.position().legal_moves();
    match rng.random_range(0..60) {
        0..6 => Intent::Undo,
        6..9 => Intent::Redo,
        9..12 => Intent::GoTo(node),
        12 => Intent::Promote(node),
        13 => Intent::Delete(node),
        14 => Intent::Comment(node, "评注".into()),
        15 => Intent::Pause,
        16..20 => Intent::Resume,
        20 => Intent::Resign,
        21 => Intent::OfferDraw,
        22 => Intent::AcceptDraw,
        23 => Intent::Hint,
        24 => Intent::Analyse,
        25 | 26 => Intent::Play,
        27 => Intent::Sit(
            Color::ALL[rng.random_range(0..2)],
            *[Seat::Person, ENGINE].choose(rng).unwrap(),
        ),
        28 => Intent::Load(session.to_record().into()),
        29 => Intent::Study(session.to_record().into()),
        _ => Intent::Move(moves.choose(rng).copied().unwrap_or(mv("a0a1"))),
    }
}

#[test]
fn no_run_of_intents_puts_the_session_out_of_step() {
    for seed in 0..30 {
        let (mut rng, mut bench) = (Xoshiro256PlusPlus::seed_from_u64(seed), Bench::new(PEOPLE));
        for _ in 0..150 {
            bench.wait(if rng.random_ratio(1, 30) { 70 } else { 1 });
            let (before, intent) =
                (bench.session.store(bench.now), any_intent(&bench.session, &mut rng));
            if bench.attempt(intent).is_err() {
                assert_eq!(bench.session.store(bench.now), before);
            }
            let Bench { session, now } = &mut bench;
            if let Some(ticket) = session.ticket().filter(|_| rng.random()) {
                let mv = *session.position().legal_moves().choose(&mut rng).unwrap();
                assert!(session.deliver(&Answer { ticket, mv, score: Score::DRAW }, *now));
            }
            assert_eq!(*session.position(), session.record().position(session.node()));
            assert!(session.ending().is_none() || session.running_clock().is_none());
            let stored = session.store(*now);
            let restored = Session::restore(&stored, 0, *now).unwrap();
            assert_eq!((restored.store(*now), restored.status()), (stored, session.status()));
        }
    }
}
