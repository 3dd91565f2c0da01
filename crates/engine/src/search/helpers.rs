//! The extra threads of a Lazy SMP search. They search the same root as the leader, and help by
//! filling the table.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{io, thread};

use super::searcher::{Job, Memory};
use super::{Analysis, deepening};
use crate::eval::Net;

/// Enough for the deepest line, in an unoptimised build too.
pub const STACK_BYTES: usize = 16 << 20;

enum Order {
    Search(Arc<Job>),
    Forget(Arc<Net>),
}

/// A thread that lives until this is dropped.
pub struct Helper {
    orders: Sender<Order>,
    results: Receiver<Analysis>,
}

impl Helper {
    pub fn spawn(net: Arc<Net>) -> io::Result<Self> {
        let ((orders, inbox), (outbox, results)) = (channel(), channel());
        thread::Builder::new().name("search helper".into()).stack_size(STACK_BYTES).spawn(
            move || {
                let mut memory = Memory::new(net);
                for order in inbox {
                    match order {
                        Order::Forget(net) => memory = Memory::new(net),
                        Order::Search(job) => {
                            let analysis = deepening::run(&job, &mut memory, None);
                            drop(job);
                            let _ = outbox.send(analysis);
                        }
                    }
                }
            },
        )?;
        Ok(Self { orders, results })
    }

    pub fn start(&self, job: Arc<Job>) {
        let _ = self.orders.send(Order::Search(job));
    }

    /// Waits for the search that was started.
    pub fn finish(&self) -> Option<Analysis> {
        self.results.recv().ok()
    }

    /// Drops what it has learnt, and evaluates with `net` from now on.
    pub fn forget(&self, net: Arc<Net>) {
        let _ = self.orders.send(Order::Forget(net));
    }
}
