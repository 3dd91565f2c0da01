//! Which of the person's cards are raised, and where the cursor is.

use crate::rules::{Card, Cards, Rank};

#[derive(Default)]
pub struct Selection {
    raised: Vec<Card>,
    cursor: usize,
    /// Where the mouse went down, and whether that raised the card.
    anchor: Option<(usize, bool)>,
}

impl Selection {
    pub fn cards(&self) -> &[Card] {
        &self.raised
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn clear(&mut self, hand_size: usize) {
        *self = Self { cursor: self.cursor.min(hand_size.saturating_sub(1)), ..Self::default() };
    }

    /// Moves the cursor, wrapping round the ends of the hand.
    pub fn step(&mut self, hand: &[Card], by: isize) {
        self.cursor = (self.cursor as isize + by).rem_euclid(hand.len() as isize) as usize;
    }

    pub fn set(&mut self, card: Card, raised: bool) {
        self.raised.retain(|&other| other != card);
        if raised {
            self.raised.push(card);
        }
    }

    pub fn toggle(&mut self, card: Card) {
        self.set(card, !self.raised.contains(&card));
    }

    pub fn lower_last(&mut self) {
        self.raised.pop();
    }

    pub fn replace(&mut self, hand: &[Card], cards: Cards) {
        self.raised = Card::pick(hand.iter().rev().copied(), cards);
    }

    /// Raises one more card of `rank`, or lowers them all when none is left. False if there is none.
    pub fn type_rank(&mut self, hand: &[Card], rank: Rank) -> bool {
        match hand.iter().rposition(|card| card.rank == rank && !self.raised.contains(card)) {
            Some(index) => {
                self.cursor = index;
                self.raised.push(hand[index]);
            }
            None => self.raised.retain(|card| card.rank != rank),
        }
        hand.iter().any(|card| card.rank == rank)
    }

    /// The mouse went down on a card, or beside the hand.
    pub fn press(&mut self, hand: &[Card], index: Option<usize>) {
        self.anchor = index.map(|index| (index, !self.raised.contains(&hand[index])));
        if let Some(index) = index {
            self.drag(hand, index);
        }
    }

    /// Treats every card from the pressed one to `index` like the pressed one.
    pub fn drag(&mut self, hand: &[Card], index: usize) {
        let Some((anchor, raised)) = self.anchor else { return };
        self.cursor = index;
        hand[anchor.min(index)..=anchor.max(index)].iter().for_each(|&card| self.set(card, raised));
    }
}
