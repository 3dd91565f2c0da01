//! A deal as one seat knows it.

use super::{
    Action, Cards, HAND_SIZE, KITTY_SIZE, MAX_BID, Phase, RuleError, Seat, Table, legal_plays,
};

/// One hand and the public table: all that a computer player is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub(super) seat: Seat,
    pub(super) hand: Cards,
    pub(super) table: Table,
}

impl View {
    pub fn new(seat: Seat, hand: Cards, first_bidder: Seat) -> Result<Self, RuleError> {
        expect_count(hand, HAND_SIZE)?;
        Ok(Self { seat, hand, table: Table::new(first_bidder) })
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn hand(&self) -> Cards {
        self.hand
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The cards that are neither in this hand nor played.
    pub fn unseen(&self) -> Cards {
        let played = Seat::ALL.map(|seat| self.table.played_by(seat));
        played.into_iter().fold(Cards::DECK - self.hand, |rest, cards| rest - cards)
    }

    /// The cards of the kitty that another seat, as landlord, must still hold.
    pub fn known_in_landlords_hand(&self) -> Cards {
        match self.table.landlord() {
            Some(landlord) if landlord != self.seat => {
                self.table.kitty().without(self.table.played_by(landlord))
            }
            _ => Cards::NONE,
        }
    }

    /// What this seat may do now, never empty; or why it has nothing to decide.
    pub fn legal_actions(&self) -> Result<Vec<Action>, RuleError> {
        let mut actions: Vec<_> = match self.table.phase() {
            Phase::AllPassed | Phase::Over(_) => return Err(RuleError::DealOver),
            Phase::Won(_) => return Err(RuleError::KittyNotTaken),
            _ if self.table.turn() != self.seat => {
                return Err(RuleError::OutOfTurn(self.table.turn()));
            }
            Phase::Bidding => (self.table.bid() + 1..=MAX_BID).map(Action::Bid).collect(),
            Phase::Playing => {
                let lead = self.table.lead().map(|(_, play)| play);
                legal_plays(self.hand, lead).into_iter().map(Action::Play).collect()
            }
        };
        actions.extend(self.table.check(Action::Pass).map(|()| Action::Pass));
        Ok(actions)
    }

    /// Records any seat's action, unless it contradicts what this seat knows.
    pub fn observe(&mut self, seat: Seat, action: Action) -> Result<(), RuleError> {
        let under_way = matches!(self.table.phase(), Phase::Bidding | Phase::Playing);
        if under_way && seat != self.table.turn() {
            return Err(RuleError::OutOfTurn(self.table.turn()));
        }
        self.table.check(action)?;
        if let Action::Play(play) = action {
            let cards = play.cards();
            if !self.could_hold(seat, cards) {
                return Err(RuleError::NotHeld { seat, cards });
            }
            if seat == self.seat {
                self.hand -= cards;
            }
        }
        self.table.act(action)
    }

    /// Records the landlord and the three cards shown.
    pub fn crown(&mut self, landlord: Seat, kitty: Cards) -> Result<(), RuleError> {
        expect_count(kitty, KITTY_SIZE)?;
        if self.table.landlord().is_none() && !self.unseen().contains(kitty) {
            return Err(RuleError::NotHeld { seat: landlord, cards: kitty });
        }
        self.table.crown(landlord, kitty)?;
        if landlord == self.seat {
            self.hand += kitty;
        }
        Ok(())
    }

    fn could_hold(&self, seat: Seat, cards: Cards) -> bool {
        if seat == self.seat {
            return self.hand.contains(cards);
        }
        let (known, room) = (self.known_in_landlords_hand(), self.table.cards_left(seat));
        if self.table.landlord() == Some(seat) {
            self.unseen().contains(cards) && cards.len() + known.without(cards).len() <= room
        } else {
            (self.unseen() - known).contains(cards) && cards.len() <= room
        }
    }
}

fn expect_count(cards: Cards, expected: u8) -> Result<(), RuleError> {
    match cards.len() {
        found if found == expected => Ok(()),
        found => Err(RuleError::WrongCount { expected, found }),
    }
}
