//! Finding the games in a text or a web page, and joining their lines into trees.

use std::collections::{BTreeMap, HashMap};

use chuhe_core::board::{Move, Setup, Square};
use html_escape::decode_html_entities;

use super::Field;
use crate::binary::{between, from_top};
use crate::draft::Draft;
use crate::error::Defect;
use crate::{NodeId, slots, tags};

/// How a game and each of its fields open, in lower case.
pub const MARK: &str = "[dhtmlxq";
const CLOSING: &str = "[/dhtmlxq";

pub struct Games {
    text: String,
    /// The same text in lower case, to search in.
    folded: String,
    at: usize,
}

impl Games {
    pub fn new(text: String) -> Self {
        Self { folded: text.to_ascii_lowercase(), text, at: 0 }
    }

    /// The next place from `at` where a bracket starts a text that `fits`.
    fn find_bracket(&self, at: usize, fits: impl Fn(&str) -> bool) -> Option<usize> {
        let mut brackets = self.folded[at..].match_indices('[').map(|(found, _)| at + found);
        brackets.find(|&at| fits(&self.folded[at..]))
    }
}

fn is_mark(text: &str) -> bool {
    text.starts_with(MARK) || text.starts_with(CLOSING)
}

/// The name and the moves of a line as a page's script has it: `[0_2_1]7242[/0_2_1]`.
fn script_line(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?;
    let after = inside.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_');
    let name = &inside[..inside.len() - after.len()];
    let (moves, rest) = after.strip_prefix(']')?.split_once('[')?;
    (name.matches('_').count() == 2 && rest.starts_with('/')).then_some((name, moves))
}

impl Iterator for Games {
    type Item = Result<Draft, Defect>;

    /// Pages put the moves in a script. So loose fields join the game above if that has no moves,
    /// and else the game below.
    fn next(&mut self) -> Option<Self::Item> {
        let (mut fields, mut opened, mut closed) = (Vec::new(), false, false);
        let is_moves = |&(name, value): &(&str, &str)| {
            matches!(Field::named(name), Field::MainLine) && !value.trim().is_empty()
        };
        while let Some(mark) =
            self.find_bracket(self.at, |it| is_mark(it) || script_line(it).is_some())
        {
            let rest = &self.folded[mark..];
            if let Some(line) = script_line(rest) {
                fields.push(line);
                self.at = mark + 1;
                continue;
            }
            if rest.starts_with("[dhtmlxq]")
                && std::mem::replace(&mut opened, true)
                && !fields.is_empty()
            {
                break;
            }
            self.at = mark + MARK.len();
            closed |= rest.starts_with("[/dhtmlxq]");
            if rest.starts_with("[/dhtmlxq]") && fields.iter().any(is_moves) {
                break;
            }
            let Some(named) = self.text[self.at..].strip_prefix('_') else { continue };
            let after = named.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
            let Some(value) = after.strip_prefix(']') else { continue };
            let start = self.text.len() - value.len();
            let Some(end) = self.find_bracket(start, is_mark) else {
                self.at = self.text.len();
                return Some(Err(Defect::Truncated("a field")));
            };
            let field = (&named[..named.len() - after.len()], &self.text[start..end]);
            // A script's lines may stand inside the field for the main line.
            let holds_lines = is_moves(&field) && script_line(field.1.trim_start()).is_some();
            self.at = if holds_lines { start } else { end };
            fields.extend((!holds_lines).then_some(field));
        }
        let is_last = self.find_bracket(self.at, |it| it.starts_with("[dhtmlxq]")).is_none();
        let is_cut = opened && !closed && is_last;
        (!fields.is_empty()).then(|| {
            if is_cut {
                Err(Defect::Truncated("a game, before [/DhtmlXQ]"))
            } else {
                read_game(&fields)
            }
        })
    }
}

/// The ply of a line's first move, from 1, and its nodes.
struct Line(usize, Vec<NodeId>);

