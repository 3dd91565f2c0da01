//! The search.

use std::time::Duration;

use chuhe_core::cpu::Backend;
use chuhe_engine::search::{MAX_DEPTH, bench as bench_searches};
use chuhe_engine::{Control, Level, Limits, Line, Net};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::tables::Tables;
use crate::values::{self, Result, iccs, invalid, parse, within};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct EngineOptions {
    hash: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct AnalyseOptions {
    depth: Option<f64>,
    nodes: Option<f64>,
    time: Option<f64>,
    lines: Option<f64>,
    moves: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct PlayOptions {
    depth: Option<f64>,
    nodes: Option<f64>,
    time: Option<f64>,
    level: Option<Value>,
    seed: Option<f64>,
}

fn limits(depth: Option<f64>, nodes: Option<f64>, time: Option<f64>) -> Result<Limits> {
    let count = |name, value: Option<f64>, most| value.map(|it| within(name, it, 1..=most));
    let mut limits = Limits::default();
    limits.depth = count("depth", depth, MAX_DEPTH).transpose()?;
    limits.nodes = count("nodes", nodes, u32::MAX).transpose()?.map(u64::from);
    let time = count("time", time.map(f64::ceil), u32::MAX).transpose()?;
    limits.move_time = time.map(|time| Duration::from_millis(time.into()));
    Ok(if limits == Limits::default() { Limits::for_time(Duration::from_secs(1)) } else { limits })
}

/// Searches boards for their best moves, and learns from one search for the next.
///
/// A search holds up its thread, so a page runs long ones in a worker.
#[wasm_bindgen]
pub struct Engine(chuhe_engine::Engine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "EngineOptions")] options: JsValue,
    ) -> Result<Self> {
        let EngineOptions { hash } = values::options(&options)?;
        let mebibytes = within("hash", hash.unwrap_or(16.0), 1..=1024)? as usize;
        let engine = chuhe_engine::Engine::try_with(Net::embedded(), mebibytes);
        engine.map(Self).map_err(|error| invalid(format!("{error}; free() engines that are done")))
    }

    /// Uses the content of a net file in place of the built-in net.
    #[wasm_bindgen(js_name = setNet)]
    pub fn set_net(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Uint8Array | ArrayBuffer")] bytes: JsValue,
    ) -> Result<()> {
        let bytes = values::bytes(&bytes).ok_or_else(|| invalid("a net must be bytes"))?;
        self.0.set_net(Net::decode(&bytes).map_err(invalid)?);
        Ok(())
    }

    /// Plays from these endgame tables from now on.
    #[wasm_bindgen(js_name = setTables)]
    pub fn set_tables(&mut self, tables: &Tables) {
        self.0.set_tables(Some(tables.0.clone()));
    }

    /// The best lines.
    #[wasm_bindgen(unchecked_return_type = "Analysis")]
    pub fn analyse(
        &mut self,
        board: &Board,
        #[wasm_bindgen(unchecked_optional_param_type = "AnalyseOptions")] options: JsValue,
    ) -> Result<JsValue> {
        let AnalyseOptions { depth, nodes, time, lines, moves } = values::options(&options)?;
        let lines = within("lines", lines.unwrap_or(1.0), 1..=256)? as usize;
        let mut limits = limits(depth, nodes, time)?.with_lines(lines);
        let legal = |moves: Vec<String>| moves.iter().map(|mv| board.resolve(mv)).collect();
        limits.moves = moves.map(legal).transpose()?;
        if limits.moves.as_ref().is_some_and(Vec::is_empty) {
            return Err(invalid("moves must hold a move"));
        }
        let found = self.0.search(board.game(), &limits);
        let line = |line: &Line| {
            json!({
                "moves": iccs(&line.moves),
                "score": line.score.points(),
                "mate": line.score.mate_in(),
                "expectation": line.score.expectation_in(board.game().position()),
                "depth": line.depth,
            })
        };
        values::write(&json!({
            "bestMove": found.best_move().map(|mv| mv.to_string()),
            "lines": found.lines.iter().map(line).collect::<Value>(),
            "nodes": found.nodes,
            "time": 1000.0 * found.time.as_secs_f64(),
        }))
    }

    /// The move that the engine would play at a level. The board stays as it is.
    pub fn play(
        &mut self,
        board: &Board,
        #[wasm_bindgen(unchecked_optional_param_type = "PlayOptions")] options: JsValue,
    ) -> Result<String> {
        let PlayOptions { depth, nodes, time, level, seed } = values::options(&options)?;
        let level = match level {
            None => Level::FULL,
            Some(Value::String(name)) => parse("level", &name)?,
            Some(number) => parse("level", &number.to_string())?,
        };
        let (limits, seed) =
            (limits(depth, nodes, time)?, seed.map_or_else(rand::random, f64::to_bits));
        let line = self.0.choose(board.game(), level, &limits, &Control::new(), seed);
        line.map(|line| line.moves[0].to_string()).ok_or_else(|| invalid("there is no legal move"))
    }

    /// Forgets earlier searches, so that the next gives what a new engine would.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// Runs the searches of `chuhe bench`, which count the same nodes everywhere. Time is in ms.
#[wasm_bindgen(unchecked_return_type = "{ nodes: number; time: number }")]
pub fn bench(depth: Option<f64>) -> Result<JsValue> {
    let depth =
        depth.map_or(Ok(bench_searches::DEFAULT_DEPTH), |it| within("depth", it, 1..=MAX_DEPTH))?;
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for (_, found) in bench_searches::run(Backend::best(), depth) {
        (nodes, time) = (nodes + found.nodes, time + found.time);
    }
    values::write(&json!({ "nodes": nodes, "time": 1000.0 * time.as_secs_f64() }))
}
