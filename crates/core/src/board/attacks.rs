//! The points that each side's pieces bear on.

use super::roster::{KINDS, Lineup, lane};
use super::sights::{Sights, TARGETS};
use super::tables::reachable;
use super::{Bitboard, Color, Kind, Piece, Position, Square};
use crate::cpu::Cpu;
use crate::lanes::{Lanes, unrolled};

const HORSE: usize = lane(Kind::Horse);
const CANNON: usize = lane(Kind::Cannon);
const CHARIOT: usize = lane(Kind::Chariot);
const GENERAL: usize = lane(Kind::General);

/// Where each side could capture, if an opposing piece stood there. Pins are ignored.
pub struct Attacks<C> {
    by_kind: [Lanes<C>; Kind::ALL.len()],
    pub all: Lanes<C>,
    /// The points that two kinds attack, or both horses, cannons or chariots.
    pub twice: Lanes<C>,
    /// The points that soldiers and guards attack.
    pub cheaply: Lanes<C>,
    /// By lane, where a target, which is a horse, cannon, chariot or general, can move without a screen.
    steps: [Lanes<C>; TARGETS],
    ahead: [Lanes<C>; TARGETS - 1],
    /// By lane, the points from which a chariot, a cannon and a horse would aim at a target.
    origins: [[Lanes<C>; 3]; TARGETS],
}

impl<C: Cpu> Attacks<C> {
    #[inline(always)]
    pub fn new(cpu: C, position: &Position, lineup: &Lineup<C>) -> Self {
        let Sights { origins, leaps, ahead, general, soldiers, advisors } =
            Sights::new(cpu, lineup);
        let elephants =
            [elephant_leaps(position, Color::Red), elephant_leaps(position, Color::Black)];
        let elephants = Lanes::new(cpu, elephants);
        let runs = unrolled!(n in [CHARIOT, CHARIOT + 1] => origins[n][0]);
        let shots = unrolled!(n in [CANNON, CANNON + 1] => origins[n][1]);
        let (horses, cannons, chariots) =
            (leaps[0] | leaps[1], shots[0] | shots[1], runs[0] | runs[1]);
        let by_kind = [soldiers, advisors, elephants, horses, cannons, chariots, general];

        let mut all = soldiers;
        let mut twice = leaps[0] & leaps[1] | shots[0] & shots[1] | runs[0] & runs[1];
        unrolled!(n in [1, 2, 3, 4, 5, 6] => (all, twice) = (all | by_kind[n], twice | all & by_kind[n]));

        let open =
            !Lanes::new(cpu, [position.of_color(Color::Red), position.of_color(Color::Black)]);
        let steps = unrolled!(lane in [0, 1, 2, 3, 4, 5, 6] => open & match KINDS[lane] {
            Kind::Horse => leaps[lane % 2],
            Kind::Cannon => origins[lane][0] & open.swapped(),
            Kind::Chariot => origins[lane][0],
            _ => general,
        });
        Self {
            by_kind,
            all,
            twice,
            cheaply: soldiers | advisors | elephants,
            steps,
            ahead,
            origins,
        }
    }

    /// Where the first or second of each side's horses, cannons or chariots can move without a screen.
    #[inline(always)]
    pub fn steps(&self, lane: usize) -> Lanes<C> {
        self.steps[lane]
    }

    /// For each attacked point, the index of the least valuable kind that attacks it: one set for
    /// each binary digit, the lowest first.
    #[inline(always)]
    pub fn least_attackers(&self) -> [Lanes<C>; 3] {
        let [soldier, advisor, elephant, horse, cannon, chariot, _] = self.by_kind;
        [
            !soldier & (advisor | !elephant & (horse | !cannon & chariot)),
            !(soldier | advisor) & (elephant | horse | !(cannon | chariot)),
            !(soldier | advisor | elephant | horse),
        ]
    }

    /// The points where a horse, cannon or chariot is not simply lost: no cheap piece of the other
    /// side attacks them, and nor does any unless a second piece of its own side does.
    #[inline(always)]
    fn safe(&self) -> Lanes<C> {
        !(self.cheaply.swapped() | self.all.swapped() & !self.twice)
    }

