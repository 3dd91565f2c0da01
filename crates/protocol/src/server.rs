//! The engine's loop: which commands interrupt a search, and which wait for it.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use chuhe_engine::{Control, Engine};

use super::command::Command;
use super::input::read_command;
use super::session::Session;
use super::thinking::{Event, Task};

/// Speaks UCI or UCCI until `quit` or the end of `input`. With `fairy`, UCI advertises
/// `UCI_Variant` and numbers the ranks from one.
///
/// # Errors
/// If a thread cannot start or `output` is closed.
pub fn serve(input: impl Read + Send + 'static, output: impl Write, fairy: bool) -> io::Result<()> {
    let (events, inbox) = channel();
    let (mut server, tasks) = Server::new(output, fairy);
    let (engine, reports) = (server.session.engine.clone(), events.clone());
    thread::Builder::new().name("search".into()).stack_size(Engine::STACK_BYTES).spawn(
        move || {
            for (task, control) in tasks {
                task.run(&engine, &control, |event| drop(reports.send(event)));
            }
        },
    )?;
    thread::Builder::new().name("input".into()).spawn(move || {
        let mut input = BufReader::new(input);
        let commands = std::iter::from_fn(|| read_command(&mut input)).chain([Command::EndOfInput]);
        commands.map(Event::Command).try_for_each(|event| events.send(event).map_err(drop))
    })?;
    for event in inbox {
        server.handle(event)?;
        if server.session.ended {
            break;
        }
    }
    Ok(())
}

/// The same loop for a host without threads, which stops a search by discarding all of this.
pub struct InlineServer<W> {
    server: Server<W>,
    tasks: Receiver<(Task, Control)>,
}

impl<W: Write> InlineServer<W> {
    pub fn new(output: W, fairy: bool) -> Self {
        let (server, tasks) = Server::new(output, fairy);
        Self { server, tasks }
    }

    /// Carries out the commands in `lines`, each search to its end.
    pub fn send(&mut self, mut lines: &[u8]) -> io::Result<()> {
        while let Some(command) = read_command(&mut lines) {
            let mut outcome = self.server.handle(Event::Command(command));
            while let Ok((task, control)) = self.tasks.try_recv() {
                task.run(&self.server.session.engine.clone(), &control, |event| {
                    outcome =
                        self.server.handle(event).and(std::mem::replace(&mut outcome, Ok(())));
                });
            }
            outcome?;
        }
        Ok(())
    }
}

struct Server<W> {
    session: Session<W>,
    /// Commands that came during a search, in order.
    waiting: VecDeque<Command>,
}

impl<W: Write> Server<W> {
    /// With the work that its commands will ask for.
    fn new(output: W, fairy: bool) -> (Self, Receiver<(Task, Control)>) {
        let (sender, tasks) = channel();
        (Self { session: Session::new(output, fairy, sender), waiting: VecDeque::new() }, tasks)
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Command(command) => self.accept(command)?,
            Event::Progress(analysis) => self.session.show_progress(&analysis, false)?,
            Event::Searched(analysis) => self.session.finish_search(analysis)?,
            Event::Counted(counts) => self.session.finish_perft(counts)?,
        }
        self.catch_up()
    }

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
