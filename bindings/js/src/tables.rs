//! Endgame tables.

use std::sync::Arc;

use chuhe_engine::Probe;
use js_sys::Array;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::values::{self, Result, invalid};

/// Endgame tables, from the contents of the files that `chuhe tables build` makes.
#[wasm_bindgen]
pub struct Tables(pub(crate) Arc<chuhe_engine::Tables>);

#[wasm_bindgen]
impl Tables {
    /// An ending needs the files of all that it can turn into. A damaged one throws.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "(Uint8Array | ArrayBuffer)[]")] files: JsValue,
    ) -> Result<Self> {
        let contents = files
            .dyn_ref::<Array>()
            .and_then(|files| files.iter().map(|it| values::bytes(&it)).collect());
        let contents: Vec<_> =
            contents.ok_or_else(|| invalid("tables must be an array of bytes for each file"))?;
        let tables = chuhe_engine::Tables::from_bytes(contents);
        tables
            .map(|it| Self(it.into()))
            .map_err(|(index, error)| invalid(format!("file {index}: {error}")))
    }

    /// The result of best play, and of each move. Null unless the tables have the position.
    #[wasm_bindgen(unchecked_return_type = "Probe | null")]
    pub fn probe(&self, board: &Board) -> Result<JsValue> {
        let (position, limit) = (board.game().position(), board.game().rules().move_limit);
        let counted = board.game().history.now().counted_plies();
        let describe = |probe: Probe| {
            json!({
                "result": probe.result().to_string(),
                "plies": probe.plies(),
                "spoiled": probe.is_spoiled(counted, limit),
            })
        };
        let entry = |(mv, probe): (chuhe_core::Move, _)| {
            let mut entry = describe(probe);
            entry["move"] = mv.to_string().into();
            entry
        };
        let found = self.0.probe(position).map(describe).and_then(|mut own| {
            own["moves"] = self.0.moves(position, counted, limit)?.into_iter().map(entry).collect();
            Some(own)
        });
        values::write(&found.unwrap_or_default())
    }
}
