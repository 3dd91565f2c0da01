//! Speed beside a peer, as ratios of paired runs: `cargo bench --bench peer -- PEER [PAIRS]`.
//!
//! `PEER` is the path of a UCI engine with ranks from zero and `go perft`. Another build of chuhe
//! will do. Pairing cancels most of a noisy machine's drift.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use chuhe::internal::BENCH_POSITIONS;

const CHUHE: &str = env!("CARGO_BIN_EXE_chuhe");
/// The start comes first.
const PUBLISHED: &str = include_str!("../perft/published.epd");
const PERFT_5: u64 = 133_312_995;
const SEARCH: &str = "go movetime 100";

struct Engine {
    process: Child,
    output: BufReader<ChildStdout>,
}

impl Engine {
    fn start(path: &str) -> Result<Self> {
        let process = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = process.with_context(|| format!("cannot start {path}"))?;
        let output = BufReader::new(process.stdout.take().context("no output")?);
        let mut engine = Self { process, output };
        engine.ask("uci", "uciok")?;
        Ok(engine)
    }

    /// Everything that the engine says up to the line that starts with `last`.
    fn ask(&mut self, command: &str, last: &str) -> Result<String> {
        writeln!(self.process.stdin.as_ref().context("no input")?, "{command}")?;
        let mut said = String::new();
        loop {
            let line_start = said.len();
            ensure!(self.output.read_line(&mut said)? > 0, "the engine ended before `{last}`");
            if said[line_start..].starts_with(last) {
                return Ok(said);
            }
        }
    }

    /// Leaves and seconds.
    fn perft(&mut self, fen: &str) -> Result<[f64; 2]> {
        self.ask(&format!("position fen {fen}\nisready"), "readyok")?;
        let start = Instant::now();
        let said = self.ask("go perft 5", "Nodes searched")?;
        Ok([last_number(&said, "searched:")? as f64, start.elapsed().as_secs_f64()])
    }

    /// Nodes and milliseconds, as the engine reports them.
    fn search(&mut self, fen: &str) -> Result<[f64; 2]> {
        self.ask(&format!("ucinewgame\nposition fen {fen}\nisready"), "readyok")?;
        let said = self.ask(SEARCH, "bestmove")?;
        Ok([last_number(&said, "nodes")? as f64, last_number(&said, "time")? as f64])
    }

    /// The most memory that the process has held, in MiB, where Linux tells.
    fn peak_memory(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        Some(last_number(&status, "VmHWM:").ok()? as f64 / 1024.0)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn last_number(text: &str, after: &str) -> Result<u64> {
    let words: Vec<_> = text.split_whitespace().collect();
    let pair = words.windows(2).rfind(|pair| pair[0] == after);
    Ok(pair.with_context(|| format!("no `{after}` in the output"))?[1].parse()?)
}

/// Thousands of nodes a second for each engine, taking turns at each position.
fn search_speeds(engines: &mut [Engine; 2]) -> Result<[f64; 2]> {
    let mut totals = [[0.0; 2]; 2];
    for fen in BENCH_POSITIONS.lines() {
        for (engine, [nodes, time]) in engines.iter_mut().zip(&mut totals) {
            let [more_nodes, more_time] = engine.search(fen)?;
            (*nodes, *time) = (*nodes + more_nodes, *time + more_time);
        }
    }
    Ok(totals.map(|[nodes, time]| nodes / time))
}

/// Millions of leaves a second for each engine, taking turns at each position.
fn perft_speeds(engines: &mut [Engine; 2], fens: &[&str]) -> Result<[f64; 2]> {
    let (mut leaves, mut seconds) = (0.0, [0.0; 2]);
    for fen in fens {
        let [own, other] = [engines[0].perft(fen)?, engines[1].perft(fen)?];
        ensure!(own[0] == other[0], "the counts of {fen} differ");
        (leaves, seconds) = (leaves + own[0], [seconds[0] + own[1], seconds[1] + other[1]]);
    }
    Ok(seconds.map(|seconds| leaves / 1e6 / seconds))
}

fn threaded_perft(threads: &str) -> Result<f64> {
    let start = Instant::now();
    let output = Command::new(CHUHE).args(["perft", "5", "--threads", threads]).output()?;
    ensure!(last_number(&String::from_utf8(output.stdout)?, "searched:")? == PERFT_5);
    Ok(PERFT_5 as f64 / 1e6 / start.elapsed().as_secs_f64())
}

fn handshake_milliseconds(path: &str) -> Result<f64> {
    let start = Instant::now();
    let _engine = Engine::start(path)?;
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}

fn compare(title: &str, pairs: usize, mut measure: impl FnMut() -> Result<[f64; 2]>) -> Result<()> {
    let runs = (0..pairs).map(|_| measure()).collect::<Result<Vec<_>>>()?;
    let sorted = |value: fn(&[f64; 2]) -> f64| {
        let mut values: Vec<_> = runs.iter().map(value).collect();
        values.sort_by(f64::total_cmp);
        values
    };
    let (ratios, middle) = (sorted(|run| run[0] / run[1]), pairs / 2);
    println!(
        "{title}: {:.1} against {:.1}; median ratio {:.2} (from {:.2} to {:.2})",
        sorted(|run| run[0])[middle],
        sorted(|run| run[1])[middle],
        ratios[middle],
        ratios[0],
        ratios[pairs - 1],
    );
    Ok(())
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let (peer, pairs) = match &arguments[..] {
        [] => {
            println!("No peer given, so chuhe is compared with itself.");
            (CHUHE, 3)
        }
        [peer] => (peer.as_str(), 7),
        [peer, pairs] => (peer.as_str(), pairs.parse::<std::num::NonZeroUsize>()?.get()),
        _ => bail!("usage: cargo bench --bench peer -- PEER [PAIRS]"),
    };
    let mut engines = [Engine::start(CHUHE)?, Engine::start(peer)?];
    let lines = PUBLISHED.lines().filter(|line| !line.starts_with('#'));
    let fens: Vec<_> = lines.filter_map(|line| Some(line.split_once(';')?.0.trim())).collect();
    compare("perft 5, Mnodes/s", pairs, || perft_speeds(&mut engines, &fens[..1]))?;
    compare("perft 5 of the other published positions", pairs, || {
        perft_speeds(&mut engines, &fens[1..])
    })?;
    compare("perft 5, two threads against one", pairs, || {
        Ok([threaded_perft("2")?, threaded_perft("1")?])
    })?;
    compare("search, knodes/s", pairs, || search_speeds(&mut engines))?;
    compare("start to uciok, ms", pairs, || {
        Ok([handshake_milliseconds(CHUHE)?, handshake_milliseconds(peer)?])
    })?;
    if let [Some(own), Some(other)] = engines.each_ref().map(Engine::peak_memory) {
        println!("peak memory at the default hash size, MiB: {own:.1} against {other:.1}");
    }
    Ok(())
}
