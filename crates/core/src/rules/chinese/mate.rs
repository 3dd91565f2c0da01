//! Short mates by unbroken checks.

use super::scene::{Budget, Scene};
use crate::board::{Bitboard, Move};

/// The longest run of checks that is looked at.
pub const CHECKS: u32 = 6;

/// Whether the side to move can mate by checks.
pub fn exists(scene: &Scene, budget: &Budget) -> bool {
    shortest(scene, &scene.checks(), budget).is_some()
}

/// The shortest mate that begins with one of the checks in `firsts`.
pub fn shortest(scene: &Scene, firsts: &[Move], budget: &Budget) -> Option<Vec<Move>> {
    let within = |checks| firsts.iter().find_map(|&mv| beginning_with(scene, mv, checks, budget));
    (1..=CHECKS).find_map(within)
}

/// The line of a mate in at most `checks` checks, of which `first` is one.
pub fn beginning_with(
    scene: &Scene,
    first: Move,
    checks: u32,
    budget: &Budget,
) -> Option<Vec<Move>> {
    let checked = budget.spend().then(|| scene.after(first))?;
    let mut replies = checked.moves(Bitboard::FULL);
    if checks == 1 && !replies.is_empty() {
        return None;
    }
    // Taking a piece is the likeliest refutation.
    replies.sort_by_key(|&reply| !checked.position.is_capture(reply));
    let mut longest = Vec::new();
    for &reply in &replies {
        let next = checked.after(reply);
        let mut lines = next.checks().into_iter();
        let rest = lines.find_map(|check| beginning_with(&next, check, checks - 1, budget))?;
        if rest.len() >= longest.len() {
            longest = [&[reply], &rest[..]].concat();
        }
    }
    longest.insert(0, first);
    Some(longest)
}
