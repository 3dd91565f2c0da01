//! One room: its seats, who may do what, and when its game runs. It does no I/O.

use std::time::{Instant, SystemTime};

use chuhe_checkers::rules::Players;
use chuhe_record::Record;
use serde::{Deserialize, Serialize};
use serde_json::{Value, from_value};

use super::checkers::Checkers;
use super::doudizhu::Doudizhu;
use super::game::{Game, NOT_HERE, Scene, Step};
use super::messages::{Kind, Listing, Occupant, RoomRequest, RoomView, SeatView, Text};
use super::secret;
use super::xiangqi::Xiangqi;
use crate::terminal::printable;

const VERSION: u32 = 1;
const NAME_LETTERS: usize = 24;

/// Whoever is at the other end of a connection.
#[derive(Clone, Debug, PartialEq)]
pub struct Visitor {
    /// Of their token.
    pub digest: String,
    pub is_host: bool,
}

pub struct Room {
    kind: Kind,
    seats: Vec<Occupant>,
    game: Box<dyn Game>,
    /// The seats that want the next game.
    votes: Vec<usize>,
    /// Whether the library has this game.
    pub is_filed: bool,
    touched: u64,
    is_running: bool,
    /// One for each connection.
    pub visitors: Vec<Visitor>,
    pub unsaved: Option<Text>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    kind: Kind,
    seats: Vec<Occupant>,
    game: Value,
    votes: Vec<usize>,
    is_filed: bool,
    touched: u64,
}

fn tidy(name: &str) -> String {
    printable(name).trim().chars().take(NAME_LETTERS).collect()
}

fn clock_time() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

impl Room {
    pub fn new(
        kind: Kind,
        mut seats: Vec<Occupant>,
        seconds: u32,
        increment: u32,
        now: Instant,
    ) -> Result<Self, Text> {
        let game: Box<dyn Game> = match (kind, seats.len(), Players::new(seats.len())) {
            (Kind::Xiangqi, 2, _) => Box::new(Xiangqi::new(seconds, increment, now)),
            (Kind::Checkers, _, Some(players)) => Box::new(Checkers::new(players)),
            (Kind::Doudizhu, 3, _) => Box::new(Doudizhu::new(seconds)),
            _ => return Err("the game does not have so many seats".into()),
        };
        let mut people = Vec::new();
        for seat in &mut seats {
            if let Occupant::Person { name, token } = seat {
                (*name, *token) = (tidy(name), secret::digest(token).ok_or(NOT_HERE)?);
                if people.contains(token) && kind != Kind::Checkers {
                    return Err("you can have only one seat in this game".into());
                }
                people.push(token.clone());
            }
        }
        Ok(Self::of(
            Stored {
                version: VERSION,
                kind,
                seats,
                game: Value::Null,
                votes: Vec::new(),
                is_filed: false,
                touched: clock_time(),
            },
            game,
        ))
    }

    pub fn restore(text: &str, now: Instant) -> Result<Self, Box<dyn std::error::Error>> {
        let stored: Value = serde_json::from_str(text)?;
        if stored["version"] != VERSION {
            return Err(format!(
                "it has version {}, and this chuhe reads {VERSION}",
                stored["version"]
            )
            .into());
        }
        let mut stored: Stored = from_value(stored)?;
        let (seats, game): (_, Box<dyn Game>) = match (stored.kind, stored.game.take()) {
            (Kind::Xiangqi, game) => (2, Box::new(Xiangqi::restore(from_value(game)?, now)?)),
            (Kind::Checkers, game) => from_value(game)
                .map(Checkers::of)
                .map(|game| (game.seats(), Box::new(game) as _))?,
            (Kind::Doudizhu, game) => (3, Box::new(from_value::<Doudizhu>(game)?)),
        };
        (seats == stored.seats.len())
            .then(|| Self::of(stored, game))
            .ok_or("its seats do not fit its game".into())
    }

    fn of(
        Stored { kind, seats, votes, is_filed, touched, .. }: Stored,
        game: Box<dyn Game>,
    ) -> Self {
        Self {
            kind,
            seats,
            game,
            votes,
            is_filed,
            touched,
            is_running: false,
            visitors: Vec::new(),
            unsaved: None,
        }
    }

    pub fn store(&self, now: Instant) -> String {
        let Self { kind, is_filed, touched, .. } = *self;
        let (seats, votes, game) = (self.seats.clone(), self.votes.clone(), self.game.store(now));
        serde_json::json!(Stored { version: VERSION, kind, seats, game, votes, is_filed, touched })
            .to_string()
    }

    fn holds(&self, visitor: &Visitor, seat: usize) -> bool {
        matches!(&self.seats[seat], Occupant::Person { token, .. } if *token == visitor.digest)
    }

    /// Of a visitor's seats, the one whose turn it is, or else the first.
    pub fn seat_of(&self, visitor: &Visitor) -> Option<usize> {
        self.game
            .turn()
            .into_iter()
            .chain(0..self.seats.len())
            .find(|&seat| self.holds(visitor, seat))
    }

    fn is_present(&self, seat: usize) -> bool {
        matches!(self.seats[seat], Occupant::Computer { .. })
            || self.visitors.iter().any(|it| self.holds(it, seat))
    }

