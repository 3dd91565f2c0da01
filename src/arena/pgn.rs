//! A finished game as a record, with the tags that let a match resume.

use std::fmt::Write;
use std::time::SystemTime;

use super::Settings;
use super::referee::{Played, Thought};
use super::schedule::Fixture;
use crate::protocol::client::Score;
use crate::record::{NodeId, Record};

pub const MATCH_TAG: &str = "MatchId";
pub const NUMBER_TAG: &str = "GameNumber";

/// A further figure for each move's comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    TimeLeft,
    Nodes,
    Seldepth,
    Nps,
    Hashfull,
    Tbhits,
}

pub fn record(settings: &Settings, id: &str, fixture: Fixture, played: &Played) -> Record {
    let Played { game, thoughts, ending, started } = played;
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
        ("Rules", settings.rules.set.to_string()),
        ("MoveLimit", settings.rules.move_limit.to_string()),
        ("GameStartTime", start.to_string()),
        ("GameEndTime", end.to_string()),
        ("PlyCount", game.moves().len().to_string()),
        ("Termination", ending.termination().into()),
        ("Reason", ending.to_string()),
    ];
    tags.into_iter().chain(clocks).for_each(|(name, value)| record.set_tag(name, value));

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

/// Such as `+0.31/12 0.104s`.
fn comment(Thought { info, elapsed, time_left }: &Thought, details: &[Detail]) -> String {
    let mut text = match info.score {
        Some(Score::Centipawns(score)) => format!("{:+.2}", f64::from(score) / 100.0),
        Some(Score::Mate(moves @ 1..)) => format!("+M{moves}"),
        Some(Score::Mate(moves)) => format!("-M{}", moves.unsigned_abs()),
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
    }));
    text
}
