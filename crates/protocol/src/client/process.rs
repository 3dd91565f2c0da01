//! Starting engines, and making sure that none outlives us.

use std::env::consts::EXE_EXTENSION;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use chuhe_files::interrupt::{self, interrupted};

/// What to run, and where.
#[derive(Clone, Debug, Default)]
pub struct Program {
    pub path: PathBuf,
    pub args: Vec<String>,
    pub dir: Option<PathBuf>,
}

impl Program {
    /// `command` is a file's path, which may hold spaces, or else a command line.
    pub fn new(command: &str, dir: Option<PathBuf>) -> Option<Self> {
        let is_file = dir.clone().unwrap_or_default().join(command).is_file();
        let mut args = if is_file { vec![command.to_owned()] } else { split_words(command)? };
        (!args.is_empty()).then(|| Self { path: args.remove(0).into(), args, dir })
    }

    /// The file that a word of the command or an option names, if there is one.
    pub fn file_named(&self, name: &Path) -> Option<PathBuf> {
        let places = self.dir.as_deref().into_iter().chain([Path::new("")]);
        places.map(|place| place.join(name)).find(|path| path.is_file())
    }

    /// The file that is run.
    pub fn file(&self) -> Option<PathBuf> {
        self.file_named(&self.path).or_else(|| {
            let folders: Vec<_> = std::env::split_paths(&std::env::var_os("PATH")?).collect();
            let names = [self.path.clone(), self.path.with_extension(EXE_EXTENSION)];
            let mut places = folders.iter().flat_map(|it| names.iter().map(|name| it.join(name)));
            places.find(|path| path.is_file())
        })
    }

    /// Platforms differ on what a relative path means once the directory changes, so settle it:
    /// the engine's directory, then ours, then the search path.
    fn locate(&self) -> io::Result<PathBuf> {
        if let Some(dir) = self.dir.as_ref().filter(|dir| !dir.is_dir()) {
            return Err(io::Error::other(format!("{} is not a directory", dir.display())));
        }
        self.file_named(&self.path).map_or_else(|| Ok(self.path.clone()), std::path::absolute)
    }
}

/// Splits text at spaces outside quotes; `None` if a quote is left open.
pub fn split_words(text: &str) -> Option<Vec<String>> {
    if cfg!(windows) { shlex::split(&text.replace('\\', r"\\")) } else { shlex::split(text) }
}

static RUNNING: Mutex<Vec<Child>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<Child>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, Ctrl-C or a request to terminate kills every engine instead of this process.
/// Whoever waits for an engine then gets a fault, and must ask [`interrupted`] before blaming it.
pub fn kill_engines_on_interrupt() -> io::Result<()> {
    interrupt::on_first(|| running().iter_mut().for_each(platform::kill))
}

/// A running program. Dropping it kills the program and whatever that has started. On Linux it
/// also dies with the thread that started it.
pub struct Process {
    pub id: u32,
}

impl Process {
    pub fn start(program: &Program) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let mut command = Command::new(program.locate()?);
        command.args(&program.args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        if let Some(dir) = &program.dir {
            command.current_dir(dir);
        }
        platform::confine(&mut command);
        // Holding the list keeps an interrupt from missing a process that is just starting.
        let mut running = running();
        if interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, output) = pipes.expect("both were asked to be pipes");
        let process = Self { id: child.id() };
        running.push(child);
        Ok((process, input, output))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let mut running = running();
        if let Some(index) = running.iter().position(|child| child.id() == self.id) {
            let mut child = running.swap_remove(index);
            platform::kill(&mut child);
            drop(running);
            let _ = child.wait();
        }
    }
}

#[cfg(unix)]
mod platform {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    /// In a group of its own, an engine gets no Ctrl-C, and can be killed with its children.
    pub fn confine(command: &mut Command) {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        // SAFETY: the closure makes one system call, which is allowed between fork and exec.
        unsafe {
            command.pre_exec(|| {
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                Ok(())
            });
        }
    }

    pub fn kill(child: &mut Child) {
        // SAFETY: no memory is involved. The child is not yet reaped, so its id is still ours.
        unsafe { libc::killpg(child.id().cast_signed(), libc::SIGKILL) };
        let _ = child.kill();
    }
}

#[cfg(windows)]
mod platform {
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use once_cell::sync::Lazy;
    use win32job::{ExtendedLimitInfo, Job};

    /// Keeps the console's Ctrl-C from the engine.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// Our descendants inherit this job, and Windows kills them when our handle to it closes.
    static JOB: Lazy<Option<Job>> = Lazy::new(|| {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
        job.ok().filter(|job| job.assign_current_process().is_ok())
    });

    pub fn confine(command: &mut Command) {
        Lazy::force(&JOB);
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    }

    pub fn kill(child: &mut Child) {
        let _ = child.kill();
    }
}
