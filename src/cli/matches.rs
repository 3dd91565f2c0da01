//! `chuhe match`.

mod console;
mod engines;
mod flags;
mod outputs;
mod values;
mod words;

use std::io::{Write, stdout};

use anyhow::{Context, Result, anyhow};
use chuhe_arena::{Match, MatchError};
use chuhe_protocol::client;
use console::Console;
use flags::Request;

use super::common::usage;

const HELP: &str = include_str!("matches/help.txt");

/// Play UCI and UCCI engines against each other, with fastchess's flags
#[derive(clap::Args)]
#[command(override_help = HELP, disable_help_flag = true)]
pub struct Arguments {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    words: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let is_given = |names: &[&str]| arguments.words.iter().any(|word| names.contains(&&**word));
    if is_given(&["-h", "-help", "--help"]) {
        return Ok(write!(stdout(), "{HELP}")?);
    }
    if is_given(&["-v", "-version", "--version"]) {
        return Ok(writeln!(stdout(), "chuhe {}", env!("CARGO_PKG_VERSION"))?);
    }
    let request = Request::parse(&arguments.words).map_err(|problem| {
        usage(format_args!("{problem}\n\nFor more information, try 'chuhe match --help'."))
    })?;
    let how_to_resume = request.how_to_resume();
    let (settings, layout) = request.load()?;
    client::kill_engines_on_interrupt().context("cannot catch Ctrl-C")?;
    let mut contest = Match::prepare(&settings)?;
    let mut console = Console::open(&contest, layout)?;
    match contest.run(|contest, event| console.show(contest, event)) {
        Ok(()) => console.finish(&contest),
        Err(error) if matches!(error.downcast_ref(), Some(MatchError::Interrupted)) => {
            console.summarise(&contest)?;
            Err(anyhow!("interrupted; {how_to_resume}"))
        }
        Err(error) => Err(error),
    }
}
