//! Scoring the positions of a line as it grows and shrinks.

use std::sync::Arc;

use bytemuck::Zeroable;
use chuhe_core::board::{Color, Key, Move, Position};
use chuhe_core::cpu::Cpu;
use chuhe_core::lanes::unrolled;

use super::cache::Cache;
use super::kernels::{Block, Bytes, activate};
use super::material_sums::MaterialSums;
use super::sums::Sums;
use super::{ACTIVATION_ONE, Features, Net, OUTPUT_ONE, SCORE_SCALE, Shape, traits};

/// What the net makes of a position, for its side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assessment {
    pub points: i16,
    /// Whether a chariot, horse or cannon could be taken at a profit, which makes the score less sure.
    pub hangs: bool,
}

/// Evaluates the positions of one line at a time.
pub struct Evaluator {
    net: Arc<Net>,
    cache: Cache,
    sums: Sums,
    material: MaterialSums,
}

/// For a number of blocks that is known only at run time.
const ANY: usize = 0;

impl Evaluator {
    /// For lines of up to `max_moves` moves.
    pub fn new(net: Arc<Net>, max_moves: usize) -> Self {
        let (sums, material) = (Sums::new(&net, max_moves), MaterialSums::new(&net));
        Self { net, cache: Cache::new(), sums, material }
    }

    /// Starts a new line. Its root is summed at once: the cache often has all the positions above
    /// a new one, which would leave that no sums to build on.
    pub fn start(&mut self, cpu: impl Cpu, root: &Position) {
        self.sums.reset();
        cpu.run(
            #[inline(always)]
            || self.sums.update(cpu, &self.net, root, self.net.shape().blocks()),
        );
    }

    /// Starts loading what is remembered of a position that may soon be evaluated.
    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        self.cache.prefetch(key);
    }

    /// Notes a move about to be played in `position`. A pass needs no note.
    #[inline(always)]
    pub fn push(&mut self, position: &Position, mv: Move) {
        self.sums.push(position, mv);
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.sums.pop();
    }

    /// `position` must end the line.
    #[inline(always)]
    pub fn evaluate(&mut self, cpu: impl Cpu, position: &Position) -> Assessment {
        if let Some(known) = self.cache.get(position.key()) {
            return known;
        }
        let assessment = cpu.run(
            #[inline(always)]
            || self.assess(cpu, position),
        );
        self.cache.put(position.key(), assessment);
        assessment
    }

    #[inline(always)]
    fn assess<C: Cpu>(&mut self, cpu: C, position: &Position) -> Assessment {
        // A constant width unrolls the loops, so the usual one gets its own copies.
        let blocks = self.net.shape().blocks();
        let roster = match blocks {
            8 => self.sums.update(cpu, &self.net, position, 8),
            _ => self.sums.update(cpu, &self.net, position, blocks),
        };
        let features = Features::new(cpu, position, roster);
        // A tile must leave some registers free.
        let room = C::VECTORS.register_bytes() / 2 / size_of::<Block>();
        let points = match blocks {
            8 if room >= 8 => self.score::<8, 8, 8>(cpu, position, &features),
            8 if room >= 4 => self.score::<8, 4, 4>(cpu, position, &features),
            8 => self.score::<8, 4, 2>(cpu, position, &features),
            _ if blocks.is_multiple_of(4) => self.score::<ANY, 4, 4>(cpu, position, &features),
            _ => self.score::<ANY, 1, 1>(cpu, position, &features),
        };
        Assessment { points, hangs: features.hangs }
    }

    /// For a net of `BLOCKS` blocks. It works on `BYTES` blocks of details at a time, and on `TILE`
    /// blocks of neurons, so that they stay in registers.
    #[inline(always)]
    fn score<const BLOCKS: usize, const BYTES: usize, const TILE: usize>(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        features: &Features,
    ) -> i16 {
        let bucket = self.net.shape().bucket(Shape::material(position));
        let sum = cpu.run(
            #[inline(always)]
            || {
                let blocks = if BLOCKS == ANY { self.net.shape().blocks() } else { BLOCKS };
                self.weigh::<BYTES, TILE>(cpu, features, position.turn(), bucket, blocks)
            },
        );
        let one = i64::from(ACTIVATION_ONE);
        let output = i64::from(sum) + one * i64::from(self.net.output_biases()[bucket]);
        let score = output * i64::from(SCORE_SCALE) / (one * one * i64::from(OUTPUT_ONE));
        score.clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }

    /// The output's sum.
    #[inline(always)]
    fn weigh<const BYTES: usize, const TILE: usize>(
        &mut self,
        cpu: impl Cpu,
        features: &Features,
        us: Color,
        bucket: usize,
        blocks: usize,
    ) -> i32 {
        let net = &*self.net;
        let (ours, theirs) = net.output_weights(bucket, blocks);
        let inputs = net.rows(0, Shape::DETAIL_ROW, blocks).as_chunks::<TILE>().0;
        let material = self.material.of(cpu, net, features.material_rows(), blocks);
        let mut sum = 0i32;
        for run in 0..blocks / BYTES {
            let details = sum_details::<BYTES>(cpu, features, net.details(blocks), blocks, run);
            for part in 0..BYTES / TILE {
                let index = run * (BYTES / TILE) + part;
                let mut mover = *tile::<TILE>(self.sums.view(us, blocks), index);
                for n in 0..TILE {
                    mover[n] = mover[n].plus(cpu, &tile::<TILE>(material, index)[n]);
                    for details in &details {
                        mover[n] = mover[n].plus(cpu, &details[part * TILE + n].widened(cpu));
                    }
                }
                for row in features.threats.iter() {
                    let weights = &inputs[usize::from(row) * (blocks / TILE) + index];
                    for n in 0..TILE {
                        mover[n] = mover[n].plus(cpu, &weights[n]);
                    }
                }
                let neurons = [&mover[..], tile::<TILE>(self.sums.view(!us, blocks), index)];
                let weights = [&tile::<TILE>(ours, index)[..], tile::<TILE>(theirs, index)];
                sum = sum.wrapping_add(activate(cpu, neurons, weights));
            }
        }
        sum
    }
}

