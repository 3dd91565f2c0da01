//! Playing from opening books.

use std::path::PathBuf;

use chuhe_core::rules::Game;
use chuhe_engine::search::Limits;
use chuhe_record::book::Book;
use rand::seq::IndexedRandom;

use crate::reply::excerpt;

/// A book move is still searched this deep, since clients need a score and a reply to ponder on.
const BOOK_MOVE_DEPTH: u32 = 6;

#[derive(Default)]
pub struct Shelf {
    books: Vec<Book>,
    pub closed: bool,
}

impl Shelf {
    /// Replaces the books with those that open, and names the first that does not.
    pub fn open(&mut self, paths: &[PathBuf]) -> Result<(), String> {
        self.books.clear();
        let mut outcome = Ok(());
        for path in paths {
            match Book::open(path) {
                Ok(book) => self.books.push(book),
                Err(error) => {
                    outcome =
                        outcome.and(Err(format!("{}: {error}", excerpt(&path.to_string_lossy()))))
                }
            }
        }
        outcome
    }

    /// Narrows a search for one best move to a move from the first book that has an allowed one.
    pub fn steer(&self, game: &Game, limits: &mut Limits) -> Result<(), String> {
        if self.closed || limits.lines > 1 || limits.mate.is_some() {
            return Ok(());
        }
        let mut outcome = Ok(());
        for book in &self.books {
            let mut moves = book.weighted_moves(game.position()).unwrap_or_else(|error| {
                outcome = Err(format!("book: {error}"));
                Vec::new()
            });
            if !moves.is_empty() {
                let safe = game.history.recent().safest_moves(limits.moves.as_deref());
                moves.retain(|(mv, _)| safe.contains(mv));
            }
            if let Ok(&(mv, _)) =
                moves.choose_weighted(&mut rand::rng(), |&(_, weight)| u64::from(weight))
            {
                limits.moves = Some(vec![mv]);
                limits.depth = Some(limits.depth.unwrap_or(BOOK_MOVE_DEPTH).min(BOOK_MOVE_DEPTH));
                break;
            }
        }
        outcome
    }
}
