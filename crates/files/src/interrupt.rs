//! Ctrl-C, and requests to terminate.
//!
//! A command with work to save gets the first one. Any other ends the program, once the files that
//! were being written are removed.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, PoisonError};

use once_cell::sync::OnceCell;

type Action = Box<dyn FnOnce() + Send>;

static WIND_UP: Mutex<Option<Action>> = Mutex::new(None);
static GUARDS_WRITES: AtomicBool = AtomicBool::new(false);
pub static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// Makes the first interrupt call `wind_up` and leave the program running.
pub fn on_first(wind_up: impl FnOnce() + Send + 'static) -> io::Result<()> {
    *WIND_UP.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(wind_up));
    watch()
}

/// For a program that has no handlers of its own: the first write takes over the signals.
pub fn guard_writes() {
    GUARDS_WRITES.store(true, SeqCst);
}

pub(crate) fn before_writing() -> io::Result<()> {
    if GUARDS_WRITES.load(SeqCst) { watch() } else { Ok(()) }
}

/// Takes over the signals, unless that has been done.
fn watch() -> io::Result<()> {
    static WATCHING: OnceCell<()> = OnceCell::new();
    let install = || platform::keeping_nohup(|| ctrlc::set_handler(handle));
    WATCHING.get_or_try_init(install).map(drop).map_err(io::Error::other)
}

fn handle() {
    INTERRUPTED.store(true, SeqCst);
    let wind_up = WIND_UP.lock().unwrap_or_else(PoisonError::into_inner).take();
    if let Some(wind_up) = wind_up {
        return wind_up();
    }
    let _no_more_writes = crate::remove_unfinished();
    platform::die();
    std::process::exit(130);
}

#[cfg(unix)]
mod platform {
    /// Installs signal handlers, but goes on ignoring hang-ups if `nohup` asked for that.
    pub fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
        // SAFETY: ignoring a signal runs no code.
        let ignore = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
        let was_ignored = ignore() == libc::SIG_IGN;
        let installed = install();
        if was_ignored {
            ignore();
        }
        installed
    }

    /// A shell leaves its loop only if the program dies of the signal.
    pub fn die() {
        // SAFETY: the default action runs none of our code.
        unsafe {
            libc::signal(libc::SIGINT, libc::SIG_DFL);
            libc::raise(libc::SIGINT);
        }
    }
}

#[cfg(not(unix))]
mod platform {
    pub fn keeping_nohup<T>(install: impl FnOnce() -> T) -> T {
        install()
    }

    pub fn die() {}
}
