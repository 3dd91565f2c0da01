//! `chuhe perft`.

mod against;

use std::io::{Write, stdout};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use chuhe_core::board::Position;
use chuhe_core::board::perft::{MAX_DEPTH, Perft, PerftTable};
use chuhe_record::epd;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::common;

/// Shallower counts finish before a progress bar could be read.
const PROGRESS_DEPTH: u32 = 6;
/// Two plies from many positions meet more rules than many plies from one.
const RANDOM_POSITIONS: usize = 1000;
const RANDOM_DEPTH: u32 = 2;
/// A suite's deeper counts would take most engines minutes each.
const AGAINST_DEPTH: u32 = 3;

/// Count the move sequences of a given length, to check a move generator
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe perft 5
  chuhe perft 3 --divide --fen '3k5/9/9/9/9/9/9/9/9/R3K4 w'
  chuhe perft --suite perft/published.epd --max-depth 4
  chuhe perft --against ./my-engine
  chuhe perft --suite perft/awkward.epd --against ./my-engine")]
pub struct Arguments {
    /// Plies to count
    #[arg(required_unless_present_any = ["suite", "against"], value_parser = depth_parser())]
    depth: Option<u32>,
    /// The position [default: the start]
    #[arg(long)]
    fen: Option<String>,
    /// Also print the count below each move
    #[arg(long)]
    divide: bool,
    /// Threads to count with
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroUsize,
    /// Mebibytes for remembering subtrees; 0 is off
    #[arg(long, value_name = "MB", default_value_t = 0)]
    hash: usize,
    /// Check the counts in a file of lines `FEN ;D1 n ;D2 n`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["depth", "fen", "divide"])]
    suite: Option<PathBuf>,
    /// Skip the suite's deeper counts [default: none, or those past 3 with --against]
    #[arg(long, value_name = "D", requires = "suite", conflicts_with = "depth")]
    max_depth: Option<u32>,
    /// Find the first position where this engine's `go perft` lists other moves
    #[arg(long, value_name = "ENGINE", conflicts_with = "divide")]
    against: Option<String>,
    /// Random positions to compare as well [default: 1000, or none with --fen or --suite]
    #[arg(long, value_name = "N", requires = "against")]
    random: Option<usize>,
    /// Chooses the random positions
    #[arg(long, value_name = "N", default_value_t = 0, requires = "against")]
    seed: u64,
}

fn depth_parser() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(0..=i64::from(MAX_DEPTH))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let position = common::position(arguments.fen.as_deref())?;
    let table = (arguments.hash > 0).then(|| PerftTable::new(arguments.hash)).transpose()?;
    let parallel = arguments.threads.get() > 1;
    let perft = Perft { table: table.as_ref(), parallel, cancelled: None };
    common::thread_pool(Some(arguments.threads))?.install(|| {
        match (&arguments.against, &arguments.suite) {
            (Some(engine), _) => compare(perft, engine, position, arguments),
            (None, Some(path)) => {
                check_suite(perft, path, arguments.max_depth.unwrap_or(MAX_DEPTH))
            }
            (None, None) => {
                count(perft, &position, arguments.depth.unwrap_or_default(), arguments.divide)
            }
        }
    })
}

fn compare(perft: Perft, engine: &str, position: Position, arguments: &Arguments) -> Result<()> {
    let depth = arguments.depth.or(arguments.max_depth).unwrap_or(AGAINST_DEPTH);
    if depth == 0 {
        return Err(common::usage("--against needs a depth of at least 1"));
    }
    let mut named = vec![(position, depth)];
    if let Some(path) = &arguments.suite {
        let deepest = |line: epd::Line| {
            let counted = cases(&line, path)?.iter().map(|case| case.depth.max(1)).max();
            anyhow::Ok((line.position, counted.unwrap_or(depth).min(depth)))
        };
        named = common::read_list(path)?.into_iter().map(deepest).collect::<Result<_>>()?;
        ensure!(!named.is_empty(), "{} has no positions", path.display());
    }
    let is_usual = arguments.fen.is_none() && arguments.suite.is_none();
    let count = arguments.random.unwrap_or(if is_usual { RANDOM_POSITIONS } else { 0 });
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(arguments.seed);
    let random = (0..count).map(|_| (Position::random(&mut rng), depth.min(RANDOM_DEPTH)));
    against::run(perft, engine, &named, random)
}

fn count(perft: Perft, position: &Position, depth: u32, divide: bool) -> Result<()> {
    let mut nodes = 1;
    if depth > 0 {
        let moves = position.count_moves().into();
        let bar = (depth >= PROGRESS_DEPTH).then(|| common::progress_bar(moves));
        let counts = perft.divide(position, depth, || bar.iter().for_each(|bar| bar.inc(1)));
        bar.inspect(|bar| bar.finish_and_clear());
        nodes = counts.iter().map(|&(_, nodes)| nodes).fold(0, u64::saturating_add);
        ensure!(nodes < u64::MAX, "the count does not fit in 64 bits");
        if divide {
            for (mv, nodes) in counts {
                writeln!(stdout(), "{mv}: {nodes}")?;
            }
            writeln!(stdout())?;
        }
    }
    Ok(writeln!(stdout(), "Nodes searched: {nodes}")?)
}

struct Case {
    line: usize,
    position: Position,
    depth: u32,
    nodes: u64,
}

fn check_suite(perft: Perft, path: &Path, max_depth: u32) -> Result<()> {
    let mut all = Vec::new();
    for line in common::read_list(path)? {
        ensure!(
            !line.operations.is_empty(),
            "{}, line {}: no counts follow the FEN",
            path.display(),
            line.number
        );
        all.extend(cases(&line, path)?);
    }
    let mut cases = all;
    cases.retain(|case| case.depth <= max_depth);
    ensure!(!cases.is_empty(), "{} has no counts to check", path.display());
    let bar = common::progress_bar(cases.len() as u64);
    let mut failed = 0;
    for Case { line, position, depth, nodes } in &cases {
        let counted = perft.count(position, *depth);
        if counted != *nodes {
            failed += 1;
            let problem = format!("depth {depth}: expected {nodes}, counted {counted}");
            bar.suspend(|| writeln!(stdout(), "line {line}: {position}: {problem}"))?;
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    writeln!(stdout(), "{} of {} counts match", cases.len() - failed, cases.len())?;
    ensure!(failed == 0, "the suite's counts differ from ours");
    Ok(())
}

fn cases(line: &epd::Line, path: &Path) -> Result<Vec<Case>> {
    let case = |(opcode, count): &(String, String)| {
        let depth = opcode.strip_prefix(['D', 'd']).and_then(|depth| depth.parse().ok());
        let (Some(depth @ ..=MAX_DEPTH), Ok(nodes)) = (depth, count.parse()) else {
            let (path, field) = (path.display(), format!("{opcode} {count}"));
            bail!(
                "{path}, line {}: expected a depth and a count such as `D2 1920`, not {:?}",
                line.number,
                field.trim()
            );
        };
        Ok(Case { line: line.number, position: line.position.clone(), depth, nodes })
    };
    line.operations.iter().filter(|(opcode, _)| opcode != "id").map(case).collect()
}
