//! The options: what is advertised, and reading `setoption`.

use std::path::PathBuf;
use std::time::Duration;

use chuhe_core::rules::{RuleSet, Rules};
use chuhe_engine::search::Engine;
use chuhe_engine::search::level::Level;

use super::command::split_word;
use super::dialect::Protocol;
use super::reply::excerpt;

/// The settings that the session itself keeps; the engine keeps its own.
#[derive(Clone, Debug)]
pub struct Options {
    pub lines: usize,
    pub skill: Level,
    /// While the strength is limited, the rating takes the skill's place.
    pub limits_strength: bool,
    pub elo: usize,
    pub move_overhead: Duration,
    pub show_wdl: bool,
    pub uses_tables: bool,
    pub rules: Rules,
    /// Whether the move limit holds at all.
    pub has_move_limit: bool,
    /// The unit of UCCI's clocks; seconds otherwise.
    pub milliseconds: bool,
    /// Whether all input waits for a finite search to end.
    pub batch: bool,
}

const DEFAULT_OVERHEAD_MS: usize = 20;
const DEFAULT_ELO: usize = 1500;

impl Default for Options {
    fn default() -> Self {
        Self {
            lines: 1,
            skill: Level::FULL,
            limits_strength: false,
            elo: DEFAULT_ELO,
            move_overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS as u64),
            show_wdl: false,
            uses_tables: true,
            rules: Rules::default(),
            has_move_limit: true,
            milliseconds: true,
            batch: false,
        }
    }
}

impl Options {
    pub fn level(&self) -> Level {
        if self.limits_strength { Level::for_elo(self.elo) } else { self.skill }
    }

    pub fn rules_in_force(&self) -> Rules {
        self.rules.with_move_limit(self.rules.move_limit * u16::from(self.has_move_limit))
    }
}

/// A request to change one option.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// 0 is automatic, here and for threads.
    Hash(usize),
    Threads(usize),
    Lines(usize),
    Level(Level),
    LimitsStrength(bool),
    Elo(usize),
    MoveOverhead(usize),
    HasMoveLimit(bool),
    MoveLimit(usize),
    RuleSet(RuleSet),
    ShowWdl(bool),
    Milliseconds(bool),
    Batch(bool),
    /// `None` for the built-in net.
    Net(Option<PathBuf>),
    Tables(Option<PathBuf>),
    UseTables(bool),
    #[cfg(feature = "book")]
    UseBook(bool),
    #[cfg(feature = "book")]
    Books(Vec<PathBuf>),
    Clear,
    Ignored,
}

