//! A whole deal, hidden cards and suits included.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::stored::Stored;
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
    /// In ascending order.
    pub(super) fn deck() -> Vec<Self> {
        let suits = [Suit::Diamonds, Suit::Clubs, Suit::Hearts, Suit::Spades];
        let suited = Rank::all().filter(|&rank| rank <= Rank::TWO);
        let suited = suited.flat_map(|rank| suits.map(|suit| Self { rank, suit: Some(suit) }));
        suited.chain(Cards::JOKERS.iter().map(|rank| Self { rank, suit: None })).collect()
    }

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

/// What lies on the table in front of a seat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Shown {
    #[default]
    Nothing,
    Bid(u8),
    NoBid,
    Pass,
    Cards(Vec<Card>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Deal {
    /// As it was dealt, who bid first, and every turn since.
    pub(super) deck: Vec<Card>,
    pub(super) first_bidder: Seat,
    pub(super) turns: Vec<Shown>,
    shown: [Shown; 3],
    hands: [Vec<Card>; 3],
    kitty: Vec<Card>,
    table: Table,
}

impl Deal {
    pub fn shuffled(random: &mut Random) -> Self {
        let mut deck = Card::deck();
        deck.shuffle(random);
        Self::of(deck, Seat::ALL[random.random_range(0..3)])
    }

    /// `deck` has every card once.
    pub(super) fn of(deck: Vec<Card>, first_bidder: Seat) -> Self {
        let mut piles = deck.chunks(HAND_SIZE.into()).map(|pile| descending(pile.to_vec()));
        let [first, second, third, kitty] = [(); 4].map(|()| piles.next().unwrap_or_default());
        let (hands, table) = ([first, second, third], Table::new(first_bidder));
        Self {
            deck,
            first_bidder,
            turns: Vec::new(),
            shown: Default::default(),
            hands,
            kitty,
            table,
        }
    }

    pub fn shown(&self, seat: Seat) -> &Shown {
        &self.shown[seat.index()]
    }

    /// Bids, passes and plays so far.
    pub fn turn_count(&self) -> usize {
        self.turns.len()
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
        let (seat, is_bidding) = (self.table.turn(), self.table.phase() == Phase::Bidding);
        let leads = !is_bidding && self.table.lead().is_none();
        let cards = self.take_turn(seat, action, preferred)?;
        if leads {
            self.shown = Default::default();
        }
        self.shown[seat.index()] = match action {
            Action::Bid(bid) => Shown::Bid(bid),
            Action::Pass if is_bidding => Shown::NoBid,
            Action::Pass => Shown::Pass,
            Action::Play(_) => Shown::Cards(cards.clone()),
        };
        self.turns.push(self.shown(seat).clone());
        Ok(cards)
    }

    fn take_turn(
        &mut self,
        seat: Seat,
        action: Action,
        preferred: &[Card],
    ) -> Result<Vec<Card>, RuleError> {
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
