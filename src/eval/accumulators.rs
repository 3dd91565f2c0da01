//! The hidden layer along the line being searched.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::cache::Cache;
use super::kernels::{Block, activate};
use super::{ACTIVATION_ONE, Net, OUTPUT_ONE, SCORE_SCALE, Shape, Threats};
use crate::board::{Key, Move, Placement, Position};
use crate::cpu::Cpu;

/// The inputs that one move switches, in each side's view.
#[derive(Clone, Copy, Default)]
struct Change {
    from: [Placement; 2],
    to: [Placement; 2],
    captured: Option<[Placement; 2]>,
}

impl Change {
    /// Each slice holds both views.
    #[inline(always)]
    fn apply(self, net: &Net, before: &[Block], after: &mut [Block]) {
        let blocks = before.len() / 2;
        for view in 0..2 {
            let (before, after) =
                (&before[view * blocks..][..blocks], &mut after[view * blocks..][..blocks]);
            let (from, to) = (net.input(self.from[view], blocks), net.input(self.to[view], blocks));
            if let Some(captured) = self.captured {
                let captured = net.input(captured[view], blocks);
                for n in 0..blocks {
                    after[n] = before[n].plus(&to[n]).minus(&from[n]).minus(&captured[n]);
                }
            } else {
                for n in 0..blocks {
                    after[n] = before[n].plus(&to[n]).minus(&from[n]);
                }
            }
        }
    }
}

/// Evaluates the positions of a line as it grows and shrinks.
///
/// A move is only noted; the sums are brought up to date when a score is asked for, which many
/// nodes never do.
pub struct Evaluator {
    net: Arc<Net>,
    cache: Cache,
    /// For each move played, Red's view and then Black's.
    sums: Vec<Block>,
    changes: Vec<Change>,
    played: usize,
    /// The sums are right up to this many moves.
    current: usize,
}

impl Evaluator {
    /// For lines of up to `max_moves` moves.
    pub fn new(net: Arc<Net>, max_moves: usize) -> Self {
        let sums = vec![Block::zeroed(); (max_moves + 1) * 2 * net.shape().blocks()];
        let changes = vec![Change::default(); max_moves];
        Self { net, cache: Cache::new(), sums, changes, played: 0, current: 0 }
    }

    /// Starts a line at `root`.
    #[inline(always)]
    pub fn reset(&mut self, root: &Position) {
        (self.played, self.current) = (0, 0);
        let views = self.sums.chunks_exact_mut(self.net.shape().blocks());
        for (view, sums) in views.take(2).enumerate() {
            sums.copy_from_slice(self.net.hidden_biases());
            for square in root.occupied() {
                let piece = root.piece_at(square).expect("the point is occupied");
                let weights = self.net.input(Placement::views(piece, square)[view], sums.len());
                for (sum, weight) in sums.iter_mut().zip(weights) {
                    *sum = sum.plus(weight);
                }
            }
        }
    }

