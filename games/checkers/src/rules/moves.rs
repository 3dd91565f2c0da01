//! Steps and chains of hops.

use std::collections::VecDeque;

use super::{Hole, Holes};

/// One turn. Chains with the same ends are the same move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Piece { from: Hole, to: Hole },
    Pass,
}

/// Every hole where the piece on `from` can end its move.
///
/// Hops keep the parity of both coordinates, so a chain never hops over its own origin, and
/// leaving the piece there is what forbids stopping on it.
pub fn landings(from: Hole, occupied: Holes) -> Holes {
    let mut closed = occupied;
    let mut frontier = Holes::of(from);
    while let Some(hole) = frontier.pop() {
        let fresh = hole.hops_over(occupied) - closed;
        closed |= fresh;
        frontier |= fresh;
    }
    (closed | from.neighbours()) - occupied
}

/// The holes that a move touches by its shortest route, both ends included.
pub fn route(from: Hole, to: Hole, occupied: Holes) -> Option<Vec<Hole>> {
    if (from.neighbours() - occupied).contains(to) {
        return Some(vec![from, to]);
    }
    let mut closed = occupied;
    let mut queue = VecDeque::from([vec![from]]);
    while let Some(path) = queue.pop_front() {
        let fresh = path.last()?.hops_over(occupied) - closed;
        closed |= fresh;
        let longer = |hole| [&path[..], &[hole]].concat();
        if fresh.contains(to) {
            return Some(longer(to));
        }
        queue.extend(fresh.iter().map(longer));
    }
    None
}
