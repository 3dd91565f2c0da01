//! The computer player. It is given a [`View`], so it cannot see a hidden card.

mod plan;
mod policy;
mod position;
mod sampler;
mod search;
mod solver;
#[cfg(test)]
mod tests;
pub mod tune;
mod weights;

use chuhe_terminal::Level;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::rules::{Action, Cards, HAND_SIZE, Play, Random, RuleError, Seat, View};
use policy::Policy;
use position::{Outlook, Position, Role};
use sampler::Sampler;
use search::Search;
use solver::Solver;
use weights::Weights;

/// The share of playouts that a hand must win as landlord to be worth 1, 2 and 3.
const BID_THRESHOLDS: [f32; 3] = [0.48, 0.58, 0.68];
const BID_PLAYOUTS: u16 = 200;
/// How often the easy level takes any of its three best choices.
const SLIP_CHANCE: f64 = 0.5;

pub struct Computer {
    policy: Policy,
    solver: Solver,
    random: Random,
}

impl Computer {
    pub fn new(seed: u64) -> Self {
        Self {
            policy: Policy::new(Weights::TUNED),
            solver: Solver::new(),
            random: Random::seed_from_u64(seed),
        }
    }

    /// Bids or plays for the view's seat, thinking until `out_of_time` at the latest.
    pub fn decide(
        &mut self,
        view: &View,
        level: Level,
        out_of_time: &dyn Fn() -> bool,
    ) -> Result<Action, RuleError> {
        let actions = view.legal_actions()?;
        let Some(landlord) = view.table().landlord() else {
            let bid = Action::Bid(self.worth(view.hand(), out_of_time));
            return Ok(if actions.contains(&bid) { bid } else { Action::Pass });
        };
        let ranked = self.rank(view, landlord, &actions);
        let goes_out = ranked[0].is_some_and(|play| play.cards() == view.hand());
        let choice = match level {
            Level::Easy if !goes_out && self.random.random_bool(SLIP_CHANCE) => {
                ranked[..ranked.len().min(3)].choose(&mut self.random).copied().flatten()
            }
            Level::Hard if !goes_out => {
                let Self { policy, solver, random } = self;
                let sampler = Sampler::new(view, landlord);
                let search = Search { policy, solver, random, sampler, out_of_time };
                search.run(&ranked, (view.hand() + view.unseen()).len())
            }
            _ => ranked[0],
        };
        Ok(choice.into())
    }

    /// Every legal action, with the plays ordered from the most promising.
    pub fn suggestions(&mut self, view: &View) -> Result<Vec<Action>, RuleError> {
        let actions = view.legal_actions()?;
        let Some(landlord) = view.table().landlord() else { return Ok(actions) };
        Ok(self.rank(view, landlord, &actions).into_iter().map(Action::from).collect())
    }

    fn rank(&mut self, view: &View, landlord: Seat, actions: &[Action]) -> Vec<Option<Play>> {
        let outlook = Outlook::new(view, landlord);
        let score = |action: &Action| {
            let choice = if let Action::Play(play) = *action { Some(play) } else { None };
            (choice, self.policy.score(&outlook, choice))
        };
        let mut scored: Vec<_> = actions.iter().map(score).collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        // One body with many kickers must not crowd the other ideas out of the search.
        let body = |choice: Option<Play>| choice.map(|play| (play.shape(), play.top()));
        let (mut ranked, mut variants) = (Vec::new(), Vec::new());
        for (choice, _) in scored {
            let alike = ranked.iter().filter(|&&other| body(other) == body(choice)).count();
            if alike < 2 { &mut ranked } else { &mut variants }.push(choice);
        }
        ranked.append(&mut variants);
        ranked
    }

    /// The highest bid that `hand` is worth, or 0, from playing it out as landlord.
    fn worth(&mut self, hand: Cards, out_of_time: &dyn Fn() -> bool) -> u8 {
        let mut unseen: Vec<_> = (Cards::DECK - hand).iter().collect();
        let (mut wins, mut playouts) = (0u16, 0);
        while playouts < BID_PLAYOUTS && (playouts < 10 || !out_of_time()) {
            unseen.shuffle(&mut self.random);
            let mut piles =
                unseen.chunks(HAND_SIZE.into()).map(|pile| pile.iter().copied().collect());
            let [follower, guard, kitty] = [(); 3].map(|()| piles.next().unwrap_or_default());
            let winner = self.policy.play_out(Position::opening([hand + kitty, follower, guard]));
            wins += u16::from(winner == Role::Landlord);
            playouts += 1;
        }
        let strength = f32::from(wins) / f32::from(playouts);
        BID_THRESHOLDS.iter().filter(|&&needed| strength >= needed).count() as u8
    }
}
