//! Ranks, and sets of cards without their suits.

use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};
use std::str::FromStr;

use super::RuleError;

const SYMBOLS: &[u8; 15] = b"3456789TJQKA2BR";
/// The lowest bit of each rank's nibble.
const ONES: u64 = 0x0111_1111_1111_1111;

/// A card's rank, from the 3 up to the red joker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u8);

impl Rank {
    pub const TEN: Self = Self(7);
    pub const KING: Self = Self(10);
    pub const ACE: Self = Self(11);
    pub const TWO: Self = Self(12);
    pub const BLACK_JOKER: Self = Self(13);
    pub const RED_JOKER: Self = Self(14);

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..15).map(Self)
    }

    /// 0 for the 3, 14 for the red joker.
    pub fn index(self) -> u8 {
        self.0
    }

    pub fn symbol(self) -> char {
        SYMBOLS[usize::from(self.0)].into()
    }

    /// Reads a symbol of either case.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::all().find(|rank| rank.symbol() == symbol.to_ascii_uppercase())
    }

    fn shift(self) -> u32 {
        4 * u32::from(self.0)
    }
}

/// A set of ranks, iterated in ascending order. Its bits line up with the nibbles of [`Cards`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranks(u64);

impl Ranks {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn above(self, rank: Rank) -> Self {
        Self(self.0 & (u64::MAX << (rank.shift() + 4)))
    }

    /// The top ranks of all runs of `length`. Only a run of one reaches beyond the ace.
    pub fn run_tops(self, length: u8) -> Self {
        if length == 1 {
            return self;
        }
        let tops = (1..length).fold(self.0, |tops, _| tops & (tops << 4));
        Self(tops & ((1 << Rank::TWO.shift()) - 1))
    }
}

impl Iterator for Ranks {
    type Item = Rank;

    fn next(&mut self) -> Option<Rank> {
        let lowest = (self.0 != 0).then(|| Rank(self.0.trailing_zeros() as u8 / 4))?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

/// How many cards there are of each rank, a nibble to a rank.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cards(u64);

impl Cards {
    pub const NONE: Self = Self(0);
    pub const DECK: Self = Self(0x0114_4444_4444_4444);
    pub const JOKERS: Self = Self(0x0110_0000_0000_0000);

    pub fn of(rank: Rank, count: u8) -> Self {
        Self(u64::from(count) << rank.shift())
    }

    /// `width` cards of each of the `length` ranks that end at `top`.
    pub fn run(top: Rank, length: u8, width: u8) -> Self {
        let ranks = ONES >> (4 * (15 - length));
        Self((ranks * u64::from(width)) << (4 * (top.0 + 1 - length)))
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    pub fn count(self, rank: Rank) -> u8 {
        (self.0 >> rank.shift()) as u8 & 0xf
    }

    pub fn len(self) -> u8 {
        let bytes = (self.0 + (self.0 >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
        (bytes.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u8
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, other: Self) -> bool {
        // A nibble keeps its spare top bit unless the subtraction borrows it.
        ((self.0 | (8 * ONES)) - other.0) & (8 * ONES) == 8 * ONES
    }

    pub fn with_at_least(self, count: u8) -> Ranks {
        Ranks(((self.0 + u64::from(8 - count) * ONES) >> 3) & ONES)
    }

    pub fn with_exactly(self, count: u8) -> Ranks {
        Ranks(self.with_at_least(count).0 & !self.with_at_least(count + 1).0)
    }

    /// What remains after removing as many of `other` as are here.
    pub fn without(self, other: Self) -> Self {
        let left = |rank| Self::of(rank, self.count(rank).saturating_sub(other.count(rank)));
        Rank::all().map(left).fold(Self::NONE, Add::add)
    }

    /// Each card's rank, ascending.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Rank> {
        Rank::all().flat_map(move |rank| std::iter::repeat_n(rank, self.count(rank).into()))
    }
}

impl Add for Cards {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Cards {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        debug_assert!(self.contains(other), "{self} lacks {other}");
        Self(self.0 - other.0)
    }
}

impl AddAssign for Cards {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Cards {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl FromIterator<Rank> for Cards {
    fn from_iter<I: IntoIterator<Item = Rank>>(ranks: I) -> Self {
        let cards = ranks.into_iter().map(|rank| Self::of(rank, 1));
        cards.fold(Self::NONE, Add::add)
    }
}

impl FromStr for Cards {
    type Err = RuleError;

    /// Takes any order and case, `10` for `T`, and spaces or commas between cards.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        let mut cards = Self::NONE;
        let text = text.replace("10", "T");
        for symbol in text.chars().filter(|&c| !c.is_whitespace() && c != ',') {
            let rank = Rank::from_symbol(symbol).ok_or(RuleError::UnknownCard(symbol))?;
            cards += Self::of(rank, 1);
            if !Self::DECK.contains(cards) {
                return Err(RuleError::TooMany(rank));
            }
        }
        if cards.is_empty() {
            return Err(RuleError::NoCards);
        }
        Ok(cards)
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.iter().map(Rank::symbol).collect::<String>())
    }
}

impl fmt::Debug for Cards {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
