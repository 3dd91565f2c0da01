//! `chuhe play`.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use chuhe_core::notation::Notation;
use chuhe_core::rules::{RuleSet, Rules};
use chuhe_engine::search::level::Level;
use chuhe_play::{Handicap, Language, Seat, Session, Settings, Start, TimeControl};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ColorChoice, ValueEnum};

use super::common::{self, notation_parser, rule_set_parser};
use super::tables::TablesFlag;
use crate::terminal::{self, Autosave, Desk, Look, Surface, printable};

const GAME_FLAGS: [&str; 11] = [
    "opponent",
    "side",
    "level",
    "watch",
    "fen",
    "handicap",
    "load",
    "clock",
    "time",
    "rules",
    "move_limit",
];

/// Play in the terminal
#[derive(clap::Args)]
#[command(after_help = "Type moves as h2e2, C2=5 or 炮二平五, and help for the commands.

Examples:
  chuhe play --level easy
  chuhe play --side black --level hard --clock 10+5
  chuhe play --opponent human --lang zh
  chuhe play --watch 4 --level 12
  printf 'h2e2\\nhint\\nsave game.pgn\\n' | chuhe play")]
pub struct Arguments {
    /// Who plays the other side
    #[arg(long, value_name = "WHO", default_value = "engine", ignore_case = true)]
    opponent: Opponent,
    /// Your side
    #[arg(long, default_value = "red", ignore_case = true)]
    side: Side,
    /// The engine's strength: 0 to 20, easy, normal or hard
    #[arg(long, default_value = "normal")]
    level: Level,
    /// Let the engine play your side too [default level: that of --level]
    #[arg(long, value_name = "LEVEL", conflicts_with = "opponent")]
    watch: Option<Option<Level>>,
    /// The position to start from
    #[arg(long, group = "start")]
    fen: Option<String>,
    /// The pieces that the engine starts without; Red does, unless a person plays the engine
    #[arg(long, value_name = "PIECES", group = "start", ignore_case = true, value_parser = handicap_parser())]
    handicap: Option<Handicap>,
    /// Play on from the first game of a file, in any format that convert reads
    #[arg(long, value_name = "FILE", group = "start")]
    load: Option<PathBuf>,
    /// Go on with the game that was last left, with its players and clocks
    #[arg(long, conflicts_with_all = GAME_FLAGS, conflicts_with = "no_autosave")]
    resume: bool,
    /// Each side's time, and what a move adds to it [default: no clocks]
    #[arg(long, value_name = "MINUTES[+SECONDS]", value_parser = time_control)]
    clock: Option<TimeControl>,
    /// The engine's most time for a hint, or for a move without clocks
    #[arg(long, value_name = "MS", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
    time: u32,
    /// Whose rules judge a repetition
    #[arg(long, value_name = "SET", default_value_t, ignore_case = true, value_parser = rule_set_parser())]
    rules: RuleSet,
    /// Plies without a capture that draw the game; 0 is no limit
    #[arg(long, value_name = "PLIES", default_value_t = Rules::default().move_limit)]
    move_limit: u16,
    /// Makes the toss for sides, and the moves of levels below 20, repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where the game is kept after each move [default: chuhe/play.json in your state folder]
    #[arg(long, value_name = "FILE", env = "CHUHE_AUTOSAVE")]
    autosave: Option<PathBuf>,
    /// Keep nothing
    #[arg(long)]
    no_autosave: bool,
    #[command(flatten)]
    tables: TablesFlag,
    /// Go on with this game of the library
    #[cfg(feature = "library")]
    #[arg(long, value_name = "ID", group = "start", conflicts_with_all = ["resume", "no_autosave"])]
    game: Option<chuhe_library::GameId>,
    #[cfg(feature = "library")]
    #[command(flatten)]
    library: super::library::LibraryFlag,
    #[command(flatten, next_help_heading = "Display")]
    display: Display,
}

