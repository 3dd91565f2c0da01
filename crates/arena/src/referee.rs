//! Playing one game.

use std::time::{Duration, SystemTime};

use chuhe_core::board::{Color, Move};
use chuhe_core::rules::Game;
use chuhe_protocol::client::{Answer, Choice, Clock, Engine, Fault, Info, Limits, Time};
use regex_lite::Regex;

use super::ending::{Ending, Offence};
use super::{Detail, Player, Settings, TimeControl, variations};

/// What is known of a move that an engine played.
pub struct Thought {
    pub info: Info,
    pub elapsed: Duration,
    pub time_left: Option<Duration>,
    /// The line that it expected, if that is to be recorded.
    pub variation: Vec<Move>,
    pub quoted_lines: Vec<String>,
}

pub struct Played {
    pub game: Game,
    /// One for each move after the opening.
    pub thoughts: Vec<Thought>,
    pub ending: Ending,
    pub started: SystemTime,
    pub warnings: Vec<String>,
}

pub struct Referee<'a> {
    settings: &'a Settings,
    /// Red and Black, as in the other arrays.
    players: [&'a Player; 2],
    clocks: [Option<Clock>; 2],
    game: Game,
    thoughts: Vec<Thought>,
    scores: Vec<Option<i64>>,
    started: SystemTime,
    warnings: Vec<String>,
}

impl<'a> Referee<'a> {
    pub fn new(settings: &'a Settings, players: [&'a Player; 2], opening: Game) -> Self {
        Self {
            settings,
            players,
            clocks: players.map(|player| player.time.start()),
            game: opening,
            thoughts: Vec::new(),
            scores: Vec::new(),
            started: SystemTime::now(),
            warnings: Vec::new(),
        }
    }

    pub fn turn(&self) -> Color {
        self.game.position().turn()
    }

    /// Has the engine of the side to move play, and returns the ending if the game is then over.
    pub fn step(&mut self, engine: &mut Engine) -> Option<Ending> {
        let side = self.turn();
        let expected = match self.take_move(engine) {
            Ok(expected) => expected,
            Err(ending) => return Some(ending),
        };
        let adjudicate = || self.settings.adjudication.judge(self.game.position(), &self.scores);
        self.game.outcome().map(Ending::Rules).or_else(adjudicate).or_else(|| {
            let expected = expected.filter(|_| self.players[side.index()].ponder)?;
            let limits = self.limits(side);
            let fault = engine.ponder(&mut self.game, expected, &limits).err()?;
            Some(Ending::Forfeit(side, Offence::Fault(fault)))
        })
    }

    /// Returns the reply that the engine expects.
    fn take_move(&mut self, engine: &mut Engine) -> Result<Option<Move>, Ending> {
        let side = self.turn();
        let player = self.players[side.index()];
        let forfeit = |offence| Ending::Forfeit(side, offence);
        let illegal = |what| forfeit(Offence::IllegalMove(what));
        let limits = self.limits(side);
        let allowed = match limits.time {
            Time::Unlimited => player.timeout,
            Time::PerMove(left) | Time::Clocks { own: Clock { left, .. }, .. } => {
                left + player.margin()
            }
        };
        let Answer { choice, info, elapsed, lines, .. } =
            engine.think(&self.game, &limits, allowed).map_err(|fault| match fault {
                Fault::Silent if player.time != TimeControl::Unlimited => forfeit(Offence::Time),
                fault => forfeit(Offence::Fault(fault)),
            })?;
        let (best, expected) = match choice {
            Choice::Move { best, ponder } => (best, ponder),
            Choice::Resign => return Err(Ending::Resignation(side)),
            Choice::NoMove => return Err(illegal("none".into())),
            Choice::Unreadable(text) => return Err(illegal(text)),
        };
        let variation = self.inspect(engine, &lines, best);
        let last_match = |pattern: &Regex| lines.iter().rfind(|it| pattern.is_match(it)).cloned();
        let quoted_lines = self.settings.quoted_lines.iter().filter_map(last_match).collect();
        self.game.play(best).map_err(|error| illegal(format!("{best} ({})", error.obstacle)))?;
        let clock = &mut self.clocks[side.index()];
        clock.iter_mut().for_each(|clock| player.time.charge(clock, elapsed));
        self.scores.push(info.score.map(|score| score.centipawns()));
        let time_left = clock.map(|clock| clock.left);
        self.thoughts.push(Thought { info, elapsed, time_left, variation, quoted_lines });
        Ok(expected)
    }

    /// Checks the lines of a search and returns the best, as far as the settings ask for either.
    fn inspect(&mut self, engine: &Engine, lines: &[String], best: Move) -> Vec<Move> {
        let &Settings { strict, checks_mates, ref details, .. } = self.settings;
        if !(strict || checks_mates || details.contains(&Detail::Variation)) {
            return Vec::new();
        }
        let shown: Vec<_> = lines.iter().filter_map(|line| engine.variation(line)).collect();
        if strict || checks_mates {
            let name = &self.players[self.turn().index()].spec.name;
            let fault = variations::fault(self.game.position(), &shown, best, checks_mates);
            self.warnings.extend(fault.map(|fault| format!("{name}'s {fault}")));
        }
        shown.into_iter().rfind(|it| it.is_best).map(|it| it.moves).unwrap_or_default()
    }

    fn limits(&self, side: Color) -> Limits {
        let player = self.players[side.index()];
        let time = match (self.clocks[side.index()], player.time) {
            // Engines expect two clocks, even if the opponent plays without one.
            (Some(own), _) => {
                Time::Clocks { own, opponent: self.clocks[(!side).index()].unwrap_or(own) }
            }
            (None, TimeControl::PerMove(time)) => Time::PerMove(time),
            (None, _) => Time::Unlimited,
        };
        Limits { time, nodes: player.nodes, depth: player.depth }
    }

    pub fn finish(self, ending: Ending) -> Played {
        let Self { game, thoughts, started, warnings, .. } = self;
        Played { game, thoughts, ending, started, warnings }
    }
}
