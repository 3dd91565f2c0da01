//! What the side to move can win by captures, exchanges and checks.

use std::cmp::Ordering;

use super::mate;
use super::scene::{Budget, Scene};
use crate::board::{Bitboard, Color, Kind, Move, Piece, Square};

/// After this many moves the attacker may only recapture.
const FREE_MOVES: usize = 3;
const MATED: i32 = -1000;

/// A crossed soldier's value floats, so there are two scales.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// Winning a soldier is the least of gains, and only a chariot repays giving one up.
    Gain,
    /// For telling whether two captures cancel out: a soldier counts as a horse.
    Parity,
}

pub fn worth(kind: Kind) -> i32 {
    match kind {
        Kind::General => 0,
        Kind::Soldier => 1,
        Kind::Advisor | Kind::Elephant => 4,
        Kind::Horse | Kind::Cannon => 20,
        Kind::Chariot => 40,
    }
}

/// More than a cannon and an advisor, less than a chariot.
const OWN_SOLDIER: i32 = 29;

/// The result of a line of play, from the attacker's side.
#[derive(Clone)]
pub struct Haul {
    pub gain: i32,
    /// Where the most valuable piece taken stood at the start; several if lines tie.
    pub victims: Bitboard,
    pub line: Vec<Move>,
}

/// The state of a line so far.
#[derive(Clone, Copy)]
struct LineState {
    gain: i32,
    victims: Bitboard,
    victim_worth: i32,
    all_checks: bool,
    /// If the last move captured: its point, and where the fallen piece stood at the start.
    last_capture: Option<(Square, Square)>,
}

pub struct Hunt<'a> {
    start: &'a Scene,
    scale: Scale,
    /// Captures of either side that win their exchange from the start, and so are no fruit of
    /// any line.
    standing: Vec<Move>,
    /// Whether the leader, which is the piece that moves first, gets no help.
    alone: bool,
    line: Vec<Move>,
    budget: &'a Budget,
}

impl<'a> Hunt<'a> {
    pub fn new(start: &'a Scene, scale: Scale, budget: &'a Budget) -> Self {
        let mut hunt =
            Self { start, scale, standing: Vec::new(), alone: false, line: Vec::new(), budget };
        for scene in [start, &start.passed()] {
            for &capture in &scene.moves(scene.position.occupied()) {
                if hunt.exchange(scene, capture) > 0 {
                    hunt.standing.push(capture);
                }
            }
        }
        hunt
    }

    /// Every check, and every capture of a piece that has a value.
    pub fn first_moves(&self) -> Vec<Move> {
        let moves = self.start.moves(Bitboard::FULL);
        let forcing = |&mv: &Move| self.taken(self.start, mv) > 0 || self.start.gives_check(mv);
        moves.iter().copied().filter(forcing).collect()
    }

    /// Whether this capture wins the exchange on its own point.
    pub fn is_standing(&self, capture: Move) -> bool {
        self.standing.contains(&capture)
    }

    /// The result of best play after `first`. A net loss is not measured exactly.
    pub fn play_out(&mut self, first: Move) -> Haul {
        let state = LineState {
            gain: 0,
            victims: Bitboard::EMPTY,
            victim_worth: 0,
            all_checks: true,
            last_capture: None,
        };
        self.play(self.start, first, state, 0, -MATED)
    }

    /// Whether the piece that makes `first` gains without another's checks or captures.
    pub fn gains_alone(&mut self, first: Move) -> bool {
        self.alone = true;
        let gains = self.play_out(first).gain > 0;
        self.alone = false;
        gains
    }

    fn attacker(&self) -> Color {
        self.start.position.turn()
    }

    /// Where the piece now on `square` stood at the start.
    fn origin(&self, square: Square) -> Square {
        self.line.iter().rfold(square, |at, mv| if mv.to() == at { mv.from() } else { at })
    }

    /// A soldier that crosses the river only within the line is still worthless.
    fn value(&self, piece: Piece, origin: Square) -> i32 {
        match piece.kind() {
            Kind::Soldier if origin.half() == piece.color() => 0,
            Kind::Soldier if self.scale == Scale::Parity => worth(Kind::Horse),
            Kind::Soldier if piece.color() == self.attacker() => OWN_SOLDIER,
            kind => worth(kind),
        }
    }

