//! Static exchange evaluation: who gains if both sides keep capturing on one point.

use chuhe_core::board::{Bitboard, Color, Kind, Move, Position, Square};

use super::params;

/// What losing the piece on `square` costs, in score points.
#[inline(always)]
pub fn worth(position: &Position, square: Square) -> i32 {
    position.piece_at(square).map_or(0, |piece| worth_on(piece.kind(), piece.color(), square))
}

#[inline(always)]
fn worth_on(kind: Kind, owner: Color, square: Square) -> i32 {
    let plain = match kind {
        Kind::Soldier => params::worth_soldier(),
        Kind::Advisor | Kind::Elephant => params::worth_guard(),
        Kind::Horse => params::worth_horse(),
        Kind::Cannon => params::worth_cannon(),
        Kind::Chariot => params::worth_chariot(),
        Kind::General => 0,
    };
    plain + params::worth_crossing() * i32::from(kind == Kind::Soldier && square.half() != owner)
}

/// Whether the exchange that a legal move starts wins at least `threshold`. Pins are ignored.
#[inline(always)]
pub fn gains(position: &Position, mv: Move, threshold: i32) -> bool {
    let (us, to, mover) = (position.turn(), mv.to(), position.mover(mv).kind());
    // What the side that captured last has in hand beyond its aim.
    let mut surplus = worth(position, to) - threshold;
    let mut at_stake = worth_on(mover, us, to);
    if surplus < 0 || surplus >= at_stake {
        return surplus >= 0;
    }
    let mut occupied = position.occupied() ^ Bitboard::of(mv.from());
    let aimed = position.aimed_at(!us, to) | position.aimed_at(us, to);
    let mut side = !us;
    // Attackers are sought afresh each time: a capture can take a cannon's screen away, as well
    // as open a line or free a leg.
    while let Some((kind, from)) = cheapest_attacker(position, aimed & occupied, side, to, occupied)
    {
        occupied ^= Bitboard::of(from);
        if kind == Kind::General && guards(position, aimed & occupied, !side, to, occupied) {
            break;
        }
        surplus = at_stake - surplus - 1;
        at_stake = worth_on(kind, side, to);
        side = !side;
        if surplus >= at_stake {
            break;
        }
    }
    side != us
}

#[inline(always)]
fn cheapest_attacker(
    position: &Position,
    aimed: Bitboard,
    side: Color,
    target: Square,
    occupied: Bitboard,
) -> Option<(Kind, Square)> {
    let mut cheapest: Option<(Kind, Square)> = None;
    for from in aimed & position.of_color(side) {
        let kind = position.piece_at(from)?.kind();
        if cheapest.is_none_or(|(best, _)| kind.index() < best.index())
            && position.hits(from, target, occupied)
        {
            cheapest = Some((kind, from));
        }
    }
    cheapest
}

/// Whether `side` keeps the other general off `target`, by an attack or by facing it.
#[inline(always)]
fn guards(
    position: &Position,
    aimed: Bitboard,
    side: Color,
    target: Square,
    occupied: Bitboard,
) -> bool {
    let general = position.general(side);
    let facing = general.file() == target.file() && position.hits(general, target, occupied);
    facing || position.any_hits(aimed & position.of_color(side), target, occupied)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchanges_come_out_at_their_exact_value() {
        let (soldier, advisor) = (params::worth_soldier(), params::worth_guard());
        let (horse, cannon) = (params::worth_horse(), params::worth_cannon());
        let chariot = params::worth_chariot();
        for (fen, mv, value) in [
            ("3k5/9/9/p8/9/9/9/9/9/R3K4 w", "a0a6", soldier),
            ("r2k5/9/9/p8/9/9/9/9/9/R3K4 w", "a0a6", soldier - chariot),
            ("r2k5/9/9/9/9/9/9/9/9/1R2K4 w", "b0a0", -chariot),
            // The chariot was the cannon's screen, so nothing answers the recapture.
            ("r2k5/9/9/n8/9/9/9/R8/9/C3K4 w", "a2a6", horse - chariot),
            // The cannon comes into play once only one screen is left.
            ("r2k5/9/9/n8/9/R8/P8/C8/9/4K4 w", "a4a6", horse),
            ("r2k5/9/9/n8/9/9/P8/C8/9/4K4 w", "a2a6", horse - cannon),
            // The general may not recapture into facing the other.
            ("4k4/R3a4/9/9/9/9/9/9/9/3K5 w", "a8e8", advisor - chariot),
            ("4k4/R3a4/9/9/9/9/9/9/9/4K4 w", "a8e8", advisor),
        ] {
            let (position, mv) = (fen.parse().unwrap(), mv.parse().unwrap());
            assert!(gains(&position, mv, value) && !gains(&position, mv, value + 1), "{fen}");
        }
    }
}
