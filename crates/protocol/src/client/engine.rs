//! A running engine: new games, searches, pondering and perft.

use std::io;
use std::time::{Duration, Instant};

use chuhe_core::board::{Move, Position, Setup};
use chuhe_core::rules::Game;

use super::link::Link;
use super::reply::read_perft_line;
use super::{Choice, Clock, Fault, Info, Limits, Log, Profile, Protocol, Time, Variation, options};

/// The plies of history to try in turn with a UCCI engine that will not move. ElephantEye says
/// `nobestmove` once its own rules have drawn the game, though ours may let it go on.
const SHORTER_HISTORIES: [usize; 2] = [24, 0];

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Spawn(#[from] io::Error),
    #[error("no UCI or UCCI handshake: {0}")]
    Handshake(Fault),
    #[error("it refuses an option: {0}")]
    Option(String),
}

impl From<Fault> for StartError {
    fn from(fault: Fault) -> Self {
        Self::Handshake(fault)
    }
}

pub struct Answer {
    pub choice: Choice,
    pub info: Info,
    pub elapsed: Duration,
    /// All that the engine said meanwhile.
    pub lines: Vec<String>,
    /// When each of those came.
    pub arrivals: Vec<Duration>,
}

/// Dropping an engine kills it; [`Engine::quit`] asks first.
pub struct Engine<'a> {
    profile: &'a Profile,
    pub(super) link: Link,
    /// The opponent's move that it is pondering on.
    expected: Option<Move>,
}

impl<'a> Engine<'a> {
    pub fn start(profile: &'a Profile, log: &Log) -> Result<Self, StartError> {
        let link = Link::open(&profile.spec.program, &profile.spec.name, log)?;
        let mut engine = Self { profile, link, expected: None };
        let greeting = profile.dialect.protocol.to_string();
        engine.ask(&greeting, &format!("{greeting}ok"))?;
        profile.setup.iter().try_for_each(|command| engine.link.send(command))?;
        engine.link.send("isready")?;
        let deadline = Instant::now() + profile.spec.patience;
        loop {
            match engine.link.receive(deadline)?.text {
                line if line == "readyok" => return Ok(engine),
                line if is_refusal(&line) && !profile.spec.options.is_empty() => {
                    return Err(StartError::Option(line));
                }
                _ => {}
            }
        }
    }

    /// Outside searches any encoding passes, since many engines introduce themselves in GBK.
    fn ask(&mut self, command: &str, reply: &str) -> Result<(), Fault> {
        self.link.send(command)?;
        let deadline = Instant::now() + self.profile.spec.patience;
        while self.link.receive(deadline)?.text != reply {}
        Ok(())
    }

