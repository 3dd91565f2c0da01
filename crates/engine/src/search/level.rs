//! Playing below full strength.
//!
//! A level looks a fixed number of plies ahead and then misjudges its few best moves a little. So
//! it overlooks what lies deeper, as people do, but never picks a move that it sees to be ruinous.

use std::fmt;
use std::str::FromStr;

use chuhe_core::board::Move;
use chuhe_core::rules::Game;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};

use super::{Control, Engine, Limits, Line};

/// How well the engine plays, from 0 to 20. It parses from its number, `easy`, `normal` or `hard`.
///
/// ```
/// use chuhe::{Control, Engine, Game, Level, Limits};
///
/// let (game, limits) = (Game::default(), Limits::for_nodes(100_000));
/// let line = Engine::new().choose(&game, Level::EASY, &limits, &Control::new(), 7).unwrap();
/// assert!(game.position().is_legal(line.moves[0]) && line.depth == 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// What holds a level back. Nothing here depends on the machine's speed.
#[derive(Clone, Copy)]
struct Skill {
    depth: u32,
    /// How many of the best moves it considers.
    candidates: usize,
    /// The most by which it overrates one, in points.
    blur: i32,
}

/// The fields of [`Skill`] for levels 1 to 19.
#[rustfmt::skip]
const SKILLS: [(u32, usize, i32); 19] = [
    (1, 12, 400), (1, 10, 320), (1, 8, 250), (2, 8, 220), (2, 6, 180),
    (3, 6, 160), (3, 5, 135), (4, 5, 115), (4, 4, 95), (5, 4, 80),
    (5, 4, 65), (6, 4, 55), (6, 3, 45), (7, 3, 38), (7, 3, 28),
    (8, 3, 22), (9, 2, 18), (11, 2, 14), (13, 2, 10),
];

impl Level {
    /// Level 3.
    pub const EASY: Self = Self(3);
    /// Level 9.
    pub const NORMAL: Self = Self(9);
    /// Level 16.
    pub const HARD: Self = Self(16);
    /// The engine with nothing held back.
    pub const FULL: Self = Self(20);
    #[doc(hidden)]
    pub const PRESETS: [(&str, Self); 3] =
        [("easy", Self::EASY), ("normal", Self::NORMAL), ("hard", Self::HARD)];

    /// `None` above 20.
    pub fn new(number: u8) -> Option<Self> {
        (number <= Self::FULL.0).then_some(Self(number))
    }

    /// The nearest level on an estimated scale: 1,000 for level 0, and 100 more for each step,
    /// which is about what matches between levels show.
    pub fn for_elo(elo: usize) -> Self {
        Self((elo.saturating_sub(950) / 100).min(Self::FULL.0.into()) as u8)
    }

    /// From 0 to 20.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Narrows a search to what this level may see. The limits given still hold, so a short clock
    /// can only make it weaker.
    #[doc(hidden)]
    pub fn restrain(self, game: &Game, limits: &mut Limits, rng: &mut impl Rng) {
        let Some(skill) = self.skill() else { return };
        limits.depth = Some(limits.depth.map_or(skill.depth, |depth| depth.min(skill.depth)));
        (limits.lines, limits.ignores_tables) = (limits.lines.max(skill.candidates), true);
        if self.0 == 0 {
            limits.moves = Some(impulse(game, limits, rng).into_iter().collect());
        }
    }

    /// Brings the line that this level plays to the front of a restrained search's lines.
    #[doc(hidden)]
    pub fn choose(self, lines: &mut [Line], rng: &mut impl Rng) {
        let Some(skill) = self.skill() else { return };
        let considered = skill.candidates.min(lines.len());
        misjudge(&mut lines[..considered], skill.blur, rng);
    }

    /// Level 0 searches only to report a score.
    fn skill(self) -> Option<Skill> {
        let &(depth, candidates, blur) = SKILLS.get(usize::from(self.0.saturating_sub(1)))?;
        Some(Skill { depth, candidates, blur })
    }
}

impl Engine {
    /// The line that starts with the move which a level plays, unless there is no legal move.
    /// `seed` decides its whims. The full level searches until a limit or `control` ends it.
    pub fn choose(
        &mut self,
        game: &Game,
        level: Level,
        limits: &Limits,
        control: &Control,
        seed: u64,
    ) -> Option<Line> {
        self.rank_lines(game, level, limits, control, seed).into_iter().next()
    }

    /// All the lines that were searched, with the level's choice first.
    #[doc(hidden)]
    pub fn rank_lines(
        &mut self,
        game: &Game,
        level: Level,
        limits: &Limits,
        control: &Control,
        seed: u64,
    ) -> Vec<Line> {
        let (mut rng, mut limits) = (Xoshiro256PlusPlus::seed_from_u64(seed), limits.clone());
        if level != Level::FULL {
            // What a hint or an analysis left in the table would let it see beyond its depth.
            self.clear();
        }
        level.restrain(game, &mut limits, &mut rng);
        let mut lines = self.search_with(game, &limits, control, |_| ()).lines;
        level.choose(&mut lines, &mut rng);
        lines
    }
}

/// Level 0's move: any capture, or else anything, short of forfeiting by repetition.
fn impulse(game: &Game, limits: &Limits, rng: &mut impl Rng) -> Option<Move> {
    let (position, mut history) = (game.position(), game.history.recent());
    let legal = position.legal_moves();
    let allowed = legal.iter().filter(|mv| limits.moves.as_ref().is_none_or(|m| m.contains(mv)));
    let appeal = |&mv: &Move| (mv, (history.forfeits_in(mv).is_none(), position.is_capture(mv)));
    let mut moves: Vec<_> = allowed.map(appeal).collect();
    let most = moves.iter().map(|&(_, appeal)| appeal).max()?;
    moves.retain(|&(_, appeal)| appeal == most);
    moves.choose(rng).map(|&(mv, _)| mv)
}

/// Brings to the front the line that looks best when each is overrated by up to `blur` points.
/// A forced result is seen for what it is.
pub fn misjudge(lines: &mut [Line], blur: i32, rng: &mut impl Rng) {
    let Some(best) = lines.first().filter(|best| !best.score.is_decisive()) else { return };
    // A search that was cut short leaves lines whose scores are older or only bounds.
    let comparable = lines.iter().take_while(|line| line.depth == best.depth);
    let seeming = comparable.map(|line| line.score + rng.random_range(0..=blur));
    let chosen = seeming.enumerate().max_by_key(|&(_, score)| score).map_or(0, |(index, _)| index);
    lines[..=chosen].rotate_right(1);
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Text that names no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("a level is a number from 0 to 20, or easy, normal or hard")]
pub struct ParseLevelError;

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        let preset = Self::PRESETS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let preset = preset.map(|&(_, level)| level);
        preset.or_else(|| Self::new(text.parse().ok()?)).ok_or(ParseLevelError)
    }
}
