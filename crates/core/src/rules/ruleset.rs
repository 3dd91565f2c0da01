//! The choice of rules.

use std::fmt;
use std::str::FromStr;

/// Whose rules judge a repetition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleSet {
    /// The World Xiangqi Federation's, which follow the Asian rules.
    #[default]
    Wxf,
    /// The simpler rule that engines play among themselves.
    Computer,
    /// The Chinese Xiangqi Association's of 2020, which also forbid perpetual mate threats and
    /// mixed attacks.
    Chinese,
}

impl RuleSet {
    #[doc(hidden)]
    pub const ALL: &[Self] = &[Self::Wxf, Self::Computer, Self::Chinese];

    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Wxf => "wxf",
            Self::Computer => "computer",
            Self::Chinese => "chinese",
        }
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Text that names no rule set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of: {}", RuleSet::ALL.iter().map(|set| set.name()).collect::<Vec<_>>().join(", "))]
#[non_exhaustive]
pub struct ParseRuleSetError;

impl FromStr for RuleSet {
    type Err = ParseRuleSetError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.iter().find(|set| set.name().eq_ignore_ascii_case(text));
        found.copied().ok_or(ParseRuleSetError)
    }
}

/// The rules that a game is played by. Start from the default and change fields.
///
/// ```
/// use chuhe::{Game, Position, RuleSet, Rules};
///
/// let mut rules = Rules::default();
/// rules.set = "chinese".parse()?;
/// assert_eq!(Game::new(Position::default(), rules).rules().set, RuleSet::Chinese);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// Who judges repetitions.
    pub set: RuleSet,
    /// The counted plies without a capture that draw the game: 120 by default, 0 for no limit.
    pub move_limit: u16,
}

impl Rules {
    /// These rules with another judge of repetitions.
    #[must_use]
    pub const fn with_set(self, set: RuleSet) -> Self {
        Self { set, ..self }
    }

    /// These rules with another move limit.
    #[must_use]
    pub const fn with_move_limit(self, move_limit: u16) -> Self {
        Self { move_limit, ..self }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self { set: RuleSet::default(), move_limit: 120 }
    }
}
