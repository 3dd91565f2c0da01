//! The loop: a few seconds of play, a few steps of training, and play again with what was learnt.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use chuhe_engine::Net;
use cpu_time::ProcessTime;
use rand::rngs::StdRng;

use super::data::{Appender, read_games};
use super::fit::Recipe;
use super::folder::Folder;
use super::gate::Gate;
use super::generate::Players;
use super::learner::{Learner, Lesson};
use super::replay::Replay;
use super::samples::each_sample;
use super::selfplay::Practice;
use super::state::Generation;
use super::{TrainError, curve, save_net, seeded};

/// Each thread plays about this many nodes between two turns of the trainer: enough games that
/// waiting for the last one wastes little.
const ROUND_NODES: u64 = 10_000_000;
/// A kill loses at most this much training, and no games.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(180);

/// What the loop does.
pub struct Plan {
    /// A generation ends with a copy of the net and a match, after this many positions.
    pub positions: u64,
    pub practice: Practice,
    /// The trainer draws from about this many generations' games.
    pub pool: usize,
    /// The files of this many generations stay on disk, or the pool's if that is more. `None` is
    /// as many as in the last run.
    pub keep: Option<usize>,
    /// Data from elsewhere that the trainer draws from too.
    pub extra_data: Vec<PathBuf>,
    pub recipe: Recipe,
    pub gate: Gate,
}

/// What a call of [`Cycle::advance`] came to.
pub enum Progress {
    /// The unfinished generation has this many positions.
    Played(u64),
    /// A generation ended. The loss is the mean over its training, if there was any.
    Finished { loss: Option<f64> },
    /// It was asked to stop, and has saved its work.
    Interrupted,
}

pub struct Cycle {
    pub folder: Folder,
    plan: Plan,
    learner: Learner,
    replay: Replay,
    players: Players,
    /// What `best.net` should hold.
    published: Arc<Net>,
    rng: StdRng,
    /// In the unfinished generation.
    positions: u64,
    /// When the last checkpoint was written, by the wall's clock and the processor's.
    saved: (Instant, ProcessTime),
}

impl Cycle {
    /// Gives the learner the plan's shape, and reads the latest games back.
    pub fn new(mut folder: Folder, mut learner: Learner, plan: Plan) -> Result<Self, TrainError> {
        let saved = (Instant::now(), ProcessTime::now());
        let (number, recipe) = (folder.state.next_number(), plan.recipe);
        let mut replay = Replay::new(plan.positions.saturating_mul(plan.pool as u64))?;
        for path in &plan.extra_data {
            read_games(path, |game| each_sample(&game, recipe.blend, |one| replay.pin(one)))?;
        }
        let mut positions = 0;
        for earlier in number.saturating_sub(plan.pool)..=number {
            positions = 0;
            // Old games may have been deleted to make room.
            if folder.data_path(earlier).exists() {
                read_games(&folder.data_path(earlier), |game| {
                    positions += game.plies.len() as u64;
                    each_sample(&game, recipe.blend, |sample| replay.push(sample));
                })?;
            }
        }
        // Seeding with the progress keeps a restarted loop from replaying its games.
        let seeds = [folder.state.seed ^ recipe.seed, (number as u64) << 40 | positions];
        let mut rng = seeded([seeds[0], seeds[1], u64::MAX]);
        let last = playing_net(&folder, &learner)?;
        folder.state.keep = plan.keep.unwrap_or(folder.state.keep).max(plan.pool);
        folder.state.catching_up |= recipe.shape.width() < learner.shape().width();
        folder.save_state()?;
        if recipe.shape != learner.shape() {
            learner = learner.reshaped(recipe.shape, &mut rng);
            learner.save(&folder.checkpoint_path())?;
        }
        let published = playing_net(&folder, &learner)?;
        folder.save_best(&published, &last)?;
        let players = Players::new(&published, &plan.practice, seeds);
        Ok(Self { folder, plan, learner, replay, players, published, rng, positions, saved })
    }

