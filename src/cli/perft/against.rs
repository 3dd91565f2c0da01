//! `chuhe perft --against`: finding where another engine's move generator differs from ours.

use std::collections::BTreeMap;
use std::io::{Write, stdout};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use chuhe_core::board::perft::Perft;
use chuhe_core::board::{Move, Position};
use chuhe_core::rules::{Game, Rules};
use chuhe_files::interrupt::interrupted;
use chuhe_protocol::client::{self, Engine, Log, Profile, Program, Spec};

use super::common::usage;

/// Silence for this long counts as a hang. A ply deeper allows forty times as long.
const SHALLOW_PATIENCE: Duration = Duration::from_secs(20);
const SHALLOW_DEPTH: u32 = 4;

pub fn run(perft: Perft, start: &Position, depth: u32, command: &str) -> Result<()> {
    let Some(program) = Program::new(command, None).filter(|_| depth > 0) else {
        return Err(usage("--against needs a program, and a depth of at least 1"));
    };
    client::kill_engines_on_interrupt().context("cannot catch Ctrl-C")?;
    let (spec, log) = (Spec::new(program), Log::default());
    let compared = (|| {
        let cannot_start = || format!("cannot start {command}");
        let profile = Profile::detect(&spec, &[], &log).with_context(cannot_start)?;
        let mut engine = Engine::start(&profile, &log).with_context(cannot_start)?;
        let perft = Perft { cancelled: Some(&interrupted), ..perft };
        let compared = descend(perft, &mut engine, &spec.name, start, depth);
        engine.quit();
        compared
    })();
    ensure!(!interrupted(), "interrupted");
    compared
}

fn descend(
    perft: Perft,
    engine: &mut Engine,
    name: &str,
    start: &Position,
    top: u32,
) -> Result<()> {
    let mut game = Game::new(start.clone(), Rules::default());
    for depth in (1..=top).rev() {
        let patience = SHALLOW_PATIENCE * 40u32.pow(depth.saturating_sub(SHALLOW_DEPTH).min(4));
        let answer = engine.divide(&game, depth, patience);
        let answer = answer.with_context(|| format!("{name} did not answer `go perft {depth}`"))?;
        let theirs = answer.with_context(|| format!("{name} has no `go perft`"))?;
        let ours = perft.divide(game.position(), depth, || ());
        ensure!(!interrupted(), "interrupted");
        let differences = list_differences(name, game.position(), &theirs);
        if !differences.is_empty() {
            print_place(&game, &differences)?;
            bail!("the move lists differ");
        }
        let theirs = BTreeMap::from_iter(theirs);
        match ours.iter().find(|(mv, nodes)| theirs[mv] != *nodes) {
            Some(&(mv, nodes)) => {
                let other = theirs[&mv];
                writeln!(stdout(), "depth {depth}, {mv}: we count {nodes}, {name} counts {other}")?;
                game.play(mv)?;
            }
            None if depth == top => {
                let nodes: u64 = ours.iter().map(|(_, nodes)| nodes).sum();
                return Ok(writeln!(stdout(), "{name} agrees\nNodes searched: {nodes}")?);
            }
            None => break,
        }
    }
    print_place(
        &game,
        &[format!("{name} agrees here, but not when it counts from the ply before")],
    )?;
    bail!("the counts differ");
}

fn list_differences(name: &str, position: &Position, theirs: &[(Move, u64)]) -> Vec<String> {
    let mut listed: BTreeMap<_, _> = position.legal_moves().iter().map(|&mv| (mv, 0)).collect();
    theirs.iter().for_each(|&(mv, _)| *listed.entry(mv).or_default() += 1);
    let describe = |(mv, times)| match (position.check_move(mv), times) {
        (Ok(()), 1) => None,
        (Ok(()), 0) => Some(format!("{name} lacks {mv}")),
        (Ok(()), _) => Some(format!("{name} lists {mv} {times} times")),
        (Err(illegal), _) => Some(format!("{name} allows {mv}, but {}", illegal.obstacle)),
    };
    listed.into_iter().filter_map(describe).collect()
}

fn print_place(game: &Game, findings: &[String]) -> Result<()> {
    if game.moves().len() > 0 {
        let moves: Vec<_> = game.moves().map(|mv| mv.to_string()).collect();
        writeln!(stdout(), "Moves: {}", moves.join(" "))?;
    }
    Ok(writeln!(stdout(), "FEN: {}\n{}", game.position(), findings.join("\n"))?)
}
