//! `chuhe tables probe`.

use std::io::{Write, stdout};

use anyhow::{Context, Result};
use chuhe_core::Notation;
use chuhe_core::words::Language;
use chuhe_tables::{MOVE_LIMIT, Material, Probe, TableResult};
use serde_json::{Value, json};

use super::DirFlag;
use crate::cli::common::{self, notation_parser};

/// Show the result of a position and of each move, the best first
#[derive(clap::Args)]
pub struct Arguments {
    /// The position; its count of plies without a capture is heeded
    #[arg(long)]
    fen: String,
    #[command(flatten)]
    dir: DirFlag,
    /// How to write moves
    #[arg(long, default_value_t = Notation::Iccs, ignore_case = true, value_parser = notation_parser())]
    notation: Notation,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (position, folder) = (common::position(Some(&arguments.fen))?, arguments.dir.folder());
    let is_first_use = arguments.dir.dir.is_none() && !folder.path.exists();
    let tables = if is_first_use { Default::default() } else { super::open(&folder)? };
    let (counted, ending) = (position.quiet_plies(), Material::of(&position).stored().0);
    let found = tables
        .probe(&position)
        .and_then(|own| Some((own, tables.moves(&position, counted, MOVE_LIMIT)?)));
    folder.warn();
    let (own, moves) = found.with_context(|| match !ending.fits_table() {
        true => "the position has too many pieces for a table".to_owned(),
        false => format!("a table is missing; chuhe tables build {ending} makes it"),
    })?;
    let name = |mv| arguments.notation.write(&position, mv);
    if arguments.json {
        let mut json = to_json(own, counted);
        let entry = |&(mv, probe)| {
            let mut entry = to_json(probe, counted);
            entry["move"] = name(mv).into();
            entry
        };
        json["moves"] = moves.iter().map(entry).collect();
        return Ok(writeln!(stdout(), "{json}")?);
    }
    writeln!(stdout(), "{} to move: {}", position.turn(), describe(own, counted))?;
    Ok(moves.iter().try_for_each(|&(mv, probe)| {
        writeln!(stdout(), "  {}  {}", name(mv), describe(probe, counted))
    })?)
}

fn to_json(probe: Probe, counted: u16) -> Value {
    json!({
        "result": probe.result().to_string(),
        "plies": probe.plies(),
        "plies_to_capture": probe.plies_to_capture(),
        "spoiled": (probe.plies().is_some() || probe.result() == TableResult::Draw).then(|| probe.is_spoiled(counted, MOVE_LIMIT)),
    })
}

fn describe(probe: Probe, counted: u16) -> String {
    crate::tables::describe(probe, counted, MOVE_LIMIT, Language::English)
}
