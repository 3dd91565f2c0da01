//! Which gains are chases: the new ones that no exemption covers.

use super::gain::{Haul, Hunt, Scale, worth};
use super::mate;
use super::scene::{Budget, Scene, checkers};
use crate::board::{Bitboard, Kind, Move, Position};
use crate::rules::chase::{Played, missing_root, offers_exchange};
use crate::rules::{Chase, Grounds};

struct Threat {
    haul: Haul,
    chase: Chase,
}

/// The threats that a move creates, one for each attacker and victim.
pub fn chases(played: Played) -> Vec<Chase> {
    let mut threats = threats(&Scene::of(played.after).passed());
    if threats.is_empty() {
        return Vec::new();
    }
    let earlier = self::threats(&Scene::waiving_check(played.before));
    threats.retain(|threat| {
        !earlier.iter().any(|old| {
            old.chase.from == played.origin(threat.chase.from)
                && (old.haul.victims & threat.haul.victims).any()
                && old.haul.gain >= threat.haul.gain
        })
    });
    let mut chases: Vec<_> = threats.into_iter().map(|threat| threat.chase).collect();
    let on_guard = |chase: &Chase| matches!(chase.victim.kind(), Kind::Advisor | Kind::Elephant);
    if chases.iter().any(on_guard) && holds_key_point(played) {
        chases.retain(|chase| !on_guard(chase));
    }
    chases.sort_by_key(|chase| (chase.from, chase.target, chase.joint, chase.line.len()));
    chases.dedup_by_key(|chase| (chase.from, chase.target));
    chases
}

/// A side's last attacking piece may threaten advisors and elephants as it parries mate (26.2).
fn holds_key_point(Played { before, mv, .. }: Played) -> bool {
    let attacking = before.majors() | before.of_kind(Kind::Soldier);
    attacking & before.of_color(before.turn()) == Bitboard::of(mv.from())
        && !before.in_check()
        && mate::exists(&Scene::of(before).passed(), &Budget::new())
}

/// What the side to move threatens, new or not.
fn threats(scene: &Scene) -> Vec<Threat> {
    let budget = Budget::new();
    let mut hunt = Hunt::new(scene, Scale::Gain, &budget);
    let firsts = hunt.first_moves().into_iter();
    firsts.filter_map(|first| threat(scene, &mut hunt, first, &budget)).collect()
}

fn threat(scene: &Scene, hunt: &mut Hunt, first: Move, budget: &Budget) -> Option<Threat> {
    let position = &scene.position;
    let mut haul = hunt.play_out(first);
    if haul.gain <= 0 {
        haul = hunt.is_standing(first).then(|| even_trade(scene, first, budget))??;
    }
    let attacker = position.mover(first);
    let helpers = checkers(&position.after(first), !position.turn());
    let uncovers_check = helpers.without(Bitboard::of(first.to())).any();
    let alone = !uncovers_check && hunt.gains_alone(first);
    // A general or soldier may chase, unless another piece takes part (26.1, 26.8).
    let privileged = matches!(attacker.kind(), Kind::General | Kind::Soldier);
    if privileged && (alone || haul.gain == 0 && !uncovers_check)
        || offers_exchange(position, first) && can_accept(scene, first, budget)
        || is_mated_for(scene, &haul.line, budget)
    {
        return None;
    }
    let victims = haul.victims.into_iter();
    let pieces = victims.filter_map(|target| Some((target, position.piece_at(target)?)));
    let (target, victim) = pieces.max_by_key(|&(target, piece)| {
        (worth(piece.kind()), haul.line.iter().any(|mv| mv.to() == target))
    })?;
    let grounds = grounds(scene, &haul, budget);
    let direct = match grounds {
        _ if victim.kind() == Kind::Chariot && falls_to_lesser(position, &haul.line) => true,
        Grounds::Unprotected => true,
        Grounds::TradedElsewhere => missing_root(position, first) == Some(Grounds::Unprotected),
        Grounds::FalseRoot => false,
        Grounds::WorthMore | Grounds::LosesExchange | Grounds::WonByChecks => alone,
        Grounds::RecaptureIsMated => false,
    };
    let (from, line) = (first.from(), haul.line.clone());
    let chase = Chase { attacker, from, victim, target, grounds, joint: !direct, line };
    Some(Threat { haul, chase })
}

/// A capture that is only answered by taking as much elsewhere still chases (26.5).
fn even_trade(scene: &Scene, capture: Move, budget: &Budget) -> Option<Haul> {
    Some(Hunt::new(scene, Scale::Parity, budget).play_out(capture)).filter(|haul| haul.gain == 0)
}

/// Whether the piece that `capture` would take can strike first, without being mated or losing
/// more to checks (24.4).
fn can_accept(scene: &Scene, capture: Move, budget: &Budget) -> bool {
    let accepted = scene.passed().after(Move::new(capture.to(), capture.from()));
    let price = worth(scene.position.mover(capture).kind());
    let (mut hunt, checks) = (Hunt::new(&accepted, Scale::Gain, budget), accepted.checks());
    !mate::exists(&accepted, budget)
        && checks.iter().all(|&check| hunt.play_out(check).gain <= price)
}

/// Whether one of the attacker's captures in the line lets the defender mate by checks.
fn is_mated_for(start: &Scene, line: &[Move], budget: &Budget) -> bool {
    let mut scene = start.clone();
    line.iter().enumerate().any(|(ply, &mv)| {
        let takes = ply % 2 == 0 && scene.position.is_capture(mv);
        scene = scene.after(mv);
        takes && mate::exists(&scene, budget)
    })
}

fn grounds(scene: &Scene, haul: &Haul, budget: &Budget) -> Grounds {
    let (position, first) = (&scene.position, haul.line[0]);
    let taken = scene.after(first);
    let is_mated = |&recapture: &Move| mate::exists(&taken.after(recapture), budget);
    let takes_victim = haul.victims.contains(first.to());
    match takes_victim.then(|| missing_root(position, first)).flatten() {
        _ if haul.gain == 0 => Grounds::TradedElsewhere,
        Some(Grounds::Unprotected) => Grounds::Unprotected,
        _ if takes_victim && takes_greater(position, first) => Grounds::WorthMore,
        None if takes_victim && taken.moves(Bitboard::of(first.to())).iter().all(is_mated) => {
            Grounds::RecaptureIsMated
        }
        _ if taken.in_check() => Grounds::WonByChecks,
        missing => missing.unwrap_or(Grounds::LosesExchange),
    }
}

/// Whether the attacker takes a chariot with a lesser piece somewhere in the line.
fn falls_to_lesser(start: &Position, line: &[Move]) -> bool {
    let mut position = start.clone();
    line.iter().any(|&mv| {
        let chariots = position.pieces(!start.turn(), Kind::Chariot);
        let falls = chariots.contains(mv.to()) && position.mover(mv).kind() != Kind::Chariot;
        position.play_unchecked(mv);
        falls
    })
}

fn takes_greater(position: &Position, capture: Move) -> bool {
    let attacker = position.mover(capture).kind();
    position.piece_at(capture.to()).is_some_and(|victim| match attacker {
        Kind::Soldier | Kind::General => victim.kind() == Kind::Chariot,
        _ => worth(victim.kind()) > worth(attacker),
    })
}
