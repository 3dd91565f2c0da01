//! The Chinese Xiangqi Association's rules of 2020. Numbers in comments are its articles.

mod gain;
mod mate;
mod scene;
mod threat;

use self::scene::{Budget, Scene};
use super::chase::{Played, offers_exchange};
use super::{Chase, CycleMove, Label, Offence, RuleSet};
use crate::board::{Kind, Move};

/// What the moves of a side that does not check throughout amount to (25, 26.9).
pub fn offence<'a>(moves: impl Iterator<Item = Played<'a>>) -> Offence {
    let (mut joint, mut mixed) = (false, false);
    let mut seen = Vec::new();
    for played in moves {
        // Most cycles are one loop played twice.
        if seen.contains(&(played.before.key(), played.mv)) {
            continue;
        }
        seen.push((played.before.key(), played.mv));
        let judged = classify(played);
        match judged.label {
            Label::Idle => return Offence::None,
            Label::Chase => joint |= is_joint(&judged.chases),
            Label::Check | Label::MateThreat => mixed = true,
        }
    }
    match (joint, mixed) {
        (false, false) => Offence::Chase,
        (false, true) => Offence::Attack,
        (true, false) => Offence::JointChase,
        (true, true) => Offence::JointAttack,
    }
}

/// The offence as far as checks and threats to capture at once show it.
pub fn estimate<'a>(moves: impl Iterator<Item = Played<'a>> + Clone) -> Offence {
    let mut quiet = moves.clone().filter(|played| !played.after.in_check());
    let chases = |played: Played| {
        let candidates = played.after.of_color(played.after.turn());
        !general_flees(played) && played.victims(RuleSet::Chinese, candidates).any()
    };
    match quiet.clone().count() {
        0 => Offence::Check,
        _ if !quiet.all(chases) => Offence::None,
        count if count == moves.count() => Offence::Chase,
        _ => Offence::Attack,
    }
}

/// A move counts as its heaviest effect (26.4).
pub fn classify(played: Played) -> CycleMove {
    let (side, mv) = (played.before.turn(), played.mv);
    if played.after.in_check() {
        CycleMove::new(side, mv, Label::Check)
    } else if general_flees(played) {
        CycleMove::new(side, mv, Label::Idle)
    } else if let Some(mate) = mate_threat(played) {
        CycleMove { mate, ..CycleMove::new(side, mv, Label::MateThreat) }
    } else {
        CycleMove::chasing(side, mv, threat::chases(played))
    }
}

/// A general's move out of check is idle, whatever threats result (26.1).
fn general_flees(played: Played) -> bool {
    played.before.mover(played.mv).kind() == Kind::General && played.before.in_check()
}

fn mate_threat(played: Played) -> Option<Vec<Move>> {
    let (before, again) = (Scene::waiving_check(played.before), Scene::of(played.after).passed());
    let budget = &Budget::new();
    // An answer to check is not charged with a mate that was already there (26.1.4).
    let was_there = |first: Move| {
        let first = Move::new(played.origin(first.from()), first.to());
        played.before.in_check()
            && before.checks().contains(&first)
            && mate::beginning_with(&before, first, mate::CHECKS, budget).is_some()
    };
    let mut firsts = again.checks();
    firsts.retain(|&first| !offers_exchange(&again.position, first) && !was_there(first));
    mate::shortest(&again, &firsts, &Budget::new())
}

/// Threats to chariots set the rank if there are any, and one direct threat is enough.
fn is_joint(chases: &[Chase]) -> bool {
    let on_chariot = |chase: &Chase| chase.victim.kind() == Kind::Chariot;
    let any_on_chariot = chases.iter().any(on_chariot);
    chases.iter().filter(|chase| on_chariot(chase) == any_on_chariot).all(|chase| chase.joint)
}
