//! Counting the replies to every move, mostly without making it.
//!
//! The replies are counted once, as if the side to move had passed. A move that captures nothing and
//! changes no threat to the other general, or to a point that he can step to, leaves every pin as it
//! is. Then it can only open or close the ways of a few pieces, and only those are counted again.

use super::tables::{Lines, origins, path};
use super::{Bitboard, Color, Kind, Move, MoveList, MoveSink, Piece, Position, Safety, Square};

/// A replying piece whose moves depend on what stands in its way.
#[derive(Clone, Copy)]
struct Watcher {
    point: Square,
    /// Where it may land, whatever it reaches.
    allowed: Bitboard,
    /// The points that decide what it reaches.
    ways: Bitboard,
    moves: i32,
}

/// The kinds of watchers, by the index in [`Counter::watchers`].
const CHARIOT: usize = 0;
const CANNON: usize = 1;
const HORSE: usize = 2;
const ELEPHANT: usize = 3;

impl Watcher {
    const ABSENT: Self =
        Self { point: Square::A0, allowed: Bitboard::EMPTY, ways: Bitboard::EMPTY, moves: 0 };

    #[inline(always)]
    fn count<const KIND: usize>(&self, lines: &Lines, occupied: Bitboard) -> i32 {
        let reach = match KIND {
            CHARIOT => lines.chariot(self.point),
            CANNON => lines.cannon(self.point, occupied),
            HORSE => lines.horse(self.point),
            _ => lines.elephant(self.point),
        };
        (reach & self.allowed).len() as i32
    }

    #[inline(always)]
    fn among<const KIND: usize>(self, lines: &Lines, occupied: Bitboard) -> Self {
        let own = Bitboard::of(self.point);
        let (beside, ahead) = (own.left() | own.right(), |it: Bitboard| {
            it.forward(Color::Red) | it.forward(Color::Black)
        });
        let ways = match KIND {
            CHARIOT => lines.chariot(self.point),
            CANNON => lines.chariot(self.point) | lines.behind_screens(self.point),
            HORSE => beside | ahead(own),
            _ => ahead(beside),
        };
        Self { ways, moves: self.count::<KIND>(lines, occupied), ..self }
    }
}

struct Counter<'a> {
    position: &'a Position,
    /// The other general, and the points that he could step to if they were safe.
    general: Square,
    steps: Bitboard,
    /// The replies to a pass.
    replies: i32,
    watchers: [[Watcher; 2]; 4],
    /// The ways of them all.
    ways: Bitboard,
    /// Points that change a threat by being left, and by being landed on. Captures are among those.
    tied: Bitboard,
    touchy: Bitboard,
    /// Where a chariot or cannon, a horse and a soldier would be aimed at the general or a step.
    aims: [Bitboard; 3],
    /// The moves that have to be made.
    hard: MoveList,
    total: i32,
}

impl Position {
    /// The same as the sum of [`count_moves`](Self::count_moves) after each legal move.
    #[inline(always)]
    pub(super) fn count_two_plies(&self) -> u32 {
        let mut counter = Counter::new(self);
        self.generate(&self.safety(), Bitboard::FULL, &mut counter);
        let mut total = counter.total as u32;
        for &mv in &counter.hard {
            total += self.after(mv).count_moves();
        }
        total
    }
}

impl<'a> Counter<'a> {
    #[inline(always)]
    fn new(position: &'a Position) -> Self {
        let (us, them) = (position.turn(), !position.turn());
        let (general, theirs) = (position.general(them), position.of_color(them));
        let mut passed = position.clone();
        passed.pass();
        let mut counter = Self {
            position,
            general,
            steps: origins(Piece::RedGeneral, general).without(theirs),
            replies: passed.count_moves() as i32,
            watchers: [[Watcher::ABSENT; 2]; 4],
            ways: Bitboard::EMPTY,
            tied: Bitboard::EMPTY,
            touchy: theirs,
            aims: [Bitboard::EMPTY; 3],
            hard: MoveList::new(),
            total: 0,
        };
        let safety = passed.safety();
        counter.watch::<CHARIOT>(&passed, &safety, Kind::Chariot);
        counter.watch::<CANNON>(&passed, &safety, Kind::Cannon);
        counter.watch::<HORSE>(&passed, &safety, Kind::Horse);
        counter.watch::<ELEPHANT>(&passed, &safety, Kind::Elephant);
        let occupied = position.occupied() ^ Bitboard::of(general);
        for target in counter.steps | Bitboard::of(general) {
            counter.aims[0] |= origins(Piece::RedChariot, target);
            counter.aims[1] |= origins(Piece::RedHorse, target);
            counter.aims[2] |= origins(Piece::new(us, Kind::Soldier), target);
            // A step is only hit or not. The general also has pins, and a cannon that lacks its screen.
            let slack = i32::from(target == general);
            for origin in position.aimed_at_general(us, target) {
                let path = path(origin, target);
                let surplus =
                    (path & occupied).len() as i32 - position.screens_needed(origin) as i32;
                let only_if = |holds, points| if holds { points } else { Bitboard::EMPTY };
                counter.tied |= only_if(surplus <= 1 + slack, path)
                    | only_if(surplus <= slack, Bitboard::of(origin));
                counter.touchy |= only_if(surplus <= slack, path);
            }
        }
        counter
    }

