//! Thinking in the background.

use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

/// Work on another thread. Dropping the task asks the work to stop and discards its result.
#[derive(Debug)]
pub struct Task<T> {
    thread: Option<JoinHandle<T>>,
    stop: Arc<AtomicBool>,
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work`, which should return soon after its flag is raised.
    pub fn spawn(work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&stop);
        Self { thread: Some(thread::spawn(move || work(&flag))), stop }
    }
}

impl<T> Task<T> {
    /// Raises the work's flag.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// The result if it is ready and has not been taken. A panic in the work resumes here.
    pub fn poll(&mut self) -> Option<T> {
        if self.thread.as_ref()?.is_finished() { self.wait() } else { None }
    }

    /// Waits for the result, unless it has been taken. A panic in the work resumes here.
    pub fn wait(&mut self) -> Option<T> {
        Some(self.thread.take()?.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.stop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wait_for(flag: &AtomicBool) {
        while !flag.load(Ordering::Relaxed) {
            thread::yield_now();
        }
    }

    #[test]
    fn the_result_comes_once_and_polling_never_blocks() {
        let mut task = Task::spawn(wait_for);
        assert_eq!(task.poll(), None);
        task.stop();
        assert_eq!(task.wait(), Some(()));
        assert_eq!(task.poll(), None);
    }

    #[test]
    fn dropping_stops_the_work() {
        let (sender, receiver) = std::sync::mpsc::channel();
        drop(Task::spawn(move |stop| {
            wait_for(stop);
            sender.send("stopped")
        }));
        assert_eq!(receiver.recv(), Ok("stopped"));
    }
}
