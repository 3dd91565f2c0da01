//! Generate, fit, gate, and again. All progress lives in one folder, so a kill loses at most a
//! game, an epoch or a gating match.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::data::read_games;
use super::fit::{Epoch, Recipe};
use super::gate::Gate;
use super::generate::Generation;
use super::samples::Dataset;
use super::{TrainError, save_net};
use crate::eval::Net;
use crate::files;

const STATE_VERSION: u32 = 1;

/// What each generation does.
pub struct Plan {
    pub positions: u64,
    pub nodes: u64,
    /// How many generations' games a net is trained on.
    pub pool: usize,
    /// Data from elsewhere that every net is trained on too.
    pub extra_data: Vec<PathBuf>,
    pub recipe: Recipe,
    pub gate_pairs: u64,
    pub gate_nodes: u64,
}

/// What the loop is doing.
pub enum Progress<'a> {
    /// A stage begins, with this many steps to go.
    Stage(&'static str, u64),
    Steps(u64),
    Loaded(&'a Dataset),
    Fitted(Epoch),
}

/// A finished generation.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rung {
    pub positions: u64,
    pub nodes: u64,
    /// The new net's pairs of gating games by their half-points, 0 to 4.
    pub pairs: [u64; 5],
    pub promoted: bool,
}

#[derive(Serialize, Deserialize)]
struct State {
    version: u32,
    /// Tells this folder's games from those of other machines.
    seed: u64,
    generations: Vec<Rung>,
}

pub struct Ladder {
    folder: PathBuf,
    state: State,
    _lock: File,
}

impl Ladder {
    /// Takes up the work in `folder`, or begins there from `first_net`.
    pub fn open(folder: &Path, first_net: &Net) -> Result<Self, TrainError> {
        fs::create_dir_all(folder).map_err(TrainError::io(folder))?;
        let lock = File::create(folder.join("lock")).map_err(TrainError::io(folder))?;
        lock.try_lock()
            .map_err(|_| TrainError::bad_file(folder, "another loop is working here"))?;
        let saved = read_state(&folder.join("state.json"))?;
        let is_new = saved.is_none();
        let fresh =
            || State { version: STATE_VERSION, seed: rand::random(), generations: Vec::new() };
        let ladder =
            Self { folder: folder.into(), state: saved.unwrap_or_else(fresh), _lock: lock };
        if is_new {
            save_net(first_net, &ladder.net_path(0))?;
        }
        ladder.save()?;
        Ok(ladder)
    }

    /// The number of the generation to come; the first net is number 0.
    pub fn next_number(&self) -> usize {
        self.state.generations.len() + 1
    }

    pub fn best_net(&self) -> Result<Arc<Net>, TrainError> {
        self.load_net(self.best_number())
    }

    fn best_number(&self) -> usize {
        self.state.generations.iter().rposition(|rung| rung.promoted).map_or(0, |n| n + 1)
    }

    /// Runs one generation on the current rayon pool.
    pub fn climb(
        &mut self,
        plan: &Plan,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Rung, TrainError> {
        let (number, best) = (self.next_number(), self.best_net()?);
        let seed = self.state.seed.wrapping_add(number as u64);
        if !self.net_path(number).exists() {
            let positions = plan.positions.saturating_sub(self.positions_in(number)?);
            progress(Progress::Stage("playing", positions));
            let generation = Generation { net: best.clone(), nodes: plan.nodes, positions, seed };
            generation.run(&self.data_path(number), |count| progress(Progress::Steps(count)))?;
            self.fit(plan, &best, progress)?;
        }

        progress(Progress::Stage("gating", plan.gate_pairs));
        let gate = Gate { pairs: plan.gate_pairs, nodes: plan.gate_nodes };
        let tally =
            gate.play(&self.load_net(number)?, &best, seed, || progress(Progress::Steps(1)));
        let [losses, _, wins] = tally.games;
        let positions = self.positions_in(number)?;
        let rung =
            Rung { positions, nodes: plan.nodes, pairs: tally.pairs, promoted: wins > losses };
        self.state.generations.push(rung.clone());
        self.save()?;
        Ok(rung)
    }

    fn fit(
        &self,
        plan: &Plan,
        best: &Net,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<(), TrainError> {
        let number = self.next_number();
        // Old games may have been deleted to make room.
        let pooled = (1..=number).rev().take(plan.pool).map(|n| self.data_path(n));
        let paths: Vec<_> =
            pooled.filter(|path| path.exists()).chain(plan.extra_data.clone()).collect();
        let mut data = Dataset::load(&paths, plan.recipe.blend)?;
        progress(Progress::Loaded(&data));
        progress(Progress::Stage("fitting", plan.recipe.epochs.into()));
        let start = Some(best).filter(|best| plan.recipe.can_refine(best));
        let checkpoint = self.net_path(number).with_extension("checkpoint");
        let net = plan
            .recipe
            .fit(&mut data, start, &checkpoint, |epoch| progress(Progress::Fitted(epoch)))?;
        save_net(&net, &self.net_path(number))?;
        fs::remove_file(&checkpoint).map_err(TrainError::io(&checkpoint))
    }

    fn positions_in(&self, number: usize) -> Result<u64, TrainError> {
        let (path, mut positions) = (self.data_path(number), 0);
        if path.exists() {
            read_games(&path, |game| positions += game.plies.len() as u64)?;
        }
        Ok(positions)
    }

    fn save(&self) -> Result<(), TrainError> {
        let path = self.folder.join("state.json");
        let json = serde_json::to_vec_pretty(&self.state).expect("the state is plain data");
        files::replace(&path, |file, _| file.write_all(&json)).map_err(TrainError::io(&path))?;
        self.publish_best()
    }

    /// Copies the file, since encoding the net again would add any inputs that it lacks.
    fn publish_best(&self) -> Result<(), TrainError> {
        // A damaged net must not replace a sound copy.
        self.best_net()?;
        let (source, copy) = (self.net_path(self.best_number()), self.folder.join("best.net"));
        let bytes = fs::read(&source).map_err(TrainError::io(&source))?;
        files::replace(&copy, |file, _| file.write_all(&bytes)).map_err(TrainError::io(&copy))
    }

    fn load_net(&self, number: usize) -> Result<Arc<Net>, TrainError> {
        let path = self.net_path(number);
        Net::load(&path).map(Arc::new).map_err(|error| TrainError::bad_file(&path, error))
    }

    fn net_path(&self, number: usize) -> PathBuf {
        self.folder.join(format!("gen-{number:03}.net"))
    }

    fn data_path(&self, number: usize) -> PathBuf {
        self.net_path(number).with_extension("data")
    }
}

fn read_state(path: &Path) -> Result<Option<State>, TrainError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let json = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(TrainError::io(path))?,
    };
    let damaged = |error| TrainError::bad_file(path, error);
    if serde_json::from_slice::<Versioned>(&json).map_err(damaged)?.version != STATE_VERSION {
        return Err(TrainError::bad_file(path, "this state needs a newer chuhe"));
    }
    serde_json::from_slice(&json).map(Some).map_err(damaged)
}
