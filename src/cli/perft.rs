//! `chuhe perft`.

use std::io::{Write, stdout};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use chuhe_core::board::Position;
use chuhe_core::board::perft::{MAX_DEPTH, Perft, PerftTable};

use super::{common, perft_against};

/// Shallower counts finish before a progress bar could be read.
const PROGRESS_DEPTH: u32 = 6;

/// Count the move sequences of a given length, to check a move generator
#[derive(clap::Args)]
#[command(after_help = "Examples:
  chuhe perft 5
  chuhe perft 3 --divide --fen '3k5/9/9/9/9/9/9/9/9/R3K4 w'
  chuhe perft --suite perft/published.epd --max-depth 4
  chuhe perft 4 --against ./my-engine")]
pub struct Arguments {
    /// Plies to count
    #[arg(required_unless_present = "suite", value_parser = depth_parser())]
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
    /// Skip the suite's deeper counts
    #[arg(long, value_name = "D", requires = "suite", conflicts_with = "depth")]
    max_depth: Option<u32>,
    /// Find the first position where this engine's `go perft` lists other moves
    #[arg(long, value_name = "ENGINE", conflicts_with_all = ["suite", "divide"])]
    against: Option<String>,
}

fn depth_parser() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(0..=i64::from(MAX_DEPTH))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let position = common::position(arguments.fen.as_deref())?;
    let table = (arguments.hash > 0).then(|| PerftTable::new(arguments.hash)).transpose()?;
    let parallel = arguments.threads.get() > 1;
    let perft = Perft { table: table.as_ref(), parallel, cancelled: None };
    let depth = arguments.depth.unwrap_or_default();
    common::thread_pool(Some(arguments.threads))?.install(|| match &arguments.suite {
        Some(path) => check_suite(perft, path, arguments.max_depth.unwrap_or(MAX_DEPTH)),
        None => match &arguments.against {
            Some(engine) => perft_against::run(perft, &position, depth, engine),
            None => count(perft, &position, depth, arguments.divide),
        },
    })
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
    let mut cases = Vec::new();
    let suite = common::read_text(path)?.replace("\r\n", "\n");
    for (line, text) in (1..).zip(suite.split(['\n', '\r'])) {
        let read = read_suite_line(line, text);
        cases.extend(read.with_context(|| format!("{}, line {line}", path.display()))?);
    }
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

fn read_suite_line(line: usize, text: &str) -> Result<Vec<Case>> {
    let text = text.split('#').next().unwrap_or_default().trim();
    if text.is_empty() {
        return Ok(Vec::new());
    }
    let mut fields = text.split(';').map(str::trim);
    let position = common::position(fields.next())?;
    let mut cases = Vec::new();
    for field in fields.filter(|field| !field.is_empty()) {
        let pair = field.strip_prefix(['D', 'd']).and_then(|f| f.split_once(char::is_whitespace));
        let Some((Ok(depth @ ..=MAX_DEPTH), Ok(nodes))) =
            pair.map(|(depth, nodes)| (depth.parse(), nodes.trim().parse()))
        else {
            bail!("expected a depth and a count such as `D2 1920`, not {field:?}");
        };
        cases.push(Case { line, position: position.clone(), depth, nodes });
    }
    ensure!(!cases.is_empty(), "no counts follow the FEN");
    Ok(cases)
}
