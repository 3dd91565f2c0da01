//! Tries the likeliest choices on sampled deals and takes the one that wins most.

use super::policy::Policy;
use super::position::Position;
use super::sampler::Sampler;
use super::solver::Solver;
use crate::rules::{Play, Random};

/// How many of the policy's favourites are tried before the ending.
const WIDTH: usize = 14;
/// With this many cards left in all, samples are solved as well as played out.
const ENDING_CARDS: u8 = 20;
const SOLVER_NODES: u32 = 3_000;
/// More samples would hardly change the answer.
const MOST_SAMPLES: u32 = 20_000;
/// The share of wins by which another choice must lead the policy's favourite.
const TRUST_IN_POLICY: f32 = 0.015;
const PRUNE_EVERY: u32 = 32;

struct Candidate {
    choice: Option<Play>,
    bonus: f32,
    /// One point for each playout won and one for each sample solved as a win.
    points: u32,
    /// It loses some solved sample.
    refuted: bool,
}

pub struct Search<'a> {
    pub policy: &'a mut Policy,
    pub solver: &'a mut Solver,
    pub random: &'a mut Random,
    pub sampler: Sampler,
    /// Asked before each piece of work.
    pub out_of_time: &'a dyn Fn() -> bool,
}

impl Search<'_> {
    /// Picks one of `ranked`, which has the policy's favourite first.
    pub fn run(mut self, ranked: &[Option<Play>], cards_in_play: u8) -> Option<Play> {
        let ending = cards_in_play <= ENDING_CARDS;
        let width = if ending { ranked.len() } else { WIDTH };
        let candidate = |(place, &choice): (usize, _)| Candidate {
            choice,
            bonus: TRUST_IN_POLICY / (1 + place) as f32,
            points: 0,
            refuted: false,
        };
        let mut candidates: Vec<_> = ranked.iter().take(width).enumerate().map(candidate).collect();
        let (mut samples, mut solved) = (0, 0);
        while candidates.len() > 1 && samples < MOST_SAMPLES && !(self.out_of_time)() {
            let position = self.sampler.sample(self.policy, self.random);
            self.play_out(position, &mut candidates);
            samples += 1;
            if ending {
                solved += u32::from(self.solve(position, &mut candidates).is_some());
            } else if samples % PRUNE_EVERY == 0 {
                prune(&mut candidates, samples);
            }
        }
        // A choice that no sample refutes is never traded for better odds against weak play.
        if 2 * solved > samples && candidates.iter().any(|candidate| !candidate.refuted) {
            candidates.retain(|candidate| !candidate.refuted);
        }
        let trials = (samples + solved).max(1) as f32;
        let merit = |candidate: &Candidate| candidate.points as f32 / trials + candidate.bonus;
        candidates.iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))?.choice
    }

    fn play_out(&mut self, position: Position, candidates: &mut [Candidate]) {
        for candidate in candidates {
            let winner = self.policy.play_out(position.after(candidate.choice));
            candidate.points += u32::from(winner.sides_with(position.turn));
        }
    }

    /// Scores all the candidates or none, so that their points stay comparable.
    fn solve(&mut self, position: Position, candidates: &mut [Candidate]) -> Option<()> {
        let verdict = |candidate: &Candidate| {
            let nodes = if (self.out_of_time)() { 0 } else { SOLVER_NODES };
            self.solver.wins(position.after(candidate.choice), position.turn, nodes)
        };
        let verdicts: Vec<bool> = candidates.iter().map(verdict).collect::<Option<_>>()?;
        for (candidate, wins) in candidates.iter_mut().zip(verdicts) {
            candidate.points += u32::from(wins);
            candidate.refuted |= !wins;
        }
        Some(())
    }
}

/// Drops the choices that trail the leader by about three standard errors.
fn prune(candidates: &mut Vec<Candidate>, samples: u32) {
    let most = candidates.iter().map(|candidate| candidate.points).max().unwrap_or(0);
    let margin = 1.4 * (samples as f32).sqrt();
    candidates.retain(|candidate| (most - candidate.points) as f32 <= margin);
}