#[derive(clap::Args)]
struct Display {
    /// The language [default: by the locale]
    #[arg(long, ignore_case = true)]
    lang: Option<Lang>,
    /// How moves are shown [default: chinese in Chinese, otherwise wxf]
    #[arg(long, ignore_case = true, value_parser = notation_parser())]
    notation: Option<Notation>,
    /// Letters for the pieces, Red's in upper case
    #[arg(long)]
    latin: bool,
    /// Colour; auto uses it on a terminal, unless NO_COLOR is set
    #[arg(long, value_name = "WHEN", default_value_t)]
    color: ColorChoice,
    /// Print line by line, as into a pipe, in place of the full screen
    #[arg(long)]
    plain: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Opponent {
    Engine,
    Human,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Side {
    Red,
    Black,
    Random,
}

#[derive(Clone, Copy, ValueEnum)]
enum Lang {
    En,
    Zh,
}

fn handicap_parser() -> impl TypedValueParser<Value = Handicap> {
    PossibleValuesParser::new(Handicap::ALL.map(Handicap::name))
        .try_map(|name| Handicap::named(&name).ok_or("no such handicap"))
}

fn time_control(text: &str) -> Result<TimeControl, &'static str> {
    let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
    let time = |number: &str, unit: f64| {
        let time = Duration::try_from_secs_f64(number.trim().parse::<f64>().ok()? * unit).ok();
        time.filter(|&time| time <= TimeControl::LONGEST)
    };
    match (time(minutes, 60.0), time(seconds, 1.0)) {
        (Some(base), Some(increment)) if !base.is_zero() => Ok(TimeControl { base, increment }),
        _ => Err("expected minutes above 0 and up to 6000, and perhaps seconds a move, as in 10+5"),
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let seed = arguments.seed.unwrap_or_else(rand::random);
    let path = arguments.autosave.clone().or_else(Autosave::usual_path);
    let path = path.filter(|_| !arguments.no_autosave);
    let mut autosave = path.clone().map(Autosave::open).unwrap_or_default();
    #[cfg(feature = "library")]
    if !arguments.no_autosave {
        let library = arguments.library.open().map_err(|error| format!("{error:#}"));
        let kept = path.as_deref().and_then(Autosave::peek);
        autosave.shelf = terminal::Shelf::new(library, kept, arguments.fen.is_some());
    }
    let session = first_session(arguments, &mut autosave, seed)?;
    let mut desk = Desk::new(session, arguments.display.look(), autosave);
    if let Some(path) = &arguments.load {
        let (record, has_more) = terminal::read_game(path, None).map_err(|error| {
            anyhow!(printable(&format!("cannot load {}: {error}", path.display())))
        })?;
        desk.take_up(path, record, has_more);
    }
    Ok(terminal::run(desk, arguments.tables.folder()?, arguments.display.surface())?)
}

fn first_session(arguments: &Arguments, autosave: &mut Autosave, seed: u64) -> Result<Session> {
    let cannot_resume = |cause: String| anyhow!("cannot resume: {}", printable(&cause));
    #[cfg(feature = "library")]
    if let Some(id) = arguments.game {
        return autosave.shelf.open(id, arguments.settings()?).map_err(cannot_resume);
    }
    if arguments.resume {
        return autosave.resume(seed).map_err(cannot_resume);
    }
    Ok(Session::new(arguments.settings()?, seed, Instant::now()))
}

impl Arguments {
    fn settings(&self) -> Result<Settings> {
        let own =
            self.watch.map_or(Seat::Person, |level| Seat::Engine(level.unwrap_or(self.level)));
        let other =
            if self.opponent == Opponent::Human { Seat::Person } else { Seat::Engine(self.level) };
        Ok(Settings {
            seats: if self.side == Side::Black { [other, own] } else { [own, other] },
            random_sides: self.side == Side::Random,
            start: match self.handicap {
                Some(handicap) => Start::Handicap(handicap),
                None => Start::Position(common::position(self.fen.as_deref())?),
            },
            rules: Rules::default().with_set(self.rules).with_move_limit(self.move_limit),
            time_control: self.clock,
            think_time: Duration::from_millis(self.time.into()),
        })
    }
}

impl Display {
    fn look(&self) -> Look {
        let locale = sys_locale::get_locale().unwrap_or_default();
        let language = match self.lang {
            Some(Lang::En) => Language::English,
            Some(Lang::Zh) => Language::Chinese,
            None => Language::of_locale(&locale),
        };
        let is_traditional = ["Hant", "TW", "HK", "MO"].iter().any(|part| locale.contains(part));
        let chinese = if is_traditional { Notation::Traditional } else { Notation::Chinese };
        let color = match self.color {
            ColorChoice::Auto => {
                shows_escapes() && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            }
            choice => choice == ColorChoice::Always,
        };
        let notation = self.notation.unwrap_or(language.pick(Notation::Wxf, chinese));
        Look { language, notation, latin: self.latin, color }
    }

    fn surface(&self) -> Surface {
        if !io::stdin().is_terminal() {
            Surface::Pipe
        } else if cfg!(feature = "terminal") && !self.plain && shows_escapes() {
            Surface::FullScreen
        } else {
            Surface::Lines
        }
    }
}

fn shows_escapes() -> bool {
    // On Windows, asking about colour is also what turns escape codes on.
    let is_able = !cfg!(windows) || console::Term::stdout().features().colors_supported();
    is_able && io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb")
}
