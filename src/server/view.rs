//! A session as the page draws it. `assets/store.js` has the types.

use std::collections::HashMap;
use std::time::Instant;

use chuhe_core::board::{Color, FenError, Move, Position, SetupError};
use chuhe_core::notation::Notation;
use chuhe_engine::search::level::Level;
use chuhe_engine::search::{Analysis, Line};
use chuhe_play::{Language, Mode, Seat, Session, Status, Words, explain_ruling};
use chuhe_record::NodeId;
use serde_json::{Value, json};

use crate::pages::{self, side_name};

const LINE_PLIES: usize = 12;

pub fn game(session: &Session, language: Language, notation: Notation) -> Value {
    let iccs = |mv: Move| mv.to_string();
    let player = |side: Color| {
        let (seat, tag) = (session.seat(side), session.record().tag(&side.to_string()));
        let is_engine = seat != Seat::Person;
        let name = match tag.filter(|name| !name.trim().is_empty()) {
            Some(name) if !is_engine || session.mode() == Mode::Analysis => name.to_owned(),
            _ if is_engine && session.mode() == Mode::Play => seat.words(language),
            _ => side.words(language),
        };
        json!({ "name": name, "engine": is_engine })
    };
    let status = session.status();
    json!({
        "fen": session.position().to_string(),
        "node": session.number_of(session.node()),
        "turn": side_name(session.position().turn()),
        "bottom": side_name(session.bottom()),
        "last": session.last_move().map(iccs),
        "check": pages::checked_point(session.position()),
        "legal": session.legal_moves().into_iter().map(iccs).collect::<Value>(),
        "hint": session.hint().map(iccs),
        "playing": session.mode() == Mode::Play,
        "phase": match status {
            Status::ToMove { .. } => "to-move",
            Status::Thinking(_) => "thinking",
            Status::Paused => "paused",
            Status::Browsing => "browsing",
            Status::Over(_) => "over",
        },
        "status": status.words(language),
        "result": session.ending().map(|ending| ending.result()),
        "ruling": explain_ruling(session.game(), language, notation),
        "players": { "red": player(Color::Red), "black": player(Color::Black) },
        "searching": session.is_searching(),
        "can_undo": session.can_undo(),
        "can_redo": session.can_redo(),
        "draw_offer": session.draw_offer().map(side_name),
        "draw_declined": session.draw_declined(),
    })
}

/// Every node, each before its children and those in order. A flat list has no depth to overflow.
pub fn tree(session: &Session) -> Value {
    let record = session.record();
    let mut positions = HashMap::from([(NodeId::ROOT, record.start().clone())]);
    let describe = |node: NodeId| {
        let parent = record.parent(node);
        let step = parent.zip(record.move_at(node)).map(|(parent, mv)| {
            let (step, after) =
                (pages::names(&positions[&parent], mv), positions[&parent].after(mv));
            positions.insert(node, after);
            step
        });
        json!({
            "id": session.number_of(node),
            "parent": parent.and_then(|parent| session.number_of(parent)),
            "step": step,
            "comment": record.comment(node),
            "glyphs": record.glyphs(node),
        })
    };
    record.nodes().map(describe).collect()
}

pub fn presets() -> Value {
    Level::PRESETS.into_iter().map(|(name, level)| (name, level.number())).collect()
}

/// What is wrong with a set-up, and on which point.
pub fn setup(fen: &str, language: Language) -> Value {
    let error = fen.parse::<Position>().err();
    let point = match error {
        Some(FenError::Illegal(SetupError::Misplaced(_, point))) => Some(point.to_string()),
        _ => None,
    };
    json!({ "fen": fen, "problem": error.map(|error| error.words(language)), "point": point })
}

pub fn clocks(session: &Session, now: Instant) -> Value {
    session.time_left(now).map_or(Value::Null, |left| {
        let [red, black] = left.map(|left| left.as_millis() as u64);
        json!({ "red": red, "black": black, "running": session.running_clock().map(side_name) })
    })
}

/// Scores are Red's.
pub fn analysis(position: &Position, analysis: &Analysis, finished: bool) -> Value {
    let describe = |line: &Line| {
        let (own, expected) = (line.score, line.score.expectation_in(position));
        let (score, expected) =
            if position.turn() == Color::Red { (own, expected) } else { (-own, 1.0 - expected) };
        json!({
            "score": score.points(),
            "mate": score.mate_in(),
            "decisive": score.is_decisive(),
            "expected": 100.0 * expected,
            "steps": pages::steps(position, &line.moves[..line.moves.len().min(LINE_PLIES)]),
        })
    };
    json!({
        "depth": analysis.lines.first().map(|line| line.depth),
        "speed": analysis.nodes_per_second(),
        "finished": finished,
        "lines": analysis.lines.iter().map(describe).collect::<Value>(),
    })
}
