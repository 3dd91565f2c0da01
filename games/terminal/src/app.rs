//! The event loop of a full-screen game.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ratatui::Frame;
use ratatui::crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::{Position, Size};
use ratatui::widgets::{Paragraph, Wrap};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::screen::Screen;
use crate::{Flow, Language};

const FRAME: Duration = Duration::from_millis(33);

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A key, with letters in lower case.
    Key(KeyCode),
    /// The left button went down.
    Click(Position),
    /// The pointer moved with the left button down.
    Drag(Position),
    /// The right button went down.
    RightClick(Position),
    /// The pointer moved with no button down.
    Hover(Position),
}

/// A full-screen game. While the terminal is too small it is paused: no input, ticks or drawing.
pub trait App {
    /// The smallest terminal that the game fits.
    fn min_size(&self) -> Size;
    /// The language for the notice about a small terminal.
    fn language(&self) -> Language;
    /// Draws the whole screen, and notes where things are for the mouse.
    fn draw(&mut self, frame: &mut Frame);
    /// Reacts to the player.
    fn input(&mut self, input: Input) -> Flow;
    /// Advances animations and clocks and polls tasks, about 30 times a second.
    fn tick(&mut self, elapsed: Duration);
}

/// Plays `app` until it quits, Ctrl-C is pressed or the process is told to end. The terminal is
/// restored in each case, and on a panic.
pub fn run(app: &mut impl App) -> io::Result<()> {
    let signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&signalled))?;
    }
    let mut screen = Screen::enter()?;
    let mut last_tick = Instant::now();
    while !signalled.load(Ordering::Relaxed) {
        let mut fits = true;
        screen.terminal.draw(|frame| fits = draw(app, frame))?;
        // Everything queued is handled before the next frame, so a busy mouse builds no backlog.
        let mut wait = FRAME;
        while event::poll(wait)? {
            if handle(app, &event::read()?, fits) == Flow::Quit {
                return Ok(());
            }
            wait = Duration::ZERO;
        }
        let now = Instant::now();
        if fits {
            app.tick(now - last_tick);
        }
        last_tick = now;
    }
    Ok(())
}

/// Draws the game and returns true, or says that the terminal is too small.
fn draw(app: &mut impl App, frame: &mut Frame) -> bool {
    let (area, min) = (frame.area(), app.min_size());
    if area.width >= min.width && area.height >= min.height {
        app.draw(frame);
        return true;
    }
    let (have, need) = (area.as_size(), min);
    let notice = app.language().pick(
        format!("终端太小：现为 {have}，需要 {need}。\n请放大窗口，或按 q 退出。"),
        format!("Terminal too small: {have}, need {need}.\nEnlarge it, or press q to quit."),
    );
    frame.render_widget(Paragraph::new(notice).centered().wrap(Wrap { trim: true }), area);
    false
}

fn handle(app: &mut impl App, event: &Event, fits: bool) -> Flow {
    if matches!(event, Event::Key(key) if is_interrupt(key)) {
        return Flow::Quit;
    }
    match translate(event) {
        Some(input) if fits => app.input(input),
        Some(Input::Key(KeyCode::Char('q'))) => Flow::Quit,
        _ => Flow::Continue,
    }
}

fn is_interrupt(key: &KeyEvent) -> bool {
    key.modifiers.contains(KeyModifiers::CONTROL) && key.code == KeyCode::Char('c')
}

fn translate(event: &Event) -> Option<Input> {
    match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => None,
        Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => None,
        Event::Key(key) => Some(Input::Key(match key.code {
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            code => code,
        })),
        Event::Mouse(mouse) => {
            let at = Position::new(mouse.column, mouse.row);
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Input::Click(at)),
                MouseEventKind::Drag(MouseButton::Left) => Some(Input::Drag(at)),
                MouseEventKind::Down(MouseButton::Right) => Some(Input::RightClick(at)),
                MouseEventKind::Moved => Some(Input::Hover(at)),
                _ => None,
            }
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::*;

    #[derive(Default)]
    struct Recorder(Vec<Input>);

    impl App for Recorder {
        fn min_size(&self) -> Size {
            Size::new(50, 10)
        }
        fn language(&self) -> Language {
            Language::English
        }
        fn draw(&mut self, frame: &mut Frame) {
            frame.render_widget("the game", frame.area());
        }
        fn input(&mut self, input: Input) -> Flow {
            self.0.push(input);
            Flow::Continue
        }
        fn tick(&mut self, _: Duration) {}
    }

    fn screen(width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| _ = draw(&mut Recorder::default(), frame)).unwrap();
        terminal.backend().to_string()
    }

    fn key(letter: char, modifiers: KeyModifiers) -> Event {
        Event::Key(KeyEvent::new(KeyCode::Char(letter), modifiers))
    }

    #[test]
    fn a_small_terminal_says_so() {
        assert!(screen(50, 10).contains("the game"));
        assert!(screen(49, 10).contains("too small: 49x10, need 50x10"));
        assert!(screen(50, 9).contains("too small"));
        assert_eq!(screen(1, 1).lines().count(), 1);
    }

    #[test]
    fn a_hidden_game_gets_no_input_but_can_be_left() {
        let mut app = Recorder::default();
        assert_eq!(handle(&mut app, &key('u', KeyModifiers::NONE), false), Flow::Continue);
        assert_eq!(handle(&mut app, &key('q', KeyModifiers::NONE), false), Flow::Quit);
        assert_eq!(handle(&mut app, &key('c', KeyModifiers::CONTROL), true), Flow::Quit);
        assert_eq!(handle(&mut app, &key('H', KeyModifiers::SHIFT), true), Flow::Continue);
        assert_eq!(app.0, [Input::Key(KeyCode::Char('h'))]);
    }
}
