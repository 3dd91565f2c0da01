//! Finding out, once, how an engine wants to be addressed.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use chuhe_core::board::{Color, Position};

use super::dialect::Dialect;
use super::link::Link;
use super::options::{self, Advertised};
use super::{Choice, Engine, Fault, Limits, Log, Program, Protocol, Ranks, StartError};

/// How long an engine may ignore a probe before it is sent the next one.
const NUDGE_AFTER: Duration = Duration::from_secs(1);
/// How long a stopped search of one ply may take.
const PROBE_TIME: Duration = Duration::from_secs(4);

/// Set wherever they are advertised, unless the user sets them.
const USUAL_OPTIONS: [(&str, &str); 3] = [
    ("UCI_Variant", "xiangqi"),
    ("usemillisec", "true"),
    // Fairy-Stockfish would otherwise spend 20 ms a move even when it has less.
    ("Minimum Thinking Time", "0"),
];

/// What the user says about an engine.
#[derive(Clone, Debug)]
pub struct Spec {
    pub name: String,
    pub program: Program,
    pub protocol: Option<Protocol>,
    pub ranks: Option<Ranks>,
    pub options: Vec<(String, String)>,
    /// How long the engine may take to start, and to answer `isready`.
    pub patience: Duration,
}

impl Spec {
    /// Named after the program's file, with everything left to detection.
    pub fn new(program: Program) -> Self {
        let file = program.path.file_name().unwrap_or_default().to_string_lossy();
        let name = file.strip_suffix(".exe").unwrap_or(&file).to_owned();
        let patience = Duration::from_secs(10);
        Self { name, program, protocol: None, ranks: None, options: Vec::new(), patience }
    }

    /// The value that the user gave an option last.
    pub fn option(&self, name: &str) -> Option<&str> {
        let found = self.options.iter().rfind(|(given, _)| options::same_name(given, name));
        found.map(|(_, value)| value.as_str())
    }

    /// The program, and the files that its arguments and the user's options name.
    pub fn files(&self) -> Vec<PathBuf> {
        let arguments =
            self.program.args.iter().filter_map(|it| self.program.file_named(it.as_ref()));
        let options =
            self.options.iter().flat_map(|(name, value)| self.files_of_option(name, value));
        self.program.file().into_iter().chain(arguments).chain(options).collect()
    }

    /// A log is no part of an engine.
    fn files_of_option(&self, name: &str, value: &str) -> impl Iterator<Item = PathBuf> {
        let is_log = name.to_ascii_lowercase().contains("log");
        let paths = value.split(';').filter(move |_| !is_log);
        paths.filter_map(|path| self.program.file_named(path.trim().trim_matches('"').as_ref()))
    }
}

/// All that is needed to start an engine and talk to it.
#[derive(Clone, Debug)]
pub struct Profile {
    pub spec: Spec,
    pub(super) dialect: Dialect,
    pub(super) advertised: Vec<Advertised>,
    /// The commands that follow the handshake.
    pub(super) setup: Vec<String>,
}

