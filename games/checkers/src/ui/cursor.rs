//! Moving over a hexagonal board with four arrow keys.

use crate::rules::{Corner, Hole};

pub struct Cursor {
    hole: Hole,
    /// The column to keep to when going up and down, since rows are offset by half a hole.
    column: u16,
    bottom: Corner,
}

impl Cursor {
    /// A cursor in the front row of the `bottom` corner.
    pub fn new(bottom: Corner) -> Self {
        let mut cursor = Self { hole: Hole::CENTRE, column: Hole::CENTRE.cell(bottom).0, bottom };
        cursor.climb(5);
        cursor
    }

    pub fn hole(&self) -> Hole {
        self.hole
    }

    pub fn jump(&mut self, hole: Hole) {
        (self.hole, self.column) = (hole, hole.cell(self.bottom).0);
    }

    /// Moves along the row, as far as its ends.
    pub fn shift(&mut self, holes: i16) {
        let (column, row) = self.hole.cell(self.bottom);
        if let Some(hole) = self.nearest(column.saturating_add_signed(2 * holes), row) {
            self.jump(hole);
        }
    }

    /// Moves down by `rows`, or up if negative.
    pub fn climb(&mut self, rows: i16) {
        let row = self.hole.cell(self.bottom).1.saturating_add_signed(rows);
        self.hole = self.nearest(self.column, row).unwrap_or(self.hole);
    }

    fn nearest(&self, column: u16, row: u16) -> Option<Hole> {
        let in_row = Hole::all().filter(|hole| hole.cell(self.bottom).1 == row);
        in_row.min_by_key(|hole| hole.cell(self.bottom).0.abs_diff(column))
    }
}
