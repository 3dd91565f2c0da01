//! The command line: one file a subcommand.

mod analyse;
mod bench;
#[cfg(feature = "book")]
mod book;
mod common;
mod completions;
mod convert;
mod diagram;
mod encoding;
mod engine;
mod games;
mod genfens;
mod judge;
#[cfg(feature = "library")]
mod library;
mod matches;
mod perft;
mod place;
mod play;
mod puzzles;
mod rate;
mod review;
#[cfg(feature = "web")]
mod serve;
mod solve;
mod suite;
mod tables;
mod train;

use clap::{Parser, Subcommand};
pub use common::for_reader;

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
#[command(after_help = "With no command, chuhe speaks UCI or UCCI on standard input and output.

Examples:
  chuhe serve
  chuhe review game.xqf -o game.html
  chuhe help match")]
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
    Analyse(analyse::Arguments),
    Judge(judge::Arguments),
    Match(matches::Arguments),
    Rate(rate::Arguments),
    Suite(suite::Arguments),
    Convert(convert::Arguments),
    #[cfg(feature = "library")]
    Library(library::Arguments),
    Review(review::Arguments),
    Puzzles(puzzles::Arguments),
    Solve(solve::Arguments),
    Diagram(diagram::Arguments),
    Tables(tables::Arguments),
    #[cfg(feature = "book")]
    Book(book::Arguments),
    Play(play::Arguments),
    #[cfg(feature = "web")]
    Serve(serve::Arguments),
    Train(train::Arguments),
    Genfens(genfens::Arguments),
    Completions(completions::Arguments),
}

/// Runs the command in the process's arguments. A `clap::Error` means bad usage.
pub fn run() -> anyhow::Result<()> {
    let arguments = Arguments::parse_from(genfens::unquoted(std::env::args_os().collect()));
    chuhe_files::interrupt::guard_writes();
    let Some(command) = arguments.command else { return engine::run(&arguments.engine) };
    match command {
        Command::Perft(arguments) => perft::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Match(arguments) => matches::run(&arguments),
        Command::Rate(arguments) => rate::run(&arguments),
        Command::Suite(arguments) => suite::run(&arguments),
        Command::Analyse(arguments) => analyse::run(&arguments),
        Command::Puzzles(arguments) => puzzles::run(&arguments),
        Command::Diagram(arguments) => diagram::run(&arguments),
        Command::Genfens(arguments) => genfens::run(&arguments),
        Command::Judge(arguments) => judge::run(&arguments),
        Command::Convert(arguments) => convert::run(&arguments),
        #[cfg(feature = "library")]
        Command::Library(arguments) => library::run(&arguments),
        Command::Review(arguments) => review::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        #[cfg(feature = "book")]
        Command::Book(arguments) => book::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        #[cfg(feature = "web")]
        Command::Serve(arguments) => serve::run(&arguments),
        Command::Tables(arguments) => tables::run(&arguments),
        Command::Train(arguments) => train::run(&arguments),
        Command::Completions(arguments) => completions::run(&arguments),
    }
}
