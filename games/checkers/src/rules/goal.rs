//! Winning, and why spoiling does not prevent it.

use super::{Corner, Holes};

/// Walling off an empty hole takes at least this many pieces inside the goal.
const SMALLEST_WALL: usize = 4;

/// Whether `army` has filled all of `goal` that the `others` leave it.
///
/// A full goal counts if one of its pieces is the army's. Once the whole army is past the centre
/// row, so does any goal that has no empty hole left which a piece could enter.
pub fn has_won(army: Holes, others: Holes, goal: Corner) -> bool {
    let holes = goal.holes();
    let empty = holes - army - others;
    let has_crossed = (army - goal.beyond(1)).is_empty();
    if empty.is_empty() {
        return has_crossed || !(army & holes).is_empty();
    }
    has_crossed && (others & holes).len() >= SMALLEST_WALL && is_walled_off(empty, others, holes)
}

/// Whether no steps and hops connect `empty` with the outside of `goal` while `wall` stands.
fn is_walled_off(empty: Holes, wall: Holes, goal: Holes) -> bool {
    let (mut reached, mut frontier) = (empty, empty);
    while let Some(hole) = frontier.pop() {
        let fresh = (hole.neighbours() | hole.hops_over(wall)) - wall - reached;
        if !(fresh - goal).is_empty() {
            return false;
        }
        reached |= fresh;
        frontier |= fresh;
    }
    true
}