fn read_game(fields: &[(&str, &str)]) -> Result<Draft, Defect> {
    let mut draft = Draft::new();
    draft.setup = Some(Setup::from(draft.record.start()));
    let (mut main_line, mut variations, mut comments) = ("", BTreeMap::new(), Vec::new());
    for &(name, value) in fields.iter().filter(|(_, value)| !value.trim().is_empty()) {
        match Field::named(name) {
            Field::Board if draft.side_is_stated => {}
            Field::Board => draft.setup = Some(read_board(&digits(value))?),
            Field::Fen => draft.field("FEN", &plain(value))?,
            Field::MainLine => main_line = value,
            Field::Variation { parent, ply, number } => {
                variations.insert((parent, number), (ply, value));
            }
            Field::Comment { line, ply } => comments.push((line, ply, value)),
            Field::Display => {}
            Field::Tag => draft.field(tags::known_name(name).unwrap_or(name), &plain(value))?,
        }
    }
    let lines = read_lines(&mut draft, main_line, variations)?;
    for (line, ply, text) in comments {
        // A comment beyond the end of its line is still worth keeping.
        let node = lines.get(&line).filter(|_| ply > 0).and_then(|Line(first, nodes)| {
            nodes.get(ply.saturating_sub(*first)).or(nodes.last()).copied()
        });
        draft.record.add_comment(node.unwrap_or(NodeId::ROOT), &plain(text));
    }
    Ok(draft)
}

/// Variations come in any order, keyed by their parent's number and their own.
fn read_lines(
    draft: &mut Draft,
    main_line: &str,
    mut variations: BTreeMap<(usize, usize), (usize, &str)>,
) -> Result<HashMap<usize, Line>, Defect> {
    let mut lines = HashMap::from([(0, Line(1, read_line(draft, NodeId::ROOT, main_line)?))]);
    let mut parents = vec![0];
    while let Some(parent) = parents.pop() {
        let children = (parent, 0)..=(parent, usize::MAX);
        for ((_, number), (ply, moves)) in variations.extract_if(children, |_, _| true) {
            let fork = fork(draft, &lines[&parent], ply).ok_or_else(|| {
                Defect::malformed(format!(
                    "variation {number} replaces ply {ply}, which line {parent} lacks"
                ))
            })?;
            lines.insert(number, Line(ply, read_line(draft, fork, moves)?));
            parents.push(number);
        }
    }
    match variations.into_keys().next() {
        Some((parent, number)) => Err(Defect::malformed(format!(
            "variation {number} branches from line {parent}, which is missing"
        ))),
        None => Ok(lines),
    }
}

/// The node before ply `ply` on the way through a line.
fn fork(draft: &Draft, Line(first, nodes): &Line, ply: usize) -> Option<NodeId> {
    match ply.checked_sub(*first) {
        _ if ply == 1 => Some(NodeId::ROOT),
        Some(ahead @ 1..) => nodes.get(ahead - 1).copied(),
        _ => std::iter::successors(nodes.first().copied(), |&node| draft.record.parent(node))
            .nth(first - ply + 1),
    }
}

fn read_line(draft: &mut Draft, mut last: NodeId, text: &str) -> Result<Vec<NodeId>, Defect> {
    let add = |code: &[u8]| {
        last = match read_move(code) {
            None => draft.add_text(last, None, &String::from_utf8_lossy(code), 0)?,
            mv => draft.add_move(last, mv)?,
        };
        Ok(last)
    };
    digits(text).chunks(4).map(add).collect()
}

/// A value without the spaces and markup that pages break long lines with.
fn digits(value: &str) -> Vec<u8> {
    let outside_tags = value.split('<').map(|part| part.rsplit('>').next().unwrap_or_default());
    let text = outside_tags.collect::<String>();
    decode_html_entities(&text).split_whitespace().flat_map(str::bytes).collect()
}

fn read_point(code: &[u8]) -> Option<Square> {
    let &[column, row] = code else { return None };
    from_top(column.wrapping_sub(b'0'), row.wrapping_sub(b'0'))
}

/// Four digits, such as `7747` for h2e2.
pub fn read_move(code: &[u8]) -> Option<Move> {
    let (from, to) = code.split_at_checked(2)?;
    between(read_point(from), read_point(to))
}

fn read_board(digits: &[u8]) -> Result<Setup, Defect> {
    if digits.len() != 64 || !digits.iter().all(u8::is_ascii_digit) {
        return Err(Defect::malformed("bad starting position: binit is not 64 digits"));
    }
    slots::to_setup(digits.chunks(2).map(read_point))
}

fn plain(value: &str) -> String {
    let breaks = ["||", "<br>", "<br/>", "<br />", "<BR>"];
    let text = breaks.iter().fold(value.to_owned(), |text, mark| text.replace(mark, "\n"));
    decode_html_entities(&text).into_owned()
}
