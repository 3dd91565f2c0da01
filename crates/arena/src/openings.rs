//! Where games start: a book from a file, or seeded random moves.

use chuhe_core::board::{Kind, Move, Position};
use chuhe_core::notation::LineError;
use chuhe_core::rules::{Game, Reason, Rules};
use chuhe_record::{ReadError, Reader, epd};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

const RANDOM_PLIES: usize = 6;
/// Tries for a random opening in which nothing hangs, before any will do.
const ATTEMPTS: usize = 200;

#[derive(Clone, Debug)]
pub struct Opening {
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Opening {
    /// Reads lines of FEN or EPD, or else games. `admit` may change each, or give the reason that
    /// it is over and so will not do.
    pub fn read_all(
        bytes: &[u8],
        mut admit: impl FnMut(&mut Self) -> Result<(), Reason>,
    ) -> Result<Vec<Self>, BookError> {
        let mut openings = Vec::new();
        let mut add = |mut opening: Self, unit: &str, number: usize| {
            admit(&mut opening)
                .map(|()| openings.push(opening))
                .map_err(|reason| BookError::Over(format!("{unit} {number}"), reason))
        };
        let list = epd::List::new(bytes);
        if list.is_meant() {
            for line in list.lines() {
                let line = line?;
                add(Self::of_line(&line)?, "line", line.number)?;
            }
        } else {
            for (number, record) in (1..).zip(Reader::new(bytes)) {
                let record = record?;
                let (start, moves) = (record.start().clone(), record.main_line().collect());
                add(Self { start, moves }, "game", number)?;
            }
        }
        if openings.is_empty() { Err(BookError::Empty) } else { Ok(openings) }
    }

    fn of_line(line: &epd::Line) -> Result<Self, BookError> {
        let moves = line.position.parse_line(line.operand("moves").unwrap_or_default());
        let moves = moves.map_err(|error| BookError::Move(line.number, error))?;
        Ok(Self { start: line.position.clone(), moves })
    }

    fn game(&self, rules: Rules) -> Game {
        let mut game = Game::new(self.start.clone(), rules);
        self.moves.iter().for_each(|&mv| game.history.push(mv));
        game
    }
}

#[derive(Debug, thiserror::Error)]
pub enum BookError {
    #[error(transparent)]
    Fen(#[from] epd::LineError),
    #[error("line {0}: {1}")]
    Move(usize, LineError),
    #[error(transparent)]
    Record(#[from] ReadError),
    #[error("{0}: the game is already over ({1})")]
    Over(String, Reason),
    #[error("it holds no openings")]
    Empty,
}

/// At least one opening, none of which ends the game.
#[derive(Clone, Debug)]
pub struct Book {
    pub name: String,
    openings: Vec<Opening>,
}

impl Book {
    /// Reads lines of FEN or EPD, or else games, of which it keeps the first `plies`.
    pub fn read(
        name: &str,
        bytes: &[u8],
        plies: Option<usize>,
        rules: Rules,
    ) -> Result<Self, BookError> {
        let openings = Opening::read_all(bytes, |opening| {
            opening.moves.truncate(plies.unwrap_or(usize::MAX));
            opening.game(rules).outcome().map_or(Ok(()), |outcome| Err(outcome.reason))
        })?;
        Ok(Self { name: name.to_owned(), openings })
    }

    pub fn shuffle(&mut self, seed: u64) {
        self.openings.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    }

    /// Moves the first `count` openings to the end.
    pub fn skip(&mut self, count: usize) {
        let count = count % self.size();
        self.openings.rotate_left(count);
    }

    pub fn size(&self) -> usize {
        self.openings.len()
    }
}

#[derive(Clone, Debug)]
pub enum Openings {
    Random {
        seed: u64,
        plies: usize,
    },
    /// Used in order, and again from the top when it runs out.
    Book(Book),
}

impl Default for Openings {
    fn default() -> Self {
        Self::random(0, None)
    }
}

impl Openings {
    pub fn random(seed: u64, plies: Option<usize>) -> Self {
        Self::Random { seed, plies: plies.unwrap_or(RANDOM_PLIES) }
    }

    /// A round's game at the end of its opening. It does not depend on which rounds came before.
    pub fn game(&self, round: u64, rules: Rules) -> Game {
        match self {
            Self::Book(book) => book.openings[(round % book.size() as u64) as usize].game(rules),
            &Self::Random { seed, plies } => {
                let stream = seed ^ round.wrapping_mul(0xd134_2543_de82_ef95);
                let mut rng = Xoshiro256PlusPlus::seed_from_u64(stream);
                let mut attempt = || random_game(&mut rng, plies, rules);
                let calm = (0..ATTEMPTS).map(|_| attempt()).find(|game| is_calm(game.position()));
                calm.unwrap_or_else(attempt)
            }
        }
    }

    pub fn name(&self) -> &str {
        if let Self::Book(book) = self { &book.name } else { "random" }
    }

    pub(super) fn terms(&self) -> String {
        match self {
            Self::Random { seed, plies } => format!("{seed} {plies}"),
            Self::Book(book) => {
                let mut hasher = crc32fast::Hasher::new();
                for Opening { start, moves } in &book.openings {
                    hasher.update(start.to_string().as_bytes());
                    moves.iter().for_each(|mv| hasher.update(mv.to_string().as_bytes()));
                }
                hasher.finalize().to_string()
            }
        }
    }
}

/// Moves that capture nothing, stopping short of any that would end the game.
fn random_game(rng: &mut Xoshiro256PlusPlus, plies: usize, rules: Rules) -> Game {
    let mut game = Game::new(Position::default(), rules);
    for _ in 0..plies {
        let mut moves = game.position().legal_moves().to_vec();
        moves.retain(|&mv| !game.position().is_capture(mv));
        // A change to the move generator's order must not change the openings.
        moves.sort_unstable();
        let Some(&mv) = moves.choose(rng) else { break };
        game.history.push(mv);
        if game.outcome().is_some() {
            game.undo();
            break;
        }
    }
    game
}

/// Whether the side to move is out of check, and can win no chariot, horse or cannon at once.
fn is_calm(position: &Position) -> bool {
    let wins_piece = |&mv: &Move| match position.piece_at(mv.to()).map(|victim| victim.kind()) {
        Some(Kind::Chariot) if position.mover(mv).kind() != Kind::Chariot => true,
        Some(Kind::Chariot | Kind::Horse | Kind::Cannon) => {
            !position.after(mv).legal_moves().iter().any(|reply| reply.to() == mv.to())
        }
        _ => false,
    };
    !position.in_check() && !position.legal_moves().iter().any(wins_piece)
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: &str = "3k5/9/9/9/9/9/9/9/9/R3K4";

    fn read(text: &str) -> Result<String, String> {
        let book = Book::read("", text.replace('@', BOARD).as_bytes(), Some(1), Rules::default());
        let openings = Openings::Book(book.map_err(|error| error.to_string())?);
        Ok(openings.game(0, Rules::default()).position().to_string())
    }

    #[test]
    fn the_format_is_told_by_content() {
        for (text, expected) in [
            ("\u{feff}# book\r\n\r\n@ b - - 3 9\r\n", "@ b - - 3 9"),
            ("@ b - - id \"a; b\"; c0 x;", "@ b - - 0 1"),
            ("@ w - - 4 2 ;D1 9", "@ w - - 4 2"),
            ("@ w moves a0a1 d9d8", "3k5/9/9/9/9/9/9/9/R8/4K4 b - - 1 1"),
            ("[FEN \"@ w\"]\n1. a0a1 d9d8 *", "3k5/9/9/9/9/9/9/9/R8/4K4 b - - 1 1"),
        ] {
            assert_eq!(read(text), Ok(expected.replace('@', BOARD)), "{text}");
        }
    }

    #[test]
    fn a_bad_opening_is_named() {
        for (text, expected) in [
            ("oops\n@ w", "line 1: bad FEN"),
            ("@ w\n\n@ w - - x 1", "line 3: bad FEN"),
            ("@ w moves a0b1", "line 1: ply 1: illegal move a0b1"),
            ("@ w - - 120 70", "line 1: the game is already over (move limit)"),
            ("[Red \"A\"]\n1. h2h8 *", "game 1"),
            ("# nothing\n", "it holds no"),
        ] {
            let error = read(text).unwrap_err();
            assert!(error.starts_with(expected), "{text}: {error}");
        }
    }

    #[test]
    fn random_openings_differ_by_round_and_seed_and_hang_nothing() {
        let mut seen = std::collections::HashSet::new();
        for (seed, round) in (0..10).flat_map(|seed| (0..20).map(move |round| (seed, round))) {
            let game = Openings::random(seed, None).game(round, Rules::default());
            assert!(game.moves().len() == RANDOM_PLIES && is_calm(game.position()));
            assert!(seen.insert(game.position().to_string()));
        }
        assert!(!is_calm(&"3k5/9/9/9/9/n8/9/9/9/R3K4 w".parse().unwrap()));
    }
}
