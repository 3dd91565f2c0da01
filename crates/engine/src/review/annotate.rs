//! A review written into its record, in such a way that the next review can take it out again.

use chuhe_core::board::Color;
use chuhe_core::notation::Notation;
use chuhe_core::words::Language;
use chuhe_record::{NodeId, Record};

use super::{Mark, Review, Verdict};

/// Starts each comment line of ours. The glyph and the variation that it names are ours too,
/// unless it has the words below.
const SIGNATURE: &str = "chuhe: ";
const GLYPH_WAS_THERE: &str = " as marked";
const LINE_WAS_THERE: &str = ", as in the variation";
const BETTER: &str = " was better";

impl Review {
    /// The record with a glyph, a comment and the better line at each marked move. What it had
    /// stays, but for the notes of an earlier review.
    pub fn annotated(&self, notation: Notation) -> Record {
        self.annotated_in(notation, Language::English)
    }

    #[doc(hidden)]
    pub fn annotated_in(&self, notation: Notation, language: Language) -> Record {
        let mut record = self.record.clone();
        for (node, verdict) in self.record.line_after(NodeId::ROOT).zip(&self.verdicts) {
            retract(&mut record, node, verdict);
            annotate(&mut record, node, verdict, notation, language);
        }
        for side in [Color::Red, Color::Black] {
            if let Some(accuracy) = self.accuracy(side) {
                record.set_tag(&format!("{side}Accuracy"), format!("{accuracy:.1}"));
            }
        }
        record
    }
}

fn annotate(
    record: &mut Record,
    node: NodeId,
    verdict: &Verdict,
    notation: Notation,
    language: Language,
) {
    let Some(mark) = verdict.mark() else { return };
    let glyph = if record.glyphs(node).contains(&mark.glyph()) { GLYPH_WAS_THERE } else { "" };
    if !record.glyphs(node).iter().any(|glyph| (1..=6).contains(glyph)) {
        record.add_glyph(node, mark.glyph());
    }
    let (parent, first) =
        (record.parent(node).expect("a move has a position before it"), verdict.best_line[0]);
    let line = if record.children(parent).any(|it| record.move_at(it) == Some(first)) {
        LINE_WAS_THERE
    } else {
        ""
    };
    if line.is_empty() {
        record
            .add_line(parent, verdict.best_line.iter().copied())
            .expect("the search plays legally");
    }
    let (name, [best, played]) = (mark.name(), verdict.chances());
    let better = notation.write(&verdict.before, first);
    let fault = verdict.fault().map(|fault| format!(" ({fault})")).unwrap_or_default();
    record.add_comment(
        node,
        &language.translate(&format!(
            "{SIGNATURE}{name}{glyph}{fault}, {best:.0}% to {played:.0}%. {better}{BETTER}{line}."
        )),
    );
}

/// Removes what an earlier review put at a move. A line that someone has worked on since stays.
fn retract(record: &mut Record, node: NodeId, verdict: &Verdict) {
    let comment = record.comment(node).to_owned();
    let in_english = |line: &str| {
        if line.starts_with("chuhe：") { Language::source_of(line) } else { line.into() }
    };
    let (ours, theirs): (Vec<_>, Vec<_>) =
        comment.lines().partition(|line| note(&in_english(line)).is_some());
    let ours: Vec<_> = ours.into_iter().map(in_english).collect();
    record.set_comment(node, &theirs.join("\n"));
    for (mark, rest) in ours.iter().filter_map(|line| note(line)) {
        if !rest.starts_with(GLYPH_WAS_THERE) {
            record.remove_glyph(node, mark.glyph());
        }
        let better = rest
            .split_once("%. ")
            .and_then(|(_, rest)| rest.strip_suffix('.')?.strip_suffix(BETTER));
        let better = better.and_then(|text| verdict.before.parse_move(text).ok());
        let others = record.parent(node).into_iter().flat_map(|parent| record.children(parent));
        let line = others.filter(|&it| it != node && record.move_at(it) == better).last();
        if let Some(line) = line.filter(|&line| is_untouched(record, line)) {
            record.delete(line);
        }
    }
}

/// The mark that a line of ours names, and the rest of it. A line that has been added to is no
/// longer ours.
fn note(line: &str) -> Option<(Mark, &str)> {
    let text = line.strip_prefix(SIGNATURE)?;
    let ending = text.split_once(BETTER)?.1;
    let mark = Mark::ALL.into_iter().find_map(|mark| Some((mark, text.strip_prefix(mark.name())?)));
    mark.filter(|_| ending.trim_start_matches(LINE_WAS_THERE) == ".")
}

fn is_untouched(record: &Record, first: NodeId) -> bool {
    let nodes: Vec<_> = std::iter::once(first).chain(record.line_after(first)).collect();
    let is_bare = |&node: &NodeId| {
        let branches = record.stored_children(node).count();
        record.comment(node).is_empty()
            && record.glyphs(node).is_empty()
            && branches == usize::from(Some(&node) != nodes.last())
    };
    nodes.len() <= super::judge::LINE_PLIES && nodes.iter().all(is_bare)
}
