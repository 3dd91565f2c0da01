//! A position with its history.

use chuhe_core::board::perft::{MAX_DEPTH, Perft};
use chuhe_core::words::Language;
use chuhe_core::{Game, Move, Notation, Piece, Position, Rules};
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::files;
use crate::values::{self, Result, iccs, invalid, parse, parse_or, text, within};

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
struct Options {
    rules: Option<String>,
    move_limit: Option<f64>,
}

/// A position and the moves that led to it. It takes moves in any notation, and gives them in ICCS.
#[wasm_bindgen]
pub struct Board(Game);

impl Board {
    pub fn game(&self) -> &Game {
        &self.0
    }

    pub fn resolve(&self, text: &str) -> Result<Move> {
        self.0.position().parse_move(text).map_err(|error| invalid(format!("{text:?}: {error}")))
    }
}

#[wasm_bindgen]
impl Board {
    /// The default is the usual start.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "string")] fen: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "BoardOptions")] options: JsValue,
    ) -> Result<Self> {
        let (options, mut rules): (Options, _) = (values::options(&options)?, Rules::default());
        if let Some(name) = options.rules {
            rules.set = parse("rules", &name)?;
        }
        if let Some(plies) = options.move_limit {
            rules.move_limit = within("moveLimit", plies, 0..=u16::MAX.into())? as u16;
        }
        Ok(Self(Game::new(parse_or("FEN", &fen, Position::default())?, rules)))
    }

    /// The position as FEN.
    pub fn fen(&self) -> String {
        self.0.position().to_string()
    }

    /// The side to move.
    #[wasm_bindgen(unchecked_return_type = "Side")]
    pub fn turn(&self) -> String {
        self.0.position().turn().name().to_owned()
    }

    /// The legal moves, even if a repetition or the move limit has ended the game.
    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Vec<String> {
        iccs(&self.0.position().legal_moves())
    }

    /// The moves played so far.
    pub fn history(&self) -> Vec<String> {
        self.0.moves().map(|mv| mv.to_string()).collect()
    }

    /// The FEN letter of the piece on a point such as "e0", in upper case for Red.
    #[wasm_bindgen(js_name = pieceAt)]
    pub fn piece_at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "string")] square: JsValue,
    ) -> Result<Option<char>> {
        let square = parse("square", &text("square", &square)?)?;
        Ok(self.0.position().piece_at(square).map(Piece::letter))
    }

    /// Whether the side to move is in check.
    #[wasm_bindgen(js_name = isCheck)]
    pub fn is_check(&self) -> bool {
        self.0.position().in_check()
    }

    /// Whether there is an outcome.
    #[wasm_bindgen(js_name = isGameOver)]
    pub fn is_game_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// A legal move in a notation, by default the Chinese one.
    #[wasm_bindgen(js_name = writeMove)]
    pub fn write_move(
        &self,
        #[wasm_bindgen(js_name = "move", unchecked_param_type = "string")] written: JsValue,
        #[wasm_bindgen(unchecked_optional_param_type = "Notation")] notation: JsValue,
    ) -> Result<String> {
        let mv = self.resolve(&text("move", &written)?)?;
        Ok(parse_or("notation", &notation, Notation::default())?.write(self.0.position(), mv))
    }

    /// Plays a move and returns it, or throws an error that says why it cannot be played.
    pub fn push(
        &mut self,
        #[wasm_bindgen(js_name = "move", unchecked_param_type = "string")] written: JsValue,
    ) -> Result<String> {
        let mv = self.resolve(&text("move", &written)?)?;
        self.0.history.push(mv);
        Ok(mv.to_string())
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn pop(&mut self) -> Option<String> {
        self.0.undo().map(|mv| mv.to_string())
    }

    /// How this position ends the game, if it does.
    #[wasm_bindgen(unchecked_return_type = "Outcome | null")]
    pub fn outcome(
        &self,
        #[wasm_bindgen(unchecked_optional_param_type = "'en' | 'zh'")] language: JsValue,
    ) -> Result<JsValue> {
        let language = parse_or("language", &language, Language::English)?;
        let Some(outcome) = self.0.outcome() else { return Ok(JsValue::NULL) };
        values::write(&json!({
            "result": outcome.result(),
            "winner": outcome.winner.map(|side| side.name()),
            "reason": outcome.reason.to_string(),
            "explanation": chuhe_play::explain_outcome(&self.0, language),
        }))
    }

    /// How many sequences of this many legal moves start here.
    pub fn perft(&self, depth: f64) -> Result<f64> {
        let depth = within("depth", depth, 0..=MAX_DEPTH)?;
        Ok(Perft::default().count(self.0.position(), depth) as f64)
    }

    /// A board of its own with the same history.
    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// The moves played, and any result, as a game to write.
    #[wasm_bindgen(js_name = toGame, unchecked_return_type = "Game")]
    pub fn to_game(&self) -> Result<JsValue> {
        values::write(&files::to_value(&(&self.0).into()))
    }

    /// A picture of the position with the last move, and Red at the bottom unless it is flipped.
    pub fn svg(&self, flipped: Option<bool>) -> String {
        self.0.position().picture(self.0.moves().next_back(), flipped == Some(true))
    }

    /// The position in letters.
    #[wasm_bindgen(js_name = toString)]
    pub fn diagram(&self) -> String {
        self.0.position().diagram(0)
    }
}
