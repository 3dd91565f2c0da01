//! The line being typed, and those typed before.

use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::widgets::Paragraph;
use tui_input::backend::crossterm::to_input_request;
use tui_input::{Input, InputRequest};

const LONGEST: usize = 4096;

#[derive(Default)]
pub struct Prompt {
    input: Input,
    history: Vec<String>,
    /// How many lines back in the history the text came from.
    recalled: usize,
}

impl Prompt {
    pub fn is_empty(&self) -> bool {
        self.input.value().is_empty()
    }

    pub fn submit(&mut self) -> String {
        let line = self.input.value_and_reset();
        if !line.is_empty() && self.history.last() != Some(&line) {
            self.history.push(line.clone());
        }
        self.recalled = 0;
        line
    }

    pub fn edit(&mut self, key: KeyEvent) {
        let is_full = self.input.value().len() >= LONGEST;
        match (key.code, to_input_request(&Event::Key(key))) {
            (KeyCode::Up, _) => self.recall(self.recalled + 1),
            (KeyCode::Down, _) => self.recall(self.recalled.saturating_sub(1)),
            (_, Some(InputRequest::InsertChar(typed))) if is_full || typed.is_control() => {}
            (_, Some(request)) => _ = self.input.handle(request),
            (_, None) => {}
        }
    }

    fn recall(&mut self, back: usize) {
        if let Some(index) = self.history.len().checked_sub(back).filter(|_| back != self.recalled)
        {
            self.input = Input::new(self.history.get(index).cloned().unwrap_or_default());
            self.recalled = back;
        }
    }

    /// Scrolls the line so that the cursor shows.
    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let [sign, text] =
            Layout::horizontal([Constraint::Length(2), Constraint::Fill(1)]).areas(area);
        let scroll = self.input.visual_scroll(text.width.saturating_sub(1).into());
        frame.render_widget(">", sign);
        frame.render_widget(Paragraph::new(self.input.value()).scroll((0, scroll as u16)), text);
        let column = self.input.visual_cursor().saturating_sub(scroll) as u16;
        frame.set_cursor_position((text.x + column, text.y));
    }
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;

    /// What is shown, without spaces, and the cursor's column.
    fn view(prompt: &Prompt, width: u16) -> (String, u16) {
        let mut terminal = Terminal::new(TestBackend::new(width, 1)).unwrap();
        terminal.draw(|frame| prompt.draw(frame, frame.area())).unwrap();
        let cells = terminal.backend().buffer().content().iter();
        let shown = cells.map(|cell| cell.symbol().trim()).collect();
        (shown, terminal.get_cursor_position().unwrap().x)
    }

    #[test]
    fn wide_characters_are_edited_whole_and_lines_are_recalled() {
        let mut prompt = Prompt::default();
        let typed = "炮八平五".chars().map(KeyCode::Char);
        for key in
            typed.chain([KeyCode::Left, KeyCode::Left, KeyCode::Backspace, KeyCode::Char('二')])
        {
            prompt.edit(key.into());
        }
        assert_eq!(view(&prompt, 80), (">炮二平五".to_owned(), 6));
        assert_eq!(prompt.submit(), "炮二平五");
        prompt.edit(KeyCode::Up.into());
        prompt.edit(KeyCode::Up.into());
        assert_eq!(view(&prompt, 7), (">平五".to_owned(), 6));
        prompt.edit(KeyCode::Down.into());
        assert!(prompt.is_empty());
    }
}
