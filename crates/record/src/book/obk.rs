//! Reading `.obk` books and their like, which are SQLite tables of moves by position key.

use std::path::Path;
use std::time::Duration;

use chuhe_core::board::{Move, Position, Square};
use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags, Row, params};

use super::{BookError, Entry, key};
use crate::encoding;

/// What is taken for a column that a book lacks.
const OPTIONAL_COLUMNS: [(&str, &str); 6] = [
    ("vscore", "0"),
    ("vwin", "0"),
    ("vdraw", "0"),
    ("vlost", "0"),
    ("vmemo", "NULL"),
    ("vvalid", "1"),
];
const MOST_ROWS_OF_A_POSITION: usize = 1000;

pub struct Obk {
    connection: Connection,
    query: String,
    /// Each row's key, folded, and its id, in order. Most real books' own index misses rows.
    index: Vec<(u32, u32)>,
}

impl Obk {
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        // Waiting for another program's lock would use up the engine's clock.
        connection.busy_timeout(Duration::ZERO)?;
        connection.pragma_update(None, "trusted_schema", false)?;
        let names = |query: &str| -> rusqlite::Result<Vec<String>> {
            connection.prepare(query)?.query_map([], |row| row.get(0))?.collect()
        };
        // A view of that name could run any query, so only a table will do.
        let tables = names("SELECT lower(name) FROM sqlite_master WHERE type = 'table'")?;
        let has_table = |name: &&str| tables.iter().any(|table| table == name);
        let table = ["bhobk", "pfbook"].into_iter().find(has_table);
        let table =
            table.ok_or(if has_table(&"book") { BookError::Xqb } else { BookError::NoTable })?;
        let columns = names(&format!("SELECT lower(name) FROM pragma_table_info('{table}')"))?;
        let has_column = |name: &str| columns.iter().any(|column| column == name);
        if let Some(name) = ["vkey", "vmove"].into_iter().find(|name| !has_column(name)) {
            return Err(BookError::NoColumn(name));
        }
        let [score, wins, draws, losses, note, valid] =
            OPTIONAL_COLUMNS.map(|(name, absent)| if has_column(name) { name } else { absent });
        let numbers =
            ["vmove", score, wins, draws, losses].map(|it| format!("CAST({it} AS INTEGER)"));
        let query = format!(
            "SELECT {}, {note} FROM {table} NOT INDEXED WHERE rowid = ?5 AND {valid} = 1
            AND vkey IN (?1, ?2, ?3, ?4, CAST(?4 AS REAL))",
            numbers.join(", ")
        );
        let index = index(&connection, table)?;
        Ok(Self { connection, query, index })
    }

    /// The legal moves of the position as seen through `view`.
    pub fn look_up(
        &self,
        position: &Position,
        view: fn(Square) -> Square,
    ) -> Result<Vec<Entry>, BookError> {
        // Writers store a key above 2^63 as a signed integer, as the real with its bits, or as a
        // decimal, which SQLite keeps as text or rounds to a real.
        let key = key::key(position, view);
        let is_high = key.cast_signed() < 0;
        let reals = [f64::from_bits(key), key as f64].map(|real| is_high.then_some(real));
        let mut folds = Vec::from_iter(reals.into_iter().flatten().map(fold_real));
        folds.push(fold(key));
        folds.sort_unstable();
        folds.dedup();
        let rows = folds.into_iter().flat_map(|wanted| {
            let from = self.index.partition_point(|&(folded, _)| folded < wanted);
            self.index[from..].iter().take_while(move |&&(folded, _)| folded == wanted)
        });
        let (mut query, mut entries) = (self.connection.prepare_cached(&self.query)?, Vec::new());
        let decimal = is_high.then(|| key.to_string());
        for (_, id) in rows.take(MOST_ROWS_OF_A_POSITION) {
            let mut found =
                query.query(params![key.cast_signed(), reals[0], reals[1], decimal, id])?;
            entries.extend(found.next()?.and_then(|row| read_row(row, position, view)));
        }
        Ok(entries)
    }
}

fn index(connection: &Connection, table: &str) -> Result<Vec<(u32, u32)>, BookError> {
    let mut query = connection.prepare(&format!("SELECT vkey, rowid FROM {table} NOT INDEXED"))?;
    let (mut rows, mut index) = (query.query([])?, Vec::new());
    while let Some(row) = rows.next()? {
        let folded = match row.get_ref(0)? {
            ValueRef::Integer(key) => Some(fold(key.cast_unsigned())),
            ValueRef::Real(real) => Some(fold_real(real)),
            ValueRef::Text(digits) => {
                String::from_utf8_lossy(digits).parse::<i128>().ok().map(|key| fold(key as u64))
            }
            ValueRef::Null | ValueRef::Blob(_) => None,
        };
        let id = u32::try_from(row.get::<_, i64>(1)?).map_err(|_| BookError::RowId)?;
        index.extend(folded.map(|folded| (folded, id)));
    }
    index.sort_unstable();
    Ok(index)
}

fn fold(key: u64) -> u32 {
    (key ^ key >> 32) as u32
}

/// SQLite turns a whole real into the integer, if there is one.
fn fold_real(real: f64) -> u32 {
    let is_whole = real.fract() == 0.0 && real.abs() < i64::MAX as f64;
    fold(if is_whole { (real as i64).cast_unsigned() } else { real.to_bits() })
}

fn read_row(row: &Row, position: &Position, view: fn(Square) -> Square) -> Option<Entry> {
    let number = |column| row.get::<_, i64>(column).unwrap_or_default();
    let count = |column| number(column).clamp(0, u32::MAX.into()) as u32;
    let note = row.get_ref(5).ok().and_then(|note| note.as_bytes().ok()).unwrap_or_default();
    // Books differ on the order of a move's two bytes, and only one order can be legal.
    let mv = key::decode_move(number(0), view)?;
    Some(Entry {
        mv: [mv, Move::new(mv.to(), mv.from())].into_iter().find(|&mv| position.is_legal(mv))?,
        score: number(1).clamp(i32::MIN.into(), i32::MAX.into()) as i32,
        wins: count(2),
        draws: count(3),
        losses: count(4),
        note: encoding::decode(note, None).trim_matches('\0').to_owned(),
    })
}
