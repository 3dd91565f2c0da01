//! `chuhe` with no command: the protocol loop.

use std::io::{IsTerminal, Write, stderr, stdin, stdout};

use anyhow::Result;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Advertise UCI_Variant and number ranks 1-10 under UCI, as Fairy-Stockfish does
    #[arg(long, env = "CHUHE_FAIRY", value_parser = clap::builder::FalseyValueParser::new())]
    fairy: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if stdin().is_terminal() {
        let version = env!("CARGO_PKG_VERSION");
        writeln!(
            stderr(),
            "chuhe {version}, a xiangqi engine. Type `help`, or `quit` and run `chuhe play` for a game."
        )?;
    }
    Ok(chuhe_protocol::serve(stdin(), stdout().lock(), arguments.fairy)?)
}
