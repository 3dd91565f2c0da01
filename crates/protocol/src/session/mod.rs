//! What each command does.

#[cfg(feature = "book")]
mod books;
mod searching;
mod tables;

use std::io::{self, Write};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use chuhe_core::board::{Move, Position};
use chuhe_core::rules::Game;
use chuhe_engine::Tables;
use chuhe_engine::eval::Net;
use chuhe_engine::search::{Control, Engine, Table};

use crate::command::{Command, PositionText};
use crate::dialect::{Protocol, Ranks};
use crate::input::MAX_LINE;
use crate::options::{self, Options, Setting};
use crate::reply::{HELP, Voice, excerpt};
use crate::thinking::{Task, Thinking};

/// The longest game accepted.
const MAX_PLIES: usize = 16_000;
/// What `hashsize 0` gives, in MiB.
const AUTOMATIC_HASH: usize = 128;

pub struct Session<W> {
    output: W,
    fairy: bool,
    /// The rank numbering that the handshake chose; a bare `fen` overrides it in `voice`.
    usual_ranks: Ranks,
    voice: Voice,
    pub options: Options,
    /// `None` after a refused position, so that no search answers for the one before.
    game: Option<Game>,
    banned: Vec<Move>,
    #[cfg(feature = "book")]
    books: books::Shelf,
    pub engine: Arc<Mutex<Engine>>,
    /// The engine's table, which stays within reach while a search holds the engine.
    table: Arc<Table>,
    tables: Option<Arc<Tables>>,
    tasks: Sender<(Task, Control)>,
    pub thinking: Option<Thinking>,
    pub ended: bool,
}

impl<W: Write> Session<W> {
    pub fn new(output: W, fairy: bool, tasks: Sender<(Task, Control)>) -> Self {
        let engine = Engine::new();
        let (table, engine) = (engine.table().clone(), Arc::new(Mutex::new(engine)));
        let ranks = if fairy { Ranks::FromOne } else { Ranks::FromZero };
        Self {
            output,
            fairy,
            usual_ranks: ranks,
            voice: Voice { protocol: Protocol::Uci, ranks },
            options: Options::default(),
            game: Some(Game::default()),
            banned: Vec::new(),
            #[cfg(feature = "book")]
            books: books::Shelf::default(),
            tasks,
            engine,
            table,
            tables: None,
            thinking: None,
            ended: false,
        }
    }

    /// Only `isready` and `probe` may come here during a search.
    pub fn execute(&mut self, command: Command) -> io::Result<()> {
        match command {
            _ if self.ended => {}
            Command::Hello { protocol, cyclone } => self.greet(protocol, cyclone)?,
            Command::IsReady => self.say("readyok")?,
            Command::SetOption(text) => {
                if let Err(problem) = Setting::parse(&text).and_then(|setting| self.apply(setting))
                {
                    self.complain(&problem)?;
                }
                self.warn_of_tables()?;
            }
            Command::NewGame => self.engine().clear(),
            Command::Position(text) => self.set_position(&text)?,
            Command::BanMoves(text) => self.banned = self.read_moves(text.split_whitespace())?,
            Command::Go(go) => self.go(&go)?,
            Command::Probe(text) => self.probe(&text)?,
            Command::ShowBoard => self.draw_board()?,
            Command::Evaluate => self.show_evaluation()?,
            Command::Help => self.say(HELP)?,
            Command::Unknown(word) => {
                self.complain(&format!("unknown command {}; try help", excerpt(&word)))?
            }
            Command::TooLong(beginning) => self.refuse_long_line(&beginning)?,
            Command::Quit | Command::EndOfInput => {
                self.ended = true;
                if command == Command::Quit && self.voice.protocol == Protocol::Ucci {
                    self.say("bye")?;
                }
            }
            // A late `nobestmove` could forfeit the next move, so an idle `stop` is silent.
            Command::Stop | Command::PonderHit { .. } | Command::Nothing => {}
        }
        Ok(())
    }

    fn say(&mut self, line: &str) -> io::Result<()> {
        self.output.write_all(format!("{line}\n").as_bytes())?;
        self.output.flush()
    }

    fn complain(&mut self, problem: &str) -> io::Result<()> {
        self.say(&self.voice.message(&format!("error: {problem}")))
    }

