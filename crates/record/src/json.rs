//! Our JSON: a line a game. The tree is a flat list, so that no depth troubles a JSON parser.

use std::collections::HashMap;
use std::io::{BufRead, Read};

use chuhe_core::board::Move;
use indexmap::IndexMap;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::draft::Draft;
use super::encoding::BOM;
use super::error::Defect;
use super::{NodeId, Record, limits};

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Game {
    version: u32,
    /// Other programs may have put numbers here.
    tags: IndexMap<String, Value>,
    start_fen: String,
    moves: Vec<String>,
    final_fen: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    tree: Vec<Node>,
    #[serde(flatten, skip_serializing)]
    unknown: HashMap<String, IgnoredAny>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Node {
    #[serde(rename = "move")]
    mv: String,
    /// An earlier index in the list, or none for a first move.
    parent: Option<usize>,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<u8>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    illegal: bool,
    #[serde(flatten, skip_serializing)]
    unknown: HashMap<String, IgnoredAny>,
}

pub fn is_json(head: &[u8]) -> bool {
    let first_key = head.iter().position(|byte| !b"[{ \t\r\n".contains(byte));
    first_key.is_some_and(|at| at > 0 && head[at] == b'"')
        && memchr::memmem::find(head, b"\"start_fen\"").is_some()
}

pub fn write(record: &Record) -> Vec<u8> {
    let (mut tree, mut indices) = (Vec::new(), HashMap::new());
    for node in record.stored_nodes() {
        let (Some(mv), Some(parent)) = (record.move_at(node), record.parent(node)) else {
            continue;
        };
        indices.insert(node, tree.len());
        tree.push(Node {
            mv: mv.to_string(),
            parent: indices.get(&parent).copied(),
            comment: record.comment(node).to_owned(),
            glyphs: record.glyphs(node).to_vec(),
            illegal: record.is_illegal(node),
            unknown: HashMap::new(),
        });
    }
    let start_fen = record.start_setup().to_string();
    let last = record.line_after(NodeId::ROOT).last();
    let game = Game {
        version: VERSION,
        tags: record.tags().map(|(name, value)| (name.into(), value.into())).collect(),
        moves: record.main_line().map(|mv| mv.to_string()).collect(),
        final_fen: last.map_or_else(|| start_fen.clone(), |last| record.position(last).to_string()),
        start_fen,
        comment: record.comment(NodeId::ROOT).to_owned(),
        tree,
        unknown: HashMap::new(),
    };
    let mut line = serde_json::to_vec(&game).expect("the keys are strings");
    line.push(b'\n');
    line
}

pub fn read(mut input: impl BufRead) -> impl Iterator<Item = Result<Draft, Defect>> {
    let mut has_failed = false;
    let pieces = std::iter::from_fn(move || {
        let piece = (!has_failed).then(|| next_piece(&mut input))?;
        has_failed = piece.is_err();
        piece.map(|piece| Some(piece).filter(|piece| !piece.is_empty())).transpose()
    });
    pieces
        .flat_map(|piece| match piece {
            Ok(text) => parse(&text),
            Err(defect) => vec![Err(defect)],
        })
        .map(|game| read_game(game?))
}

/// The lines up to the next that opens an object at the margin, so that a bad game spares those
/// after it. An array takes the rest of the file. Empty at the end of the input.
fn next_piece(input: &mut impl BufRead) -> Result<Vec<u8>, Defect> {
    let (mut text, mut input) = (Vec::new(), input.take(limits::FILE.most as u64 + 1));
    let mut opener = None;
    while input.read_until(b'\n', &mut text)? > 0 {
        limits::FILE.check(text.len())?;
        if opener.is_none() {
            text = text.strip_prefix(BOM).unwrap_or(&text).trim_ascii_start().to_vec();
            opener = text.first().copied();
        }
        if opener == Some(b'{') && matches!(input.fill_buf()?, [b'{' | b'[', ..]) {
            break;
        }
    }
    Ok(text)
}

fn parse(text: &[u8]) -> Vec<Result<Game, Defect>> {
    let values = serde_json::Deserializer::from_slice(text);
    let bad = |error| Defect::malformed(format!("bad JSON: {error}"));
    if !text.starts_with(b"[") {
        return values.into_iter().map(|game| game.map_err(bad)).collect();
    }
    let games = values.into_iter().flat_map(|array: Result<Vec<Game>, _>| match array {
        Ok(games) => games.into_iter().map(Ok).collect(),
        Err(error) => vec![Err(bad(error))],
    });
    games.collect()
}

fn main_line(tree: &[Node]) -> impl Iterator<Item = &String> {
    let mut last = None;
    let line = tree.iter().enumerate().filter(move |&(index, node)| {
        let continues = node.parent == last;
        last = if continues { Some(index) } else { last };
        continues
    });
    line.take_while(|(_, node)| !node.illegal).map(|(_, node)| &node.mv)
}

fn read_game(mut game: Game) -> Result<Draft, Defect> {
    if game.version > VERSION {
        return Err(Defect::malformed(format!("JSON version {} is unknown", game.version)));
    }
    if game.tree.is_empty() {
        let node = |(i, mv): (usize, _)| Node { mv, parent: i.checked_sub(1), ..Node::default() };
        game.tree = game.moves.into_iter().enumerate().map(node).collect();
    } else if !game.moves.is_empty() && !main_line(&game.tree).eq(&game.moves) {
        return Err(Defect::malformed("its moves and its tree disagree; delete one of the two"));
    }
    let mut draft = Draft::new();
    for (name, value) in game.tags.iter().filter(|(_, value)| !value.is_null()) {
        draft.tag(name, &value.as_str().map_or_else(|| value.to_string(), String::from))?;
    }
    if let Some(key) =
        game.tree.iter().flat_map(|node| node.unknown.keys()).chain(game.unknown.keys()).min()
    {
        draft.record.note_loss(&format!("the key {key:?} is unknown, and is not kept"));
    }
    draft.tag("FEN", &game.start_fen)?;
    draft.record.set_comment(NodeId::ROOT, &game.comment);
    let mut nodes = Vec::new();
    for node in game.tree {
        let parent = node.parent.map_or(Some(NodeId::ROOT), |index| nodes.get(index).copied());
        let parent = parent.ok_or_else(|| Defect::malformed("a move comes before its parent"))?;
        let written = node.mv.parse::<Move>().ok().map(Into::into);
        let id = draft.add_text(parent, written, &node.mv, 0)?;
        draft.record.set_comment(id, &node.comment);
        node.glyphs.iter().for_each(|&glyph| draft.record.add_glyph(id, glyph));
        nodes.push(id);
    }
    Ok(draft)
}