impl Profile {
    /// Runs the engine briefly. `wishes` are options to set only where they are advertised.
    pub fn detect(spec: &Spec, wishes: &[(&str, &str)], log: &Log) -> Result<Self, StartError> {
        let (protocol, advertised) = match spec.protocol {
            Some(protocol) => greet(spec, protocol, None, log),
            // ElephantEye exits unless the very first line is `ucci`, so that gets a new process.
            None => greet(spec, Protocol::Uci, Some(Protocol::Ucci), log)
                .or_else(|_| greet(spec, Protocol::Ucci, None, log)),
        }?;
        let find = |name| options::find(&advertised, name);
        let wanted = USUAL_OPTIONS.iter().chain(wishes).copied().filter(|&(name, value)| {
            spec.option(name).is_none() && find(name).is_some_and(|option| option.allows(value))
        });
        let given = spec.options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let set = |(name, value)| options::command(protocol, &advertised, name, value);
        let setup = wanted.chain(given).filter_map(set).collect();

        let is_fairy = find("UCI_Variant").is_some();
        // Fairy-Stockfish 11 counts milliseconds under UCCI without saying so.
        let in_milliseconds = match find("usemillisec") {
            Some(_) => !matches!(spec.option("usemillisec"), Some("false" | "off")),
            None => is_fairy || spec.option("usemillisec").is_some(),
        };
        let is_uci = protocol == Protocol::Uci;
        let likely = if is_uci && is_fairy { Ranks::FromOne } else { Ranks::FromZero };
        let ranks = spec.ranks.unwrap_or(likely);
        let dialect = Dialect { protocol, ranks, in_seconds: !is_uci && !in_milliseconds };
        let mut profile = Self { spec: spec.clone(), dialect, advertised, setup };
        if !spec.options.is_empty() {
            match Engine::start(&profile, log) {
                Ok(engine) => engine.quit(),
                Err(refusal @ StartError::Option(_)) => return Err(refusal),
                Err(_) => {}
            }
        }
        if is_uci && spec.ranks.is_none() {
            // An engine that fails here will fail in its games too, and lose them.
            profile.dialect.ranks = probe_ranks(&profile, log).unwrap_or(likely);
        }
        log.note(format_args!("{}: {:?}", spec.name, profile.dialect));
        Ok(profile)
    }

    /// The spec's files, and those that the engine's other options name by default.
    pub fn files(&self) -> Vec<PathBuf> {
        let usual = self.advertised.iter().filter_map(Advertised::usual_setting);
        let usual = usual.filter(|(name, _)| self.spec.option(name).is_none());
        let files = usual.flat_map(|(name, value)| self.spec.files_of_option(name, value));
        self.spec.files().into_iter().chain(files).collect()
    }

    /// The user's options that the engine does not advertise.
    pub fn unknown_options(&self) -> impl Iterator<Item = &str> {
        let names = self.spec.options.iter().map(|(name, _)| name.as_str());
        names.filter(|name| options::find(&self.advertised, name).is_none())
    }
}

/// Opens with `first`, adds `second` if that meets silence, and returns the one acknowledged.
fn greet(
    spec: &Spec,
    first: Protocol,
    mut second: Option<Protocol>,
    log: &Log,
) -> Result<(Protocol, Vec<Advertised>), StartError> {
    let mut link = Link::open(&spec.program, &spec.name, log)?;
    let started = Instant::now();
    let mut advertised = Vec::new();
    link.send(&first.to_string())?;
    let protocol = loop {
        let wait = if second.is_some() { NUDGE_AFTER } else { spec.patience };
        match link.receive(started + wait) {
            Ok(line) if line.text == "uciok" => break Protocol::Uci,
            Ok(line) if line.text == "ucciok" => break Protocol::Ucci,
            Ok(line) => advertised.extend(Advertised::read(&line.text)),
            Err(Fault::Silent) => link.send(&second.take().ok_or(Fault::Silent)?.to_string())?,
            Err(fault) => return Err(fault.into()),
        }
    };
    link.quit();
    Ok((protocol, advertised))
}

/// No Red piece starts directly behind another, so a first move is legal in one numbering only.
fn probe_ranks(profile: &Profile, log: &Log) -> Option<Ranks> {
    let link = &mut Engine::start(profile, log).ok()?.link;
    let (start, limits) = (Position::default(), Limits { depth: Some(1), ..Limits::default() });
    link.send(&profile.dialect.position(&start, std::iter::empty())).ok()?;
    link.send(&profile.dialect.go(&limits, Color::Red, false)).ok()?;
    let answer_within = |link: &mut Link, wait| {
        let deadline = Instant::now() + wait;
        let mut lines = std::iter::from_fn(|| link.receive(deadline).ok());
        lines.find(|line| Choice::read(&line.text, Ranks::FromZero).is_some())
    };
    let answer = answer_within(link, NUDGE_AFTER).or_else(|| {
        link.send("stop").ok()?;
        answer_within(link, PROBE_TIME)
    })?;
    link.quit();
    [Ranks::FromZero, Ranks::FromOne].into_iter().find(|&ranks| {
        let choice = Choice::read(&answer.text, ranks);
        matches!(choice, Some(Choice::Move { best, .. }) if start.is_legal(best))
    })
}
