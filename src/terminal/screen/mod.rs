//! The game on a full screen, where the clocks tick and pieces can be clicked.

mod frame;
mod modes;
mod prompt;

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use chuhe_core::board::{Move, Square};
use chuhe_play::{Language, Words};
use crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};
use frame::Frame;
use prompt::Prompt;

use super::desk::Tone;
use super::{Desk, Event, Host, lines};

const TICK: Duration = Duration::from_millis(100);
const IDLE: Duration = Duration::from_secs(3600);
/// For a terminal that does not know its own size.
const USUAL_SIZE: (u16, u16) = (80, 24);

struct Screen {
    prompt: Prompt,
    boxes: bool,
    /// What the terminal shows, unless that is unknown.
    shown: Option<Frame>,
}

pub fn run(host: &mut Host) -> io::Result<()> {
    let modes = modes::enter()?;
    let look = host.desk.look;
    let boxes = !look.latin && (look.language != Language::Chinese || modes::boxes_are_narrow());
    let mut screen = Screen { prompt: Prompt::default(), boxes, shown: None };
    let events = host.sender.clone();
    thread::Builder::new().name("input".into()).spawn(move || {
        while event::read().is_ok_and(|event| events.send(Event::Terminal(event)).is_ok()) {}
        drop(events.send(Event::Quit));
    })?;
    while !host.desk.has_quit {
        screen.draw(&host.desk)?;
        let patience = if host.desk.session.running_clock().is_some() { TICK } else { IDLE };
        match host.wait(patience) {
            Some(Event::Terminal(event::Event::Key(key))) => screen.press(key, &mut host.desk),
            Some(Event::Terminal(event::Event::Mouse(mouse))) => {
                screen.point(mouse, &mut host.desk)
            }
            Some(Event::Terminal(event::Event::Resize(..))) => screen.shown = None,
            _ => {}
        }
    }
    drop(modes);
    // The last position and the result stay in the scrollback.
    host.desk.notes.clear();
    lines::print_board(&mut host.desk)
}

impl Screen {
    /// Writes only the lines that changed, which keeps a selection or an input method undisturbed.
    fn draw(&mut self, desk: &Desk) -> io::Result<()> {
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let frame = Frame::new(desk, &self.prompt, self.boxes, size.unwrap_or(USUAL_SIZE));
        let mut output = Vec::new();
        for (row, line) in frame.lines.iter().enumerate() {
            if self.shown.as_ref().and_then(|shown| shown.lines.get(row)) != Some(line) {
                queue!(output, cursor::MoveTo(0, row as u16))?;
                output.extend(line.as_bytes());
                queue!(output, Clear(ClearType::UntilNewLine))?;
            }
        }
        if !output.is_empty()
            || self.shown.as_ref().is_some_and(|shown| shown.cursor != frame.cursor)
        {
            queue!(output, cursor::MoveTo(frame.cursor.0, frame.cursor.1))?;
            io::stdout().write_all(&output)?;
            io::stdout().flush()?;
        }
        self.shown = Some(frame);
        Ok(())
    }

    fn press(&mut self, key: KeyEvent, desk: &mut Desk) {
        let control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            _ if key.kind == KeyEventKind::Release => {}
            KeyCode::Char('c') if control => desk.has_quit = true,
            KeyCode::Char('d') if control && self.prompt.is_empty() => desk.has_quit = true,
            KeyCode::Char('l') if control => self.shown = None,
            // A pasted line may end in a line feed, which arrives as Ctrl-J.
            code if code == KeyCode::Enter || control && code == KeyCode::Char('j') => {
                desk.notes.clear();
                desk.enter(&self.prompt.submit());
            }
            KeyCode::Esc => {
                desk.notes.clear();
                desk.selected = None;
            }
            code => self.prompt.edit(code, control),
        }
    }

    /// A piece moves by two clicks, or by a drag.
    fn point(&self, mouse: MouseEvent, desk: &mut Desk) {
        let place = (usize::from(mouse.row), usize::from(mouse.column));
        let layout = self.shown.as_ref().map(|frame| frame.layout);
        let Some(square) = layout.and_then(|layout| layout.square_at(place.0, place.1)) else {
            return;
        };
        let is_drop = desk.selected.is_some_and(|from| from != square);
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => click(desk, square),
            MouseEventKind::Up(MouseButton::Left) if is_drop => click(desk, square),
            _ => {}
        }
    }
}

fn click(desk: &mut Desk, square: Square) {
    desk.notes.clear();
    if let Err(refusal) = desk.session.may_move() {
        return desk.note(Tone::Problem, &refusal.words(desk.look.language));
    }
    let position = desk.session.position();
    let is_own = position.piece_at(square).is_some_and(|piece| piece.color() == position.turn());
    match desk.selected.take() {
        Some(from) if from == square => {}
        Some(from) if !is_own => desk.play(Move::new(from, square)),
        _ => _ = desk.select(square),
    }
}
