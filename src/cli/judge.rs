//! `chuhe judge`.

use std::io::{self, Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::Result;
use chuhe_core::board::{Color, Move, Position};
use chuhe_core::notation::Notation;
use chuhe_core::rules::{Chase, CycleMove, Game, Label, Offence, Outcome, RuleSet, Rules, Ruling};
use serde_json::{Value, json};

use super::common::{self, notation_parser, rule_set_parser};
use super::encoding::EncodingFlag;
use super::games::{Numbers, read_numbered, with_folders_opened, with_place};
use crate::terminal::printable;

/// Rule on a game, and explain the verdict on a repetition
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe judge game.xqf --notation chinese
  chuhe judge --moves 'h2e2 h9g7 e2h2 g7h9 h2e2 h9g7 e2h2 g7h9'
  chuhe judge --rules chinese --json --fen '3k5/9/c8/1R7/9/9/9/9/9/4K4 w' \\
      --moves 'b6a6 a7b7 a6b6 b7a7 b6a6 a7b7 a6b6 b7a7'")]
pub struct Arguments {
    /// Games in any format that convert reads, or folders of them; - is standard input
    #[arg(value_name = "PATH", required_unless_present = "moves", conflicts_with_all = ["fen", "moves"])]
    files: Vec<PathBuf>,
    /// Only these games of each file, as in 3 or 1,4-6,10-
    #[arg(long, value_name = "NUMBERS", conflicts_with = "moves")]
    game: Option<Numbers>,
    /// Whose rules judge a repetition
    #[arg(long, value_name = "SET", default_value_t, ignore_case = true, value_parser = rule_set_parser())]
    rules: RuleSet,
    /// The position before the first move [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// The moves, in any notation; - reads them from standard input
    #[arg(long, num_args = 1.., value_name = "MOVES")]
    moves: Vec<String>,
    /// Plies without a capture that draw the game; 0 is no limit
    #[arg(long, value_name = "PLIES", default_value_t = Rules::default().move_limit)]
    move_limit: u16,
    /// How the explanation spells moves
    #[arg(long, default_value_t = Notation::Iccs, ignore_case = true, value_parser = notation_parser())]
    notation: Notation,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    encoding: EncodingFlag,
}

struct Report {
    set: RuleSet,
    outcome: Option<Outcome>,
    ruling: Option<Ruling>,
    /// The plies up to the end of the game, or all of them if it goes on.
    plies: usize,
    ignored: usize,
    /// Each move, in the notation that was asked for.
    written: Vec<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let rules = Rules::default().with_set(arguments.rules).with_move_limit(arguments.move_limit);
    let tell = |start: &Position, moves: &[Move], place: Option<(&Path, usize)>| {
        let report = judge(Game::new(start.clone(), rules), moves, arguments.notation);
        if arguments.json {
            return writeln!(stdout(), "{}", with_place(report.to_json(), place));
        }
        if let Some((path, number)) = place {
            writeln!(stdout(), "{}, game {number}", printable(&path.display().to_string()))?;
        }
        report.print(&mut stdout().lock())
    };
    if arguments.files.is_empty() {
        let text = match &arguments.moves[..] {
            [dash] if dash == "-" => common::read_text(Path::new(dash))?,
            words => words.join(" "),
        };
        let start = common::position(arguments.fen.as_deref())?;
        return Ok(tell(&start, &start.parse_line(&text)?, None)?);
    }
    let files = with_folders_opened(&arguments.files)?;
    read_numbered(
        &files,
        arguments.encoding.get(),
        arguments.game.as_ref(),
        |path, number, record| {
            tell(record.start(), &record.main_line().collect::<Vec<_>>(), Some((path, number)))?;
            Ok(true)
        },
    )?
    .verdict()
}

/// The first ruling ends the game. Later moves change nothing.
fn judge(mut game: Game, moves: &[Move], notation: Notation) -> Report {
    let (mut plies, written) = (0, notation.write_line(game.position(), moves));
    while game.outcome().is_none() && plies < moves.len() {
        game.history.push(moves[plies]);
        plies += 1;
    }
    let (set, ignored) = (game.rules().set, moves.len() - plies);
    Report { set, outcome: game.outcome(), ruling: game.ruling(), plies, ignored, written }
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
            print_move(out, ply, played, &self.written[ply - 1])?;
        }
        writeln!(out)?;
        for (side, offence) in [(Color::Red, ruling.red), (Color::Black, ruling.black)] {
            writeln!(out, "{side}: {offence}{}.", excuse(ruling, *set, side, offence))?;
        }
        Ok(())
    }
}

fn print_move(out: &mut impl Write, ply: usize, played: &CycleMove, name: &str) -> io::Result<()> {
    write!(out, "{ply:3}  {:5}  {name}  {}", played.side, played.label)?;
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
