//! Writing PGN: a line for each move pair of the main line, with variations and comments in place.

use std::fmt::Write;

use chuhe_core::board::{Color, Position};
use chuhe_core::notation::Notation;

use super::text::is_name_char;
use super::{Losses, NodeId, Record, tags};

pub fn write(record: &Record, notation: Notation, losses: &mut Losses) -> String {
    let mut writer = Writer { record, notation, losses, text: String::new(), needs_number: true };
    writer.tags();
    writer.comment(NodeId::ROOT);
    writer.moves();
    writer.separate('\n');
    writer.text + record.result() + "\n\n"
}

struct Writer<'a> {
    record: &'a Record,
    notation: Notation,
    losses: &'a mut Losses,
    text: String,
    /// Whether something has come between Red's move and Black's.
    needs_number: bool,
}

/// What is left to write, with the position before the node's move.
enum Task {
    /// A move, the alternatives to it, and the rest of its line.
    Line(NodeId, Position),
    /// This alternative and the later ones, each in brackets.
    Alternatives(NodeId, Position),
    Close,
}

impl Writer<'_> {
    fn tags(&mut self) {
        let record = self.record;
        self.tag("Game", record.tag("Game").unwrap_or("Chinese Chess"));
        for (name, value) in record.tags() {
            if !tags::is_structural(name, value) && !name.eq_ignore_ascii_case("Game") {
                self.tag(name, value);
            }
        }
        if !record.has_usual_start() {
            self.tag("FEN", &record.start_setup().to_string());
        }
        match self.notation {
            Notation::Iccs => self.tag("Format", "ICCS"),
            Notation::Wxf => self.tag("Format", "WXF"),
            _ => self.tag("Format", "Chinese"),
        }
        self.text.push('\n');
    }

    fn tag(&mut self, name: &str, value: &str) {
        if value.contains(['\n', '\r']) {
            self.losses.note("PGN cannot hold a line break in a tag; it became a space");
        }
        let name =
            if name.is_empty() { "_".into() } else { name.replace(|c| !is_name_char(c), "_") };
        let value = value.replace('\\', r"\\").replace('"', "\\\"").replace(['\n', '\r'], " ");
        self.text.extend(["[", &name, " \"", &value, "\"]\n"]);
    }

    fn moves(&mut self) {
        let record = self.record;
        let line_after = |node, position| Some(Task::Line(record.continuation(node)?, position));
        let mut tasks = Vec::from_iter(line_after(NodeId::ROOT, record.start().clone()));
        let mut depth = 0;
        while let Some(task) = tasks.pop() {
            match task {
                Task::Line(node, before) => {
                    let after = self.write_move(node, &before, depth == 0);
                    tasks.extend(line_after(node, after));
                    tasks.extend(record.alternative(node).map(|n| Task::Alternatives(n, before)));
                }
                Task::Alternatives(node, before) => {
                    self.separate(' ');
                    self.text.push('(');
                    (depth, self.needs_number) = (depth + 1, true);
                    let after = self.write_move(node, &before, false);
                    tasks.extend(record.alternative(node).map(|n| Task::Alternatives(n, before)));
                    tasks.push(Task::Close);
                    tasks.extend(line_after(node, after));
                }
                Task::Close => {
                    self.text.push(')');
                    (depth, self.needs_number) = (depth - 1, true);
                }
            }
        }
    }

    /// Returns the position after the move.
    fn write_move(&mut self, node: NodeId, position: &Position, is_main: bool) -> Position {
        let mv = self.record.move_at(node).expect("only the root has no move");
        let is_red = position.turn() == Color::Red;
        if std::mem::take(&mut self.needs_number) || is_red {
            self.separate(if is_main { '\n' } else { ' ' });
            let dots = if is_red { "." } else { "..." };
            let _ = write!(self.text, "{}{dots}", position.move_number());
        }
        self.text.push(' ');
        self.notation.append_for_file(position, mv, &mut self.text);
        for glyph in self.record.glyphs(node) {
            let _ = write!(self.text, " ${glyph}");
        }
        self.comment(node);
        position.after(mv)
    }

    fn comment(&mut self, node: NodeId) {
        let comment = self.record.comment(node);
        if comment.is_empty() {
            return;
        }
        if comment.contains(['{', '}']) {
            self.losses.note("PGN cannot hold braces in a comment; they became full-width ones");
        }
        self.separate(' ');
        self.text.extend(["{", &comment.replace('{', "｛").replace('}', "｝"), "}"]);
        self.needs_number = true;
    }

    fn separate(&mut self, space: char) {
        if !self.text.ends_with(['\n', '(']) {
            self.text.push(space);
        }
    }
}
