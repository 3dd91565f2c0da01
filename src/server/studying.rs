//! What the analysis board adds to a game: live lines, book moves, endgame tables and a review.

use std::iter::once;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread::available_parallelism;
use std::time::Duration;

use chuhe_core::board::{Move, Position};
use chuhe_core::rules::{Game, Rules};
use chuhe_engine::review::{Effort, Review};
use chuhe_engine::search::{Analysis, Engine, Limits};
use chuhe_play::{Language, Mode, Session};
use chuhe_record::{NodeId, Record};
use chuhe_tables::Tables;

use super::endgame;
use super::jobs::{Job, JobId, Report, SharedEngine, Worker};
use super::messages::{self, BookMove, Endgame, Part};
use super::table::Event;
use super::view;
use crate::pages::Step;
use crate::tables::TableFolder;

const MOST_LINES: usize = 5;
const ANALYSIS_HASH_MEBIBYTES: usize = 64;
/// A forgotten tab stops heating the room.
const LONGEST_ANALYSIS: Duration = Duration::from_secs(300);
/// Earlier iterations pass faster than anyone reads.
const FIRST_SHOWN_DEPTH: u32 = 5;
const REVIEW_EFFORT: Effort = Effort::Time(Duration::from_millis(400));

/// A position's book moves, each with the mover's wins, draws and losses.
pub type BookLookup = Arc<dyn Fn(&Position) -> Vec<(Move, [u32; 3])> + Send + Sync>;

/// What all tabs look positions up in.
#[derive(Clone)]
pub struct Sources {
    pub book: Option<BookLookup>,
    pub tables: Arc<TableFolder>,
}

pub struct Study {
    events: Sender<Event>,
    sources: Sources,
    building: Option<Job>,
    engine: SharedEngine,
    lines: usize,
    watch: Option<Watch>,
    reviewing: Option<Reviewing>,
    /// Whether the page has yet to hear of a change in `reviewing`.
    review_changed: bool,
}

/// The search of the position shown.
struct Watch {
    node: NodeId,
    job: Job,
    analysis: Analysis,
    finished: bool,
}

struct Reviewing {
    moves: Vec<Move>,
    job: Job,
    judged: usize,
    review: Option<Box<Review>>,
}

impl Study {
    pub fn new(events: Sender<Event>, sources: Sources) -> Self {
        let engine = SharedEngine::default();
        Self {
            events,
            sources,
            building: None,
            engine,
            lines: 0,
            watch: None,
            reviewing: None,
            review_changed: true,
        }
    }

    pub fn build_table(&mut self, position: &Position) {
        let folder = self.sources.tables.clone();
        if self.building.is_none()
            && let Some(missing) = endgame::missing(&folder, position)
        {
            self.building = Some(Job::start(&self.events, move |worker| {
                endgame::build(worker, &folder, missing)
            }));
        }
    }

    /// The analysis starts again, with the new tables.
    pub fn finish_building(&mut self) {
        (self.building, self.watch) = (None, None);
    }

    pub fn take_problems(&self) -> Vec<String> {
        self.sources.tables.take_problems()
    }

    pub fn want_lines(&mut self, lines: usize) {
        let lines = lines.min(MOST_LINES);
        if std::mem::replace(&mut self.lines, lines) != lines {
            self.watch = None;
        }
    }

    /// For another game.
    pub fn forget(&mut self) {
        (self.watch, self.reviewing, self.review_changed) = (None, None, true);
    }

    pub fn review(&self) -> Option<&Review> {
        self.reviewing.as_ref()?.review.as_deref()
    }

    /// Does nothing if the main line has its review already.
    pub fn start_review(&mut self, record: Record, rules: Rules) {
        if self.reviewing.is_none() {
            let moves = record.main_line().collect();
            let tables = self.sources.tables.open().ok();
            let job = Job::start(&self.events, move |worker| review(worker, record, rules, tables));
            self.reviewing = Some(Reviewing { moves, job, judged: 0, review: None });
            self.review_changed = true;
        }
    }

