//! Dou Dizhu: a terminal game, a computer player and a line protocol.

#![forbid(unsafe_code)]

mod ai;
mod protocol;
mod rules;

use std::io;
use std::process::ExitCode;

use anyhow::{Context, Result};
use chuhe_terminal::Output;
use clap::{Parser, Subcommand};

use rules::{Cards, Play};

/// Dou Dizhu (斗地主). With no command, speaks a line protocol on stdio; send `help` for its words.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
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
        Some(Command::Moves { hand, beat }) => moves(hand.as_deref(), beat.as_deref(), &output)?,
        Some(Command::Tune { rounds, seed }) => output.say(ai::tune::run(rounds, seed).join("\n")),
    }
    Ok(output.finish()?)
}

fn moves(hand: Option<&str>, beat: Option<&str>, output: &Output) -> Result<()> {
    let hand = hand.map_or(Ok(Cards::DECK), str::parse).context("bad hand")?;
    let lead = beat.map(str::parse::<Play>).transpose().context("bad play to beat")?;
    let mut plays: Vec<_> = rules::legal_plays(hand, lead).iter().map(Play::to_string).collect();
    plays.sort_unstable();
    plays.iter().for_each(|play| output.say(play));
    Ok(())
}
