//! Counts of games and of game pairs.

use std::ops::{AddAssign, Not};

use chuhe_core::board::Color;

/// A game's result for one player. The number is half-points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Points {
    Loss = 0,
    Draw = 1,
    Win = 2,
}

impl Points {
    pub fn of(player: Color, winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, |winner| if winner == player { Self::Win } else { Self::Loss })
    }
}

impl Not for Points {
    type Output = Self;

    /// The opponent's result.
    fn not(self) -> Self {
        [Self::Win, Self::Draw, Self::Loss][self as usize]
    }
}

/// One player's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Losses, draws and wins.
    pub games: [u64; 3],
    /// Pairs of games from one opening, by their half-points: the pentanomial counts.
    pub pairs: [u64; 5],
    /// How many of the level pairs were two draws, not a win and a loss.
    pub drawn_pairs: u64,
}

impl Tally {
    pub fn add_game(&mut self, points: Points) {
        self.games[points as usize] += 1;
    }

    /// Notes that two games, each already added, shared an opening.
    pub fn add_pair(&mut self, first: Points, second: Points) {
        self.pairs[first as usize + second as usize] += 1;
        self.drawn_pairs += u64::from((first, second) == (Points::Draw, Points::Draw));
    }

    pub fn game_count(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn pair_count(&self) -> u64 {
        self.pairs.iter().sum()
    }

    pub fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    /// The pairs if `paired`, else the single games.
    pub fn sample(&self, paired: bool) -> Sample {
        let counts = if paired { &self.pairs[..] } else { &self.games[..] };
        Sample { counts: counts.iter().map(|&count| count as f64).collect() }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        let counts = self.games.iter_mut().chain(&mut self.pairs);
        counts.zip(other.games.iter().chain(&other.pairs)).for_each(|(sum, more)| *sum += more);
        self.drawn_pairs += other.drawn_pairs;
    }
}

/// How often each of the evenly spaced scores from 0 to 1 was seen.
#[derive(Clone, Debug)]
pub struct Sample {
    pub(super) counts: Vec<f64>,
}

impl Sample {
    pub(super) fn size(&self) -> f64 {
        self.counts.iter().sum()
    }

    /// 1 for single games and 2 for pairs.
    pub(super) fn games_each(&self) -> f64 {
        (self.counts.len() / 2) as f64
    }

    /// Each score with its share of the sample.
    pub(super) fn shares(&self) -> impl Iterator<Item = (f64, f64)> {
        let (size, steps) = (self.size(), 2.0 * self.games_each());
        (0..).zip(&self.counts).map(move |(step, count)| (f64::from(step) / steps, count / size))
    }

    pub(super) fn mean(&self) -> f64 {
        self.shares().map(|(score, share)| score * share).sum()
    }

    pub(super) fn deviation(&self) -> f64 {
        let mean = self.mean();
        self.shares().map(|(score, share)| (score - mean).powi(2) * share).sum::<f64>().sqrt()
    }
}
