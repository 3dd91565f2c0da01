//! The state machine, driven with a clock of our own.

mod random;
mod stored;

use std::time::Duration;

use chuhe_core::board::{Color, Move};
use chuhe_core::notation::Notation;
use chuhe_engine::search::level::Level;
use chuhe_engine::search::{Control, Engine};
use chuhe_record::{NodeId, Record};
use web_time::Instant;

use crate::*;

const PEOPLE: [Seat; 2] = [Seat::Person; 2];
const ENGINE: Seat = Seat::Engine(Level::EASY);

struct Bench {
    session: Session,
    now: Instant,
}

impl Bench {
    /// With a minute each, and two seconds a move.
    fn new(seats: [Seat; 2]) -> Self {
        let [base, increment] = [60, 2].map(Duration::from_secs);
        let time_control = Some(TimeControl { base, increment });
        let think_time = Duration::from_millis(1);
        Self::with(Settings { seats, time_control, think_time, ..Settings::default() })
    }

    fn at(fen: &str, seats: [Seat; 2]) -> Self {
        let start = Start::Position(fen.parse().unwrap());
        Self::with(Settings { seats, start, ..Settings::default() })
    }

    fn with(settings: Settings) -> Self {
        let now = Instant::now();
        Self { session: Session::new(settings, 1, now), now }
    }

    fn attempt(&mut self, intent: Intent) -> Result<(), Refusal> {
        self.session.apply(intent, self.now)
    }

    fn apply(&mut self, intent: Intent) {
        self.attempt(intent).unwrap();
    }

    fn play(&mut self, moves: &str) {
        moves.split(' ').for_each(|text| self.apply(Intent::Move(mv(text))));
    }

    fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        self.session.tick(self.now);
    }

    fn search(&self) -> Answer {
        self.session.request(self.now).unwrap().run(&mut Engine::new(), &Control::new())
    }

    fn answer(&mut self) {
        assert!(self.session.deliver(&self.search(), self.now));
    }

    fn seconds(&self) -> [u64; 2] {
        self.session.time_left(self.now).unwrap().map(|left| left.as_secs())
    }

    fn plies(&self) -> usize {
        self.session.game().moves().len()
    }

    fn move_text(&self) -> String {
        let pgn = self.session.to_record().to_pgn(Notation::Iccs).to_lowercase();
        let words =
            pgn.lines().filter(|line| !line.starts_with('[')).flat_map(str::split_whitespace);
        words.map(|word| word.replace('-', "")).collect::<Vec<_>>().join(" ")
    }
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}

#[test]
fn clocks_run_pause_gain_and_go_back() {
    let mut bench = Bench::new(PEOPLE);
    bench.wait(10);
    bench.play("h2e2");
    bench.wait(5);
    bench.apply(Intent::Pause);
    bench.wait(1000);
    assert!(matches!(bench.attempt(Intent::Move(mv("h9g7"))), Err(Refusal::Paused)));
    bench.apply(Intent::Resume);
    assert_eq!(bench.seconds(), [52, 55]);
    bench.play("h9g7");
    bench.apply(Intent::Undo);
    assert_eq!(bench.seconds(), [52, 60]);
    bench.apply(Intent::Redo);
    assert_eq!(bench.seconds(), [52, 57]);
    assert_eq!(bench.session.deadline(), Some(bench.now + Duration::from_secs(52)));
}

#[test]
fn a_late_move_loses_on_time_and_undo_gives_the_time_back() {
    let mut bench = Bench::new(PEOPLE);
    bench.play("h2e2");
    bench.now += Duration::from_secs(60);
    assert!(matches!(bench.attempt(Intent::Move(mv("h9g7"))), Err(Refusal::GameOver)));
    assert_eq!(bench.session.ending(), Some(Ending::Time(Color::Black)));
    assert_eq!(bench.session.to_record().result(), "1-0");
    bench.apply(Intent::Undo);
    assert_eq!((bench.plies(), bench.seconds(), bench.session.ending()), (1, [62, 60], None));
}

