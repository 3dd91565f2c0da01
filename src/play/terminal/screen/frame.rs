//! Laying the game out for a window of any size.

use std::time::Instant;

use console::{Style, measure_text_width, truncate_str};

use super::prompt::Prompt;
use crate::play::terminal::Desk;
use crate::play::terminal::board::Layout;
use crate::play::terminal::desk::Tone;

const FULL_BOARD_ROWS: usize = 22;
const GUTTER: usize = 1;
/// The narrowest window that has room for the panel beside the board.
const SIDE_BY_SIDE: usize = 74;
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
            let panel = panel(desk, width - indent - GUTTER, height);
            lines.resize(height, " ".repeat(indent));
            for (line, beside) in lines.iter_mut().zip(panel) {
                *line += &(" ".repeat(GUTTER) + &beside);
            }
        } else {
            lines.extend(panel(desk, width.max(1), height.saturating_sub(lines.len())));
        }
        let (typed, column) = prompt.view(width);
        lines.resize(height, String::new());
        lines.push(typed);
        let lines = lines.iter().map(|line| truncate_str(line, width, "").into_owned()).collect();
        Self { lines, cursor: (column as u16, rows - 1), layout }
    }
}

/// The players, the status, the latest moves, and the notes. Long notes crowd out the rest.
fn panel(desk: &Desk, width: usize, height: usize) -> Vec<String> {
    let wrap = |text: &str, style: Style| -> Vec<String> {
        textwrap::wrap(text, width)
            .iter()
            .map(|line| desk.look.paint(line, style.clone()))
            .collect()
    };
    let mut notes = Vec::new();
    for note in desk.notes.iter().filter(|note| note.tone != Tone::Move) {
        let style = if note.tone == Tone::Problem { Style::new().red() } else { Style::new() };
        notes.extend(wrap(&note.text, style));
    }
    let mut lines = desk.players(Instant::now()).to_vec();
    lines.extend(wrap(&desk.status(), Style::new().bold()));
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
