//! `chuhe suite`.

use std::io::{Write, stderr, stdout};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use chuhe_core::{Game, Move, Rules};
use chuhe_files::interrupt::interrupted;
use chuhe_protocol::client::{
    self, Answer, Choice, Engine, Limits, Log, Profile, Program, Spec, Time,
};
use chuhe_record::epd;
use serde_json::json;

use super::common::{self, counted, padded, usage};
use crate::terminal::printable;

/// How long an engine may overrun, and how long a search to a depth may take.
const GRACE: Duration = Duration::from_secs(10);
const LONGEST_SEARCH: Duration = Duration::from_secs(24 * 3600);

/// Run an engine on positions whose best moves are known
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe suite tactics.epd --time 500
  chuhe suite tactics.epd --engine './my-engine --uci' --option Hash=64 --depth 12")]
pub struct Arguments {
    /// EPD with `bm` or `am`, whose moves may be in any notation; - is standard input
    file: PathBuf,
    /// Any UCI or UCCI engine, with its arguments [default: this one]
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// An option for the engine; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option: Vec<(String, String)>,
    /// Milliseconds for each position
    #[arg(long, value_name = "MS", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    time: u32,
    /// A depth instead
    #[arg(long, value_name = "PLIES", conflicts_with = "time", value_parser = common::depth_parser())]
    depth: Option<u32>,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, value)| (name.into(), value.into()))
        .ok_or("expected NAME=VALUE")
}

struct Case {
    name: String,
    game: Game,
    best: Vec<Move>,
    avoided: Vec<Move>,
}

impl Case {
    fn of(line: &epd::Line) -> Result<Self> {
        let mut game = Game::new(line.position.clone(), Rules::default());
        let played = line.position.parse_line(line.operand("moves").unwrap_or_default())?;
        played.into_iter().for_each(|mv| game.history.push(mv));
        let moves = |opcode| -> Result<Vec<_>> {
            let words =
                line.operand(opcode).unwrap_or_default().split([' ', '\t', ',', '，', '\u{3000}']);
            let read = |word| {
                game.position().parse_move(word).with_context(|| format!("{opcode} {word:?}"))
            };
            words.filter(|word| !word.is_empty()).map(read).collect()
        };
        let (best, avoided) = (moves("bm")?, moves("am")?);
        ensure!(!best.is_empty() || !avoided.is_empty(), "it has neither bm nor am");
        let name =
            line.operand("id").map_or_else(|| format!("line {}", line.number), str::to_owned);
        Ok(Self { name, game, best, avoided })
    }

    fn accepts(&self, mv: Move) -> bool {
        self.game.position().is_legal(mv)
            && !self.avoided.contains(&mv)
            && (self.best.is_empty() || self.best.contains(&mv))
    }

    /// When the engine took up a right move for good.
    fn solved_after(&self, engine: &Engine, answer: &Answer) -> Option<Duration> {
        matches!(answer.choice, Choice::Move { best, .. } if self.accepts(best)).then_some(())?;
        let choices = answer.lines.iter().zip(&answer.arrivals).filter_map(|(line, &arrived)| {
            Some((*engine.variation(line).filter(|it| it.is_best)?.moves.first()?, arrived))
        });
        let held = choices.rev().take_while(|&(mv, _)| self.accepts(mv)).last();
        Some(held.map_or(answer.elapsed, |(_, arrived)| arrived))
    }

    fn report(&self, played: &str, time: Option<Duration>, as_json: bool) -> String {
        let words = |moves: &[Move]| moves.iter().map(Move::to_string).collect::<Vec<_>>();
        if as_json {
            let (fen, milliseconds) =
                (self.game.position().to_string(), time.map(|time| time.as_millis() as u64));
            return json!({ "id": self.name, "fen": fen, "bm": words(&self.best), "am": words(&self.avoided),
                "move": played, "solved": time.is_some(), "time": milliseconds })
            .to_string();
        }
        let wanted = [("bm", &self.best), ("am", &self.avoided)]
            .into_iter()
            .filter(|(_, moves)| !moves.is_empty());
        let wanted: Vec<_> =
            wanted.map(|(opcode, moves)| format!("{opcode} {}", words(moves).join(" "))).collect();
        let outcome = match time {
            Some(time) => format!("solved  {played}  in {:.3} s", time.as_secs_f64()),
            None => format!("missed  {played}  ({})", wanted.join("; ")),
        };
        format!("{}  {outcome}", padded(&printable(&self.name), 20))
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let name = arguments.file.display();
    let read =
        |line: epd::Line| Case::of(&line).with_context(|| format!("{name}, line {}", line.number));
    let cases =
        common::read_list(&arguments.file)?.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    ensure!(!cases.is_empty(), "{name} has no positions");
    let own = || anyhow::Ok(std::env::current_exe()?.display().to_string());
    let command = arguments.engine.clone().map_or_else(own, Ok)?;
    let program = Program::new(&command, None).ok_or_else(|| usage("--engine needs a program"))?;
    client::kill_engines_on_interrupt().context("cannot catch Ctrl-C")?;
    let (spec, log) =
        (Spec { options: arguments.option.clone(), ..Spec::new(program) }, Log::default());
    let cannot_start = || format!("cannot start {command}");
    let profile = Profile::detect(&spec, &[], &log).with_context(cannot_start)?;
    for option in profile.unknown_options() {
        let _ = writeln!(stderr(), "warning: {} does not advertise the option {option}", spec.name);
    }
    let time = Duration::from_millis(arguments.time.into());
    let (limits, allowed) = match arguments.depth {
        None => (Limits { time: Time::PerMove(time), ..Limits::default() }, 2 * time + GRACE),
        depth => (Limits { depth, ..Limits::default() }, LONGEST_SEARCH),
    };
    let (mut running, mut times, mut faults) = (None, Vec::new(), 0);
    for case in &cases {
        let mut engine = running
            .take()
            .map_or_else(|| Engine::start(&profile, &log), Ok)
            .with_context(cannot_start)?;
        let answer = engine.new_game().and_then(|()| engine.think(&case.game, &limits, allowed));
        ensure!(!interrupted(), "interrupted");
        let time = answer.as_ref().ok().and_then(|answer| case.solved_after(&engine, answer));
        let played = match answer.as_ref().map(|answer| &answer.choice) {
            Ok(Choice::Move { best, .. }) if case.game.position().is_legal(*best) => {
                Ok(best.to_string())
            }
            Ok(Choice::Move { best, .. }) => Err(anyhow!("illegal move {best}")),
            Ok(_) => Ok("none".to_owned()),
            Err(fault) => Err(anyhow!("{fault}")),
        };
        running = played.is_ok().then_some(engine);
        faults += usize::from(played.is_err());
        times.extend(time);
        let played = played.unwrap_or_else(|fault| format!("error: {fault}"));
        writeln!(stdout(), "{}", case.report(&played, time, arguments.json))?;
    }
    running.into_iter().for_each(Engine::quit);
    if !arguments.json {
        if let Some(mean) = times.iter().sum::<Duration>().checked_div(times.len() as u32) {
            writeln!(stdout(), "Mean time to solve: {:.3} s", mean.as_secs_f64())?;
        }
        writeln!(stdout(), "Solved {} of {}", times.len(), cases.len())?;
    }
    ensure!(faults == 0, "{} failed in {}", spec.name, counted(faults, "position"));
    Ok(())
}
