//! A position with its history.

use chuhe_core::board::perft::{MAX_DEPTH, Perft};
use chuhe_core::words::Language;
use chuhe_core::{Game, Piece, Position};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::arguments::{self, invalid, parsed, within};
use crate::moves::{Move, resolve, wrap};
use crate::{long_call, result};

type Pickled<'py> = (Bound<'py, PyType>, (String, String, u16), Vec<String>);

/// A position and the moves that led to it.
///
/// `fen` is the start, by default the usual one. `rules` judge repetitions: "wxf", "computer" or
/// "chinese". `move_limit` plies without a capture draw the game; 0 is no limit.
#[pyclass(module = "chuhe")]
pub struct Board(pub Game);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (fen = None, rules = "wxf", move_limit = 120))]
    fn new(fen: Option<&str>, rules: &str, move_limit: i128) -> PyResult<Self> {
        let start = fen.map_or_else(|| Ok(Position::default()), |fen| parsed("FEN", fen))?;
        let move_limit = within("move_limit", move_limit, 0..=u16::MAX)?;
        Ok(Self(Game::new(start, arguments::rules(rules)?.with_move_limit(move_limit))))
    }

    /// The side to move: "red" or "black".
    #[getter]
    fn turn(&self) -> &'static str {
        self.0.position().turn().name()
    }

    /// The rules that judge repetitions.
    #[getter]
    fn rules(&self) -> String {
        self.0.rules().set.to_string()
    }

    /// The legal moves, even if a repetition or the move limit has ended the game.
    #[getter]
    fn legal_moves(&self) -> Vec<Move> {
        wrap(&self.0.position().legal_moves())
    }

    /// The moves played so far.
    #[getter]
    fn move_stack(&self) -> Vec<Move> {
        self.0.moves().map(Move).collect()
    }

    /// A 64-bit hash of the placement and the side to move.
    #[getter]
    fn key(&self) -> u64 {
        self.0.position().key().0
    }

    /// The position as FEN.
    fn fen(&self) -> String {
        self.0.position().to_string()
    }

    /// The FEN letter of the piece on a point such as "e0", in upper case for Red, or None.
    fn piece_at(&self, square: &str) -> PyResult<Option<char>> {
        Ok(self.0.position().piece_at(parsed("square", square)?).map(Piece::letter))
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        self.0.position().in_check()
    }

    /// Whether a `Move`, or text in any notation, names a legal move.
    fn is_legal(&self, r#move: &Bound<PyAny>) -> PyResult<bool> {
        match resolve(self.0.position(), r#move) {
            Err(error) if error.is_instance_of::<PyValueError>(r#move.py()) => Ok(false),
            found => found.map(|_| true),
        }
    }

    /// Whether a legal move takes a piece.
    fn is_capture(&self, r#move: &Bound<PyAny>) -> PyResult<bool> {
        Ok(self.0.position().is_capture(resolve(self.0.position(), r#move)?))
    }

    /// Whether there is an `outcome`.
    fn is_game_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// The legal move that text in any notation names. ValueError says why there is none.
    fn parse_move(&self, r#move: &Bound<PyAny>) -> PyResult<Move> {
        resolve(self.0.position(), r#move).map(Move)
    }

    /// A legal move in "chinese", "traditional", "wxf" or "iccs" notation.
    #[pyo3(signature = (r#move, notation = "chinese"))]
    fn write_move(&self, r#move: &Bound<PyAny>, notation: &str) -> PyResult<String> {
        let notation: chuhe_core::Notation = parsed("notation", notation)?;
        Ok(notation.write(self.0.position(), resolve(self.0.position(), r#move)?))
    }

    /// Plays a move, and returns it. ValueError says why it cannot be played.
    ///
    /// A repetition or the move limit stops no move, so ask for the `outcome` after each.
    fn push(&mut self, r#move: &Bound<PyAny>) -> PyResult<Move> {
        let mv = resolve(self.0.position(), r#move)?;
        self.0.history.push(mv);
        Ok(Move(mv))
    }

    /// Takes back the last move, and returns it. IndexError if there is none.
    fn pop(&mut self) -> PyResult<Move> {
        self.0.undo().map(Move).ok_or_else(|| PyIndexError::new_err("no move has been played"))
    }

    /// How this position ends the game, or None. The explanation is in "en" or "zh".
    #[pyo3(signature = (language = "en"))]
    fn outcome<'py>(&self, py: Python<'py>, language: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let language: Language = parsed("language", language)?;
        let Some(outcome) = self.0.outcome() else { return Ok(None) };
        let (winner, reason) = (outcome.winner.map(|side| side.name()), outcome.reason.to_string());
        let explanation = chuhe_play::explain_outcome(&self.0, language);
        result(py, "Outcome", (outcome.result(), winner, reason, explanation)).map(Some)
    }

    /// How many sequences of `depth` legal moves start here.
    fn perft(this: &Bound<Self>, depth: i128) -> PyResult<u64> {
        let depth = within("depth", depth, 0..=MAX_DEPTH)?;
        let position = this.try_borrow()?.0.position().clone();
        long_call::run(this.py(), |control| {
            let cancelled = || control.is_stopped();
            let perft = Perft { cancelled: Some(&cancelled), ..Perft::default() };
            perft.count(&position, depth)
        })
    }

    /// A board of its own with the same history.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// A picture of the position with the last move, and Red at the bottom unless `flipped`.
    #[pyo3(signature = (flipped = false))]
    fn svg(&self, flipped: bool) -> String {
        self.0.position().picture(self.0.moves().next_back(), flipped)
    }

    fn _repr_svg_(&self) -> String {
        self.svg(false)
    }

    /// Boards are equal if their positions are, whatever led there.
    fn __eq__(&self, other: &Self) -> bool {
        self.0.position() == other.0.position()
    }

    fn __str__(&self) -> String {
        self.0.position().diagram(0)
    }

    fn __repr__(&self) -> String {
        format!("Board('{}')", self.0.position())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickled<'py> {
        let arguments = (self.0.start().to_string(), self.rules(), self.0.rules().move_limit);
        (py.get_type::<Self>(), arguments, self.0.moves().map(|mv| mv.to_string()).collect())
    }

    fn __setstate__(&mut self, moves: Vec<String>) -> PyResult<()> {
        moves.iter().try_for_each(|text| self.0.play(parsed("move", text)?).map_err(invalid))
    }
}
