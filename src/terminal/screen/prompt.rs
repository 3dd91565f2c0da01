//! The line being typed.

use crossterm::event::KeyCode;
use unicode_width::UnicodeWidthStr;

const LONGEST: usize = 4096;

#[derive(Default)]
pub struct Prompt {
    /// The text on each side of the cursor.
    before: String,
    after: String,
    history: Vec<String>,
    /// How many lines back in the history the text came from.
    recalled: usize,
}

impl Prompt {
    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    pub fn submit(&mut self) -> String {
        let line = std::mem::take(&mut self.before) + &std::mem::take(&mut self.after);
        if !line.is_empty() && self.history.last() != Some(&line) {
            self.history.push(line.clone());
        }
        self.recalled = 0;
        line
    }

    pub fn edit(&mut self, key: KeyCode, control: bool) {
        match (key, control) {
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => _ = self.before.pop(),
            (KeyCode::Delete, _) | (KeyCode::Char('d'), true) => _ = self.take_next(),
            (KeyCode::Left, _) => {
                self.after.insert_str(0, &self.before.pop().map(String::from).unwrap_or_default());
            }
            (KeyCode::Right, _) => {
                let next = self.take_next();
                self.before.extend(next);
            }
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => {
                self.after.insert_str(0, &std::mem::take(&mut self.before));
            }
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => {
                self.before += &std::mem::take(&mut self.after);
            }
            (KeyCode::Char('u'), true) => self.before.clear(),
            (KeyCode::Up, _) => self.recall(self.recalled + 1),
            (KeyCode::Down, _) => self.recall(self.recalled.saturating_sub(1)),
            (KeyCode::Char(c), false) if !c.is_control() && self.before.len() < LONGEST => {
                self.before.push(c);
            }
            _ => {}
        }
    }

    fn take_next(&mut self) -> Option<char> {
        (!self.after.is_empty()).then(|| self.after.remove(0))
    }

    fn recall(&mut self, back: usize) {
        if let Some(index) = self.history.len().checked_sub(back).filter(|_| back != self.recalled)
        {
            self.before = self.history.get(index).cloned().unwrap_or_default();
            (self.after, self.recalled) = (String::new(), back);
        }
    }

    /// The line, scrolled so that the cursor is within `width` columns, and the cursor's column.
    pub fn view(&self, width: usize) -> (String, usize) {
        let starts = self.before.char_indices().rev().map(|(index, _)| &self.before[index..]);
        let visible = starts.take_while(|tail| tail.width() + 2 < width).last().unwrap_or_default();
        (format!("> {visible}{}", self.after), visible.width() + 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_are_edited_whole_and_lines_are_recalled() {
        let mut prompt = Prompt::default();
        let typed = "炮八平五".chars().map(KeyCode::Char);
        for key in
            typed.chain([KeyCode::Left, KeyCode::Left, KeyCode::Backspace, KeyCode::Char('二')])
        {
            prompt.edit(key, false);
        }
        assert_eq!(prompt.view(80), ("> 炮二平五".to_owned(), 6));
        assert_eq!(prompt.submit(), "炮二平五");
        prompt.edit(KeyCode::Up, false);
        prompt.edit(KeyCode::Up, false);
        assert_eq!(prompt.view(7), ("> 平五".to_owned(), 6));
        prompt.edit(KeyCode::Down, false);
        assert!(prompt.is_empty());
    }
}
