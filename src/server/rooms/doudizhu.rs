//! Dou Dizhu in a room. Only [`Doudizhu::view`] turns cards into a message.

use std::time::{Duration, Instant};

use chuhe_doudizhu::ai::Computer;
use chuhe_doudizhu::rules::{
    Action, Card, Deal, Phase, Play, Random, Rank, RuleError, Seat, Shown,
};
use chuhe_doudizhu::ui::refusal;
use chuhe_terminal::Language;
use rand::SeedableRng;
use serde::{Deserialize, Serialize};

use super::game::{Game, NOT_HERE, NOT_YOUR_TURN, Scene, Step, Thought};
use super::messages::{GameView, RoomRequest, Text};

const THINKING_TIME: Duration = Duration::from_millis(500);
/// So that people can follow a computer's turn, the dealing, and that nobody bid.
const TURN_PAUSE: Duration = Duration::from_millis(900);
const DEALING_PAUSE: Duration = Duration::from_millis(1600);

#[derive(Serialize, Deserialize)]
pub struct Doudizhu {
    deal: Deal,
    /// From 1, and 0 until every seat has been taken: nobody sees a card before that.
    number: u32,
    /// Of the deals before this one.
    scores: [i64; 3],
    /// For a person's turn; 0 is no limit.
    seconds: u32,
    #[serde(skip)]
    turn: Turn,
}

