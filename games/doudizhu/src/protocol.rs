//! The line protocol through which another program seats the computer at its table.

use std::io;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use chuhe_terminal::{Flow, Level, Output};
use clap::ValueEnum;

use crate::ai::Computer;
use crate::rules::{Action, Phase, RuleError, Seat, View};

const DEFAULT_MOVETIME: Duration = Duration::from_millis(300);

/// Each command's form, for `help` and for errors.
const USAGE: [&str; 11] = [
    "deal SEAT HAND [first SEAT]",
    "bid SEAT 1|2|3|pass",
    "landlord SEAT CARDS",
    "play SEAT CARDS|pass",
    "moves",
    "go [movetime MS]",
    "level easy|medium|hard",
    "seed N",
    "isready",
    "help",
    "quit",
];

pub fn run(output: &Output) -> io::Result<()> {
    let computer = Computer::new(rand::random());
    let mut session = Session { output, computer, level: Level::Hard, view: None };
    chuhe_terminal::serve(io::stdin().lock(), output, |line| session.handle(line))
}

struct Session<'a> {
    output: &'a Output,
    computer: Computer,
    level: Level,
    view: Option<View>,
}

impl Session<'_> {
    fn handle(&mut self, line: &str) -> Result<Flow> {
        let words: Vec<_> = line.split_whitespace().collect();
        match words[..] {
            ["deal", seat, hand] => self.deal(seat, hand, "0")?,
            ["deal", seat, hand, "first", first] => self.deal(seat, hand, first)?,
            ["bid", seat, bid] => self.bid(parse_seat(seat)?, bid)?,
            ["landlord", seat, kitty] => self.view()?.crown(parse_seat(seat)?, kitty.parse()?)?,
            ["play", seat, cards] => self.play(parse_seat(seat)?, cards)?,
            ["moves"] => {
                let actions = self.view()?.legal_actions()?;
                let actions: Vec<_> = actions.iter().map(Action::to_string).collect();
                self.output.say(format_args!("moves {}", actions.join(" ")));
            }
            ["go"] => self.go(DEFAULT_MOVETIME)?,
            ["go", "movetime", time] => self.go(Duration::from_millis(parse_number(time)?))?,
            ["level", name] => {
                let level = Level::from_str(name, true);
                self.level = level.map_err(|_| anyhow!("a level is easy, medium or hard"))?;
            }
            ["seed", seed] => self.computer = Computer::new(parse_number(seed)?),
            ["isready"] => self.output.say("readyok"),
            ["help"] => USAGE.iter().for_each(|form| self.output.say(format_args!("info {form}"))),
            ["quit"] => return Ok(Flow::Quit),
            _ => match USAGE.iter().find(|form| form.split(' ').next() == words.first().copied()) {
                Some(form) => bail!("usage: {form}"),
                None => bail!("unknown command; help lists them: {line}"),
            },
        }
        Ok(Flow::Continue)
    }

    fn view(&mut self) -> Result<&mut View> {
        self.view.as_mut().context("no cards are dealt; send deal first")
    }

    fn deal(&mut self, seat: &str, hand: &str, first: &str) -> Result<()> {
        self.view = Some(View::new(parse_seat(seat)?, hand.parse()?, parse_seat(first)?)?);
        Ok(())
    }

    fn bid(&mut self, seat: Seat, bid: &str) -> Result<()> {
        let action = match bid {
            "pass" => Action::Pass,
            _ => Action::Bid(bid.parse().ok().context("a bid is 1, 2, 3 or pass")?),
        };
        if self.view()?.table().phase() == Phase::Playing {
            bail!(RuleError::BiddingOver);
        }
        self.observe(seat, action)
    }

    fn play(&mut self, seat: Seat, cards: &str) -> Result<()> {
        let action = if cards == "pass" { Action::Pass } else { Action::Play(cards.parse()?) };
        if self.view()?.table().phase() == Phase::Bidding {
            bail!(RuleError::StillBidding);
        }
        self.observe(seat, action)
    }

    fn observe(&mut self, seat: Seat, action: Action) -> Result<()> {
        let view = self.view()?;
        view.observe(seat, action)?;
        match view.table().phase() {
            Phase::AllPassed => self.output.say("result redeal 0 0 0"),
            Phase::Over(outcome) => {
                let side = if outcome.landlord_won { "landlord" } else { "peasants" };
                let [a, b, c] = outcome.points;
                self.output.say(format_args!("result {side} {a} {b} {c}"));
            }
            _ => {}
        }
        Ok(())
    }

    fn go(&mut self, movetime: Duration) -> Result<()> {
        let start = Instant::now();
        let view = self.view()?.clone();
        // The margin covers the last sample and the reply.
        let budget = movetime.saturating_sub(Duration::from_millis(1));
        let action = self.computer.decide(&view, self.level, &|| start.elapsed() >= budget)?;
        let word = if view.table().phase() == Phase::Bidding { "bestbid" } else { "bestplay" };
        self.output.say(format_args!("{word} {action}"));
        Ok(())
    }
}

fn parse_seat(word: &str) -> Result<Seat> {
    let seat = Seat::ALL.into_iter().find(|seat| seat.to_string() == word);
    seat.with_context(|| format!("a seat is 0, 1 or 2, not {word}"))
}

fn parse_number(word: &str) -> Result<u64> {
    word.parse().map_err(|_| anyhow!("expected a whole number from 0 up, not {word}"))
}
