//! `chuhe completions`.

use std::io::{Write, stdout};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

/// Print a script that completes chuhe's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe completions bash > ~/.local/share/bash-completion/completions/chuhe
  chuhe completions fish > ~/.config/fish/completions/chuhe.fish
  chuhe completions powershell >> $PROFILE")]
pub struct Arguments {
    /// The shell to write for
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(
        arguments.shell,
        &mut super::Arguments::command(),
        "chuhe",
        &mut script,
    );
    Ok(stdout().write_all(&script)?)
}
