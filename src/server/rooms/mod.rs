//! Rooms, where people on their own devices play any of the three games.
//!
//! A [`room::Room`] holds the seats and a [`game::Game`]. A [`task`] owns each, and each visitor's
//! [`socket`] talks to it through channels, so that nobody can hold up anyone else.

mod checkers;
mod doudizhu;
mod game;
pub mod messages;
mod room;
pub mod secret;
pub mod socket;
mod task;
#[cfg(test)]
mod tests;
mod xiangqi;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use chuhe_library::{LibraryError, Prepared, RoomFile};
use chuhe_record::Record;
use messages::{Kind, Lobby, Occupant, RoomNews, Text};
use qrcodegen::{QrCode, QrCodeEcc};
use room::Room;
pub use room::Visitor;
use task::{Event, Handle};
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::task::spawn_blocking;

use super::Hall;
use super::hall::lock;

const MOST_ROOMS: usize = 256;
/// With the board's tabs and the strangers, this stays under the usual limit of 1,024 open files.
const MOST_CONNECTIONS: usize = 700;
/// The file's one entry that is no room.
const KEY_ENTRY: &str = "key";

/// The rooms' file, and what it held at the start.
pub struct Storage {
    path: PathBuf,
    file: Option<RoomFile>,
    entries: Vec<(String, String)>,
}

impl Storage {
    /// The file is made only when there is something to put in it.
    pub fn new(path: PathBuf) -> Self {
        Self { path, file: None, entries: Vec::new() }
    }

    fn file(&mut self) -> Result<&RoomFile, String> {
        let explain = |error| match error {
            LibraryError::Locked => "another chuhe serve has the rooms of this library".to_owned(),
            LibraryError::Foreign | LibraryError::Damaged => {
                "the file of rooms is damaged".to_owned()
            }
            LibraryError::Version(_) => "the file of rooms needs a newer chuhe".to_owned(),
            error => error.to_string(),
        };
        if self.file.is_none() {
            let file = RoomFile::open(&self.path).map_err(explain)?;
            (self.entries, self.file) = (file.entries().map_err(explain)?, Some(file));
        }
        Ok(self.file.as_ref().expect("it has just been opened"))
    }

    pub fn load(&mut self) -> Result<(), String> {
        if self.path.exists() { self.file().map(drop) } else { Ok(()) }
    }

    /// It stays the same, so that the host's pages outlast a restart.
    pub fn host_key(&mut self) -> Result<String, String> {
        self.file()?;
        let stored = self.entries.iter().find(|(name, _)| name == KEY_ENTRY);
        let key = stored.map_or_else(secret::fresh, |(_, key)| key.clone());
        self.put(KEY_ENTRY, Some(&key)).map(|()| key)
    }

    fn put(&mut self, name: &str, text: Option<&str>) -> Result<(), String> {
        self.file()?.put(name, text).map_err(|error| error.to_string())
    }
}

pub struct Rooms {
    hall: Arc<Hall>,
    /// What a link begins with, and whether other devices can follow it.
    address: String,
    is_shared: bool,
    storage: Arc<tokio::sync::Mutex<Storage>>,
    open: Mutex<HashMap<String, Handle>>,
    connections: Semaphore,
    thinkers: Semaphore,
    filers: Semaphore,
}

impl Rooms {
    /// Opens the stored rooms again, on the current runtime. One that cannot be read stays in the file.
    pub fn start(
        hall: Arc<Hall>,
        mut storage: Storage,
        address: String,
        is_shared: bool,
    ) -> Arc<Self> {
        let entries = std::mem::take(&mut storage.entries);
        let rooms = Arc::new(Self {
            hall,
            address,
            is_shared,
            storage: Arc::new(storage.into()),
            open: Mutex::default(),
            connections: Semaphore::new(MOST_CONNECTIONS),
            thinkers: Semaphore::new(super::spare_cores()),
            filers: Semaphore::new(1),
        });
        for (id, text) in entries.into_iter().filter(|(name, _)| name != KEY_ENTRY) {
            match Room::restore(&text, Instant::now()) {
                Ok(room) => rooms.add(id, room),
                Err(error) => super::warn(format_args!("a room cannot be opened: {error}")),
            }
        }
        rooms
    }

    fn add(self: &Arc<Self>, id: String, room: Room) {
        lock(&self.open).insert(id.clone(), task::spawn(id, room, self.clone()));
    }

    async fn open(
        self: &Arc<Self>,
        kind: Kind,
        seats: Vec<Occupant>,
        seconds: u32,
        increment: u32,
    ) -> Result<String, Text> {
        if lock(&self.open).len() >= MOST_ROOMS {
            return Err("there are too many rooms; close one first".into());
        }
        let (id, room) =
            (secret::fresh(), Room::new(kind, seats, seconds, increment, Instant::now())?);
        self.write(&id, Some(room.store(Instant::now()))).await?;
        self.add(id.clone(), room);
        Ok(id)
    }

    async fn close(&self, id: &str) -> Result<(), Text> {
        let ((reply, answer), inbox) =
            (oneshot::channel(), lock(&self.open).get(id).map(|room| room.inbox.clone()));
        let _ = inbox.ok_or("there is no such room")?.send(Event::Close(reply)).await;
        answer.await.unwrap_or(Ok(()))?;
        lock(&self.open).remove(id);
        Ok(())
    }

    fn find(&self, id: &str) -> Option<(mpsc::Sender<Event>, RoomNews)> {
        let (inbox, kind) =
            lock(&self.open).get(id).map(|room| (room.inbox.clone(), lock(&room.listing).game))?;
        let link = format!("{}{}#{id}", self.address, format!("{kind:?}").to_lowercase());
        let rows = |code: QrCode| {
            let row = |y| {
                (0..code.size()).map(|x| if code.get_module(x, y) { '1' } else { '0' }).collect()
            };
            (0..code.size()).map(row).collect()
        };
        let code = QrCode::encode_text(&link, QrCodeEcc::Medium).map(rows).unwrap_or_default();
        Some((inbox, RoomNews::Invitation { link, code, is_shared: self.is_shared }))
    }

    fn lobby(&self, done: Result<Option<String>, Text>) -> Lobby {
        let mut rooms: Vec<_> =
            lock(&self.open).values().map(|room| lock(&room.listing).clone()).collect();
        rooms.sort_by(|one, other| (other.touched, &other.id).cmp(&(one.touched, &one.id)));
        Lobby {
            rooms,
            opened: done.clone().ok().flatten(),
            problem: done.err(),
            is_shared: self.is_shared,
        }
    }

    async fn write(&self, id: &str, text: Option<String>) -> Result<(), Text> {
        let (mut storage, id) = (self.storage.clone().lock_owned().await, id.to_owned());
        let written = spawn_blocking(move || storage.put(&id, text.as_deref())).await;
        written
            .unwrap_or_else(|error| Err(error.to_string()))
            .map_err(|cause| format!("this room cannot be saved: {cause}").into())
    }

    async fn file(&self, record: Record) -> Result<(), Text> {
        let (_turn, hall) = (self.filers.acquire().await, self.hall.clone());
        let filed =
            spawn_blocking(move || hall.library()?.import(&[Prepared::new(&record)]).map(drop))
                .await;
        let filed = filed
            .map_err(|error| error.to_string())
            .and_then(|filed| filed.map_err(|error| error.to_string()));
        filed.map_err(|cause| format!("this game is not in the library: {cause}").into())
    }

    async fn think(&self, work: game::Work) {
        let _turn = self.thinkers.acquire().await;
        let _ = spawn_blocking(work).await;
    }
}
