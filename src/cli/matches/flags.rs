//! From the flags to the settings of a match.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::console::Layout;
use super::engines;
use super::values::{BookRequest, book, draw, only, resign, shard, sprt, tournament};
use super::words::{self, Flag, Usage, Value};
use crate::arena::{Book, Detail, Openings, Settings, Tournament};
use crate::cli::common;
use crate::protocol::client::Log;

const MAX_RANDOM_PLIES: usize = 100;

/// The command line, checked, before any file is touched.
pub struct Request {
    settings: Settings,
    layout: Layout,
    book: BookRequest,
    seed: u64,
    seeds: usize,
    patience: Duration,
    /// The file, and whether it gets the engines' lines.
    log: Option<(PathBuf, bool)>,
    /// Files to empty first.
    fresh: Vec<PathBuf>,
}

impl Request {
    pub fn parse(words: &[String]) -> Usage<Self> {
        let mut request = Self {
            settings: Settings::new(Vec::new()),
            layout: Layout::default(),
            book: BookRequest::default(),
            seed: 0,
            seeds: 1,
            patience: Duration::ZERO,
            log: None,
            fresh: Vec::new(),
        };
        let (mut each, mut engines) = (Vec::new(), Vec::new());
        for flag in words::flags(words) {
            let flag = flag?;
            match flag.name {
                "engine" => engines.push(flag.pairs().collect()),
                "each" => each.extend(flag.pairs()),
                _ => request.set(&flag)?,
            }
        }
        let settings = &mut request.settings;
        settings.players = engines::players(&each, &engines, request.patience)?;
        if let Tournament::Gauntlet { seeds } = &mut settings.schedule.tournament {
            *seeds = request.seeds;
        }
        if settings.sprt.is_some() && settings.players.len() > 2 {
            return Err("-sprt compares exactly two engines".into());
        }
        if request.book.file.is_none() && request.book.plies > Some(MAX_RANDOM_PLIES) {
            return Err(format!("a random opening has at most {MAX_RANDOM_PLIES} plies"));
        }
        Ok(request)
    }

    fn set(&mut self, flag: &Flag) -> Usage<()> {
        let (settings, value) = (&mut self.settings, || flag.value());
        let schedule = &mut settings.schedule;
        let millis = || Ok::<_, String>(Duration::from_millis(value()?.whole::<u32>()?.into()));
        match flag.name {
            "rounds" => schedule.rounds = value()?.positive()?,
            "games" => schedule.games = value()?.positive()?,
            "repeat" if flag.words.is_empty() => schedule.games = 2,
            "repeat" => schedule.games = value()?.positive()?,
            "noswap" => schedule.swap = flag.bare().map(|()| false)?,
            "reverse" => schedule.reverse = flag.bare().map(|()| true)?,
            "tournament" => schedule.tournament = tournament(value()?)?,
            "seeds" => self.seeds = value()?.positive()?,
            "shard" => schedule.shard = shard(value()?)?,
            "concurrency" => settings.concurrency = value()?.positive()?,
            "wait" => settings.wait = millis()?,
            "startup-ms" | "ucinewgame-ms" | "ping-ms" => {
                self.patience = self.patience.max(millis()?)
            }
            "openings" => self.book = book(flag)?,
            "srand" => self.seed = value()?.whole()?,
            "rules" => settings.rules.set = value()?.parse()?,
            "movelimit" => settings.rules.move_limit = value()?.whole()?,
            "draw" => settings.adjudication.draw = Some(draw(flag)?),
            "resign" => settings.adjudication.resign = Some(resign(flag)?),
            "maxmoves" => {
                settings.adjudication.max_moves = Some(value()?.whole()?).filter(|&n| n > 0)
            }
            "sprt" => settings.sprt = Some(sprt(flag)?),
            "pgnout" => self.set_pgn(flag)?,
            "log" => self.set_log(flag)?,
            "event" => settings.event = value()?.text.into(),
            "site" => settings.site = value()?.text.into(),
            "ratinginterval" => self.layout.rating_interval = value()?.whole()?,
            "scoreinterval" => self.layout.score_interval = value()?.whole()?,
            "report" => settings.pentanomial = only(flag, "penta")?.switch()?,
            "output" => {
                let formats = [("fastchess", false), ("cutechess", true)];
                self.layout.cutechess = only(flag, "format")?.one_of(&formats)?;
            }
            // These ask for what happens anyway, or change no result.
            "variant" => value()?.one_of(&[("standard", ()), ("xiangqi", ())])?,
            "recover" | "force-concurrency" | "show-latency" | "testEnv" => flag.bare()?,
            "autosaveinterval" | "use-affinity" | "crc32" => {}
            "config" if flag.pairs().all(|value| value.key != "file") => {}
            "config" => return Err("to resume, repeat the command with the same -pgnout".into()),
            name => return Err(format!("unknown flag -{name}")),
        }
        Ok(())
    }

