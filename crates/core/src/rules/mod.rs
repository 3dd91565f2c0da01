//! A game with its history: repetition, the move limit, dead material and the outcome.

mod chase;
mod chinese;
mod clock;
mod cycle;
mod forfeit;
mod game;
mod history;
mod material;
mod outcome;
mod ruleset;
mod ruling;
#[cfg(test)]
mod tests;

pub use chase::chased_by;
pub use game::Game;
pub use history::{History, Step};
pub use material::{can_win, is_dead};
pub use outcome::{Outcome, Reason};
pub use ruleset::{ParseRuleSetError, RuleSet, Rules};
pub use ruling::{Chase, CycleMove, Grounds, Label, Offence, Ruling};
