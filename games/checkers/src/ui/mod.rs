//! The full-screen game.

mod board;
mod cursor;
mod panel;
mod setup;
mod table;
mod view;
mod words;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use chuhe_terminal::{App, Buttons, Flow, Input, Language, Level, Output, Unfinished};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Point, Size};

use crate::rules::{Players, Position};
pub use setup::Seats;
use setup::Setup;
use table::{Notice, Table};
use view::Areas;

/// The options of `play`.
#[derive(clap::Args)]
pub struct Options {
    /// 2, 3, 4 or 6 players: you, and the computer in the other seats [default: go on with the unfinished game, or 2]
    #[arg(long, value_name = "N")]
    players: Option<Players>,
    /// A letter a seat in order of play, h for a human and c for the computer, such as hcc
    #[arg(long, value_name = "LETTERS", conflicts_with = "players")]
    seats: Option<Seats>,
    /// How well the computer plays [default: as in the unfinished game, or medium]
    #[arg(long, value_enum)]
    level: Option<Level>,
    /// The language [default: from the locale]
    #[arg(long, value_enum)]
    lang: Option<Language>,
}

pub fn play(options: Options) -> io::Result<()> {
    let path = dirs::data_dir().map(|folder| folder.join("chuhe/checkers-game.json"));
    let mut ui = Ui::open(&options, path);
    let ended = chuhe_terminal::run(&mut ui);
    ui.keep();
    if let Some(farewell) = ui.file.farewell(ui.language).filter(|_| ended.is_ok()) {
        Output::new(io::stderr()).say(farewell);
    }
    ended
}

struct Ui {
    table: Table,
    file: Unfinished,
    /// The position when the game was last kept.
    kept: Option<Position>,
    /// The choices for a new game, while they are being made.
    setup: Option<Setup>,
    help: bool,
    language: Language,
    areas: Areas,
    buttons: Buttons,
}

impl Ui {
    fn new(table: Table, language: Language) -> Self {
        let (areas, buttons) = Default::default();
        Self {
            table,
            file: Unfinished::default(),
            kept: None,
            setup: None,
            help: false,
            language,
            areas,
            buttons,
        }
    }

    /// Goes on with an unfinished game. If the options ask for seats, undo leads back to it.
    fn open(options: &Options, path: Option<PathBuf>) -> Self {
        let ((file, kept), seed) = (Unfinished::open(path), rand::random());
        let fresh = || Table::new(Seats::one_human(Players::Two), Level::default(), seed);
        let mut table = kept.map_or_else(fresh, |kept| Table::resumed(kept, seed));
        table.level = options.level.unwrap_or(table.level);
        if let Some(seats) = options.seats.or(options.players.map(Seats::one_human)) {
            table.start(seats);
        }
        Self { file, ..Self::new(table, options.lang.unwrap_or_else(Language::from_locale)) }
    }

    fn keep(&mut self) {
        self.kept = Some(*self.table.position());
        self.file.keep(self.table.kept());
    }

    fn setup_input(&mut self, input: Input) {
        let Some(setup) = &mut self.setup else { return };
        match input {
            Input::Key(KeyCode::Enter) => {
                self.table.level = setup.level;
                self.table.start(setup.seats);
                self.setup = None;
            }
            Input::Key(KeyCode::Esc) | Input::RightClick(_) => self.setup = None,
            Input::Key(key) => setup.press(key),
            Input::Click(at) => {
                self.areas.panel_row(at).into_iter().for_each(|row| setup.click(row))
            }
            _ => {}
        }
    }

    fn table_key(&mut self, key: KeyCode) {
        let table = &mut self.table;
        if matches!(key, KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down) {
            table.notice = None;
        }
        match key {
            KeyCode::Left => table.cursor.shift(-1),
            KeyCode::Right => table.cursor.shift(1),
            KeyCode::Up => table.cursor.climb(-1),
            KeyCode::Down => table.cursor.climb(1),
            KeyCode::Tab => table.cycle(false),
            KeyCode::BackTab => table.cycle(true),
            KeyCode::Enter | KeyCode::Char(' ') => table.choose(),
            KeyCode::Esc => table.put_down(),
            KeyCode::Char('h') => table.ask_for_hint(),
            KeyCode::Char('u') => table.undo(),
            KeyCode::Char('r') => table.start(table.seats),
            KeyCode::Char('d') => table.level = table.level.next(),
            KeyCode::Char('n') => self.setup = Some(Setup::new(table.seats, table.level)),
            _ => {}
        }
    }

    /// Moves the cursor to the hole under the pointer, if there is one.
    fn point(&mut self, at: Point) -> bool {
        let hole = board::hole_at(self.areas.board, self.table.seats.bottom(), at);
        hole.inspect(|&hole| self.table.cursor.jump(hole)).is_some()
    }
}

impl App for Ui {
    fn min_size(&self) -> Size {
        view::SIZE
    }

    fn language(&self) -> Language {
        self.language
    }

    fn draw(&mut self, frame: &mut Frame) {
        view::draw(self, frame);
    }

    fn input(&mut self, input: Input) -> Flow {
        match self.buttons.resolve(input) {
            Input::Key(KeyCode::Char('q')) => return Flow::Quit,
            Input::Key(KeyCode::Char('l')) => self.language = self.language.next(),
            Input::Hover(_) | Input::Drag(_) if self.help => {}
            _ if self.help => self.help = false,
            Input::Key(KeyCode::Char('?' | '？') | KeyCode::F(1)) => self.help = true,
            input if self.setup.is_some() => self.setup_input(input),
            Input::Key(key) => self.table_key(key),
            // A hint must outlast the pointer's journey from its button to the board.
            Input::Hover(_) if self.table.notice == Some(Notice::Hint) => {}
            Input::Hover(at) | Input::Drag(at) => _ = self.point(at),
            Input::Click(at) if self.point(at) => self.table.choose(),
            Input::Click(_) | Input::RightClick(_) => self.table.put_down(),
            _ => {}
        }
        Flow::Continue
    }

    fn tick(&mut self, elapsed: Duration) {
        if self.setup.is_none() && !self.help {
            self.table.tick(elapsed);
        }
        if self.kept.as_ref() != Some(self.table.position()) {
            self.keep();
        }
    }
}

#[cfg(test)]
mod tests;
