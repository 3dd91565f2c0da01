//! Who is to blame for a repetition.

use std::cmp::Ordering;

use super::{Outcome, Reason, RuleSet, Step, chase};
use crate::board::{Bitboard, Color, Kind, Piece, Position, tables};

/// What all of one side's moves in a cycle amount to. The graver offence loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Offence {
    None,
    Chase,
    /// Chasing a chariot that cannot flee, because it blocks the leg of a checking horse.
    ChaseOfPinnedChariot,
    Check,
}

/// `cycle` begins and ends with the same position.
pub fn judge(cycle: &[Step], set: RuleSet) -> Outcome {
    let [red, black] = Color::ALL.map(|side| offence(cycle, side, set));
    let loser = match red.cmp(&black) {
        Ordering::Greater => Color::Red,
        Ordering::Less => Color::Black,
        Ordering::Equal => return Outcome::draw(Reason::Repetition),
    };
    let by_check = red.max(black) == Offence::Check;
    Outcome::loss(loser, if by_check { Reason::PerpetualCheck } else { Reason::PerpetualChase })
}

fn offence(cycle: &[Step], side: Color, set: RuleSet) -> Offence {
    let results = &cycle[1..];
    let mut own = results.iter().filter(|step| step.position.turn() != side);
    if own.clone().all(|step| step.in_check) {
        return Offence::Check;
    }
    let excused = match set {
        RuleSet::Wxf => own.any(|step| step.in_check),
        RuleSet::Computer => results.iter().any(|step| step.in_check),
    };
    if excused { Offence::None } else { chasing(cycle, side, set) }
}

/// Follows the opponent's pieces through the cycle, keeping those that every move chases.
fn chasing(cycle: &[Step], side: Color, set: RuleSet) -> Offence {
    let mut chased = cycle[0].position.of_color(!side);
    let mut pinned = if set == RuleSet::Wxf { chased } else { Bitboard::EMPTY };
    for (before, after) in cycle.iter().zip(&cycle[1..]) {
        let mv = after.last_move.expect("no cycle holds a pass");
        if before.position.turn() == side {
            chased = chase::victims(set, &before.position, mv, &after.position, chased);
            if chased.is_empty() {
                return Offence::None;
            }
            pinned &= chased & chariots_pinned_by_horses(&after.position, !side);
        } else {
            for followed in [&mut chased, &mut pinned] {
                if followed.contains(mv.from()) {
                    *followed ^= Bitboard::of(mv.from()) | Bitboard::of(mv.to());
                }
            }
        }
    }
    if pinned.any() { Offence::ChaseOfPinnedChariot } else { Offence::Chase }
}

fn chariots_pinned_by_horses(position: &Position, owner: Color) -> Bitboard {
    let general = position.general(owner);
    let horses = position.pieces(!owner, Kind::Horse)
        & tables::origins(Piece::new(!owner, Kind::Horse), general);
    let legs = horses.into_iter().map(|horse| tables::path(horse, general));
    legs.fold(Bitboard::EMPTY, |all, leg| all | leg) & position.pieces(owner, Kind::Chariot)
}
