//! A legal position, and playing moves on it.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::tables::Lines;
use super::{Bitboard, Color, IllegalMove, Key, Kind, Move, Piece, START_FEN, Setup, Square};

/// A legal placement with the side to move and FEN's two counters.
///
/// It knows no earlier positions: repetition and the move limit belong to a [`Game`](crate::Game).
/// Parse one from FEN, and display it to get FEN back.
///
/// ```
/// use chuhe::Position;
///
/// let mut position = Position::default();
/// assert_eq!(position.legal_moves().len(), 44);
/// position.play("h2e2".parse()?)?;
/// assert_eq!(
///     position.to_string(),
///     "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1"
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    by_kind: [Bitboard; 7],
    by_color: [Bitboard; 2],
    lines: Lines,
    board: [Option<Piece>; Square::COUNT],
    generals: [Square; 2],
    turn: Color,
    quiet_plies: u16,
    move_number: u16,
    key: Key,
    /// Four bits for each piece: how many there are.
    counts: u64,
}

impl Position {
    /// Builds the position without checking it; the caller has found the generals.
    #[doc(hidden)]
    pub fn assemble(setup: &Setup, generals: [Square; 2]) -> Self {
        let mut position = Self {
            by_kind: Default::default(),
            by_color: Default::default(),
            lines: Lines::default(),
            board: [None; Square::COUNT],
            generals,
            turn: setup.turn,
            quiet_plies: setup.quiet_plies,
            move_number: setup.move_number.max(1),
            key: if setup.turn == Color::Red { Key::default() } else { Key::BLACK_TO_MOVE },
            counts: 0,
        };
        setup.pieces().for_each(|(square, piece)| position.put(piece, square));
        position
    }

    /// The side to move.
    #[inline(always)]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// What stands on a point.
    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    /// Plies since the last capture, as in FEN.
    pub fn quiet_plies(&self) -> u16 {
        self.quiet_plies
    }

    /// The number of the move being played: 1 at first, and one more after each of Black's.
    pub fn move_number(&self) -> u16 {
        self.move_number
    }

    /// Plays a move.
    ///
    /// # Errors
    /// An illegal move says why, and changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.check_move(mv)?;
        self.play_unchecked(mv);
        Ok(())
    }

    /// Moves a piece of the side to move, whether or not the rules allow it.
    #[inline(always)]
    #[doc(hidden)]
    pub fn play_unchecked(&mut self, mv: Move) {
        let (from, to) = (mv.from(), mv.to());
        let piece = self.mover(mv);
        self.quiet_plies = self.quiet_plies.saturating_add(1);
        if let Some(victim) = self.piece_at(to) {
            self.toggle(victim, Bitboard::of(to));
            self.key ^= Key::of(victim, to);
            self.counts -= 1 << (4 * victim.index());
            self.quiet_plies = 0;
        }
        self.toggle(piece, Bitboard::of(from) | Bitboard::of(to));
        self.key ^= Key::of(piece, from) ^ Key::of(piece, to);
        self.lines.clear(from);
        self.lines.fill(to);
        self.board[from.index()] = None;
        self.board[to.index()] = Some(piece);
        if piece.kind() == Kind::General {
            self.generals[piece.color().index()] = to;
        }
        self.move_number = self.move_number.saturating_add(self.turn.index() as u16);
        self.pass();
    }

    /// The position after a move that is known to be playable.
    #[inline(always)]
    #[doc(hidden)]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.play_unchecked(mv);
        next
    }

    /// The position after a line of moves that are known to be playable.
    #[doc(hidden)]
    pub fn after_all(&self, moves: &[Move]) -> Self {
        moves.iter().fold(self.clone(), |position, &mv| position.after(mv))
    }

    /// With one more piece, on an empty point, and unchecked.
    #[inline(always)]
    #[doc(hidden)]
    pub fn with(&self, piece: Piece, square: Square) -> Self {
        let mut next = self.clone();
        next.put(piece, square);
        next
    }

    #[inline(always)]
    fn put(&mut self, piece: Piece, square: Square) {
        self.toggle(piece, Bitboard::of(square));
        self.key ^= Key::of(piece, square);
        self.counts += 1 << (4 * piece.index());
        self.lines.fill(square);
        self.board[square.index()] = Some(piece);
    }

    /// Hands the turn over without a move.
    #[inline(always)]
    #[doc(hidden)]
    pub fn pass(&mut self) {
        self.turn = !self.turn;
        self.key ^= Key::BLACK_TO_MOVE;
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, points: Bitboard) {
        self.by_kind[piece.kind().index()] ^= points;
        self.by_color[piece.color().index()] ^= points;
    }

    /// The piece that a playable move moves.
    #[inline(always)]
    #[doc(hidden)]
    pub fn mover(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).expect("a move starts from a piece")
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn is_capture(&self, mv: Move) -> bool {
        self.piece_at(mv.to()).is_some()
    }

    /// A hash of the placement and the side to move, without the counters.
    #[inline(always)]
    pub fn key(&self) -> Key {
        self.key
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn key_after(&self, mv: Move) -> Key {
        let piece = self.mover(mv);
        let victim = self.piece_at(mv.to()).map_or(Key(0), |victim| Key::of(victim, mv.to()));
        self.key ^ Key::BLACK_TO_MOVE ^ Key::of(piece, mv.from()) ^ Key::of(piece, mv.to()) ^ victim
    }

    /// Where a side's general stands.
    #[inline(always)]
    pub fn general(&self, color: Color) -> Square {
        self.generals[color.index()]
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn of_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn of_kind(&self, kind: Kind) -> Bitboard {
        self.by_kind[kind.index()]
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn pieces(&self, color: Color, kind: Kind) -> Bitboard {
        self.of_color(color) & self.of_kind(kind)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn count(&self, color: Color, kind: Kind) -> usize {
        (self.counts >> (4 * Piece::new(color, kind).index()) & 15) as usize
    }

    /// Both sides' chariots, horses and cannons.
    #[inline(always)]
    #[doc(hidden)]
    pub fn majors(&self) -> Bitboard {
        self.of_kind(Kind::Chariot) | self.of_kind(Kind::Horse) | self.of_kind(Kind::Cannon)
    }

    /// Both sides' pieces that can cross the river.
    #[inline(always)]
    #[doc(hidden)]
    pub fn attackers(&self) -> Bitboard {
        self.majors() | self.of_kind(Kind::Soldier)
    }

    #[inline(always)]
    pub(super) fn board(&self) -> &[Option<Piece>; Square::COUNT] {
        &self.board
    }

    #[inline(always)]
    pub(super) fn lines(&self) -> &Lines {
        &self.lines
    }
}

impl Default for Position {
    /// The starting position.
    fn default() -> Self {
        START_FEN.parse().expect("the starting position is legal")
    }
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