#[inline(always)]
fn tile<const TILE: usize>(row: &[Block], index: usize) -> &[Block; TILE] {
    &row.as_chunks().0[index]
}

/// One `run` of the details that material does not settle, in three sums. Bytes take a quarter of
/// the instructions, and a trained net's sums hardly ever reach their limits.
#[inline(always)]
fn sum_details<const N: usize>(
    cpu: impl Cpu,
    features: &Features,
    weights: &[Bytes],
    blocks: usize,
    run: usize,
) -> [[Bytes; N]; 3] {
    let runs = weights.as_chunks::<N>().0;
    let weights = |row: u16| &runs[(usize::from(row) - Shape::DETAIL_ROW) * (blocks / N) + run];
    let Features { traits, pieces, ties, .. } = features;
    let [red, black] = unrolled!(side in [0, 1] => {
        let mut sums = [Bytes::zeroed(); N];
        for n in traits::OF_PLACEMENT {
            Bytes::add_row(cpu, &mut sums, weights(traits[side][n]));
        }
        sums
    });
    let mut rest = [Bytes::zeroed(); N];
    unrolled!(n in [0, 1] => for row in pieces[n].iter() {
        Bytes::add_row(cpu, &mut rest, weights(row));
    });
    for row in ties.iter() {
        Bytes::add_row(cpu, &mut rest, weights(row));
    }
    [red, black, rest]
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::roster::Roster;
    use chuhe_core::board::testing::{any_position, seeded};
    use chuhe_core::board::{Piece, Setup};
    use chuhe_core::cpu::{Backend, Baseline, with_cpu};
    use once_cell::sync::Lazy;
    use proptest::prelude::*;

    use super::*;

    static NET: Lazy<Arc<Net>> = Lazy::new(|| Net::random(Shape::new(64, 4).unwrap(), 7).into());

    static WIDTHS: Lazy<[Arc<Net>; 2]> =
        Lazy::new(|| [256, 384].map(|width| Net::random(Shape::new(width, 4).unwrap(), 7).into()));

    fn fresh() -> Evaluator {
        Evaluator::new(NET.clone(), 64)
    }

    #[test]
    fn a_line_starts_with_sums_even_if_its_root_is_in_the_cache() {
        let (root, mut evaluator, mut expected) = (Position::default(), fresh(), fresh());
        evaluator.evaluate(Baseline, &root);
        let other = "3k5/9/9/9/9/9/9/R8/9/4K4 w".parse().unwrap();
        evaluator.start(Baseline, &other);
        evaluator.evaluate(Baseline, &other);
        evaluator.start(Baseline, &root);
        expected.evaluate(Baseline, &root);
        for color in Color::ALL {
            assert_eq!(evaluator.sums.view(color, 2), expected.sums.view(color, 2));
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn updated_sums_match_recomputed_ones_on_every_backend(
            root in any_position(),
            choices in prop::collection::vec(0..1000usize, 1..64),
        ) {
            let (mut evaluator, mut line) = (fresh(), vec![root]);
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
                    let mut expected = fresh();
                    prop_assert_eq!(score, expected.evaluate(Baseline, position));
                    for color in Color::ALL {
                        prop_assert_eq!(evaluator.sums.view(color, 2), expected.sums.view(color, 2));
                    }
                }
            }
        }

        #[test]
        fn every_tiling_gives_the_plain_sum(position in any_position()) {
            for net in &*WIDTHS {
                for backend in Backend::supported() {
                    let mut evaluator = Evaluator::new(net.clone(), 0);
                    let score = with_cpu!(backend, cpu => evaluator.evaluate(cpu, &position)).points;
                    let features = Features::new(Baseline, &position, Roster::of(&position));
                    let plain = evaluator.score::<ANY, 1, 1>(Baseline, &position, &features);
                    prop_assert_eq!(score, plain);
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
            let score = |position: &Position| fresh().evaluate(Baseline, position);
            prop_assert_eq!(score(&position), score(&Position::try_from(&swapped).unwrap()));
        }
    }
}
