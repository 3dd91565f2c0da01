//! What a match prints as it runs.

use std::fmt::Display;
use std::io::{Write, stderr, stdout};
use std::time::Instant;

use anyhow::{Result, ensure};
use chuhe_arena::stats::Hypothesis;
use chuhe_arena::{Ending, Event, Match, Openings, report};
use chuhe_protocol::client::Log;
use indicatif::ProgressBar;

use crate::cli::common;

pub struct Layout {
    /// Games between reports; 0 for a report only at the end.
    pub rating_interval: u64,
    /// Whether to add Cute Chess's `Score of` lines, and every how many games.
    pub cutechess: bool,
    pub score_interval: u64,
    /// What the command line calls for saying first.
    pub notes: Vec<String>,
}

impl Default for Layout {
    fn default() -> Self {
        Self { rating_interval: 10, cutechess: false, score_interval: 1, notes: Vec::new() }
    }
}

pub struct Console {
    layout: Layout,
    bar: ProgressBar,
    log: Log,
    started: Instant,
    /// The count of games at the last report.
    reported: u64,
}

impl Console {
    pub fn open(contest: &Match, layout: Layout) -> Result<Self> {
        let settings = contest.settings;
        let (done, share) =
            (contest.standings.game_count(), settings.schedule.share(settings.players.len()));
        let bar = common::progress_bar(share).with_position(done);
        bar.reset_eta();
        let (log, started) = (settings.log.clone(), Instant::now());
        let console = Self { layout, bar, log, started, reported: 0 };
        console.layout.notes.iter().chain(&notes(contest)).for_each(|it| console.tell("note", it));
        for profile in &contest.profiles {
            let (name, mut options) = (&profile.spec.name, profile.unknown_options());
            options.try_for_each(|it| {
                console.warn(contest, &format!("{name} does not advertise the option {it}"))
            })?;
        }
        if let Some(pgn) = settings.pgn.as_ref().filter(|_| done > 0) {
            let path = pgn.output.path().display();
            console.print(format_args!("Resuming: {path} has {done} of {share} games"))?;
        }
        Ok(console)
    }

    fn tell(&self, level: &str, text: &str) {
        self.log.note(text);
        let _ = self.bar.suspend(|| writeln!(stderr(), "{level}: {text}"));
    }

    fn warn(&self, contest: &Match, text: &str) -> Result<()> {
        self.tell("warning", text);
        ensure!(!contest.settings.strict, "-strict ends the match at a warning");
        Ok(())
    }

    fn print(&self, text: impl Display) -> Result<()> {
        self.log.note(&text);
        Ok(self.bar.suspend(|| writeln!(stdout(), "{text}"))?)
    }

    pub fn show(&mut self, contest: &Match, event: Event) -> Result<()> {
        let settings = contest.settings;
        let fixture = match &event {
            Event::Started(fixture) | Event::Finished(fixture, _) => fixture,
            Event::Warning(text) => return self.warn(contest, text),
        };
        let [red, black] = fixture.players.map(|player| &settings.players[player].spec.name);
        let (number, total) = (fixture.number, settings.schedule.total(settings.players.len()));
        let Event::Finished(_, ending) = &event else {
            return self.print(format_args!("Started game {number} of {total} ({red} vs {black})"));
        };
        let result = ending.result();
        self.print(format_args!(
            "Finished game {number} ({red} vs {black}): {result} {{{ending}}}"
        ))?;
        if settings.strict && matches!(ending, Ending::Forfeit(..)) {
            self.warn(contest, &format!("in game {number}, {ending}"))?;
        }
        let done = contest.standings.game_count();
        if self.layout.cutechess && done.is_multiple_of(self.layout.score_interval) {
            let (first, second) = (fixture.players.iter().min(), fixture.players.iter().max());
            first.zip(second).map_or(Ok(()), |(&a, &b)| self.print(score_line(contest, a, b)))?;
        }
        self.bar.set_position(done);
        if !self.bar.is_hidden() {
            self.bar.set_message(live_line(contest));
        }
        if done.is_multiple_of(self.layout.rating_interval) { self.report(contest) } else { Ok(()) }
    }

    fn report(&mut self, contest: &Match) -> Result<()> {
        let done = contest.standings.game_count();
        if std::mem::replace(&mut self.reported, done) == done {
            return Ok(());
        }
        self.print(report::results(contest.settings, &contest.standings))
    }

    /// The results as they stand, in full.
    pub fn summarise(&mut self, contest: &Match) -> Result<()> {
        self.bar.finish_and_clear();
        self.report(contest)?;
        if contest.settings.players.len() > 2 && self.reported > 0 {
            self.print(report::ratings(&contest.standings))?;
        }
        report::forfeits(&contest.standings).iter().try_for_each(|line| self.print(line))
    }

    pub fn finish(&mut self, contest: &Match) -> Result<()> {
        self.summarise(contest)?;
        if let Some((sprt, accepted)) = contest.settings.sprt.zip(contest.decision()) {
            let name = if accepted == Hypothesis::H1 { "H1" } else { "H0" };
            let hypotheses = report::hypotheses(&sprt);
            self.print(format_args!("SPRT ({hypotheses}) completed - {name} was accepted"))?;
        }
        let total = self.started.elapsed().as_secs();
        let (hours, minutes, seconds) = (total / 3600, total / 60 % 60, total % 60);
        self.print("Finished match")?;
        self.print(format!(
            "Total Time: {hours:02}:{minutes:02}:{seconds:02} (hours:minutes:seconds)"
        ))
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

fn notes(contest: &Match) -> Vec<String> {
    let (settings, mut notes) = (contest.settings, Vec::new());
    if let (Some(pgn), count @ 1..) = (&settings.pgn, contest.foreign_games) {
        notes.push(format!(
            "{} has {count} games of other matches, or of engines that have changed since; they stay, uncounted",
            pgn.output.path().display()
        ));
    }
    if let Openings::Book(book) = &settings.openings
        && book.size() < settings.schedule.rounds as usize
    {
        notes.push(format!("{} has fewer openings than rounds, so they repeat", book.name));
    }
    notes
}

fn score_line(contest: &Match, first: usize, second: usize) -> String {
    let tally = contest.standings.between(first, second);
    let [first, second] = [first, second].map(|player| &contest.settings.players[player].spec.name);
    let ([losses, draws, wins], games) = (tally.games, tally.game_count());
    let score = tally.points() / games as f64;
    format!("Score of {first} vs {second}: {wins} - {losses} - {draws}  [{score:.3}] {games}")
}

/// The first engine against all others.
fn live_line(contest: &Match) -> String {
    let (tally, paired) = (contest.standings.entrants()[0].total(), contest.settings.paired());
    let ([losses, draws, wins], estimate) = (tally.games, tally.sample(paired).estimate());
    let mut line = format!("+{wins} ={draws} -{losses}");
    if estimate.margin.is_finite() {
        line += &format!("  Elo {}", report::elo(&estimate));
    }
    line.extend(contest.settings.sprt.map(|sprt| format!("  LLR {:.2}", sprt.llr(&tally, paired))));
    line
}