    fn set_pgn(&mut self, flag: &Flag) -> Usage<()> {
        let details = [
            ("timeleft", Detail::TimeLeft),
            ("nodes", Detail::Nodes),
            ("seldepth", Detail::Seldepth),
            ("nps", Detail::Nps),
            ("hashfull", Detail::Hashfull),
            ("tbhits", Detail::Tbhits),
        ];
        let (path, values) = self.output_file(flag)?;
        self.settings.pgn = Some(path);
        for value in values {
            match details.iter().find(|(key, _)| *key == value.key) {
                Some(&(_, detail)) => {
                    self.settings.details.extend(value.switch()?.then_some(detail))
                }
                None if matches!(value.key, "notation" | "min" | "latency" | "pv" | "fi") => {}
                None => return Err(value.unknown()),
            }
        }
        Ok(())
    }

    fn set_log(&mut self, flag: &Flag) -> Usage<()> {
        let (path, values) = self.output_file(flag)?;
        let (mut traffic, mut traces) = (None, true);
        for value in values {
            match value.key {
                "engine" => traffic = Some(value.switch()?),
                "level" => {
                    let levels = ["trace", "info", "warn", "err", "fatal"];
                    traces = value.one_of(&levels.map(|level| (level, level == "trace")))?;
                }
                "realtime" | "compress" => drop(value.switch()?),
                _ => return Err(value.unknown()),
            }
        }
        self.log = Some((path, traffic.unwrap_or(traces)));
        Ok(())
    }

    /// The flag's file, which may come first without `file=`, and its other keys but `append`.
    fn output_file<'a>(&mut self, flag: &Flag<'a>) -> Usage<(PathBuf, Vec<Value<'a>>)> {
        let (mut path, mut append, mut others) = (None, true, Vec::new());
        for (index, value) in flag.pairs().enumerate() {
            match value.key {
                "file" => path = Some(value.nonempty()?),
                "append" => append = value.switch()?,
                bare if index == 0 && !flag.words[0].contains('=') => path = Some(bare),
                _ => others.push(value),
            }
        }
        let path = PathBuf::from(path.ok_or_else(|| flag.missing("file"))?);
        self.fresh.extend((!append).then(|| path.clone()));
        Ok((path, others))
    }

    /// Reads the openings, and opens the log.
    pub fn load(mut self) -> Result<(Settings, Layout)> {
        self.settings.openings = match &self.book.file {
            Some(path) => Openings::Book(self.read_book(path)?),
            None => Openings::random(self.seed, self.book.plies),
        };
        let cannot_write = |path: &Path| format!("cannot write {}", path.display());
        let (log, is_pgn) = (self.log.take(), |path| self.settings.pgn.as_ref() == Some(path));
        self.settings.replace_pgn = self.fresh.iter().any(is_pgn);
        if let Some((path, traffic)) = log {
            if self.fresh.contains(&path) {
                File::create(&path).with_context(|| cannot_write(&path))?;
            }
            let file = File::options().append(true).create(true).open(&path);
            self.settings.log = Log::new(file.with_context(|| cannot_write(&path))?, traffic);
        }
        Ok((self.settings, self.layout))
    }

    fn read_book(&self, path: &Path) -> Result<Book> {
        let BookRequest { shuffle, plies, skip, .. } = self.book;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let book = Book::read(&name, &common::read_input(path)?, plies, self.settings.rules);
        let mut book = book.with_context(|| path.display().to_string())?;
        ensure!(skip < book.size(), "start= is past the {} openings of {name}", book.size());
        if shuffle {
            book.shuffle(self.seed);
        }
        book.skip(skip);
        Ok(book)
    }
}
