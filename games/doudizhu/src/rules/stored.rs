//! A deal as text: its cards, and the turns to play again.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Action, Card, Deal, Play, Seat, Shown};

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    /// Seventeen cards for each seat, and the kitty.
    deck: String,
    first_bidder: usize,
    /// Each is `pass`, `bid N`, or cards.
    turns: Vec<String>,
}

impl fmt::Display for Card {
    /// The rank, and the suit's initial unless it is a joker: `Ts`, `3d`, `R`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}{}",
            self.rank.symbol(),
            self.suit.map_or("", |suit| ["d", "c", "h", "s"][suit as usize])
        )
    }
}

impl Card {
    /// None if any is no card, or is named twice.
    pub fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<Vec<Self>> {
        let mut deck = Self::deck();
        let take =
            |name| Some(deck.swap_remove(deck.iter().position(|card| card.to_string() == name)?));
        names.into_iter().map(take).collect()
    }
}

fn written(cards: &[Card]) -> String {
    cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" ")
}

impl From<Deal> for Stored {
    fn from(deal: Deal) -> Self {
        let turn = |turn: &Shown| match turn {
            Shown::Bid(bid) => format!("bid {bid}"),
            Shown::Cards(cards) => written(cards),
            _ => "pass".into(),
        };
        Self {
            deck: written(&deal.deck),
            first_bidder: deal.first_bidder.index(),
            turns: deal.turns.iter().map(turn).collect(),
        }
    }
}

impl TryFrom<Stored> for Deal {
    type Error = Box<dyn std::error::Error>;

    fn try_from(Stored { deck, first_bidder, turns }: Stored) -> Result<Self, Self::Error> {
        let deck = Card::named(deck.split(' ')).filter(|deck| deck.len() == Card::deck().len());
        let mut deal = Self::of(
            deck.ok_or("the deck is not whole")?,
            *Seat::ALL.get(first_bidder).ok_or("no such seat")?,
        );
        for turn in &turns {
            match turn.strip_prefix("bid ") {
                Some(bid) => deal.act(Action::Bid(bid.parse()?), &[])?,
                None if turn == "pass" => deal.act(Action::Pass, &[])?,
                None => {
                    let cards = Card::named(turn.split(' ')).ok_or("no such cards")?;
                    deal.act(Action::Play(Play::new(Card::ranks(&cards))?), &cards)?
                }
            };
        }
        Ok(deal)
    }
}
