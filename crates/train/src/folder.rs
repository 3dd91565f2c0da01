//! The files of a loop.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chuhe_engine::eval::Net;

use super::state::State;
use super::{TrainError, save_net};

const STATE: &str = "state.json";
const BEST: &str = "best.net";
const CHECKPOINT: &str = "learner.checkpoint";

/// A folder that no other loop can use while this lives.
pub struct Folder {
    path: PathBuf,
    pub state: State,
    _lock: File,
}

impl Folder {
    /// Takes up the work in `path`, or begins there from `first_net`.
    pub fn open(path: &Path, first_net: &Net) -> Result<Self, TrainError> {
        fs::create_dir_all(path).map_err(TrainError::io(path))?;
        let names: Vec<_> = fs::read_dir(path)
            .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect())
            .map_err(TrainError::io(path))?;
        let names = || names.iter().filter_map(|name| name.to_str());
        let is_ours = |name: &&str| [BEST, CHECKPOINT].contains(name) || name.starts_with("gen-");
        if let Some(name) = names().find(is_ours).filter(|_| !path.join(STATE).exists()) {
            let problem = format!(
                "a loop would replace this, and there is no {STATE} to resume from; \
                 name another folder, and a net to start from with --net"
            );
            return Err(TrainError::bad_file(&path.join(name), problem));
        }
        let lock = File::options().append(true).read(true).create(true).open(path.join("lock"));
        let lock = lock.map_err(TrainError::io(path))?;
        lock.try_lock().map_err(|_| TrainError::bad_file(path, "another loop is working here"))?;

        let state = read_state(path)?.unwrap_or_else(|| State::new(rand::random()));
        let folder = Self { path: path.into(), state, _lock: lock };
        // A kill can leave half a checkpoint, which is large.
        let was_ours = |name| is_ours(&name) || name == STATE;
        for name in
            names().filter(|&name| chuhe_files::unfinished_target(name).is_some_and(was_ours))
        {
            remove(&path.join(name))?;
        }
        folder.save_state()?;
        if folder.state.generations.is_empty() && !folder.net_path(0).exists() {
            save_net(first_net, &folder.net_path(0))?;
        }
        Ok(folder)
    }

    pub fn save_state(&self) -> Result<(), TrainError> {
        let path = self.path.join(STATE);
        chuhe_files::replace(&path, |file, _| file.write_all(&self.state.encode()))
            .map_err(TrainError::io(&path))
    }

    /// Deletes the files of all but the last `keep` generations. The first net stays, and so do the
    /// best one and the rivals.
    pub fn tidy(&self, keep: usize) -> Result<(), TrainError> {
        let state = &self.state;
        for number in state.first_deletable..state.next_number().saturating_sub(keep) {
            remove(&self.data_path(number))?;
            let is_rival = state.generations.iter().any(|generation| generation.rival == number);
            if !is_rival && number != state.best_number() {
                remove(&self.net_path(number))?;
            }
        }
        Ok(())
    }

    pub fn load_net(&self, number: usize) -> Result<Arc<Net>, TrainError> {
        let path = self.net_path(number);
        Net::load(&path).map(Arc::new).map_err(|error| TrainError::bad_file(&path, error))
    }

    pub fn net_path(&self, number: usize) -> PathBuf {
        self.path.join(format!("gen-{number:03}.net"))
    }

    pub fn data_path(&self, number: usize) -> PathBuf {
        self.net_path(number).with_extension("data")
    }

    pub fn best_path(&self) -> PathBuf {
        self.path.join(BEST)
    }

    pub fn checkpoint_path(&self) -> PathBuf {
        self.path.join(CHECKPOINT)
    }
}

/// `None` if no loop has worked in the folder. One may be working there now.
pub fn read_state(folder: &Path) -> Result<Option<State>, TrainError> {
    let path = folder.join(STATE);
    let json = match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(TrainError::io(&path))?,
    };
    State::decode(&json).map(Some).map_err(|problem| TrainError::bad_file(&path, problem))
}

fn remove(path: &Path) -> Result<(), TrainError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.map_err(TrainError::io(path)),
    }
}
