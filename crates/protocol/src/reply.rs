//! The lines that the engine writes.

use std::fmt::Write;

use chuhe_core::board::{Move, Position};
use chuhe_engine::search::{Analysis, Entry, Score};

use super::dialect::{Protocol, Ranks};

/// Some clients overflow on long lines, and none shows more of a variation than this. A mate's is
/// whole, and still fits the smallest buffer known, of 2,048 bytes.
const MAX_SHOWN_MOVES: usize = 32;
/// UCCI counts a horse or cannon as about 100.
const POINTS_PER_UCCI_POINT: i32 = 6;
const UCCI_MATE: i32 = 10_000;
/// Far enough below a mate that no client takes a win by rule for one.
const UCCI_RULE_WIN: i32 = 9000;

pub const HELP: &str = "\
uci, ucci                         start a protocol and list the options
position startpos [moves h2e2 …]  set the position; or: position fen FEN [moves …]
go movetime 1000                  think; or: depth N, nodes N, mate N, infinite
go perft 3                        count move sequences
stop                              answer now
setoption name Hash value 256     set an option
d, eval                           show the board, or its static score
quit                              leave; `chuhe --help` lists what else chuhe does";

/// Writes replies for one client.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    pub protocol: Protocol,
    pub ranks: Ranks,
}

impl Voice {
    /// Text for the user. Clients search whole lines for their keywords, so any that came in
    /// with a path or a bad command is put in capitals.
    pub fn message(self, text: &str) -> String {
        let mut text = text.replace(char::is_control, " ");
        for keyword in ["bestmove", "draw", "resign", "readyok", "uciok", "ucciok"] {
            text = text.replace(keyword, &keyword.to_ascii_uppercase());
        }
        match self.protocol {
            Protocol::Uci => format!("info string {text}"),
            Protocol::Ucci => format!("info message {text}"),
        }
    }

    pub fn score(self, score: Score) -> String {
        match (self.protocol, score.mate_in()) {
            (Protocol::Uci, Some(moves)) => format!("mate {moves}"),
            (Protocol::Uci, None) => format!("cp {}", score.points()),
            (Protocol::Ucci, _) => ucci_points(score).to_string(),
        }
    }

    /// One `info` line for each of the analysis's lines, with the chances if a position is given.
    pub fn progress(
        self,
        analysis: &Analysis,
        fullness: usize,
        wdl_in: Option<&Position>,
    ) -> Vec<String> {
        let (nodes, nps, time) =
            (analysis.nodes, analysis.nodes_per_second(), analysis.time.as_millis());
        let numbered = (1..).zip(&analysis.lines).map(|(number, line)| {
            let mut text = format!("info depth {}", line.depth);
            let score = self.score(line.score);
            let _ = match self.protocol {
                Protocol::Uci => {
                    let wdl = wdl_in.map(|position| line.score.wdl_in(position));
                    let wdl = wdl.map_or(String::new(), |[win, draw, loss]| {
                        format!(" wdl {win} {draw} {loss}")
                    });
                    write!(
                        text,
                        " seldepth {} multipv {number} score {score}{wdl} nodes {nodes} nps {nps} \
                         hashfull {fullness} tbhits {} time {time} pv",
                        analysis.selective_depth, analysis.table_hits
                    )
                }
                Protocol::Ucci => {
                    let multi = (analysis.lines.len() > 1).then(|| format!(" multipv {number}"));
                    let multi = multi.unwrap_or_default();
                    write!(text, " score {score}{multi} time {time} nodes {nodes} nps {nps} pv")
                }
            };
            let shown = line.score.plies_to_mate().map_or(MAX_SHOWN_MOVES, |plies| plies as usize);
            let shown = line.moves.iter().take(shown);
            shown.fold(text, |text, &mv| text + " " + &self.ranks.write(mv))
        });
        numbered.collect()
    }

    /// The answer to `go`: the first move of `line`, and the second to ponder on.
    pub fn answer(self, line: &[Move], accepts_draw: bool) -> String {
        let Some(&best) = line.first() else {
            return match self.protocol {
                Protocol::Uci => "bestmove (none)".into(),
                Protocol::Ucci => "nobestmove".into(),
            };
        };
        let ponder = line.get(1).map(|&reply| format!(" ponder {}", self.ranks.write(reply)));
        let draw = if accepts_draw && self.protocol == Protocol::Ucci { " draw" } else { "" };
        format!("bestmove {}{}{draw}", self.ranks.write(best), ponder.unwrap_or_default())
    }

    /// The answer to `probe`.
    pub fn table_entry(self, entry: Option<Entry>) -> String {
        let mut text = String::from("pophash");
        let Some(Entry { best, score, depth, bound, .. }) = entry else { return text };
        text.extend(best.map(|mv| format!(" bestmove {}", self.ranks.write(mv))));
        for (holds, name) in [(bound.is_lower(), "lowerbound"), (bound.is_upper(), "upperbound")] {
            text.extend(holds.then(|| format!(" {name} {} depth {depth}", ucci_points(score))));
        }
        text
    }
}

fn ucci_points(score: Score) -> i32 {
    let sign = score.points().signum();
    match (score.plies_to_mate(), score.plies_to_ruling()) {
        (Some(plies), _) => sign * (UCCI_MATE - plies),
        (_, Some(plies)) => sign * (UCCI_RULE_WIN - plies),
        _ => score.points() / POINTS_PER_UCCI_POINT,
    }
}

/// As much of a client's text as is safe to quote back.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 100;
    match text.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