    pub fn watchers(&self) -> usize {
        self.visitors.iter().filter(|visitor| self.seat_of(visitor).is_none()).count()
    }

    /// The host may take several seats at the star, for people who share a screen.
    fn may_sit(&self, visitor: &Visitor) -> bool {
        self.seat_of(visitor).is_none() || visitor.is_host && self.kind == Kind::Checkers
    }

    pub fn handle(
        &mut self,
        visitor: &Visitor,
        request: RoomRequest,
        now: Instant,
    ) -> Result<(), Text> {
        match (request, self.seat_of(visitor)) {
            (RoomRequest::Sit { .. }, _) if !self.may_sit(visitor) => {
                return Err("you have a seat already".into());
            }
            (RoomRequest::Sit { seat, name }, _) => {
                let seat = self
                    .seats
                    .get_mut(seat)
                    .filter(|seat| **seat == Occupant::Free)
                    .ok_or("that seat is taken")?;
                *seat = Occupant::Person { name: tidy(&name), token: visitor.digest.clone() };
            }
            (RoomRequest::Assign { .. }, _) if !visitor.is_host => {
                return Err("only the host can do that".into());
            }
            (RoomRequest::Assign { seat, computer }, _) => {
                *self.seats.get_mut(seat).ok_or(NOT_HERE)? =
                    computer.map_or(Occupant::Free, |level| Occupant::Computer { level });
                self.votes.retain(|&voter| voter != seat);
            }
            (_, None) => return Err("you are only watching".into()),
            (RoomRequest::Stand, Some(seat)) if !self.game.has_begun() => {
                self.seats[seat] = Occupant::Free
            }
            (RoomRequest::Again, _) if self.game.is_over() => {
                let own: Vec<_> = (0..self.seats.len())
                    .filter(|seat| self.holds(visitor, *seat) && !self.votes.contains(seat))
                    .collect();
                self.votes.extend(own);
            }
            (RoomRequest::Stand | RoomRequest::Again, _) => return Err(NOT_HERE.into()),
            _ if !self.is_running => return Err("the game waits for its players".into()),
            (request, Some(seat)) => {
                self.game.act(seat, request, Scene { seats: &self.seats, is_running: true, now })?
            }
        }
        self.touched = clock_time();
        Ok(())
    }

    /// A game starts to run once every seat is taken and the player on turn is there. It stops only when
    /// all its people have gone, so leaving wins no time.
    pub fn step(&mut self, now: Instant) -> Step {
        let people: Vec<_> = (0..self.seats.len())
            .filter(|&seat| matches!(self.seats[seat], Occupant::Person { .. }))
            .collect();
        let is_attended = if people.is_empty() {
            !self.visitors.is_empty()
        } else {
            people.iter().any(|&seat| self.is_present(seat))
        };
        let may_start =
            self.is_running || self.game.turn().is_none_or(|seat| self.is_present(seat));
        let is_running = is_attended && may_start && !self.seats.contains(&Occupant::Free);
        let is_agreed =
            !self.votes.is_empty() && people.iter().all(|seat| self.votes.contains(seat));
        let goes_again = is_agreed && self.unfiled(false).is_none();
        if goes_again {
            self.game.again(now);
            (self.votes, self.is_filed) = (Vec::new(), false);
        }
        let has_changed =
            goes_again | (std::mem::replace(&mut self.is_running, is_running) != is_running);
        let step = self.game.step(Scene { seats: &self.seats, is_running, now });
        Step { has_changed: has_changed || step.has_changed, ..step }
    }

    /// The game that the library lacks. It gets none that is still played, where the host could analyse it.
    pub fn unfiled(&self, is_closing: bool) -> Option<Record> {
        (!self.is_filed && (is_closing || self.game.is_over()))
            .then(|| self.game.record(&self.seats))
            .flatten()
    }

    fn seats_for(&self, visitor: Option<&Visitor>) -> Vec<SeatView> {
        let describe = |(seat, occupant): (usize, &Occupant)| SeatView {
            name: if let Occupant::Person { name, .. } = occupant {
                Some(name.clone())
            } else {
                None
            },
            computer: if let Occupant::Computer { level } = occupant { Some(*level) } else { None },
            is_yours: visitor.is_some_and(|visitor| self.holds(visitor, seat)),
            is_present: self.is_present(seat),
            wants_again: self.votes.contains(&seat),
        };
        self.seats.iter().enumerate().map(describe).collect()
    }

    pub fn view(&self, visitor: &Visitor, now: Instant) -> RoomView {
        let (seat, is_running) = (self.seat_of(visitor), self.is_running);
        RoomView {
            seats: self.seats_for(Some(visitor)),
            watchers: self.watchers(),
            is_host: visitor.is_host,
            may_sit: self.may_sit(visitor),
            may_stand: seat.is_some() && !self.game.has_begun(),
            is_running,
            is_over: self.game.is_over(),
            turn: self.game.turn(),
            unsaved: self.unsaved.clone(),
            game: self.game.view(seat, Scene { seats: &self.seats, is_running, now }),
        }
    }

    pub fn listing(&self, id: &str) -> Listing {
        Listing {
            id: id.into(),
            game: self.kind,
            seats: self.seats_for(None),
            is_over: self.game.is_over(),
            touched: self.touched,
        }
    }
}