    #[inline(always)]
    fn watch<const KIND: usize>(&mut self, passed: &Position, safety: &Safety, kind: Kind) {
        let them = passed.turn();
        for (watcher, point) in self.watchers[KIND].iter_mut().zip(passed.pieces(them, kind)) {
            let landings = if safety.tied.contains(point) {
                passed.safe_landings(them, point)
            } else {
                safety.landings
            };
            let allowed = landings.without(passed.of_color(them));
            *watcher = Watcher { point, allowed, ..Watcher::ABSENT }
                .among::<KIND>(passed.lines(), passed.occupied());
            self.ways |= watcher.ways;
        }
    }

    /// Those of a piece's targets from which it would bear on the general or a step.
    #[inline(always)]
    fn threatening(&self, piece: Piece, from: Square, targets: Bitboard) -> Bitboard {
        let (alike, aims) = match piece.kind() {
            Kind::Advisor | Kind::Elephant => return Bitboard::EMPTY,
            Kind::Soldier => return targets & self.aims[2],
            Kind::Horse => return targets & self.aims[1],
            _ => (Piece::RedChariot, self.aims[0]),
        };
        let occupied = self.position.occupied() ^ Bitboard::of(from) ^ Bitboard::of(self.general);
        let (screens, mut found) = (u32::from(piece.kind() == Kind::Cannon), Bitboard::EMPTY);
        for to in targets & aims {
            for target in (self.steps | Bitboard::of(self.general)) & origins(alike, to) {
                let between = (path(to, target) & occupied).len();
                if between == screens || target == self.general && between <= screens + 1 {
                    found |= Bitboard::of(to);
                }
            }
        }
        found
    }

    /// How many more replies two watchers have, over all the moves from a point.
    #[inline(always)]
    fn gain<const KIND: usize>(&self, lines: &mut Lines, from: Square, targets: Bitboard) -> i32 {
        let (mut gain, occupied) = (0, self.position.occupied() ^ Bitboard::of(from));
        for before in &self.watchers[KIND] {
            if (before.ways & (targets | Bitboard::of(from))).is_empty() {
                continue;
            }
            let watcher = if before.ways.contains(from) {
                before.among::<KIND>(lines, occupied)
            } else {
                *before
            };
            gain += (watcher.moves - before.moves) * targets.len() as i32;
            for to in targets & watcher.ways {
                lines.fill(to);
                gain += watcher.count::<KIND>(lines, occupied | Bitboard::of(to)) - watcher.moves;
                lines.clear(to);
            }
        }
        gain
    }
}

impl MoveSink for Counter<'_> {
    #[inline(always)]
    fn add(&mut self, piece: Piece, mv: Move) {
        self.add_piece(piece, mv.from(), Bitboard::of(mv.to()));
    }

    #[inline(always)]
    fn add_piece(&mut self, piece: Piece, from: Square, targets: Bitboard) {
        let mut easy =
            if self.tied.contains(from) { Bitboard::EMPTY } else { targets.without(self.touchy) };
        easy = easy.without(self.threatening(piece, from, easy));
        self.hard.add_piece(piece, from, targets ^ easy);
        self.total += self.replies * easy.len() as i32;
        if (self.ways & (easy | Bitboard::of(from))).any() {
            let mut lines = *self.position.lines();
            lines.clear(from);
            self.total += self.gain::<CHARIOT>(&mut lines, from, easy)
                + self.gain::<CANNON>(&mut lines, from, easy)
                + self.gain::<HORSE>(&mut lines, from, easy)
                + self.gain::<ELEPHANT>(&mut lines, from, easy);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::board::testing::{any_position, seeded};

    proptest! {
        #![proptest_config(seeded(5000))]

        #[test]
        fn the_count_is_that_of_making_each_move(position in any_position()) {
            let plain = position.legal_moves().iter().map(|&mv| position.after(mv).count_moves()).sum::<u32>();
            prop_assert_eq!(position.count_two_plies(), plain);
        }
    }
}
