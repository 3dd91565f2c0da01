//! Chinese checkers: a terminal game, an engine and a line protocol.

#![forbid(unsafe_code)]

use std::io;
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use chuhe_checkers::rules::{Players, Position};
use chuhe_checkers::{protocol, ui};
use chuhe_terminal::Output;
use clap::{Parser, Subcommand};

/// Chinese checkers for 2, 3, 4 or 6 players.
///
/// With no command, speaks a UCI-style protocol on standard input and output.
#[derive(Parser)]
#[command(version)]
#[command(after_help = "Examples:
  chuhe-checkers play --players 3 --level easy
  chuhe-checkers perft 4")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play in the terminal, with the mouse or the keyboard
    Play(ui::Options),
    /// Count the sequences of DEPTH moves
    Perft {
        /// Moves in each sequence
        #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(protocol::MAX_PERFT_DEPTH)))]
        depth: u8,
        /// Start a game of 2, 3, 4 or 6 players
        #[arg(long, value_name = "N", default_value = "2")]
        players: Players,
        /// Start from each player's holes and the player to move: "0,1,…/111,112,… 1"
        #[arg(long, conflicts_with = "players")]
        position: Option<String>,
    },
}

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            Output::new(io::stderr()).say(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> Result<()> {
    let output = Output::new(io::stdout());
    match cli.command {
        None => protocol::run(&output)?,
        Some(Command::Play(options)) => ui::play(options)?,
        Some(Command::Perft { depth, players, position }) => {
            let position = match position {
                Some(text) => text.parse().context("bad position")?,
                None => Position::start(players),
            };
            protocol::divide(&position, depth, &output, &AtomicBool::new(false));
        }
    }
    output.finish().context("cannot write the output")
}
