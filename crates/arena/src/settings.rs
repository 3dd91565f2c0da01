//! What a match is to be.

use std::time::Duration;

use chuhe_core::rules::Rules;
use chuhe_files::Output;
use chuhe_protocol::client::{Log, Spec};
use regex_lite::Regex;

use super::adjudication::Adjudication;
use super::identity::Identity;
use super::schedule::Schedule;
use super::stats::Sprt;
use super::{Detail, Openings, TimeControl};

/// An engine that is told to take a fixed time needs a little more to answer.
const PER_MOVE_MARGIN: Duration = Duration::from_millis(100);

/// An engine and the terms on which it plays.
#[derive(Clone, Debug)]
pub struct Player {
    pub spec: Spec,
    pub time: TimeControl,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
    /// How far it may overstep its time.
    pub margin: Option<Duration>,
    /// How long a move may take when there is no time control.
    pub timeout: Duration,
    pub ponder: bool,
    /// Whether each game gets a new process.
    pub restart: bool,
}

impl Player {
    /// A player that still needs a limit.
    pub fn new(spec: Spec) -> Self {
        Self {
            spec,
            time: TimeControl::Unlimited,
            nodes: None,
            depth: None,
            margin: None,
            timeout: Duration::from_secs(60),
            ponder: false,
            restart: false,
        }
    }

    pub(super) fn margin(&self) -> Duration {
        let per_move = matches!(self.time, TimeControl::PerMove(_));
        self.margin.unwrap_or(if per_move { PER_MOVE_MARGIN } else { Duration::ZERO })
    }

    /// Such as `2+0.02` or `5000 nodes`; empty if it has no limit.
    pub fn limits(&self) -> String {
        let time = (self.time != TimeControl::Unlimited).then(|| self.time.to_string());
        let nodes = self.nodes.map(|nodes| format!("{nodes} nodes"));
        let depth = self.depth.map(|depth| format!("{depth} plies"));
        [time, nodes, depth].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

/// A file that a match adds to.
#[derive(Clone)]
pub struct Destination {
    pub output: Output,
    /// Whether it is emptied first.
    pub afresh: bool,
}

#[derive(Clone)]
pub struct Settings {
    /// At least two, with distinct names.
    pub players: Vec<Player>,
    pub schedule: Schedule,
    pub openings: Openings,
    pub rules: Rules,
    pub adjudication: Adjudication,
    /// Judges the first player against the second, and ends the match once it decides.
    pub sprt: Option<Sprt>,
    /// Whether statistics go by pairs of games, where the schedule has them.
    pub pentanomial: bool,
    pub concurrency: usize,
    /// The pause after each game.
    pub wait: Duration,
    /// Where games are saved, and resumed from.
    pub pgn: Option<Destination>,
    /// Where their last positions go.
    pub epd: Option<Destination>,
    /// Whether moves get comments, and what those add.
    pub comments: bool,
    pub details: Vec<Detail>,
    /// The last line of a search that each of these matches goes into the comment too.
    pub quoted_lines: Vec<Regex>,
    /// Whether any warning ends the match.
    pub strict: bool,
    pub checks_mates: bool,
    pub event: String,
    pub site: String,
    pub log: Log,
}

impl Settings {
    /// Two rounds of two games from random openings.
    pub fn new(players: Vec<Player>) -> Self {
        Self {
            players,
            schedule: Schedule::default(),
            openings: Openings::default(),
            rules: Rules::default(),
            adjudication: Adjudication::default(),
            sprt: None,
            pentanomial: true,
            concurrency: 1,
            wait: Duration::ZERO,
            pgn: None,
            epd: None,
            comments: true,
            quoted_lines: Vec::new(),
            strict: false,
            checks_mates: false,
            details: Vec::new(),
            event: "chuhe match".into(),
            site: "?".into(),
            log: Log::default(),
        }
    }

    pub fn paired(&self) -> bool {
        self.pentanomial && self.schedule.swap && self.schedule.games.is_multiple_of(2)
    }

    /// Names the match in its games, so that a later run knows them for its own. It covers what
    /// decides who plays which game on what terms, but not how many rounds, nor the shard.
    ///
    /// Files keep this: the text that is hashed may change only with the version before it.
    pub(super) fn id(&self, identities: &[Identity]) -> String {
        let mut terms = vec![self.schedule.terms(), self.openings.terms()];
        terms.push(format!("{} {} {}", self.rules.set, self.rules.move_limit, self.adjudication));
        for (player, identity) in self.players.iter().zip(identities) {
            let Spec { name, program, options, .. } = &player.spec;
            terms.extend([
                name.clone(),
                identity.checksum(),
                program.path.display().to_string(),
                program.args.join(" "),
            ]);
            terms.extend(program.dir.iter().map(|dir| dir.display().to_string()));
            terms.extend(options.iter().map(|(name, value)| format!("{name}={value}")));
            terms.push(format!("{} {}", player.limits(), player.ponder));
        }
        format!("2-{:08x}", crc32fast::hash(terms.join("\n").as_bytes()))
    }
}