    /// Starts loading what is remembered of a position that may soon be evaluated.
    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        self.cache.prefetch(key);
    }

    /// Notes a move about to be played in `position`. A pass needs no note.
    #[inline(always)]
    pub fn push(&mut self, position: &Position, mv: Move) {
        let piece = position.mover(mv);
        self.changes[self.played] = Change {
            from: Placement::views(piece, mv.from()),
            to: Placement::views(piece, mv.to()),
            captured: position.piece_at(mv.to()).map(|victim| Placement::views(victim, mv.to())),
        };
        self.played += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.played -= 1;
        self.current = self.current.min(self.played);
    }

    /// The score of `position`, which ends the line, for its side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> i32 {
        if let Some(score) = self.cache.get(position.key()) {
            return score.into();
        }
        // A constant width unrolls the loops, so the usual ones get their own copies.
        let score = cpu.run(
            #[inline(always)]
            || match self.net.shape().blocks() {
                8 => self.evaluate_blocks::<8>(cpu, position, 8),
                16 => self.evaluate_blocks::<16>(cpu, position, 16),
                blocks if blocks % 4 == 0 => self.evaluate_blocks::<4>(cpu, position, blocks),
                blocks => self.evaluate_blocks::<1>(cpu, position, blocks),
            },
        );
        self.cache.put(position.key(), score);
        score.into()
    }

    #[inline(always)]
    fn evaluate_blocks<const TILE: usize>(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        blocks: usize,
    ) -> i16 {
        while self.current < self.played {
            let sums = &mut self.sums[2 * self.current * blocks..][..4 * blocks];
            let (before, after) = sums.split_at_mut(2 * blocks);
            self.changes[self.current].apply(&self.net, before, after);
            self.current += 1;
        }
        let bucket = self.net.shape().bucket(Shape::material(position));
        let sum = self.weigh::<TILE>(cpu, position, bucket, blocks);
        let one = i64::from(ACTIVATION_ONE);
        let output = i64::from(sum) + one * i64::from(self.net.output_biases()[bucket]);
        let score = output * i64::from(SCORE_SCALE) / (one * one * i64::from(OUTPUT_ONE));
        score.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }

    /// The output's sum, `TILE` blocks at a time so that they stay in registers. Threats change
    /// too much to be kept up by moves, so they are added to the mover's view here.
    #[inline(always)]
    fn weigh<const TILE: usize>(
        &self,
        cpu: impl Cpu,
        position: &Position,
        bucket: usize,
        blocks: usize,
    ) -> i32 {
        let (us, threats) = (position.turn().index(), Threats::new(position));
        let view = |side| &self.sums[(2 * self.played + side) * blocks..][..blocks];
        let (ours, theirs) = self.net.output_weights(bucket, blocks).split_at(blocks);
        let mut sum = 0i32;
        for index in 0..blocks / TILE {
            let mut threatened = *tile::<TILE>(view(us), index);
            threats.each(
                #[inline(always)]
                |threat| {
                    let weights = tile::<TILE>(self.net.threat(threat, blocks), index);
                    for n in 0..TILE {
                        threatened[n] = threatened[n].plus(&weights[n]);
                    }
                },
            );
            let neurons = [&threatened[..], tile::<TILE>(view(1 - us), index)];
            let weights = [&tile::<TILE>(ours, index)[..], tile::<TILE>(theirs, index)];
            sum = sum.wrapping_add(activate(cpu, neurons, weights));
        }
        sum
    }
}

#[inline(always)]
fn tile<const TILE: usize>(row: &[Block], index: usize) -> &[Block; TILE] {
    &row.as_chunks().0[index]
}

#[cfg(test)]
mod tests {
    use once_cell::sync::Lazy;
    use proptest::prelude::*;

    use super::*;
    use crate::board::testing::{any_position, seeded};
    use crate::board::{Piece, Setup};
    use crate::cpu::{Backend, Baseline, with_cpu};

    static NET: Lazy<Arc<Net>> = Lazy::new(|| Net::random(Shape::new(64, 4).unwrap(), 7).into());

    fn fresh(position: &Position) -> Evaluator {
        let mut evaluator = Evaluator::new(NET.clone(), 64);
        evaluator.reset(position);
        evaluator
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn updated_sums_match_recomputed_ones_on_every_backend(
            root in any_position(),
            choices in prop::collection::vec(0..1000usize, 1..64),
        ) {
            let (mut evaluator, mut line) = (fresh(&root), vec![root]);
            for choice in choices {
                let position = line.last().unwrap();
                let moves = position.legal_moves();
                if choice % 4 > 0 && !moves.is_empty() {
                    let mv = moves[choice % moves.len()];
                    evaluator.push(position, mv);
                    line.push(position.after(mv));
                } else if line.len() > 1 {
                    evaluator.pop();
                    line.pop();
                }
                if choice % 3 == 0 {
                    let position = line.last().unwrap();
                    let backend = Backend::supported().cycle().nth(choice / 12).unwrap();
                    evaluator.cache = Cache::new();
                    let score = with_cpu!(backend, cpu => evaluator.evaluate(cpu, position));
                    let mut expected = fresh(position);
                    prop_assert_eq!(score, expected.evaluate(Baseline, position));
                    prop_assert_eq!(&evaluator.sums[4 * evaluator.played..][..4], &expected.sums[..4]);
                }
            }
        }

        #[test]
        fn both_colours_are_judged_alike(position in any_position()) {
            let mut swapped = Setup::default();
            swapped.turn = !position.turn();
            for (square, piece) in Setup::from(&position).pieces() {
                swapped.put(square.flipped(), Some(Piece::new(!piece.color(), piece.kind())));
            }
            let score = |position: &Position| fresh(position).evaluate(Baseline, position);
            prop_assert_eq!(score(&position), score(&Position::try_from(&swapped).unwrap()));
        }
    }
}
