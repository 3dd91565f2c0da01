//! Our JSON: a line a game. The tree is a flat list, so that no depth troubles a JSON parser.

use std::collections::HashMap;
use std::io::{BufRead, Read};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::encoding::BOM;
use super::error::Defect;
use super::{NodeId, Record, limits};
use crate::board::Move;

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Game {
    version: u32,
    tags: IndexMap<String, String>,
    start_fen: String,
    moves: Vec<String>,
    final_fen: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    tree: Vec<Node>,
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
        });
    }
    let start_fen = record.start_setup().to_string();
    let last = record.line_after(NodeId::ROOT).last();
    let game = Game {
        version: VERSION,
        tags: record.tags.iter().cloned().collect(),
        moves: record.main_line().map(|mv| mv.to_string()).collect(),
        final_fen: last.map_or_else(|| start_fen.clone(), |last| record.position(last).to_string()),
        start_fen,
        comment: record.comment(NodeId::ROOT).to_owned(),
        tree,
    };
    let mut line = serde_json::to_vec(&game).expect("the keys are strings");
    line.push(b'\n');
    line
}

pub fn read(input: impl BufRead) -> impl Iterator<Item = Result<Draft, Defect>> {
    let mut input = Some(input);
    std::iter::from_fn(move || match next_object(input.as_mut()?) {
        Ok(text) => (!text.is_empty()).then(|| read_game(&text)),
        Err(defect) => {
            input = None;
            Some(Err(defect))
        }
    })
}

/// One line, or the lines of an indented object. Empty at the end of the input.
fn next_object(input: &mut impl BufRead) -> Result<Vec<u8>, Defect> {
    let (mut text, mut is_indented) = (Vec::new(), false);
    let mut input = input.take(limits::LINE.most as u64 + 1);
    loop {
        let start = text.len();
        if input.read_until(b'\n', &mut text)? == 0 {
            return Ok(text);
        }
        limits::LINE.check(text.len())?;
        if start == 0 && text.starts_with(BOM) {
            text.drain(..BOM.len());
        }
        match text[start..].trim_ascii_end() {
            [] => text.truncate(start),
            b"{" if start == 0 => is_indented = true,
            line if !is_indented || line == b"}" => return Ok(text),
            _ => {}
        }
    }
}

fn read_game(line: &[u8]) -> Result<Draft, Defect> {
    let mut game: Game = serde_json::from_slice(line)
        .map_err(|error| Defect::malformed(format!("bad JSON: {error}")))?;
    if game.version > VERSION {
        return Err(Defect::malformed(format!("JSON version {} is unknown", game.version)));
    }
    if game.tree.is_empty() {
        let node = |(i, mv): (usize, _)| Node { mv, parent: i.checked_sub(1), ..Node::default() };
        game.tree = game.moves.into_iter().enumerate().map(node).collect();
    }
    let mut draft = Draft::new();
    game.tags.iter().try_for_each(|(name, value)| draft.tag(name, value))?;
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
