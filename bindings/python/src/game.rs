//! A recorded game as a tree.

use chuhe_record::{Format, NodeId, Record};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyType};

use crate::arguments::{self, invalid, parsed, warn, within};
use crate::board::Board;
use crate::moves::{Move, resolve};

/// A game as files hold it: tags, and a tree of moves with comments.
///
/// A new one has the start, the moves and any result of `board`.
#[pyclass(module = "chuhe")]
pub struct Game {
    /// Its tags are stale, since Python changes them in the dictionary.
    tree: Record,
    /// The tags, by their PGN names. Changes to the dictionary change the game.
    #[pyo3(get)]
    tags: Py<PyDict>,
}

impl Game {
    pub fn wrap(py: Python, record: Record) -> PyResult<Self> {
        Ok(Self { tags: record.tags().into_py_dict(py)?.unbind(), tree: record })
    }

    pub fn to_record(&self, py: Python) -> PyResult<Record> {
        let mut record = self.tree.clone();
        self.tree.tags().for_each(|(name, _)| record.remove_tag(name));
        for (name, value) in self.tags.bind(py) {
            let (Ok(name), Ok(value)) = (name.extract::<&str>(), value.extract::<String>()) else {
                return Err(PyTypeError::new_err(format!(
                    "tag {name:?} and its value must be str"
                )));
            };
            record.set_tag(name, value);
        }
        Ok(record)
    }

    /// Warns of whatever the format cannot hold.
    pub fn encode(&self, py: Python, format: Format) -> PyResult<Vec<u8>> {
        let (bytes, losses) = self.to_record(py)?.to_bytes(format);
        losses.iter().try_for_each(|loss| warn(py, loss)).map(|()| bytes)
    }

    fn board_at(&self, node: NodeId, rules: &str) -> PyResult<Board> {
        let mut game = chuhe_core::Game::new(self.tree.start().clone(), arguments::rules(rules)?);
        self.tree.moves_to(node).into_iter().for_each(|mv| game.history.push(mv));
        Ok(Board(game))
    }
}

pub fn format(name: &str, notation: &str) -> PyResult<Format> {
    let format = Format::named(name, parsed("notation", notation)?);
    format.ok_or_else(|| invalid(format!("format {name:?}: expected pgn, xqf, dhtmlxq or json")))
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (board = None))]
    fn new(py: Python, board: Option<&Board>) -> PyResult<Self> {
        Self::wrap(py, board.map_or_else(Record::default, |board| Record::from(&board.0)))
    }

    /// The moves of the main line.
    #[getter]
    fn moves(&self) -> Vec<Move> {
        self.tree.main_line().map(Move).collect()
    }

    /// The node before the first move. Its comment introduces the game.
    #[getter]
    fn root(this: Py<Self>) -> Node {
        Node { game: this, id: NodeId::ROOT }
    }

    /// The last node of the main line.
    fn end(this: PyRef<Self>) -> Node {
        let id = this.tree.line_after(NodeId::ROOT).last().unwrap_or(NodeId::ROOT);
        Node { game: this.into(), id }
    }

    /// A new board at the start of the game.
    #[pyo3(signature = (rules = "wxf"))]
    fn board(&self, rules: &str) -> PyResult<Board> {
        self.board_at(NodeId::ROOT, rules)
    }

    /// The game as PGN.
    #[pyo3(signature = (notation = "chinese"))]
    fn to_pgn(&self, py: Python, notation: &str) -> PyResult<String> {
        String::from_utf8(self.to_bytes(py, "pgn", notation)?).map_err(invalid)
    }

    /// The game as a "pgn", "xqf", "dhtmlxq" or "json" file. What that cannot hold gets a warning.
    #[pyo3(signature = (format, notation = "chinese"))]
    fn to_bytes(&self, py: Python, format: &str, notation: &str) -> PyResult<Vec<u8>> {
        self.encode(py, self::format(format, notation)?)
    }

    fn __str__(&self, py: Python) -> PyResult<String> {
        self.to_pgn(py, "chinese")
    }

    fn __repr__(&self, py: Python) -> String {
        format!("<Game of {} plies, {}>", self.tree.main_line().count(), self.tags.bind(py))
    }

    fn __eq__(&self, py: Python, other: &Self) -> PyResult<bool> {
        Ok(self.to_record(py)? == other.to_record(py)?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        Ok((py.get_type::<Self>().getattr("_from_json")?, (self.encode(py, Format::Json)?,)))
    }

    #[classmethod]
    fn _from_json(class: &Bound<PyType>, json: &[u8]) -> PyResult<Self> {
        Self::wrap(class.py(), Record::from_bytes(json).map_err(invalid)?)
    }
}

