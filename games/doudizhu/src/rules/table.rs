//! The part of a deal that everybody sees: bids, plays and the score.

use std::fmt;

use super::auction::Auction;
use super::{Cards, Play, RuleError};

pub const HAND_SIZE: u8 = 17;
/// The cards left over for the landlord.
pub const KITTY_SIZE: u8 = 3;

/// One of the three places at the table, in order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat(u8);

impl Seat {
    pub const ALL: [Self; 3] = [Self(0), Self(1), Self(2)];

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn next(self) -> Self {
        Self((self.0 + 1) % 3)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Pass,
    Bid(u8),
    Play(Play),
}

impl From<Option<Play>> for Action {
    fn from(play: Option<Play>) -> Self {
        play.map_or(Self::Pass, Self::Play)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Pass => f.write_str("pass"),
            Self::Bid(bid) => bid.fmt(f),
            Self::Play(play) => play.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Bidding,
    /// Nobody bid, so the cards are dealt again.
    AllPassed,
    /// This seat won the bidding and has yet to take the kitty.
    Won(Seat),
    Playing,
    Over(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub landlord_won: bool,
    pub spring: bool,
    /// What each seat gains; the sum is zero.
    pub points: [i64; 3],
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    turn: Seat,
    auction: Auction,
    landlord: Option<Seat>,
    kitty: Cards,
    /// Every turn since the landlord's first lead; `None` is a pass.
    turns: Vec<(Seat, Option<Play>)>,
}

impl Table {
    pub fn new(first_bidder: Seat) -> Self {
        Self {
            turn: first_bidder,
            auction: Auction::default(),
            landlord: None,
            kitty: Cards::NONE,
            turns: Vec::new(),
        }
    }

    pub fn turn(&self) -> Seat {
        self.turn
    }

    /// The highest bid so far, or 0.
    pub fn bid(&self) -> u8 {
        self.auction.bid()
    }

    pub fn landlord(&self) -> Option<Seat> {
        self.landlord
    }

    /// The landlord's three cards, once they are shown.
    pub fn kitty(&self) -> Cards {
        self.kitty
    }

    pub fn turns(&self) -> &[(Seat, Option<Play>)] {
        &self.turns
    }

    pub fn phase(&self) -> Phase {
        match (self.landlord, self.auction.winner()) {
            (Some(landlord), _) => self.outcome(landlord).map_or(Phase::Playing, Phase::Over),
            (None, Some(winner)) => Phase::Won(winner),
            (None, None) if self.auction.all_passed() => Phase::AllPassed,
            (None, None) => Phase::Bidding,
        }
    }

    /// The play to beat and who made it, or `None` when the seat to move leads.
    pub fn lead(&self) -> Option<(Seat, Play)> {
        let mut last_two = self.turns.iter().rev().take(2);
        last_two.find_map(|&(seat, play)| Some((seat, play?)))
    }

    fn plays_of(&self, seat: Seat) -> impl Iterator<Item = Play> {
        self.turns.iter().filter_map(move |&(by, play)| play.filter(|_| by == seat))
    }

    pub fn played_by(&self, seat: Seat) -> Cards {
        self.plays_of(seat).fold(Cards::NONE, |cards, play| cards + play.cards())
    }

    pub fn cards_left(&self, seat: Seat) -> u8 {
        let extra = if self.landlord == Some(seat) { KITTY_SIZE } else { 0 };
        HAND_SIZE + extra - self.played_by(seat).len()
    }

    /// 1, doubled for each bomb or rocket played.
    pub fn multiplier(&self) -> i64 {
        let plays = self.turns.iter().filter_map(|&(_, play)| play);
        1 << plays.filter(|play| play.is_explosive()).count()
    }

    fn outcome(&self, landlord: Seat) -> Option<Outcome> {
        let winner = Seat::ALL.into_iter().find(|&seat| self.cards_left(seat) == 0)?;
        let landlord_won = winner == landlord;
        let plays = |seat| self.plays_of(seat).count();
        let spring = if landlord_won {
            plays(landlord.next()) + plays(landlord.next().next()) == 0
        } else {
            plays(landlord) == 1
        };
        let stake = i64::from(self.bid()) * self.multiplier() * if spring { 2 } else { 1 };
        let from_each = if landlord_won { stake } else { -stake };
        let points =
            Seat::ALL.map(|seat| if seat == landlord { 2 * from_each } else { -from_each });
        Some(Outcome { landlord_won, spring, points })
    }

    /// Takes the turn of the seat to move. Whether it holds the cards is for the caller to check.
    pub(super) fn act(&mut self, action: Action) -> Result<(), RuleError> {
        self.check(action)?;
        match action {
            Action::Bid(bid) => self.auction.raise(self.turn, bid)?,
            Action::Pass if self.landlord.is_none() => self.auction.pass(),
            Action::Pass => self.turns.push((self.turn, None)),
            Action::Play(play) => self.turns.push((self.turn, Some(play))),
        }
        self.turn = self.turn.next();
        Ok(())
    }

    /// Refuses an action that does not suit the phase or the lead.
    pub(super) fn check(&self, action: Action) -> Result<(), RuleError> {
        match (self.phase(), action, self.lead()) {
            (Phase::AllPassed | Phase::Over(_), ..) => Err(RuleError::DealOver),
            (Phase::Won(_) | Phase::Playing, Action::Bid(_), _) => Err(RuleError::BiddingOver),
            (Phase::Won(_), ..) => Err(RuleError::KittyNotTaken),
            (Phase::Bidding, Action::Play(_), _) => Err(RuleError::StillBidding),
            (Phase::Playing, Action::Pass, None) => Err(RuleError::MustLead),
            (Phase::Playing, Action::Play(play), Some((_, lead))) => play.check_beats(lead),
            _ => Ok(()),
        }
    }

    /// Shows the kitty and starts the play. With no bidding at all, the bid is 1.
    pub(super) fn crown(&mut self, landlord: Seat, kitty: Cards) -> Result<(), RuleError> {
        match self.phase() {
            Phase::Bidding if !self.auction.has_begun() => self.auction.raise(landlord, 1)?,
            Phase::Bidding => return Err(RuleError::StillBidding),
            Phase::Won(winner) if winner == landlord => {}
            Phase::Won(winner) => return Err(RuleError::WrongLandlord(winner)),
            Phase::Playing => return Err(RuleError::BiddingOver),
            Phase::AllPassed | Phase::Over(_) => return Err(RuleError::DealOver),
        }
        self.landlord = Some(landlord);
        self.kitty = kitty;
        self.turn = landlord;
        Ok(())
    }
}
