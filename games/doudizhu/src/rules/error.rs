//! Why a text or an action is refused.

use super::{Cards, Play, Rank, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    #[error("{0:?} is not a card; the ranks are 3456789TJQKA2BR")]
    UnknownCard(char),
    #[error("the deck has only {} of rank {}", Cards::DECK.count(*.0), .0.symbol())]
    TooMany(Rank),
    #[error("no cards are given")]
    NoCards,
    #[error("expected {expected} cards, not {found}")]
    WrongCount { expected: u8, found: u8 },
    #[error("{0} is not a combination")]
    NotACombination(Cards),
    #[error("{play} ({}) cannot answer {lead} ({})", .play.shape(), .lead.shape())]
    WrongShape { play: Play, lead: Play },
    #[error("{play} does not beat {lead}")]
    TooLow { play: Play, lead: Play },
    #[error("the leader cannot pass")]
    MustLead,
    #[error("seat {seat} cannot hold {cards}")]
    NotHeld { seat: Seat, cards: Cards },
    #[error("it is seat {0}'s turn")]
    OutOfTurn(Seat),
    #[error("a bid must be above {highest} and at most 3")]
    BadBid { highest: u8 },
    #[error("the bidding is not over")]
    StillBidding,
    #[error("the bidding is over")]
    BiddingOver,
    #[error("seat {0} won the bidding")]
    WrongLandlord(Seat),
    #[error("the landlord has not taken the three cards")]
    KittyNotTaken,
    #[error("the deal is over")]
    DealOver,
}
