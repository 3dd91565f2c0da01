//! Combinations: what cards mean when played together, and what beats what.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Cards, Rank, RuleError};

/// A family of combinations. A chain or plane is its family with a body of several ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Solo,
    Pair,
    Trio,
    TrioSolo,
    TrioPair,
    FourSolos,
    FourPairs,
    Bomb,
    Rocket,
}

impl Kind {
    /// All but the rocket, which has no body of equal cards.
    pub(super) const WITH_BODY: [Self; 8] = [
        Self::Solo,
        Self::Pair,
        Self::Trio,
        Self::TrioSolo,
        Self::TrioPair,
        Self::FourSolos,
        Self::FourPairs,
        Self::Bomb,
    ];

    /// Cards in each rank of the body.
    pub fn width(self) -> u8 {
        match self {
            Self::Solo => 1,
            Self::Pair | Self::Rocket => 2,
            Self::Trio | Self::TrioSolo | Self::TrioPair => 3,
            Self::FourSolos | Self::FourPairs | Self::Bomb => 4,
        }
    }

    /// Kicker cards for each rank of the body.
    fn kicker_cards(self) -> u8 {
        match self {
            Self::TrioSolo => 1,
            Self::TrioPair | Self::FourSolos => 2,
            Self::FourPairs => 4,
            _ => 0,
        }
    }

    pub(super) fn has_pair_kickers(self) -> bool {
        matches!(self, Self::TrioPair | Self::FourPairs)
    }

    /// The lengths that a body may have besides 1. No play exceeds the landlord's 20 cards.
    pub fn chain_lengths(self) -> RangeInclusive<u8> {
        let (shortest, longest) = match self {
            Self::Solo => (5, 12),
            Self::Pair => (3, 10),
            Self::Trio => (2, 6),
            Self::TrioSolo => (2, 5),
            Self::TrioPair => (2, 4),
            _ => (2, 1),
        };
        shortest..=longest
    }

    pub fn times(self, length: u8) -> Shape {
        Shape { kind: self, length }
    }
}

/// What a reply must match: a kind, and the number of ranks in the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub kind: Kind,
    pub length: u8,
}

impl Shape {
    pub(super) fn kicker_cards(self) -> u8 {
        self.kind.kicker_cards() * self.length
    }

    pub fn body(self, top: Rank) -> Cards {
        Cards::run(top, self.length, self.kind.width())
    }

    /// Joins the body that ends at `top` to as many kickers as it needs, if the rules allow them.
    pub fn with_kickers(self, top: Rank, kickers: Cards) -> Option<Play> {
        let body = self.body(top);
        let allowed = |rank: Rank| match kickers.count(rank) {
            _ if body.count(rank) > 0 => false,
            count if self.kind.has_pair_kickers() => count == 2,
            // A trio next to the plane would be read as part of it.
            3 if rank < Rank::TWO => {
                rank.index() != top.index() + 1 && rank.index() + self.length != top.index()
            }
            count => count < 4,
        };
        let legal = kickers.len() == self.kicker_cards()
            && !kickers.contains(Cards::JOKERS)
            && kickers.with_at_least(1).all(allowed);
        legal.then(|| Play { cards: body + kickers, shape: self, top })
    }

    /// The play of a shape that takes no kickers.
    pub fn bare(self, top: Rank) -> Play {
        debug_assert_eq!(self.kicker_cards(), 0);
        Play { cards: self.body(top), shape: self, top }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.kind, self.length) {
            (Kind::Solo, 1) => write!(f, "solo"),
            (Kind::Solo, n) => write!(f, "chain of {n}"),
            (Kind::Pair, 1) => write!(f, "pair"),
            (Kind::Pair, n) => write!(f, "chain of {n} pairs"),
            (Kind::Trio, 1) => write!(f, "trio"),
            (Kind::Trio, n) => write!(f, "plane of {n}"),
            (Kind::TrioSolo, 1) => write!(f, "trio with a solo"),
            (Kind::TrioSolo, n) => write!(f, "plane of {n} with solos"),
            (Kind::TrioPair, 1) => write!(f, "trio with a pair"),
            (Kind::TrioPair, n) => write!(f, "plane of {n} with pairs"),
            (Kind::FourSolos, _) => write!(f, "four with two solos"),
            (Kind::FourPairs, _) => write!(f, "four with two pairs"),
            (Kind::Bomb, _) => write!(f, "bomb"),
            (Kind::Rocket, _) => write!(f, "rocket"),
        }
    }
}

/// A legal combination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    cards: Cards,
    shape: Shape,
    top: Rank,
}

impl Play {
    pub const ROCKET: Self = Self {
        cards: Cards::JOKERS,
        shape: Shape { kind: Kind::Rocket, length: 1 },
        top: Rank::RED_JOKER,
    };

    /// Reads cards as a combination. The kicker rules leave at most one reading.
    pub fn new(cards: Cards) -> Result<Self, RuleError> {
        match cards {
            Cards::NONE => return Err(RuleError::NoCards),
            Cards::JOKERS => return Ok(Self::ROCKET),
            _ => {}
        }
        let read_as = |kind: Kind| {
            let length = cards.len() / (kind.width() + kind.kicker_cards());
            if length != 1 && !kind.chain_lengths().contains(&length) {
                return None;
            }
            let shape = kind.times(length);
            let mut tops = cards.with_at_least(kind.width()).run_tops(length);
            tops.find_map(|top| shape.with_kickers(top, cards - shape.body(top)))
        };
        let reading = Kind::WITH_BODY.into_iter().find_map(read_as);
        reading.ok_or(RuleError::NotACombination(cards))
    }

    pub fn cards(self) -> Cards {
        self.cards
    }

    pub fn shape(self) -> Shape {
        self.shape
    }

    /// The highest rank of the body.
    pub fn top(self) -> Rank {
        self.top
    }

    /// A bomb or the rocket.
    pub fn is_explosive(self) -> bool {
        matches!(self.shape.kind, Kind::Bomb | Kind::Rocket)
    }

    pub fn check_beats(self, lead: Self) -> Result<(), RuleError> {
        let beats = match (self.is_explosive(), lead.is_explosive()) {
            (true, false) => true,
            (false, true) => false,
            (false, false) if self.shape != lead.shape => {
                return Err(RuleError::WrongShape { play: self, lead });
            }
            _ => self.top > lead.top,
        };
        if beats { Ok(()) } else { Err(RuleError::TooLow { play: self, lead }) }
    }
}

impl FromStr for Play {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::new(text.parse()?)
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.cards.fmt(f)
    }
}
