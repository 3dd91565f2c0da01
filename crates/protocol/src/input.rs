//! Reading commands from a stream of bytes.

use std::io::{BufRead, Read};

use super::command::{Command, parse_command};

/// The longest line accepted, in bytes.
pub const MAX_LINE: usize = 2 << 20;

/// The next command, or `None` at the end of the input. A failed read ends it too.
pub fn read_command(input: &mut impl BufRead) -> Option<Command> {
    let mut line = Vec::new();
    if input.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line).ok()? == 0 {
        return None;
    }
    if line.len() <= MAX_LINE || line.ends_with(b"\n") {
        return Some(parse_command(&line));
    }
    input.skip_until(b'\n').ok()?;
    Some(Command::TooLong(Box::new(parse_command(&line[..100]))))
}
