//! Reading what an engine prints while it searches.

use chuhe_core::board::Move;

use super::Ranks;

/// An engine's opinion, from its own side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// Moves until mate; not positive for the side that is mated.
    Mate(i32),
}

impl Score {
    pub fn plies_to_mate(self) -> Option<u64> {
        let Self::Mate(moves) = self else { return None };
        Some(2 * u64::from(moves.unsigned_abs()) - u64::from(moves > 0))
    }

    /// A mate lies beyond every other score.
    pub fn centipawns(self) -> i64 {
        match self {
            Self::Centipawns(score) => score.into(),
            Self::Mate(1..) => u32::MAX.into(),
            Self::Mate(_) => -i64::from(u32::MAX),
        }
    }
}

/// The latest of each figure that a search has reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub score: Option<Score>,
    pub depth: Option<u64>,
    pub seldepth: Option<u64>,
    pub nodes: Option<u64>,
    pub nps: Option<u64>,
    pub hashfull: Option<u64>,
    pub tbhits: Option<u64>,
    pub milliseconds: Option<u64>,
}

impl Info {
    /// Takes in a line, if it is an `info` line about the best move.
    pub(super) fn update(&mut self, line: &str) {
        let mut words = line.split_ascii_whitespace();
        if words.next() != Some("info") {
            return;
        }
        let mut next = *self;
        while let Some(word) = words.next() {
            let figure = match word {
                "string" | "message" => break,
                "multipv" if words.next() != Some("1") => return,
                "score" => {
                    next.score = read_score(&mut words).or(next.score);
                    continue;
                }
                "depth" => &mut next.depth,
                "seldepth" => &mut next.seldepth,
                "nodes" => &mut next.nodes,
                "nps" => &mut next.nps,
                "hashfull" => &mut next.hashfull,
                "tbhits" => &mut next.tbhits,
                "time" => &mut next.milliseconds,
                _ => continue,
            };
            *figure = words.next().and_then(|value| value.parse().ok()).or(*figure);
        }
        *self = next;
    }
}

fn read_score<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Score> {
    match words.next()? {
        "mate" => words.next()?.parse().ok().map(Score::Mate),
        "cp" => words.next()?.parse().ok().map(Score::Centipawns),
        bare => bare.parse().ok().map(Score::Centipawns),
    }
}

/// An `info` line that has moves.
pub struct Variation<'a> {
    pub line: &'a str,
    /// None if it is only a bound.
    pub score: Option<Score>,
    /// Whether it is the first of several, or the only one.
    pub is_best: bool,
    /// They have not been checked for legality.
    pub moves: Vec<Move>,
}

impl<'a> Variation<'a> {
    pub(super) fn read(line: &'a str, ranks: Ranks) -> Option<Self> {
        let words: Vec<_> = line.split_ascii_whitespace().collect();
        let words =
            words.strip_prefix(&["info"])?.split(|it| ["string", "message"].contains(it)).next()?;
        let after = |key| Some(&words[words.iter().position(|&word| word == key)? + 1..]);
        let is_exact = after("lowerbound").or(after("upperbound")).is_none();
        let score = after("score").and_then(|rest| read_score(&mut rest.iter().copied()));
        Some(Self {
            line,
            score: score.filter(|_| is_exact),
            is_best: after("multipv").is_none_or(|rest| rest.first() == Some(&"1")),
            moves: after("pv")?.iter().map_while(|text| ranks.read(text)).collect(),
        })
    }
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Neither move has been checked for legality.
    Move {
        best: Move,
        ponder: Option<Move>,
    },
    NoMove,
    Resign,
    /// The start of what stood in place of a move, made safe to print.
    Unreadable(String),
}

impl Choice {
    /// UCCI's `draw` and `resign` after a move are only offers, and the move stands.
    pub(super) fn read(line: &str, ranks: Ranks) -> Option<Self> {
        let mut words = line.split_ascii_whitespace();
        match (words.next()?, words.next()) {
            ("nobestmove", _) | ("bestmove", None | Some("(none)" | "0000")) => Some(Self::NoMove),
            ("bestmove", Some("resign")) => Some(Self::Resign),
            ("bestmove", Some(text)) => Some(match ranks.read(text) {
                Some(best) => {
                    let ponder = words.skip_while(|&word| word != "ponder").nth(1);
                    Self::Move { best, ponder: ponder.and_then(|text| ranks.read(text)) }
                }
                None => {
                    let safe = |c: char| if c.is_alphanumeric() { c } else { '?' };
                    Self::Unreadable(text.chars().take(16).map(safe).collect())
                }
            }),
            _ => None,
        }
    }
}

/// A line such as `h2e2: 45` of a `go perft` answer.
pub(super) fn read_perft_line(line: &str, ranks: Ranks) -> Option<(Move, u64)> {
    let (mv, count) = line.split_once([':', ' '])?;
    Some((ranks.read(mv)?, count.trim_start_matches([':', ' ', '\t']).parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn info_keeps_the_latest_figures_of_the_best_line() {
        let mut info = Info::default();
        for (line, score, depth) in [
            ("info depth 3 score 9 pv c3c4", Score::Centipawns(9), 3),
            ("info depth 4 multipv 1 score cp -20 upperbound", Score::Centipawns(-20), 4),
            ("info depth 5 multipv 2 score cp -700", Score::Centipawns(-20), 4),
            ("info string depth 9 score cp 1", Score::Centipawns(-20), 4),
            ("info depth x score cp 99999999999999", Score::Centipawns(-20), 4),
            ("info  score mate -3\tdepth 6", Score::Mate(-3), 6),
        ] {
            info.update(line);
            assert_eq!((info.score, info.depth), (Some(score), Some(depth)), "{line}");
        }
    }

    #[test]
    fn every_ending_of_a_search_is_told_apart() {
        let (best, ponder) = ("h2e2".parse().unwrap(), "h9g7".parse().ok());
        for (line, expected) in [
            ("bestmove h2e2 ponder h9g7 draw", Some(Choice::Move { best, ponder })),
            ("bestmove h2e2 resign", Some(Choice::Move { best, ponder: None })),
            ("bestmove resign", Some(Choice::Resign)),
            ("bestmove (none)", Some(Choice::NoMove)),
            ("nobestmove", Some(Choice::NoMove)),
            ("bestmove }z9", Some(Choice::Unreadable("?z9".into()))),
            ("info string bestmove h2e2", None),
        ] {
            assert_eq!(Choice::read(line, Ranks::FromZero), expected, "{line}");
        }
    }
}
