//! Work that releases the GIL and answers Ctrl-C.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use chuhe_engine::{Control, Engine};
use pyo3::prelude::*;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(30);

/// Only the calling thread can see a signal, so `work` gets another, and is stopped from here.
pub fn run<T: Send>(py: Python, work: impl FnOnce(&Control) -> T + Send) -> PyResult<T> {
    let control = &Control::new();
    py.detach(|| {
        thread::scope(|scope| {
            let (working, finished) = channel::<()>();
            let builder = thread::Builder::new().stack_size(Engine::STACK_BYTES);
            let worker = builder.spawn_scoped(scope, move || {
                let _until_done = working;
                work(control)
            })?;
            let mut signals = Ok(());
            while signals.is_ok()
                && finished.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout)
            {
                // An interpreter that is shutting down has no more signals to give.
                signals = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            }
            control.stop();
            let value = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            signals.map(|()| value)
        })
    })
}