    fn taken(&self, scene: &Scene, mv: Move) -> i32 {
        scene.position.piece_at(mv.to()).map_or(0, |piece| self.value(piece, self.origin(mv.to())))
    }

    /// What the capturer nets if both sides go on capturing on that point while it pays.
    fn exchange(&mut self, scene: &Scene, capture: Move) -> i32 {
        let (taken, next) = (self.taken(scene, capture), scene.after(capture));
        self.line.push(capture);
        let mut answer = 0;
        for &recapture in &next.moves(Bitboard::of(capture.to())) {
            if self.budget.spend() {
                answer = answer.max(self.exchange(&next, recapture));
            }
        }
        self.line.pop();
        taken - answer
    }

    fn play(&mut self, scene: &Scene, mv: Move, mut state: LineState, low: i32, high: i32) -> Haul {
        let (taken, next) = (self.taken(scene, mv), scene.after(mv));
        if scene.position.turn() == self.attacker() {
            state.gain += taken;
            state.all_checks &= next.in_check();
            if taken > state.victim_worth {
                (state.victims, state.victim_worth) = (Bitboard::of(self.origin(mv.to())), taken);
            }
        } else {
            state.gain -= taken;
        }
        state.last_capture = scene.position.is_capture(mv).then(|| (mv.to(), self.origin(mv.to())));
        self.line.push(mv);
        let haul = self.best(&next, state, low, high);
        self.line.pop();
        haul
    }

    /// Minimax, exact from `low` to `high` inclusive so that ties are seen and the victims do not
    /// depend on the order of moves.
    fn best(&mut self, scene: &Scene, state: LineState, mut low: i32, mut high: i32) -> Haul {
        let attacking = scene.position.turn() == self.attacker();
        let stop = |gain, line: &[Move]| Haul { gain, victims: state.victims, line: line.to_vec() };
        if !self.budget.spend() {
            return stop(MATED, &self.line);
        }
        let (moves, in_check) = (scene.moves(Bitboard::FULL), scene.in_check());
        if moves.is_empty() {
            return stop(if attacking { MATED } else { state.gain }, &self.line);
        }
        let must_answer = in_check && !attacking;
        let mut best = stop(if must_answer { -MATED } else { state.gain }, &self.line);
        for &mv in &moves {
            if attacking {
                low = low.max(best.gain);
            } else {
                high = high.min(best.gain);
            }
            if low > high {
                break;
            }
            if (must_answer || self.may_continue(scene, mv, state)) && !self.is_trap(scene, mv) {
                let haul = self.play(scene, mv, state, low, high);
                let by_gain = haul.gain.cmp(&best.gain);
                let by_gain = if attacking { by_gain } else { by_gain.reverse() };
                match by_gain.then(best.line.len().cmp(&haul.line.len())) {
                    Ordering::Greater => best = haul,
                    Ordering::Equal => best.victims |= haul.victims,
                    Ordering::Less => {}
                }
            }
        }
        // Winning by mate is no gain of material.
        if best.gain == -MATED { stop(state.gain, &self.line) } else { best }
    }

    /// Whether the defender would be mated for answering the first move with this capture.
    fn is_trap(&self, scene: &Scene, mv: Move) -> bool {
        self.line.len() == 1
            && scene.position.is_capture(mv)
            && mate::exists(&scene.after(mv), self.budget)
    }

    fn may_continue(&self, scene: &Scene, mv: Move, state: LineState) -> bool {
        let attacking = scene.position.turn() == self.attacker();
        let captures = scene.position.is_capture(mv);
        if !(captures || attacking && state.all_checks) {
            return false;
        }
        let (mover, leader) = (self.origin(mv.from()), self.line[0].from());
        let recaptures = state.last_capture.filter(|&(point, _)| point == mv.to());
        // Defending some other piece against a counterblow is no help to the leader.
        let helps = mover != leader && recaptures.is_none_or(|(_, fallen)| fallen == leader);
        if attacking && self.alone && helps {
            return false;
        }
        if recaptures.is_some() {
            return true;
        }
        if captures && self.is_standing(Move::new(mover, self.origin(mv.to()))) {
            return false;
        }
        let may_chase = !matches!(scene.position.mover(mv).kind(), Kind::General | Kind::Soldier);
        !attacking
            || self.line.len() < 2 * FREE_MOVES
                && (captures && may_chase || state.all_checks && scene.gives_check(mv))
    }
}
