//! What all tabs share: the library, the book, the tables, and the games that are open.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use chuhe_core::{Move, Position};
use chuhe_library::{GameId, Library, LibraryError};
use chuhe_play::{Session, Settings};

use super::open_game::OpenGame;
use super::table::Event;
use crate::keeper::Keeper;
use crate::tables::TableFolder;

/// A position's book moves, each with the mover's wins, draws and losses.
pub type BookLookup = Arc<dyn Fn(&Position) -> Vec<(Move, [u32; 3])> + Send + Sync>;

pub struct Hall {
    library: PathBuf,
    pub book: Option<BookLookup>,
    pub tables: Arc<TableFolder>,
    /// Its lock comes before any game's.
    open: Mutex<Vec<Arc<Mutex<OpenGame>>>>,
}

/// One tab's hold on a game. The game closes with the last of them.
pub struct Seat {
    hall: Arc<Hall>,
    game: Arc<Mutex<OpenGame>>,
    watcher: Arc<Sender<Event>>,
}

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Hall {
    pub fn new(library: PathBuf, book: Option<BookLookup>, tables: TableFolder) -> Self {
        Self { library, book, tables: tables.into(), open: Mutex::default() }
    }

    pub fn library(&self) -> Result<Library, LibraryError> {
        Library::open(&self.library)
    }

    /// A game that is not in the library yet. It goes there with its first change, or at once if
    /// `is_wanted` as it stands.
    pub fn begin(
        self: &Arc<Self>,
        session: Session,
        is_wanted: bool,
        events: &Sender<Event>,
    ) -> Result<Seat, LibraryError> {
        let mut keeper = Keeper::new(self.library()?);
        keeper.begin(Some(&session).filter(|_| !is_wanted));
        let game = Arc::new(Mutex::new(OpenGame::new(session, keeper, self.tables.clone())?));
        lock(&self.open).push(game.clone());
        Ok(self.seat(game, events))
    }

    /// A game of the library. Unless another tab has it open, it can wait for its player.
    pub fn join(
        self: &Arc<Self>,
        id: GameId,
        settings: &Settings,
        waits: bool,
        events: &Sender<Event>,
    ) -> Result<Seat, LibraryError> {
        let mut open = lock(&self.open);
        if let Some(game) = open.iter().find(|game| lock(game).id() == Some(id)) {
            return Ok(self.seat(game.clone(), events));
        }
        let mut keeper = Keeper::new(self.library()?);
        let mut game = OpenGame::new(keeper.open(id, settings)?, keeper, self.tables.clone())?;
        if waits {
            game.wait_for_player();
        }
        open.push(Arc::new(Mutex::new(game)));
        Ok(self.seat(open[open.len() - 1].clone(), events))
    }

    fn seat(self: &Arc<Self>, game: Arc<Mutex<OpenGame>>, events: &Sender<Event>) -> Seat {
        let watcher = Arc::new(events.clone());
        lock(&lock(&game).watchers).push(watcher.clone());
        Seat { hall: self.clone(), game, watcher }
    }
}

impl Seat {
    pub fn game(&self) -> MutexGuard<'_, OpenGame> {
        lock(&self.game)
    }
}

impl Drop for Seat {
    /// The clocks are written before anyone can open the game again.
    fn drop(&mut self) {
        let (mut open, mut game) = (lock(&self.hall.open), lock(&self.game));
        lock(&game.watchers).retain(|watcher| !Arc::ptr_eq(watcher, &self.watcher));
        if lock(&game.watchers).is_empty() {
            game.close();
            open.retain(|other| !Arc::ptr_eq(other, &self.game));
        }
    }
}