#[test]
fn undo_and_redo_stop_at_the_persons_turn() {
    let mut bench = Bench::new([ENGINE, Seat::Person]);
    assert_eq!((bench.session.bottom(), bench.session.legal_moves()), (Color::Black, vec![]));
    bench.answer();
    assert!(!bench.session.can_undo());
    bench.play("a9a8");
    bench.apply(Intent::Undo);
    assert_eq!((bench.plies(), bench.session.ticket()), (1, None));
    bench.apply(Intent::Redo);
    bench.answer();
    bench.apply(Intent::Undo);
    assert_eq!(bench.plies(), 1);
    bench.apply(Intent::Redo);
    assert_eq!((bench.plies(), bench.session.can_redo()), (3, false));
}

#[test]
fn an_answer_is_stale_once_the_game_has_changed() {
    let changes = [
        vec![Intent::Undo],
        vec![Intent::Undo, Intent::Redo],
        vec![Intent::Pause, Intent::Resume],
        vec![Intent::Restart, Intent::Move(mv("h2e2"))],
        vec![Intent::Resign],
        vec![Intent::Analyse],
        vec![Intent::GoTo(NodeId::ROOT)],
        vec![Intent::Sit(Color::Black, Seat::Engine(Level::HARD))],
    ];
    for change in changes {
        let mut bench = Bench::new([Seat::Person, ENGINE]);
        bench.play("h2e2");
        let answer = bench.search();
        change.iter().for_each(|intent| bench.apply(intent.clone()));
        assert!(!bench.session.deliver(&answer, bench.now), "{change:?}");
    }
    let mut bench = Bench::new([ENGINE; 2]);
    let answer = bench.search();
    bench.apply(Intent::Comment(NodeId::ROOT, "No reason to think again.".into()));
    assert!(bench.session.deliver(&answer, bench.now));
    assert!(!bench.session.deliver(&answer, bench.now));
}

#[test]
fn a_chase_is_warned_of_twice_and_explained_in_both_languages() {
    let mut bench = Bench::at("3k5/9/c8/1R7/9/9/9/9/9/4K4 w", PEOPLE);
    bench.play("b6a6 a7b7 a6b6 b7a7 b6a6 a7b7");
    let Err(Refusal::Forfeits(warning)) = bench.attempt(Intent::Move(mv("a6b6"))) else { panic!() };
    assert_eq!((warning.reply, bench.plies()), (Some(mv("b7a7")), 6));
    let english = explain_ruling(&warning.game, Language::English, Notation::Iccs);
    assert_eq!(
        english[0],
        "Red b6a6: the chariot on file 9 chases the cannon on file 1 (it is unprotected)"
    );
    assert_eq!(english[4..], ["Red: perpetual chase. Black: allowed"]);
    let chinese = explain_ruling(&warning.game, Language::Chinese, Notation::Chinese);
    assert_eq!(chinese[0], "红方 车八平九：9 路车捉 1 路炮（无根子）");

    let mut bench = Bench::at("3k5/9/c8/R8/9/9/9/9/9/4K4 b", PEOPLE);
    bench.play("a7b7 a6b6 b7a7 b6a6 a7b7 a6b6 b7a7");
    let Err(Refusal::Forfeits(warning)) = bench.attempt(Intent::Move(mv("b6a6"))) else { panic!() };
    assert_eq!(warning.reply, None);
    bench.apply(Intent::Insist(warning.mv));
    assert_eq!(bench.session.status().words(Language::Chinese), "黑方胜：红方长捉判负");
}