/// A place in a game: its start, or the position after one of its moves.
#[pyclass(module = "chuhe", frozen)]
pub struct Node {
    game: Py<Game>,
    id: NodeId,
}

impl Node {
    fn read<T>(&self, py: Python, read: impl FnOnce(&Record) -> T) -> PyResult<T> {
        Ok(read(&self.game.try_borrow(py)?.tree))
    }

    fn change<T>(&self, py: Python, change: impl FnOnce(&mut Record) -> T) -> PyResult<T> {
        let tree = &mut self.game.try_borrow_mut(py)?.tree;
        if !tree.contains(self.id) {
            return Err(invalid("this move has been deleted from its game"));
        }
        Ok(change(tree))
    }

    fn relative(&self, py: Python, id: NodeId) -> Self {
        Self { game: self.game.clone_ref(py), id }
    }
}

#[pymethods]
impl Node {
    /// The move that leads here; None for the root.
    #[getter(r#move)]
    fn last_move(&self, py: Python) -> PyResult<Option<Move>> {
        self.read(py, |tree| tree.move_at(self.id).map(Move))
    }

    /// The node before; None for the root.
    #[getter]
    fn parent(&self, py: Python) -> PyResult<Option<Self>> {
        self.read(py, |tree| tree.parent(self.id).map(|id| self.relative(py, id)))
    }

    /// The move that continues the line, and then the variations.
    #[getter]
    fn children(&self, py: Python) -> PyResult<Vec<Self>> {
        self.read(py, |tree| tree.children(self.id).map(|id| self.relative(py, id)).collect())
    }

    /// The text after the move.
    #[getter]
    fn comment(&self, py: Python) -> PyResult<String> {
        self.read(py, |tree| tree.comment(self.id).to_owned())
    }

    #[setter]
    fn set_comment(&self, py: Python, text: &str) -> PyResult<()> {
        self.change(py, |tree| tree.set_comment(self.id, text))
    }

    /// PGN's annotation glyphs: 1 is !, 2 ?, 3 !!, 4 ??, 5 !? and 6 ?!.
    #[getter]
    fn glyphs(&self, py: Python) -> PyResult<Vec<u16>> {
        self.read(py, |tree| tree.glyphs(self.id).iter().map(|&glyph| glyph.into()).collect())
    }

    /// Gives the move a glyph.
    fn add_glyph(&self, py: Python, glyph: i128) -> PyResult<()> {
        let glyph = within("glyph", glyph, 1..=u8::MAX)?;
        if self.id == NodeId::ROOT {
            return Err(invalid("the root has no move to take a glyph"));
        }
        self.change(py, |tree| tree.add_glyph(self.id, glyph))
    }

    /// The child that plays a move, added as the last one if it is new.
    fn add(&self, py: Python, r#move: &Bound<PyAny>) -> PyResult<Self> {
        let mv = resolve(&self.read(py, |tree| tree.position(self.id))?, r#move)?;
        Ok(self.relative(py, self.change(py, |tree| tree.add(self.id, mv))?.map_err(invalid)?))
    }

    /// Makes the line through this node the main line.
    fn promote(&self, py: Python) -> PyResult<()> {
        self.change(py, |tree| tree.promote(self.id))
    }

    /// Deletes this move and all that follows it; for the root, every move.
    fn delete(&self, py: Python) -> PyResult<()> {
        self.change(py, |tree| tree.delete(self.id))
    }

    /// A new board with the moves up to here.
    #[pyo3(signature = (rules = "wxf"))]
    fn board(&self, py: Python, rules: &str) -> PyResult<Board> {
        self.game.try_borrow(py)?.board_at(self.id, rules)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.game.is(&other.game) && self.id == other.id
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        Ok(self
            .last_move(py)?
            .map_or("<Node at the start>".into(), |mv| format!("<Node {}>", mv.0)))
    }
}
