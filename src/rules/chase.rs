//! Threats to capture, and the moves that create them.

use super::RuleSet;
use crate::board::{Bitboard, Kind, Move, Position, Square};

/// The pieces among `candidates` against which `mv`, played from `before` to `after`, creates a
/// threat.
pub fn victims(
    set: RuleSet,
    before: &Position,
    mv: Move,
    after: &Position,
    candidates: Bitboard,
) -> Bitboard {
    let mover = before.turn();
    let mut victims = Bitboard::EMPTY;
    for victim in candidates {
        let threatened_before = |attacker| is_threat(set, before, attacker, victim);
        let is_new = |attacker| match set {
            RuleSet::Wxf => {
                !threatened_before(if attacker == mv.to() { mv.from() } else { attacker })
            }
            RuleSet::Computer => !before.aimed_at(mover, victim).into_iter().any(threatened_before),
        };
        let mut attackers = after.aimed_at(mover, victim).into_iter();
        if attackers.any(|attacker| is_threat(set, after, attacker, victim) && is_new(attacker)) {
            victims |= Bitboard::of(victim);
        }
    }
    victims
}

/// Whether the piece on `from` threatens the one on `to`, whoever's turn it is.
fn is_threat(set: RuleSet, position: &Position, from: Square, to: Square) -> bool {
    let (Some(attacker), Some(victim)) = (position.piece_at(from), position.piece_at(to)) else {
        return false;
    };
    let exempt = matches!(attacker.kind(), Kind::General | Kind::Soldier)
        || victim.kind() == Kind::General
        || victim.kind() == Kind::Soldier && to.half() == victim.color();
    if exempt || !can_capture(position, from, to) {
        return false;
    }
    let offers_exchange = attacker.kind() == victim.kind() && can_capture(position, to, from);
    !offers_exchange
        && (outranks(set, victim.kind(), attacker.kind()) || !has_true_root(position, from, to))
}

/// Whether the victim is worth so much more than the attacker that protection is no defence.
fn outranks(set: RuleSet, victim: Kind, attacker: Kind) -> bool {
    match (attacker, victim) {
        (Kind::Horse | Kind::Cannon, Kind::Chariot) => true,
        (Kind::Advisor | Kind::Elephant, Kind::Chariot | Kind::Horse | Kind::Cannon) => {
            set == RuleSet::Computer
        }
        _ => false,
    }
}

fn can_capture(position: &Position, from: Square, to: Square) -> bool {
    let capture = Move::new(from, to);
    position.reach(position.mover(capture), from).contains(to) && position.is_safe(capture)
}

/// Judged after the capture, since the attacker's leaving changes screens, legs and pins.
fn has_true_root(position: &Position, from: Square, to: Square) -> bool {
    let capture = Move::new(from, to);
    let (after, defender) = (position.after(capture), !position.mover(capture).color());
    after.aimed_at(defender, to).into_iter().any(|root| can_capture(&after, root, to))
}
