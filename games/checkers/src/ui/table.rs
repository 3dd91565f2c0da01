//! A game in progress, and what the players can do to it.

use std::cmp::Reverse;
use std::mem;
use std::time::Duration;

use chuhe_terminal::{Level, Task};
use serde::{Deserialize, Serialize};

use super::cursor::Cursor;
use super::setup::{Seats, neighbour};
use crate::engine::{self, Limits};
use crate::rules::{Game, Hole, Holes, Illegal, Move, Position, landings};

/// How long a moving piece rests on each hole of its route.
const HOP_TIME: Duration = Duration::from_millis(170);
/// How long a pass is announced.
const PASS_TIME: Duration = Duration::from_millis(1200);

/// Something to tell the player, until their next action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    Illegal(Illegal),
    Blocked,
    NotYourTurn,
    NothingToUndo,
    Restarted,
    Resumed,
    Hint,
}

/// The last move, as it is shown.
pub struct Flight {
    pub player: usize,
    /// Empty for a pass.
    pub route: Vec<Hole>,
    age: Duration,
}

impl Flight {
    /// The part of the route that the piece has covered.
    pub fn covered(&self) -> &[Hole] {
        let hops = (self.age.as_millis() / HOP_TIME.as_millis()) as usize;
        &self.route[..self.route.len().min(hops + 1)]
    }

    fn is_over(&self) -> bool {
        self.age
            >= if self.route.is_empty() { PASS_TIME } else { HOP_TIME * self.route.len() as u32 }
    }
}

/// What is kept of a game between runs.
#[derive(Serialize, Deserialize)]
pub struct Kept {
    humans: Vec<usize>,
    level: Level,
    game: Game,
}

pub struct Table {
    pub seats: Seats,
    pub level: Level,
    pub game: Game,
    pub cursor: Cursor,
    pub selected: Option<Hole>,
    pub flight: Option<Flight>,
    pub notice: Option<Notice>,
    /// Time spent at the table, which drives the spinner.
    pub clock: Duration,
    /// The computer's move, or on a person's turn a hint.
    thinking: Option<Task<Option<Move>>>,
    /// The game that a restart replaced, which undo brings back.
    abandoned: Option<(Seats, Game)>,
    seed: u64,
}

impl Table {
    pub fn new(seats: Seats, level: Level, seed: u64) -> Self {
        Self {
            seats,
            level,
            game: Game::new(Position::start(seats.players)),
            cursor: Cursor::new(seats.bottom()),
            selected: None,
            flight: None,
            notice: None,
            clock: Duration::ZERO,
            thinking: None,
            abandoned: None,
            seed,
        }
    }

    pub fn resumed(Kept { humans, level, game }: Kept, seed: u64) -> Self {
        let seats = Seats::of(game.position().players(), &humans);
        Self { game, notice: Some(Notice::Resumed), ..Self::new(seats, level, seed) }
    }

