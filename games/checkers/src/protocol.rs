//! The UCI-style loop on standard input and output.

use std::io;
use std::str::FromStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use chuhe_terminal::{Flow, Output, Task};

use crate::engine::{self, Limits, MAX_DEPTH, Outlook, Progress};
use crate::rules::{Game, Move, Players, Position};

/// Far beyond what can be counted, but a bound on the recursion.
pub const MAX_PERFT_DEPTH: u8 = 20;
/// How long a bare `go` thinks.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

struct Session {
    game: Game,
    output: Output,
    job: Option<Task<()>>,
    /// Whether the job goes on until it is stopped.
    infinite: bool,
}

/// Answers commands until `quit` or the end of input, which lets a finite search finish.
pub fn run(output: &Output) -> io::Result<()> {
    let game = Game::new(Position::start(Players::Two));
    let mut session = Session { game, output: output.clone(), job: None, infinite: false };
    let served = chuhe_terminal::serve(io::stdin().lock(), output, |line| session.command(line));
    session.end_job(session.infinite || output.is_closed());
    served
}

/// Prints the count under each move and then the total, unless `stop` is raised first.
pub fn divide(position: &Position, depth: u8, output: &Output, stop: &AtomicBool) {
    let mut total = u64::from(depth == 0);
    for mv in position.moves().into_iter().filter(|_| depth > 0) {
        let Some(count) = position.after(mv).perft(depth - 1, stop) else {
            return output.say("info string perft stopped");
        };
        output.say(format_args!("{mv}: {count}"));
        if output.is_closed() {
            return;
        }
        total += count;
    }
    output.say(format_args!("\nNodes searched: {total}"));
}

impl Session {
    fn command(&mut self, line: &str) -> Result<Flow> {
        let position = *self.game.position();
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => self.output.say(format_args!(
                "id name chuhe-checkers {}\nid author the chuhe project\nuciok",
                env!("CARGO_PKG_VERSION")
            )),
            ["isready"] => self.output.say("readyok"),
            ["ucinewgame"] => self.game = Game::new(Position::start(position.players())),
            ["position", ref words @ ..] => self.game = parse_game(words)?,
            ["go", "perft", ref words @ ..] => self.perft(words)?,
            ["go", ref words @ ..] => self.go(words)?,
            ["stop"] => self.end_job(true),
            ["moves"] => self.output.say(
                position.moves().iter().fold("moves".to_owned(), |all, mv| format!("{all} {mv}")),
            ),
            ["status"] => self.output.say(match position.winner() {
                Some(player) => format!("winner {}", player + 1),
                None => format!("turn {}", position.turn() + 1),
            }),
            ["d"] => self.output.say(format_args!("{}\npieces {position}", position.diagram())),
            ["quit"] => {
                self.end_job(true);
                return Ok(Flow::Quit);
            }
            _ => bail!(
                "unknown command `{line}`: try uci, isready, ucinewgame, position, go, stop, \
                 moves, status, d or quit"
            ),
        }
        Ok(Flow::Continue)
    }

    fn go(&mut self, words: &[&str]) -> Result<()> {
        let (limits, infinite) = parse_limits(words)?;
        let (game, output) = (self.game.clone(), self.output.clone());
        self.start_job(infinite, move |stop| {
            let best = engine::think(&game, &limits, stop, |progress| {
                output.say(info(progress));
                stop.fetch_or(output.is_closed(), Ordering::Relaxed);
            });
            while infinite && !stop.load(Ordering::Relaxed) {
                thread::sleep(Duration::from_millis(2));
            }
            output
                .say(format_args!("bestmove {}", best.map_or("(none)".into(), |m| m.to_string())));
        })
    }

    fn perft(&mut self, words: &[&str]) -> Result<()> {
        ensure!(words.len() <= 1, "go perft takes a depth and nothing else");
        let depth = number("perft", words.first())?;
        ensure!(depth <= MAX_PERFT_DEPTH, "perft goes to depth {MAX_PERFT_DEPTH} at most");
        let (position, output) = (*self.game.position(), self.output.clone());
        self.start_job(false, move |stop| divide(&position, depth, &output, stop))
    }

    /// Waits for the previous job, so that a script can pipe in several searches.
    fn start_job(
        &mut self,
        infinite: bool,
        work: impl FnOnce(&AtomicBool) + Send + 'static,
    ) -> Result<()> {
        ensure!(!self.infinite, "an infinite search is running: send stop first");
        self.end_job(false);
        (self.job, self.infinite) = (Some(Task::spawn(work)), infinite);
        Ok(())
    }

    fn end_job(&mut self, interrupt: bool) {
        if let Some(mut job) = self.job.take() {
            if interrupt {
                job.stop();
            }
            job.wait();
        }
        self.infinite = false;
    }
}

fn parse_game(words: &[&str]) -> Result<Game> {
    let mut parts = words.splitn(2, |&word| word == "moves");
    let mut game = Game::new(match parts.next().unwrap_or_default() {
        ["startpos"] => Position::start(Players::Two),
        ["startpos", "players", count] => Position::start(count.parse()?),
        ["pieces", fields @ ..] => fields.join(" ").parse()?,
        _ => {
            bail!("position needs `startpos [players N]` or `pieces LISTS TURN`, then any `moves`")
        }
    });
    for (index, word) in parts.next().unwrap_or_default().iter().enumerate() {
        let mv: Move = word.parse().with_context(|| format!("move {}", index + 1))?;
        game.play(mv).with_context(|| format!("move {} ({mv}) is illegal", index + 1))?;
    }
    Ok(game)
}

/// The limits of a `go`, and whether it is infinite.
fn parse_limits(words: &[&str]) -> Result<(Limits, bool)> {
    let mut limits = Limits::default();
    match words {
        [] => limits.time = Some(DEFAULT_TIME),
        ["infinite"] => return Ok((limits, true)),
        _ => {}
    }
    for pair in words.chunks(2) {
        let (name, value) = (pair[0], pair.get(1));
        match name {
            "depth" => {
                let depth: u64 = number(name, value)?;
                limits.depth = Some(depth.clamp(1, MAX_DEPTH.into()) as u8);
            }
            "nodes" => limits.nodes = Some(number(name, value)?),
            "movetime" => limits.time = Some(Duration::from_millis(number(name, value)?)),
            _ => bail!(
                "go takes depth, nodes and movetime, or infinite or perft alone, not `{name}`"
            ),
        }
    }
    Ok((limits, false))
}

fn number<T: FromStr>(name: &str, word: Option<&&str>) -> Result<T> {
    let word = word.with_context(|| format!("{name} needs a number"))?;
    word.parse().map_err(|_| anyhow!("{name} needs a whole number in range, not `{word}`"))
}

fn info(Progress { depth, outlook, best, nodes, elapsed }: Progress) -> String {
    let score = match outlook {
        Outlook::Lead(lead) => format!("cp {lead}"),
        Outlook::Decided(moves) => format!("mate {moves}"),
        Outlook::Race(moves) => format!("race {moves}"),
    };
    format!("info depth {depth} score {score} nodes {nodes} time {} pv {best}", elapsed.as_millis())
}
