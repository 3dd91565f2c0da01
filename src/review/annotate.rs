//! A review written into its record.

use super::{Review, Verdict};
use crate::board::Color;
use crate::notation::Notation;
use crate::record::{NodeId, Record};

/// Starts each comment line of ours, so that a later review can replace it.
const SIGNATURE: &str = "chuhe: ";

impl Review {
    /// The record with a glyph, a comment and the better line at each marked move. The comments,
    /// glyphs and variations that it had stay.
    pub fn annotated(&self, notation: Notation) -> Record {
        let mut record = self.record.clone();
        for (node, verdict) in self.record.line_after(NodeId::ROOT).zip(&self.verdicts) {
            let theirs = self.record.comment(node).lines().filter(|l| !l.starts_with(SIGNATURE));
            record.set_comment(node, &theirs.collect::<Vec<_>>().join("\n"));
            annotate(&mut record, node, verdict, notation);
        }
        for side in [Color::Red, Color::Black] {
            if let Some(accuracy) = self.accuracy(side) {
                record.set_tag(&format!("{side}Accuracy"), format!("{accuracy:.1}"));
            }
        }
        record
    }
}

fn annotate(record: &mut Record, node: NodeId, verdict: &Verdict, notation: Notation) {
    let Some(mark) = verdict.mark() else { return };
    if !record.glyphs(node).iter().any(|glyph| (1..=6).contains(glyph)) {
        record.add_glyph(node, mark.glyph());
    }
    let (name, [best, played]) = (mark.name(), verdict.chances());
    let better = notation.write(&verdict.before, verdict.best_line[0]);
    record.add_comment(
        node,
        &format!("{SIGNATURE}{name}, {best:.0}% to {played:.0}%. {better} was better."),
    );
    let parent = record.parent(node).expect("a move has a position before it");
    record.add_line(parent, verdict.best_line.iter().copied()).expect("the search plays legally");
}
