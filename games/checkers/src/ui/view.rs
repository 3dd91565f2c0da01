//! The layout of the screen.

use chuhe_terminal::{Button, Language, popup};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Layout, Margin, Position as Point, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Paragraph};

use super::board::{self, Painter};
use super::table::{Notice, Table};
use super::{Ui, panel, words};
use crate::rules::Position;

pub const SIZE: Size = Size::new(board::SIZE.width + panel::WIDTH + 2, board::SIZE.height + 5);
/// In either language, this puts the game's buttons on one row and the program's on the next.
const BAR_WIDTH: u16 = 60;
const SPINNER: [char; 4] = ['|', '/', '-', '\\'];
const SPINNER_MILLIS: u128 = 120;

/// Where things were last drawn.
#[derive(Default)]
pub struct Areas {
    pub board: Rect,
    pub panel: Rect,
}

impl Areas {
    pub fn panel_row(&self, at: Point) -> Option<usize> {
        self.panel.contains(at).then(|| usize::from(at.y - self.panel.y))
    }
}

pub fn draw(ui: &mut Ui, frame: &mut Frame) {
    let language = ui.language;
    let screen = frame.area().centered(Length(SIZE.width), Length(SIZE.height));
    let [top, status_area, bar] =
        screen.layout(&Layout::vertical([board::SIZE.height + 2, 1, 2].map(Length)));
    let [board, panel] = (top.inner(Margin::new(1, 1)))
        .layout(&Layout::horizontal([board::SIZE.width, panel::WIDTH].map(Length)));
    let panel = Rect { x: panel.x + 1, width: panel.width - 1, ..panel };
    ui.areas = Areas { board, panel };

    let title = Line::from(language.pick(" 跳棋 ", " Chinese checkers ")).bold().centered();
    frame.render_widget(Block::bordered().border_type(BorderType::Rounded).title(title), top);
    let bottom = ui.setup.as_ref().map_or(ui.table.seats, |setup| setup.seats).bottom();
    let mut painter = Painter { buffer: frame.buffer_mut(), area: board, bottom };
    let (lines, status) = if let Some(setup) = &ui.setup {
        painter.position(&Position::start(setup.seats.players));
        (panel::form(setup, language), Line::from(words::setup_prompt(language)))
    } else {
        painter.table(&ui.table);
        (panel::standings(&ui.table, language, panel.height.into()), status(&ui.table, language))
    };
    frame.render_widget(Paragraph::new(lines), panel);
    frame.render_widget(status.centered(), status_area);
    let buttons = buttons(ui);
    ui.buttons.draw(frame, bar.centered_horizontally(Length(BAR_WIDTH)), &buttons);
    if ui.help {
        popup(frame, language.pick("玩法", "How to play"), words::help(language));
    }
}

fn status(table: &Table, language: Language) -> Line<'static> {
    let position = table.position();
    let about = |player, text: String| {
        let name = words::player(player, language).fg(board::colour(player)).bold();
        Line::from(vec![board::piece(player), " ".into(), name, text.into()])
    };
    let plain =
        |player, chinese, english| about(player, language.pick::<&str>(chinese, english).into());
    let flight = table.flight.as_ref().filter(|_| table.is_animating());
    let mover = position.turn();
    match (table.notice, flight, position.winner()) {
        (_, None, Some(winner)) => about(winner, words::victory(table, winner, language)).bold(),
        (Some(notice), ..) => {
            let is_refusal = !matches!(notice, Notice::Hint | Notice::Restarted | Notice::Resumed);
            let style = if is_refusal { Style::new().light_red() } else { Style::new() };
            Line::styled(words::notice(notice, language), style.bold())
        }
        (_, Some(flight), _) if flight.route.is_empty() => {
            plain(flight.player, "无棋可走，停一着", " has no move and passes")
        }
        (_, Some(flight), _) => plain(flight.player, "走棋", " moves"),
        _ if table.is_thinking() => {
            let spinner =
                SPINNER[(table.clock.as_millis() / SPINNER_MILLIS) as usize % SPINNER.len()];
            let text = match table.is_humans_turn() {
                true => language.pick("：正在寻找提示", ": looking for a hint"),
                false => language.pick("思考中", " is thinking"),
            };
            about(mover, format!("{text} {spinner}"))
        }
        _ if table.selected.is_some() => plain(
            mover,
            "：请选落点 ○（Esc 放下棋子）",
            ": choose a landing ○ (Esc puts the piece down)",
        ),
        _ => plain(
            mover,
            "：请选棋子（点击，或用方向键、Tab 和回车）",
            ": choose a piece (click, or arrows, Tab and Enter)",
        ),
    }
}

fn buttons(ui: &Ui) -> Vec<Button> {
    let button =
        |key, chinese, english| Button::new(key, ui.language.pick::<&str>(chinese, english));
    let letter = |key, chinese, english| button(KeyCode::Char(key), chinese, english);
    let mut buttons = match ui.setup {
        Some(_) => {
            vec![button(KeyCode::Enter, "开始", "Start"), button(KeyCode::Esc, "返回", "Back")]
        }
        None => vec![
            letter('h', "提示", "Hint").enabled(ui.table.is_humans_turn()),
            letter('u', "悔棋", "Undo").enabled(ui.table.can_undo()),
            letter('r', "重来", "Restart"),
            letter('n', "新对局", "New game"),
            letter('d', "难度", "Level"),
        ],
    };
    let other_language = Button::new(KeyCode::Char('l'), ui.language.next().name());
    buttons.extend([other_language, letter('?', "玩法", "Help"), letter('q', "退出", "Quit")]);
    buttons
}
