//! What several subcommands share.

use std::fmt::Display;
use std::io::{IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use chuhe_core::board::Position;
use chuhe_core::notation::Notation;
use chuhe_core::rules::{Game, RuleSet, Rules};
use chuhe_core::words::Language;
use chuhe_engine::search::MAX_DEPTH;
use chuhe_record::epd;
use clap::builder::{PossibleValuesParser, RangedI64ValueParser, TypedValueParser};
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use unicode_width::UnicodeWidthStr;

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

/// The game of a `--fen` and a `--moves` flag.
pub fn game(fen: Option<&str>, moves: &str, rules: Rules) -> Result<Game> {
    let mut game = Game::new(position(fen)?, rules);
    let moves = game.position().parse_line(moves).context("bad moves")?;
    moves.into_iter().for_each(|mv| game.history.push(mv));
    Ok(game)
}

/// Pads by columns, of which a Chinese character takes two.
pub fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

/// For a `--depth` flag.
pub fn depth_parser() -> RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=i64::from(MAX_DEPTH))
}

/// The lines of a file of FEN or EPD.
pub fn read_list(path: &Path) -> Result<Vec<epd::Line>> {
    let lines: Result<_, _> = epd::List::new(&read_input(path)?).lines().collect();
    lines.map_err(|error| anyhow!("{}, {error}", path.display()))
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
