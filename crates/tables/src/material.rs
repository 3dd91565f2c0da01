//! An ending's pieces, and its name.

use std::fmt;
use std::str::FromStr;

use chuhe_core::{Color, Kind, Piece, Position};

/// The order of a name's letters, which is also that of strength.
const ORDER: [Kind; 7] = [
    Kind::General,
    Kind::Chariot,
    Kind::Cannon,
    Kind::Horse,
    Kind::Soldier,
    Kind::Advisor,
    Kind::Elephant,
];

/// How many of each kind each side has. It parses from a name such as `KRKAABB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material([[u8; 7]; 2]);

impl Material {
    /// More would not fit in any memory.
    #[doc(hidden)]
    pub const MOST_ATTACKERS: usize = 4;

    /// The pieces of a position.
    pub fn of(position: &Position) -> Self {
        Self(Color::ALL.map(|side| Kind::ALL.map(|kind| position.count(side, kind) as u8)))
    }

    /// The ending whose table has exactly this name.
    pub(crate) fn of_table(name: &str) -> Option<Self> {
        name.parse().ok().filter(|it: &Self| {
            it.needs_table() && it.fits_table() && it.stored().0.to_string() == name
        })
    }

    pub fn count(self, side: Color, kind: Kind) -> u8 {
        self.0[side.index()][kind.index()]
    }

    /// Red's pieces and then Black's, each side's in the order of its name.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        let each =
            move |side, kind| (0..self.count(side, kind)).map(move |_| Piece::new(side, kind));
        Color::ALL
            .into_iter()
            .flat_map(move |side| ORDER.into_iter().flat_map(move |kind| each(side, kind)))
    }

    /// The pieces that can cross the river.
    pub fn attackers(self) -> impl Iterator<Item = Piece> {
        self.pieces().filter(|piece| ORDER[1..5].contains(&piece.kind()))
    }

    /// The ending whose table serves this one, with the stronger side as Red, and whether the
    /// colours are swapped there.
    pub fn stored(self) -> (Self, bool) {
        let strength = |side| {
            let attackers: u8 = ORDER[1..5].iter().map(|&kind| self.count(side, kind)).sum();
            (attackers, ORDER.map(|kind| self.count(side, kind)))
        };
        let swaps = strength(Color::Black) > strength(Color::Red);
        (if swaps { self.swapped() } else { self }, swaps)
    }

    /// Without an attacker every position is a draw.
    pub fn needs_table(self) -> bool {
        self.attackers().next().is_some()
    }

    #[doc(hidden)]
    pub fn fits_table(self) -> bool {
        self.attackers().count() <= Self::MOST_ATTACKERS
    }

    /// With the colours changing places.
    #[must_use]
    pub fn swapped(self) -> Self {
        Self([self.0[1], self.0[0]])
    }

    /// What is left after each possible capture, by the piece taken.
    pub fn captures(self) -> impl Iterator<Item = (Piece, Self)> {
        let mut taken: Vec<_> = self.pieces().filter(|it| it.kind() != Kind::General).collect();
        taken.dedup();
        taken.into_iter().map(move |piece| {
            let mut left = self;
            left.0[piece.color().index()][piece.kind().index()] -= 1;
            (piece, left)
        })
    }

    /// The tables for these endings and all that they can turn into, each after those that it needs.
    pub fn with_smaller(endings: &[Self]) -> Vec<Self> {
        fn add(ending: Material, list: &mut Vec<Material>) {
            if ending.needs_table() && !list.contains(&ending) {
                ending.captures().for_each(|(_, left)| add(left.stored().0, list));
                list.push(ending);
            }
        }
        let mut list = Vec::new();
        endings.iter().for_each(|ending| add(ending.stored().0, &mut list));
        list
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.pieces().map(|piece| piece.letter().to_ascii_uppercase()).collect::<String>())
    }
}

/// Text that names no ending.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMaterialError {
    #[error("an ending has Red's letters and then Black's, each side with one K, as in KRKAABB")]
    Sides,
    #[error("{0:?} is no piece; the letters are K, R, C, N, P, A and B")]
    Letter(char),
    #[error("{} has too many {}s", .0.color(), .0.kind())]
    TooMany(Piece),
}

impl FromStr for Material {
    type Err = ParseMaterialError;

    /// Black's letters begin at the second K, or at the first small letter after capitals.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let by_case = name.find(char::is_lowercase).filter(|&at| name[..at].contains('K'));
        let split = by_case.or_else(|| name.rfind(['K', 'k'])).ok_or(ParseMaterialError::Sides)?;
        let mut material = Self([[0; 7]; 2]);
        for (at, letter) in name.char_indices() {
            let kind = Piece::from_letter(letter).ok_or(ParseMaterialError::Letter(letter))?.kind();
            let side = Color::ALL[usize::from(at >= split)];
            material.0[side.index()][kind.index()] += 1;
            if u32::from(material.count(side, kind)) > kind.starting_count() {
                let too_many = ParseMaterialError::TooMany(Piece::new(side, kind));
                return Err(if kind == Kind::General {
                    ParseMaterialError::Sides
                } else {
                    too_many
                });
            }
        }
        if Color::ALL.iter().any(|&side| material.count(side, Kind::General) == 0) {
            return Err(ParseMaterialError::Sides);
        }
        Ok(material)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_spelling_of_an_ending_has_one_table() {
        for name in ["KNPKAB", "kpnkba", "PKNKAB", "KABKNP", "NPKabk", "KHPKAE"] {
            assert_eq!(
                name.parse::<Material>().unwrap().stored().0.to_string(),
                "KNPKAB",
                "{name}"
            );
        }
        for (name, cause) in
            [("KR", "one K"), ("KKK", "one K"), ("KQK", "'Q'"), ("KRRRK", "chariots")]
        {
            assert!(name.parse::<Material>().unwrap_err().to_string().contains(cause), "{name}");
        }
    }

    #[test]
    fn smaller_endings_come_first() {
        let names = Material::with_smaller(&["KRKNA".parse().unwrap()]);
        let names: Vec<_> = names.iter().map(ToString::to_string).collect();
        assert_eq!(names, ["KNK", "KNAK", "KRK", "KRKA", "KRKN", "KRKNA"]);
    }
}
