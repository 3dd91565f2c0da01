//! Attacks on a point, and what the general's safety demands of a move.

use super::packed::Packed;
use super::tables::{check_zone, origins, path};
use super::{Bitboard, Color, Kind, Move, Piece, Position, Square};

/// What keeping its general safe allows the side to move.
#[derive(Clone, Copy, Debug)]
pub struct Safety {
    /// Where an untied piece may land: it answers every check and screens no cannon.
    pub(super) landings: Bitboard,
    /// Points whose piece changes a threat to the general by leaving: pinned pieces and screens.
    pub(super) tied: Bitboard,
}

impl Safety {
    pub const UNTHREATENED: Self = Self { landings: Bitboard::FULL, tied: Bitboard::EMPTY };
}

impl Position {
    /// A piece that moves as this one does. Sharing table rows saves loads and cache.
    #[inline(always)]
    fn alike(color: Color, kind: Kind) -> Piece {
        match kind {
            Kind::Soldier => Piece::new(color, kind),
            Kind::Cannon => Piece::RedChariot,
            _ => Piece::new(Color::Red, kind),
        }
    }

    /// The pieces of `attacker` that would hit a general on `target` if their paths allowed.
    #[inline(always)]
    pub(super) fn aimed_at_general(&self, attacker: Color, target: Square) -> Bitboard {
        let reach = |kind| origins(Self::alike(attacker, kind), target);
        // Palaces share no rank, so the other general counts on its file alone.
        let sliders =
            self.of_kind(Kind::Chariot) | self.of_kind(Kind::Cannon) | self.of_kind(Kind::General);
        let aimed = sliders & reach(Kind::Chariot)
            | self.of_kind(Kind::Horse) & reach(Kind::Horse)
            | self.of_kind(Kind::Soldier) & reach(Kind::Soldier);
        aimed & self.of_color(attacker)
    }

    /// The pieces of `attacker` that would hit a piece on `target` if their paths allowed.
    #[inline(always)]
    #[doc(hidden)]
    pub fn aimed_at(&self, attacker: Color, target: Square) -> Bitboard {
        let mut aimed = Packed::of(Bitboard::EMPTY);
        for kind in Kind::ALL {
            let origins = origins(Self::alike(attacker, kind), target);
            aimed = aimed | Packed::of(self.of_kind(kind)) & Packed::of(origins);
        }
        aimed.points() & self.of_color(attacker)
    }

    /// How many pieces the path of the piece on `origin` must hold for it to capture.
    #[inline(always)]
    pub(super) fn screens_needed(&self, origin: Square) -> u32 {
        u32::from(matches!(self.piece_at(origin), Some(Piece::RedCannon | Piece::BlackCannon)))
    }

    /// Whether the piece on `origin`, which is aimed at `target`, hits it among `occupied`.
    #[inline(always)]
    #[doc(hidden)]
    pub fn hits(&self, origin: Square, target: Square, occupied: Bitboard) -> bool {
        (path(origin, target) & occupied).len() == self.screens_needed(origin)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn any_hits(&self, aimed: Bitboard, target: Square, occupied: Bitboard) -> bool {
        for origin in aimed {
            if self.hits(origin, target, occupied) {
                return true;
            }
        }
        false
    }

    /// Whether `color`'s general would be attacked on `target`, having left its own point.
    #[inline(always)]
    pub(super) fn is_unsafe_for_general(&self, color: Color, target: Square) -> bool {
        let occupied = self.occupied() ^ Bitboard::of(self.general(color));
        self.any_hits(self.aimed_at_general(!color, target), target, occupied)
    }

    /// Whether `color`'s general is attacked or faces the other.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_exposed(&self, color: Color) -> bool {
        self.is_unsafe_for_general(color, self.general(color))
    }

    pub(super) fn generals_face(&self) -> bool {
        let (red, black) = (self.general(Color::Red), self.general(Color::Black));
        red.file() == black.file() && self.hits(red, black, self.occupied())
    }

    /// Whether the side to move is in check.
    pub fn in_check(&self) -> bool {
        self.is_exposed(self.turn())
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn safety(&self) -> Safety {
        self.safety_among(self.turn(), self.occupied())
    }

    #[inline(always)]
    pub(super) fn safety_among(&self, color: Color, occupied: Bitboard) -> Safety {
        let general = self.general(color);
        let mut safety = Safety::UNTHREATENED;
        for origin in self.aimed_at_general(!color, general) {
            let path = path(origin, general);
            let blockers = path & occupied;
            let surplus = blockers.len() as i32 - self.screens_needed(origin) as i32;
            if surplus > 1 {
                continue;
            }
            safety.tied |= blockers;
            if surplus == 0 {
                safety.landings &= path.without(occupied) | Bitboard::of(origin);
            } else if surplus < 0 {
                safety.landings = safety.landings.without(path);
            }
        }
        safety
    }

    /// Where the piece on `from`, which is no general, may land without exposing its general.
    #[inline(always)]
    pub(super) fn safe_landings(&self, color: Color, from: Square) -> Bitboard {
        self.safety_among(color, self.occupied() ^ Bitboard::of(from)).landings
    }

    /// Whether a move that its piece can make leaves that side's general safe, whoever's turn
    /// it is.
    #[inline(always)]
    pub(crate) fn is_safe(&self, mv: Move) -> bool {
        let piece = self.mover(mv);
        if piece.kind() == Kind::General {
            !self.is_unsafe_for_general(piece.color(), mv.to())
        } else {
            self.safe_landings(piece.color(), mv.from()).contains(mv.to())
        }
    }

    /// Where a chariot or horse of the side to move would likely check, as a quick hint: a horse's
    /// leg may be blocked.
    #[inline(always)]
    #[doc(hidden)]
    pub fn checking_points(&self, kind: Kind) -> Bitboard {
        let general = self.general(!self.turn());
        match kind {
            Kind::Chariot => self.lines().chariot(general),
            Kind::Horse => origins(Piece::RedHorse, general),
            _ => Bitboard::EMPTY,
        }
    }

    /// Whether a legal move checks, without playing it.
    #[inline(always)]
    #[doc(hidden)]
    pub fn gives_check(&self, mv: Move) -> bool {
        let general = self.general(!self.turn());
        let (from, to) = (Bitboard::of(mv.from()), Bitboard::of(mv.to()));
        if (check_zone(general) & (from | to)).is_empty() {
            return false;
        }
        let (piece, occupied) = (self.mover(mv), self.occupied() ^ from | to);
        let direct = (origins(piece, general) & to).any()
            && (path(mv.to(), general) & occupied).len() == self.screens_needed(mv.from());
        let others = self.aimed_at_general(self.turn(), general).without(from);
        direct || self.any_hits(others, general, occupied)
    }
}
