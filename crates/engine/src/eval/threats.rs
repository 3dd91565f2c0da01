//! The net's inputs for what attacks what, which piece placements alone teach only slowly.

use chuhe_core::board::Kind;
use chuhe_core::board::roster::by_kind;
use chuhe_core::cpu::Cpu;
use chuhe_core::lanes::{Lanes, half};

use super::features::{APPROACHES, MAX_ESCAPES, Rows, Scene, Span};

/// An attacked piece's least attacker, and whether it is defended.
const CASES: u8 = 2 * Kind::ALL.len() as u8;
/// A general's free steps, and which of three kinds can check it safely.
const EXPOSURES: u8 = (MAX_ESCAPES + 1) * APPROACHES;

/// By kind, the cases of an attacked piece. The general, who is last, has his exposure instead.
pub(super) const THREATS: Span =
    Span::PLACEMENTS.then(Kind::General.index() * CASES as usize + EXPOSURES as usize);

/// Also says whether the side to move has a chariot, horse or cannon that is attacked while it is
/// undefended, or by a cheaper piece.
#[inline(always)]
pub(super) fn find<C: Cpu>(cpu: C, scene: &Scene<C>) -> (Rows<1>, bool) {
    let &Scene { position, lineup, is_attacked, is_defended, .. } = scene;
    let mut attacker = Lanes::new(cpu, 0);
    for (digit, points) in scene.attacks.least_attackers().into_iter().enumerate() {
        attacker = attacker | lineup.is_on(points.swapped()) & 1u8 << digit;
    }
    let exposure =
        scene.escapes.min(MAX_ESCAPES).look_up(half!(n => n as u8 * APPROACHES)) + scene.approaches;
    let is_general = Lanes::new(cpu, by_kind!(General => 255, _ => 0));
    let case = is_general.choose(exposure, attacker + attacker + (is_defended & 1));
    let kinds = Lanes::new(cpu, by_kind!(kind => kind));

    // Horses and cannons are worth about the same.
    let is_dear = attacker.at_least(by_kind!(Chariot => Chariot, _ => Horse));
    let hangs =
        is_attacked & !(is_defended & is_dear) & by_kind!(Horse | Cannon | Chariot => 255, _ => 0);
    let hangs = (hangs.bits() >> (16 * position.turn().index())) as u16 != 0;
    (THREATS.rows(position, is_attacked | is_general, (CASES, kinds), case), hangs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Features;

    fn threats(fen: &str) -> Vec<usize> {
        Features::of(&fen.parse().unwrap())
            .within(THREATS)
            .into_iter()
            .enumerate()
            .flat_map(|(side, rows)| rows.into_iter().map(move |row| 116 * side + row))
            .collect()
    }

    #[test]
    fn at_the_start_each_horse_is_under_a_cannon_and_defended() {
        let (one_flight, horse) = (84 + 8, 2 * (3 * 7 + 4) + 1);
        let ours = [horse, horse, one_flight];
        assert_eq!(threats(chuhe_core::board::START_FEN), [ours, ours.map(|n| 116 + n)].concat());
    }

    #[test]
    fn a_major_hangs_if_it_is_loose_or_its_attacker_is_cheaper() {
        for (fen, expected) in [
            ("3k5/9/9/2c6/9/9/9/2R6/9/4K4 b", true),
            ("3k5/9/9/2c6/9/9/9/2R6/9/4K4 w", false),
            ("3k5/9/9/r1c6/9/9/9/2R6/9/4K4 b", false),
            ("3k5/9/9/r1cP5/9/9/9/9/9/4K4 b", true),
            ("3k5/9/9/2p6/9/9/9/2R6/9/4K4 b", false),
        ] {
            assert_eq!(Features::of(&fen.parse().unwrap()).hangs, expected, "{fen}");
        }
    }

    #[test]
    fn the_least_attacker_counts_and_so_does_a_safe_check() {
        // A soldier and the chariot attack Black's loose cannon, and the chariot can check.
        let (two_flights, chariot_checks, cannon) = (84 + 16, 4, 2 * (4 * 7));
        let expected = [cannon, two_flights + chariot_checks, 116 + 84 + 24];
        assert_eq!(threats("3k5/9/9/1Pc6/9/9/9/2R6/9/4K4 b"), expected);
    }
}
