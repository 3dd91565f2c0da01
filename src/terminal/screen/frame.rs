//! Laying the game out for a window of any size.

use std::time::Instant;

use console::{Style, measure_text_width, truncate_str};

use super::prompt::Prompt;
use crate::terminal::Desk;
use crate::terminal::board::Layout;
use crate::terminal::desk::{Note, Tone};

const FULL_BOARD_ROWS: usize = 22;
const GUTTER: usize = 1;
/// The narrowest window that has room for the panel beside the board.
const SIDE_BY_SIDE: usize = 79;
/// Below the board, the panel wants the players, the status and two lines of notes.
const LEAST_PANEL_ROWS: usize = 5;

pub struct Frame {
    /// One for each row of the window.
    pub lines: Vec<String>,
    pub cursor: (u16, u16),
    pub layout: Layout,
}

impl Frame {
    pub fn new(desk: &Desk, prompt: &Prompt, boxes: bool, (columns, rows): (u16, u16)) -> Self {
        // Writing in the last column makes some terminals wrap.
        let (width, height) = (usize::from(columns) - 1, usize::from(rows) - 1);
        let is_wide = usize::from(columns) >= SIDE_BY_SIDE;
        let compact = height < FULL_BOARD_ROWS + if is_wide { 0 } else { LEAST_PANEL_ROWS };
        let layout = Layout { bottom: desk.bottom(), compact, boxes };
        let mut lines = desk.board(layout);
        if is_wide {
            let indent = measure_text_width(&lines[0]);
            let room = width - indent - GUTTER;
            lines.resize(height, " ".repeat(indent));
            for (line, beside) in lines.iter_mut().zip(panel(desk, room, height)) {
                *line += &(" ".repeat(GUTTER) + &beside);
            }
        } else {
            // Long notes cover the board until the next line or Esc.
            lines.truncate(height.saturating_sub(notes(desk, width).len()));
            lines.extend(panel(desk, width, height - lines.len()));
        }
        let (typed, column) = prompt.view(width);
        lines.resize(height, String::new());
        lines.push(typed);
        let lines = lines.iter().map(|line| truncate_str(line, width, "").into_owned()).collect();
        Self { lines, cursor: (column as u16, rows - 1), layout }
    }
}

fn wrap(desk: &Desk, text: &str, style: &Style, width: usize) -> Vec<String> {
    let lines = textwrap::wrap(text, width.max(1));
    lines.iter().map(|line| desk.look.paint(line, style.clone())).collect()
}

fn notes(desk: &Desk, width: usize) -> Vec<String> {
    let wrapped = |note: &Note| match note.tone {
        Tone::Move => Vec::new(),
        Tone::Remark => wrap(desk, &note.text, &Style::new(), width),
        Tone::Problem => wrap(desk, &note.text, &Style::new().red(), width),
    };
    desk.notes.iter().flat_map(wrapped).collect()
}

/// The players, the status, the latest moves, and the notes. Long notes crowd out the rest.
fn panel(desk: &Desk, width: usize, height: usize) -> Vec<String> {
    let mut notes = notes(desk, width);
    let mut lines = desk.players(Instant::now()).to_vec();
    lines.extend(wrap(desk, &desk.status(), &Style::new().bold(), width));
    if lines.len() + notes.len() > height {
        return notes.split_off(notes.len().saturating_sub(height));
    }
    if let Some(room) = (height - lines.len() - notes.len()).checked_sub(2) {
        let mut moves = desk.move_rows();
        lines.push(String::new());
        if !moves.is_empty() {
            lines.extend(moves.split_off(moves.len().saturating_sub(room)));
            lines.push(String::new());
        }
    }
    lines.extend(notes);
    lines
}

#[cfg(test)]
mod tests {
    use chuhe_core::notation::Notation;
    use chuhe_play::{Language, Session, Settings};

    use super::*;
    use crate::terminal::{Autosave, Look};

    #[test]
    fn a_frame_fits_any_window_and_all_the_help_fits_a_usual_one() {
        for language in [Language::English, Language::Chinese] {
            let look = Look { language, notation: Notation::Chinese, latin: false, color: true };
            let session = Session::new(Settings::default(), 0, Instant::now());
            let mut desk = Desk::new(session, look, Autosave::default());
            desk.enter("h2e2");
            desk.enter("help");
            for columns in [1, 2, 9, 44, 78, 79, 80, 300] {
                for rows in [1, 2, 14, 24, 90] {
                    let frame = Frame::new(&desk, &Prompt::default(), true, (columns, rows));
                    let widest = frame.lines.iter().map(|line| measure_text_width(line)).max();
                    assert!(
                        frame.lines.len() == usize::from(rows)
                            && widest < Some(usize::from(columns))
                    );
                    let text = frame.lines.concat();
                    let has_help = text.contains("C2=5") && text.contains("quit");
                    assert!(has_help || columns < 44 || rows < 24, "{columns} by {rows}");
                }
            }
        }
    }
}
