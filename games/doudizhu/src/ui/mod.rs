//! The full-screen game: its state, and how a deal moves on with time.

mod cards;
mod draw;
mod input;
mod selection;
#[cfg(test)]
mod tests;
mod text;

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use chuhe_terminal::{App, Buttons, Flow, Input, Language, Level, Task, Unfinished};
use rand::{RngExt, SeedableRng};
use ratatui::Frame;
use ratatui::layout::{Rect, Size};

use crate::ai::Computer;
use crate::rules::{Action, Deal, Phase, Random, RuleError, Seat};
use crate::scores::{Ledger, Scores};
use selection::Selection;
use text::Notice;
pub use text::refusal;

const YOU: Seat = Seat::ALL[0];
const RIGHT: Seat = Seat::ALL[1];
const LEFT: Seat = Seat::ALL[2];

const DEALING_TIME: Duration = Duration::from_millis(1400);
const THINKING_TIME: Duration = Duration::from_millis(500);
/// The least that a computer's turn lasts, so that a person can follow it.
const TURN_PAUSE: Duration = Duration::from_millis(800);
const REDEAL_PAUSE: Duration = Duration::from_millis(1600);
const DEFAULT_TURN_LIMIT: Duration = Duration::from_secs(20);

pub struct Settings {
    pub language: Language,
    pub level: Level,
    pub turn_limit: Option<Duration>,
    pub seed: u64,
}

/// All that starts afresh with each deal.
struct Round {
    deal: Deal,
    dealing: bool,
    /// Time since the deal began or the last action, which drives the animations.
    clock: Duration,
    /// How much of the turn limit the person has used.
    waited: Duration,
    last_to_act: Option<Seat>,
    selection: Selection,
    hints_given: usize,
    thinking: Option<Task<Result<Action, RuleError>>>,
    notice: Option<Notice>,
    /// Seeds the computers apart from the shuffle, so that play never changes later deals.
    random: Random,
}

impl Round {
    fn new(shuffler: &mut Random) -> Self {
        Self {
            deal: Deal::shuffled(shuffler),
            dealing: true,
            clock: Duration::ZERO,
            waited: Duration::ZERO,
            last_to_act: None,
            selection: Selection::default(),
            hints_given: 0,
            thinking: None,
            notice: None,
            random: Random::seed_from_u64(shuffler.random()),
        }
    }

    fn phase(&self) -> Phase {
        self.deal.table().phase()
    }

    fn to_act(&self) -> Option<Seat> {
        let under_way = !self.dealing && matches!(self.phase(), Phase::Bidding | Phase::Playing);
        under_way.then(|| self.deal.table().turn())
    }

    fn finish_dealing(&mut self) {
        (self.dealing, self.clock) = (false, Duration::ZERO);
    }
}

pub struct Game {
    settings: Settings,
    ledger: Ledger,
    file: Unfinished,
    shuffler: Random,
    round: Round,
    adviser: Computer,
    timer_on: bool,
    counter_on: bool,
    help_open: bool,
    /// The score file's trouble is on screen until a key is pressed.
    trouble_open: bool,
    /// Where the last frame put the hand's cards and the buttons.
    card_areas: Vec<Rect>,
    actions: Buttons,
    commands: Buttons,
}

