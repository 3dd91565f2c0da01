//! Xiangqi in a room.

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant, SystemTime};

use chuhe_core::{Color, Move, Notation};
use chuhe_engine::{Engine, Level, Net};
use chuhe_play::{
    Driver, Intent, Job, Language, Refusal, Seat, Session, Settings, Status, TimeControl, Words,
    explain_ruling,
};
use chuhe_record::Record;
use serde::{Deserialize, Serialize};

use super::game::{Game, MOST_MOVES, NO_HINTS, NOT_HERE, NOT_YOUR_TURN, Scene, Step, TOO_LONG};
use super::messages::{GameView, Occupant, RoomRequest, Text};
use crate::pages::{Names, Side, checked_point};
use crate::server::messages::Clocks;
use crate::server::view;

const HASH_MEBIBYTES: usize = 4;
const THINK_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Offer {
    Draw,
    TakeBack,
}

pub struct Xiangqi {
    session: Session,
    /// From 0. The first seat has Red in the even ones.
    round: usize,
    driver: Driver,
    jobs: Receiver<Job>,
    /// Between people: what awaits an answer, and what has been declined in this position.
    offer: Option<(usize, Offer)>,
    declined: Vec<(usize, Offer)>,
    /// A move that would lose by repetition, and was refused once.
    warned: Option<Move>,
}

#[derive(Serialize, Deserialize)]
pub struct Stored {
    session: String,
    round: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct XiangqiView {
    fen: String,
    /// By seat.
    sides: [Side; 2],
    last: Option<String>,
    check: Option<String>,
    legal: Vec<String>,
    hint: Option<String>,
    moves: Vec<Names>,
    status: Text,
    result: Option<&'static str>,
    ruling: Text,
    clocks: Option<Clocks>,
    offer: Option<(usize, Offer)>,
    /// The viewer's own offer.
    was_declined: bool,
    may_hint: bool,
    may_undo: bool,
}

impl Xiangqi {
    pub fn new(seconds: u32, increment: u32, now: Instant) -> Self {
        let [base, increment] =
            [seconds, increment].map(|it| Duration::from_secs(it.into()).min(TimeControl::LONGEST));
        let time_control = (seconds > 0).then_some(TimeControl { base, increment });
        let settings = Settings {
            seats: [Seat::Person; 2],
            time_control,
            think_time: THINK_TIME,
            ..Settings::default()
        };
        let mut session = Session::new(settings, rand::random(), now);
        // No time is lost before the players come.
        let _ = session.apply(Intent::Pause, now);
        Self::of(session, 0)
    }

    pub fn restore(Stored { session, round }: Stored, now: Instant) -> Result<Self, String> {
        Ok(Self::of(
            Session::restore(&session, rand::random(), now).map_err(|error| error.to_string())?,
            round,
        ))
    }

    fn of(session: Session, round: usize) -> Self {
        let (sender, jobs) = channel();
        let driver = Driver::new(true, move |job| drop(sender.send(job)));
        Self { session, round, driver, jobs, offer: None, declined: Vec::new(), warned: None }
    }

    fn side(&self, seat: usize) -> Color {
        Color::ALL[(seat + self.round) % 2]
    }

    fn apply(&mut self, intent: Intent, now: Instant) -> Result<(), Text> {
        self.session.apply(intent, now).map_err(|refusal| refusal.english().into())
    }

    fn make_move(&mut self, text: &str, now: Instant) -> Result<(), Text> {
        let mv: Move = text.parse().map_err(|_| NOT_HERE)?;
        if self.session.record().nodes().count() > MOST_MOVES {
            return Err(TOO_LONG.into());
        }
        let mover = self.turn();
        match self
            .session
            .apply(if self.warned == Some(mv) { Intent::Insist(mv) } else { Intent::Move(mv) }, now)
        {
            Err(Refusal::Forfeits(forfeit)) => {
                self.warned = Some(mv);
                return Err(format!(
                    "{}\nMake the move again to play it anyway.",
                    forfeit.english()
                )
                .into());
            }
            outcome => outcome.map_err(|refusal| refusal.english())?,
        }
        // An offer of a draw stands until the other side moves.
        self.offer.take_if(|&mut (seat, offer)| offer == Offer::TakeBack || Some(seat) != mover);
        (self.declined, self.warned) = (Vec::new(), None);
        Ok(())
    }

    fn has_moved(&self, seat: usize) -> bool {
        self.session.game().moves().len() > self.side(seat).index()
    }

    fn propose(&mut self, seat: usize, offer: Offer) -> Result<(), Text> {
        if self.declined.contains(&(seat, offer)) {
            return Err("that was declined; ask again after a move".into());
        } else if self.offer.is_some() {
            return Err("an offer awaits its answer".into());
        }
        self.offer = Some((seat, offer));
        Ok(())
    }

    fn answer(&mut self, seat: usize, accept: bool, now: Instant) -> Result<(), Text> {
        let (asker, offer) =
            self.offer.take_if(|(asker, _)| *asker != seat).ok_or("nothing has been offered")?;
        match (accept, offer) {
            (false, _) => self.declined.push((asker, offer)),
            (true, Offer::Draw) => [Intent::OfferDraw, Intent::AcceptDraw]
                .into_iter()
                .try_for_each(|it| self.apply(it, now))?,
            (true, Offer::TakeBack) => {
                self.apply(Intent::Undo, now)?;
                if self.turn() != Some(asker) {
                    self.apply(Intent::Undo, now)?;
                }
                (self.declined, self.warned) = (Vec::new(), None);
            }
        }
        Ok(())
    }
}

impl Game for Xiangqi {
    fn turn(&self) -> Option<usize> {
        (0..2).find(|&seat| !self.is_over() && self.side(seat) == self.session.position().turn())
    }

