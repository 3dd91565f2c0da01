//! The `chuhe` program.

use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    match chuhe::internal::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => match error.downcast::<clap::Error>() {
            Ok(usage) => usage.exit(),
            Err(error) => {
                let message =
                    chuhe::internal::for_reader(&format!("error: {error:#}"), &io::stderr());
                let _ = writeln!(io::stderr(), "{message}");
                ExitCode::FAILURE
            }
        },
    }
}

/// Whoever read our output has seen enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
