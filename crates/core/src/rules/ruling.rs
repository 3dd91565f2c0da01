//! A verdict on a repetition, with its reasons.

use std::fmt;

use super::Outcome;
use crate::board::{Color, Move, Piece, Square};

/// Why a repetition was judged as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ruling {
    /// The verdict.
    pub outcome: Outcome,
    /// What Red's moves amount to.
    pub red: Offence,
    /// What Black's moves amount to.
    pub black: Offence,
    /// Every move since the position stood two occurrences ago, up to the game's last.
    pub cycle: Vec<CycleMove>,
}

/// What all of one side's moves in a cycle amount to. The graver offence loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Offence {
    /// The moves are allowed.
    None,
    /// Chinese rules: every move chases, at least one of them jointly.
    JointChase,
    /// Chinese rules: like `JointChase`, and ranking with it, but with checks or mate threats too.
    JointAttack,
    /// Every move chases: the same piece, or any piece under the Chinese rules.
    Chase,
    /// Chinese rules: every move checks, threatens mate or chases directly. It ranks with `Chase`.
    Attack,
    /// WXF rules: every move chases a chariot that blocks the leg of a checking horse.
    ChaseOfPinnedChariot,
    /// Every move checks.
    Check,
}

impl Offence {
    pub(super) fn gravity(self) -> u8 {
        match self {
            Self::None => 0,
            Self::JointChase | Self::JointAttack => 1,
            Self::Chase | Self::Attack => 2,
            Self::ChaseOfPinnedChariot => 3,
            Self::Check => 4,
        }
    }
}

impl fmt::Display for Offence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "allowed",
            Self::JointChase => "perpetual joint chase",
            Self::JointAttack => "perpetual attack with a joint chase",
            Self::Chase => "perpetual chase",
            Self::Attack => "perpetual attack",
            Self::ChaseOfPinnedChariot => "perpetual chase of a pinned chariot",
            Self::Check => "perpetual check",
        })
    }
}

/// One move of a cycle, as the arbiter sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CycleMove {
    /// Who played it.
    pub side: Color,
    /// The move.
    pub mv: Move,
    /// Its heaviest effect.
    pub label: Label,
    /// For a chase, the threats that the move created. Otherwise empty.
    pub chases: Vec<Chase>,
    /// For a mate threat, the checks and replies that would mate. Otherwise empty.
    pub mate: Vec<Move>,
}

impl CycleMove {
    pub(super) fn new(side: Color, mv: Move, label: Label) -> Self {
        Self { side, mv, label, chases: Vec::new(), mate: Vec::new() }
    }

    /// A chase, or an idle move if it creates no threat.
    pub(super) fn chasing(side: Color, mv: Move, chases: Vec<Chase>) -> Self {
        let label = if chases.is_empty() { Label::Idle } else { Label::Chase };
        Self { chases, ..Self::new(side, mv, label) }
    }
}

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Label {
    /// 将: it attacks the general.
    Check,
    /// 杀: it threatens to mate by unbroken checks. Only the Chinese rules tell this from idle.
    MateThreat,
    /// 捉: it creates a threat to win material.
    Chase,
    /// 闲: anything else.
    Idle,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Check => "check",
            Self::MateThreat => "mate threat",
            Self::Chase => "chase",
            Self::Idle => "idle",
        })
    }
}

/// A threat to win material, on the board as it stands after the chasing move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chase {
    /// The piece that would move first.
    pub attacker: Piece,
    /// Where it stands.
    pub from: Square,
    /// The most valuable piece that would fall.
    pub victim: Piece,
    /// Where that stands.
    pub target: Square,
    /// Why protection does not save it.
    pub grounds: Grounds,
    /// Chinese rules: the attacker needs another piece's help, which is the lighter offence.
    pub joint: bool,
    /// The threat played out, the chaser moving first.
    pub line: Vec<Move>,
}

/// Why protection does not save a chased piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grounds {
    /// Nothing could recapture.
    Unprotected,
    /// A piece covers the point, but cannot legally recapture.
    FalseRoot,
    /// The victim is worth more than the attacker.
    WorthMore,
    /// Chinese rules: the attacker comes out ahead when the exchanges are played out.
    LosesExchange,
    /// Chinese rules: recapturing would allow a mate by checks.
    RecaptureIsMated,
    /// Chinese rules: the material is won by checks.
    WonByChecks,
    /// Chinese rules: the only answer is to take another piece of equal value.
    TradedElsewhere,
}

impl Grounds {
    /// As JSON spells it.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Unprotected => "unprotected",
            Self::FalseRoot => "false root",
            Self::WorthMore => "worth more",
            Self::LosesExchange => "loses exchange",
            Self::RecaptureIsMated => "recapture is mated",
            Self::WonByChecks => "won by checks",
            Self::TradedElsewhere => "traded elsewhere",
        }
    }
}

impl fmt::Display for Grounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Unprotected => "it is unprotected",
            Self::FalseRoot => "its protector cannot legally recapture",
            Self::WorthMore => "it is worth more than its attacker, so protection does not count",
            Self::LosesExchange => "its side loses material in the exchange",
            Self::RecaptureIsMated => "recapturing would allow mate",
            Self::WonByChecks => "it is won by checks",
            Self::TradedElsewhere => "taking another piece in return only breaks even",
        })
    }
}