    pub fn variation<'l>(&self, line: &'l str) -> Option<Variation<'l>> {
        Variation::read(line, self.profile.dialect.ranks)
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.stop_pondering()?;
        if self.profile.dialect.protocol == Protocol::Uci {
            self.link.send("ucinewgame")?;
        } else if options::find(&self.profile.advertised, "newgame").is_some() {
            self.link.send("setoption newgame")?;
        } else if options::find(&self.profile.advertised, "Clear Hash").is_some() {
            self.link.send("setoption Clear_Hash")?;
        }
        self.ask("isready", "readyok")
    }

    /// Asks for a move in the game's last position, and waits for it no longer than `allowed`.
    pub fn think(
        &mut self,
        game: &Game,
        limits: &Limits,
        allowed: Duration,
    ) -> Result<Answer, Fault> {
        let commands = if self.expected.take_if(|mv| game.moves().last() == Some(*mv)).is_some() {
            "ponderhit".to_owned()
        } else {
            self.stop_pondering()?;
            self.link.skip_pending()?;
            self.search_commands(game, limits, None, false)
        };
        let started = Instant::now();
        self.link.send(&commands)?;
        let mut answer = self.answer(started, allowed)?;
        for plies in SHORTER_HISTORIES {
            if answer.choice != Choice::NoMove || self.profile.dialect.protocol == Protocol::Uci {
                break;
            }
            let mut limits = *limits;
            if let Time::PerMove(left) | Time::Clocks { own: Clock { left, .. }, .. } =
                &mut limits.time
            {
                *left = left.saturating_sub(answer.elapsed);
            }
            self.link.send(&self.search_commands(game, &limits, Some(plies), false))?;
            answer = self.answer(started, allowed)?;
        }
        Ok(answer)
    }

    /// Lets the engine think on the opponent's time, if `expected` is legal and play goes on.
    pub fn ponder(
        &mut self,
        game: &mut Game,
        expected: Move,
        limits: &Limits,
    ) -> Result<(), Fault> {
        if game.play(expected).is_err() {
            return Ok(());
        }
        let goes_on = game.outcome().is_none();
        let commands = goes_on.then(|| self.search_commands(game, limits, None, true));
        game.undo();
        let Some(commands) = commands else { return Ok(()) };
        self.expected = Some(expected);
        self.link.send(&commands)
    }

    pub fn stop_pondering(&mut self) -> Result<(), Fault> {
        if self.expected.take().is_some() {
            self.link.send("stop")?;
            self.answer(Instant::now(), self.profile.spec.patience)?;
            // A UCCI engine that had already finished answers the `stop` as well.
            self.ask("isready", "readyok")?;
        }
        Ok(())
    }

    /// With `history`, the engine sees no more plies than that, and a fresh move counter.
    fn search_commands(
        &self,
        game: &Game,
        limits: &Limits,
        history: Option<usize>,
        ponder: bool,
    ) -> String {
        let dialect = self.profile.dialect;
        let plies = game.moves().len();
        let shown = match dialect.protocol {
            Protocol::Uci => plies,
            // UCCI engines expect the position after the last capture.
            Protocol::Ucci => plies.min(game.position().quiet_plies().into()),
        };
        let first = plies - shown.min(history.unwrap_or(shown));
        let mut start = game.history.steps()[first].position.clone();
        if history.is_some() {
            let mut setup = Setup::from(&start);
            setup.quiet_plies = 0;
            start = Position::try_from(&setup).expect("only a counter changed");
        }
        let mut commands = dialect.position(&start, game.moves().skip(first));
        let banned = history.map(|_| losing_moves(game)).unwrap_or_default();
        if !banned.is_empty() {
            commands.push_str("\nbanmoves");
            dialect.ranks.append(&mut commands, banned);
        }
        commands + "\n" + &dialect.go(limits, game.position().turn(), ponder)
    }

    fn answer(&mut self, started: Instant, allowed: Duration) -> Result<Answer, Fault> {
        let (mut info, mut lines, mut arrivals) = (Info::default(), Vec::new(), Vec::new());
        loop {
            let line = self.link.receive(started + allowed)?;
            if !line.is_utf8 {
                return Err(Fault::InvalidUtf8);
            }
            let (choice, elapsed) = (
                Choice::read(&line.text, self.profile.dialect.ranks),
                line.arrived.saturating_duration_since(started),
            );
            info.update(&line.text);
            lines.push(line.text);
            arrivals.push(elapsed);
            if let Some(choice) = choice {
                return Ok(Answer { choice, info, elapsed, lines, arrivals });
            }
        }
    }

    /// The engine's count below each move, or `None` if it has no `go perft`. It may take up to
    /// `allowed` over each line.
    pub fn divide(
        &mut self,
        game: &Game,
        depth: u32,
        allowed: Duration,
    ) -> Result<Option<Vec<(Move, u64)>>, Fault> {
        let dialect = self.profile.dialect;
        let position = dialect.position(game.start(), game.moves());
        self.link.send(&format!("{position}\ngo perft {depth}"))?;
        let mut counts = Vec::new();
        loop {
            let line = self.link.receive(Instant::now() + allowed)?.text.to_lowercase();
            if line.starts_with("nodes") || line.starts_with("total") {
                return Ok(Some(counts));
            }
            if line.starts_with("info depth") || Choice::read(&line, dialect.ranks).is_some() {
                return Ok(None);
            }
            counts.extend(read_perft_line(&line, dialect.ranks));
        }
    }

    pub fn quit(mut self) {
        if self.stop_pondering().is_ok() {
            self.link.quit();
        }
    }
}

/// An engine that could not load its net would play on with another. One that does not know an
/// option has not advertised it, which is said elsewhere.
fn is_refusal(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    let text = ["info string ", "info message "].iter().find_map(|it| line.strip_prefix(it));
    text.is_some_and(|text| text.starts_with("error") && !text.contains("unknown option"))
}

/// The moves that lose at once by repetition, which an engine cannot see without the history.
/// None if there is no other move.
fn losing_moves(game: &Game) -> Vec<Move> {
    let (mut history, legal) = (game.history.recent(), game.position().legal_moves());
    let loses = |&mv: &Move| history.forfeits_in(mv) == Some(1);
    let losing: Vec<_> = legal.iter().copied().filter(loses).collect();
    if losing.len() < legal.len() { losing } else { Vec::new() }
}
