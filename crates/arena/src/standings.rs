//! Everyone's results against everyone, gathered from game records.

use std::collections::{BTreeMap, HashMap};

use chuhe_core::board::Color;
use chuhe_record::Record;

use super::pgn::MATCH_TAG;
use super::stats::{Points, Rating, Tally, ratings};

/// The `Termination` values that fault the loser's program, with their headings in a report.
pub const FORFEITS: [(&str, &str); 5] = [
    ("time forfeit", "Timeouts"),
    ("abandoned", "Crashed"),
    ("stalled connection", "Stalled"),
    ("illegal move", "Illegal moves"),
    ("rules infraction", "Bad output"),
];

/// Why a record does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Unrated {
    #[error("without a result")]
    NoResult,
    #[error("without two different names")]
    NoNames,
}

#[derive(Clone, Debug, Default)]
pub struct Entrant {
    pub name: String,
    /// By the opponent's index.
    pub against: BTreeMap<usize, Tally>,
    /// Games lost by each of [`FORFEITS`].
    pub forfeits: [u64; FORFEITS.len()],
}

impl Entrant {
    pub fn total(&self) -> Tally {
        let mut total = Tally::default();
        self.against.values().for_each(|&tally| total += tally);
        total
    }
}

#[derive(Clone, Debug, Default)]
pub struct Standings {
    entrants: Vec<Entrant>,
    indices: HashMap<String, usize>,
    /// Red's points in games that await their return game, by round, Red and Black.
    unpaired: HashMap<(String, usize, usize), Vec<Points>>,
}

impl Standings {
    /// The player's index: players are numbered in the order in which they are first named.
    pub fn enter(&mut self, name: &str) -> usize {
        *self.indices.entry(name.to_owned()).or_insert_with(|| {
            self.entrants.push(Entrant { name: name.to_owned(), ..Entrant::default() });
            self.entrants.len() - 1
        })
    }

    /// Counts a game. Two games of one round with the colours swapped also count as a pair.
    pub fn add(&mut self, record: &Record) -> Result<(), Unrated> {
        let winner = match record.result() {
            "1-0" => Some(Color::Red),
            "0-1" => Some(Color::Black),
            "1/2-1/2" => None,
            _ => return Err(Unrated::NoResult),
        };
        let tag =
            |name| record.tag(name).map(str::trim).filter(|it| !matches!(*it, "" | "?" | "-"));
        let names = tag("Red").zip(tag("Black")).filter(|(red, black)| red != black);
        let (red, black) = names.ok_or(Unrated::NoNames)?;
        let (red, black) = (self.enter(red), self.enter(black));
        let points = Points::of(Color::Red, winner);
        let earlier = tag("Round").and_then(|round| {
            let event = tag(MATCH_TAG).or(tag("Event")).unwrap_or_default();
            self.pair(format!("{event}\n{round}\n{}", record.start()), red, black, points)
        });
        for (player, opponent, points, earlier) in
            [(red, black, points, earlier.map(|points| !points)), (black, red, !points, earlier)]
        {
            let entrant = &mut self.entrants[player];
            let tally = entrant.against.entry(opponent).or_default();
            tally.add_game(points);
            earlier.inspect(|&earlier| tally.add_pair(earlier, points));
            let forfeit = FORFEITS.iter().position(|&(value, _)| tag("Termination") == Some(value));
            if let (Points::Loss, Some(forfeit)) = (points, forfeit) {
                entrant.forfeits[forfeit] += 1;
            }
        }
        Ok(())
    }

    /// The points of the player who is now Black in the game that this one pairs with.
    fn pair(&mut self, round: String, red: usize, black: usize, points: Points) -> Option<Points> {
        let key = (round, black, red);
        let Some(mut waiting) = self.unpaired.remove(&key) else {
            self.unpaired.entry((key.0, red, black)).or_default().push(points);
            return None;
        };
        let earlier = waiting.remove(0);
        if !waiting.is_empty() {
            self.unpaired.insert(key, waiting);
        }
        Some(earlier)
    }

    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    pub fn between(&self, player: usize, opponent: usize) -> Tally {
        self.entrants[player].against.get(&opponent).copied().unwrap_or_default()
    }

    pub fn game_count(&self) -> u64 {
        self.entrants.iter().map(|entrant| entrant.total().game_count()).sum::<u64>() / 2
    }

    /// Each player's index and rating, the strongest first.
    pub fn ranking(&self) -> Vec<(usize, Rating)> {
        let results = |entrant: &Entrant| entrant.against.clone().into_iter().collect();
        let results: Vec<_> = self.entrants.iter().map(results).collect();
        let mut ranking: Vec<_> = ratings(&results).into_iter().enumerate().collect();
        // Rounding keeps players with equal results in the order of their entry.
        ranking.sort_by_key(|(_, rating)| (-rating.elo * 100.0).round() as i64);
        ranking
    }
}
