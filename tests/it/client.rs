//! Talking to the engine as a GUI does.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use chuhe::{Move, Position};

pub const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
/// Red mates with a8a9 or b0b9, among others.
pub const MATE_IN_ONE: &str = "3k5/R8/9/9/9/9/9/9/9/1R2K4 w";
/// Black is to move, and cannot.
pub const STALEMATE: &str = "3k5/R8/9/9/9/9/9/9/9/4K4 b";
/// Long enough for a loaded machine; only a hang takes it.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client {
    process: Child,
    lines: Receiver<String>,
}

impl Client {
    pub fn start(arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chuhe"));
        let mut process =
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(process.stdout.take().unwrap()), channel());
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        Self { process, lines }
    }

    /// An engine after its handshake, and the handshake.
    pub fn greeted(protocol: &str) -> (Self, Vec<String>) {
        let mut client = Self::start(&[]);
        let handshake = client.ask(protocol, &format!("{protocol}ok"));
        (client, handshake)
    }

    pub fn send(&mut self, lines: impl AsRef<[u8]>) {
        self.process.stdin.as_mut().unwrap().write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
    }

    /// Sends lines, and returns all replies up to the first that contains `last`.
    pub fn ask(&mut self, lines: impl AsRef<[u8]>, last: &str) -> Vec<String> {
        self.send(lines);
        let mut replies: Vec<String> = Vec::new();
        while !replies.last().is_some_and(|reply| reply.contains(last)) {
            let reply = self.lines.recv_timeout(PATIENCE);
            replies.push(reply.unwrap_or_else(|_| panic!("no {last:?} after {replies:?}")));
        }
        replies
    }

    /// Sends lines that must get no reply.
    pub fn tell(&mut self, lines: &str) {
        assert_eq!(self.ask(format!("{lines}\nisready"), "readyok"), ["readyok"], "{lines}");
    }

    pub fn think(&mut self, lines: impl AsRef<[u8]>) -> Answer {
        let mut info = self.ask(lines, "bestmove");
        Answer { last: info.pop().unwrap(), info }
    }

    /// Closes the input, and returns what is said before a clean exit.
    pub fn finish(mut self) -> Vec<String> {
        drop(self.process.stdin.take());
        let rest = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok()).collect();
        assert!(
            self.lines.try_recv() == Err(std::sync::mpsc::TryRecvError::Disconnected),
            "no exit"
        );
        assert!(self.process.wait().unwrap().success());
        rest
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The replies to one `go`.
#[derive(Debug)]
pub struct Answer {
    pub info: Vec<String>,
    pub last: String,
}

impl Answer {
    pub fn best(&self) -> &str {
        word_after(&self.last, "bestmove")
    }

    /// The word after `key` in the last `info` line.
    pub fn field(&self, key: &str) -> &str {
        word_after(self.info.last().unwrap(), key)
    }

    pub fn number(&self, key: &str) -> i64 {
        self.field(key).parse().unwrap()
    }

    /// Asserts that the move, and each variation, is legal after `moves` from `fen`.
    pub fn assert_legal(&self, fen: &str, moves: &str) {
        let variations = self.info.iter().filter_map(|line| line.split(" pv ").nth(1));
        for line in variations.chain([self.best()]) {
            let mut position: Position = fen.parse().unwrap();
            for mv in moves.split_whitespace().chain(line.split(' ')) {
                position.play(mv.parse::<Move>().unwrap()).unwrap();
            }
        }
    }
}

pub fn word_after<'a>(line: &'a str, key: &str) -> &'a str {
    let mut words = line.split(' ').skip_while(|&word| word != key);
    words.nth(1).unwrap_or_else(|| panic!("no {key} in {line:?}"))
}

/// Feeds the engine a whole script, and returns all that it says.
pub fn transcript(script: impl AsRef<[u8]>) -> Vec<String> {
    let mut client = Client::start(&[]);
    client.send(script);
    client.finish()
}

pub fn count(lines: &[String], text: &str) -> usize {
    lines.iter().filter(|line| line.contains(text)).count()
}
