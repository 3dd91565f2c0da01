//! A finished game as a record, with the tags that let a match resume.

use std::fmt::Write;
use std::time::SystemTime;

use chuhe_core::board::{Move, Position};
use chuhe_protocol::client::Score;
use chuhe_record::{NodeId, Record};

use super::Settings;
use super::identity::Identity;
use super::referee::{Played, Thought};
use super::schedule::Fixture;

pub const MATCH_TAG: &str = "MatchId";
pub const NUMBER_TAG: &str = "GameNumber";
/// For Red and Black: a checksum of the engine's files.
pub const ENGINE_TAGS: [&str; 2] = ["RedEngineId", "BlackEngineId"];

/// A further figure for each move's comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    TimeLeft,
    Nodes,
    Seldepth,
    Nps,
    Hashfull,
    Tbhits,
    Latency,
    Variation,
}

pub fn record(
    settings: &Settings,
    id: &str,
    identities: &[Identity],
    fixture: Fixture,
    played: &Played,
) -> Record {
    let Played { game, thoughts, ending, started, .. } = played;
    let [red, black] = fixture.players.map(|player| &settings.players[player]);
    let [start, end] = [*started, SystemTime::now()].map(humantime::format_rfc3339_seconds);
    let mut record = Record::from(game);
    record.remove_tag("Result");
    let clocks = if red.time == black.time {
        vec![("TimeControl", red.time.to_string())]
    } else {
        vec![("RedTimeControl", red.time.to_string()), ("BlackTimeControl", black.time.to_string())]
    };
    let tags = [
        ("Event", settings.event.clone()),
        ("Site", settings.site.clone()),
        ("Date", start.to_string()[..10].replace('-', ".")),
        ("Round", (fixture.round + 1).to_string()),
        ("Red", red.spec.name.clone()),
        ("Black", black.spec.name.clone()),
        ("Result", ending.result().into()),
        (MATCH_TAG, id.into()),
        (NUMBER_TAG, fixture.number.to_string()),
        (ENGINE_TAGS[0], identities[fixture.players[0]].checksum()),
        (ENGINE_TAGS[1], identities[fixture.players[1]].checksum()),
        ("Rules", settings.rules.set.to_string()),
        ("MoveLimit", settings.rules.move_limit.to_string()),
        ("GameStartTime", start.to_string()),
        ("GameEndTime", end.to_string()),
        ("PlyCount", game.moves().len().to_string()),
        ("Termination", ending.termination().into()),
        ("Reason", ending.to_string()),
    ];
    tags.into_iter().chain(clocks).for_each(|(name, value)| record.set_tag(name, value));
    if !settings.comments {
        return record;
    }

    let nodes: Vec<_> = record.line_after(NodeId::ROOT).collect();
    let (book, own) = nodes.split_at(nodes.len() - thoughts.len());
    book.iter().for_each(|&node| record.set_comment(node, "book"));
    for (&node, thought) in own.iter().zip(thoughts) {
        record.set_comment(node, &comment(thought, &settings.details));
    }
    let last = nodes.last().copied().unwrap_or(NodeId::ROOT);
    let closing = format!("{}, {ending}", record.comment(last));
    record.set_comment(last, closing.trim_start_matches(", "));
    record
}

/// A line of EPD.
pub fn epd(position: &Position) -> String {
    let fen = position.to_string();
    let fields: Vec<_> = fen.split(' ').take(4).collect();
    format!(
        "{} hmvc {}; fmvn {};\n",
        fields.join(" "),
        position.quiet_plies(),
        position.move_number()
    )
}

/// Such as `+0.31/12 0.104s`.
fn comment(thought: &Thought, details: &[Detail]) -> String {
    let Thought { info, elapsed, time_left, variation, quoted_lines } = thought;
    let mut text = match info.score {
        Some(Score::Centipawns(score)) => format!("{:+.2}", f64::from(score) / 100.0),
        Some(mate @ Score::Mate(moves)) => {
            format!("{}M{}", if moves > 0 { '+' } else { '-' }, mate.plies_to_mate().unwrap_or(0))
        }
        None => String::new(),
    };
    if !text.is_empty() {
        let _ = write!(text, "/{} ", info.depth.unwrap_or(0));
    }
    let _ = write!(text, "{:.3}s", elapsed.as_secs_f64());
    let labelled = |label, figure: Option<u64>| figure.map(|figure| format!(", {label}={figure}"));
    text.extend(details.iter().filter_map(|detail| match detail {
        Detail::TimeLeft => time_left.map(|left| format!(", tl={:.3}s", left.as_secs_f64())),
        Detail::Nodes => labelled("n", info.nodes),
        Detail::Seldepth => labelled("sd", info.seldepth),
        Detail::Nps => labelled("nps", info.nps),
        Detail::Hashfull => labelled("hashfull", info.hashfull),
        Detail::Tbhits => labelled("tbhits", info.tbhits),
        Detail::Latency => info.milliseconds.map(|reported| {
            format!(", latency={:.3}s", elapsed.as_secs_f64() - reported as f64 / 1000.0)
        }),
        Detail::Variation => {
            let moves: Vec<_> = variation.iter().map(Move::to_string).collect();
            Some(format!(", pv=\"{}\"", moves.join(" ")))
        }
    }));
    text.extend(quoted_lines.iter().map(|line| format!(", line=\"{line}\"")));
    text
}
