//! Tunes the weights by self-play, with simultaneous perturbation (SPSA).

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::policy::Policy;
use super::position::{Position, Role};
use super::weights::Weights;
use crate::rules::{Cards, Random};

const DEALS_A_ROUND: u32 = 64;
/// The share of a step by which one net win moves a weight, at the start.
const LEARNING_RATE: f32 = 0.006;
const TEST_DEALS: u32 = 20_000;

/// Tunes from the built-in weights. Returns the new ones as source lines, then their win rate.
pub fn run(rounds: u32, seed: u64) -> Vec<String> {
    let mut random = Random::seed_from_u64(seed);
    let mut weights = Weights::TUNED;
    for round in 0..rounds {
        let signs: Vec<f32> =
            weights.each_mut().iter().map(|_| if random.random() { 1.0 } else { -1.0 }).collect();
        let (up, down) = (shifted(weights, &signs, 1.0), shifted(weights, &signs, -1.0));
        let lead = duel(up, down, DEALS_A_ROUND, &mut random);
        let rate = LEARNING_RATE * (1.0 - round as f32 / rounds as f32);
        weights = shifted(weights, &signs, rate * lead as f32);
    }
    let lead = duel(weights, Weights::TUNED, TEST_DEALS, &mut random);
    let share = 50.0 + 50.0 * f64::from(lead) / f64::from(TEST_DEALS);
    let lines = weights.each_mut().into_iter();
    let lines = lines.map(|(name, value, step)| format!("{name} = {value:.0} +- {step},"));
    lines.chain([format!("// Wins {share:.1}% against the built-in weights.")]).collect()
}

fn shifted(mut weights: Weights, signs: &[f32], steps: f32) -> Weights {
    for ((_, value, step), sign) in weights.each_mut().into_iter().zip(signs) {
        *value += sign * step * steps;
    }
    weights
}

/// Plays each deal from both sides, and returns how many more `a` won as landlord than `b`.
fn duel(a: Weights, b: Weights, deals: u32, random: &mut Random) -> i32 {
    let (mut a, mut b) = (Policy::new(a), Policy::new(b));
    let mut deck: Vec<_> = Cards::DECK.iter().collect();
    let mut lead = 0;
    for _ in 0..deals {
        deck.shuffle(random);
        let hands = [0..20, 20..37, 37..54].map(|pile| deck[pile].iter().copied().collect());
        let opening = Position::opening(hands);
        lead += i32::from(landlord_wins(opening, &mut a, &mut b));
        lead -= i32::from(landlord_wins(opening, &mut b, &mut a));
    }
    lead
}

fn landlord_wins(mut position: Position, landlord: &mut Policy, peasants: &mut Policy) -> bool {
    while position.winner().is_none() {
        let policy = if position.turn == Role::Landlord { &mut *landlord } else { &mut *peasants };
        position = position.after(policy.choose(&position.outlook()).0);
    }
    position.winner() == Some(Role::Landlord)
}
