//! Recent sums of the details that depend on material alone, which most moves leave as they are.

use bytemuck::Zeroable;
use chuhe_core::cpu::Cpu;

use super::kernels::Block;
use super::{Net, Shape};

const SLOT_BITS: u32 = 8;

/// Both sides' rows.
pub type MaterialRows = [u16; 8];

pub struct MaterialSums {
    /// Row 0 is no detail, so an unused slot matches nothing.
    rows: Box<[MaterialRows; 1 << SLOT_BITS]>,
    sums: Vec<Block>,
}

impl MaterialSums {
    pub fn new(net: &Net) -> Self {
        let sums = vec![Block::zeroed(); net.shape().blocks() << SLOT_BITS];
        Self { rows: bytemuck::zeroed_box(), sums }
    }

    /// `blocks` is the net's.
    #[inline(always)]
    pub fn of(&mut self, cpu: impl Cpu, net: &Net, rows: MaterialRows, blocks: usize) -> &[Block] {
        let [low, high]: [u64; 2] = bytemuck::cast(rows);
        let mixed =
            low.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ high.wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let slot = (mixed >> (64 - SLOT_BITS)) as usize;
        let sums = &mut self.sums[slot * blocks..][..blocks];
        if self.rows[slot] != rows {
            self.rows[slot] = rows;
            cpu.run(
                #[inline(always)]
                || add_up(cpu, net, rows, sums),
            );
        }
        sums
    }
}

#[inline(always)]
fn add_up(cpu: impl Cpu, net: &Net, rows: MaterialRows, sums: &mut [Block]) {
    let (blocks, details) = (sums.len(), net.details(sums.len()));
    for (n, sum) in sums.iter_mut().enumerate() {
        let mut total = Block::zeroed();
        for row in rows {
            let weights = &details[(usize::from(row) - Shape::DETAIL_ROW) * blocks + n];
            total = total.plus(cpu, &weights.widened(cpu));
        }
        *sum = total;
    }
}

#[cfg(test)]
mod tests {
    use chuhe_core::cpu::Baseline;

    use super::*;

    #[test]
    fn rows_get_their_own_sum_whoever_had_the_slot_before() {
        let net = Net::random(Shape::new(64, 1).unwrap(), 7);
        let (weights, mut sums) = (net.weights(), MaterialSums::new(&net));
        // More sets than slots, each of them twice in a row.
        for set in (0..4 << SLOT_BITS).map(|n| n / 2) {
            let rows = std::array::from_fn(|n| (Shape::DETAIL_ROW + 100 * n + set) as u16);
            let sum =
                |neuron| rows.iter().map(|&row| weights[64 * usize::from(row) + neuron]).sum();
            let expected: [i16; 64] = std::array::from_fn(sum);
            assert_eq!(bytemuck::cast_slice::<_, i16>(sums.of(Baseline, &net, rows, 2)), expected);
        }
    }
}
