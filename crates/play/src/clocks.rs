//! A pair of game clocks, which are told the time.

use std::time::Duration;

use chuhe_core::board::Color;
use web_time::Instant;

use super::TimeControl;

#[derive(Clone, Debug)]
pub struct Clocks {
    pub control: TimeControl,
    /// As of the moment in `running`.
    banked: [Duration; 2],
    running: Option<(Color, Instant)>,
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        Self { control, banked: [control.base.min(TimeControl::LONGEST); 2], running: None }
    }

    pub fn read(&self, now: Instant) -> [Duration; 2] {
        let mut left = self.banked;
        if let Some((side, since)) = self.running {
            left[side.index()] = left[side.index()].saturating_sub(now.duration_since(since));
        }
        left
    }

    /// Stops both clocks at these times.
    pub fn set(&mut self, left: [Duration; 2]) {
        (self.banked, self.running) = (left.map(|left| left.min(TimeControl::LONGEST)), None);
    }

    /// Lets this side's clock run from now on, or neither.
    pub fn run(&mut self, side: Option<Color>, now: Instant) {
        if side != self.running() {
            self.set(self.read(now));
            self.running = side.map(|side| (side, now));
        }
    }

    /// Stops the clocks after a move, and gives the mover the increment.
    pub fn press(&mut self, mover: Color, now: Instant) {
        let mut left = self.read(now);
        left[mover.index()] = left[mover.index()].saturating_add(self.control.increment);
        self.set(left);
    }

    pub fn running(&self) -> Option<Color> {
        self.running.map(|(side, _)| side)
    }

    /// Whose flag falls next, and when.
    pub fn deadline(&self) -> Option<(Color, Instant)> {
        self.running.map(|(side, since)| (side, since + self.banked[side.index()]))
    }
}