    /// The game worth coming back to: this one once a person has moved, or else the one before.
    pub fn kept(&self) -> Option<Kept> {
        let before = self.abandoned.as_ref().map(|(seats, game)| (seats, game));
        let (seats, game) = self.last_choice().map(|_| (&self.seats, &self.game)).or(before)?;
        let kept =
            || Kept { humans: seats.humans().collect(), level: self.level, game: game.clone() };
        game.position().winner().is_none().then(kept)
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    pub fn is_humans_turn(&self) -> bool {
        self.seats.is_human(self.position().turn()) && self.position().winner().is_none()
    }

    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    pub fn is_animating(&self) -> bool {
        self.flight.as_ref().is_some_and(|flight| !flight.is_over())
    }

    pub fn can_undo(&self) -> bool {
        self.last_choice().is_some() || self.abandoned.is_some()
    }

    /// Where the selected piece can go.
    pub fn landings(&self) -> Holes {
        self.selected.map_or(Holes::NONE, |from| landings(from, self.position().occupied()))
    }

    /// The route of the selected piece to the cursor, if it has one.
    pub fn preview(&self) -> Option<Vec<Hole>> {
        self.position().route(Move::Piece { from: self.selected?, to: self.cursor.hole() }).ok()
    }

    pub fn start(&mut self, seats: Seats) {
        let old = mem::replace(self, Self::new(seats, self.level, self.seed));
        self.abandoned = match old.last_choice() {
            Some(_) => Some((old.seats, old.game)),
            None => old.abandoned,
        };
        self.notice = self.abandoned.as_ref().map(|_| Notice::Restarted);
        self.seed = self.seed.wrapping_add(1 << 32);
    }

    /// Takes back a person's last move with all that followed it, or else a restart.
    pub fn undo(&mut self) {
        if let Some(index) = self.last_choice() {
            self.game.rewind(index);
        } else if let Some((seats, game)) = self.abandoned.take() {
            (self.seats, self.game, self.cursor) = (seats, game, Cursor::new(seats.bottom()));
        } else {
            self.notice = Some(Notice::NothingToUndo);
            return;
        }
        (self.thinking, self.flight) = (None, None);
        self.put_down();
    }

    fn last_choice(&self) -> Option<usize> {
        let chosen = |(before, mv): &(Position, Move)| {
            self.seats.is_human(before.turn()) && *mv != Move::Pass
        };
        self.game.history().iter().rposition(chosen)
    }

    pub fn put_down(&mut self) {
        (self.selected, self.notice) = (None, None);
    }

    /// Picks up, puts down or moves a piece at the cursor.
    pub fn choose(&mut self) {
        self.notice = self.check_turn().and_then(|()| self.try_choose(self.cursor.hole())).err();
    }

    fn try_choose(&mut self, hole: Hole) -> Result<(), Notice> {
        let position = self.position();
        match (self.selected, position.owner(hole)) {
            (Some(from), _) if from == hole => self.selected = None,
            (_, Some(owner)) if owner == position.turn() => {
                if landings(hole, position.occupied()).is_empty() {
                    return Err(Notice::Blocked);
                }
                self.selected = Some(hole);
            }
            (Some(from), _) => {
                self.play(Move::Piece { from, to: hole }).map_err(Notice::Illegal)?
            }
            (None, Some(_)) => return Err(Notice::Illegal(Illegal::NotYours(hole))),
            (None, None) => return Err(Notice::Illegal(Illegal::NoPiece(hole))),
        }
        Ok(())
    }

    fn check_turn(&self) -> Result<(), Notice> {
        match self.position().winner() {
            Some(_) => Err(Notice::Illegal(Illegal::GameOver)),
            None if self.is_humans_turn() => Ok(()),
            None => Err(Notice::NotYourTurn),
        }
    }

    /// Moves the cursor through the selected piece's landings, or else through the pieces that
    /// can move, the furthest advanced first.
    pub fn cycle(&mut self, backwards: bool) {
        self.notice = self.check_turn().err();
        let (position, player) = (self.position(), self.position().turn());
        let can_move = |&piece: &Hole| !landings(piece, position.occupied()).is_empty();
        let mut stops: Vec<_> = match self.selected {
            Some(_) => self.landings().iter().collect(),
            None => position.armies()[player].iter().filter(can_move).collect(),
        };
        let goal = position.goal(player);
        stops.sort_by_key(|&hole| Reverse((goal.advance(hole), goal.sideways(hole))));
        if let (None, Some(hole)) = (self.notice, neighbour(&stops, self.cursor.hole(), backwards))
        {
            self.cursor.jump(hole);
        }
    }

    pub fn ask_for_hint(&mut self) {
        self.notice = self.check_turn().err();
        if self.notice.is_none() && !self.is_thinking() {
            self.think(Level::Hard);
        }
    }

    fn think(&mut self, level: Level) {
        let (game, limits) = (self.game.clone(), Limits::of_level(level, self.seed));
        self.thinking = Some(Task::spawn(move |stop| engine::think(&game, &limits, stop, |_| {})));
    }

    fn play(&mut self, mv: Move) -> Result<(), Illegal> {
        let (player, route) = (self.position().turn(), self.position().route(mv)?);
        self.game.play(mv)?;
        self.flight = Some(Flight { player, route, age: Duration::ZERO });
        (self.thinking, self.selected) = (None, None);
        self.notice.take_if(|notice| *notice != Notice::Restarted);
        Ok(())
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.clock += elapsed;
        if let Some(flight) = &mut self.flight {
            flight.age += elapsed;
        }
        if self.position().winner().is_some() {
            return;
        }
        // The computer thinks while the last piece is in flight, but moves only after it lands.
        if !self.is_humans_turn() && !self.is_thinking() {
            self.think(self.level);
        }
        if self.is_animating() {
            return;
        }
        let stuck = self.position().moves() == [Move::Pass];
        let answer = if stuck {
            Some(Move::Pass)
        } else {
            self.thinking.as_mut().and_then(Task::poll).flatten()
        };
        match answer {
            Some(Move::Piece { from, to }) if self.is_humans_turn() => {
                (self.thinking, self.selected, self.notice) =
                    (None, Some(from), Some(Notice::Hint));
                self.cursor.jump(to);
            }
            Some(mv) => self.play(mv).expect("the engine chooses among legal moves"),
            None => {}
        }
    }
}
