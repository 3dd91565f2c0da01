//! Chinese checkers in a room.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use chuhe_checkers::engine::{self, Limits};
use chuhe_checkers::rules::{self, Hole, Illegal, Move, Players, Position};
use chuhe_terminal::Level;
use serde::Serialize;

use super::game::{
    Game, MOST_MOVES, NO_HINTS, NOT_HERE, NOT_YOUR_TURN, Scene, Step, TOO_LONG, Thought,
};
use super::messages::{GameView, RoomRequest, Text};

/// The computer waits this long for each hole of the last move's route, and this long in any case.
const HOP_TIME: Duration = Duration::from_millis(170);
const PAUSE: Duration = Duration::from_millis(200);

pub struct Checkers {
    game: rules::Game,
    /// The computer's move, or on a person's turn a hint.
    thought: Option<Thought<Option<Move>>>,
    wants_hint: bool,
    hint: Option<Move>,
}

/// Holes go by their numbers, and players by their seats.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckersView {
    holes: Vec<HoleView>,
    /// The viewer's moves, each as the holes that it touches.
    routes: Vec<Vec<usize>>,
    /// Empty for a pass.
    last: Option<Vec<usize>>,
    hint: Option<Vec<usize>>,
    moves: usize,
    /// For each seat, the share of the way that it has covered, and its pieces in the goal.
    progress: Vec<(f32, usize)>,
    ranking: Vec<usize>,
    may_hint: bool,
    may_undo: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HoleView {
    /// In half holes from the left and rows from the top, with the viewer's home at the bottom.
    cell: (u16, u16),
    owner: Option<usize>,
    goal_of: Option<usize>,
}

impl Checkers {
    pub fn new(players: Players) -> Self {
        Self::of(rules::Game::new(Position::start(players)))
    }

    pub fn of(game: rules::Game) -> Self {
        Self { game, thought: None, wants_hint: false, hint: None }
    }

    pub fn seats(&self) -> usize {
        self.game.position().players().count()
    }

    fn play(&mut self, mv: Move) -> Result<(), Text> {
        if self.game.history().len() >= MOST_MOVES {
            return Err(TOO_LONG.into());
        }
        self.game.play(mv).map_err(|illegal| match illegal {
            Illegal::Occupied(_) => "that hole is occupied",
            _ => "no step or chain of hops leads there",
        })?;
        (self.thought, self.wants_hint, self.hint) = (None, false, None);
        Ok(())
    }

    /// The seat's last move, unless another person has moved since.
    fn undoable(&self, seat: usize, scene: Scene) -> Option<usize> {
        let history = self.game.history();
        let index = history.iter().rposition(|(before, mv)| {
            scene.computer(before.turn()).is_none() && *mv != Move::Pass
        })?;
        let mover = history[index].0.turn();
        (scene.seats[mover] == scene.seats[seat] && !self.is_over()).then_some(index)
    }

    fn last_route(&self) -> Option<Vec<usize>> {
        self.game.history().last().map(|(before, mv)| route(before, *mv))
    }
}

fn route(position: &Position, mv: Move) -> Vec<usize> {
    position.route(mv).unwrap_or_default().into_iter().map(Hole::index).collect()
}

impl Game for Checkers {
    fn turn(&self) -> Option<usize> {
        (!self.is_over()).then(|| self.game.position().turn())
    }

    fn is_over(&self) -> bool {
        self.game.position().winner().is_some()
    }

    fn has_begun(&self) -> bool {
        !self.game.history().is_empty()
    }

    fn act(&mut self, seat: usize, request: RoomRequest, scene: Scene) -> Result<(), Text> {
        match request {
            _ if self.is_over() => return Err("the game is over".into()),
            RoomRequest::Move { .. } | RoomRequest::Hint if self.turn() != Some(seat) => {
                return Err(NOT_YOUR_TURN.into());
            }
            RoomRequest::Move { r#move } => self.play(r#move.parse().map_err(|_| NOT_HERE)?)?,
            RoomRequest::Hint if scene.is_alone(seat) => self.wants_hint = true,
            RoomRequest::Hint => return Err(NO_HINTS.into()),
            RoomRequest::Undo => {
                self.game.rewind(self.undoable(seat, scene).ok_or("there is no move to undo")?);
                (self.thought, self.wants_hint, self.hint) = (None, false, None);
            }
            _ => return Err(NOT_HERE.into()),
        }
        Ok(())
    }

    fn step(&mut self, scene: Scene) -> Step {
        let mut step = Step::default();
        if !scene.is_running {
            self.thought = None;
        }
        while let Some(seat) = self.turn().filter(|_| scene.is_running) {
            let (computer, answer) = (
                scene.computer(seat),
                self.thought.as_ref().and_then(|it| it.answer(scene.now)).flatten(),
            );
            let forced = (self.game.position().moves() == [Move::Pass]).then_some(Move::Pass);
            if let Some(mv) = forced.or(answer.filter(|_| computer.is_some())) {
                if self.play(mv).is_err() {
                    break;
                }
                step.has_changed = true;
                continue;
            }
            if answer.is_some() && std::mem::take(&mut self.wants_hint) {
                (self.hint, step.has_changed) = (answer, true);
            } else if let Some(level) = computer
                .or(self.wants_hint.then_some(Level::Hard))
                .filter(|_| self.thought.is_none())
            {
                let (game, limits) = (self.game.clone(), Limits::of_level(level, rand::random()));
                let pause =
                    PAUSE + HOP_TIME * self.last_route().map_or(0, |route| route.len() as u32);
                let (thought, work) = Thought::start(pause, scene.now, move || {
                    engine::think(&game, &limits, &AtomicBool::new(false), |_| ())
                });
                (self.thought, step.work) = (Some(thought), Some(work));
            }
            break;
        }
        Step { due: self.thought.as_ref().map(|it| it.due).filter(|&due| due > scene.now), ..step }
    }

    fn again(&mut self, _: Instant) {
        *self = Self::new(self.game.position().players());
    }

    fn view(&self, seat: Option<usize>, scene: Scene) -> GameView {
        let (position, seats) = (self.game.position(), 0..self.seats());
        // One person with several seats keeps one view of the board.
        let first = seats
            .clone()
            .find(|&other| seat.is_some_and(|seat| scene.seats[other] == scene.seats[seat]));
        let bottom = position.players().home(first.unwrap_or(0));
        let hole = |hole: Hole| HoleView {
            cell: hole.cell(bottom),
            owner: position.owner(hole),
            goal_of: seats.clone().find(|&seat| position.goal(seat).holes().contains(hole)),
        };
        let moves = if scene.is_running && seat.is_some() && seat == self.turn() {
            position.moves()
        } else {
            Vec::new()
        };
        let may_hint = seat.is_some_and(|seat| scene.is_alone(seat));
        GameView::Checkers(CheckersView {
            holes: Hole::all().map(hole).collect(),
            routes: moves.into_iter().map(|mv| route(position, mv)).collect(),
            last: self.last_route(),
            hint: self.hint.filter(|_| may_hint).map(|mv| route(position, mv)),
            moves: self.game.history().len(),
            progress: seats.clone().map(|seat| position.progress(seat)).collect(),
            ranking: position.ranking(),
            may_hint,
            may_undo: seat.is_some_and(|seat| self.undoable(seat, scene).is_some()),
        })
    }

    fn store(&self, _: Instant) -> serde_json::Value {
        serde_json::json!(self.game)
    }
}
