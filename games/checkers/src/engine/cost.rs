//! How far an army has still to go.

use std::sync::LazyLock;

use crate::rules::{Corner, Hole, Holes};

/// The cost of a piece that is `n` rows from the goal's tip is `ROW × n + LAG × n²`. The square
/// makes the hindmost piece the best one to move, so that none is left without others to hop over.
const ROW: i32 = 20;
const LAG: i32 = 5;
/// The same two terms for half holes away from the centre line, where the ladders are.
const ASIDE: i32 = 6;
const FAR_ASIDE: i32 = 2;

/// The cost of a piece on each hole, for one goal. A row in mid-board is worth about 100.
pub struct Costs([i32; Hole::COUNT]);

static COSTS: LazyLock<[Costs; 6]> = LazyLock::new(|| {
    std::array::from_fn(|goal| {
        let mut costs = [0; Hole::COUNT];
        for hole in Hole::all() {
            costs[hole.index()] = cost(hole, Corner::new(goal));
        }
        Costs(costs)
    })
});

fn cost(hole: Hole, goal: Corner) -> i32 {
    let rows = 8 - goal.advance(hole);
    let aside = if goal.holes().contains(hole) { 0 } else { goal.sideways(hole).abs() };
    (ROW + LAG * rows) * rows + (ASIDE + FAR_ASIDE * aside) * aside
}

impl Costs {
    pub fn towards(goal: Corner) -> &'static Self {
        &COSTS[goal.index()]
    }

    pub fn total(&self, army: Holes) -> i32 {
        army.iter().map(|hole| self.0[hole.index()]).sum()
    }

    /// How much a move lowers its army's cost.
    pub fn gain(&self, from: Hole, to: Hole) -> i32 {
        self.0[from.index()] - self.0[to.index()]
    }
}
