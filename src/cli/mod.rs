//! The command line: one file a subcommand.

mod bench;
mod common;
mod engine;
mod perft;
mod train;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
#[command(after_help = "With no command, chuhe speaks UCI or UCCI on standard input and output.")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine: engine::Arguments,
}

#[derive(Subcommand)]
enum Command {
    Perft(perft::Arguments),
    Bench(bench::Arguments),
    Train(train::Arguments),
}

/// Runs the command in the process's arguments. A `clap::Error` means bad usage.
pub fn run() -> anyhow::Result<()> {
    let arguments = Arguments::parse();
    let Some(command) = arguments.command else { return engine::run(&arguments.engine) };
    match command {
        Command::Perft(arguments) => perft::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Train(arguments) => train::run(&arguments),
    }
}
