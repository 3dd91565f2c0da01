//! A collection of tables, and looking positions up in it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{fmt, fs, io};

use chuhe_core::board::Key;
use chuhe_core::{Move, Position};

use crate::file::{self, Source, TableError, TableFile};
use crate::layout::Layout;
use crate::value::{Metric, Value};
use crate::{Material, Probe};

const EXTENSION: &str = "chtb";
/// Unpacked blocks that are kept, of 64 KiB each.
const CACHED_BLOCKS: usize = 2048;

/// Endgame tables, as `chuhe tables build` makes them. Threads can share them.
pub struct Tables {
    tables: HashMap<Material, Table>,
    most_pieces: u32,
    cache: Vec<Mutex<Cached>>,
    problems: Mutex<Vec<String>>,
}

#[derive(Default)]
struct Cached {
    name: Option<(Material, usize)>,
    values: Vec<u16>,
}

struct Table {
    source: Source,
    /// Opened on first use, since a folder may hold hundreds.
    opened: OnceLock<Option<(Layout, TableFile)>>,
    is_faulty: AtomicBool,
}

impl Table {
    fn open(&self, ending: Material) -> Result<(Layout, TableFile), TableError> {
        let layout = Layout::new(ending);
        TableFile::open(self.source.clone(), ending, layout.places()).map(|file| (layout, file))
    }
}

impl Default for Tables {
    fn default() -> Self {
        let cache = (0..CACHED_BLOCKS).map(|_| Mutex::default()).collect();
        Self { tables: HashMap::new(), most_pieces: 0, cache, problems: Mutex::default() }
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.endings().iter().map(ToString::to_string)).finish()
    }
}

