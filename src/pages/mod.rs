//! The review page: one HTML file, and the parts of it that the browser board shares.

use chuhe_core::board::{Color, Move, Position};
use chuhe_core::notation::Notation;
use chuhe_engine::review::Review;
use chuhe_record::NodeId;
use serde_json::{Value, json};

/// Names and contents, each module after those that it imports.
pub const SHARED_ASSETS: [(&str, &str); 8] = [
    ("theme.css", include_str!("../../web/shared/theme.css")),
    ("board.css", include_str!("../../web/shared/board.css")),
    ("dom.js", include_str!("../../web/shared/dom.js")),
    ("language.js", include_str!("../../web/shared/language.js")),
    ("artwork.js", include_str!("../../web/shared/artwork.js")),
    ("board.js", include_str!("../../web/shared/board.js")),
    ("graph.js", include_str!("../../web/shared/graph.js")),
    ("verdicts.js", include_str!("../../web/shared/verdicts.js")),
];

/// A page that needs no other file, for the results of [`review_data`].
pub fn html(games: &[Value]) -> String {
    let shared = |extension: &'static str| {
        let assets = SHARED_ASSETS.iter().filter(move |(name, _)| name.ends_with(extension));
        assets.map(|&(_, text)| text)
    };
    let modules = shared(".js").chain([include_str!("../../web/review/review.js")]);
    // The modules become one. Their imports are a line each, and their names do not clash.
    let lines = modules.flat_map(str::lines).filter(|line| !line.starts_with("import "));
    let script: Vec<_> = lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    // Without `<`, no text from a file can end the element that holds it.
    let data = json!(games).to_string().replace('<', "\\u003c");
    include_str!("../../web/review/index.html")
        .replacen("/* style */", &shared(".css").collect::<String>(), 1)
        .replacen("/* script */", &script.join("\n"), 1)
        .replacen("/* data */", &data, 1)
}

/// Whether a file begins as [`html`] makes it.
pub fn is_ours(head: &[u8]) -> bool {
    let has = |text: &str| memchr::memmem::find(head, text.as_bytes()).is_some();
    has("<title>Review</title>") && has("default-src 'none'")
}

/// What a page needs to name a move.
pub fn names(before: &Position, mv: Move) -> Value {
    json!({
        "chinese": Notation::Chinese.write(before, mv),
        "wxf": Notation::Wxf.write(before, mv),
        "number": before.move_number(),
        "side": side_name(before.turn()),
    })
}

/// The names, and what a page needs to draw the board after the move.
pub fn step(before: &Position, mv: Move) -> Value {
    let (mut step, after) = (names(before, mv), before.after(mv));
    step["move"] = mv.to_string().into();
    step["fen"] = after.to_string().into();
    step["check"] = checked_point(&after).into();
    step
}

/// The steps of legal moves that are played one after another.
pub fn steps(start: &Position, moves: &[Move]) -> Value {
    let mut position = start.clone();
    let play = |&mv: &Move| {
        let step = step(&position, mv);
        position.play_unchecked(mv);
        step
    };
    moves.iter().map(play).collect()
}

pub fn side_name(side: Color) -> &'static str {
    ["red", "black"][side.index()]
}

/// Where the general in check stands.
pub fn checked_point(position: &Position) -> Option<String> {
    position.in_check().then(|| position.general(position.turn()).to_string())
}

/// The JSON, with the boards and the move names that a page cannot work out.
pub fn review_data(review: &Review) -> Value {
    let mut data = review.to_json();
    data["check"] = checked_point(review.record.start()).into();
    data["comment"] = review.record.comment(NodeId::ROOT).into();
    let nodes = review.record.line_after(NodeId::ROOT);
    for (ply, (verdict, node)) in review.verdicts.iter().zip(nodes).enumerate() {
        let entry = &mut data["moves"][ply];
        let is_best = verdict.best_line[0] == verdict.played;
        entry["step"] = step(&verdict.before, verdict.played);
        entry["better"] = steps(&verdict.before, if is_best { &[] } else { &verdict.best_line });
        entry["comment"] = review.record.comment(node).into();
    }
    data
}
