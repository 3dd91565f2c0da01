//! The running measure of a loop's strength.
//!
//! One generation's match is too short to say much. So generations that met the same rival are
//! pooled, and a rival stays until it is too weak to measure against.

use std::ops::RangeInclusive;

use chuhe_arena::stats::Tally;

use super::state::Generation;

/// A point pools generations until it has this many pairs of games.
const POOLED_PAIRS: u64 = 250;
/// A rival is replaced once it is surely this far behind.
const OUTCLASSED_ELO: f64 = 100.0;
/// A few lopsided games set no bound at all.
const WIDEST_MARGIN: f64 = 999.0;

/// The mean strength of some generations in a row.
#[derive(Clone, Debug)]
pub struct Point {
    pub generations: RangeInclusive<usize>,
    pub rival: usize,
    pub games: u64,
    /// Over the rival.
    pub lead: f64,
    /// Half the 95% interval of the lead.
    pub margin: f64,
    /// Whether these are the nets of a learner that has not taken the best net's place.
    pub is_behind: bool,
    /// Over the folder's first net.
    pub elo: f64,
    /// From the folder's start to the end of these generations.
    pub positions: u64,
    pub core_hours: f64,
}

/// The point that ends with the last of `generations`, if there is one.
pub fn latest(generations: &[Generation]) -> Option<Point> {
    let &Generation { rival, promoted, .. } = generations.last()?;
    let is_alike = |earlier: &&Generation| (earlier.rival, earlier.promoted) == (rival, promoted);
    let (mut tally, mut count) = (Tally::default(), 0);
    for generation in generations.iter().rev().take_while(is_alike) {
        tally += Tally { pairs: generation.pairs, ..Tally::default() };
        count += 1;
        if tally.pair_count() >= POOLED_PAIRS {
            break;
        }
    }
    let games = 2 * tally.pair_count();
    // One more pair lost and one more won keep a clean sweep's Elo finite.
    tally += Tally { pairs: [1, 0, 0, 0, 1], ..Tally::default() };
    let estimate = tally.sample(true).estimate();
    Some(Point {
        generations: generations.len() + 1 - count..=generations.len(),
        rival,
        games,
        lead: estimate.elo,
        margin: estimate.margin.min(WIDEST_MARGIN),
        is_behind: !promoted,
        elo: estimate.elo + latest(&generations[..rival]).map_or(0.0, |rival| rival.elo),
        positions: generations.iter().map(|generation| generation.positions).sum(),
        core_hours: generations.iter().map(|one| one.core_seconds).sum::<f64>() / 3600.0,
    })
}

/// Points that share no games, the earliest first.
pub fn points(generations: &[Generation]) -> Vec<Point> {
    let before = |point: &Point| latest(&generations[..point.generations.start() - 1]);
    let mut points: Vec<_> = std::iter::successors(latest(generations), before).collect();
    points.reverse();
    points
}

/// The generation that the next one should be measured against.
pub fn next_rival(generations: &[Generation], best: usize) -> usize {
    let fit = latest(generations).filter(|point| {
        point.games < 2 * POOLED_PAIRS || point.lead - point.margin < OUTCLASSED_ELO
    });
    fit.map_or(best, |point| point.rival)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 125 pairs, at 70%: 147 Elo.
    const AHEAD: [u64; 5] = [0, 0, 25, 100, 0];
    const LEVEL: [u64; 5] = [0, 25, 75, 25, 0];

    fn against(rival: usize, pairs: [u64; 5]) -> Generation {
        Generation { rival, pairs, positions: 10, core_seconds: 1800.0, ..Generation::default() }
    }

    #[test]
    fn leads_are_pooled_and_add_up_along_the_rivals() {
        let all = [(0, LEVEL), (0, AHEAD), (0, AHEAD), (3, AHEAD)].map(|(n, p)| against(n, p));
        let points = points(&all);
        let spans: Vec<_> = points.iter().map(|point| point.generations.clone()).collect();
        assert_eq!(spans, [1..=1, 2..=3, 4..=4]);
        for (point, elo) in points.iter().zip([0.0, 147.0, 294.0]) {
            assert!((point.elo - elo).abs() < 5.0, "{point:?}");
        }
        assert_eq!((points[1].games, points[1].positions, points[1].core_hours), (500, 30, 1.5));
    }

    #[test]
    fn a_rival_stays_until_enough_games_show_it_outclassed() {
        let rival = |pairs: &[[u64; 5]]| {
            let all: Vec<_> = pairs.iter().map(|&pairs| against(0, pairs)).collect();
            next_rival(&all, all.len())
        };
        assert_eq!([rival(&[]), rival(&[AHEAD]), rival(&[LEVEL, AHEAD])], [0, 0, 0]);
        assert_eq!(rival(&[LEVEL, AHEAD, AHEAD]), 3);
    }

    #[test]
    fn a_clean_sweep_has_a_finite_lead_and_margin() {
        let point = latest(&[against(0, [0, 0, 0, 0, 3])]).unwrap();
        assert!(point.elo.is_finite() && point.margin.is_finite());
    }

    #[test]
    fn the_games_of_a_learner_that_was_behind_are_kept_apart() {
        let promoted = Generation { promoted: true, ..against(0, LEVEL) };
        let points = points(&[against(0, [125, 0, 0, 0, 0]), promoted]);
        assert!(points[0].is_behind && !points[1].is_behind && points[1].elo == 0.0);
    }
}
