//! The `go` command, and the search limits that it comes to.

use std::time::Duration;

use chuhe_core::board::Color;
use chuhe_engine::search::{Clock, Limits};

use super::options::Options;

/// For a `go` that names no limit, such as UCCI's bare `go draw`.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// Longer times are cut to this many milliseconds, about 30 years.
const MAX_MILLISECONDS: f64 = 1e12;

/// The words of either protocol, in any order. Numbers are kept as sent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Go {
    pub ponder: bool,
    pub infinite: bool,
    pub draw_offered: bool,
    pub search_moves: Vec<String>,
    pub perft: Option<f64>,
    pub depth: Option<f64>,
    nodes: Option<f64>,
    mate: Option<f64>,
    move_time: Option<f64>,
    moves_to_go: Option<f64>,
    /// UCI's clocks, by colour.
    times: [Option<f64>; 2],
    increments: [Option<f64>; 2],
    /// UCCI's clock, for the side to move.
    own_time: Option<f64>,
    own_increment: Option<f64>,
    /// A keyword that no number followed.
    pub lacking_number: Option<String>,
}

impl Go {
    pub fn parse(text: &str) -> Self {
        let text = text.to_ascii_lowercase();
        let (mut go, mut words) = (Self::default(), text.split_whitespace().peekable());
        while let Some(word) = words.next() {
            match word {
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "draw" => go.draw_offered = true,
                "depth" if words.peek() == Some(&"infinite") => {}
                "searchmoves" => {
                    let is_move = |word: &&str| word.contains(|c: char| c.is_ascii_digit());
                    go.search_moves
                        .extend(std::iter::from_fn(|| words.next_if(is_move)).map(String::from));
                }
                _ => {
                    let Some(field) = go.number_named(word) else { continue };
                    *field = words
                        .peek()
                        .and_then(|next| next.parse().ok())
                        .filter(|n: &f64| n.is_finite());
                    if field.is_none() {
                        go.lacking_number = Some(word.into());
                    }
                }
            }
        }
        go
    }

    fn number_named(&mut self, word: &str) -> Option<&mut Option<f64>> {
        Some(match word {
            "perft" => &mut self.perft,
            "depth" => &mut self.depth,
            "nodes" => &mut self.nodes,
            "mate" => &mut self.mate,
            "movetime" => &mut self.move_time,
            "movestogo" => &mut self.moves_to_go,
            "wtime" | "rtime" => &mut self.times[0],
            "btime" => &mut self.times[1],
            "winc" | "rinc" => &mut self.increments[0],
            "binc" => &mut self.increments[1],
            "time" => &mut self.own_time,
            "increment" => &mut self.own_increment,
            _ => return None,
        })
    }

    /// Everything but the choice of root moves.
    pub fn limits(&self, turn: Color, options: &Options) -> Limits {
        let mut limits = Limits::default().with_lines(options.lines);
        if self.infinite {
            return limits;
        }
        limits.nodes = self.nodes.map(|nodes| nodes as u64);
        limits.mate = self.mate.map(|moves| moves as u32);
        limits.depth = self.depth.map(|plies| plies as u32);
        limits.clock = self.clock(turn, options);
        let spared = |time: Duration| time - options.move_overhead.min(time / 10);
        limits.move_time = self.move_time.map(milliseconds).map(spared);
        let bounded = limits.nodes.is_some() || limits.depth.is_some() || limits.clock.is_some();
        if !bounded && limits.move_time.is_none() {
            // A mate that is not there must not keep the search going for ever.
            limits.depth = limits.mate.map(|moves| moves.saturating_mul(4).saturating_add(12));
            limits.move_time = limits.mate.is_none().then_some(DEFAULT_TIME);
        }
        limits
    }

    fn clock(&self, turn: Color, options: &Options) -> Option<Clock> {
        let unit = if options.milliseconds { 1.0 } else { 1000.0 };
        let either = |uci: [Option<f64>; 2], ucci: Option<f64>| {
            uci[turn.index()].or(ucci.map(|time| time * unit)).map(milliseconds)
        };
        let mut clock = Clock::new(
            either(self.times, self.own_time)?.saturating_sub(options.move_overhead),
            either(self.increments, self.own_increment).unwrap_or_default(),
        );
        clock.moves_to_go = self.moves_to_go.map(|moves| moves as u32).filter(|&moves| moves > 0);
        Some(clock)
    }
}

/// A clock that has run out may be sent as negative.
fn milliseconds(count: f64) -> Duration {
    Duration::from_micros((count.min(MAX_MILLISECONDS) * 1000.0) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limits(text: &str, milliseconds: bool) -> Limits {
        let options = Options { milliseconds, move_overhead: Duration::ZERO, ..Options::default() };
        Go::parse(text).limits(Color::Black, &options)
    }

    #[test]
    fn every_way_to_send_a_clock_means_the_same() {
        let expected = Some(Clock::new(Duration::from_secs(60), Duration::from_secs(1)));
        for (text, milliseconds) in [
            ("btime 60000 wtime 5 winc 7 binc 1000", true),
            ("btime 60000 wtime 5 winc 7 binc 1000", false),
            ("time 60000 opptime 5 oppincrement 7 increment 1000", true),
            ("draw time 60000 increment 1000 oppotime 5 oppoincrement 7 oppmovestogo 3", true),
            ("time 60 increment 1", false),
        ] {
            assert_eq!(limits(text, milliseconds).clock, expected, "{text}");
        }
    }

    #[test]
    fn odd_numbers_are_tamed() {
        assert_eq!(limits("btime -40", true).clock.unwrap().remaining, Duration::ZERO);
        assert_eq!(limits("nodes 99999999999999999999999", true).nodes, Some(u64::MAX));
        assert_eq!(limits("depth nodes 5", true), limits("nodes 5", true));
        assert_eq!(limits("movetime nan", true).move_time, Some(DEFAULT_TIME));
        assert!(limits("time 1e308", false).clock.unwrap().remaining > DEFAULT_TIME);
    }

    #[test]
    fn search_moves_end_at_the_next_keyword() {
        let go = Go::parse("searchmoves h2e2 b0c2 depth 3");
        assert_eq!((go.search_moves, go.depth), (vec!["h2e2".into(), "b0c2".into()], Some(3.0)));
    }
}
