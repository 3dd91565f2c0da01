//! Time controls, and the clocks that run by them.

use std::fmt;
use std::time::Duration;

use chuhe_protocol::client::Clock;

/// A year. Anything longer is a slip, and could overflow a deadline.
const MAX_SECONDS: f64 = 365.0 * 86_400.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TimeControl {
    #[default]
    Unlimited,
    PerMove(Duration),
    /// The clock at the start, to which its time is added again after each `moves_to_go`.
    Clock(Clock),
}

pub fn parse_seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.strip_suffix('s').unwrap_or(text).parse().ok()?;
    let micros = (seconds * 1e6).round() as u64;
    (0.0..=MAX_SECONDS).contains(&seconds).then(|| Duration::from_micros(micros))
}

impl TimeControl {
    /// Reads `[MOVES/][MINUTES:]SECONDS[+INCREMENT]` or `inf`.
    pub fn parse(text: &str) -> Option<Self> {
        if matches!(text, "inf" | "infinite") {
            return Some(Self::Unlimited);
        }
        let (moves_to_go, text) = match text.split_once('/') {
            Some(("inf" | "infinite", rest)) => (None, rest),
            Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
            None => (None, text),
        };
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, seconds) = base.split_once(':').unwrap_or(("0", base));
        let left = parse_seconds(minutes)? * 60 + parse_seconds(seconds)?;
        let increment = parse_seconds(increment)?;
        (!(left + increment).is_zero()).then_some(Self::Clock(Clock {
            left,
            increment,
            moves_to_go,
        }))
    }

    /// The clock for the first move, which holds an increment already.
    pub(super) fn start(self) -> Option<Clock> {
        let Self::Clock(clock) = self else { return None };
        Some(Clock { left: clock.left + clock.increment, ..clock })
    }

    /// Updates a clock for a move that took this long.
    pub(super) fn charge(self, clock: &mut Clock, elapsed: Duration) {
        clock.left = clock.left.saturating_sub(elapsed) + clock.increment;
        clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
        if let (Some(0), Self::Clock(period)) = (clock.moves_to_go, self) {
            clock.left += period.left;
            clock.moves_to_go = period.moves_to_go;
        }
    }
}

impl fmt::Display for TimeControl {
    /// As in PGN's `TimeControl` tag.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        match *self {
            Self::Unlimited => f.write_str("-"),
            Self::PerMove(time) => write!(f, "{}/move", seconds(time)),
            Self::Clock(Clock { left, increment, moves_to_go }) => {
                moves_to_go.map_or(Ok(()), |moves| write!(f, "{moves}/"))?;
                write!(f, "{}", seconds(left))?;
                if increment.is_zero() { Ok(()) } else { write!(f, "+{}", seconds(increment)) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_read() {
        for (text, shown) in [
            ("2+0.02", "2+0.02"),
            ("40/1:30", "40/90"),
            ("0+1.1s", "0+1.1"),
            ("inf", "-"),
            ("inf/5", "5"),
        ] {
            assert_eq!(TimeControl::parse(text).unwrap().to_string(), shown);
        }
        for text in ["", "0", "-1", "nan", "1e30", "0/10", "1+", "1+2+3", "1,5"] {
            assert_eq!(TimeControl::parse(text), None, "{text}");
        }
    }

    #[test]
    fn a_new_period_adds_its_time() {
        let control = TimeControl::parse("2/10+1").unwrap();
        let mut clock = control.start().unwrap();
        for (spent, left, moves) in [(4, 8, 1), (5, 14, 2), (99, 1, 1)] {
            control.charge(&mut clock, Duration::from_secs(spent));
            assert_eq!((clock.left.as_secs(), clock.moves_to_go), (left, Some(moves)));
        }
    }
}
