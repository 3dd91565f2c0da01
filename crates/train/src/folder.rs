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
    /// What the user should be told, until it is taken.
    pub warnings: Vec<String>,
    _lock: File,
}

impl Folder {
    /// Takes up the work in `path`, or begins there from `first_net`.
    pub fn open(path: &Path, first_net: &Net) -> Result<Self, TrainError> {
        // A folder that is refused gets no lock file.
        read_state(path)?;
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
        let folder = Self { path: path.into(), state, warnings: Vec::new(), _lock: lock };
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

    /// Writes `best.net`. One that is not the `last` written is the user's, and gets another name.
    pub fn save_best(&mut self, net: &Net, last: &Net) -> Result<(), TrainError> {
        let path = self.path.join(BEST);
        if path.exists() && !Net::load(&path).is_ok_and(|found| found == *last) {
            let mut names = (1..).map(|n| self.path.join(format!("set-aside-{n}.net")));
            let aside = names.find(|name| !name.exists()).expect("the names never end");
            fs::rename(&path, &aside).map_err(TrainError::io(&path))?;
            self.warnings.push(format!(
                "{BEST} was not the learner's, and is now {}; to learn on from it, \
                 name a new folder and pass it as --net",
                aside.display()
            ));
        }
        save_net(net, &path)
    }

    /// Deletes the files of old generations. The first net stays, and so do the best one and the
    /// rivals.
    pub fn tidy(&self) -> Result<(), TrainError> {
        let state = &self.state;
        for number in state.first_deletable..state.next_number().saturating_sub(state.keep) {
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

    pub fn checkpoint_path(&self) -> PathBuf {
        self.path.join(CHECKPOINT)
    }
}

/// `None` if no loop has worked in the folder. One may be working there now.
pub fn read_state(folder: &Path) -> Result<Option<State>, TrainError> {
    if folder.is_file() {
        return Err(TrainError::bad_file(folder, "this is a file, and a loop needs a folder"));
    }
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
