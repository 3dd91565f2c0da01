//! Bidding for the landlord's seat.

use super::{RuleError, Seat};

pub const MAX_BID: u8 = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Auction {
    highest: Option<(Seat, u8)>,
    passes_in_a_row: u8,
}

impl Auction {
    /// The highest bid so far, or 0.
    pub fn bid(&self) -> u8 {
        self.highest.map_or(0, |(_, bid)| bid)
    }

    pub fn has_begun(&self) -> bool {
        *self != Self::default()
    }

    pub fn all_passed(&self) -> bool {
        self.passes_in_a_row == 3
    }

    pub fn winner(&self) -> Option<Seat> {
        let (seat, bid) = self.highest?;
        (bid == MAX_BID || self.passes_in_a_row == 2).then_some(seat)
    }

    pub fn pass(&mut self) {
        self.passes_in_a_row += 1;
    }

    pub fn raise(&mut self, seat: Seat, bid: u8) -> Result<(), RuleError> {
        if bid <= self.bid() || bid > MAX_BID {
            return Err(RuleError::BadBid { highest: self.bid() });
        }
        *self = Self { highest: Some((seat, bid)), passes_in_a_row: 0 };
        Ok(())
    }
}