    fn is_over(&self) -> bool {
        self.session.ending().is_some()
    }

    fn has_begun(&self) -> bool {
        self.round > 0 || self.is_over() || self.has_moved(0)
    }

    fn act(&mut self, seat: usize, request: RoomRequest, scene: Scene) -> Result<(), Text> {
        let (now, is_alone) = (scene.now, scene.is_alone(seat));
        match request {
            _ if self.is_over() => Err("the game is over".into()),
            RoomRequest::Move { .. } | RoomRequest::Hint if self.turn() != Some(seat) => {
                Err(NOT_YOUR_TURN.into())
            }
            RoomRequest::Move { r#move } => self.make_move(&r#move, now),
            RoomRequest::Hint if is_alone => self.apply(Intent::Hint, now),
            RoomRequest::Hint => Err(NO_HINTS.into()),
            RoomRequest::Resign => self.apply(Intent::Concede(self.side(seat)), now),
            RoomRequest::Undo if !self.has_moved(seat) => Err("there is no move to undo".into()),
            RoomRequest::Undo if is_alone => self.apply(Intent::Undo, now),
            RoomRequest::Undo => self.propose(seat, Offer::TakeBack),
            RoomRequest::OfferDraw if is_alone => self.apply(Intent::OfferDraw, now),
            RoomRequest::OfferDraw => self.propose(seat, Offer::Draw),
            RoomRequest::Answer { accept } => self.answer(seat, accept, now),
            _ => Err(NOT_HERE.into()),
        }
    }

    fn step(&mut self, scene: Scene) -> Step {
        let (now, revision) = (scene.now, self.session.revision());
        for seat in 0..2 {
            let level = scene
                .computer(seat)
                .map(|level| [Level::EASY, Level::NORMAL, Level::HARD][level as usize]);
            let (side, wanted) = (self.side(seat), level.map_or(Seat::Person, Seat::Engine));
            if self.session.seat(side) != wanted {
                (self.offer, _) = (None, self.session.apply(Intent::Sit(side, wanted), now));
            }
        }
        if (self.session.status() == Status::Paused) == scene.is_running {
            let _ = self
                .session
                .apply(if scene.is_running { Intent::Resume } else { Intent::Pause }, now);
        }
        self.driver.step(&mut self.session, now);
        let run = |job: Job| {
            Box::new(move || job.run(&mut Engine::with(Net::embedded(), HASH_MEBIBYTES))) as _
        };
        Step {
            has_changed: self.session.revision() != revision,
            work: self.jobs.try_iter().last().map(run),
            due: now.checked_add(self.driver.patience(&self.session, now)),
        }
    }

    fn again(&mut self, now: Instant) {
        *self = Self::of(
            Session::new(self.session.settings().clone(), rand::random(), now),
            self.round + 1,
        );
    }

    fn view(&self, seat: Option<usize>, scene: Scene) -> GameView {
        let (session, position) = (&self.session, self.session.position());
        let (is_on_turn, mut before) =
            (seat.is_some() && seat == self.turn(), session.game().start().clone());
        let name = |mv| (Names::new(&before, mv), before.play_unchecked(mv)).0;
        let ruling =
            |language, notation| explain_ruling(session.game(), language, notation).join("\n");
        let is_alone = seat.is_some_and(|seat| scene.is_alone(seat));
        GameView::Xiangqi(XiangqiView {
            fen: position.to_string(),
            sides: [0, 1].map(|seat| self.side(seat).into()),
            last: session.last_move().map(|mv| mv.to_string()),
            check: checked_point(position),
            legal: if is_on_turn {
                session.legal_moves().iter().map(Move::to_string).collect()
            } else {
                Vec::new()
            },
            hint: session.hint().filter(|_| is_alone).map(|mv| mv.to_string()),
            moves: session.game().moves().map(name).collect(),
            status: session.status().english().into(),
            result: session.ending().map(|ending| ending.result()),
            ruling: Text(
                ruling(Language::English, Notation::Wxf),
                ruling(Language::Chinese, Notation::Chinese),
            ),
            clocks: view::clocks(session, scene.now),
            offer: self.offer.filter(|_| !self.is_over()),
            was_declined: is_alone && session.draw_declined()
                || self.declined.iter().any(|it| Some(it.0) == seat),
            may_hint: is_alone,
            may_undo: seat.is_some_and(|seat| self.has_moved(seat)),
        })
    }

    fn store(&self, now: Instant) -> serde_json::Value {
        serde_json::json!(Stored { session: self.session.store(now), round: self.round })
    }

    fn record(&self, seats: &[Occupant]) -> Option<Record> {
        let mut record =
            Some(self.session.to_record()).filter(|record| record.main_line().next().is_some())?;
        for (seat, occupant) in seats.iter().enumerate() {
            let side = self.side(seat).to_string();
            match occupant {
                Occupant::Person { name, .. } if !name.is_empty() => record.set_tag(&side, name),
                Occupant::Computer { .. } if record.tag(&side).is_none() => {
                    record.set_tag(&side, "chuhe")
                }
                _ => {}
            }
        }
        record.set_tag(
            "Date",
            humantime::format_rfc3339(SystemTime::now()).to_string()[..10].replace('-', "."),
        );
        record.set_tag("Round", (self.round + 1).to_string());
        Some(record)
    }
}
