//! A session as the page draws it.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use chuhe_core::{Color, FenError, Move, Notation, Position, SetupError};
use chuhe_engine::Level;
use chuhe_play::{Language, Mode, Seat, Session, Status, Words, explain_ruling};
use chuhe_record::NodeId;

use super::messages::{Analysis, Clocks, Game, Line, News, Part, Phase, Player, Players, TreeNode};
use super::open_game::OpenGame;
use crate::keeper::{tags_of, title};
use crate::pages::{Names, Step, checked_point};

const LINE_PLIES: usize = 24;

pub fn number(session: &Session, node: NodeId) -> usize {
    session.number_of(node).expect("the node is the session's own")
}

pub fn game(open: &OpenGame, language: Language, notation: Notation) -> Part {
    let session = open.session();
    let tags = tags_of(&session.whole_record());
    let iccs = |mv: Move| mv.to_string();
    let [red, black] = Color::ALL.map(|side| {
        let (seat, tag) = (session.seat(side), session.record().tag(&side.to_string()));
        let engine = seat != Seat::Person;
        let name = match tag.filter(|name| !name.trim().is_empty()) {
            Some(name) => name.to_owned(),
            None if engine && session.is_played() => seat.words(language),
            None => side.words(language),
        };
        Player { name, engine }
    });
    let status = session.status();
    Part::Game(Box::new(Game {
        id: open.id(),
        unsaved: open.problem.as_ref().map(|problem| language.translate(problem)),
        title: title(&tags),
        tags: tags.into_iter().collect(),
        comment: session.record().comment(session.node()).to_owned(),
        is_problem: !session.is_played()
            && *session.record().start() != Position::default()
            && session.record().main_line().next().is_some(),
        can_return: session.can_return(),
        edits: open.edits(),
        fen: session.position().to_string(),
        node: number(session, session.node()),
        turn: session.position().turn().into(),
        bottom: session.bottom().into(),
        last: session.last_move().map(iccs),
        check: checked_point(session.position()),
        legal: session.legal_moves().into_iter().map(iccs).collect(),
        hint: session.hint().map(iccs),
        playing: session.mode() == Mode::Play,
        phase: match status {
            Status::ToMove { .. } => Phase::ToMove,
            Status::Thinking(_) => Phase::Thinking,
            Status::Paused => Phase::Paused,
            Status::Browsing => Phase::Browsing,
            Status::Over(_) => Phase::Over,
        },
        status: status.words(language),
        result: session.ending().map(|ending| ending.result()),
        ruling: explain_ruling(session.game(), language, notation),
        players: Players { red, black },
        searching: session.is_searching(),
        can_undo: session.can_undo(),
        can_redo: session.can_redo(),
        draw_offer: session.draw_offer().map(Into::into),
        draw_declined: session.draw_declined(),
    }))
}

/// All that [`tree`] depends on. Stepping through a tree or typing in it leaves this as it is.
pub fn outline(session: &Session) -> u64 {
    let (record, mut hasher) = (session.record(), DefaultHasher::new());
    for node in record.nodes() {
        let facts = (
            record.parent(node),
            record.move_at(node),
            record.comment(node).is_empty(),
            record.glyphs(node),
        );
        (node, number(session, node), facts).hash(&mut hasher);
    }
    hasher.finish()
}

pub fn tree(session: &Session) -> Part {
    let record = session.record();
    let mut positions = HashMap::from([(NodeId::ROOT, record.start().clone())]);
    let describe = |node: NodeId| {
        let parent = record.parent(node);
        let step = parent.zip(record.move_at(node)).map(|(parent, mv)| {
            let (step, after) = (Names::new(&positions[&parent], mv), positions[&parent].after(mv));
            positions.insert(node, after);
            step
        });
        TreeNode {
            id: number(session, node),
            parent: parent.map(|parent| number(session, parent)),
            step,
            commented: !record.comment(node).is_empty(),
            glyphs: record.glyphs(node).to_vec(),
        }
    };
    Part::Tree(record.nodes().map(describe).collect())
}

pub fn presets() -> Part {
    Part::Presets(Level::PRESETS.into_iter().map(|(name, level)| (name, level.number())).collect())
}

pub fn setup(fen: String, language: Language) -> News {
    let error = fen.parse::<Position>().err();
    let point = match error {
        Some(FenError::Illegal(SetupError::Misplaced(_, point))) => Some(point.to_string()),
        _ => None,
    };
    News::Setup { fen, problem: error.map(|error| language.translate(&error.to_string())), point }
}

pub fn clocks(session: &Session, now: Instant) -> Option<Clocks> {
    session.time_left(now).map(|left| {
        let [red, black] = left.map(|left| left.as_millis() as u64);
        Clocks { red, black, running: session.running_clock().map(Into::into) }
    })
}

pub fn analysis(position: &Position, found: &chuhe_engine::Analysis, finished: bool) -> Analysis {
    let describe = |line: &chuhe_engine::Line| {
        let (own, expected) = (line.score, line.score.expectation_in(position));
        let (score, expected) =
            if position.turn() == Color::Red { (own, expected) } else { (-own, 1.0 - expected) };
        Line {
            score: score.points(),
            mate: score.mate_in(),
            decisive: score.is_decisive(),
            expected: 100.0 * expected,
            steps: Step::line(position, &line.moves[..line.moves.len().min(LINE_PLIES)]),
        }
    };
    Analysis {
        depth: found.lines.first().map(|line| line.depth),
        speed: found.nodes_per_second(),
        finished,
        lines: found.lines.iter().map(describe).collect(),
    }
}
