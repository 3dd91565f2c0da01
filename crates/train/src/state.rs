//! What a loop has done so far: its `state.json`.

use serde::{Deserialize, Serialize};

const VERSION: u32 = 2;
const USUAL_KEEP: usize = 50;

/// A finished generation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Generation {
    pub positions: u64,
    pub nodes: u64,
    /// The processor time that all its work took.
    #[serde(default)]
    pub core_seconds: f64,
    /// The earlier generation that its net was measured against.
    #[serde(default)]
    pub rival: usize,
    /// Its pairs of games against that one, by their half-points, 0 to 4.
    pub pairs: [u64; 5],
    /// Whether its net took over the play. Only one that is learnt from scratch may not.
    pub promoted: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    version: u32,
    /// Tells this folder's games from those of other machines.
    pub seed: u64,
    /// The files of generations before this one are never deleted.
    #[serde(default)]
    pub first_deletable: usize,
    /// How many generations' files stay. A run that does not say must not delete what an earlier one kept.
    #[serde(default = "usual_keep")]
    pub keep: usize,
    /// Whether the learner began from random weights, and has yet to beat the best net.
    #[serde(default)]
    pub catching_up: bool,
    /// The processor time that the unfinished generation has taken.
    #[serde(default)]
    pub core_seconds: f64,
    /// From number 1; the first net is number 0.
    pub generations: Vec<Generation>,
}

impl State {
    pub fn new(seed: u64) -> Self {
        Self {
            version: VERSION,
            seed,
            first_deletable: 1,
            keep: USUAL_KEEP,
            catching_up: false,
            core_seconds: 0.0,
            generations: Vec::new(),
        }
    }

    pub fn decode(json: &[u8]) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let damaged = |error| format!("damaged, or not the state of a loop: {error}");
        if serde_json::from_slice::<Versioned>(json).map_err(damaged)?.version > VERSION {
            return Err("this state needs a newer chuhe".into());
        }
        let mut state: Self = serde_json::from_slice(json).map_err(damaged)?;
        if state.version == 1 {
            // Each net met the best before it, and no file was ever deleted.
            for n in 0..state.generations.len() {
                state.generations[n].rival = last_promoted(&state.generations[..n]);
            }
            (state.version, state.first_deletable) = (VERSION, state.next_number() + 1);
        }
        if state.generations.iter().enumerate().any(|(before, one)| one.rival > before) {
            return Err("a generation's rival is not an earlier one".into());
        }
        Ok(state)
    }

    pub fn encode(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("the state is plain data")
    }

    /// The number of the unfinished generation.
    pub fn next_number(&self) -> usize {
        self.generations.len() + 1
    }

    pub fn best_number(&self) -> usize {
        last_promoted(&self.generations)
    }
}

fn usual_keep() -> usize {
    USUAL_KEEP
}

fn last_promoted(generations: &[Generation]) -> usize {
    generations.iter().rposition(|generation| generation.promoted).map_or(0, |n| n + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_1_net_was_measured_against_the_best_before_it() {
        let one = |promoted| {
            format!(r#"{{"positions":9,"nodes":5,"pairs":[0,1,2,3,4],"promoted":{promoted}}}"#)
        };
        let all = [true, false, true, false].map(one).join(",");
        let json = format!(r#"{{"version":1,"seed":7,"generations":[{all}]}}"#);
        let state = State::decode(json.as_bytes()).unwrap();
        let rivals: Vec<_> = state.generations.iter().map(|generation| generation.rival).collect();
        assert_eq!((rivals, state.best_number(), state.first_deletable), (vec![0, 1, 1, 3], 3, 6));
        assert_eq!(State::decode(&state.encode()), Ok(state));
        assert!(State::decode(json.replace(":1,\"seed", ":3,\"seed").as_bytes()).is_err());
    }
}
