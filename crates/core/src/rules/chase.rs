//! Threats to capture at once, and the moves that create them.

use super::{Chase, Grounds, RuleSet};
use crate::board::{Bitboard, Kind, Move, Position, Square};

/// A move with the positions on either side of it.
#[derive(Clone, Copy)]
pub struct Played<'a> {
    pub before: &'a Position,
    pub mv: Move,
    pub after: &'a Position,
}

impl Played<'_> {
    /// Where the mover's piece on `square` stood before the move.
    pub fn origin(self, square: Square) -> Square {
        if square == self.mv.to() { self.mv.from() } else { square }
    }

    /// The pieces among `candidates` against which the move creates a threat.
    pub fn victims(self, set: RuleSet, candidates: Bitboard) -> Bitboard {
        let mut victims = Bitboard::EMPTY;
        for victim in candidates {
            if self.new_threats(set, victim).next().is_some() {
                victims |= Bitboard::of(victim);
            }
        }
        victims
    }

    /// Every threat that the move creates.
    pub fn chases(self, set: RuleSet) -> Vec<Chase> {
        let candidates = self.after.of_color(self.after.turn()).into_iter();
        let threats = candidates.flat_map(|victim| self.new_threats(set, victim));
        threats.map(|(capture, grounds)| describe(self.after, capture, grounds)).collect()
    }

    fn new_threats(self, set: RuleSet, victim: Square) -> impl Iterator<Item = (Move, Grounds)> {
        let mover = self.before.turn();
        let threatened_before = move |from| threat(set, self.before, from, victim).is_some();
        let is_new = move |attacker| match set {
            RuleSet::Wxf | RuleSet::Chinese => !threatened_before(self.origin(attacker)),
            RuleSet::Computer => {
                !self.before.aimed_at(mover, victim).into_iter().any(threatened_before)
            }
        };
        self.after.aimed_at(mover, victim).into_iter().filter_map(move |attacker| {
            let grounds = threat(set, self.after, attacker, victim)?;
            is_new(attacker).then_some((Move::new(attacker, victim), grounds))
        })
    }
}

/// The pieces that a move chases under the WXF rules, if it is no check.
pub fn chased_by(before: &Position, mv: Move) -> Bitboard {
    let after = before.after(mv);
    Played { before, mv, after: &after }.victims(RuleSet::Wxf, after.of_color(after.turn()))
}

fn describe(position: &Position, capture: Move, grounds: Grounds) -> Chase {
    let (from, target) = (capture.from(), capture.to());
    let victim = position.piece_at(target).expect("a capture has a victim");
    let attacker = position.mover(capture);
    Chase { attacker, from, victim, target, grounds, joint: false, line: vec![capture] }
}

/// Why the piece on `from` threatens the one on `to`, if it does, whoever's turn it is.
fn threat(set: RuleSet, position: &Position, from: Square, to: Square) -> Option<Grounds> {
    let (attacker, victim) = (position.piece_at(from)?, position.piece_at(to)?);
    let exempt = matches!(attacker.kind(), Kind::General | Kind::Soldier)
        || victim.kind() == Kind::General
        || victim.kind() == Kind::Soldier && to.half() == victim.color();
    let capture = Move::new(from, to);
    if exempt || !can_capture(position, capture) || offers_exchange(position, capture) {
        return None;
    }
    let outranked = outranks(set, victim.kind(), attacker.kind());
    missing_root(position, capture).or(outranked.then_some(Grounds::WorthMore))
}

/// Whether the victim is worth so much more than the attacker that protection is no defence.
fn outranks(set: RuleSet, victim: Kind, attacker: Kind) -> bool {
    match (attacker, victim) {
        (Kind::Horse | Kind::Cannon, Kind::Chariot) => true,
        (Kind::Advisor | Kind::Elephant, Kind::Chariot | Kind::Horse | Kind::Cannon) => {
            set != RuleSet::Wxf
        }
        _ => false,
    }
}

fn can_capture(position: &Position, capture: Move) -> bool {
    position.reach(position.mover(capture), capture.from()).contains(capture.to())
        && position.is_safe(capture)
}

/// Whether the move takes a piece of its own kind that could legally have taken it first.
pub fn offers_exchange(position: &Position, mv: Move) -> bool {
    position.piece_at(mv.to()).is_some_and(|victim| victim.kind() == position.mover(mv).kind())
        && can_capture(position, Move::new(mv.to(), mv.from()))
}

/// Why nothing can recapture, or `None` if something can. It is judged after the capture, since
/// the attacker's leaving changes screens, legs and pins.
pub fn missing_root(position: &Position, capture: Move) -> Option<Grounds> {
    let (after, defender) = (position.after(capture), !position.mover(capture).color());
    let mut grounds = Grounds::Unprotected;
    for root in after.aimed_at(defender, capture.to()) {
        let recapture = Move::new(root, capture.to());
        if after.reach(after.mover(recapture), root).contains(capture.to()) {
            if after.is_safe(recapture) {
                return None;
            }
            grounds = Grounds::FalseRoot;
        }
    }
    Some(grounds)
}
