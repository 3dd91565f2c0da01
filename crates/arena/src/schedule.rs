//! Who plays whom, with which colours, from which opening.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tournament {
    RoundRobin,
    /// Each of the first `seeds` players meets everyone listed after it.
    Gauntlet {
        seeds: usize,
    },
}

/// One of `count` fixed shares of a match; `index` counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub tournament: Tournament,
    pub rounds: u32,
    /// Games that two players play in a round, all from the round's opening.
    pub games: u16,
    /// Whether colours alternate.
    pub swap: bool,
    /// Whether the player listed later has Red first.
    pub reverse: bool,
    pub shard: Shard,
}

/// A game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// From 1, and the same whichever shard plays it.
    pub number: u64,
    /// From 0.
    pub round: u64,
    /// Red and Black, as indices of players.
    pub players: [usize; 2],
}

impl Default for Schedule {
    fn default() -> Self {
        let (tournament, shard) = (Tournament::RoundRobin, Shard { index: 0, count: 1 });
        Self { tournament, rounds: 2, games: 2, swap: true, reverse: false, shard }
    }
}

impl Schedule {
    fn pairings(&self, players: usize) -> Vec<[usize; 2]> {
        let firsts = match self.tournament {
            Tournament::RoundRobin => players,
            Tournament::Gauntlet { seeds } => seeds.min(players),
        };
        (0..firsts)
            .flat_map(|first| (first + 1..players).map(move |other| [first, other]))
            .collect()
    }

    /// The games of all shards together.
    pub fn total(&self, players: usize) -> u64 {
        self.meetings(players) * u64::from(self.games)
    }

    /// The games of this shard.
    pub fn share(&self, players: usize) -> u64 {
        let meetings = self.meetings(players).saturating_sub(self.shard.index);
        meetings.div_ceil(self.shard.count) * u64::from(self.games)
    }

    fn meetings(&self, players: usize) -> u64 {
        u64::from(self.rounds) * self.pairings(players).len() as u64
    }

    /// Whether this shard plays the game with this number.
    pub(super) fn includes(&self, players: usize, number: u64) -> bool {
        (1..=self.total(players)).contains(&number)
            && (number - 1) / u64::from(self.games) % self.shard.count == self.shard.index
    }

    /// This shard's games in order. Shards are dealt whole meetings, so pairs stay together.
    pub(super) fn fixtures(self, players: usize) -> impl Iterator<Item = Fixture> {
        let (pairings, games) = (self.pairings(players), u64::from(self.games));
        let meetings = self.shard.index..self.meetings(players);
        meetings.step_by(self.shard.count as usize).flat_map(move |meeting| {
            let round = meeting / pairings.len() as u64;
            let [first, second] = pairings[(meeting % pairings.len() as u64) as usize];
            (0..games).map(move |game| {
                let swapped = self.reverse ^ (self.swap && (round * games + game) % 2 == 1);
                let players = if swapped { [second, first] } else { [first, second] };
                Fixture { number: meeting * games + game + 1, round, players }
            })
        })
    }

    pub(super) fn terms(&self) -> String {
        let seeds = if let Tournament::Gauntlet { seeds } = self.tournament { seeds } else { 0 };
        format!("{seeds} {} {} {}", self.games, self.swap, self.reverse)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn colours(schedule: Schedule, players: usize) -> Vec<[usize; 2]> {
        schedule.fixtures(players).map(|fixture| fixture.players).collect()
    }

    #[test]
    fn colours_alternate_within_and_across_rounds() {
        let tournament = Tournament::Gauntlet { seeds: 1 };
        let gauntlet = Schedule { tournament, rounds: 1, ..Schedule::default() };
        assert_eq!(colours(gauntlet, 3), [[0, 1], [1, 0], [0, 2], [2, 0]]);
        let singles = Schedule { games: 1, ..Schedule::default() };
        assert_eq!(colours(singles, 3), [[0, 1], [0, 2], [1, 2], [1, 0], [2, 0], [2, 1]]);
        assert_eq!(colours(Schedule { swap: false, reverse: true, ..singles }, 2), [[1, 0]; 2]);
    }

    #[test]
    fn shards_divide_the_whole_exactly() {
        let whole = Schedule { rounds: 5, ..Schedule::default() };
        for count in [1, 2, 7, 40] {
            let mut all = Vec::new();
            for index in 0..count {
                let part = Schedule { shard: Shard { index, count }, ..whole };
                let included = (0..99).filter(|&number| part.includes(4, number));
                assert!(included.eq(part.fixtures(4).map(|fixture| fixture.number)));
                assert_eq!(part.fixtures(4).count() as u64, part.share(4));
                all.extend(part.fixtures(4));
            }
            all.sort_by_key(|fixture| fixture.number);
            assert_eq!(all, whole.fixtures(4).collect::<Vec<_>>());
        }
    }
}
