//! Random positions, for checking move generators.

use rand::prelude::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::{Color, Kind, Piece, Position, Setup, tables};

impl Position {
    /// From a game of random moves.
    #[doc(hidden)]
    pub fn played_at_random(rng: &mut impl Rng) -> Self {
        (0..rng.random_range(0..150)).fold(Self::default(), |position, _| position.moved_on(rng))
    }

    /// Pieces strewn mostly over the middle files, which is rich in checks and pins.
    #[doc(hidden)]
    pub fn scattered(rng: &mut impl Rng) -> Self {
        loop {
            let mut setup = Setup::default();
            setup.turn = Color::ALL[rng.random_range(0..2)];
            for kind in Kind::ALL {
                for piece in Color::ALL.map(|color| Piece::new(color, kind)) {
                    let most = kind.starting_count();
                    for _ in 0..rng.random_range(0..=most + 1).min(most) {
                        let central = rng.random_bool(0.6);
                        let points = tables::reachable(piece).into_iter();
                        let points = points.filter(|it| !central || (2..7).contains(&it.file()));
                        setup.put(points.choose(rng).expect("each has a point there"), Some(piece));
                    }
                }
            }
            if let Ok(position) = Self::try_from(&setup) {
                return position;
            }
        }
    }

    /// Of either kind. Any check was given by a move, as other engines may assume.
    #[doc(hidden)]
    pub fn random(rng: &mut impl Rng) -> Self {
        if rng.random_ratio(1, 3) {
            return Self::played_at_random(rng);
        }
        loop {
            let position = Self::scattered(rng);
            if !position.in_check() {
                return position.moved_on(rng);
            }
        }
    }

    fn moved_on(self, rng: &mut impl Rng) -> Self {
        self.legal_moves().choose(rng).map(|&mv| self.after(mv)).unwrap_or(self)
    }
}
