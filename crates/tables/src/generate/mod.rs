//! Building one table, once those of its smaller endings are there.

pub mod frame;
mod perpetual;
mod retrograde;
mod survey;

use chuhe_core::{Color, Square};
use perpetual::Offence;
use rayon::prelude::*;
use retrograde::Retrograde;
use survey::{Facts, Smaller};

use crate::file::{ILLEGAL, TableError};
use crate::layout::Layout;
use crate::value::{Metric, Value};
use crate::values::{Row, Values};
use crate::{Material, Tables};

/// What building one table takes.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// Places in the table, for both sides to move.
    pub cells: u64,
    /// At most, in bytes.
    pub memory: u64,
}

impl Cost {
    pub fn of(ending: Material) -> Self {
        /// For a frame and one side to move: the values, and the bitboards of the work on them.
        const VALUES: u64 = 2 * size_of::<Row>() as u64;
        const WORK: u64 = 224;
        let frames = |ending| 2 * Layout::new(ending).frames() as u64;
        let smaller =
            ending.captures().map(|(_, left)| left.stored().0).filter(|it| it.needs_table());
        let (own, smaller) = (frames(ending), smaller.map(frames).sum::<u64>());
        Self { cells: own * Square::COUNT as u64, memory: own * (VALUES + WORK) + smaller * VALUES }
    }

    /// A guess on the high side, in bytes.
    pub fn disk(self) -> u64 {
        4096 + self.cells / 6
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Stage {
    Captures,
    Mates,
    MoveLimit,
    Perpetuals,
    Compressing,
}

/// How many legal positions there are of each result, mirror images included, if there were no move
/// limit. The counts are for Red to move and for Black.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub wins: [u64; 2],
    pub draws: [u64; 2],
    pub losses: [u64; 2],
    /// Of the wins and losses, those that come only by the repetition rules.
    pub by_rule: u64,
    /// In plies.
    pub longest_mate: u16,
}

/// The content of an ending's file. The ending must be as it is [stored](Material::stored).
pub fn build(
    ending: Material,
    tables: &Tables,
    stage: impl Fn(Stage),
) -> Result<(Vec<u8>, Census), TableError> {
    stage(Stage::Captures);
    let layout = Layout::new(ending);
    let load = |(taken, left): (_, Material)| {
        let (left, swapped) = left.stored();
        Ok(Smaller { taken, swapped, layout: Layout::new(left), values: tables.load_whole(left)? })
    };
    let smaller = ending.captures().filter(|(_, left)| left.needs_table()).map(load);
    let (facts, mut values) =
        survey::survey(&layout, &smaller.collect::<Result<Vec<_>, TableError>>()?);

    for (metric, rows) in Metric::ALL.into_iter().zip(&mut values.0) {
        stage(if metric == Metric::Mate { Stage::Mates } else { Stage::MoveLimit });
        let mut known = Retrograde::new(&layout, &facts, rows);
        while known.step() {}
        if metric == Metric::Capture {
            stage(Stage::Perpetuals);
            apply_repetition_rules(&mut known, &facts);
        }
        known.finish(&facts);
    }
    stage(Stage::Compressing);
    let census = census(&layout, &facts, &values);
    for (rows, facts) in values.0.iter_mut().flatten().zip(facts.iter().cycle()) {
        mark_illegal(rows, facts);
    }
    Ok((values.encode(ending, &layout), census))
}

/// Each loss by rule takes ways out from other positions, which may then be lost by rule too.
/// Looking for those at every step, not only at the end, makes the wins several times shorter.
fn apply_repetition_rules(known: &mut Retrograde, facts: &[Vec<Facts>; 2]) {
    // One side's losses give it no more ways out, and take none from the other side.
    for offender in Color::ALL {
        let mut is_spreading = false;
        loop {
            let find = |offence| perpetual::forced_to_offend(known, facts, offender, offence);
            // Chases are rare, and slow to find.
            match find(Offence::Check).or_else(|| (!is_spreading).then(|| find(Offence::Chase))?) {
                Some(lost) => known.condemn(offender, &lost),
                None if is_spreading => {}
                None => break,
            }
            is_spreading = known.step();
        }
    }
}

fn census(layout: &Layout, facts: &[Vec<Facts>; 2], values: &Values) -> Census {
    let mut census = Census::default();
    for side in 0..2 {
        for (frame, facts) in facts[side].iter().enumerate() {
            let formations = layout.formations(frame);
            let is_own_image = (0..2)
                .all(|n| layout.guards[n].formations[formations[n]].mirrored == formations[n]);
            let weight = if is_own_image { 1 } else { 2 };
            for point in facts.legal {
                let [mate, capture] =
                    [0, 1].map(|n| Value(values.0[n][side][frame][point.index()]));
                let counts = match capture {
                    Value::DRAW => &mut census.draws,
                    _ if capture.is_win() => &mut census.wins,
                    _ => &mut census.losses,
                };
                counts[side] += weight;
                census.by_rule += weight * u64::from(mate == Value::DRAW && capture != Value::DRAW);
                census.longest_mate = census.longest_mate.max(mate.distance().unwrap_or(0));
            }
        }
    }
    // Like attackers have a cell for each of their orders.
    let pieces: Vec<_> =
        layout.others.iter().map(|axis| axis.piece).chain([layout.rover]).collect();
    let orders: u64 = (0..pieces.len())
        .map(|n| pieces[..=n].iter().filter(|&&it| it == pieces[n]).count() as u64)
        .product();
    let Census { wins, draws, losses, by_rule, .. } = &mut census;
    [wins, draws, losses].into_iter().flatten().chain([by_rule]).for_each(|count| *count /= orders);
    census
}

fn mark_illegal(rows: &mut [Row], facts: &[Facts]) {
    rows.par_iter_mut().zip(facts).for_each(|(row, facts)| {
        (!facts.legal).into_iter().for_each(|point| row[point.index()] = ILLEGAL);
    });
}