    /// How many safe steps each target has.
    #[inline(always)]
    pub fn escapes(&self) -> Lanes<C> {
        let safe = self.safe();
        Lanes::sums(unrolled!(lane in [0, 1, 2, 3, 4, 5, 6, 7] => match lane {
            TARGETS => Lanes::new(safe.cpu(), 0),
            GENERAL => (self.steps[GENERAL] & !self.all.swapped()).count_ones(),
            _ => (self.steps[lane % TARGETS] & safe).count_ones(),
        }))
    }

    /// How many of those lead forward, for all but the general.
    #[inline(always)]
    pub fn advances(&self) -> Lanes<C> {
        let safe = self.safe();
        Lanes::sums(unrolled!(lane in [0, 1, 2, 3, 4, 5, 6, 7] => match lane {
            GENERAL.. => Lanes::new(safe.cpu(), 0),
            _ => (self.steps[lane % GENERAL] & safe & self.ahead[lane % GENERAL]).count_ones(),
        }))
    }

    /// For each target, 4, 2 and 1 for whether the other side has a safe step after which a chariot,
    /// a cannon and a horse would aim at it. A check must come from a point that is not attacked at
    /// all. A horse's leg may be blocked there, and a cannon may have been its own screen.
    #[inline(always)]
    pub fn approaches(&self) -> Lanes<C> {
        let safe = self.safe().swapped();
        let [chariot, cannon, horse] = unrolled!(n in [0, 1, 2] => {
            let first = [CHARIOT, CANNON, HORSE][n];
            let steps = (self.steps[first] | self.steps[first + 1]).swapped();
            !Lanes::are_empty(unrolled!(lane in [0, 1, 2, 3, 4, 5, 6, 7] => match lane {
                TARGETS => Lanes::new(safe.cpu(), 0),
                GENERAL => steps & !self.all & self.origins[GENERAL][n],
                _ => steps & safe & self.origins[lane % TARGETS][n],
            }))
        });
        chariot & 4 | cannon & 2 | horse & 1
    }
}

/// Elephants stay at home, where both can leap at once within 64 bits.
#[inline(always)]
fn elephant_leaps(position: &Position, color: Color) -> Bitboard {
    let offset = (Square::COUNT - 64) * color.index();
    let home = |points: Bitboard| (points.bits() >> offset) as u64;
    let (elephants, empty) =
        (home(position.pieces(color, Kind::Elephant)), home(!position.occupied()));
    let mut leaps = 0;
    for diagonal in [8, 10] {
        leaps |= (elephants << diagonal & empty) << diagonal;
        leaps |= (elephants >> diagonal & empty) >> diagonal;
    }
    // No leap that wraps round the board's edge ends on an elephant's point.
    Bitboard::from_bits(u128::from(leaps) << offset) & reachable(Piece::new(color, Kind::Elephant))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::board::roster::Roster;
    use crate::board::tables::origins;
    use crate::board::testing::{any_position, seeded};
    use crate::cpu::Baseline;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn a_kind_attacks_the_points_that_one_of_its_pieces_hits(position in any_position()) {
            let attacks = Attacks::new(Baseline, &position, &Lineup::new(Baseline, &position, Roster::of(&position)));
            for color in Color::ALL {
                let points = |sets: Lanes<_>| Bitboard::from_bits(u128::from_le_bytes(sets.halves()[color.index()]));
                let has = |sets, target| (points(sets) & Bitboard::of(target)).any();
                for (kind, target) in Kind::ALL.into_iter().flat_map(|k| Square::all().map(move |s| (k, s))) {
                    let aimed = origins(Piece::new(color, kind), target) & position.pieces(color, kind);
                    let hit = position.any_hits(aimed, target, position.occupied());
                    prop_assert_eq!(has(attacks.by_kind[kind.index()], target), hit, "{:?} {}", kind, target);
                }
                for target in points(attacks.twice) {
                    let hits = |from| {
                        let aims = origins(position.piece_at(from).unwrap(), target) & Bitboard::of(from);
                        position.any_hits(aims, target, position.occupied())
                    };
                    prop_assert!(position.of_color(color).into_iter().filter(|&from| hits(from)).count() > 1);
                }
                for target in points(attacks.all) {
                    let least = attacks.by_kind.iter().position(|&sets| has(sets, target));
                    let digits = attacks.least_attackers().map(|sets| usize::from(has(sets, target)));
                    prop_assert_eq!(Some(digits[0] + 2 * digits[1] + 4 * digits[2]), least);
                }
            }
        }
    }
}
