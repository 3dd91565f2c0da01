//! Scoring the positions of a line as it grows and shrinks.

use std::sync::Arc;

use chuhe_core::board::{Color, Key, Move, Position};
use chuhe_core::cpu::Cpu;

use super::cache::Cache;
use super::kernels::{Block, activate};
use super::sums::Sums;
use super::{ACTIVATION_ONE, Net, OUTPUT_ONE, SCORE_SCALE, Shape, Threats, Traits};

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
}

/// WebAssembly's compilers keep no vector in a register from one turn of a loop to the next, so
/// there each turn adds several whole rows.
const IN_MEMORY: bool = cfg!(target_family = "wasm");

impl Evaluator {
    /// For lines of up to `max_moves` moves.
    pub fn new(net: Arc<Net>, max_moves: usize) -> Self {
        Self { sums: Sums::new(&net, max_moves), net, cache: Cache::new() }
    }

    /// Starts a new line.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.sums.reset();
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
    pub fn evaluate<C: Cpu>(&mut self, cpu: C, position: &Position) -> Assessment {
        if let Some(known) = self.cache.get(position.key()) {
            return known;
        }
        // A constant width unrolls the loops, so the usual ones get their own copies. A tile must
        // leave some registers free.
        let room = C::VECTORS.register_bytes() / 2 / size_of::<Block>();
        let assessment = cpu.run(
            #[inline(always)]
            || match self.net.shape().blocks() {
                8 if room >= 8 || IN_MEMORY => self.evaluate_blocks::<8>(cpu, position, 8),
                16 if room >= 16 => self.evaluate_blocks::<16>(cpu, position, 16),
                8 => self.evaluate_blocks::<4>(cpu, position, 8),
                blocks if blocks % 4 == 0 => self.evaluate_blocks::<4>(cpu, position, blocks),
                blocks => self.evaluate_blocks::<1>(cpu, position, blocks),
            },
        );
        self.cache.put(position.key(), assessment);
        assessment
    }

    #[inline(always)]
    fn evaluate_blocks<const TILE: usize>(
        &mut self,
        cpu: impl Cpu,
        position: &Position,
        blocks: usize,
    ) -> Assessment {
        let mut rows = [0; MOST_FEATURES];
        let (features, hangs) = list_features(position, &mut rows);
        self.sums.update(cpu, &self.net, position, blocks);
        let bucket = self.net.shape().bucket(Shape::material(position));
        let sum = self.weigh::<TILE>(cpu, position.turn(), features, bucket, blocks);
        let one = i64::from(ACTIVATION_ONE);
        let output = i64::from(sum) + one * i64::from(self.net.output_biases()[bucket]);
        let score = output * i64::from(SCORE_SCALE) / (one * one * i64::from(OUTPUT_ONE));
        let points = score.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        Assessment { points, hangs }
    }

    /// The output's sum, `TILE` blocks at a time so that they stay in registers. Threats and
    /// traits change too much to be kept up by moves, so they are added to the mover's view here.
    #[inline(always)]
    fn weigh<const TILE: usize>(
        &self,
        cpu: impl Cpu,
        us: Color,
        features: &[u16],
        bucket: usize,
        blocks: usize,
    ) -> i32 {
        let net = &*self.net;
        let (ours, theirs) = net.rows(Shape::output_row(bucket), 2, blocks).split_at(blocks);
        let mut sum = 0i32;
        let tiles = blocks / TILE;
        let inputs = net.rows(0, Shape::BIAS_ROW, blocks).as_chunks::<TILE>().0;
        for index in 0..tiles {
            let mut mover = *tile::<TILE>(self.sums.view(us, blocks), index);
            let row = |&row: &u16| &inputs[usize::from(row) * tiles + index];
            let (groups, rest) = if IN_MEMORY { features.as_chunks() } else { (&[][..], features) };
            for [a, b, c, d] in groups {
                add_four(cpu, &mut mover, [row(a), row(b), row(c), row(d)]);
            }
            for single in rest {
                add(cpu, &mut mover, row(single));
            }
            let neurons = [&mover[..], tile::<TILE>(self.sums.view(!us, blocks), index)];
            let weights = [&tile::<TILE>(ours, index)[..], tile::<TILE>(theirs, index)];
            sum = sum.wrapping_add(activate(cpu, neurons, weights));
        }
        sum
    }
}

/// A side has sixteen pieces, and each has at most one threat.
const MOST_FEATURES: usize = Traits::COUNT + 32;

/// The rows of a position's traits and threats, and whether a piece hangs.
#[inline(always)]
fn list_features<'a>(position: &Position, rows: &'a mut [u16; MOST_FEATURES]) -> (&'a [u16], bool) {
    let (threats, mut count, mut hangs) = (Threats::new(position), Traits::COUNT, false);
    for (slot, row) in rows.iter_mut().zip(threats.traits().rows()) {
        *slot = (Shape::TRAIT_ROW + row) as u16;
    }
    threats.each(
        #[inline(always)]
        |threat| {
            (rows[count], count) = ((Shape::THREAT_ROW + threat.index()) as u16, count + 1);
            hangs |= threat.hangs_own_major();
        },
    );
    (&rows[..count], hangs)
}

#[inline(always)]
fn tile<const TILE: usize>(row: &[Block], index: usize) -> &[Block; TILE] {
    &row.as_chunks().0[index]
}

#[inline(always)]
fn add<const TILE: usize>(cpu: impl Cpu, sums: &mut [Block; TILE], weights: &[Block; TILE]) {
    for n in 0..TILE {
        sums[n] = sums[n].plus(cpu, &weights[n]);
    }
}

#[cfg_attr(target_family = "wasm", inline(never))]
fn add_four<const TILE: usize>(
    cpu: impl Cpu,
    sums: &mut [Block; TILE],
    [a, b, c, d]: [&[Block; TILE]; 4],
) {
    for n in 0..TILE {
        sums[n] = sums[n].plus(cpu, &a[n]).plus(cpu, &b[n]).plus(cpu, &c[n]).plus(cpu, &d[n]);
    }
}

#[cfg(test)]
mod tests {
    use chuhe_core::board::testing::{any_position, seeded};
    use chuhe_core::board::{Piece, Setup};
    use chuhe_core::cpu::{Backend, Baseline, with_cpu};
    use once_cell::sync::Lazy;
    use proptest::prelude::*;

    use super::*;

    static NET: Lazy<Arc<Net>> = Lazy::new(|| Net::random(Shape::new(64, 4).unwrap(), 7).into());

    fn fresh() -> Evaluator {
        Evaluator::new(NET.clone(), 64)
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
