//! A session as JSON, so that an interrupted game can go on.

use std::collections::HashMap;
use std::time::Duration;

use chuhe_core::board::Color;
use chuhe_core::rules::Rules;
use chuhe_engine::search::level::Level;
use chuhe_record::{Format, NodeId, Record};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::{Offer, Session};
use crate::{Ending, Handicap, Mode, Seat, Settings, Start, TimeControl};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoredError {
    #[error("the stored game has version {0}, and this chuhe reads only version {VERSION}")]
    Version(u32),
    #[error("the stored game is damaged: {0}")]
    Damaged(String),
}

fn damaged(cause: impl ToString) -> StoredError {
    StoredError::Damaged(cause.to_string())
}

#[derive(Deserialize)]
struct Header {
    version: u32,
}

/// Times are in milliseconds. Nodes are counted in the order of `Record::nodes`.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// Red's and Black's; none for a person.
    levels: [Option<u8>; 2],
    random_sides: bool,
    handicap: Option<String>,
    rules: String,
    move_limit: u16,
    think_time: u64,
    clocks: Option<StoredClocks>,
    analysis: bool,
    /// Of a game under analysis: whether it was played with these seats.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    played: bool,
    /// Whether a draw is offered by Red, or by Black.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    red_offers_draw: Option<bool>,
    paused: bool,
    browsing: bool,
    node: usize,
    verdict: Option<(usize, Verdict)>,
    /// The record's own JSON, as text so that its tags keep their order.
    record: String,
}

#[derive(Serialize, Deserialize)]
struct StoredClocks {
    base: u64,
    increment: u64,
    left: [u64; 2],
    log: Vec<(usize, [u64; 2])>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    RedFlagFell,
    BlackFlagFell,
    RedResigned,
    BlackResigned,
    DrawAgreed,
}

const VERDICTS: [(Verdict, Ending); 5] = [
    (Verdict::RedFlagFell, Ending::Time(Color::Red)),
    (Verdict::BlackFlagFell, Ending::Time(Color::Black)),
    (Verdict::RedResigned, Ending::Resignation(Color::Red)),
    (Verdict::BlackResigned, Ending::Resignation(Color::Black)),
    (Verdict::DrawAgreed, Ending::Agreement),
];

fn millis(time: Duration) -> u64 {
    time.min(TimeControl::LONGEST).as_millis() as u64
}

impl Session {
    /// Everything that [`Self::restore`] needs, as a line of JSON.
    pub fn store(&self, now: Instant) -> String {
        let places: HashMap<_, _> = self.record.nodes().zip(0..).collect();
        let settings = &self.settings;
        let clocks = self.clocks.as_ref().map(|clocks| {
            let logged = |node| Some((places[&node], self.clock_log.get(&node)?.map(millis)));
            StoredClocks {
                base: millis(clocks.control.base),
                increment: millis(clocks.control.increment),
                left: clocks.read(now).map(millis),
                log: self.record.nodes().filter_map(logged).collect(),
            }
        });
        let stored = Stored {
            version: VERSION,
            levels: settings.seats.map(|seat| match seat {
                Seat::Person => None,
                Seat::Engine(level) => Some(level.number()),
            }),
            random_sides: settings.random_sides,
            handicap: match settings.start {
                Start::Position(_) => None,
                Start::Handicap(handicap) => Some(handicap.name().to_owned()),
            },
            rules: settings.rules.set.to_string(),
            move_limit: settings.rules.move_limit,
            think_time: millis(settings.think_time),
            clocks,
            analysis: self.mode == Mode::Analysis,
            played: self.is_played && self.mode == Mode::Analysis,
            red_offers_draw: self.draw_offer().map(|side| side == Color::Red),
            paused: self.paused,
            browsing: self.browsing,
            node: places[&self.node],
            verdict: self.verdict.and_then(|(node, ending)| {
                Some((places[&node], VERDICTS.iter().find(|pair| pair.1 == ending)?.0))
            }),
            record: String::from_utf8_lossy(&self.record.to_bytes(Format::Json).0).into_owned(),
        };
        serde_json::to_string(&stored).expect("the keys are strings") + "\n"
    }

    /// The session as it was stored. The time since then counts against neither side.
    pub fn restore(text: &str, seed: u64, now: Instant) -> Result<Self, StoredError> {
        let Header { version } = serde_json::from_str(text).map_err(damaged)?;
        if version != VERSION {
            return Err(StoredError::Version(version));
        }
        let stored: Stored = serde_json::from_str(text).map_err(damaged)?;
        let record = Record::from_bytes(stored.record.as_bytes()).map_err(damaged)?;
        let nodes: Vec<NodeId> = record.nodes().collect();
        let node = |place: usize| nodes.get(place).copied().ok_or(damaged("a move is missing"));

        let mut session = Self::new(Settings::default(), seed, now);
        session.settings = stored.settings(&record)?;
        session.open(record, if stored.analysis { Mode::Analysis } else { Mode::Play });
        session.show(node(stored.node)?);
        session.is_played |= stored.played;
        if !stored.analysis {
            let offer = |is_red| Offer::From(if is_red { Color::Red } else { Color::Black });
            session.offer = stored.red_offers_draw.map_or(Offer::None, offer);
            (session.paused, session.browsing) = (stored.paused, stored.browsing);
        }
        if let Some((place, verdict)) = stored.verdict {
            session.verdict = Some((node(place)?, VERDICTS[verdict as usize].1));
        }
        if let (Some(clocks), Some(stored)) = (&mut session.clocks, stored.clocks) {
            clocks.set(stored.left.map(Duration::from_millis));
            for (place, left) in stored.log {
                session.clock_log.insert(node(place)?, left.map(Duration::from_millis));
            }
        }
        session.settle(now);
        Ok(session)
    }
}

impl Stored {
    fn settings(&self, record: &Record) -> Result<Settings, StoredError> {
        let seat = |level: Option<u8>| match level {
            None => Ok(Seat::Person),
            Some(level) => Level::new(level).map(Seat::Engine).ok_or(damaged("unknown level")),
        };
        let start = match &self.handicap {
            None => Start::Position(record.start().clone()),
            Some(name) => {
                Start::Handicap(Handicap::named(name).ok_or(damaged("unknown handicap"))?)
            }
        };
        let time = |millis| Duration::from_millis(millis).min(TimeControl::LONGEST);
        let control =
            |c: &StoredClocks| TimeControl { base: time(c.base), increment: time(c.increment) };
        let set = self.rules.parse().map_err(|_| damaged("unknown rules"))?;
        Ok(Settings {
            seats: [seat(self.levels[0])?, seat(self.levels[1])?],
            random_sides: self.random_sides,
            start,
            rules: Rules::default().with_set(set).with_move_limit(self.move_limit),
            time_control: self.clocks.as_ref().map(control),
            think_time: time(self.think_time),
        })
    }
}
