//! Random endings over all plausible material, from which a net learns which trades win.

use chuhe_core::board::Kind::{self, *};
use chuhe_core::board::{Bitboard, Color, Piece, Position, Setup, Square, tables};
use chuhe_engine::Material;
use rand::RngExt;
use rand::prelude::{IndexedRandom, IteratorRandom, StdRng};

/// The numbers of attackers of the stronger side and of the other. Simple endings come most
/// often, since the rest turn into them.
const ARMIES: [(usize, usize); 13] = [
    (1, 0),
    (2, 0),
    (2, 0),
    (3, 0),
    (1, 1),
    (2, 1),
    (2, 1),
    (2, 1),
    (3, 1),
    (3, 1),
    (2, 2),
    (3, 2),
    (4, 3),
];
const ATTACKERS: [Kind; 9] =
    [Soldier, Soldier, Soldier, Horse, Horse, Cannon, Cannon, Chariot, Chariot];
/// Guards of one kind. Those that defend are more often whole than not.
const GUARD_COUNTS: [usize; 6] = [0, 1, 1, 2, 2, 2];
/// How often a side's general and guards stand as they do in games, rather than anywhere.
const ORDERLY_SHARE: f64 = 0.6;

/// `None` if the pieces fell illegally.
pub fn scattered(rng: &mut StdRng) -> Option<Position> {
    let mut setup = Setup::default();
    setup.turn = *Color::ALL.choose(rng)?;
    let (&stronger, &(many, few)) = Color::ALL.choose(rng).zip(ARMIES.choose(rng))?;
    for (color, attackers) in [(stronger, many), (!stronger, few)] {
        let mut kinds = vec![General];
        for guard in [Advisor, Elephant] {
            kinds.extend(vec![guard; *GUARD_COUNTS.choose(rng)?]);
        }
        kinds.extend((0..attackers).filter_map(|_| ATTACKERS.choose(rng)));
        place(&mut setup, color, kinds, rng)?;
    }
    Position::try_from(&setup).ok()
}

/// The same with given material.
pub fn of_material(material: Material, rng: &mut StdRng) -> Option<Position> {
    let mut setup = Setup::default();
    setup.turn = *Color::ALL.choose(rng)?;
    for color in Color::ALL {
        let kinds = [General, Advisor, Elephant, Soldier, Horse, Cannon, Chariot];
        let each =
            kinds.into_iter().flat_map(|kind| vec![kind; material.count(color, kind).into()]);
        place(&mut setup, color, each.collect(), rng)?;
    }
    Position::try_from(&setup).ok()
}

fn place(setup: &mut Setup, color: Color, kinds: Vec<Kind>, rng: &mut StdRng) -> Option<()> {
    let orderly = rng.random_bool(ORDERLY_SHARE);
    for piece in kinds.into_iter().map(|kind| Piece::new(color, kind)) {
        let points = if orderly { usual_points(piece) } else { tables::reachable(piece) };
        let free = points.into_iter().filter(|&point| setup.piece_at(point).is_none());
        setup.put(free.choose(rng)?, Some(piece));
    }
    Some(())
}

/// Where a piece stands while its side keeps order. A soldier that has gone deep is spent.
fn usual_points(piece: Piece) -> Bitboard {
    let ranks = match piece.kind() {
        General => 0..=0,
        Advisor => 0..=1,
        Soldier => 3..=6,
        _ => 0..=9,
    };
    let own_rank = |point: Square| match piece.color() {
        Color::Red => point.rank(),
        Color::Black => point.flipped().rank(),
    };
    let usual = tables::reachable(piece).into_iter().filter(|&at| ranks.contains(&own_rank(at)));
    usual.fold(Bitboard::EMPTY, |all, point| all | Bitboard::of(point))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::seeded;

    #[test]
    fn every_pairing_of_two_attackers_against_one_comes_up() {
        let mut rng = seeded([3; 3]);
        let army = |ending: &Position, color| {
            [Soldier, Horse, Cannon, Chariot].map(|kind| ending.pieces(color, kind).len())
        };
        let pairings: HashSet<_> = (0..10_000)
            .filter_map(|_| scattered(&mut rng))
            .map(|ending| Color::ALL.map(|color| army(&ending, color)))
            .filter(|armies| armies.map(|army| army.iter().sum::<u32>()) == [2, 1])
            .collect();
        assert_eq!(pairings.len(), 10 * 4);
    }
}
