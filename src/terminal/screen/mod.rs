//! The game on a full screen, where the clocks tick and pieces can be clicked.

mod frame;
mod prompt;

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use chuhe_core::board::{Move, Square};
use chuhe_play::{Language, Words};
use chuhe_terminal::Screen;
use prompt::Prompt;
use ratatui::crossterm::event::{
    self, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::crossterm::{cursor, execute, style};

use super::board::Layout;
use super::desk::Tone;
use super::{Desk, Event, Host, lines};

const TICK: Duration = Duration::from_millis(100);
const IDLE: Duration = Duration::from_secs(3600);

struct View {
    prompt: Prompt,
    boxes: bool,
    /// How the board was last drawn, unless the screen must be drawn afresh.
    layout: Option<Layout>,
}

pub fn run(host: &mut Host) -> io::Result<()> {
    let report = std::panic::take_hook();
    // Without its search thread the game would hang, so any panic ends the program.
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        std::process::exit(101);
    }));
    let mut screen = Screen::enter()?;
    // The look has already taken NO_COLOR into account, and --color.
    style::force_color_output(true);
    let look = host.desk.look;
    let boxes = !look.latin && (look.language != Language::Chinese || boxes_are_narrow());
    let mut view = View { prompt: Prompt::default(), boxes, layout: None };
    let events = host.sender.clone();
    thread::Builder::new().name("input".into()).spawn(move || {
        while event::read().is_ok_and(|event| events.send(Event::Terminal(event)).is_ok()) {}
        drop(events.send(Event::Quit));
    })?;
    while !host.desk.has_quit {
        view.draw(&mut screen, &host.desk)?;
        let patience = if host.desk.session.running_clock().is_some() { TICK } else { IDLE };
        match host.wait(patience) {
            Some(Event::Terminal(event::Event::Key(key))) => view.press(key, &mut host.desk),
            Some(Event::Terminal(event::Event::Mouse(mouse))) => view.point(mouse, &mut host.desk),
            _ => {}
        }
    }
    drop(screen);
    // The last position and the result stay in the scrollback.
    host.desk.notes.clear();
    lines::print_board(&mut host.desk)
}

/// Terminals set up for Chinese may give box-drawing characters two columns, so we try one.
fn boxes_are_narrow() -> bool {
    let printed = execute!(io::stdout(), cursor::MoveTo(0, 0)).and_then(|()| {
        write!(io::stdout(), "┼")?;
        cursor::position()
    });
    printed.is_ok_and(|(column, _)| column == 1)
}

impl View {
    fn draw(&mut self, screen: &mut Screen, desk: &Desk) -> io::Result<()> {
        if self.layout.is_none() {
            // Unlike `clear`, this does not ask the terminal where its cursor is.
            let area = screen.terminal.get_frame().area();
            screen.terminal.resize(area)?;
        }
        let Self { prompt, boxes, layout } = self;
        screen.terminal.draw(|frame| *layout = Some(frame::draw(frame, desk, prompt, *boxes)))?;
        Ok(())
    }

    fn press(&mut self, key: KeyEvent, desk: &mut Desk) {
        let control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            _ if key.kind == KeyEventKind::Release => {}
            KeyCode::Char('c') if control => desk.has_quit = true,
            KeyCode::Char('d') if control && self.prompt.is_empty() => desk.has_quit = true,
            KeyCode::Char('l') if control => self.layout = None,
            // A pasted line may end in a line feed, which arrives as Ctrl-J.
            code if code == KeyCode::Enter || control && code == KeyCode::Char('j') => {
                desk.notes.clear();
                desk.enter(&self.prompt.submit());
            }
            KeyCode::Esc => {
                desk.notes.clear();
                desk.selected = None;
            }
            _ => self.prompt.edit(key),
        }
    }

    /// A piece moves by two clicks, or by a drag.
    fn point(&self, mouse: MouseEvent, desk: &mut Desk) {
        let place = (usize::from(mouse.row), usize::from(mouse.column));
        let Some(square) = self.layout.and_then(|layout| layout.square_at(place.0, place.1)) else {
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
