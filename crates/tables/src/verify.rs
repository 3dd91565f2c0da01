//! Checking a table against the move generator and the arbiter, one position at a time.

use chuhe_core::rules::{chased_by, is_dead};
use chuhe_core::{Color, Move, Position};
use rayon::prelude::*;

use crate::file::TableError;
use crate::generate::frame::Frame;
use crate::layout::{Cell, Layout};
use crate::value::{Metric, Value};
use crate::values::Values;
use crate::{Material, Tables};

struct Loaded {
    ending: Material,
    layout: Layout,
    values: Values,
}

/// A position whose values do not follow from those of its moves, if there is one. `tick` is told
/// of each share of the work that is done, out of 1.
pub fn verify(
    ending: Material,
    tables: &Tables,
    tick: impl Fn(f64) + Sync,
) -> Result<Option<Position>, TableError> {
    let smaller = ending.captures().map(|(_, left)| left.stored().0).filter(|it| it.needs_table());
    let load = |ending| {
        Ok(Loaded { ending, layout: Layout::new(ending), values: tables.load_whole(ending)? })
    };
    let loaded =
        [ending].into_iter().chain(smaller).map(load).collect::<Result<Vec<_>, TableError>>()?;
    let Loaded { layout, values, .. } = &loaded[0];
    let look_up = |after: &Position, captured: bool| {
        let (left, swapped) = if captured { Material::of(after).stored() } else { (ending, false) };
        let Some(table) = loaded.iter().find(|table| table.ending == left) else {
            return [Value::DRAW; 2];
        };
        let turn = if swapped { !after.turn() } else { after.turn() };
        let cell = table.layout.locate(after, swapped).0;
        Metric::ALL.map(|metric| table.values.get(metric, turn, cell))
    };
    Ok((0..layout.frames()).into_par_iter().find_map_any(|index| {
        if index % 1000 == 0 {
            tick(1000.0 / layout.frames() as f64);
        }
        let frame = Frame::new(layout, index)?;
        Color::ALL.into_iter().find_map(|turn| {
            let bare = frame.without_rover(turn);
            frame.free_points().into_iter().find_map(|rover| {
                let position = bare.with(layout.rover, rover);
                let stored = Metric::ALL
                    .map(|metric| values.get(metric, turn, Cell { frame: index, rover }));
                (!position.is_exposed(!turn) && !follows(&position, stored, look_up))
                    .then_some(position)
            })
        })
    }))
}

fn follows(
    position: &Position,
    stored: [Value; 2],
    look_up: impl Fn(&Position, bool) -> [Value; 2],
) -> bool {
    let judge = |mv: Move| {
        let captures = position.is_capture(mv);
        let after = look_up(&position.after(mv), captures);
        Metric::ALL.map(|metric| after[metric as usize].before(metric, captures))
    };
    let moves = position.legal_moves();
    if !moves.is_empty() && is_dead(position) {
        return stored == [Value::DRAW; 2];
    }
    let better = |best: [Value; 2], &mv: &Move| {
        let [mate, capture] = judge(mv);
        [best[0].or_better(mate), best[1].or_better(capture)]
    };
    let best = moves.iter().fold([Value::MATED; 2], better);
    // In a loss by rule, only checks and chases may put it off.
    let is_no_way_out = |&mv: &Move| {
        judge(mv)[1].rank() <= stored[1].rank()
            || position.gives_check(mv)
            || chased_by(position, mv).any()
    };
    let is_by_rule = || {
        stored[1].is_loss()
            && best[1].is_loss()
            && stored[1].distance() >= Some(Value::SLOW)
            && moves.iter().all(is_no_way_out)
    };
    stored[0] == best[0] && (stored[1] == best[1] || is_by_rule())
}
