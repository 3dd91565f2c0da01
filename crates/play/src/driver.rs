//! Keeping the engine at work on what a session wants. Nothing here waits.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use chuhe_engine::{Control, Engine};
use web_time::Instant;

use super::{Answer, Purpose, Request, Session, Ticket};

/// The eye misses a move that comes sooner than this.
const PACE: Duration = Duration::from_millis(400);
/// With less than this on its clock, the engine does not wait for the eye.
const TIME_TO_SPARE: Duration = Duration::from_secs(30);

/// A search to be run somewhere else. Its driver should take a step once it is done.
pub struct Job {
    request: Request,
    control: Control,
    answer: Arc<OnceLock<Answer>>,
}

impl Job {
    /// Searches until done, or until the driver no longer wants it.
    pub fn run(self, engine: &mut Engine) {
        if !self.control.is_stopped() {
            let _ = self.answer.set(self.request.run(engine, &self.control));
        }
    }
}

/// The driver's end of a [`Job`].
struct Search {
    ticket: Ticket,
    purpose: Purpose,
    control: Control,
    answer: Arc<OnceLock<Answer>>,
    /// The answer is held back until then.
    due: Instant,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.control.stop();
    }
}

/// What a step did to the session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    FlagFell,
    Answered(Purpose),
}

pub struct Driver {
    start: Box<dyn FnMut(Job) + Send>,
    search: Option<Search>,
    is_watched: bool,
}

impl Driver {
    /// `start` must not wait for its job. Moves are paced only if a person watches them.
    pub fn new(is_watched: bool, start: impl FnMut(Job) + Send + 'static) -> Self {
        Self { start: Box::new(start), search: None, is_watched }
    }

    /// Runs the jobs on a thread of its own, which calls `wake` after each. Before each, it asks
    /// for the endgame `tables`.
    #[cfg(feature = "threads")]
    pub fn spawn(
        is_watched: bool,
        tables: impl Fn() -> Option<Arc<chuhe_engine::Tables>> + Send + 'static,
        wake: impl Fn() + Send + 'static,
    ) -> std::io::Result<Self> {
        let (jobs, inbox) = std::sync::mpsc::channel::<Job>();
        let builder = std::thread::Builder::new().name("search".into());
        builder.stack_size(Engine::STACK_BYTES).spawn(move || {
            // Two people need no engine.
            let mut engine = None;
            for job in inbox {
                let engine: &mut Engine = engine.get_or_insert_default();
                engine.set_tables(tables());
                job.run(engine);
                wake();
            }
        })?;
        Ok(Self::new(is_watched, move |job| drop(jobs.send(job))))
    }

    /// Lets a flag fall or delivers an answer that is due. Then it stops a search that the session
    /// no longer wants, and starts the one that it does.
    pub fn step(&mut self, session: &mut Session, now: Instant) -> Option<Change> {
        let change = session.tick(now).then_some(Change::FlagFell).or_else(|| {
            let search = self.search.as_ref().filter(|search| search.due <= now)?;
            session.deliver(search.answer.get()?, now).then_some(Change::Answered(search.purpose))
        });
        if self.search.as_ref().map(|search| search.ticket) != session.ticket() {
            self.search = None;
            self.search = session.request(now).map(|request| self.begin(request, session, now));
        }
        change
    }

    /// How long the next step can wait, if nothing else happens first.
    pub fn patience(&self, session: &Session, now: Instant) -> Duration {
        let wanted = self.search.as_ref().filter(|search| Some(search.ticket) == session.ticket());
        let answered = wanted.filter(|search| search.answer.get().is_some());
        let next = session.deadline().into_iter().chain(answered.map(|search| search.due)).min();
        next.map_or(Duration::MAX, |at| at.saturating_duration_since(now))
    }

    fn begin(&mut self, request: Request, session: &Session, now: Instant) -> Search {
        let Request { ticket, purpose, .. } = request;
        let has_time = session.deadline().is_none_or(|flag| flag > now + TIME_TO_SPARE);
        let is_paced = self.is_watched && has_time && purpose == Purpose::Move;
        let (control, answer) = (Control::new(), Arc::new(OnceLock::new()));
        (self.start)(Job { request, control: control.clone(), answer: answer.clone() });
        Search { ticket, purpose, control, answer, due: if is_paced { now + PACE } else { now } }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Receiver, channel};

    use super::*;
    use crate::{Intent, Settings, TimeControl};

    /// The engine is to answer a first move, and has been given the job.
    fn thinking(seconds: Option<u64>, now: Instant) -> (Session, Driver, Receiver<Job>) {
        let control =
            |base| TimeControl { base: Duration::from_secs(base), increment: Duration::ZERO };
        let settings = Settings { time_control: seconds.map(control), ..Settings::default() };
        let (mut session, (sender, jobs)) = (Session::new(settings, 0, now), channel());
        let mut driver = Driver::new(true, move |job| sender.send(job).unwrap());
        session.apply(Intent::Move("h2e2".parse().unwrap()), now).unwrap();
        assert_eq!(driver.step(&mut session, now), None);
        (session, driver, jobs)
    }

    #[test]
    fn a_quick_move_waits_for_the_eye_unless_time_is_short() {
        let now = Instant::now();
        for (seconds, wait) in [(None, PACE), (Some(60), PACE), (Some(10), Duration::ZERO)] {
            let (mut session, mut driver, jobs) = thinking(seconds, now);
            jobs.try_recv().unwrap().run(&mut Engine::new());
            assert_eq!(driver.patience(&session, now), wait);
            assert!(wait.is_zero() || driver.step(&mut session, now).is_none());
            assert_eq!(
                driver.step(&mut session, now + wait),
                Some(Change::Answered(Purpose::Move))
            );
            assert_eq!(session.game().moves().len(), 2);
            assert!(jobs.try_recv().is_err());
        }
    }

    #[test]
    fn a_search_is_stopped_once_it_is_not_wanted() {
        let now = Instant::now();
        let (mut session, mut driver, jobs) = thinking(None, now);
        let job = jobs.try_recv().unwrap();
        session.apply(Intent::Undo, now).unwrap();
        assert_eq!(driver.step(&mut session, now), None);
        assert!(job.control.is_stopped());
        assert_eq!(driver.patience(&session, now), Duration::MAX);
    }

    #[test]
    fn a_flag_falls_on_an_engine_that_does_not_answer() {
        let now = Instant::now();
        let (mut session, mut driver, jobs) = thinking(Some(5), now);
        let flag = now + driver.patience(&session, now);
        assert_eq!(flag - now, Duration::from_secs(5));
        assert_eq!(driver.step(&mut session, flag), Some(Change::FlagFell));
        assert!(jobs.try_recv().unwrap().control.is_stopped());
    }
}
