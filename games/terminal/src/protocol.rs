//! The loop of a line protocol.

use std::fmt::Display;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Flow;

/// The longest line accepted, in bytes, so that input without newlines cannot exhaust memory.
const MAX_LINE: usize = 1 << 20;
/// The longest reason printed, in characters, since reasons quote the input.
const MAX_REASON: usize = 300;

/// Where replies go. Clones share the writer, so a [`Task`](crate::Task) can report too.
#[derive(Clone)]
pub struct Output(Arc<Mutex<Sink>>);

struct Sink {
    writer: Box<dyn Write + Send>,
    failure: Option<io::Error>,
}

impl Output {
    /// Replies through `writer`.
    pub fn new(writer: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Sink { writer: Box::new(writer), failure: None })))
    }

    /// Writes and flushes one line. A failure is kept for [`Output::finish`], and ends [`serve`].
    pub fn say(&self, line: impl Display) {
        let sink = &mut *self.sink();
        if sink.failure.is_none() {
            sink.failure = writeln!(sink.writer, "{line}").and_then(|()| sink.writer.flush()).err();
        }
    }

    /// Whether a write has failed, so that nothing more will be written.
    pub fn is_closed(&self) -> bool {
        self.sink().failure.is_some()
    }

    /// The first failure to write. A reader that went away is no error.
    pub fn finish(&self) -> io::Result<()> {
        match &self.sink().failure {
            Some(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(io::Error::new(error.kind(), error.to_string()))
            }
            _ => Ok(()),
        }
    }

    fn sink(&self) -> MutexGuard<'_, Sink> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Gives `handle` each non-blank line, trimmed, until it quits, input ends or output closes.
///
/// A line that `handle` refuses, that is not UTF-8 or that is too long is answered with
/// `error REASON`, and the loop goes on.
pub fn serve<E: Display>(
    mut input: impl BufRead,
    output: &Output,
    mut handle: impl FnMut(&str) -> Result<Flow, E>,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    while !output.is_closed() {
        bytes.clear();
        if input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        let outcome = if bytes.len() > MAX_LINE && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(format!("the line is longer than {MAX_LINE} bytes"))
        } else {
            match str::from_utf8(&bytes).map(|line| line.trim_start_matches('\u{feff}').trim()) {
                Ok("") => Ok(Flow::Continue),
                Ok(line) => handle(line).map_err(|error| format!("{error:#}")),
                Err(_) => Err("the line is not UTF-8".to_owned()),
            }
        };
        match outcome {
            Ok(Flow::Continue) => {}
            Ok(Flow::Quit) => break,
            Err(reason) => output.say(format_args!("error {}", one_line(&reason))),
        }
    }
    output.finish()
}

fn one_line(reason: &str) -> String {
    reason.chars().take(MAX_REASON).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn echo(input: &[u8], output: Output) -> io::Result<()> {
        serve(input, &output, |line| match line {
            "quit" => Ok(Flow::Quit),
            "bad" => Err("two\nlines"),
            _ => {
                output.say(line);
                Ok(Flow::Continue)
            }
        })
    }

    fn replies(input: &[u8]) -> String {
        let (reader, writer) = io::pipe().unwrap();
        echo(input, Output::new(writer)).unwrap();
        io::read_to_string(reader).unwrap()
    }

    #[test]
    fn bad_lines_get_one_error_line_each() {
        assert_eq!(
            replies(b"\xef\xbb\xbfa\r\n\n\xff\nbad\n  b"),
            "a\nerror the line is not UTF-8\nerror two lines\nb\n"
        );
        let long = "x".repeat(2 * MAX_LINE) + "\na\nquit\nb\n";
        assert_eq!(replies(long.as_bytes()), "error the line is longer than 1048576 bytes\na\n");
    }

    #[test]
    fn a_closed_pipe_is_no_error_but_a_full_disk_is() {
        let (_, writer) = io::pipe().unwrap();
        assert!(echo(b"a\nb\n", Output::new(writer)).is_ok());
        assert!(echo(b"a\nb\n", Output::new(io::Cursor::new([0; 1]))).is_err());
    }
}