/// An option's type, with its default and what makes a setting of its value.
enum Type {
    Check(bool, fn(bool) -> Setting),
    /// The default, the least and the most.
    Spin([usize; 3], fn(usize) -> Setting),
    Path(fn(Option<PathBuf>) -> Setting),
    /// Separated by semicolons.
    #[cfg(feature = "book")]
    Paths(fn(Vec<PathBuf>) -> Setting),
    /// A spin to clients, though the presets' names work too.
    Level,
    RuleSet,
    Variant,
    Button,
    /// It changes nothing here, and takes these words, or any if there are none.
    Inert(&'static str),
}

/// Each option under its UCI and UCCI names. It is advertised only where it has a name, but
/// either name works in either protocol. No UCCI name may hold `draw`, `resign` or `bestmove`,
/// and none `name`, `type` or `default`: clients search whole lines for those.
const OPTIONS: &[(&str, &str, Type)] = &[
    ("", "usemillisec", Type::Check(true, Setting::Milliseconds)),
    ("Hash", "hashsize", Type::Spin([Engine::DEFAULT_HASH, 0, 1 << 20], Setting::Hash)),
    ("Threads", "threads", Type::Spin([1, 0, 512], Setting::Threads)),
    ("Ponder", "ponder", Type::Check(false, |_| Setting::Ignored)),
    ("MultiPV", "multipv", Type::Spin([1, 1, 128], Setting::Lines)),
    ("Skill Level", "skilllevel", Type::Level),
    ("UCI_LimitStrength", "", Type::Check(false, Setting::LimitsStrength)),
    ("UCI_Elo", "", Type::Spin([DEFAULT_ELO, 0, 4000], Setting::Elo)),
    (
        "Move Overhead",
        "moveoverhead",
        Type::Spin([DEFAULT_OVERHEAD_MS, 0, 5000], Setting::MoveOverhead),
    ),
    ("Rules", "rules", Type::RuleSet),
    ("Move Limit", "movelimit", Type::Spin([120, 0, 1000], Setting::MoveLimit)),
    #[cfg(feature = "book")]
    ("OwnBook", "usebook", Type::Check(true, Setting::UseBook)),
    #[cfg(feature = "book")]
    ("BookFile", "bookfiles", Type::Paths(Setting::Books)),
    ("EvalFile", "evalfile", Type::Path(Setting::Net)),
    ("TablesPath", "tablespath", Type::Path(Setting::Tables)),
    ("UCI_ShowWDL", "", Type::Check(false, Setting::ShowWdl)),
    ("UCI_Variant", "", Type::Variant),
    ("", "batch", Type::Check(false, Setting::Batch)),
    ("Clear Hash", "newgame", Type::Button),
];

const SWITCH: Type = Type::Inert("true false on off");
const OFF: Type = Type::Inert("false off");
const AMOUNT: Type = Type::Inert("none tiny small medium large huge");

/// Options that clients send unasked: Pikafish's and UCCI's names for ours, and some that mean nothing here.
/// None is advertised, or a client that sends all defaults would undo the user's choice.
const UNLISTED: &[(&str, Type)] = &[
    ("Repetition Rule", Type::RuleSet),
    ("repetition", Type::RuleSet),
    ("Sixty Move Rule", Type::Check(true, Setting::HasMoveLimit)),
    ("Rule60MaxPly", Type::Spin([120, 0, 1000], Setting::MoveLimit)),
    ("Draw Rule", Type::Inert("none")),
    ("UCI_AnalyseMode", SWITCH),
    ("UCI_Chess960", OFF),
    ("UCI_Opponent", Type::Inert("")),
    ("debug", SWITCH),
    ("egtbpaths", Type::Path(Setting::Tables)),
    ("evalapi", Type::Inert("")),
    ("guiname", Type::Inert("")),
    ("idle", AMOUNT),
    ("knowledge", AMOUNT),
    ("loadbook", Type::Inert("")),
    ("promotion", OFF),
    ("pruning", AMOUNT),
    ("randomness", AMOUNT),
    ("selectivity", AMOUNT),
    ("style", Type::Inert("solid normal risky")),
    ("useegtb", Type::Check(true, Setting::UseTables)),
    ("usehash", SWITCH),
];

/// The `option` lines of the handshake.
pub fn advertised(protocol: Protocol, with_variant: bool) -> impl Iterator<Item = String> {
    let keyword = if protocol == Protocol::Uci { "name " } else { "" };
    let lines = OPTIONS.iter().filter_map(move |(uci, ucci, kind)| {
        let description = match kind {
            Type::Check(default, _) => format!("check default {default}"),
            Type::Spin(range, _) => spin(protocol, *range),
            Type::Level => {
                spin(protocol, [Level::FULL.number(), 0, Level::FULL.number()].map(usize::from))
            }
            Type::Path(_) => "string default <empty>".into(),
            #[cfg(feature = "book")]
            Type::Paths(_) => "string default <empty>".into(),
            Type::RuleSet => {
                let choices: Vec<_> = RuleSet::ALL.iter().map(|set| format!("var {set}")).collect();
                let (choices, default) = (choices.join(" "), RuleSet::default());
                match protocol {
                    Protocol::Uci => format!("combo default {default} {choices}"),
                    Protocol::Ucci => format!("combo {choices} default {default}"),
                }
            }
            Type::Variant if with_variant => "combo default xiangqi var xiangqi".into(),
            Type::Variant | Type::Inert(_) => return None,
            Type::Button => "button".into(),
        };
        let name = if protocol == Protocol::Uci { uci } else { ucci };
        (!name.is_empty()).then(|| format!("option {keyword}{name} type {description}"))
    });
    #[cfg(feature = "tune")]
    let lines = lines.chain(chuhe_engine::search::params::ALL.iter().map(move |(name, param)| {
        let value = param.load(std::sync::atomic::Ordering::Relaxed) as usize;
        format!("option {keyword}{name} type {}", spin(protocol, [value, 0, 4 * value]))
    }));
    lines
}

fn spin(protocol: Protocol, [default, min, max]: [usize; 3]) -> String {
    match protocol {
        Protocol::Uci => format!("spin default {default} min {min} max {max}"),
        Protocol::Ucci => format!("spin min {min} max {max} default {default}"),
    }
}

impl Setting {
    /// Reads what follows `setoption`, with or without the words `name` and `value`.
    pub fn parse(text: &[u8]) -> Result<Self, String> {
        let text = without_keyword(text, b"name");
        for (name, value) in readings(text) {
            let is_named = |known: &str| !name.is_empty() && normalised(known) == name;
            let listed = OPTIONS.iter().flat_map(|(uci, ucci, kind)| [(uci, kind), (ucci, kind)]);
            let mut all = listed.chain(UNLISTED.iter().map(|(name, kind)| (name, kind)));
            if let Some((shown, kind)) = all.find(|(known, _)| is_named(known)) {
                return kind.read(value).map_err(|expected| format!("{shown}: {expected}"));
            }
            #[cfg(feature = "tune")]
            if let Some((_, param)) =
                chuhe_engine::search::params::ALL.iter().find(|p| is_named(p.0))
            {
                let value =
                    String::from_utf8_lossy(value).parse().map_err(|_| "expected a number")?;
                param.store(value, std::sync::atomic::Ordering::Relaxed);
                return Ok(Self::Ignored);
            }
        }
        let text = String::from_utf8_lossy(text);
        Err(format!(
            "unknown option: {}",
            excerpt(text.split(" value ").next().unwrap_or_default())
        ))
    }
}

/// The ways to part a normalised name from its value, the longest name first. The word `value`
/// leaves only one.
fn readings(text: &[u8]) -> Vec<(String, &[u8])> {
    const MAX_NAME_WORDS: usize = 5;
    let (mut name, mut rest, mut readings) = (String::new(), text, Vec::new());
    for _ in 0..MAX_NAME_WORDS {
        let word;
        (word, rest) = split_word(rest);
        name += &normalised(&String::from_utf8_lossy(word));
        let value = without_keyword(rest, b"value");
        if value.len() < rest.len() {
            return vec![(name, value)];
        }
        readings.insert(0, (name.clone(), value));
    }
    readings
}

impl Type {
    fn read(&self, value: &[u8]) -> Result<Setting, String> {
        let text = String::from_utf8_lossy(value).to_ascii_lowercase();
        match (self, text.as_str()) {
            (Self::Check(_, setting), "true" | "on" | "1" | "") => Ok(setting(true)),
            (Self::Check(_, setting), "false" | "off" | "0") => Ok(setting(false)),
            (Self::Check(..), _) => Err("expected true or false".into()),
            (&Self::Spin([_, min, max], setting), number) => match number.parse() {
                Ok(number) if (min..=max).contains(&number) => Ok(setting(number)),
                _ => Err(format!("expected a number from {min} to {max}")),
            },
            (Self::Path(setting), "" | "<empty>") => Ok(setting(None)),
            (Self::Path(setting), _) => Ok(setting(Some(path(value)))),
            #[cfg(feature = "book")]
            (Self::Paths(setting), _) => {
                let names = value.split(|&byte| byte == b';').map(<[u8]>::trim_ascii);
                Ok(setting(
                    names
                        .filter(|&name| !name.is_empty() && name != b"<empty>")
                        .map(path)
                        .collect(),
                ))
            }
            (Self::Level, name) => name.parse().map(Setting::Level).map_err(|e| e.to_string()),
            (Self::RuleSet, name) => {
                let name = name.strip_suffix("rule").unwrap_or(name).replace("asian", "wxf");
                let expected =
                    "expected wxf, computer or chinese, or AsianRule, ComputerRule or ChineseRule";
                name.parse().map(Setting::RuleSet).map_err(|_| expected.into())
            }
            (Self::Inert(words), word)
                if words.is_empty() || words.split(' ').any(|it| it == word) =>
            {
                Ok(Setting::Ignored)
            }
            (Self::Inert(words), _) => Err(format!("expected {}", words.replace(' ', " or "))),
            (Self::Variant, "xiangqi") => Ok(Setting::Ignored),
            (Self::Variant, _) => Err("chuhe plays only xiangqi".into()),
            (Self::Button, _) => Ok(Setting::Clear),
        }
    }
}

fn without_keyword<'a>(text: &'a [u8], keyword: &[u8]) -> &'a [u8] {
    let (first, rest) = split_word(text);
    if first.eq_ignore_ascii_case(keyword) { rest } else { text }
}

