//! Whose fault a repetition is. A cycle begins and ends with the same position.

use std::cmp::Ordering;

use super::chase::Played;
use super::{CycleMove, Label, Offence, Outcome, Reason, RuleSet, Ruling, Step, chinese};
use crate::board::{Bitboard, Color, Kind, Piece, Position, tables};

/// The arbiter's verdict.
pub fn judge(cycle: &[Step], set: RuleSet) -> Outcome {
    verdict(Color::ALL.map(|side| offence(cycle, side, set)))
}

/// The verdict without any search: exact, except under the Chinese rules.
pub fn estimate(cycle: &[Step], set: RuleSet) -> Outcome {
    match set {
        RuleSet::Chinese => {
            verdict(Color::ALL.map(|side| chinese::estimate(moves_of(cycle, side))))
        }
        RuleSet::Wxf | RuleSet::Computer => judge(cycle, set),
    }
}

/// The arbiter's verdict with its reasons.
pub fn explain(cycle: &[Step], set: RuleSet) -> Ruling {
    let [red, black] = Color::ALL.map(|side| offence(cycle, side, set));
    let cycle = moves(cycle).map(|played| classify(played, set)).collect();
    Ruling { outcome: verdict([red, black]), red, black, cycle }
}

fn verdict([red, black]: [Offence; 2]) -> Outcome {
    let (loser, offence) = match red.gravity().cmp(&black.gravity()) {
        Ordering::Greater => (Color::Red, red),
        Ordering::Less => (Color::Black, black),
        Ordering::Equal => return Outcome::draw(Reason::Repetition),
    };
    let reason = match offence {
        Offence::Check => Reason::PerpetualCheck,
        Offence::Attack | Offence::JointAttack => Reason::PerpetualAttack,
        _ => Reason::PerpetualChase,
    };
    Outcome::loss(loser, reason)
}

fn moves(cycle: &[Step]) -> impl Iterator<Item = Played<'_>> + Clone {
    cycle.iter().zip(&cycle[1..]).map(|(before, after)| Played {
        before: &before.position,
        mv: after.last_move.expect("no cycle holds a pass"),
        after: &after.position,
    })
}

fn moves_of(cycle: &[Step], side: Color) -> impl Iterator<Item = Played<'_>> + Clone {
    moves(cycle).filter(move |played| played.before.turn() == side)
}

fn classify(played: Played, set: RuleSet) -> CycleMove {
    let side = played.before.turn();
    match set {
        RuleSet::Chinese => chinese::classify(played),
        _ if played.after.in_check() => CycleMove::new(side, played.mv, Label::Check),
        _ => CycleMove::chasing(side, played.mv, played.chases(set)),
    }
}

fn offence(cycle: &[Step], side: Color, set: RuleSet) -> Offence {
    let results = &cycle[1..];
    let mut own = results.iter().filter(|step| step.position.turn() != side);
    if own.clone().all(|step| step.in_check) {
        return Offence::Check;
    }
    let excused = match set {
        RuleSet::Wxf => own.any(|step| step.in_check),
        RuleSet::Computer => results.iter().any(|step| step.in_check),
        RuleSet::Chinese => return chinese::offence(moves_of(cycle, side)),
    };
    if excused { Offence::None } else { chasing(cycle, side, set) }
}

/// Follows the opponent's pieces through the cycle, keeping those that every move chases.
fn chasing(cycle: &[Step], side: Color, set: RuleSet) -> Offence {
    let mut chased = cycle[0].position.of_color(!side);
    let mut pinned = if set == RuleSet::Wxf { chased } else { Bitboard::EMPTY };
    for played @ Played { before, mv, after } in moves(cycle) {
        if before.turn() == side {
            chased = played.victims(set, chased);
            if chased.is_empty() {
                return Offence::None;
            }
            pinned &= chased & chariots_pinned_by_horses(after, !side);
        } else {
            for followed in [&mut chased, &mut pinned] {
                if followed.contains(mv.from()) {
                    *followed ^= Bitboard::of(mv.from()) | Bitboard::of(mv.to());
                }
            }
        }
    }
    if pinned.any() { Offence::ChaseOfPinnedChariot } else { Offence::Chase }
}

fn chariots_pinned_by_horses(position: &Position, owner: Color) -> Bitboard {
    let general = position.general(owner);
    let horses = position.pieces(!owner, Kind::Horse)
        & tables::origins(Piece::new(!owner, Kind::Horse), general);
    let legs = horses.into_iter().map(|horse| tables::path(horse, general));
    legs.fold(Bitboard::EMPTY, |all, leg| all | leg) & position.pieces(owner, Kind::Chariot)
}