    fn engine(&self) -> MutexGuard<'_, Engine> {
        self.engine.lock().expect("no search panics")
    }

    fn greet(&mut self, protocol: Protocol, cyclone: bool) -> io::Result<()> {
        let from_one = self.fairy && protocol == Protocol::Uci && !cyclone;
        self.usual_ranks = if from_one { Ranks::FromOne } else { Ranks::FromZero };
        self.voice = Voice { protocol, ranks: self.usual_ranks };
        self.say(concat!("id name chuhe ", env!("CARGO_PKG_VERSION")))?;
        self.say("id author the chuhe contributors")?;
        options::advertised(protocol, self.fairy).try_for_each(|line| self.say(&line))?;
        self.say(if protocol == Protocol::Uci { "uciok" } else { "ucciok" })
    }

    fn apply(&mut self, setting: Setting) -> Result<(), String> {
        match setting {
            Setting::Hash(mebibytes) => {
                let mebibytes = if mebibytes == 0 { AUTOMATIC_HASH } else { mebibytes };
                self.engine().set_hash(mebibytes).map_err(|error| format!("hash size: {error}"))?;
                let table = self.engine().table().clone();
                self.table = table;
                // Touching the pages now keeps their faults out of a timed search.
                self.table.clear();
            }
            Setting::Threads(threads) => {
                let cores = std::thread::available_parallelism().map_or(1, usize::from);
                let started = self.engine().set_threads(if threads == 0 { cores } else { threads });
                started.map_err(|error| format!("cannot start that many threads: {error}"))?;
            }
            Setting::Net(None) => self.engine().set_net(Net::embedded()),
            Setting::Net(Some(path)) => {
                let name = excerpt(&path.to_string_lossy());
                let net = Net::load(&path)
                    .map_err(|error| format!("{name}: {error}; keeping the current net"))?;
                self.engine().set_net(net);
            }
            #[cfg(feature = "book")]
            Setting::UseBook(used) => self.books.closed = !used,
            #[cfg(feature = "book")]
            Setting::Books(paths) => self.books.open(&paths)?,
            Setting::Tables(folder) => self.open_tables(folder.as_deref())?,
            Setting::UseTables(used) => self.options.uses_tables = used,
            Setting::RuleSet(set) => self.options.rules.set = set,
            Setting::MoveLimit(plies) => self.options.rules.move_limit = plies as u16,
            Setting::Lines(lines) => self.options.lines = lines,
            Setting::Level(level) => self.options.skill = level,
            Setting::LimitsStrength(limits) => self.options.limits_strength = limits,
            Setting::Elo(elo) => self.options.elo = elo,
            Setting::HasMoveLimit(holds) => self.options.has_move_limit = holds,
            Setting::MoveOverhead(ms) => {
                self.options.move_overhead = Duration::from_millis(ms as u64)
            }
            Setting::ShowWdl(show) => self.options.show_wdl = show,
            Setting::Milliseconds(used) => self.options.milliseconds = used,
            Setting::Batch(batch) => self.options.batch = batch,
            Setting::Clear => self.engine().clear(),
            Setting::Ignored => {}
        }
        if let Some(game) = &mut self.game {
            game.history.rules = self.options.rules_in_force();
        }
        Ok(())
    }

    fn set_position(&mut self, text: &PositionText) -> io::Result<()> {
        self.voice.ranks = if text.bare { Ranks::FromZero } else { self.usual_ranks };
        (self.game, self.banned) = (None, Vec::new());
        match self.read_game(text) {
            Ok(game) => self.game = Some(game),
            Err(problem) => self.complain(&problem)?,
        }
        Ok(())
    }

    fn read_game(&self, text: &PositionText) -> Result<Game, String> {
        let start = text.fen.as_deref().map_or(Ok(Position::default()), str::parse);
        let mut game = Game::new(
            start.map_err(|error| format!("bad FEN: {error}"))?,
            self.options.rules_in_force(),
        );
        if text.moves.split_whitespace().nth(MAX_PLIES).is_some() {
            return Err(format!("the game is longer than {MAX_PLIES} plies"));
        }
        for (ply, word) in (1..).zip(text.moves.split_whitespace()) {
            let refusal =
                |cause: String| format!("illegal move {} at ply {ply}: {cause}", excerpt(word));
            let mv = self.voice.ranks.read(word).map_err(|error| refusal(error.to_string()))?;
            game.play(mv).map_err(|error| refusal(error.obstacle.to_string()))?;
        }
        Ok(game)
    }

    /// The legal moves among `words`, complaining once of any others.
    fn read_moves<'a>(&mut self, words: impl Iterator<Item = &'a str>) -> io::Result<Vec<Move>> {
        let Some(game) = &self.game else { return Ok(Vec::new()) };
        let (mut moves, mut refused) = (Vec::new(), None);
        for word in words {
            match self.voice.ranks.read(word) {
                Ok(mv) if game.position().is_legal(mv) => moves.push(mv),
                _ => refused = refused.or(Some(word)),
            }
        }
        if let Some(word) = refused {
            self.complain(&format!("illegal move {} is ignored", excerpt(word)))?;
        }
        Ok(moves)
    }

    fn refuse_long_line(&mut self, beginning: &Command) -> io::Result<()> {
        self.complain(&format!("the line is longer than {} MiB", MAX_LINE >> 20))?;
        match beginning {
            Command::Position(_) => self.game = None,
            Command::Go(_) => self.say(&self.voice.answer(&[], false))?,
            _ => {}
        }
        Ok(())
    }

    /// A copy of the game, or a complaint that there is none.
    fn current_game(&mut self) -> io::Result<Option<Game>> {
        if self.game.is_none() {
            self.say(&self.voice.message("no position is set, as the last one was refused"))?;
        }
        Ok(self.game.clone())
    }

    fn probe(&mut self, text: &PositionText) -> io::Result<()> {
        let entry = match self.read_game(text) {
            Ok(game) => Engine::probe(&self.table, &game),
            Err(problem) => self.complain(&problem).map(|()| None)?,
        };
        self.say(&self.voice.table_entry(entry))
    }

    fn show_evaluation(&mut self) -> io::Result<()> {
        let Some(game) = self.current_game()? else { return Ok(()) };
        let score = self.engine().evaluate(&game);
        self.say(&format!("info depth 0 score {}", self.voice.score(score)))
    }

    fn draw_board(&mut self) -> io::Result<()> {
        let Some(game) = self.current_game()? else { return Ok(()) };
        let position = game.position();
        self.say(&format!("{}\nFen: {position}", position.diagram(self.voice.ranks as u8)))?;
        let Some(outcome) = game.outcome() else { return Ok(()) };
        self.say(&format!("Result: {} by {}", outcome.result(), outcome.reason))
    }
}