    /// Does a few seconds' work on the current rayon pool, or a generation's match.
    pub fn advance(&mut self, interrupted: &AtomicBool) -> Result<Progress, TrainError> {
        if interrupted.load(Relaxed) {
            return self.save().map(|()| Progress::Interrupted);
        }
        let has_net = self.folder.net_path(self.folder.state.next_number()).exists();
        if has_net || self.positions >= self.plan.positions {
            return self.finish_generation(interrupted);
        }
        let fresh = self.play(interrupted)?;
        let (recipe, is_novice) = (self.plan.recipe, self.folder.state.catching_up);
        let lesson = Lesson { replay: &self.replay, recipe, is_novice };
        self.learner.study(&lesson, fresh, &mut self.rng);
        if !is_novice {
            self.players.set_net(&self.learner.net());
        }
        if self.saved.0.elapsed() >= CHECKPOINT_INTERVAL {
            self.save()?;
        }
        Ok(Progress::Played(self.positions))
    }

    /// Writes all that a restart needs, and `best.net`.
    fn save(&mut self) -> Result<(), TrainError> {
        self.learner.save(&self.folder.checkpoint_path())?;
        self.publish()?;
        self.count_time();
        self.folder.save_state()
    }

    fn publish(&mut self) -> Result<(), TrainError> {
        let net = playing_net(&self.folder, &self.learner)?;
        self.folder.save_best(&net, &self.published)?;
        self.published = net;
        Ok(())
    }

    /// Returns how many samples the games gave.
    fn play(&mut self, interrupted: &AtomicBool) -> Result<usize, TrainError> {
        let round = (ROUND_NODES / self.plan.practice.nodes.max(40)).max(1);
        let wanted =
            (round * rayon::current_num_threads() as u64).min(self.plan.positions - self.positions);
        let output = Appender::open(&self.folder.data_path(self.folder.state.next_number()))?;
        let (blend, fresh) = (self.plan.recipe.blend, Mutex::new(Vec::new()));
        self.positions += self.players.play(wanted, &output, interrupted, |game| {
            let mut samples = Vec::new();
            each_sample(game, blend, |sample| samples.push(sample));
            fresh.lock().expect("no player panics").append(&mut samples);
        })?;
        let fresh = fresh.into_inner().expect("no player panics");
        fresh.iter().for_each(|&sample| self.replay.push(sample));
        Ok(fresh.len())
    }

    fn finish_generation(&mut self, interrupted: &AtomicBool) -> Result<Progress, TrainError> {
        let (number, is_novice) = (self.folder.state.next_number(), self.folder.state.catching_up);
        if !self.folder.net_path(number).exists() {
            let lesson = Lesson { replay: &self.replay, recipe: self.plan.recipe, is_novice };
            self.learner.settle(&lesson, &mut self.rng);
            self.save()?;
            save_net(&self.learner.net(), &self.folder.net_path(number))?;
        }
        let state = &self.folder.state;
        // An old net may have been deleted to make room.
        let rival = Some(curve::next_rival(&state.generations, state.best_number()))
            .filter(|&rival| !state.catching_up && self.folder.net_path(rival).exists())
            .unwrap_or(state.best_number());
        let nets = [self.folder.load_net(number)?, self.folder.load_net(rival)?];
        let seed = state.seed.wrapping_add(number as u64);
        let Some(tally) = self.plan.gate.play(&nets, seed, interrupted) else {
            return Ok(Progress::Interrupted);
        };
        self.count_time();

        let (state, [losses, _, wins]) = (&mut self.folder.state, tally.games);
        state.catching_up &= wins <= losses;
        state.generations.push(Generation {
            positions: std::mem::take(&mut self.positions),
            nodes: self.plan.practice.nodes,
            core_seconds: std::mem::take(&mut state.core_seconds),
            rival,
            pairs: tally.pairs,
            promoted: !state.catching_up,
        });
        if is_novice && !state.catching_up {
            self.publish()?;
        }
        self.folder.save_state()?;
        self.folder.tidy()?;
        Ok(Progress::Finished { loss: self.learner.take_loss() })
    }

    fn count_time(&mut self) {
        self.folder.state.core_seconds += self.saved.1.elapsed().as_secs_f64();
        self.saved = (Instant::now(), ProcessTime::now());
    }
}

fn playing_net(folder: &Folder, learner: &Learner) -> Result<Arc<Net>, TrainError> {
    match folder.state.catching_up {
        true => folder.load_net(folder.state.best_number()),
        false => Ok(learner.net()),
    }
}
