//! Splits a hand into the combinations that are cheapest to get rid of.

use super::weights::Weights;
use crate::rules::{Cards, Kind, Play, Rank, Shape, for_each_of_shape};

const CACHE_BITS: u32 = 15;

/// A rank on a scale from 0 for the 3 to 1 for the ace.
pub fn height(rank: Rank) -> f32 {
    f32::from(rank.index()) / f32::from(Rank::ACE.index())
}

/// The best split of a hand. The default is that of the empty hand.
#[derive(Clone, Copy, Default)]
struct Split {
    hand: Cards,
    cost: f32,
    /// A chain to take out first; the rest has its own split.
    chain: Option<(Shape, Rank)>,
}

pub struct Planner {
    pub weights: Weights,
    cache: Vec<Split>,
}

impl Planner {
    pub fn new(weights: Weights) -> Self {
        Self { weights, cache: vec![Split::default(); 1 << CACHE_BITS] }
    }

    /// How hard `hand` is to play out. Cards that win back the lead count below zero.
    pub fn cost(&mut self, hand: Cards) -> f32 {
        self.split(hand).cost
    }

    /// Visits the plays of the best split, which use each card once.
    pub fn for_each_part(&mut self, mut hand: Cards, visit: &mut impl FnMut(Play)) {
        while let Some((shape, top)) = self.split(hand).chain {
            visit(shape.bare(top));
            hand -= shape.body(top);
        }
        self.for_each_group(hand, visit);
    }

    fn split(&mut self, hand: Cards) -> Split {
        let slot = (hand.bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize;
        if self.cache[slot].hand != hand {
            self.cache[slot] = self.search(hand);
        }
        self.cache[slot]
    }

    fn search(&mut self, hand: Cards) -> Split {
        let mut best = Split { hand, cost: 0.0, chain: None };
        self.for_each_group(hand, &mut |play| best.cost += self.cost_of(play));
        for kind in [Kind::Solo, Kind::Pair] {
            for length in kind.chain_lengths() {
                let mut found = false;
                for_each_of_shape(hand, kind.times(length), None, &mut |chain| {
                    found = true;
                    let cost = self.cost_of(chain) + self.cost(hand - chain.cards());
                    if cost < best.cost {
                        best = Split { hand, cost, chain: Some((chain.shape(), chain.top())) };
                    }
                });
                if !found {
                    break;
                }
            }
        }
        best
    }

    /// Splits a hand by rank alone; trios join into planes and carry the worst small cards.
    fn for_each_group(&self, mut hand: Cards, visit: &mut impl FnMut(Play)) {
        if hand.contains(Cards::JOKERS) {
            visit(Play::ROCKET);
            hand -= Cards::JOKERS;
        }
        while let Some(lowest) = hand.with_exactly(3).next() {
            let (mut top, mut length) = (lowest, 1);
            for rank in hand.with_exactly(3).above(lowest) {
                if rank.index() == top.index() + 1 && rank <= Rank::ACE {
                    (top, length) = (rank, length + 1);
                }
            }
            let play = self.load(hand, top, length);
            visit(play);
            hand -= play.cards();
        }
        for kind in [Kind::Solo, Kind::Pair, Kind::Bomb] {
            hand.with_exactly(kind.width()).for_each(|rank| visit(kind.times(1).bare(rank)));
        }
    }

    /// Gives a run of trios the kickers that save the most.
    fn load(&self, hand: Cards, top: Rank, length: u8) -> Play {
        let mut best = (0.0, Kind::Trio.times(length).bare(top));
        for (kind, kicker) in [(Kind::TrioSolo, Kind::Solo), (Kind::TrioPair, Kind::Pair)] {
            let (mut saving, mut kickers) = (0.0, Cards::NONE);
            for rank in hand.with_exactly(kicker.width()).take(length.into()) {
                let group = kicker.times(1).bare(rank);
                saving += self.cost_of(group);
                kickers += group.cards();
            }
            if saving > best.0
                && let Some(play) = kind.times(length).with_kickers(top, kickers)
            {
                best = (saving, play);
            }
        }
        best.1
    }

    fn cost_of(&self, play: Play) -> f32 {
        let w = &self.weights;
        let (Shape { kind, length }, top) = (play.shape(), play.top());
        let by_rank = |base: f32, slope: f32, ace: f32, two: f32| match top {
            Rank::ACE => ace,
            Rank::TWO => two,
            Rank::BLACK_JOKER => w.black_joker,
            Rank::RED_JOKER => w.red_joker,
            _ => base - slope * height(top),
        };
        match (kind, length) {
            (Kind::Rocket, _) => w.rocket,
            (Kind::Bomb | Kind::FourSolos | Kind::FourPairs, _) => w.bomb,
            (Kind::Solo, 1) => by_rank(w.solo, w.solo_slope, w.solo_ace, w.solo_two),
            (Kind::Pair, 1) => by_rank(w.pair, w.pair_slope, w.pair_ace, w.pair_two),
            (_, 1) => by_rank(w.trio, w.trio_slope, w.trio_ace, w.trio_two),
            (Kind::Solo, _) => {
                w.chain - w.chain_slope * height(top) - w.chain_card * f32::from(length - 5)
            }
            (Kind::Pair, _) => w.pair_chain,
            _ => w.plane,
        }
    }
}
