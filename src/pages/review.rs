//! The review page: one HTML file that needs no other.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use chuhe_core::Color;
use chuhe_engine::review::{Fault, tenths};
use chuhe_record::NodeId;
use serde::Serialize;
use serde_json::json;

use super::steps::{Step, checked_point};
use super::{Assets, asset};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    #[cfg_attr(test, ts(type = "Record<string, string>"))]
    tags: BTreeMap<String, String>,
    start_fen: String,
    check: Option<String>,
    comment: String,
    accuracy: Accuracy,
    moves: Vec<Verdict>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Accuracy {
    red: Option<f64>,
    black: Option<f64>,
}

/// Expectations are Red's, from 0 to 100.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Verdict {
    step: Step,
    /// Empty if the move played is the best.
    better: Vec<Step>,
    mark: Option<Mark>,
    /// A pattern of the catalogue, and its number.
    fault: Option<(&'static str, i32)>,
    expected: f64,
    best_expected: f64,
    comment: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl From<&chuhe_engine::Review> for Review {
    fn from(review: &chuhe_engine::Review) -> Self {
        let record = &review.record;
        let verdict = |(it, node): (&chuhe_engine::Verdict, NodeId)| Verdict {
            step: Step::new(&it.before, it.played),
            better: Step::line(
                &it.before,
                if it.best_line[0] == it.played { &[] } else { &it.best_line },
            ),
            mark: it.mark().map(|mark| match mark {
                chuhe_engine::Mark::Inaccuracy => Mark::Inaccuracy,
                chuhe_engine::Mark::Mistake => Mark::Mistake,
                _ => Mark::Blunder,
            }),
            fault: it.fault().map(|fault| match fault {
                Fault::MissedMate(moves) => ("misses mate in {#0}", moves),
                Fault::AllowedMate(moves) => ("allows mate in {#0}", moves),
                _ => ("loses material", 0),
            }),
            expected: it.red_expects(it.score),
            best_expected: it.red_expects(it.best_score),
            comment: record.comment(node).to_owned(),
        };
        let [red, black] = Color::ALL.map(|side| review.accuracy(side).map(tenths));
        Self {
            tags: record.tags().map(|(name, value)| (name.into(), value.into())).collect(),
            start_fen: record.start().to_string(),
            check: checked_point(record.start()),
            comment: record.comment(NodeId::ROOT).to_owned(),
            accuracy: Accuracy { red, black },
            moves: review
                .verdicts
                .iter()
                .zip(record.line_after(NodeId::ROOT))
                .map(verdict)
                .collect(),
        }
    }
}

/// The shared modules travel unchanged, as the data URLs of an import map.
pub fn html(games: &[Review]) -> String {
    let text = |path: &str| asset(path).expect("the page's files are built in");
    let modules =
        Assets::iter().filter(|path| path.starts_with("shared/") && path.ends_with(".js"));
    let url =
        |path: &str| format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(text(path)));
    let imports: BTreeMap<_, _> = modules.map(|path| (path.to_string(), url(&path))).collect();
    // Without `<`, no text from a file can end the element that holds it.
    let data = json!(games).to_string().replace('<', "\\u003c");
    text("review/index.html")
        .replacen(
            "/* style */",
            &(text("shared/theme.css") + &text("shared/board.css") + &text("review/print.css")),
            1,
        )
        .replacen("/* imports */", &json!({ "imports": imports }).to_string(), 1)
        .replacen("/* script */", &text("review/review.js"), 1)
        .replacen("/* data */", &data, 1)
}

/// Whether a file begins as [`html`] makes it.
pub fn is_ours(head: &[u8]) -> bool {
    let has = |text: &str| memchr::memmem::find(head, text.as_bytes()).is_some();
    has("<title>Review</title>") && has("default-src 'none'")
}
