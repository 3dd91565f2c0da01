//! Self-play on all threads, into a file.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use chuhe_engine::Net;
use rayon::prelude::*;

use super::data::{Appender, ScoredGame};
use super::selfplay::{Player, Practice};
use super::{TrainError, seeded};

/// A player for each thread of the current rayon pool.
pub struct Players(Vec<Player>);

impl Players {
    /// Players with other `seeds` play other games.
    pub fn new(net: &Arc<Net>, practice: &Practice, seeds: [u64; 2]) -> Self {
        let player =
            |n| Player::new(net.clone(), practice.clone(), seeded([seeds[0], seeds[1], n as u64]));
        Self((0..rayon::current_num_threads()).map(player).collect())
    }

    pub fn set_net(&mut self, net: &Arc<Net>) {
        self.0.par_iter_mut().for_each(|player| player.set_net(net.clone()));
    }

    /// Starts games until `positions` are written or it is interrupted, and shows `written` each
    /// one. Returns how many positions they came to.
    pub fn play(
        &mut self,
        positions: u64,
        output: &Appender,
        interrupted: &AtomicBool,
        written: impl Fn(&ScoredGame) + Sync,
    ) -> Result<u64, TrainError> {
        let played = AtomicU64::new(0);
        self.0.par_iter_mut().with_max_len(1).try_for_each(|player| {
            while played.load(Relaxed) < positions && !interrupted.load(Relaxed) {
                let game = &player.play();
                output.append(game)?;
                played.fetch_add(game.plies.len() as u64, Relaxed);
                written(game);
            }
            Ok::<_, TrainError>(())
        })?;
        Ok(played.into_inner())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::read_games;

    #[test]
    fn an_interrupt_stops_play_after_a_whole_game() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let practice = Practice { nodes: 10, examples: Arc::default(), tables: None };
        let mut players = Players(vec![Player::new(Net::embedded(), practice, seeded([1; 3]))]);
        let (output, interrupted) = (Appender::open(file.path()).unwrap(), AtomicBool::new(false));
        let played =
            players.play(5000, &output, &interrupted, |_| interrupted.store(true, Relaxed));
        let mut lengths = Vec::new();
        read_games(file.path(), |game| lengths.push(game.plies.len() as u64)).unwrap();
        assert_eq!(lengths, [played.unwrap()]);
    }
}
