//! Dividing the clock among moves.

use std::time::Duration;

use super::{Clock, Limits, params};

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

    /// Whether another iteration is worth starting. The less of the search the best move took
    /// (`effort`, 0 to 1), and the more lately it changed, the longer we look.
    pub fn allows_iteration(&self, elapsed: Duration, effort: f64, stable_iterations: u32) -> bool {
        let doubt =
            params::time_effort_base() - (effort * params::time_effort_weight() as f64) as i32;
        let unrest = params::time_instability_percent()
            - params::time_stability_step() * stable_iterations.min(7) as i32;
        let soft = self.soft.map(|soft| percent(soft, doubt * unrest / 100));
        elapsed < soft.map_or(self.hard, |soft| soft.min(self.hard))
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
                    assert!(!budget.allows_iteration(budget.hard, 0.0, 0));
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
        assert!(budget.allows_iteration(budget.soft.unwrap(), 0.3, 0));
        assert!(!budget.allows_iteration(budget.soft.unwrap(), 0.95, 9));
    }
}
