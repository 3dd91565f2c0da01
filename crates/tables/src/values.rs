//! A whole table in memory, by frames. Its file may have another order: see [`Layout::place`].

use chuhe_core::{Color, Square};
use rayon::prelude::*;

use crate::Material;
use crate::file::{self, TableError, TableFile};
use crate::layout::{Cell, Layout};
use crate::value::{Metric, Value};

/// Pairs of formations whose values share a cache line in a file's order.
const TILE: usize = 32;

/// The values of one frame, by the rover's point.
pub type Row = [u16; Square::COUNT];

/// By metric, side to move and frame.
pub struct Values(pub [[Vec<Row>; 2]; 2]);

impl Values {
    pub fn new(frames: usize) -> Self {
        Self([(); 2].map(|()| [(); 2].map(|()| vec![[0; Square::COUNT]; frames])))
    }

    #[inline(always)]
    pub fn get(&self, metric: Metric, turn: Color, cell: Cell) -> Value {
        Value(self.0[metric as usize][turn.index()][cell.frame][cell.rover.index()])
    }

    pub fn read(layout: &Layout, file: &TableFile) -> Result<Self, TableError> {
        let (mut values, frames) = (Self::new(layout.frames()), layout.frames_per_pair);
        for (section, rows) in values.0.iter_mut().flatten().enumerate() {
            let stored = file.read_section(section)?;
            if !layout.is_transposed {
                rows.as_flattened_mut().copy_from_slice(&stored);
                continue;
            }
            rows.par_chunks_mut(TILE * frames).enumerate().for_each(|(tile, rows)| {
                for (n, by_pair) in stored.chunks(layout.pairs).enumerate() {
                    let rows = rows[n / Square::COUNT..].iter_mut().step_by(frames);
                    rows.zip(&by_pair[tile * TILE..])
                        .for_each(|(row, &value)| row[n % Square::COUNT] = value);
                }
            });
        }
        Ok(values)
    }

    /// The content of the ending's file.
    pub fn encode(&self, ending: Material, layout: &Layout) -> Vec<u8> {
        let pairs = layout.pairs;
        let section = |rows: &Vec<Row>| {
            if !layout.is_transposed {
                return rows.as_flattened().to_vec();
            }
            let mut stored = vec![0; layout.places()];
            stored.par_chunks_mut(Square::COUNT * pairs).enumerate().for_each(|(frame, stored)| {
                for (pair, row) in rows[frame..].iter().step_by(layout.frames_per_pair).enumerate()
                {
                    stored[pair..]
                        .iter_mut()
                        .step_by(pairs)
                        .zip(row)
                        .for_each(|(to, &value)| *to = value);
                }
            });
            stored
        };
        file::encode(ending, self.0.iter().flatten().map(section))
    }
}
