//! The extra threads of a Lazy SMP search. They search the same root as the leader, each in its own
//! way, and help by filling the table and by voting on the answer.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{io, thread};

use super::reduction::PLY;
use super::searcher::{Job, Memory};
use super::{Analysis, Line, deepening};
use crate::eval::Net;

/// Enough for the deepest line, in an unoptimised build too.
pub const STACK_BYTES: usize = 16 << 20;

/// What the helpers add to their reductions, in turn. Threads that searched alike would mostly
/// repeat each other's work.
const LEANINGS: [i32; 7] = [-3, 3, -6, 6, -1, 1, -9];
/// The vote of the thread with the lowest score counts this many points for each ply.
const LEAST_VOTE: i32 = 12;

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
    /// `number` counts from 0.
    pub fn spawn(net: Arc<Net>, number: usize) -> io::Result<Self> {
        let leaning = LEANINGS[number % LEANINGS.len()] * PLY / 12;
        let ((orders, inbox), (outbox, results)) = (channel(), channel());
        thread::Builder::new().name("search helper".into()).stack_size(STACK_BYTES).spawn(
            move || {
                let mut memory = Memory::new(net);
                for order in inbox {
                    match order {
                        Order::Forget(net) => memory = Memory::new(net),
                        Order::Search(job) => {
                            let analysis = deepening::run(&job, &mut memory, leaning, None);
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

/// Which of the threads' best lines to play, the leader's coming first. The quickest win is taken.
/// Failing that, each thread backs its move by its depth and its score.
pub fn elect(lines: &[&Line]) -> usize {
    // A thread that has not seen the defeat yet would only choose a quicker one.
    if lines[0].score.is_loss() {
        return 0;
    }
    let lowest = lines.iter().map(|line| line.score.points()).min().unwrap_or(0);
    let vote =
        |line: &Line| i64::from(line.score.points() - lowest + LEAST_VOTE) * i64::from(line.depth);
    let standing = |&index: &usize| {
        let line = lines[index];
        let backers = lines.iter().filter(|other| other.moves[0] == line.moves[0]);
        let votes: i64 = backers.map(|backer| vote(backer)).sum();
        (line.score.is_win().then_some(line.score), votes, line.depth)
    };
    (0..lines.len()).rev().max_by_key(standing).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Score;

    fn elected(threads: &[(&str, i32, u32)]) -> usize {
        let line = |&(mv, points, depth): &(&str, i32, u32)| Line {
            moves: vec![mv.parse().unwrap()],
            score: Score::from_points(points),
            depth,
        };
        let lines: Vec<_> = threads.iter().map(line).collect();
        elect(&lines.iter().collect::<Vec<_>>())
    }

    #[test]
    fn depth_score_and_numbers_count_and_the_leader_wins_a_tie() {
        assert_eq!(elected(&[("h2e2", 20, 12), ("b0c2", 20, 12)]), 0);
        assert_eq!(elected(&[("h2e2", 20, 12), ("b0c2", 20, 13)]), 1);
        assert_eq!(elected(&[("h2e2", 20, 13), ("b0c2", 60, 12)]), 1);
        assert_eq!(elected(&[("h2e2", 25, 13), ("b0c2", 20, 12), ("b0c2", 20, 13)]), 2);
    }

    #[test]
    fn the_leader_s_defeat_is_not_outvoted() {
        assert_eq!(elected(&[("h2e2", -Score::mate_at(8).points(), 14), ("b0c2", -900, 9)]), 0);
    }

    #[test]
    fn the_quickest_win_beats_any_vote() {
        let [slow, quick] = [9, 5].map(|ply| Score::mate_at(ply).points());
        assert_eq!(elected(&[("h2e2", slow, 30), ("h2e2", slow, 30), ("b0c2", quick, 6)]), 2);
    }
}
