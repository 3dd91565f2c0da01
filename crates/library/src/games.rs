//! Putting games in, and getting them out. Each call is one transaction.

use std::time::{SystemTime, UNIX_EPOCH};

use chuhe_record::Record;
use indexmap::IndexMap;
use rusqlite::{Connection, OptionalExtension, Transaction, TransactionBehavior, params};

use crate::file::{Library, LibraryError, Result};
use crate::positions::{self, Amendments};
use crate::prepared::{self, Digest, Prepared, pack, unpack, unpack_record};

pub type GameId = i64;

/// A game as it was at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition {
    pub id: GameId,
    revision: i64,
}

pub struct Kept {
    pub edition: Edition,
    pub record: Record,
    /// The seats and clocks, as a stored session.
    pub play: Option<String>,
    pub review: Option<String>,
    pub is_removed: bool,
}

/// What a list shows of a game.
pub struct Summary {
    pub id: GameId,
    /// A JSON object.
    pub tags: String,
    pub plies: usize,
    /// When it was last opened or changed, in milliseconds since 1970.
    pub touched: Option<i64>,
}

impl Summary {
    pub fn read_tags(&self) -> IndexMap<String, String> {
        serde_json::from_str(&self.tags).unwrap_or_default()
    }
}

impl Library {
    /// Adds the games that it does not have, and brings back those that were removed. Returns each
    /// one's id, and whether it is new here.
    pub fn import(&mut self, games: &[Prepared]) -> Result<Vec<(GameId, bool)>> {
        let (transaction, mut index) = (self.connection.transaction()?, Amendments::default());
        let import = |game: &Prepared| match find(&transaction, &game.digest)? {
            Some(id) => Ok((id, set_removed(&transaction, id, false, &mut index)?)),
            None => Ok((insert(&transaction, game, &mut index)?, true)),
        };
        let imported = games.iter().map(import).collect::<Result<_>>()?;
        index.write(&transaction)?;
        transaction.commit()?;
        Ok(imported)
    }

    /// Writes the next edition of a game. It becomes a new game if there is no `last` one, or
    /// someone else has changed or removed that since. The text of `play` is
    /// [taken](Self::taken) if it also goes into a file.
    pub fn save(
        &mut self,
        last: Option<Edition>,
        record: &Record,
        play: &str,
        review: Option<&str>,
        is_filed: bool,
    ) -> Result<Edition> {
        let game = Prepared::new(record);
        let (transaction, mut index) = (self.connection.transaction()?, Amendments::default());
        let current = last.map(|last| edition(&transaction, last.id)).transpose()?.flatten();
        let id = match last.filter(|_| last == current) {
            Some(Edition { id, .. }) => update(&transaction, id, &game, &mut index).map(|()| id)?,
            None => insert(&transaction, &game, &mut index)?,
        };
        index.write(&transaction)?;
        let packed = params![pack(play.as_bytes()), review.map(|it| pack(it.as_bytes())), id];
        transaction
            .prepare_cached("UPDATE contents SET play = ?, review = ? WHERE game = ?")?
            .execute(packed)?;
        if is_filed {
            transaction.execute(
                "REPLACE INTO taken VALUES (?, ?)",
                params![prepared::digest(play.as_bytes()), id],
            )?;
        }
        touch(&transaction, id)?;
        let saved = edition(&transaction, id)?.ok_or(LibraryError::Damaged)?;
        transaction.commit()?;
        Ok(saved)
    }

    /// The game that a stored session from a file or a browser belongs to.
    pub fn taken(&self, play: &str) -> Result<Option<GameId>> {
        let select = "SELECT game FROM taken WHERE digest = ?";
        Ok(self
            .connection
            .query_row(select, [prepared::digest(play.as_bytes())], |row| row.get(0))
            .optional()?)
    }

    /// `None` if the game is removed.
    pub fn edition(&self, id: GameId) -> Result<Option<Edition>> {
        edition(&self.connection, id)
    }

    pub fn load(&self, id: GameId) -> Result<Kept> {
        let mut select = self.connection.prepare_cached(
            "SELECT revision, removed NOTNULL, record, play, review FROM games JOIN contents ON game = id WHERE id = ?",
        )?;
        type Packed = Option<Vec<u8>>;
        let (revision, is_removed, record, play, review): (_, _, Vec<u8>, Packed, Packed) = select
            .query_row([id], |row| row.try_into())
            .optional()?
            .ok_or(LibraryError::NoSuchGame(id))?;
        let [play, review] = [play, review].map(|packed| packed.as_deref().map(unpack).transpose());
        Ok(Kept {
            edition: Edition { id, revision },
            record: unpack_record(&record)?,
            play: play?,
            review: review?,
            is_removed,
        })
    }

