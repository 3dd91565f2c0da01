//! `chuhe perft --against`: finding where another engine's move generator differs from ours.

use std::collections::BTreeMap;
use std::io::{Write, stdout};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use chuhe_core::board::perft::Perft;
use chuhe_core::board::{Move, Position};
use chuhe_core::rules::{Game, Rules};
use chuhe_files::interrupt::interrupted;
use chuhe_protocol::client::{self, Engine, Log, Profile, Program, Ranks, Spec};

use crate::cli::common::{self, counted, usage};

/// Silence for this long counts as a hang. A ply deeper allows forty times as long.
const SHALLOW_PATIENCE: Duration = Duration::from_secs(20);
const SHALLOW_DEPTH: u32 = 4;

/// Each position comes with its depth. The count at the end is that of the `named` ones.
pub fn run(
    perft: Perft,
    command: &str,
    named: &[(Position, u32)],
    random: impl ExactSizeIterator<Item = (Position, u32)>,
) -> Result<()> {
    let program = Program::new(command, None).ok_or_else(|| usage("--against needs a program"))?;
    let (name_count, random_count) = (named.len(), random.len());
    let bar = common::progress_bar((name_count + random_count) as u64);
    client::kill_engines_on_interrupt().context("cannot catch Ctrl-C")?;
    let (spec, log) = (Spec::new(program), Log::default());
    let compared = (|| {
        let cannot_start = || format!("cannot start {command}");
        let profile = detect(&spec, &log).with_context(cannot_start)?;
        let mut engine = Engine::start(&profile, &log).with_context(cannot_start)?;
        let perft = Perft { cancelled: Some(&interrupted), ..perft };
        let (mut nodes, mut findings) = (0, Vec::new());
        let compared = named.iter().cloned().chain(random).enumerate().try_for_each(
            |(index, (start, depth))| {
                let counted = descend(perft, &mut engine, &spec.name, &start, depth, &mut findings);
                if counted.is_err() && start != Position::default() {
                    findings.insert(0, format!("From: {start}"));
                }
                bar.inc(1);
                counted.map(|counted| nodes += if index < name_count { counted } else { 0 })
            },
        );
        engine.quit();
        bar.finish_and_clear();
        findings.iter().try_for_each(|line| writeln!(stdout(), "{line}"))?;
        compared.map(|()| nodes)
    })();
    ensure!(!interrupted(), "interrupted");
    let (name, nodes, total) = (&spec.name, compared?, name_count + random_count);
    let scope =
        if total > 1 { format!(" on {}", counted(total, "position")) } else { String::new() };
    Ok(writeln!(stdout(), "{name} agrees{scope}\nNodes searched: {nodes}")?)
}

/// The count, if the two agree. Otherwise `findings` says where they do not.
fn descend(
    perft: Perft,
    engine: &mut Engine,
    name: &str,
    start: &Position,
    top: u32,
    findings: &mut Vec<String>,
) -> Result<u64> {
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
            findings.extend(place(&game).chain(differences));
            bail!("the move lists differ");
        }
        let theirs = BTreeMap::from_iter(theirs);
        match ours.iter().find(|(mv, nodes)| theirs[mv] != *nodes) {
            Some(&(mv, nodes)) => {
                let other = theirs[&mv];
                findings
                    .push(format!("depth {depth}, {mv}: we count {nodes}, {name} counts {other}"));
                game.play(mv)?;
            }
            None if depth == top => return Ok(ours.iter().map(|(_, nodes)| nodes).sum()),
            None => break,
        }
    }
    findings.extend(
        place(&game)
            .chain([format!("{name} agrees here, but not when it counts from the ply before")]),
    );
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

fn place(game: &Game) -> impl Iterator<Item = String> {
    let moves: Vec<_> = game.moves().map(|mv| mv.to_string()).collect();
    let moves = (!moves.is_empty()).then(|| format!("Moves: {}", moves.join(" ")));
    moves.into_iter().chain([format!("FEN: {}", game.position())])
}

/// Its own list of first moves shows how an engine numbers ranks, so it need not be able to search.
fn detect(spec: &Spec, log: &Log) -> Result<Profile> {
    let numbering = |ranks| Profile::detect(&Spec { ranks: Some(ranks), ..spec.clone() }, &[], log);
    let profile = numbering(Ranks::FromZero)?;
    let mut engine = Engine::start(&profile, log)?;
    let moves = engine.divide(&Game::default(), 1, SHALLOW_PATIENCE)?;
    engine.quit();
    let is_from_one = moves.is_some_and(|moves| moves.iter().all(|(mv, _)| mv.from().rank() > 0));
    Ok(if is_from_one { numbering(Ranks::FromOne)? } else { profile })
}
