//! The net's inputs for what chariots and cannons aim at through other pieces: pins, skewers,
//! screens and discovered attacks.

use chuhe_core::board::Position;
use chuhe_core::board::rays::{IS_CANNON, IS_ON_FILE, Met};
use chuhe_core::cpu::Cpu;
use chuhe_core::lanes::{Half, Lanes, half, unrolled};

use super::features::{Rows, Span};
use super::traits::TRAITS;

/// What Red sees of its own piece and of Black's, for each kind. Then of none, which like its own
/// soldier is never a target.
const CLASSES: Half = [0, 5, 1, 6, 1, 6, 2, 7, 3, 8, 4, 9, 1, 10, 0, 0];
pub(super) const CLASS_COUNT: u8 = 11;
/// The other side's guards and all that is worth more have the classes from these on.
const GUARD: u8 = 6;
pub(super) const HORSE: u8 = 7;
pub(super) const GENERAL: u8 = 10;

/// An aim is the classes up to its furthest target. Those that differ only in the first are a group.
/// This is how many groups end before the third piece: one with no second, and one for each target.
const SHORT_GROUPS: u8 = 1 + CLASS_COUNT - GUARD;
/// The third piece is a cannon's target from a guard on, and a chariot's only if it is the general.
const CANNON_GROUPS: u8 = SHORT_GROUPS + CLASS_COUNT * (CLASS_COUNT - GUARD);
const GROUPS: u8 = CANNON_GROUPS + SHORT_GROUPS + CLASS_COUNT;

/// Each aim along a rank, and then along a file.
pub(super) const AIMS: Span = TRAITS.then(2 * GROUPS as usize * CLASS_COUNT as usize);

/// The classes of the pieces that the rays meet.
#[inline(always)]
pub(super) fn classes<C: Cpu>(cpu: C, rays: &[Met<C>; 3]) -> [Lanes<C>; 3] {
    let classes = Lanes::new(cpu, [CLASSES, half!(piece => CLASSES[piece ^ 1])]);
    unrolled!(place in [0, 1, 2] => classes.at(rays[place].pieces))
}

#[inline(always)]
pub(super) fn find<C: Cpu>(cpu: C, position: &Position, rays: &[Met<C>; 3]) -> Rows<1> {
    let (is_cannon, [first, second, third]) = (Lanes::new(cpu, IS_CANNON), classes(cpu, rays));
    let far_target = third.saturating_sub(is_cannon.choose(GUARD - 1, GENERAL - 1));
    let second = second.max(far_target.equals(0) & (GUARD - 1));
    let group = far_target.look_up(half!(n => n as u8 * CLASS_COUNT)) + second - (GUARD - 1);
    // What a chariot meets first is a threat.
    let has_target = !group.equals(0) | is_cannon & first.at_least(HORSE);
    let first_group = (!is_cannon & CANNON_GROUPS) + (Lanes::new(cpu, IS_ON_FILE) & GROUPS);
    AIMS.rows(position, has_target, (CLASS_COUNT, group + first_group), first)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Features;

    /// Those of Red, who is to move.
    fn aims(board: &str) -> Vec<usize> {
        let [ours, _] = Features::of(&format!("{board} w").parse().unwrap()).within(AIMS);
        ours
    }

    /// With these nine points as the sixth rank.
    fn along(rank: &str) -> Vec<usize> {
        aims(&format!("3k5/9/9/9/{rank}/9/9/9/9/5K3"))
    }

    #[test]
    fn a_chariot_aims_through_one_piece_and_a_cannon_through_up_to_two() {
        for rank in ["R1n1c4", "R1P1r4", "R1n3b2", "C1n6", "C1P1r4", "C1P1p1r2"] {
            assert_eq!(along(rank).len(), 1, "{rank}");
        }
        for rank in ["R1n6", "R1n1p4", "R1n1N4", "R1P1P1r2", "C1b6", "C1P1p4", "CPPPr4"] {
            assert!(along(rank).is_empty(), "{rank}");
        }
        // A chariot does aim at the general through two pieces, but not three.
        assert_eq!(aims("3k5/9/9/3P5/3P5/9/9/9/9/3R1K3").len(), 1);
        assert!(aims("3k5/9/3P5/3P5/3P5/9/9/9/9/3R1K3").is_empty());
    }

    #[test]
    fn an_aim_is_its_line_and_the_pieces_up_to_its_furthest_target() {
        let pin = along("R1n1c4");
        for same in ["Rn6c", "4c1n1R", "R1n1c1r2"] {
            assert_eq!(along(same), pin, "{same}");
        }
        for other in ["R1c1n4", "R1N1c4", "C1n1c4"] {
            assert_ne!(along(other), pin, "{other}");
        }
        assert_ne!(along("C1n1c1r2"), along("C1n1c4"));
        assert_eq!(
            aims("3k5/9/9/9/c8/9/n8/9/R8/5K3"),
            [pin[0] + usize::from(GROUPS) * usize::from(CLASS_COUNT)]
        );
    }
}