#[test]
fn the_engine_takes_a_draw_only_when_it_has_no_better() {
    for (fen, accepts) in
        [("3k5/9/9/9/9/9/9/9/R8/4K4 w", true), ("3k5/r8/9/9/9/9/9/9/9/4K4 w", false)]
    {
        let mut bench = Bench::at(fen, [Seat::Person, ENGINE]);
        bench.apply(Intent::OfferDraw);
        assert!(matches!(bench.attempt(Intent::AcceptDraw), Err(Refusal::NoDrawOffer)));
        bench.answer();
        assert_eq!(bench.session.ending(), accepts.then_some(Ending::Agreement), "{fen}");
        assert_eq!(bench.session.draw_declined(), !accepts);
    }
}

#[test]
fn an_offer_stands_until_the_other_side_moves() {
    let mut bench = Bench::new(PEOPLE);
    bench.apply(Intent::OfferDraw);
    bench.play("h2e2");
    assert_eq!(bench.session.draw_offer(), Some(Color::Red));
    bench.play("h9g7");
    assert_eq!(bench.session.draw_offer(), None);
}

#[test]
fn play_replaces_the_main_line_and_analysis_adds_to_it() {
    let mut bench = Bench::new(PEOPLE);
    bench.play("h2e2 h9g7");
    bench.apply(Intent::Undo);
    assert_eq!(bench.move_text(), "1. h2e2 *");
    bench.play("b9c7");
    assert_eq!(bench.move_text(), "1. h2e2 b9c7 (1... h9g7) *");

    bench.apply(Intent::Analyse);
    bench.apply(Intent::GoTo(NodeId::ROOT));
    bench.play("c3c4");
    let node = bench.session.node();
    let number = bench.session.number_of(node).unwrap();
    bench.apply(Intent::Comment(node, "quiet".into()));
    assert!(bench.move_text().starts_with("1. h2e2 (1. c3c4 {quiet})"));
    bench.apply(Intent::Promote(node));
    assert!(bench.move_text().starts_with("1. c3c4 {quiet} (1. h2e2"));
    assert_eq!(bench.session.node_numbered(number), Some(node));
    bench.apply(Intent::Delete(node));
    assert_eq!((bench.plies(), bench.session.node_numbered(number)), (0, None));
    assert!(matches!(bench.attempt(Intent::GoTo(node)), Err(Refusal::NoSuchNode)));
}

#[test]
fn looking_back_holds_the_engine_and_keeps_the_result() {
    let mut bench = Bench::new([Seat::Person, ENGINE]);
    bench.play("h2e2");
    let first = bench.session.node();
    bench.answer();
    bench.apply(Intent::Resign);
    bench.apply(Intent::GoTo(first));
    assert_eq!((bench.session.status(), bench.session.running_clock()), (Status::Browsing, None));
    let record = bench.session.to_record();
    assert_eq!((record.result(), record.main_line().count()), ("0-1", 2));
    bench.apply(Intent::Resume);
    assert_eq!(bench.session.status(), Status::Thinking(Color::Black));
}

#[test]
fn a_loaded_result_stands_until_play_goes_on() {
    let mut bench = Bench::new(PEOPLE);
    bench.apply(Intent::Load(Record::from_bytes(b"1. h2e2 h9g7 0-1").unwrap().into()));
    assert_eq!(bench.session.to_record().result(), "0-1");
    bench.play("h0g2");
    assert_eq!(bench.move_text(), "1. h2e2 h9g7 2. h0g2 *");
}

#[test]
fn the_engine_gives_the_odds_whichever_side_the_toss_gives_it() {
    let start = Start::Handicap(Handicap::Horse);
    let mut bench = Bench::with(Settings { random_sides: true, start, ..Settings::default() });
    let mut seen = Vec::new();
    for _ in 0..20 {
        bench.apply(Intent::Restart);
        let side = bench.session.bottom();
        let missing = if side == Color::Red { "h9" } else { "b0" };
        assert_eq!(bench.session.position().piece_at(missing.parse().unwrap()), None);
        seen.push(side);
    }
    assert!(Color::ALL.iter().all(|side| seen.contains(side)));
    let pieces = Handicap::ALL.map(|odds| odds.position(Color::Black).occupied().len());
    assert_eq!(pieces, [31, 30, 31, 23]);
}
