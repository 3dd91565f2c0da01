//! When to stop thinking.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Limits;

const NODES_PER_CLOCK_CHECK: u64 = 256;

/// The search ran out of time or nodes, or was told to stop.
pub struct Spent;

/// Counts nodes against the limits.
pub struct Budget<'a> {
    limits: &'a Limits,
    stop: &'a AtomicBool,
    started: Instant,
    nodes: u64,
    enforced: bool,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits, stop: &'a AtomicBool) -> Self {
        Self { limits, stop, started: Instant::now(), nodes: 0, enforced: false }
    }

    /// The first iteration always completes, so that there is a sensible move to play.
    pub fn begin_iteration(&mut self, depth: u8) {
        self.enforced = depth > 1;
    }

    pub fn visit(&mut self) -> Result<(), Spent> {
        self.nodes += 1;
        let spent = self.limits.nodes.is_some_and(|limit| self.nodes >= limit)
            || self.nodes.is_multiple_of(NODES_PER_CLOCK_CHECK)
                && (self.stop.load(Ordering::Relaxed)
                    || self.limits.time.is_some_and(|limit| self.elapsed() >= limit));
        if spent && self.enforced { Err(Spent) } else { Ok(()) }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}
