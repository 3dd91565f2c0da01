//! The command line: one file a subcommand.

mod common;
mod perft;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Perft(perft::Arguments),
}

/// Runs the command in the process's arguments. A `clap::Error` means bad usage.
pub fn run() -> anyhow::Result<()> {
    match Arguments::parse().command {
        Command::Perft(arguments) => perft::run(&arguments),
    }
}
