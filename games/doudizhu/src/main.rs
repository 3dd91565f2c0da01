//! Dou Dizhu: a terminal game, a computer player and a line protocol.

#![forbid(unsafe_code)]

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use chuhe_doudizhu::rules::{self, Cards, Play};
use chuhe_doudizhu::scores::{Ledger, Scores};
use chuhe_doudizhu::{ai, protocol, ui};
use chuhe_terminal::{Language, Level, Output};
use clap::{Args, Parser, Subcommand};

/// Dou Dizhu (斗地主). With no command, speaks a line protocol on stdio; send `help` for its words.
#[derive(Parser)]
#[command(version)]
#[command(after_help = "Examples:
  chuhe-doudizhu play --level hard
  chuhe-doudizhu moves 33344455 --beat 33")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play against two computer players, full screen
    Play(PlayArgs),
    /// Print the saved scores
    Scores(ScoreFile),
    /// List the plays of a hand, one a line
    Moves {
        /// Cards from 3456789TJQKA2BR, where B and R are the jokers [default: the whole deck]
        hand: Option<String>,
        /// List only the plays that beat this one
        #[arg(long, value_name = "PLAY")]
        beat: Option<String>,
    },
    /// Tune the computer's weights by self-play (for development)
    #[command(hide = true)]
    Tune {
        rounds: u32,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

#[derive(Args)]
struct PlayArgs {
    /// How well the computer plays
    #[arg(long, value_enum, default_value_t)]
    level: Level,
    /// The language of the screen [default: from the locale]
    #[arg(long, value_enum)]
    lang: Option<Language>,
    /// Limit each of your turns to this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=3600))]
    timer: Option<u64>,
    /// Deal the same cards as another game with this seed; an unfinished deal is left alone
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    file: ScoreFile,
}

#[derive(Args)]
struct ScoreFile {
    /// The score file [default: chuhe/doudizhu-scores.json in your data folder]
    #[arg(long, value_name = "FILE")]
    scores: Option<PathBuf>,
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            Output::new(io::stderr()).say(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(command: Option<Command>) -> Result<()> {
    let output = Output::new(io::stdout());
    match command {
        None => protocol::run(&output)?,
        Some(Command::Play(args)) => play(args)?,
        Some(Command::Scores(file)) => print_scores(&Ledger::open(file.scores), &output)?,
        Some(Command::Moves { hand, beat }) => moves(hand.as_deref(), beat.as_deref(), &output)?,
        Some(Command::Tune { rounds, seed }) => output.say(ai::tune::run(rounds, seed).join("\n")),
    }
    Ok(output.finish()?)
}

fn play(args: PlayArgs) -> Result<()> {
    let settings = ui::Settings {
        language: args.lang.unwrap_or_else(Language::from_locale),
        level: args.level,
        turn_limit: args.timer.map(Duration::from_secs),
        // Short enough to note down from the help screen.
        seed: args.seed.unwrap_or_else(|| rand::random::<u32>().into()),
    };
    let mut game = ui::Game::new(settings, Ledger::open(args.file.scores));
    if args.seed.is_none() {
        game.resume();
    }
    let ended = chuhe_terminal::run(&mut game);
    if let Some(farewell) = game.farewell().filter(|_| ended.is_ok()) {
        Output::new(io::stderr()).say(farewell);
    }
    if let Some(trouble) = game.ledger().trouble() {
        Output::new(io::stderr()).say(format_args!("warning: scores not saved: {trouble:#}"));
    }
    Ok(ended?)
}

fn print_scores(ledger: &Ledger, output: &Output) -> Result<()> {
    if let Some(trouble) = ledger.trouble() {
        bail!("{trouble:#}");
    }
    let Scores { deals, wins, points: [you, east, west] } = ledger.total();
    output.say(format_args!("deals {deals}\nwins {wins}\nyou {you}\neast {east}\nwest {west}"));
    Ok(())
}

fn moves(hand: Option<&str>, beat: Option<&str>, output: &Output) -> Result<()> {
    let hand = hand.map_or(Ok(Cards::DECK), str::parse).context("bad hand")?;
    let lead = beat.map(str::parse::<Play>).transpose().context("bad play to beat")?;
    let mut plays: Vec<_> = rules::legal_plays(hand, lead).iter().map(Play::to_string).collect();
    plays.sort_unstable();
    plays.iter().for_each(|play| output.say(play));
    Ok(())
}
