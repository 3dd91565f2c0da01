//! The race home as a puzzle for one, solved by beam searches of doubling width.

use std::collections::HashSet;

use super::budget::{Budget, Spent};
use super::cost::Costs;
use super::{Outlook, Progress};
use crate::rules::{Corner, Hole, Holes, Move, Position, has_won, landings};

/// An army that has advanced this far races even with other pieces in its way.
const NEARLY_HOME: i32 = 2;
const FIRST_WIDTH: usize = 64;
const ITERATIONS: u8 = 10;
const LONGEST_PLAN: usize = 60;
/// Many children are one position reached in several orders, so spares are kept for sorting.
const CHILDREN_PER_PLACE: usize = 6;

/// A position in the beam.
#[derive(Clone, Copy)]
struct Runner {
    army: Holes,
    cost: i32,
    first: Move,
}

#[derive(Clone, Copy)]
struct Plan {
    first: Move,
    length: usize,
}

struct Race {
    army: Holes,
    /// The other pieces that are level with the army or ahead of it, taken to stand still.
    obstacles: Holes,
    goal: Corner,
    costs: &'static Costs,
}

/// The one of `moves` that starts the shortest way home, or `None` if this is no race yet.
pub fn run(
    position: &Position,
    moves: &[Move],
    depth: u8,
    budget: &mut Budget,
    report: &mut impl FnMut(Progress),
) -> Option<Move> {
    let race = Race::new(position)?;
    let unbeatable = (race.goal.holes() - position.occupied()).len();
    let mut best: Option<Plan> = None;
    for depth in 1..=depth.min(ITERATIONS) {
        budget.begin_iteration(depth);
        let longest = best.map_or(LONGEST_PLAN, |plan| plan.length - 1);
        let Ok(plan) = race.beam(moves, FIRST_WIDTH << (depth - 1), longest, budget) else { break };
        best = plan.or(best);
        let Plan { first, length } = best?;
        let (nodes, elapsed) = (budget.nodes(), budget.elapsed());
        report(Progress { depth, outlook: Outlook::Race(length), best: first, nodes, elapsed });
        if length <= unbeatable.max(2) {
            break;
        }
    }
    best.map(|plan| plan.first)
}

impl Race {
    fn new(position: &Position) -> Option<Self> {
        let (army, goal) = (position.armies()[position.turn()], position.goal(position.turn()));
        let rear = army.iter().map(|hole| goal.advance(hole)).min()?;
        let obstacles = (position.occupied() - army) & goal.beyond(rear);
        let race = Self { army, obstacles, goal, costs: Costs::towards(goal) };
        (obstacles.is_empty() || rear >= NEARLY_HOME).then_some(race)
    }

    fn beam(
        &self,
        moves: &[Move],
        width: usize,
        longest: usize,
        budget: &mut Budget,
    ) -> Result<Option<Plan>, Spent> {
        let start = |first| Runner { army: self.army, cost: 0, first };
        let mut layer: Vec<_> = (moves.iter())
            .filter_map(|&mv| match mv {
                Move::Piece { from, to } => Some(self.moved(start(mv), from, to)),
                Move::Pass => None,
            })
            .collect();
        let mut seen = HashSet::from([self.army]);
        for length in 1..=longest {
            if let Some(winner) = layer.iter().find(|r| has_won(r.army, self.obstacles, self.goal))
            {
                return Ok(Some(Plan { first: winner.first, length }));
            }
            if length < longest {
                layer = self.expand(&narrow(layer, width, &mut seen), budget)?;
            }
        }
        Ok(None)
    }

    fn expand(&self, beam: &[Runner], budget: &mut Budget) -> Result<Vec<Runner>, Spent> {
        let mut children = Vec::new();
        for &runner in beam {
            budget.visit()?;
            for from in runner.army.iter() {
                let mut targets = landings(from, runner.army | self.obstacles);
                // Retreating is worth a look only as a way round something.
                if self.obstacles.is_empty() {
                    targets = targets & self.goal.beyond(self.goal.advance(from));
                }
                children.extend(targets.iter().map(|to| self.moved(runner, from, to)));
            }
        }
        Ok(children)
    }

    fn moved(&self, runner: Runner, from: Hole, to: Hole) -> Runner {
        let army = runner.army ^ Holes::of(from) ^ Holes::of(to);
        Runner { army, cost: runner.cost - self.costs.gain(from, to), ..runner }
    }
}

/// The `width` cheapest runners that have not been in the beam before.
fn narrow(mut layer: Vec<Runner>, width: usize, seen: &mut HashSet<Holes>) -> Vec<Runner> {
    let spares = width * CHILDREN_PER_PLACE;
    if layer.len() > spares {
        layer.select_nth_unstable_by_key(spares, |runner| runner.cost);
        layer.truncate(spares);
    }
    layer.sort_unstable_by_key(|runner| runner.cost);
    layer.into_iter().filter(|runner| seen.insert(runner.army)).take(width).collect()
}
