//! A whole deal, hidden cards and suits included.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Action, Cards, HAND_SIZE, Phase, Random, Rank, RuleError, Seat, Table, View};

/// Suits never matter to the rules; they tell equal cards apart on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suit {
    Diamonds,
    Clubs,
    Hearts,
    Spades,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Card {
    pub rank: Rank,
    /// A joker has none.
    pub suit: Option<Suit>,
}

impl Card {
    pub fn ranks(cards: &[Self]) -> Cards {
        cards.iter().map(|card| card.rank).collect()
    }

    /// Finds cards with the `wanted` ranks, taking the earliest of each.
    pub fn pick(from: impl IntoIterator<Item = Self>, mut wanted: Cards) -> Vec<Self> {
        let mut picked = Vec::new();
        for card in from {
            if wanted.count(card.rank) > 0 && !picked.contains(&card) {
                wanted -= Cards::of(card.rank, 1);
                picked.push(card);
            }
        }
        picked
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    hands: [Vec<Card>; 3],
    kitty: Vec<Card>,
    table: Table,
}

impl Deal {
    pub fn shuffled(random: &mut Random) -> Self {
        let mut deck = Vec::new();
        for rank in Rank::all().filter(|&rank| rank <= Rank::TWO) {
            let suits = [Suit::Diamonds, Suit::Clubs, Suit::Hearts, Suit::Spades];
            deck.extend(suits.map(|suit| Card { rank, suit: Some(suit) }));
        }
        deck.extend(Cards::JOKERS.iter().map(|rank| Card { rank, suit: None }));
        deck.shuffle(random);
        let hands = Seat::ALL.map(|_| descending(deck.drain(..usize::from(HAND_SIZE)).collect()));
        let first_bidder = Seat::ALL[random.random_range(0..3)];
        Self { hands, kitty: descending(deck), table: Table::new(first_bidder) }
    }

    /// A seat's cards, highest first.
    pub fn hand(&self, seat: Seat) -> &[Card] {
        &self.hands[seat.index()]
    }

    pub fn kitty(&self) -> &[Card] {
        &self.kitty
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn view(&self, seat: Seat) -> View {
        View { seat, hand: Card::ranks(self.hand(seat)), table: self.table.clone() }
    }

    /// Takes the turn of the seat to move, and returns the cards that it put down.
    /// Among cards of one rank, those in `preferred` go first.
    pub fn act(&mut self, action: Action, preferred: &[Card]) -> Result<Vec<Card>, RuleError> {
        let seat = self.table.turn();
        let mut view = self.view(seat);
        view.observe(seat, action)?;
        self.table = view.table;
        if let Phase::Won(landlord) = self.table.phase() {
            self.table.crown(landlord, Card::ranks(&self.kitty))?;
            let hand = &mut self.hands[landlord.index()];
            *hand = descending([&hand[..], &self.kitty].concat());
        }
        let Action::Play(play) = action else { return Ok(Vec::new()) };
        let hand = &mut self.hands[seat.index()];
        let first = preferred.iter().filter(|card| hand.contains(card));
        let mut played = Card::pick(first.chain(hand.iter()).copied(), play.cards());
        hand.retain(|card| !played.contains(card));
        played.sort_by_key(|&card| Reverse((play.cards().count(card.rank), card)));
        Ok(played)
    }
}

fn descending(mut cards: Vec<Card>) -> Vec<Card> {
    cards.sort_by_key(|&card| Reverse(card));
    cards
}
