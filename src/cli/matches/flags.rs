//! From the flags to the settings of a match.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use chuhe_arena::{Book, Detail, DrawRule, Openings, Settings, Tournament};
use chuhe_files::FileSet;
use chuhe_protocol::client::Log;

use super::console::Layout;
use super::engines::{self, Keys};
use super::outputs::{self, Claims, FileRequest};
use super::values::{BookRequest, book, draw, only, resign, shard, sprt, tournament};
use super::words::{self, Flag, Usage};
use crate::cli::common;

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
    log: Option<(FileRequest, bool)>,
    pgn: Option<FileRequest>,
    epd: Option<FileRequest>,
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
            pgn: None,
            epd: None,
        };
        let (mut each, mut engines) = (Vec::new(), Vec::new());
        for flag in words::flags(words) {
            let flag = flag?;
            match flag.name {
                "engine" => {
                    engines.push(Keys { own: flag.pairs().collect(), defaults: Vec::new() })
                }
                "quick" => engines.extend(request.set_quick(&flag)?),
                "each" => each.extend(flag.pairs()),
                _ => request.set(&flag)?,
            }
        }
        let settings = &mut request.settings;
        settings.players = engines::players(&each, &engines, request.patience)?;
        request.layout.notes = engines::conflicts(&each, &engines, &settings.players);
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
            "epdout" => {
                let (file, others) = FileRequest::parse(flag, Some("epd"))?;
                self.epd = others.first().map_or(Ok(Some(file)), |other| Err(other.unknown()))?;
            }
            "strict" => settings.strict = flag.bare().map(|()| true)?,
            "check-mate-pvs" => settings.checks_mates = flag.bare().map(|()| true)?,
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

    /// A long test between two engines, whose keys it returns.
    fn set_quick<'a>(&mut self, flag: &Flag<'a>) -> Usage<Vec<Keys<'a>>> {
        let mut engines = Vec::new();
        for value in flag.pairs() {
            match value.key {
                "cmd" => engines
                    .push(Keys { own: vec![value], defaults: vec![value.with("tc", "10+0.1")] }),
                "book" => {
                    (self.book.file, self.book.shuffle) = (Some(value.nonempty()?.into()), true)
                }
                _ => return Err(value.unknown()),
            }
        }
        if engines.len() != 2 || self.book.file.is_none() {
            return Err("-quick needs cmd= twice, and book=".into());
        }
        let (settings, cores) =
            (&mut self.settings, std::thread::available_parallelism().map_or(1, usize::from));
        (settings.schedule.rounds, settings.schedule.games) = (25_000, 2);
        settings.concurrency = cores.saturating_sub(2).max(1);
        settings.adjudication.draw = Some(DrawRule { after: 30, moves: 8, score: 8 });
        self.layout.cutechess = true;
        Ok(engines)
    }

    fn set_pgn(&mut self, flag: &Flag) -> Usage<()> {
        let details = [
            ("timeleft", Detail::TimeLeft),
            ("nodes", Detail::Nodes),
            ("seldepth", Detail::Seldepth),
            ("nps", Detail::Nps),
            ("hashfull", Detail::Hashfull),
            ("tbhits", Detail::Tbhits),
            ("latency", Detail::Latency),
            ("pv", Detail::Variation),
        ];
        let (file, values) = FileRequest::parse(flag, Some("pgn"))?;
        self.pgn = Some(file);
        for value in values {
            match details.iter().find(|(key, _)| *key == value.key) {
                Some(&(_, detail)) => {
                    self.settings.details.extend(value.switch()?.then_some(detail))
                }
                None if value.key == "match_line" => {
                    self.settings.quoted_lines.push(value.parse()?)
                }
                None if value.key == "min" => self.settings.comments = !value.switch()?,
                None if matches!(value.key, "notation" | "fi") => {}
                None => return Err(value.unknown()),
            }
        }
        Ok(())
    }

    fn set_log(&mut self, flag: &Flag) -> Usage<()> {
        let (file, values) = FileRequest::parse(flag, None)?;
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
        self.log = Some((file, traffic.unwrap_or(traces)));
        Ok(())
    }

    /// What to tell someone who has interrupted the match.
    pub fn how_to_resume(&self) -> String {
        let without_file = || "only a match with -pgnout can resume".into();
        self.pgn.as_ref().map_or_else(without_file, FileRequest::how_to_resume)
    }

    /// Reads the openings, and opens the log.
    pub fn load(mut self) -> Result<(Settings, Layout)> {
        self.settings.openings = match &self.book.file {
            Some(path) => Openings::Book(self.read_book(path)?),
            None => Openings::random(self.seed, self.book.plies),
        };
        let engines = self.settings.players.iter().flat_map(|player| player.spec.files());
        let inputs = FileSet::of(engines.chain(self.book.file.clone()));
        let mut claims = Claims { inputs, outputs: Vec::new() };
        self.settings.pgn = self.pgn.map(|it| claims.claim(&it, outputs::PGN)).transpose()?;
        self.settings.epd = self.epd.map(|it| claims.claim(&it, outputs::EPD)).transpose()?;
        if let Some((request, traffic)) = self.log {
            let log = claims.claim(&request, outputs::LOG)?;
            let cannot_write = || format!("cannot write {}", log.output.path().display());
            self.settings.log =
                Log::new(log.output.append(log.afresh).with_context(cannot_write)?, traffic);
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