fn normalised(name: &str) -> String {
    name.to_ascii_lowercase().replace([' ', '_'], "")
}

/// Windows GUIs may send a path in the system's code page, so the likely ones are tried in turn.
fn path(bytes: &[u8]) -> PathBuf {
    use encoding_rs::{BIG5, GBK, UTF_8, WINDOWS_1252};
    let bytes =
        bytes.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(bytes);
    let decoded = [UTF_8, GBK, BIG5, WINDOWS_1252].map(|e| PathBuf::from(&*e.decode(bytes).0));
    #[cfg(unix)]
    let first = PathBuf::from(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes));
    #[cfg(not(unix))]
    let first = decoded[0].clone();
    [first.clone()].into_iter().chain(decoded).find(|path| path.exists()).unwrap_or(first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_forms_and_both_names_set_an_option() {
        for text in ["name Hash value 256", "hashsize 256", "name hashsize value 256", "HASH  256"]
        {
            assert_eq!(Setting::parse(text.as_bytes()), Ok(Setting::Hash(256)), "{text}");
        }
        assert_eq!(Setting::parse(b"Move Overhead 7"), Ok(Setting::MoveOverhead(7)));
        assert_eq!(Setting::parse(b"name clear hash"), Ok(Setting::Clear));
        assert_eq!(Setting::parse(b"usemillisec off"), Ok(Setting::Milliseconds(false)));
        let spaced = Setting::Net(Some("My Nets/a  b.net".into()));
        assert_eq!(Setting::parse(b"name EvalFile value My Nets/a  b.net"), Ok(spaced));
    }

    #[test]
    fn every_advertised_default_is_accepted() {
        for protocol in [Protocol::Uci, Protocol::Ucci] {
            for line in advertised(protocol, true) {
                let name = line["option ".len()..].split(" type ").next().unwrap();
                let default =
                    line.split(" default ").nth(1).map_or("", |d| d.split(' ').next().unwrap());
                assert!(
                    Setting::parse(format!("{name} value {default}").as_bytes()).is_ok(),
                    "{line}"
                );
            }
        }
    }
}
