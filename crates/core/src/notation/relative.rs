//! Moves told from the mover's seat. Chinese and WXF are two spellings of the same four fields.

use crate::board::{Bitboard, Color, Kind, Move, Position, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
    Sideways,
}

/// Which of the like pieces on a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Front,
    Middle,
    Rear,
    /// From 1: front to back, on the file that is named, or else through each file with several
    /// soldiers from the mover's right.
    Numbered(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relative {
    pub kind: Kind,
    /// 1 to 9 from the mover's right.
    pub file: Option<u8>,
    pub place: Option<Place>,
    pub direction: Direction,
    /// Ranks for a move along a file, otherwise the target file.
    pub amount: u8,
    /// Red for 一 to 九, Black for digits; none in WXF.
    pub numerals: Option<Color>,
}

fn file_number(square: Square, side: Color) -> u8 {
    if side == Color::Red { 9 - square.file() } else { square.file() + 1 }
}

/// Ranks from the side's own back rank.
fn progress(square: Square, side: Color) -> u8 {
    if side == Color::Red { square.rank() } else { 9 - square.rank() }
}

fn moves_straight(kind: Kind) -> bool {
    !matches!(kind, Kind::Horse | Kind::Elephant | Kind::Advisor)
}

/// Where a piece stands among its like.
struct Standing {
    on_file: u8,
    ahead: u8,
    /// Those on other files that hold several, and how many of them are to the mover's right.
    stacked_elsewhere: u8,
    stacked_right: u8,
}

impl Standing {
    fn of(square: Square, like: Bitboard, side: Color) -> Self {
        let mut standing = Self { on_file: 0, ahead: 0, stacked_elsewhere: 0, stacked_right: 0 };
        for other in like {
            if other.file() == square.file() {
                standing.on_file += 1;
                standing.ahead += u8::from(progress(other, side) > progress(square, side));
            } else if (like & Bitboard::file(other.file())).len() > 1 {
                standing.stacked_elsewhere += 1;
                standing.stacked_right +=
                    u8::from(file_number(other, side) < file_number(square, side));
            }
        }
        standing
    }

    fn fits(&self, place: Place) -> bool {
        self.on_file > 1
            && match place {
                Place::Front => self.ahead == 0,
                Place::Middle => self.ahead > 0 && self.ahead + 1 < self.on_file,
                Place::Rear => self.ahead + 1 == self.on_file,
                Place::Numbered(number) => self.stacked_right + self.ahead + 1 == number,
            }
    }

    fn place(&self) -> Option<Place> {
        let numbered = Place::Numbered(self.stacked_right + self.ahead + 1);
        if self.on_file > 3 || self.stacked_elsewhere > 0 {
            return self.fits(numbered).then_some(numbered);
        }
        [Place::Front, Place::Middle, Place::Rear].into_iter().find(|&place| self.fits(place))
    }
}

impl Relative {
    /// The standard description of a legal move, which fits no other.
    pub fn describe(position: &Position, mv: Move) -> Self {
        let (side, kind) = (position.turn(), position.mover(mv).kind());
        let (start, end) = (progress(mv.from(), side), progress(mv.to(), side));
        let direction = match end.cmp(&start) {
            std::cmp::Ordering::Greater => Direction::Forward,
            std::cmp::Ordering::Less => Direction::Back,
            std::cmp::Ordering::Equal => Direction::Sideways,
        };
        let along_file = moves_straight(kind) && direction != Direction::Sideways;
        let amount = if along_file { start.abs_diff(end) } else { file_number(mv.to(), side) };
        // Of two advisors or elephants on a file, one can only advance and the other only retreat.
        let place = Standing::of(mv.from(), position.pieces(side, kind), side)
            .place()
            .filter(|_| !matches!(kind, Kind::Advisor | Kind::Elephant));
        let file = place.is_none().then(|| file_number(mv.from(), side));
        Self { kind, file, place, direction, amount, numerals: None }
    }

    pub fn origins(self, position: &Position) -> Bitboard {
        let side = position.turn();
        let like = position.pieces(side, self.kind);
        let fits = |&square: &Square| {
            let like =
                if self.file.is_some() { like & Bitboard::file(square.file()) } else { like };
            self.file.is_none_or(|file| file == file_number(square, side))
                && self.place.is_none_or(|place| Standing::of(square, like, side).fits(place))
        };
        like.into_iter().filter(fits).fold(Bitboard::EMPTY, |all, one| all | Bitboard::of(one))
    }

    pub fn target(self, from: Square, side: Color) -> Option<Square> {
        let named_file = if side == Color::Red { 9 - self.amount } else { self.amount - 1 };
        let (file, ranks) = match (self.kind, named_file.abs_diff(from.file()), self.direction) {
            (kind, _, Direction::Sideways) => moves_straight(kind).then_some((named_file, 0))?,
            (Kind::Horse, 2, _) | (Kind::Advisor, 1, _) => (named_file, 1),
            (Kind::Horse, 1, _) | (Kind::Elephant, 2, _) => (named_file, 2),
            (kind, ..) => moves_straight(kind).then_some((from.file(), self.amount))?,
        };
        let upwards = (self.direction == Direction::Forward) == (side == Color::Red);
        let rank = if upwards { from.rank() + ranks } else { from.rank().checked_sub(ranks)? };
        Square::new(file, rank)
    }
}
