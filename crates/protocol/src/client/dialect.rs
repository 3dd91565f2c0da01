//! How positions, moves and limits are spelled for one engine.

use std::fmt::{self, Write};
use std::time::Duration;

use chuhe_core::board::{Color, Move, Position, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    Ucci,
}

impl fmt::Display for Protocol {
    /// The command that opens the handshake.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Uci { "uci" } else { "ucci" })
    }
}

/// The number of Red's back rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranks {
    FromZero = 0,
    FromOne = 1,
}

impl Ranks {
    pub fn read(self, text: &str) -> Option<Move> {
        let second_file = text.rfind(|c: char| c.is_ascii_alphabetic())?;
        let (from, to) = text.split_at(second_file);
        Some(Move::new(self.read_square(from.trim_end_matches('-'))?, self.read_square(to)?))
    }

    fn read_square(self, text: &str) -> Option<Square> {
        let file = text.bytes().next()?.to_ascii_lowercase().checked_sub(b'a')?;
        Square::new(file, text.get(1..)?.parse::<u8>().ok()?.checked_sub(self as u8)?)
    }

    /// Appends each move after a space.
    pub(super) fn append(self, text: &mut String, moves: impl IntoIterator<Item = Move>) {
        for mv in moves {
            text.push(' ');
            for square in [mv.from(), mv.to()] {
                text.push(char::from(b'a' + square.file()));
                match square.rank() + self as u8 {
                    10 => text.push_str("10"),
                    rank => text.push(char::from(b'0' + rank)),
                }
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    pub left: Duration,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Time {
    #[default]
    Unlimited,
    PerMove(Duration),
    Clocks {
        own: Clock,
        opponent: Clock,
    },
}

/// What a `go` command asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub time: Time,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub protocol: Protocol,
    pub ranks: Ranks,
    /// UCCI's default unit of time.
    pub in_seconds: bool,
}

impl Dialect {
    pub fn position(self, start: &Position, moves: impl ExactSizeIterator<Item = Move>) -> String {
        let mut text = format!("position fen {start}");
        if moves.len() > 0 {
            text.push_str(" moves");
            self.ranks.append(&mut text, moves);
        }
        text
    }

    /// The time comes first, because some UCCI engines read only one limit.
    pub fn go(self, limits: &Limits, turn: Color, ponder: bool) -> String {
        let mut text = String::from(if ponder { "go ponder" } else { "go" });
        let mut add = |word: &str, value: u128| {
            let _ = write!(text, " {word} {value}");
        };
        let units = |time: Duration| time.as_millis() / if self.in_seconds { 1000 } else { 1 };
        // Many engines take a time of 0 for no limit.
        let budget = |time: Duration| units(time).max(1);
        match (self.protocol, limits.time) {
            (_, Time::Unlimited) => {}
            (Protocol::Uci, Time::PerMove(time)) => add("movetime", budget(time)),
            // UCCI has no `movetime`, and its engines think for ever when sent one.
            (Protocol::Ucci, Time::PerMove(time)) => {
                add("time", budget(time));
                add("movestogo", 1);
            }
            (Protocol::Uci, Time::Clocks { own, opponent }) => {
                let (red, black) =
                    if turn == Color::Red { (own, opponent) } else { (opponent, own) };
                add("wtime", budget(red.left));
                add("btime", budget(black.left));
                add("winc", units(red.increment));
                add("binc", units(black.increment));
                own.moves_to_go.inspect(|&moves| add("movestogo", moves.into()));
            }
            (Protocol::Ucci, Time::Clocks { own, opponent }) => {
                for (side, clock) in [("", own), ("opp", opponent)] {
                    add(&format!("{side}time"), budget(clock.left));
                    match clock.moves_to_go {
                        Some(moves) => add(&format!("{side}movestogo"), moves.into()),
                        None => add(&format!("{side}increment"), units(clock.increment)),
                    }
                }
            }
        }
        limits.nodes.inspect(|&nodes| add("nodes", nodes.into()));
        limits.depth.inspect(|&depth| add("depth", depth.into()));
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_numberings_round_trip() {
        let mv: Move = "h9h0".parse().unwrap();
        for (ranks, spelled) in [(Ranks::FromZero, " h9h0"), (Ranks::FromOne, " h10h1")] {
            let mut text = String::new();
            ranks.append(&mut text, [mv]);
            assert_eq!(text, spelled);
            assert_eq!(ranks.read(text.trim()), Some(mv));
        }
        for text in ["", "a", "h0g2", "h11g9", "j1a1", "(none)", "炮2e2", "a1a2a3", "e2e4q"] {
            assert_eq!(Ranks::FromOne.read(text), None, "{text}");
        }
    }

    #[test]
    fn limits_are_spelled_for_each_protocol() {
        let ms = Duration::from_millis;
        let own = Clock { left: ms(2500), increment: ms(20), moves_to_go: None };
        let opponent = Clock { left: ms(0), increment: ms(0), moves_to_go: Some(7) };
        let (clocks, fixed) = (Time::Clocks { own, opponent }, Time::PerMove(ms(100)));
        for (protocol, in_seconds, time, expected) in [
            (Protocol::Uci, false, clocks, "go wtime 1 btime 2500 winc 0 binc 20"),
            (Protocol::Ucci, false, clocks, "go time 2500 increment 20 opptime 1 oppmovestogo 7"),
            (Protocol::Ucci, true, clocks, "go time 2 increment 0 opptime 1 oppmovestogo 7"),
            (Protocol::Uci, false, fixed, "go movetime 100"),
            (Protocol::Ucci, false, fixed, "go time 100 movestogo 1"),
        ] {
            let dialect = Dialect { protocol, ranks: Ranks::FromZero, in_seconds };
            let limits = Limits { time, ..Limits::default() };
            assert_eq!(dialect.go(&limits, Color::Black, false), expected);
        }
    }
}
