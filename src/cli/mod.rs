//! The command line: one file a subcommand.

mod bench;
mod common;
mod perft;
mod train;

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
    Bench(bench::Arguments),
    Train(train::Arguments),
}

/// Runs the command in the process's arguments. A `clap::Error` means bad usage.
pub fn run() -> anyhow::Result<()> {
    match Arguments::parse().command {
        Command::Perft(arguments) => perft::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Train(arguments) => train::run(&arguments),
    }
}
