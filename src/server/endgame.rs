//! The endgame tables beside the analysis: each move's verdict, and building a missing table.

use chuhe_core::{Game, Position};
use chuhe_play::Language;
use chuhe_tables::{Cost, Material, TableResult, Tables};

use super::jobs::{Report, Worker};
use super::messages::{Endgame, TableMove};
use crate::pages::Step;
use crate::tables::{TableFolder, describe};

/// Under a minute's work for one core, and under 1 GiB of memory.
const MOST_CELLS: u64 = 200_000_000;

/// The tables that a position lacks, if there are any and they are quick to build.
pub fn missing(folder: &TableFolder, position: &Position) -> Option<Vec<Material>> {
    let (ending, tables) = (Material::of(position), folder.open().ok());
    if ending.attackers().count() > 3 {
        return None;
    }
    let mut missing = Material::with_smaller(&[ending]);
    missing.retain(|&ending| !tables.as_ref().is_some_and(|tables| tables.has(ending)));
    missing.iter().rev().map(|&it| Cost::of(it).cells).try_fold(MOST_CELLS, u64::checked_sub)?;
    Some(missing).filter(|missing| !missing.is_empty())
}

pub fn known(tables: &Tables, game: &Game, language: Language) -> Option<Endgame> {
    let (position, limit) = (game.position(), game.rules().move_limit);
    let counted = game.history.now().counted_plies();
    tables.probe(position)?;
    let moves = tables.moves(position, counted, limit)?.into_iter().map(|(mv, probe)| {
        let result =
            if probe.is_spoiled(counted, limit) { TableResult::Draw } else { probe.result() };
        TableMove {
            step: Step::new(position, mv),
            result: result.to_string(),
            text: describe(probe, counted, limit, language),
        }
    });
    Some(Endgame::Known { moves: moves.collect() })
}

pub fn build(worker: &Worker, folder: &TableFolder, missing: Vec<Material>) {
    let mut wanted = missing.into_iter().take_while(|_| !worker.control.is_stopped());
    let built = wanted.try_for_each(|ending| folder.build(ending, drop).map(drop));
    worker.report(Report::TablesBuilt(built.err().map(|error| format!("{error:#}"))));
}
