//! Sides and pieces.

use std::fmt;
use std::ops::Not;

/// A side. Red moves first and sits on ranks 0 to 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Color {
    Red,
    Black,
}

impl Color {
    /// `red` or `black`, as programs spell it.
    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        ["red", "black"][self.index()]
    }

    /// Red, then Black.
    pub const ALL: [Self; 2] = [Self::Red, Self::Black];

    #[inline(always)]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Red => Self::Black,
            Self::Black => Self::Red,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["Red", "Black"][self.index()])
    }
}

/// What a piece is, whoever owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[repr(u8)]
pub enum Kind {
    Soldier,
    Advisor,
    Elephant,
    Horse,
    Cannon,
    Chariot,
    General,
}

impl Kind {
    /// Every kind, the least valuable first.
    pub const ALL: [Self; 7] = [
        Self::Soldier,
        Self::Advisor,
        Self::Elephant,
        Self::Horse,
        Self::Cannon,
        Self::Chariot,
        Self::General,
    ];

    #[inline(always)]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// How many a side starts with.
    #[doc(hidden)]
    pub const fn starting_count(self) -> u32 {
        match self {
            Self::Soldier => 5,
            Self::General => 1,
            _ => 2,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = ["soldier", "advisor", "elephant", "horse", "cannon", "chariot", "general"];
        f.pad(names[self.index()])
    }
}

/// A kind of piece with its owner.
///
/// ```
/// use chuhe::{Color, Kind, Piece, Position, Square};
///
/// let cannon = Piece::new(Color::Black, Kind::Cannon);
/// assert_eq!(Position::default().piece_at(Square::B7), Some(cannon));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[repr(u8)]
#[rustfmt::skip]
pub enum Piece {
    RedSoldier, BlackSoldier,
    RedAdvisor, BlackAdvisor,
    RedElephant, BlackElephant,
    RedHorse, BlackHorse,
    RedCannon, BlackCannon,
    RedChariot, BlackChariot,
    RedGeneral, BlackGeneral,
}

impl Piece {
    #[doc(hidden)]
    pub const COUNT: usize = 14;
    const LETTERS: &[u8; Self::COUNT] = b"PpAaBbNnCcRrKk";

    /// The piece of this side and kind.
    #[inline(always)]
    pub const fn new(color: Color, kind: Kind) -> Self {
        // SAFETY: seven kinds of two colours give 0..14, which are the variants.
        unsafe { std::mem::transmute(kind as u8 * 2 + color as u8) }
    }

    /// Its owner.
    #[inline(always)]
    pub const fn color(self) -> Color {
        if self as u8 & 1 == 0 { Color::Red } else { Color::Black }
    }

    /// Its kind.
    #[inline(always)]
    pub const fn kind(self) -> Kind {
        // SAFETY: halving 0..14 gives 0..7, which are the kinds. A `match` would compile to a jump.
        unsafe { std::mem::transmute(self as u8 / 2) }
    }

    #[inline(always)]
    #[doc(hidden)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Its FEN letter: upper case for Red.
    #[doc(hidden)]
    pub const fn letter(self) -> char {
        Self::LETTERS[self.index()] as char
    }

    /// Reads a FEN letter, with `H` and `E` for the horse and elephant too.
    #[doc(hidden)]
    pub fn from_letter(letter: char) -> Option<Self> {
        let kind = match letter.to_ascii_uppercase() {
            'P' => Kind::Soldier,
            'A' => Kind::Advisor,
            'B' | 'E' => Kind::Elephant,
            'N' | 'H' => Kind::Horse,
            'C' => Kind::Cannon,
            'R' => Kind::Chariot,
            'K' => Kind::General,
            _ => return None,
        };
        Some(Self::new(if letter.is_ascii_uppercase() { Color::Red } else { Color::Black }, kind))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.color(), self.kind())
    }
}
