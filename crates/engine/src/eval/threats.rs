//! The net's inputs for what attacks what, which piece placements alone teach only slowly.

use chuhe_core::board::{Attacks, Color, Kind, Packed, Position};

use super::Traits;

const KINDS: usize = Kind::ALL.len();
/// By the victim, which is no general, its least attacker, and whether it is defended.
const ATTACKED: usize = (KINDS - 1) * KINDS * 2;
/// A general's free steps count up to this.
const MAX_FLIGHTS: usize = 3;
/// By the general's free steps, and which of three kinds can check it safely.
const EXPOSURES: usize = (MAX_FLIGHTS + 1) << 3;
const PER_SIDE: usize = ATTACKED + EXPOSURES;

/// An attacked piece, or how exposed a general is. Net files depend on the numbering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threat(u8);

impl Threat {
    pub const COUNT: usize = 2 * PER_SIDE;

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Whether a chariot, horse or cannon of the side to move is attacked while undefended, or by
    /// a cheaper piece.
    #[inline(always)]
    pub fn hangs_own_major(self) -> bool {
        /// By kind: horses and cannons are worth about the same.
        const CLASSES: [u8; KINDS] = [0, 0, 0, 1, 1, 2, 3];
        static HANGS: [bool; 256] = {
            let (mut hangs, mut n) = ([false; 256], 0);
            while n < ATTACKED {
                let (victim, attacker) = (CLASSES[n / 2 / KINDS], CLASSES[n / 2 % KINDS]);
                hangs[n] = victim > 0 && (n % 2 == 0 || attacker < victim);
                n += 1;
            }
            hangs
        };
        HANGS[self.index()]
    }
}

/// Finds the threats in a position. Those to the side to move are numbered first.
pub struct Threats<'a> {
    position: &'a Position,
    by_color: [Attacks; 2],
}

impl<'a> Threats<'a> {
    #[inline(always)]
    pub fn new(position: &'a Position) -> Self {
        let by_color = [Attacks::of(position, Color::Red), Attacks::of(position, Color::Black)];
        Self { position, by_color }
    }

    #[inline(always)]
    pub fn traits(&self) -> Traits {
        Traits::new(self.position, &self.by_color)
    }

    /// Visits both generals' exposures, and then the attacked pieces.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(Threat)) {
        visit(self.exposure(Color::Red));
        visit(self.exposure(Color::Black));
        self.each_attacked(visit);
    }

    #[inline(always)]
    fn each_attacked(&self, mut visit: impl FnMut(Threat)) {
        let [red, black] = &self.by_color;
        let (position, is_red) = (self.position, Packed::of(self.position.of_color(Color::Red)));
        let by_victim = |if_red, if_black| is_red & if_red | !is_red & if_black;
        let (on_red, on_black) = (black.least_attackers(), red.least_attackers());
        // The binary digits of twice the least attacker, plus 1 if the victim is defended.
        let digits: [[u64; 2]; 4] = [
            by_victim(red.all, black.all).words(),
            by_victim(on_red[0], on_black[0]).words(),
            by_victim(on_red[1], on_black[1]).words(),
            by_victim(on_red[2], on_black[2]).words(),
        ];
        let attacked = by_victim(black.all, red.all).points();
        for square in (attacked & position.occupied()).without(position.of_kind(Kind::General)) {
            let victim = position.piece_at(square).expect("the point is occupied");
            let mut n = 0;
            for digit in digits.iter().rev() {
                n = 2 * n + (digit[square.index() / 64] >> (square.index() % 64) & 1) as usize;
            }
            visit(self.number(victim.color(), 2 * KINDS * victim.kind().index() + n));
        }
    }

    #[inline(always)]
    fn exposure(&self, color: Color) -> Threat {
        let (position, (defence, attack)) = (self.position, self.sides(color));
        let flights =
            defence.by(Kind::General) & !Packed::of(position.of_color(color)) & !attack.all;
        let mut exposure = flights.count().min(MAX_FLIGHTS);
        for points in attack.checks(position, color) {
            exposure = 2 * exposure + usize::from((points & !defence.all).any());
        }
        self.number(color, ATTACKED + exposure)
    }

    #[inline(always)]
    fn sides(&self, color: Color) -> (&Attacks, &Attacks) {
        (&self.by_color[color.index()], &self.by_color[(!color).index()])
    }

    #[inline(always)]
    fn number(&self, threatened: Color, n: usize) -> Threat {
        Threat((PER_SIDE * usize::from(threatened != self.position.turn()) + n) as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn threats(fen: &str) -> Vec<usize> {
        let mut all = Vec::new();
        Threats::new(&fen.parse().unwrap()).each(|threat| all.push(threat.index()));
        all.sort();
        all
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
            let mut hangs = false;
            Threats::new(&fen.parse().unwrap()).each(|threat| hangs |= threat.hangs_own_major());
            assert_eq!(hangs, expected, "{fen}");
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
