//! What several subcommands share.

use std::fmt::Display;
use std::io::{IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use chuhe_core::board::Position;
use chuhe_core::notation::Notation;
use chuhe_core::rules::RuleSet;
use chuhe_core::words::Language;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};

/// For a `--notation` flag.
pub fn notation_parser() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::ALL.map(Notation::name))
        .try_map(|name| name.parse::<Notation>())
}

/// For a `--rules` flag.
pub fn rule_set_parser() -> impl TypedValueParser<Value = RuleSet> {
    PossibleValuesParser::new(RuleSet::ALL.iter().map(|set| set.name()))
        .try_map(|name| name.parse::<RuleSet>())
}

/// The locale's, for what a person reads on a terminal. Programs always get English.
pub fn for_reader(message: &str, stream: &impl IsTerminal) -> String {
    if stream.is_terminal() && locale_language() == Language::Chinese {
        return Language::Chinese.translate(message);
    }
    message.to_owned()
}

pub fn locale_language() -> Language {
    Language::of_locale(&sys_locale::get_locale().unwrap_or_default())
}

/// Bad usage that clap could not see, which exits with 2 all the same.
pub fn usage(message: impl Display) -> anyhow::Error {
    clap::Error::raw(ErrorKind::InvalidValue, format!("{message}\n")).into()
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The position of a `--fen` flag, or the starting one. A bad FEN is bad data, not bad usage,
/// so clap does not parse it.
pub fn position(fen: Option<&str>) -> Result<Position> {
    fen.map_or_else(|| Ok(Position::default()), |fen| fen.parse().context("bad FEN"))
}

/// A whole file, or standard input for `-`.
pub fn read_input(path: &Path) -> Result<Vec<u8>> {
    let bytes = if path == Path::new("-") {
        let mut bytes = Vec::new();
        std::io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    } else {
        std::fs::read(path)
    };
    bytes.with_context(|| format!("cannot read {}", path.display()))
}

/// A bar on stderr, drawn only on a terminal.
pub fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:32} {pos}/{len}  {elapsed}, {eta} left  {msg}");
    let bar = ProgressBar::new(length).with_style(style.expect("the template is well formed"));
    bar.enable_steady_tick(Duration::from_millis(500));
    bar
}

/// A pool of this many threads, or one a core.
pub fn thread_pool(threads: Option<NonZeroUsize>) -> Result<rayon::ThreadPool> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    builder.stack_size(8 << 20).build().context("cannot start the threads")
}

/// A text file in UTF-8, or in UTF-16 with a byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_input(path)?).0.into_owned())
}
