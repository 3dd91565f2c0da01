//! The terminal's modes, which are put back on every way out, a panic included.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};

static IS_CHANGED: AtomicBool = AtomicBool::new(false);

/// Restores the terminal when dropped.
pub struct Modes(());

pub fn enter() -> io::Result<Modes> {
    let default_hook = std::panic::take_hook();
    // Without its search thread the game would hang, so any panic ends the program.
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        default_hook(panic);
        std::process::exit(101);
    }));
    terminal::enable_raw_mode()?;
    IS_CHANGED.store(true, SeqCst);
    let modes = Modes(());
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture).map(|()| modes)
}

/// Terminals set up for Chinese may give box-drawing characters two columns, so we try one.
pub fn boxes_are_narrow() -> bool {
    let printed = execute!(io::stdout(), cursor::MoveTo(0, 0)).and_then(|()| {
        write!(io::stdout(), "┼")?;
        cursor::position()
    });
    printed.is_ok_and(|(column, _)| column == 1)
}

impl Drop for Modes {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_CHANGED.swap(false, SeqCst) {
        drop(execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen));
        drop(terminal::disable_raw_mode());
    }
}
