//! Lists the plays that a hand can make.

use super::cards::Ranks;
use super::{Cards, Kind, Play, Rank, Shape};

/// Every lead of `hand`, or every play that beats `lead`. A pass is not a play.
pub fn legal_plays(hand: Cards, lead: Option<Play>) -> Vec<Play> {
    let mut plays = Vec::new();
    for_each_play(hand, lead, &mut |play| plays.push(play));
    plays
}

/// [`legal_plays`] without the allocation.
pub fn for_each_play(hand: Cards, lead: Option<Play>, visit: &mut impl FnMut(Play)) {
    match lead {
        None => for_each_lead(hand, visit),
        Some(Play::ROCKET) => return,
        Some(lead) => {
            for_each_of_shape(hand, lead.shape(), Some(lead.top()), visit);
            if !lead.is_explosive() {
                for_each_of_shape(hand, Kind::Bomb.times(1), None, visit);
            }
        }
    }
    if hand.contains(Cards::JOKERS) {
        visit(Play::ROCKET);
    }
}

fn for_each_lead(hand: Cards, visit: &mut impl FnMut(Play)) {
    for kind in Kind::WITH_BODY {
        let ranks = hand.with_at_least(kind.width());
        let lengths = std::iter::once(1).chain(kind.chain_lengths());
        for length in lengths.take_while(|&length| !ranks.run_tops(length).is_empty()) {
            for_each_of_shape(hand, kind.times(length), None, visit);
        }
    }
}

/// The plays of one shape (not the rocket's) whose bodies end above `floor`.
pub fn for_each_of_shape(
    hand: Cards,
    shape: Shape,
    floor: Option<Rank>,
    visit: &mut impl FnMut(Play),
) {
    let tops = hand.with_at_least(shape.kind.width()).run_tops(shape.length);
    for top in floor.map_or(tops, |floor| tops.above(floor)) {
        if shape.kicker_cards() == 0 {
            visit(shape.bare(top));
            continue;
        }
        let spare = hand - shape.body(top);
        let step = if shape.kind.has_pair_kickers() { 2 } else { 1 };
        let choice = Subsets { from: spare, step, size: shape.kicker_cards() };
        choice.extend(Cards::NONE, spare.with_at_least(step), &mut |kickers| {
            if let Some(play) = shape.with_kickers(top, kickers) {
                visit(play);
            }
        });
    }
}

/// The ways to take `size` cards, `step` of a rank at a time.
struct Subsets {
    from: Cards,
    step: u8,
    size: u8,
}

impl Subsets {
    fn extend(&self, chosen: Cards, mut ranks: Ranks, visit: &mut impl FnMut(Cards)) {
        let missing = self.size - chosen.len();
        if missing == 0 {
            return visit(chosen);
        }
        while let Some(rank) = ranks.next() {
            let most = self.from.count(rank).min(missing);
            for count in (self.step..=most).step_by(self.step.into()) {
                self.extend(chosen + Cards::of(rank, count), ranks, visit);
            }
        }
    }
}
