//! The count toward the move limit.

use crate::board::Color;

/// A side's checks after this many, and the replies to them, do not count.
const COUNTED_CHECKS: u8 = 10;

/// What has happened since the last capture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveClock {
    pub plies: u16,
    checks: [u8; 2],
}

impl MoveClock {
    pub fn starting_at(plies: u16) -> Self {
        Self { plies, checks: [0; 2] }
    }

    /// Counts a move that captures nothing.
    #[inline(always)]
    pub fn tick(&mut self, mover: Color, answers_check: bool, gives_check: bool) {
        let own = &mut self.checks[mover.index()];
        *own = own.saturating_add(gives_check.into());
        let excess = |color: Color| self.checks[color.index()] > COUNTED_CHECKS;
        let free = gives_check && excess(mover) || answers_check && excess(!mover);
        self.plies = self.plies.saturating_add((!free).into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checks_past_the_tenth_and_their_replies_are_free() {
        let mut clock = MoveClock::default();
        for _ in 0..15 {
            clock.tick(Color::Red, false, true);
            clock.tick(Color::Black, true, false);
        }
        assert_eq!(clock.plies, 20);
        clock.tick(Color::Red, false, false);
        clock.tick(Color::Black, false, true);
        clock.tick(Color::Red, true, false);
        assert_eq!(clock.plies, 23);
    }
}