impl Tables {
    /// Finds the tables in a folder by their names. Each is checked as it is used.
    pub fn open(folder: impl AsRef<Path>) -> io::Result<Self> {
        let mut tables = Self::default();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == EXTENSION) {
                match path.file_stem().and_then(|name| Material::of_table(name.to_str()?)) {
                    Some(ending) => tables.insert(ending, Source::Path(path)),
                    None => tables.complain(path.display(), "no table has this name"),
                }
            }
        }
        Ok(tables)
    }

    /// The tables in the contents of some files.
    ///
    /// # Errors
    /// For the first content that is no sound table, with its index.
    pub fn from_bytes(
        contents: impl IntoIterator<Item = Vec<u8>>,
    ) -> Result<Self, (usize, TableError)> {
        let mut tables = Self::default();
        for (index, bytes) in contents.into_iter().enumerate() {
            let ending = file::ending_of(&bytes).map_err(|error| (index, error))?;
            tables.insert(ending, Source::Bytes(bytes.into()));
            let opened = tables.tables[&ending].open(ending);
            opened.and_then(|(_, file)| file.check()).map_err(|error| (index, error))?;
        }
        Ok(tables)
    }

    fn insert(&mut self, ending: Material, source: Source) {
        let table = Table { source, opened: OnceLock::new(), is_faulty: false.into() };
        self.most_pieces = self.most_pieces.max(ending.pieces().count() as u32);
        self.tables.insert(ending, table);
    }

    /// Where an ending's table belongs.
    #[doc(hidden)]
    pub fn path(folder: &Path, ending: Material) -> PathBuf {
        folder.join(ending.stored().0.to_string()).with_extension(EXTENSION)
    }

    /// The endings that have a file, the smallest first.
    pub fn endings(&self) -> Vec<Material> {
        let mut endings: Vec<_> = self.tables.keys().copied().collect();
        endings.sort_by_key(|&ending| (ending.pieces().count(), ending));
        endings
    }

    /// Whether an ending has a file that has not been left out.
    #[doc(hidden)]
    pub fn has(&self, ending: Material) -> bool {
        self.usable(ending).is_some()
    }

    /// A sentence for each file that has been left out since this was last asked.
    pub fn take_problems(&self) -> Vec<String> {
        std::mem::take(&mut self.problems.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Opens every file now, and not in a search that needs it.
    #[doc(hidden)]
    pub fn check_headers(&self) {
        self.tables.keys().for_each(|&ending| _ = self.opened(ending));
    }

    /// Whether an ending has a file whose every checksum holds.
    #[doc(hidden)]
    pub fn is_sound(&self, ending: Material) -> bool {
        let check = |table: &Table| {
            let checked = table.open(ending).and_then(|(_, file)| file.check());
            checked.map_err(|error| self.leave_out(table, error)).is_ok()
        };
        self.usable(ending).is_some_and(check)
    }

    /// Whether an ending's name is taken by a file that chuhe may not replace.
    #[doc(hidden)]
    pub fn foreign_file(&self, ending: Material) -> Option<TableError> {
        self.tables
            .get(&ending)?
            .open(ending)
            .err()
            .filter(|error| !matches!(error, TableError::Damaged))
    }

    /// `None` if no sound table has the position.
    #[inline]
    pub fn probe(&self, position: &Position) -> Option<Probe> {
        let capture = self.value(position, Metric::Capture)?;
        let mate =
            if capture == Value::DRAW { capture } else { self.value(position, Metric::Mate)? };
        Some(Probe([mate, capture]))
    }

    /// Every legal move, the best first for a game in which `counted` plies of a move limit have
    /// passed; 0 is no limit. `None` unless the tables have the position after each.
    pub fn moves(
        &self,
        position: &Position,
        counted: u16,
        move_limit: u16,
    ) -> Option<Vec<(Move, Probe)>> {
        let judge = |&mv: &Move| {
            let Probe(after) = self.probe(&position.after(mv))?;
            Some((
                mv,
                Probe(Metric::ALL.map(|it| after[it as usize].before(it, position.is_capture(mv)))),
            ))
        };
        let mut moves: Vec<_> = position.legal_moves().iter().map(judge).collect::<Option<_>>()?;
        moves.sort_by_key(|&(mv, probe)| (Reverse(probe.rank(counted, move_limit)), mv));
        Some(moves)
    }

    /// The quickest mate against the longest defence, if there were no move limit.
    pub fn mating_line(&self, position: &Position) -> impl Iterator<Item = Move> {
        let mut position = position.clone();
        std::iter::from_fn(move || {
            let own = self.value(&position, Metric::Mate).filter(|&own| own != Value::DRAW)?;
            let keeps = |&mv: &Move| {
                self.value(&position.after(mv), Metric::Mate)
                    .is_some_and(|it| it.before(Metric::Mate, false) == own)
            };
            let mv = position.legal_moves().iter().copied().find(keeps)?;
            position = position.after(mv);
            Some(mv)
        })
    }

    #[cfg(feature = "threads")]
    pub(crate) fn load_whole(&self, ending: Material) -> Result<crate::values::Values, TableError> {
        let table = self.usable(ending).ok_or(TableError::Missing(ending))?;
        let read = table
            .open(ending)
            .and_then(|(layout, file)| crate::values::Values::read(&layout, &file));
        read.map_err(|error| self.leave_out(table, error)).map_err(|()| TableError::Missing(ending))
    }

    #[inline]
    fn value(&self, position: &Position, metric: Metric) -> Option<Value> {
        if position.attackers().is_empty() {
            return Some(if position.count_moves() == 0 { Value::MATED } else { Value::DRAW });
        }
        (position.occupied().len() <= self.most_pieces).then(|| self.look_up(position, metric))?
    }

    fn look_up(&self, position: &Position, metric: Metric) -> Option<Value> {
        let (ending, swapped) = Material::of(position).stored();
        let (table, (layout, file)) = self.opened(ending)?;
        let turn = if swapped { !position.turn() } else { position.turn() };
        let (block, at) = file.find(metric, turn, layout.place(layout.locate(position, swapped).0));

        let offset = ending
            .pieces()
            .fold(0, |hash, piece| Key::scramble(hash + 1 + piece.index() as u64).0 >> 1);
        let slot = &self.cache[Key::scramble(offset + block as u64).0 as usize % CACHED_BLOCKS];
        let mut cached = slot.lock().unwrap_or_else(PoisonError::into_inner);
        if cached.name != Some((ending, block)) {
            let values = file.read(block).map_err(|error| self.leave_out(table, error)).ok()?;
            *cached = Cached { values, name: Some((ending, block)) };
        }
        Some(Value(cached.values[at]))
    }

    fn opened(&self, ending: Material) -> Option<(&Table, &(Layout, TableFile))> {
        let table = self.usable(ending)?;
        let open = || table.open(ending).map_err(|error| self.leave_out(table, error)).ok();
        Some((table, table.opened.get_or_init(open).as_ref()?))
    }

    fn usable(&self, ending: Material) -> Option<&Table> {
        self.tables.get(&ending).filter(|table| !table.is_faulty.load(Relaxed))
    }

    fn leave_out(&self, table: &Table, error: TableError) {
        if !table.is_faulty.swap(true, Relaxed) {
            match &table.source {
                Source::Path(path) => self.complain(path.display(), error),
                Source::Bytes(_) => self.complain("a table in memory", error),
            }
        }
    }

    fn complain(&self, name: impl fmt::Display, cause: impl fmt::Display) {
        let problem = format!("{name}: {cause}; it is left out");
        self.problems.lock().unwrap_or_else(PoisonError::into_inner).push(problem);
    }
}
