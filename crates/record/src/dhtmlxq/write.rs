//! Writing a game as DhtmlXQ fields.

use std::collections::VecDeque;
use std::iter::once;

use chuhe_core::board::{Color, Square};

use super::Field;
use crate::{Losses, NodeId, Record, slots, tags};

/// The fields whose name is not just ours in lower case.
const RENAMED: [(&str, &str); 8] = [
    ("Site", "place"),
    ("Opening", "open"),
    ("Annotator", "remark"),
    ("Category", "class"),
    ("Termination", "endtype"),
    ("Referee", "judge"),
    ("Recorder", "record"),
    ("Source", "from"),
];

pub fn write(record: &Record, losses: &mut Losses) -> String {
    let mut text = String::from("[DhtmlXQ]\n");
    let mut field = |name: &str, value: &str| {
        text.extend(["[DhtmlXQ_", name, "]", value, "[/DhtmlXQ_", name, "]\n"]);
    };
    field("ver", "www_dpxq_com");
    field("init", "500,350");
    for (name, value) in record.filled_tags() {
        match field_name(name) {
            Some(name) => field(&name, &escape(value)),
            None => losses.note(format!("DhtmlXQ cannot hold the tag {name}")),
        }
    }
    field("result", tags::RESULT_WORDS[record.result_index()][0]);
    let setup = record.start_setup();
    field(
        "binit",
        &slots::from_setup(&setup).map(|slot| slot.map_or("99".into(), code)).collect::<String>(),
    );
    if setup.turn == Color::Black || record.has_counters() {
        field("fen", &setup.to_string());
    }
    write_lines(record, field);
    losses.note_glyphs(record, "DhtmlXQ");
    text + "[/DhtmlXQ]\n"
}

/// None if a reader would take the field for something else.
fn field_name(tag: &str) -> Option<String> {
    let Some(known) = tags::known_name(tag) else {
        let is_word = !tag.is_empty() && tag.chars().all(|c| c.is_alphanumeric() || c == '_');
        return (is_word && matches!(Field::named(tag), Field::Tag)).then(|| tag.to_owned());
    };
    let renamed = RENAMED.iter().find(|(ours, _)| *ours == known);
    let name = renamed.map_or(known, |(_, theirs)| theirs).to_ascii_lowercase();
    (known.eq_ignore_ascii_case(tag) && known != "Result").then_some(name)
}

fn write_lines(record: &Record, mut field: impl FnMut(&str, &str)) {
    let mut waiting = VecDeque::from([(0, NodeId::ROOT)]);
    let (mut comments, mut number) = (Vec::new(), 0);
    while let Some((parent, first)) = waiting.pop_front() {
        let mut moves = String::new();
        for node in once(first).chain(record.stored_line_after(first)) {
            moves.extend(
                record.move_at(node).iter().flat_map(|mv| [code(mv.from()), code(mv.to())]),
            );
            waiting.extend(record.stored_children(node).skip(1).map(|child| (number, child)));
            comments.extend((!record.comment(node).is_empty()).then_some((number, node)));
        }
        match number {
            0 => field("movelist", &moves),
            _ => field(&format!("move_{parent}_{}_{number}", record.ply(first)), &moves),
        }
        number += 1;
    }
    for (line, node) in comments {
        let line = if line == 0 { String::new() } else { format!("{line}_") };
        field(&format!("comment{line}{}", record.ply(node)), &escape(record.comment(node)));
    }
}

fn code(point: Square) -> String {
    format!("{}{}", point.file(), 9 - point.rank())
}

/// The fields end up in web pages, so text must be neither HTML nor a field's mark.
fn escape(text: &str) -> String {
    html_escape::encode_text(text).replace('[', "&#91;").replace('|', "&#124;").replace('\n', "||")
}
