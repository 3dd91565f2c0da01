//! What the analysis board adds to a game: live lines, book moves, endgame tables and a review.

use std::iter::once;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use chuhe_core::{Game, Key, Position, Rules};
use chuhe_engine::review::{Effort, Review};
use chuhe_engine::search::{Analysis, Engine, Limits};
use chuhe_play::{Language, Mode, Session};
use chuhe_record::NodeId;
use chuhe_tables::Tables;

use super::jobs::{Job, JobId, Report, SharedEngine, Worker};
use super::messages::{BookMove, Endgame, Part, Reviewing};
use super::open_game::OpenGame;
use super::table::Event;
use super::{Hall, endgame, spare_cores, view};
use crate::pages::Step;

const MOST_LINES: usize = 5;
const ANALYSIS_HASH_MEBIBYTES: usize = 64;
/// Earlier iterations pass faster than anyone reads.
const FIRST_SHOWN_DEPTH: u32 = 5;
const REVIEW_EFFORT: Effort = Effort::Time(Duration::from_millis(400));

pub struct Study {
    events: Sender<Event>,
    hall: Arc<Hall>,
    building: Option<Job>,
    engine: SharedEngine,
    lines: usize,
    watch: Option<Watch>,
    /// With the number of moves that have their verdict.
    reviewing: Option<(Job, usize)>,
}

/// The search of the position shown.
struct Watch {
    place: (NodeId, Key),
    job: Job,
    analysis: Analysis,
    finished: bool,
}

impl Study {
    pub fn new(events: Sender<Event>, hall: Arc<Hall>) -> Self {
        Self {
            events,
            hall,
            building: None,
            engine: SharedEngine::default(),
            lines: 0,
            watch: None,
            reviewing: None,
        }
    }

    pub fn build_table(&mut self, position: &Position) {
        let folder = self.hall.tables.clone();
        if self.building.is_none()
            && let Some(missing) = endgame::missing(&folder, position)
        {
            self.building = Some(Job::start(&self.events, move |worker| {
                endgame::build(worker, &folder, missing)
            }));
        }
    }

    pub fn want_lines(&mut self, lines: usize) {
        let lines = lines.min(MOST_LINES);
        if std::mem::replace(&mut self.lines, lines) != lines {
            self.watch = None;
        }
    }

    /// For another game.
    pub fn forget(&mut self) {
        (self.watch, self.reviewing) = (None, None);
    }

    /// Judges the moves of the main line that have no verdict.
    pub fn start_review(&mut self, game: &OpenGame) {
        let (known, rules) = (game.review(), game.session().settings().rules);
        let judged = known.verdicts.len();
        if self.reviewing.is_none() && judged < known.record.main_line().count() {
            let tables = self.hall.tables.open().ok();
            self.reviewing = Some((
                Job::start(&self.events, move |worker| review(worker, known, rules, tables)),
                judged,
            ));
        }
    }

    /// Drops what no longer fits the session, and analyses the position that it shows.
    pub fn follow(&mut self, session: &Session) {
        let is_studied = session.mode() == Mode::Analysis;
        self.reviewing.take_if(|_| !is_studied);
        let is_wanted = is_studied && self.lines > 0 && self.reviewing.is_none();
        let wanted = is_wanted.then(|| (session.node(), session.position().key()));
        if wanted != self.watch.as_ref().map(|watch| watch.place) {
            self.watch = wanted.map(|place| {
                let (engine, game, lines) =
                    (self.engine.clone(), session.game().clone(), self.lines);
                let tables = self.hall.tables.open().ok();
                let job = Job::start(&self.events, move |worker| {
                    engine.with(|engine| {
                        engine.set_tables(tables);
                        analyse(worker, engine, &game, lines);
                    });
                });
                Watch { place, job, analysis: Analysis::default(), finished: false }
            });
        }
    }

    pub fn receive(
        &mut self,
        id: JobId,
        report: Report,
        game: &mut OpenGame,
    ) -> Result<(), String> {
        let watch = self.watch.as_mut().filter(|watch| watch.job.id == id);
        let reviewing = self.reviewing.as_mut().filter(|(job, _)| job.id == id);
        match (report, watch, reviewing) {
            (Report::Lines { analysis, finished }, Some(watch), _) => {
                (watch.analysis, watch.finished) = (analysis, finished);
            }
            (Report::MoveJudged, _, Some((_, judged))) => *judged += 1,
            (Report::Reviewed(review), _, Some(_)) => {
                self.reviewing = None;
                game.set_review(*review);
            }
            (Report::TablesBuilt(problem), ..) => {
                // The analysis starts again, with the new tables.
                (self.building, self.watch) = (None, None);
                return problem.map_or(Ok(()), Err);
            }
            (Report::Failed(cause), ..) => return Err(format!("cannot search: {cause}")),
            _ => {}
        }
        Ok(())
    }

    pub fn lines(&self, session: &Session) -> Part {
        Part::Analysis(
            self.watch
                .as_ref()
                .map(|it| view::analysis(session.position(), &it.analysis, it.finished)),
        )
    }

    /// Its other parts of the page's state.
    pub fn parts(&self, game: &OpenGame, language: Language) -> [Part; 3] {
        let (session, position) = (game.session(), game.session().position());
        let book =
            self.hall.book.as_ref().filter(|_| session.mode() == Mode::Analysis).map(|book| {
                let entry = |(mv, results)| BookMove { step: Step::new(position, mv), results };
                book(position).into_iter().map(entry).collect()
            });
        let review = (game.has_review() || self.reviewing.is_some()).then(|| {
            let nodes = once(NodeId::ROOT).chain(session.record().line_after(NodeId::ROOT));
            Reviewing {
                judged: self.reviewing.as_ref().map(|&(_, judged)| judged),
                nodes: nodes.map(|node| view::number(session, node)).collect(),
                result: game.has_review().then(|| (&game.review()).into()),
            }
        });
        [Part::Book(book), Part::Endgame(self.endgame(session, language)), Part::Review(review)]
    }

    fn endgame(&self, session: &Session, language: Language) -> Option<Endgame> {
        let (folder, game) = (&self.hall.tables, session.game());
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

fn analyse(worker: &Worker, engine: &mut Engine, game: &Game, lines: usize) {
    // With less memory or fewer threads than these, it still analyses.
    let _ = (engine.set_hash(ANALYSIS_HASH_MEBIBYTES), engine.set_threads(spare_cores()));
    let limits = Limits::default().with_lines(lines);
    let analysis = engine.search_with(game, &limits, &worker.control, |analysis| {
        if analysis.lines[0].depth >= FIRST_SHOWN_DEPTH {
            worker.report(Report::Lines { analysis: analysis.clone(), finished: false });
        }
    });
    worker.report(Report::Lines { analysis, finished: true });
}

fn review(worker: &Worker, known: Review, rules: Rules, tables: Option<Arc<Tables>>) {
    let pool = match rayon::ThreadPoolBuilder::new().stack_size(Engine::STACK_BYTES).build() {
        Ok(pool) => pool,
        Err(error) => return worker.report(Report::Failed(error.to_string())),
    };
    let tick = || worker.report(Report::MoveJudged);
    let judge = || known.complete(rules, REVIEW_EFFORT, tables, &worker.control, tick);
    if let Some(review) = pool.install(judge) {
        worker.report(Report::Reviewed(Box::new(review)));
    }
}