/// What starts afresh with each turn.
#[derive(Default)]
struct Turn {
    began: Option<Instant>,
    thought: Option<Thought<Option<Action>>>,
    /// The choices that a hint goes through, and how many times it has been asked for.
    hints: (Vec<Action>, usize),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DoudizhuView {
    number: u32,
    turns: usize,
    seats: Vec<PlaceView>,
    is_bidding: bool,
    landlord: Option<usize>,
    /// Empty until it is shown.
    kitty: Vec<String>,
    bid: u8,
    multiplier: i64,
    /// Whether the landlord won, and whether by a spring.
    outcome: Option<(bool, bool)>,
    /// For each rank from the 3 up, how many cards the viewer has not seen.
    unseen: Vec<u8>,
    /// Milliseconds, in a person's turn that has a limit.
    time_left: Option<u64>,
    /// On the viewer's turn.
    choices: Option<Choices>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlaceView {
    count: usize,
    /// The viewer's own, or anyone's once the deal is over.
    hand: Vec<String>,
    played: Vec<String>,
    /// A bid, or 0 for passing.
    said: Option<u8>,
    score: i64,
    /// What the deal has added to that.
    gain: i64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Choices {
    bids: Vec<u8>,
    may_pass: bool,
    may_play: bool,
    /// Its cards, which are none for a pass; its place, and among how many.
    hint: Option<(Vec<String>, usize, usize)>,
}

fn shuffled() -> Deal {
    Deal::shuffled(&mut Random::from_rng(&mut rand::rng()))
}

fn names(cards: &[Card]) -> Vec<String> {
    cards.iter().map(Card::to_string).collect()
}

fn refused(error: RuleError) -> Text {
    Text(refusal(error, Language::English), refusal(error, Language::Chinese))
}

impl Doudizhu {
    pub fn new(seconds: u32) -> Self {
        Self { deal: shuffled(), number: 0, scores: [0; 3], seconds, turn: Turn::default() }
    }

    fn redeal(&mut self) {
        self.scores = [0, 1, 2].map(|seat| self.scores[seat] + self.gains()[seat]);
        (self.deal, self.number, self.turn) = (shuffled(), self.number + 1, Turn::default());
    }

    fn gains(&self) -> [i64; 3] {
        if let Phase::Over(outcome) = self.deal.table().phase() { outcome.points } else { [0; 3] }
    }

    fn take_turn(&mut self, action: Action, cards: &[Card]) -> Result<(), Text> {
        self.deal.act(action, cards).map_err(refused)?;
        self.turn = Turn::default();
        Ok(())
    }

    /// Passing comes last. Against computers the best play is first; among people, the lowest.
    fn choices(&self, seat: usize, is_advised: bool) -> Vec<Action> {
        let view = self.deal.view(Seat::ALL[seat]);
        if is_advised {
            return Computer::new(0).suggestions(&view).unwrap_or_default();
        }
        let mut actions = view.legal_actions().unwrap_or_default();
        actions.sort_by_key(|action| match *action {
            Action::Play(play) => {
                (false, play.is_explosive(), play.top(), play.cards().len(), play.cards().bits())
            }
            _ => (true, false, Rank::default(), 0, 0),
        });
        actions
    }

    /// When this turn ends by itself.
    fn deadline(&self, scene: Scene) -> Option<Instant> {
        let limit = match self.turn() {
            None if self.deal.table().phase() == Phase::AllPassed => DEALING_PAUSE,
            Some(seat) if self.seconds > 0 && scene.computer(seat).is_none() => {
                Duration::from_secs(self.seconds.into())
            }
            _ => return None,
        };
        Some(self.turn.began? + limit)
    }

    /// Takes the turn of a computer that has decided, or of a person whose time is up.
    fn move_on(&mut self, scene: Scene) -> bool {
        let is_late = self.deadline(scene).is_some_and(|deadline| deadline <= scene.now);
        let Some(seat) = self.turn() else { return is_late.then(|| self.redeal()).is_some() };
        let action = if is_late {
            let choices = self.choices(seat, false);
            choices.iter().find(|&&it| it == Action::Pass).or(choices.first()).copied()
        } else {
            scene
                .computer(seat)
                .and(self.turn.thought.as_ref())
                .and_then(|thought| thought.answer(scene.now)?)
        };
        action.is_some_and(|action| self.take_turn(action, &[]).is_ok())
    }

    fn place(&self, place: Seat, viewer: Option<usize>) -> PlaceView {
        let (deal, index, is_dealt) = (&self.deal, place.index(), self.number > 0);
        let is_visible = is_dealt && (viewer == Some(index) || self.is_over());
        // A seat's last turn is cleared away when its next one comes.
        let shown = if self.turn() == Some(index) { &Shown::Nothing } else { deal.shown(place) };
        PlaceView {
            count: if is_dealt { deal.hand(place).len() } else { 0 },
            hand: if is_visible { names(deal.hand(place)) } else { Vec::new() },
            played: if let Shown::Cards(cards) = shown { names(cards) } else { Vec::new() },
            said: match shown {
                Shown::Bid(bid) => Some(*bid),
                Shown::NoBid if deal.table().landlord().is_some() => None,
                Shown::NoBid | Shown::Pass => Some(0),
                _ => None,
            },
            score: self.scores[index] + self.gains()[index],
            gain: self.gains()[index],
        }
    }

    fn choices_view(&self, seat: usize) -> Choices {
        let (actions, (hints, asked)) = (self.choices(seat, false), &self.turn.hints);
        let hint = asked.checked_sub(1).map(|asked| asked % hints.len()).map(|index| {
            let wanted = if let Action::Play(play) = hints[index] {
                play.cards()
            } else {
                Default::default()
            };
            (
                names(&Card::pick(self.deal.hand(Seat::ALL[seat]).iter().rev().copied(), wanted)),
                index + 1,
                hints.len(),
            )
        });
        Choices {
            bids: actions
                .iter()
                .filter_map(|it| if let Action::Bid(bid) = it { Some(*bid) } else { None })
                .collect(),
            may_pass: actions.contains(&Action::Pass),
            may_play: actions.iter().any(|it| matches!(it, Action::Play(_))),
            hint,
        }
    }
}

impl Game for Doudizhu {
    fn turn(&self) -> Option<usize> {
        let table = self.deal.table();
        (self.number > 0 && matches!(table.phase(), Phase::Bidding | Phase::Playing))
            .then(|| table.turn().index())
    }

    fn is_over(&self) -> bool {
        matches!(self.deal.table().phase(), Phase::Over(_))
    }

    fn has_begun(&self) -> bool {
        self.number > 0
    }

    fn act(&mut self, seat: usize, request: RoomRequest, scene: Scene) -> Result<(), Text> {
        match request {
            _ if self.turn() != Some(seat) => Err(NOT_YOUR_TURN.into()),
            RoomRequest::Bid { bid } => self.take_turn(Action::Bid(bid), &[]),
            RoomRequest::Pass => self.take_turn(Action::Pass, &[]),
            RoomRequest::Play { cards } => {
                let is_held = |cards: &Vec<Card>| {
                    cards.iter().all(|card| self.deal.hand(Seat::ALL[seat]).contains(card))
                };
                let cards = Card::named(cards.iter().map(String::as_str))
                    .filter(is_held)
                    .ok_or("you do not hold those cards")?;
                self.take_turn(
                    Action::Play(Play::new(Card::ranks(&cards)).map_err(refused)?),
                    &cards,
                )
            }
            RoomRequest::Hint if self.deal.table().landlord().is_some() => {
                if self.turn.hints.0.is_empty() {
                    self.turn.hints.0 = self.choices(seat, scene.is_alone(seat));
                }
                self.turn.hints.1 += 1;
                Ok(())
            }
            _ => Err(NOT_HERE.into()),
        }
    }

    fn step(&mut self, scene: Scene) -> Step {
        if !scene.is_running {
            self.turn = Turn::default();
            return Step::default();
        }
        let mut step =
            Step { has_changed: self.number == 0 || self.move_on(scene), ..Step::default() };
        self.number = self.number.max(1);
        self.turn.began.get_or_insert(scene.now);
        if let Some(seat) = self.turn().filter(|_| self.turn.thought.is_none())
            && let Some(level) = scene.computer(seat)
        {
            let view = self.deal.view(Seat::ALL[seat]);
            let pause = if self.deal.turn_count() == 0 { DEALING_PAUSE } else { TURN_PAUSE };
            let (thought, work) = Thought::start(pause, scene.now, move || {
                let start = Instant::now();
                Computer::new(rand::random())
                    .decide(&view, level, &|| start.elapsed() >= THINKING_TIME)
                    .ok()
            });
            (self.turn.thought, step.work) = (Some(thought), Some(work));
        }
        let thought = self.turn.thought.as_ref().map(|it| it.due).filter(|&due| due > scene.now);
        Step { due: self.deadline(scene).or(thought), ..step }
    }

    fn again(&mut self, _: Instant) {
        self.redeal();
    }

    fn view(&self, seat: Option<usize>, scene: Scene) -> GameView {
        let (deal, table) = (&self.deal, self.deal.table());
        let played = Seat::ALL.into_iter().map(|seat| table.played_by(seat));
        let unseen = played.fold(chuhe_doudizhu::rules::Cards::DECK, |rest, cards| rest - cards);
        let unseen = seat
            .filter(|_| self.number > 0)
            .map_or(unseen, |seat| deal.view(Seat::ALL[seat]).unseen());
        let left = self
            .turn()
            .and(self.deadline(scene))
            .map(|deadline| deadline.saturating_duration_since(scene.now));
        GameView::Doudizhu(DoudizhuView {
            number: self.number,
            turns: deal.turn_count(),
            seats: Seat::ALL.into_iter().map(|place| self.place(place, seat)).collect(),
            is_bidding: table.landlord().is_none(),
            landlord: table.landlord().map(Seat::index),
            kitty: if table.landlord().is_some() { names(deal.kitty()) } else { Vec::new() },
            bid: table.bid(),
            multiplier: table.multiplier(),
            outcome: if let Phase::Over(it) = table.phase() {
                Some((it.landlord_won, it.spring))
            } else {
                None
            },
            unseen: Rank::all().map(|rank| unseen.count(rank)).collect(),
            time_left: left.map(|left| left.as_millis() as u64),
            choices: seat
                .filter(|_| scene.is_running && seat == self.turn())
                .map(|seat| self.choices_view(seat)),
        })
    }

    fn store(&self, _: Instant) -> serde_json::Value {
        serde_json::json!(self)
    }
}
