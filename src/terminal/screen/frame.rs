//! Laying the game out for a window of any size.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout as Split;
use ratatui::style::Style;
use ratatui::text::{Line, Text};

use super::prompt::Prompt;
use crate::terminal::Desk;
use crate::terminal::board::Layout;
use crate::terminal::desk::{Note, Tone};

const FULL_BOARD_ROWS: u16 = 22;
/// The compact board without the labels below it, which give way to the clocks.
const LEAST_BOARD_ROWS: usize = 12;
/// The narrowest window that has room for the panel beside the board.
const SIDE_BY_SIDE: u16 = 79;
/// Below the board, the panel wants the players, the status and two lines of notes.
const LEAST_PANEL_ROWS: u16 = 5;

/// Draws the board in the top left corner, and returns how.
pub fn draw(frame: &mut Frame, desk: &Desk, prompt: &Prompt, boxes: bool) -> Layout {
    let [game, typed] = Split::vertical([Fill(1), Length(1)]).areas(frame.area());
    let is_wide = game.width >= SIDE_BY_SIDE;
    let compact = game.height < FULL_BOARD_ROWS + if is_wide { 0 } else { LEAST_PANEL_ROWS };
    let layout = Layout { bottom: desk.bottom(), compact, boxes };
    let board = Text::from(desk.board(layout));
    let split = if is_wide {
        Split::horizontal([Length(board.width() as u16), Fill(1)]).spacing(1)
    } else {
        // Long notes cover the board until the next line or Esc.
        let rows = usize::from(game.height);
        let room = rows.saturating_sub(notes(desk, game.width.into()).len());
        let room = room.min(rows.saturating_sub(3).max(LEAST_BOARD_ROWS));
        Split::vertical([Length(board.height().min(room) as u16), Fill(1)])
    };
    let [left, beside] = split.areas(game);
    frame.render_widget(board, left);
    frame.render_widget(Text::from(panel(desk, beside.width.into(), beside.height.into())), beside);
    prompt.draw(frame, typed);
    layout
}

/// Wrapped here, since the number of lines decides the layout.
fn wrap(desk: &Desk, text: &str, style: Style, width: usize) -> Vec<Line<'static>> {
    let lines = textwrap::wrap(text, width.max(1));
    lines.into_iter().map(|line| desk.look.paint(line, style).into()).collect()
}

fn notes(desk: &Desk, width: usize) -> Vec<Line<'static>> {
    let wrapped = |note: &Note| match note.tone {
        Tone::Move => Vec::new(),
        Tone::Remark => wrap(desk, &note.text, Style::new(), width),
        Tone::Problem => wrap(desk, &note.text, Style::new().red(), width),
    };
    desk.notes.iter().flat_map(wrapped).collect()
}

/// The players, the status, the latest moves, and the notes. Long notes crowd out the rest.
fn panel(desk: &Desk, width: usize, height: usize) -> Vec<Line<'static>> {
    let (mut notes, players) = (notes(desk, width), desk.players(Instant::now()));
    let mut lines = players.to_vec();
    lines.extend(wrap(desk, &desk.status(), Style::new().bold(), width));
    if notes.len() > height {
        notes.truncate(height.saturating_sub(1));
        return [notes, vec!["...".into()]].concat();
    } else if !notes.is_empty() && lines.len() + notes.len() > height {
        return notes;
    } else if lines.len() > height && desk.session.ending().is_some() {
        return lines.split_off(players.len());
    } else if height == 1 {
        return vec![players[usize::from(desk.session.position().turn() == desk.bottom())].clone()];
    }
    if let Some(room) = height.checked_sub(lines.len() + notes.len() + 2) {
        let mut moves = desk.move_rows();
        lines.push(Line::default());
        if !moves.is_empty() {
            lines.extend(
                moves.split_off(moves.len().saturating_sub(room)).into_iter().map(Line::from),
            );
            lines.push(Line::default());
        }
    }
    lines.extend(notes);
    lines
}

#[cfg(test)]
mod tests {
    use chuhe_core::notation::Notation;
    use chuhe_play::{Language, Session, Settings};
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;
    use crate::terminal::{Autosave, Look};

    fn desk(language: Language) -> Desk {
        let look = Look { language, notation: Notation::Chinese, latin: false, color: true };
        Desk::new(Session::new(Settings::default(), 0, Instant::now()), look, Autosave::default())
    }

    fn shown(desk: &Desk, columns: u16, rows: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(columns, rows)).unwrap();
        terminal.draw(|frame| _ = draw(frame, desk, &Prompt::default(), true)).unwrap();
        terminal.backend().to_string()
    }

    #[test]
    fn any_window_is_drawn_and_all_the_help_fits_a_usual_one() {
        for language in [Language::English, Language::Chinese] {
            let mut desk = desk(language);
            desk.enter("h2e2");
            desk.enter("help");
            for columns in [1, 2, 9, 44, 78, 79, 80, 300] {
                for rows in [1, 2, 14, 24, 90] {
                    let text = shown(&desk, columns, rows);
                    let begins = text.contains("C2=5");
                    assert!(begins || columns < 44 || rows < 14, "{columns} by {rows}");
                    assert!(text.contains("quit") || columns < 44 || rows < 24);
                }
            }
        }
    }

    #[test]
    fn a_low_window_says_whose_turn_it_is() {
        let mut desk = desk(Language::English);
        desk.notes.clear();
        assert!((14..24).all(|rows| shown(&desk, 40, rows).contains("* Red")));
    }
}
