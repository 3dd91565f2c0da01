//! `chuhe judge`.

use std::io::{self, Write, stdout};
use std::path::Path;

use anyhow::{Context, Result};
use chuhe_core::board::{Color, Move};
use chuhe_core::rules::{Chase, CycleMove, Game, Label, Offence, Outcome, RuleSet, Rules, Ruling};
use serde_json::{Value, json};

use super::common::{self, rule_set_parser};

/// Rule on a game, and explain the verdict on a repetition
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe judge --moves 'h2e2 h9g7 e2h2 g7h9 h2e2 h9g7 e2h2 g7h9'
  chuhe judge --rules chinese --json --fen '3k5/9/c8/1R7/9/9/9/9/9/4K4 w' \\
      --moves 'b6a6 a7b7 a6b6 b7a7 b6a6 a7b7 a6b6 b7a7'")]
pub struct Arguments {
    /// Whose rules judge a repetition
    #[arg(long, value_name = "SET", default_value_t, ignore_case = true, value_parser = rule_set_parser())]
    rules: RuleSet,
    /// The position before the first move [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// The moves, such as 'h2e2 h9g7'; - reads them from standard input
    #[arg(long, required = true, num_args = 1.., value_name = "MOVES")]
    moves: Vec<String>,
    /// Plies without a capture that draw the game; 0 is no limit
    #[arg(long, value_name = "PLIES", default_value_t = Rules::default().move_limit)]
    move_limit: u16,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

struct Report {
    set: RuleSet,
    outcome: Option<Outcome>,
    ruling: Option<Ruling>,
    /// The plies up to the end of the game, or all of them if it goes on.
    plies: usize,
    ignored: usize,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let rules = Rules::default().with_set(arguments.rules).with_move_limit(arguments.move_limit);
    let game = Game::new(common::position(arguments.fen.as_deref())?, rules);
    let text = match &arguments.moves[..] {
        [dash] if dash == "-" => common::read_text(Path::new(dash))?,
        words => words.join(" "),
    };
    let report = judge(game, &text)?;
    if arguments.json {
        writeln!(stdout(), "{}", report.to_json())?;
    } else {
        report.print(&mut stdout().lock())?;
    }
    Ok(())
}

/// The first ruling ends the game. Later moves change nothing, but must still be legal.
fn judge(mut game: Game, text: &str) -> Result<Report> {
    let set = game.rules().set;
    let mut report = Report { set, outcome: game.outcome(), ruling: None, plies: 0, ignored: 0 };
    let words = text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
    for (ply, word) in (1u64..).zip(words) {
        let mv = word.parse().with_context(|| format!("ply {ply}: cannot read {word:?}"))?;
        game.play(mv).with_context(|| format!("ply {ply}"))?;
        if report.outcome.is_some() {
            report.ignored += 1;
        } else {
            report.plies += 1;
            (report.outcome, report.ruling) = (game.outcome(), game.ruling());
        }
    }
    Ok(report)
}

impl Report {
    fn cycle(&self) -> impl Iterator<Item = (usize, &CycleMove)> {
        let cycle = self.ruling.as_ref().map_or(&[][..], |ruling| &ruling.cycle);
        (self.plies + 1 - cycle.len()..).zip(cycle)
    }

    fn to_json(&self) -> Value {
        let cycle = self.cycle().map(|(ply, played)| {
            json!({
                "ply": ply,
                "side": played.side.to_string().to_lowercase(),
                "move": played.mv.to_string(),
                "label": played.label.to_string(),
                "chases": played.chases.iter().map(chase_json).collect::<Vec<_>>(),
                "mate": words(&played.mate),
            })
        });
        let offences = self.ruling.as_ref().map(
            |ruling| json!({"red": ruling.red.to_string(), "black": ruling.black.to_string()}),
        );
        json!({
            "result": self.outcome.map_or("*", Outcome::result),
            "reason": self.outcome.map_or("in progress".into(), |end| end.reason.to_string()),
            "rules": self.set.to_string(),
            "plies": self.plies,
            "ignored_plies": self.ignored,
            "offences": offences,
            "cycle": cycle.collect::<Vec<_>>(),
        })
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { set, plies, .. } = self;
        let Some(outcome) = self.outcome else {
            return writeln!(out, "* The game goes on after ply {plies} ({set} rules).");
        };
        let (result, reason) = (outcome.result(), outcome.reason);
        let who = outcome.winner.map_or("Draw".into(), |winner| format!("{} loses", !winner));
        writeln!(out, "{result} {who} at ply {plies}: {reason} ({set} rules).")?;
        if self.ignored > 0 {
            let last = plies + self.ignored;
            writeln!(out, "The moves run on to ply {last}, but the game was over.")?;
        }
        let Some(ruling) = &self.ruling else { return Ok(()) };
        writeln!(out, "\nPly  Side   Move  Effect")?;
        for (ply, played) in self.cycle() {
            print_move(out, ply, played)?;
        }
        writeln!(out)?;
        for (side, offence) in [(Color::Red, ruling.red), (Color::Black, ruling.black)] {
            writeln!(out, "{side}: {offence}{}.", excuse(ruling, *set, side, offence))?;
        }
        Ok(())
    }
}

fn print_move(out: &mut impl Write, ply: usize, played: &CycleMove) -> io::Result<()> {
    write!(out, "{ply:3}  {:5}  {}  {}", played.side, played.mv, played.label)?;
    if !played.mate.is_empty() {
        write!(out, ": {}", words(&played.mate).join(" "))?;
    }
    for (index, chase) in played.chases.iter().enumerate() {
        let Chase { from, target, grounds, .. } = chase;
        let (attacker, victim) = (chase.attacker.kind(), chase.victim.kind());
        let lead = if index == 0 { ":".into() } else { format!("\n{:24}", "") };
        let verb = if chase.joint { "jointly attacks" } else { "attacks" };
        write!(out, "{lead} {attacker} {from} {verb} {victim} {target}; {grounds}")?;
        if chase.line.len() > 1 {
            write!(out, " ({})", words(&chase.line).join(" "))?;
        }
    }
    writeln!(out)
}

/// Why a side's moves are allowed.
fn excuse(ruling: &Ruling, set: RuleSet, side: Color, offence: Offence) -> &'static str {
    let has = |side, label| ruling.cycle.iter().any(|mv| mv.side == side && mv.label == label);
    if offence != Offence::None {
        ""
    } else if has(side, Label::Idle) {
        ", since at least one move is idle"
    } else if has(side, Label::Check) {
        ", since checks and chases are mixed"
    } else if set == RuleSet::Computer && has(!side, Label::Check) {
        ", since a check within the cycle cancels chases"
    } else {
        ", since no one piece is chased throughout"
    }
}

fn chase_json(chase: &Chase) -> Value {
    json!({
        "attacker": chase.attacker.kind().to_string(),
        "from": chase.from.to_string(),
        "victim": chase.victim.kind().to_string(),
        "target": chase.target.to_string(),
        "grounds": chase.grounds.name(),
        "joint": chase.joint,
        "line": words(&chase.line),
    })
}

fn words(line: &[Move]) -> Vec<String> {
    line.iter().map(Move::to_string).collect()
}