    /// Drops what no longer fits the session, and analyses the position that it shows.
    pub fn follow(&mut self, session: &Session) {
        let is_studied = session.mode() == Mode::Analysis;
        let is_stale = |it: &mut Reviewing| {
            !session.record().main_line().eq(it.moves.iter().copied())
                || !is_studied && it.review.is_none()
        };
        self.review_changed |= self.reviewing.take_if(is_stale).is_some();
        let is_busy = self.reviewing.is_some() && self.review().is_none();
        let wanted = (is_studied && self.lines > 0 && !is_busy).then(|| session.node());
        if wanted != self.watch.as_ref().map(|watch| watch.node) {
            self.watch = wanted.map(|node| {
                let (engine, game, lines) =
                    (self.engine.clone(), session.game().clone(), self.lines);
                let tables = self.sources.tables.open().ok();
                let job = Job::start(&self.events, move |worker| {
                    engine.with(|engine| {
                        engine.set_tables(tables);
                        analyse(worker, engine, &game, lines);
                    });
                });
                Watch { node, job, analysis: Analysis::default(), finished: false }
            });
        }
    }

    pub fn receive(&mut self, id: JobId, report: Report) {
        let watch = self.watch.as_mut().filter(|watch| watch.job.id == id);
        let reviewing = self.reviewing.as_mut().filter(|reviewing| reviewing.job.id == id);
        self.review_changed |= reviewing.is_some();
        match (report, watch, reviewing) {
            (Report::Lines { analysis, finished }, Some(watch), _) => {
                (watch.analysis, watch.finished) = (analysis, finished);
            }
            (Report::MoveJudged, _, Some(reviewing)) => reviewing.judged += 1,
            (Report::Reviewed(review), _, Some(reviewing)) => reviewing.review = Some(review),
            _ => {}
        }
    }

    /// Its parts of the page's state.
    pub fn parts(&mut self, session: &Session, language: Language) -> Vec<Part> {
        let position = session.position();
        let lines =
            self.watch.as_ref().map(|it| view::analysis(position, &it.analysis, it.finished));
        let book =
            self.sources.book.as_ref().filter(|_| session.mode() == Mode::Analysis).map(|book| {
                let entry = |(mv, results)| BookMove { step: Step::new(position, mv), results };
                book(position).into_iter().map(entry).collect()
            });
        let mut parts = vec![
            Part::Analysis(lines),
            Part::Book(book),
            Part::Endgame(self.endgame(session, language)),
        ];
        if std::mem::take(&mut self.review_changed) {
            parts.push(Part::Review(self.reviewing.as_ref().map(|it| it.describe(session))));
        }
        parts
    }

    fn endgame(&self, session: &Session, language: Language) -> Option<Endgame> {
        let (folder, game) = (&self.sources.tables, session.game());
        if session.mode() != Mode::Analysis || game.outcome().is_some() {
            return None;
        }
        folder.open().ok().and_then(|tables| endgame::known(&tables, game, language)).or_else(
            || {
                let ending = endgame::missing(folder, game.position())?.pop()?.to_string();
                Some(Endgame::Missing { ending, building: self.building.is_some() })
            },
        )
    }
}

impl Reviewing {
    fn describe(&self, session: &Session) -> messages::Reviewing {
        let nodes = once(NodeId::ROOT).chain(session.record().line_after(NodeId::ROOT));
        messages::Reviewing {
            judged: self.judged,
            nodes: nodes.map(|node| view::number(session, node)).collect(),
            result: self.review.as_deref().map(Into::into),
        }
    }
}

/// One core is left to the browser.
fn spare_cores() -> usize {
    available_parallelism().map_or(1, |cores| cores.get() - 1).max(1)
}

fn analyse(worker: &Worker, engine: &mut Engine, game: &Game, lines: usize) {
    // With less memory or fewer threads than these, it still analyses.
    let _ = (engine.set_hash(ANALYSIS_HASH_MEBIBYTES), engine.set_threads(spare_cores()));
    let limits = Limits::for_time(LONGEST_ANALYSIS).with_lines(lines);
    let analysis = engine.search_with(game, &limits, &worker.control, |analysis| {
        if analysis.lines[0].depth >= FIRST_SHOWN_DEPTH {
            worker.report(Report::Lines { analysis: analysis.clone(), finished: false });
        }
    });
    worker.report(Report::Lines { analysis, finished: true });
}

fn review(worker: &Worker, record: Record, rules: Rules, tables: Option<Arc<Tables>>) {
    let pool = match rayon::ThreadPoolBuilder::new().stack_size(Engine::STACK_BYTES).build() {
        Ok(pool) => pool,
        Err(error) => return worker.report(Report::Failed(error.to_string())),
    };
    let tick = || worker.report(Report::MoveJudged);
    let judge = || Review::with(record, rules, REVIEW_EFFORT, tables, &worker.control, tick);
    if let Some(review) = pool.install(judge) {
        worker.report(Report::Reviewed(Box::new(review)));
    }
}
