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
        let moves = Self::horizon(clock);
        let spendable = clock.remaining.saturating_sub(RESERVE).max(clock.remaining / 32);
        let share = (spendable / moves)
            .saturating_add(percent(clock.increment, params::time_increment_percent()));
        // The increment comes only after the move, so what remains is the true bound.
        let ceiling = percent(spendable, if moves == 1 { 90 } else { 60 });
        let hard = percent(share, params::time_hard_percent()).min(ceiling);
        Self { soft: Some(share.min(hard)), hard }
    }

    /// Over how many moves the clock is spread. Most games are decided early, and an increment can
    /// carry the rest; the smaller it is, the more the clock must last through a long ending.
    fn horizon(Clock { remaining, increment, moves_to_go }: Clock) -> u32 {
        let (least, most) = (params::time_horizon(), params::time_horizon_sudden_death());
        if let Some(moves) = moves_to_go {
            return moves.clamp(1, most as u32);
        }
        let increments = increment.as_secs_f64() * f64::from(params::time_horizon_increments());
        let reliance = 1.0 / (1.0 + increments / remaining.as_secs_f64().max(f64::EPSILON));
        least as u32 + (f64::from(most - least) * reliance).round() as u32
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
    /// The last one's best move, and its points.
    last: Option<(Move, i32)>,
    /// How many in a row have kept the best move.
    stable_iterations: i32,
    /// The best move's share of the nodes, from 0 to 1.
    effort: f64,
    /// A running mean of the scores.
    expected: Option<i32>,
    /// By how many points the last score fell short of that.
    fall: i32,
    /// The score's changes from one iteration to the next, each counting twice the one before.
    swing: i32,
}

impl Trend {
    /// The scores of shallower iterations are mostly noise.
    const SETTLED_DEPTH: u32 = 5;
    /// Beyond these, more says nothing new.
    const MOST_STABLE: i32 = 7;
    const MOST_FALL: i32 = 60;
    const MOST_CHANGE: i32 = 100;
    /// The swing that every search counts as having, and the one that earns the usual time.
    const LEAST_SWING: i32 = 10;
    const USUAL_SWING: f64 = 40.0;

    /// `remembered` is what an earlier search made of the position.
    pub fn new(remembered: Option<Score>) -> Self {
        let expected = remembered.filter(|score| !score.is_decisive()).map(Score::points);
        Self { expected, ..Self::default() }
    }

    /// Takes in an iteration's best line.
    pub fn follow(&mut self, line: &Line, effort: f64) {
        let (best, points) = (line.moves[0], line.score.points());
        let (last_best, last_points) = self.last.replace((best, points)).unwrap_or((best, points));
        self.stable_iterations = if best == last_best { self.stable_iterations + 1 } else { 0 };
        let expected = self.expected.unwrap_or(points);
        (self.effort, self.fall) = (effort, expected - points);
        self.swing = self.swing / 2 + (points - last_points).abs().min(Self::MOST_CHANGE);
        if line.depth >= Self::SETTLED_DEPTH {
            self.expected = Some((3 * expected + points) / 4);
        }
    }

    /// Time goes where more of it is likely to find a much better move. That is where the best took
    /// little of the search or changed lately, and where the score falls or swings.
    fn time_percent(&self) -> i32 {
        let hundredths = |weight: i32| f64::from(weight) / 100.0;
        let stability = self.stable_iterations.min(Self::MOST_STABLE);
        let fall = self.fall.clamp(-Self::MOST_FALL, Self::MOST_FALL);
        let swing = f64::from(Self::LEAST_SWING + self.swing) / Self::USUAL_SWING;
        let doubt = f64::from(fall) / f64::from(params::time_fall_points())
            + hundredths(params::time_swing_weight()) * swing.ln()
            - hundredths(params::time_effort_weight()) * self.effort
            - hundredths(params::time_stability_weight() * stability);
        (f64::from(params::time_base_percent()) * doubt.exp()) as i32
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
    fn a_tiny_increment_is_nearly_sudden_death_and_a_large_one_frees_the_clock() {
        let horizon =
            |ms| Budget::horizon(Clock::new(Duration::from_secs(600), Duration::from_millis(ms)));
        let [none, tiny, usual, large] = [0, 10, 5000, 30_000].map(horizon);
        assert!(none == tiny && none > 2 * usual && usual > large, "{none} {tiny} {usual} {large}");
    }

    #[test]
    fn a_doubtful_move_gets_more_time() {
        let budget = Budget::from_clock(Clock::new(Duration::from_secs(600), Duration::ZERO));
        let allowed = |last_move: &str, last_scores: [i32; 2], effort| {
            let mut trend = Trend::new(Some(Score::DRAW));
            let earlier = std::iter::repeat_n(("h2e2", 0), 9);
            let last = ["h2e2", last_move].into_iter().zip(last_scores);
            for (depth, (mv, points)) in (1..).zip(earlier.chain(last)) {
                let (moves, score) = (vec![mv.parse().unwrap()], Score::DRAW + points);
                trend.follow(&Line { moves, score, depth }, effort);
            }
            let allows =
                |used| budget.allows_iteration(percent(budget.soft.unwrap(), used), &trend);
            (0..).find(|&used| !allows(used)).unwrap()
        };
        let calm = allowed("h2e2", [0, 0], 0.7);
        let (unsure, changed) = (allowed("h2e2", [0, 0], 0.2), allowed("b0c2", [0, 0], 0.7));
        assert!(calm < 50 && unsure > 2 * calm && changed > 2 * calm);
        let [risen, fallen, swung] =
            [[0, 40], [0, -40], [40, 0]].map(|it| allowed("h2e2", it, 0.7));
        assert!(calm < risen && risen < fallen && risen < swung);
    }
}
