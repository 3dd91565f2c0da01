//! Lines to and from an engine, with bounds on time and memory.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use chuhe_files::interrupt::interrupted;

use super::process::Process;
use super::{Log, Program};

const MAX_LINE_BYTES: usize = 64 << 10;
/// The most that an engine may print between two of our commands.
const MAX_REPLY_BYTES: usize = 4 << 20;
const CHUNK_BYTES: usize = 8 << 10;
/// Enough for what a pondering engine prints while nobody listens.
const QUEUED_CHUNKS: usize = 1024;
/// How long an engine that was told to quit may take to save its files.
const QUIT_TIME: Duration = Duration::from_secs(1);
/// How often a wait looks for an interrupt, in case a stray process keeps the pipe open.
const INTERRUPT_POLL: Duration = Duration::from_millis(250);

/// How an engine failed. After one, its process is of no more use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("it exited")]
    Exited,
    #[error("it did not answer in time")]
    Silent,
    #[error("it flooded its output")]
    Flood,
    #[error("it printed invalid UTF-8")]
    InvalidUtf8,
}

pub struct Line {
    pub text: String,
    /// Whether `text` needed no replacement characters.
    pub is_utf8: bool,
    /// When it left the pipe, however much later we got round to it.
    pub arrived: Instant,
}

pub struct Link {
    input: ChildStdin,
    chunks: Receiver<(Instant, Vec<u8>)>,
    buffer: Vec<u8>,
    /// How much of the buffer has been handed out.
    consumed: usize,
    arrived: Instant,
    reply_bytes: usize,
    label: String,
    log: Log,
    _process: Process,
}

impl Link {
    pub fn open(program: &Program, name: &str, log: &Log) -> io::Result<Self> {
        let (process, input, output) = Process::start(program)?;
        let (sender, chunks) = sync_channel(QUEUED_CHUNKS);
        std::thread::Builder::new().spawn(move || forward(output, &sender))?;
        Ok(Self {
            input,
            chunks,
            buffer: Vec::new(),
            consumed: 0,
            arrived: Instant::now(),
            reply_bytes: 0,
            label: format!("{name}[{}]", process.id),
            log: log.clone(),
            _process: process,
        })
    }

    /// Sends one or more lines in a single write.
    pub fn send(&mut self, lines: &str) -> Result<(), Fault> {
        self.log.traffic(&self.label, "<---", lines);
        self.reply_bytes = 0;
        self.input.write_all(format!("{lines}\n").as_bytes()).map_err(|_| Fault::Exited)
    }

    /// The next line, if it arrives by the deadline.
    pub fn receive(&mut self, deadline: Instant) -> Result<Line, Fault> {
        loop {
            let pending = &self.buffer[self.consumed..];
            let end = pending.iter().position(|&byte| byte == b'\n');
            if end.unwrap_or(pending.len()) > MAX_LINE_BYTES || self.reply_bytes > MAX_REPLY_BYTES {
                return Err(Fault::Flood);
            }
            if self.arrived > deadline {
                return Err(Fault::Silent);
            }
            let Some(end) = end else {
                self.fill(deadline)?;
                continue;
            };
            let bytes = &pending[..end];
            let text = String::from_utf8_lossy(bytes).trim().to_owned();
            let is_utf8 = str::from_utf8(bytes).is_ok();
            self.consumed += end + 1;
            self.log.traffic(&self.label, "--->", &text);
            return Ok(Line { text, is_utf8, arrived: self.arrived });
        }
    }

    /// Skips the lines that have already arrived, so that none is taken for the next answer.
    pub fn skip_pending(&mut self) -> Result<(), Fault> {
        let now = Instant::now();
        loop {
            match self.receive(now) {
                Ok(_) => {}
                Err(Fault::Silent) => return Ok(()),
                Err(fault) => return Err(fault),
            }
        }
    }

    fn fill(&mut self, deadline: Instant) -> Result<(), Fault> {
        let (arrived, chunk) = loop {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.chunks.recv_timeout(left.min(INTERRUPT_POLL)) {
                Ok(received) => break received,
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Exited),
                Err(_) if left.is_zero() || interrupted() => return Err(Fault::Silent),
                Err(_) => {}
            }
        };
        self.buffer.drain(..std::mem::take(&mut self.consumed));
        self.buffer.extend_from_slice(&chunk);
        self.reply_bytes += chunk.len();
        self.arrived = arrived;
        Ok(())
    }

    /// Asks the engine to quit and gives it a moment to; dropping the link then kills it.
    pub fn quit(&mut self) {
        let deadline = Instant::now() + QUIT_TIME;
        if self.send("quit").is_ok() {
            while self.receive(deadline).is_ok() {}
        }
    }
}

/// Pipes have no portable timed read, so a thread does the blocking.
fn forward(mut output: ChildStdout, sender: &SyncSender<(Instant, Vec<u8>)>) {
    let mut chunk = [0; CHUNK_BYTES];
    loop {
        match output.read(&mut chunk) {
            Ok(length @ 1..) if sender.send((Instant::now(), chunk[..length].to_vec())).is_ok() => {
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
