//! Dividing the clock among moves.

use std::time::Duration;

use chuhe_core::board::Move;

use super::{Clock, Limits, Line, Score, params};

/// This much of the clock is barely touched, so that a stall of the machine does not lose the game.
const RESERVE: Duration = Duration::from_millis(200);

/// How long a search may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// No iteration starts after about this long. Only a clock sets it.
    soft: Option<Duration>,
    /// The search is cut off here.
    pub hard: Duration,
}

impl Budget {
    /// `None` if time is no limit.
    pub fn new(limits: &Limits) -> Option<Self> {
        let fixed = limits.move_time.map(|hard| Self { soft: None, hard });
        let clocked = limits.clock.map(Self::from_clock);
        match (clocked, fixed) {
            (Some(clocked), Some(fixed)) => {
                Some(Self { hard: clocked.hard.min(fixed.hard), ..clocked })
            }
            _ => clocked.or(fixed),
        }
    }

    fn from_clock(clock: Clock) -> Self {
        // With nothing more to come, the clock must last through a long ending.
        let longest = params::time_horizon_sudden_death() as u32;
        let horizon =
            if clock.increment.is_zero() { longest } else { params::time_horizon() as u32 };
        let moves = clock.moves_to_go.map_or(horizon, |moves| moves.clamp(1, longest));
        let spendable = clock.remaining.saturating_sub(RESERVE).max(clock.remaining / 32);
        let share = (spendable / moves)
            .saturating_add(percent(clock.increment, params::time_increment_percent()));
        // The increment comes only after the move, so what remains is the true bound.
        let ceiling = percent(spendable, if moves == 1 { 90 } else { 60 });
        let hard = percent(share, params::time_hard_percent()).min(ceiling);
        Self { soft: Some(share.min(hard)), hard }
    }

    /// Whether another iteration is worth starting.
    pub fn allows_iteration(&self, elapsed: Duration, trend: &Trend) -> bool {
        let soft = self.soft.map(|soft| percent(soft, trend.time_percent()));
        elapsed < soft.map_or(self.hard, |soft| soft.min(self.hard))
    }
}

/// How the iterations of a search have gone.
#[derive(Default)]
pub struct Trend {
    best: Option<Move>,
    /// How many in a row have kept the best move.
    stable_iterations: i32,
    /// The best move's share of the nodes, from 0 to 1.
    effort: f64,
    /// A running mean of the scores.
    expected: Option<i32>,
    /// By how many points the last score fell short of that.
    fall: i32,
}

impl Trend {
    /// The scores of shallower iterations are mostly noise.
    const SETTLED_DEPTH: u32 = 5;

    /// `remembered` is what an earlier search made of the position.
    pub fn new(remembered: Option<Score>) -> Self {
        let expected = remembered.filter(|score| !score.is_decisive()).map(Score::points);
        Self { expected, ..Self::default() }
    }

    /// Takes in an iteration's best line.
    pub fn follow(&mut self, line: &Line, effort: f64) {
        let is_stable = self.best.replace(line.moves[0]).is_none_or(|last| last == line.moves[0]);
        self.stable_iterations = if is_stable { self.stable_iterations + 1 } else { 0 };
        let points = line.score.points();
        let expected = self.expected.unwrap_or(points);
        (self.effort, self.fall) = (effort, expected - points);
        if line.depth >= Self::SETTLED_DEPTH {
            self.expected = Some((3 * expected + points) / 4);
        }
    }

    /// The less of the search the best move took, the more lately it changed and the further its
    /// score fell, the longer we look.
    fn time_percent(&self) -> i32 {
        let doubt =
            params::time_effort_base() - (self.effort * params::time_effort_weight() as f64) as i32;
        let unrest = params::time_instability_percent()
            - params::time_stability_step() * self.stable_iterations.min(7);
        let worry = 100 + (self.fall * params::time_fall_weight() / 10).clamp(-20, 60);
        doubt * unrest * worry / 10_000
    }
}

fn percent(time: Duration, percent: i32) -> Duration {
    (time / 100).saturating_mul(percent.max(0) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_clock_is_ever_spent_whole() {
        for remaining in [1, 30, 2000, 600_000, u64::MAX].map(Duration::from_millis) {
            for increment in [0, 20, 60_000, u64::MAX].map(Duration::from_millis) {
                for moves_to_go in [None, Some(0), Some(1), Some(2), Some(u32::MAX)] {
                    let budget = Budget::from_clock(Clock { remaining, increment, moves_to_go });
                    assert!(budget.hard < remaining && budget.hard > Duration::ZERO);
                    assert!(!budget.allows_iteration(budget.hard, &Trend::default()));
                }
            }
        }
    }

    #[test]
    fn a_sudden_death_clock_outlasts_a_long_game() {
        let mut clock = Clock::new(Duration::from_secs(60), Duration::ZERO);
        for _ in 0..120 {
            clock.remaining -= Budget::from_clock(clock).soft.unwrap().mul_f64(1.3);
        }
        assert!(clock.remaining > Duration::from_secs(1));
    }

    #[test]
    fn a_game_of_the_longest_searches_leaves_the_reserve() {
        for increment in [5, 10, 100].map(Duration::from_millis) {
            let mut clock = Clock::new(Duration::from_secs(1), increment);
            for _ in 0..500 {
                clock.remaining -= Budget::from_clock(clock).hard;
                assert!(clock.remaining > RESERVE.mul_f64(0.95), "{clock:?}");
                clock.remaining += increment;
            }
        }
    }

    #[test]
    fn a_doubtful_move_gets_more_time() {
        let budget = Budget::from_clock(Clock::new(Duration::from_secs(60), Duration::ZERO));
        let goes_on = |last_move: &str, last_score, effort| {
            let mut trend = Trend::new(Some(Score::DRAW));
            let earlier = std::iter::repeat_n(("h2e2", 0), 9);
            for (depth, (mv, points)) in (1..).zip(earlier.chain([(last_move, last_score)])) {
                let (moves, score) = (vec![mv.parse().unwrap()], Score::DRAW + points);
                trend.follow(&Line { moves, score, depth }, effort);
            }
            budget.allows_iteration(budget.soft.unwrap(), &trend)
        };
        assert!(!goes_on("h2e2", 0, 0.7) && !goes_on("h2e2", 40, 0.7));
        assert!(goes_on("h2e2", 0, 0.2) && goes_on("b0c2", 0, 0.7) && goes_on("h2e2", -40, 0.7));
    }
}