impl Game {
    pub fn new(settings: Settings, ledger: Ledger) -> Self {
        let mut shuffler = Random::seed_from_u64(settings.seed);
        Self {
            round: Round::new(&mut shuffler),
            adviser: Computer::new(settings.seed),
            file: Unfinished::default(),
            timer_on: settings.turn_limit.is_some(),
            counter_on: true,
            help_open: false,
            trouble_open: ledger.trouble().is_some(),
            card_areas: Vec::new(),
            actions: Buttons::default(),
            commands: Buttons::default(),
            settings,
            ledger,
            shuffler,
        }
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    fn redeal(&mut self) {
        self.round = Round::new(&mut self.shuffler);
        self.keep();
    }

    /// Goes on with the last run's unfinished deal, if there is one, and keeps this run's.
    pub fn resume(&mut self) {
        let deal;
        (self.file, deal) = Unfinished::open(self.ledger.deal_path());
        if let Some(deal) = deal {
            (self.round.deal, self.round.dealing, self.round.notice) =
                (deal, false, Some(Notice::Resumed));
        }
    }

    pub fn farewell(&self) -> Option<String> {
        self.file.farewell(self.settings.language)
    }

    fn keep(&mut self) {
        let (deal, phase) = (&self.round.deal, self.round.phase());
        let is_under_way =
            deal.turn_count() > 0 && matches!(phase, Phase::Bidding | Phase::Playing);
        self.file.keep(is_under_way.then_some(deal));
    }

    fn turn_limit(&self) -> Duration {
        self.settings.turn_limit.unwrap_or(DEFAULT_TURN_LIMIT)
    }

    /// Takes the turn of the seat to move.
    fn act(&mut self, action: Action) -> Result<(), RuleError> {
        let round = &mut self.round;
        let seat = round.deal.table().turn();
        round.deal.act(action, round.selection.cards())?;
        if seat == YOU {
            round.selection.clear(round.deal.hand(YOU).len());
        }
        (round.clock, round.waited) = (Duration::ZERO, Duration::ZERO);
        (round.last_to_act, round.hints_given, round.notice) = (Some(seat), 0, None);
        if let Phase::Over(outcome) = round.phase() {
            let was_saving = self.ledger.trouble().is_none();
            self.ledger.record(Scores::of_deal(outcome.points));
            self.trouble_open = was_saving && self.ledger.trouble().is_some();
        }
        self.keep();
        Ok(())
    }

    fn advance(&mut self, elapsed: Duration) -> Result<(), RuleError> {
        let round = &mut self.round;
        round.clock += elapsed;
        match round.to_act() {
            Some(YOU) if self.timer_on => {
                round.waited += elapsed;
                if self.round.waited >= self.turn_limit() {
                    self.time_out()?;
                }
            }
            Some(YOU) => {}
            Some(seat) => self.think(seat)?,
            None if round.dealing && round.clock >= DEALING_TIME => round.finish_dealing(),
            None if round.phase() == Phase::AllPassed && round.clock >= REDEAL_PAUSE => {
                self.redeal();
            }
            None => {}
        }
        Ok(())
    }

    fn think(&mut self, seat: Seat) -> Result<(), RuleError> {
        let (round, level) = (&mut self.round, self.settings.level);
        let task = round.thinking.get_or_insert_with(|| {
            let (view, seed) = (round.deal.view(seat), round.random.random());
            Task::spawn(move |stop| {
                let start = Instant::now();
                let done = || stop.load(Ordering::Relaxed) || start.elapsed() >= THINKING_TIME;
                Computer::new(seed).decide(&view, level, &done)
            })
        });
        if round.clock >= TURN_PAUSE
            && let Some(action) = task.poll()
        {
            round.thinking = None;
            self.act(action?)?;
        }
        Ok(())
    }

    /// Passes for the person, or leads what the first hint would.
    fn time_out(&mut self) -> Result<(), RuleError> {
        let actions = self.adviser.suggestions(&self.round.deal.view(YOU))?;
        self.act(if actions.contains(&Action::Pass) { Action::Pass } else { actions[0] })?;
        self.round.notice = self.round.to_act().map(|_| Notice::TimedOut);
        Ok(())
    }

    fn report(&mut self, result: Result<(), RuleError>) {
        if let Err(error) = result {
            self.round.notice = Some(Notice::Refused(error));
        }
    }
}

impl App for Game {
    fn min_size(&self) -> Size {
        draw::SIZE
    }

    fn language(&self) -> Language {
        self.settings.language
    }

    fn draw(&mut self, frame: &mut Frame) {
        self.draw_screen(frame);
    }

    fn input(&mut self, input: Input) -> Flow {
        self.handle(self.commands.resolve(self.actions.resolve(input)))
    }

    fn tick(&mut self, elapsed: Duration) {
        if !self.help_open && !self.trouble_open {
            let result = self.advance(elapsed);
            self.report(result);
        }
    }
}
