//! The text beside the board: the standings and recent moves, or the form for a new game.

use chuhe_terminal::Language;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::board::{colour, piece};
use super::setup::{Field, Setup};
use super::table::Table;
use super::words;
use crate::rules::{PIECES, Position};

pub const WIDTH: u16 = 27;
const BAR_WIDTH: usize = 15;

/// Fills up to `height` lines.
pub fn standings(table: &Table, language: Language, height: usize) -> Vec<Line<'static>> {
    let position = table.position();
    let mut lines = Vec::new();
    for player in 0..position.players().count() {
        let role = match table.seats.is_human(player) {
            true => words::role(true, language).to_owned(),
            false => format!("{} {}", words::role(false, language), table.level.name(language)),
        };
        let name = padded(words::player(player, language), language.pick(5, 7));
        let leading = position.winner().unwrap_or(position.turn()) == player;
        let name = if leading { name.fg(colour(player)).bold() } else { name };
        lines.push(Line::from(vec![
            pointer(leading),
            piece(player),
            " ".into(),
            name,
            role.into(),
        ]));
        lines.push(progress(position, player));
    }
    lines.push(Line::default());
    let history = table.game.history();
    let shown = history.len().saturating_sub(height.saturating_sub(lines.len()));
    for (index, (before, mv)) in history.iter().enumerate().skip(shown) {
        let round = format!("{:>3} ", index / position.players().count() + 1).dim();
        let text = format!(" {}", words::played(before, *mv, language));
        lines.push(Line::from(vec![round, piece(before.turn()), text.into()]));
    }
    lines
}

/// A bar of the distance covered, and the count of pieces in the goal.
fn progress(position: &Position, player: usize) -> Line<'static> {
    let (share, arrived) = position.progress(player);
    let done = (share * BAR_WIDTH as f32) as usize;
    Line::from(vec![
        "   ".into(),
        "━".repeat(done).fg(colour(player)),
        "─".repeat(BAR_WIDTH - done).dim(),
        format!(" {arrived:>2}/{PIECES}").into(),
    ])
}

pub fn form(setup: &Setup, language: Language) -> Vec<Line<'static>> {
    let line = |(row, field)| {
        let (mark, label, value) = match field {
            Field::Players => (
                " ".into(),
                language.pick("人数", "Players"),
                setup.seats.players.count().to_string(),
            ),
            Field::Level => {
                (" ".into(), language.pick("难度", "Level"), setup.level.name(language).to_owned())
            }
            Field::Seat(player) => {
                let role = words::role(setup.seats.is_human(player), language);
                (piece(player), words::player(player, language), role.to_owned())
            }
        };
        let value = Span::raw(format!("‹ {value} ›"));
        let value = if row == setup.row { value.reversed() } else { value };
        Line::from(vec![pointer(row == setup.row), mark, " ".into(), padded(label, 9), value])
    };
    setup.fields().into_iter().enumerate().map(line).collect()
}

fn pointer(shown: bool) -> Span<'static> {
    if shown { ">".bold() } else { " ".into() }
}

/// Pads by columns, of which a Chinese character takes two.
fn padded(text: &str, width: usize) -> Span<'static> {
    Span::raw(text.to_owned() + &" ".repeat(width.saturating_sub(Span::raw(text).width())))
}
