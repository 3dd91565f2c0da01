//! Game files in and out. A game is chuhe's JSON, with its keys spelled as JavaScript does.

use chuhe_core::Notation;
use chuhe_core::board::START_FEN;
use chuhe_record::{Format, ReadError, Reader, Record};
use encoding_rs::UTF_8;
use js_sys::{Array, Function, Reflect, Uint8Array};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::values::{self, Result, invalid, parse_or, text};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all(serialize = "snake_case", deserialize = "camelCase"))]
#[serde(expecting = "a game")]
struct Given {
    #[serde(skip_deserializing, default = "version")]
    version: u32,
    #[serde(default)]
    tags: serde_json::Map<String, Value>,
    #[serde(default = "usual_start")]
    start_fen: String,
    #[serde(default)]
    moves: Vec<String>,
    #[serde(default)]
    comment: String,
    #[serde(default)]
    tree: Vec<Value>,
}

fn version() -> u32 {
    1
}

fn usual_start() -> String {
    START_FEN.to_owned()
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct ReadOptions {
    encoding: Option<String>,
}

pub fn to_value(record: &Record) -> Value {
    let json = record.to_bytes(Format::Json).0;
    let mut json: Value = serde_json::from_slice(&json).expect("our own JSON reads");
    let mut game = json!({});
    for (key, ours) in [
        ("tags", "tags"),
        ("startFen", "start_fen"),
        ("moves", "moves"),
        ("comment", "comment"),
        ("tree", "tree"),
    ] {
        if let Some(value) = json.get_mut(ours) {
            game[key] = value.take();
        }
    }
    game
}

/// The games of a PGN, text, XQF, DhtmlXQ, CBR, CBL, CBF or JSON file, or of pasted moves.
///
/// A faulty game throws an error, unless there is an `onProblem`.
#[wasm_bindgen(js_name = readGames, unchecked_return_type = "Game[]")]
pub fn read_games(
    #[wasm_bindgen(unchecked_param_type = "string | Uint8Array | ArrayBuffer")] data: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "ReadOptions")] options: JsValue,
) -> Result<Array> {
    let ReadOptions { encoding } = values::options(&options)?;
    let listener =
        Reflect::get(&options, &"onProblem".into()).and_then(JsCast::dyn_into::<Function>);
    let tell = |message: &str| {
        listener.as_ref().map_or(Ok(()), |it| it.call1(&options, &message.into()).map(drop))
    };
    let unknown = |name| invalid(format!("encoding {name:?} is unknown; try gbk, big5 or utf-8"));
    let named =
        encoding.map(|name| chuhe_record::encoding_named(&name).ok_or_else(|| unknown(name)));
    let (bytes, encoding) = match (data.as_string(), values::bytes(&data)) {
        (Some(text), _) => (text.into_bytes(), Some(UTF_8)),
        (_, Some(bytes)) => (bytes, named.transpose()?),
        _ => return Err(invalid("data must be a string, a Uint8Array or an ArrayBuffer")),
    };
    let games = Array::new();
    for read in Reader::with_encoding(&bytes[..], encoding) {
        match &read {
            Err(error) if listener.is_err() || error.game().is_none() => {
                return Err(invalid(error));
            }
            Err(error) => tell(&error.to_string())?,
            Ok(_) => {}
        }
        if let Some(record) = read.map_or_else(ReadError::salvage, Some) {
            record.warnings.iter().try_for_each(|warning| tell(warning))?;
            games.push(&values::write(&to_value(&record))?);
        }
    }
    Ok(games)
}

/// The games as a file, and a sentence for each thing that its format could not hold.
///
/// A game needs only `moves` or `tree`. If it has both, they must agree.
#[wasm_bindgen(js_name = writeGames, unchecked_return_type = "{ bytes: Uint8Array; losses: string[] }")]
pub fn write_games(
    #[wasm_bindgen(unchecked_param_type = "Partial<Game>[]")] games: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Format")] format: JsValue,
    #[wasm_bindgen(unchecked_optional_param_type = "Notation")] notation: JsValue,
) -> Result<JsValue> {
    let (games, name): (Vec<Given>, _) = (values::read("games", &games)?, text("format", &format)?);
    let format = Format::named(&name, parse_or("notation", &notation, Notation::default())?)
        .ok_or_else(|| invalid(format!("format {name:?}: expected pgn, xqf, dhtmlxq or json")))?;
    if format == Format::Xqf && games.len() != 1 {
        return Err(invalid(format!("an XQF file holds one game, not {}", games.len())));
    }
    let (mut bytes, mut losses) = (Vec::new(), Vec::new());
    // An empty list would read as a file without a game.
    let json = (!games.is_empty()).then(|| serde_json::to_vec(&games).expect("keys are strings"));
    for record in json.iter().flat_map(|json| Reader::new(&json[..])) {
        let record = record.map_err(invalid)?;
        let (file, lost) = record.to_bytes(format);
        bytes.extend(file);
        losses.extend(record.warnings.into_iter().chain(lost));
    }
    let written = values::write(&json!({ "losses": losses }))?;
    Reflect::set(&written, &"bytes".into(), &Uint8Array::from(&bytes[..]))?;
    Ok(written)
}