    pub fn summary(&self, id: GameId) -> Result<Summary> {
        let mut select = self
            .connection
            .prepare_cached("SELECT tags, plies, touched FROM games WHERE id = ?")?;
        let (tags, plies, touched) = select
            .query_row([id], |row| row.try_into())
            .optional()?
            .ok_or(LibraryError::NoSuchGame(id))?;
        Ok(Summary { id, tags, plies, touched })
    }

    /// Until this is dropped, all reads see one moment, and are several times quicker.
    pub fn snapshot(&self) -> Result<impl Sized> {
        Ok(Transaction::new_unchecked(&self.connection, TransactionBehavior::Deferred)?)
    }

    /// Makes it the most recent game.
    pub fn touch(&self, id: GameId) -> Result<()> {
        touch(&self.connection, id)
    }

    /// Takes games out of all searches, or puts them back: all of them, or after an error none.
    /// Returns how many that changed.
    pub fn set_removed(&mut self, ids: &[GameId], is_removed: bool) -> Result<usize> {
        let (transaction, mut index) = (self.connection.transaction()?, Amendments::default());
        let changes = ids
            .iter()
            .map(|&id| set_removed(&transaction, id, is_removed, &mut index).map(usize::from));
        let changed = changes.sum::<Result<_>>()?;
        index.write(&transaction)?;
        transaction.commit()?;
        Ok(changed)
    }
}

fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

fn touch(connection: &Connection, id: GameId) -> Result<()> {
    connection.prepare_cached("UPDATE games SET touched = ? WHERE id = ?")?.execute([now(), id])?;
    Ok(())
}

fn edition(connection: &Connection, id: GameId) -> Result<Option<Edition>> {
    let mut select =
        connection.prepare_cached("SELECT revision FROM games WHERE id = ? AND removed ISNULL")?;
    Ok(select.query_row([id], |row| Ok(Edition { id, revision: row.get(0)? })).optional()?)
}

fn find(connection: &Connection, digest: &Digest) -> Result<Option<GameId>> {
    let mut select = connection.prepare_cached(
        "SELECT id FROM games WHERE digest = ? ORDER BY removed NOTNULL, id LIMIT 1",
    )?;
    Ok(select.query_row([digest], |row| row.get(0)).optional()?)
}

fn record(connection: &Connection, id: GameId) -> Result<Record> {
    let mut select = connection.prepare_cached("SELECT record FROM contents WHERE game = ?")?;
    unpack_record(&select.query_row([id], |row| row.get::<_, Vec<u8>>(0))?)
}

fn insert(connection: &Connection, game: &Prepared, index: &mut Amendments) -> Result<GameId> {
    let mut insert = connection
        .prepare_cached("INSERT INTO games (revision, digest, plies, tags) VALUES (1, ?, ?, ?)")?;
    let id = insert.insert(params![game.digest, game.plies, game.tags])?;
    connection
        .prepare_cached("INSERT INTO contents (game, record) VALUES (?, ?)")?
        .execute(params![id, game.record])?;
    index.add(id, &[], &game.visits);
    game.card.write(connection, id).map(|()| id)
}

fn update(
    connection: &Connection,
    id: GameId,
    game: &Prepared,
    index: &mut Amendments,
) -> Result<()> {
    index.add(id, &positions::visits(&record(connection, id)?), &game.visits);
    let update =
        "UPDATE games SET revision = revision + 1, digest = ?, plies = ?, tags = ? WHERE id = ?";
    connection.prepare_cached(update)?.execute(params![game.digest, game.plies, game.tags, id])?;
    connection
        .prepare_cached("UPDATE contents SET record = ? WHERE game = ?")?
        .execute(params![game.record, id])?;
    game.card.write(connection, id)
}

/// Returns whether that was a change.
fn set_removed(
    connection: &Connection,
    id: GameId,
    is_removed: bool,
    index: &mut Amendments,
) -> Result<bool> {
    let mut select = connection.prepare_cached("SELECT removed NOTNULL FROM games WHERE id = ?")?;
    let was_removed: bool =
        select.query_row([id], |row| row.get(0)).optional()?.ok_or(LibraryError::NoSuchGame(id))?;
    if was_removed == is_removed {
        return Ok(false);
    }
    let game = Prepared::new(&record(connection, id)?);
    connection
        .prepare_cached("UPDATE games SET removed = ? WHERE id = ?")?
        .execute(params![is_removed.then(now), id])?;
    if is_removed {
        index.add(id, &game.visits, &[]);
        connection.prepare_cached("DELETE FROM catalogue WHERE game = ?")?.execute([id])?;
    } else {
        index.add(id, &[], &game.visits);
        game.card.write(connection, id)?;
    }
    Ok(true)
}
