//! The net's inputs for how much an aim matters: where a piece that aims at the general stands, and
//! how well the pieces in an aim at a horse, cannon or chariot are defended.

use chuhe_core::board::Color;
use chuhe_core::board::rays::{IS_CANNON, Met, OWNERS};
use chuhe_core::board::roster::holds;
use chuhe_core::cpu::Cpu;
use chuhe_core::lanes::{Lanes, half, unrolled};

use super::aims::{CLASS_COUNT, GENERAL, HORSE, classes};
use super::features::{Rows, Scene, Span};
use super::material::MATERIAL;
use super::posts::folded;

/// By the target's kind and the class of the piece before it: for a cannon's second piece, its third,
/// and a chariot's second.
const LAYOUTS: u8 = 3 * 3 * CLASS_COUNT;
/// Whether the aiming piece is defended, and one of six cases. For a layout, those are the support of
/// the piece before the target and whether the target is defended. For an aim at the general, which
/// has a group for each post instead, they are the aiming kind and the general's place on the ray.
const STATES: u8 = 12;
pub(super) const TIES: Span = MATERIAL.then((LAYOUTS as usize + 50) * STATES as usize);

#[inline(always)]
pub(super) fn find<C: Cpu>(cpu: C, scene: &Scene<C>, rays: &[Met<C>; 3]) -> Rows<1> {
    let &Scene { position, lineup, attacks, .. } = scene;
    let (is_cannon, [first, second, third]) = (Lanes::new(cpu, IS_CANNON), classes(cpu, rays));
    let is_far = is_cannon & third.at_least(HORSE);
    let (target, before) = (is_far.choose(third, second), is_far.choose(second, first));
    let layout = is_cannon.choose(is_far & 3, 6) + target.saturating_sub(HORSE);
    let layout = layout.look_up(half!(n => n as u8 * CLASS_COUNT)) + before;

    let own = Lanes::new(cpu, [position.of_color(Color::Red), position.of_color(Color::Black)]);
    let (defended, backed) = (own & attacks.all, own & (attacks.twice | attacks.cheaply));
    let (defended, backed) = (defended | defended.swapped(), backed | backed.swapped());
    let [before, beyond] =
        unrolled!(n in [0, 1] => is_far.choose(rays[n + 1].points, rays[n].points));
    let support = (holds(defended, before) & 1) + (holds(backed, before) & 1);
    let case = support + (holds(defended, beyond) & 3);

    let place = second.equals(GENERAL) & 1 | third.equals(GENERAL) & 2;
    let sees_general = first.max(second).max(third).equals(GENERAL);
    let group = sees_general.choose(folded(lineup).at(OWNERS) + LAYOUTS, layout);
    let case = sees_general.choose(place + (!is_cannon & 3), case);
    let state = case + case + (scene.is_defended.at(OWNERS) & 1);
    TIES.rows(position, sees_general | target.at_least(HORSE), (STATES, group), state)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Features;

    /// The group, the case and whether the aiming piece is defended, for Red.
    fn ties(board: &str) -> Vec<[u8; 3]> {
        let [rows, _] = Features::of(&format!("{board} w").parse().unwrap()).within(TIES);
        let states = usize::from(STATES);
        rows.iter().map(|row| [row / states, row % states / 2, row % 2].map(|n| n as u8)).collect()
    }

    #[test]
    fn a_pin_shows_what_is_defended() {
        let (chariot_on_cannon, horse) = (7 * CLASS_COUNT, HORSE);
        for (board, case, is_defended) in [
            ("3k5/9/9/9/R1n1c4/9/9/9/9/5K3", 0, 0),
            ("3k5/9/9/9/R1n1c4/P8/9/9/9/5K3", 0, 1),
            ("2rk5/9/9/9/R1n1c4/9/9/9/9/5K3", 1, 0),
            ("3k5/9/9/2p6/R1n1c4/9/9/9/9/5K3", 2, 0),
            ("3k5/9/9/4p4/R1n1c4/9/9/9/9/5K3", 3, 0),
        ] {
            assert_eq!(ties(board), [[chariot_on_cannon + horse, case, is_defended]], "{board}");
        }
    }

    #[test]
    fn a_cannons_furthest_target_counts() {
        let far_chariot = 5 * CLASS_COUNT;
        assert_eq!(ties("3k5/9/9/9/C1P1n1r2/9/9/9/9/5K3"), [[far_chariot + HORSE, 1, 0]]);
        assert!(ties("3k5/9/9/9/C1n6/9/9/9/9/5K3").is_empty());
    }

    #[test]
    fn an_aim_at_the_general_goes_by_the_post() {
        let e4 = LAYOUTS + 24;
        assert_eq!(ties("4k4/9/9/9/9/4C4/9/9/9/5K3"), [[e4, 0, 0]]);
        assert_eq!(ties("4k4/4a4/4b4/9/9/4C4/9/9/9/5K3"), [[e4, 2, 0]]);
        assert_eq!(ties("4k4/4a4/9/9/9/4R4/9/9/9/5K3"), [[e4, 4, 0]]);
    }
}
