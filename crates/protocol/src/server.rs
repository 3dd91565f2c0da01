//! The engine's loop: which commands interrupt a search, and which wait for it.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::channel;
use std::thread;

use super::command::Command;
use super::input::read_command;
use super::session::Session;
use super::thinking::Event;

/// Speaks UCI or UCCI until `quit` or the end of `input`. With `fairy`, UCI advertises
/// `UCI_Variant` and numbers the ranks from one.
///
/// # Errors
/// If a thread cannot start or `output` is closed.
pub fn serve(input: impl Read + Send + 'static, output: impl Write, fairy: bool) -> io::Result<()> {
    let (events, inbox) = channel();
    let mut server =
        Server { session: Session::new(output, fairy, events.clone())?, waiting: VecDeque::new() };
    thread::Builder::new().name("input".into()).spawn(move || {
        let mut input = BufReader::new(input);
        let commands = std::iter::from_fn(|| read_command(&mut input)).chain([Command::EndOfInput]);
        commands.map(Event::Command).try_for_each(|event| events.send(event).map_err(drop))
    })?;
    for event in inbox {
        match event {
            Event::Command(command) => server.accept(command)?,
            Event::Progress(analysis) => server.session.show_progress(&analysis, false)?,
            Event::Searched(analysis) => server.session.finish_search(analysis)?,
            Event::Counted(counts) => server.session.finish_perft(counts)?,
        }
        server.catch_up()?;
        if server.session.ended {
            break;
        }
    }
    Ok(())
}

struct Server<W> {
    session: Session<W>,
    /// Commands that came during a search, in order.
    waiting: VecDeque<Command>,
}

impl<W: Write> Server<W> {
    fn accept(&mut self, command: Command) -> io::Result<()> {
        let Some(thinking) = &mut self.session.thinking else {
            return self.session.execute(command);
        };
        let stopping = thinking.control.is_stopped();
        match command {
            _ if self.session.options.batch && !thinking.awaits_client() => {}
            Command::IsReady | Command::Probe(_) if !stopping => {
                return self.session.execute(command);
            }
            Command::Stop | Command::Quit => thinking.control.stop(),
            Command::Go(_) | Command::EndOfInput if thinking.awaits_client() => {
                thinking.control.stop()
            }
            Command::PonderHit { draw_offered } if !stopping => {
                thinking.control.ponder_hit();
                thinking.draw_offered |= draw_offered;
            }
            _ => {}
        }
        // Even `stop` waits as well, for it also concerns any `go` that is waiting before it.
        self.waiting.push_back(command);
        Ok(())
    }

    /// Answers a search that is over and released, then takes up the commands behind it.
    fn catch_up(&mut self) -> io::Result<()> {
        loop {
            self.session.answer_if_released()?;
            if self.session.thinking.is_some() || self.waiting.is_empty() {
                return Ok(());
            }
            for command in std::mem::take(&mut self.waiting) {
                self.accept(command)?;
            }
        }
    }
}
