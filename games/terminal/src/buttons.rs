//! The bar of commands, which is both the key legend and a row of mouse targets.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph};

use crate::Input;

/// A command with its key and label.
#[derive(Clone, Debug)]
pub struct Button {
    key: KeyCode,
    label: String,
    enabled: bool,
}

impl Button {
    /// A button that stands for `key`.
    pub fn new(key: KeyCode, label: impl Into<String>) -> Self {
        Self { key, label: label.into(), enabled: true }
    }

    /// Dims the button unless `enabled`. It still gives its key, so the game can say why not.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    fn line(&self) -> Line<'_> {
        let key = Span::raw(format!(" {} ", self.key)).reversed();
        let line = Line::from(vec![key, Span::raw(" "), Span::raw(&self.label)]);
        line.style(if self.enabled { Style::new() } else { Style::new().dim() })
    }
}

/// A bar of buttons that remembers where it drew them.
#[derive(Clone, Debug, Default)]
pub struct Buttons {
    targets: Vec<(Rect, KeyCode)>,
}

impl Buttons {
    const GAP: u16 = 2;

    /// Draws `buttons` centred in `area`, on as many of its rows as they need.
    pub fn draw(&mut self, frame: &mut Frame, area: Rect, buttons: &[Button]) {
        self.targets.clear();
        let width = |button: &Button| button.line().width() as u16;
        let mut rest = buttons;
        for row in area.rows() {
            let (mut count, mut used) = (0, 0);
            while rest.get(count).is_some_and(|button| used + width(button) <= row.width) {
                used += width(&rest[count]) + Self::GAP;
                count += 1;
            }
            let mut x = row.x + (row.width + Self::GAP - used) / 2;
            for button in &rest[..count] {
                let target = Rect::new(x, row.y, width(button), 1);
                frame.render_widget(button.line(), target);
                self.targets.push((target, button.key));
                x = target.right() + Self::GAP;
            }
            rest = &rest[count..];
        }
    }

    /// Turns a click on a button into its key, and leaves any other input as it is.
    pub fn resolve(&self, input: Input) -> Input {
        let Input::Click(at) = input else { return input };
        let hit = self.targets.iter().find(|(target, _)| target.contains(at));
        hit.map_or(input, |&(_, key)| Input::Key(key))
    }
}

/// Draws `text` in a titled box over the middle of the screen, as for help or a result.
pub fn popup<'a>(frame: &mut Frame, title: &str, text: impl Into<Text<'a>>) {
    let (title, text) = (Line::from(format!(" {title} ")).bold().centered(), text.into());
    let width = Constraint::Length(text.width().max(title.width()) as u16 + 4);
    let area = frame.area().centered(width, Constraint::Length(text.height() as u16 + 2));
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    // One column more, or a wide character just outside would cover the border.
    let left = area.x.saturating_sub(1);
    frame.render_widget(Clear, Rect { x: left, width: area.right() - left, ..area });
    frame.render_widget(Paragraph::new(text).block(block.title(title)), area);
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;
    use ratatui::layout::Position;

    use super::*;

    #[test]
    fn buttons_wrap_and_clicks_become_keys() {
        let row = [('h', "提示"), ('u', "Undo"), ('q', "Quit")]
            .map(|(key, label)| Button::new(KeyCode::Char(key), label));
        let mut buttons = Buttons::default();
        let mut terminal = Terminal::new(TestBackend::new(20, 2)).unwrap();
        terminal.draw(|frame| buttons.draw(frame, frame.area(), &row)).unwrap();
        let click = |x, y| buttons.resolve(Input::Click(Position::new(x, y)));
        assert_eq!(click(8, 0), Input::Key(KeyCode::Char('h')));
        assert_eq!(click(9, 0), Input::Click(Position::new(9, 0)));
        assert_eq!(click(11, 0), Input::Key(KeyCode::Char('u')));
        assert_eq!(click(6, 1), Input::Key(KeyCode::Char('q')));
    }
}
