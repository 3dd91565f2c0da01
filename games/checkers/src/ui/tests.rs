use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::*;
use crate::rules::samples::{STUCK, position};
use crate::rules::{Game, Hole, Move};

const SECOND: Duration = Duration::from_secs(1);

fn ui(seats: &str) -> Ui {
    Ui::new(Table::new(seats.parse().unwrap(), Level::Easy, 1), Language::English)
}

fn screen(ui: &mut Ui) -> String {
    let mut terminal =
        Terminal::new(TestBackend::new(view::SIZE.width, view::SIZE.height)).unwrap();
    terminal.draw(|frame| ui.draw(frame)).unwrap();
    terminal.backend().to_string()
}

fn press(ui: &mut Ui, keys: &[KeyCode]) {
    keys.iter().for_each(|&key| _ = ui.input(Input::Key(key)));
}

fn letter(ui: &mut Ui, key: char) {
    press(ui, &[KeyCode::Char(key)]);
}

fn click(ui: &mut Ui, holes: &[usize]) {
    screen(ui);
    for &number in holes {
        let at = board::point(ui.areas.board, ui.table.seats.bottom(), Hole::new(number).unwrap());
        ui.input(Input::Click(at));
    }
}

fn moves(ui: &Ui) -> Vec<String> {
    ui.table.game.history().iter().map(|(_, mv)| mv.to_string()).collect()
}

fn wait(ui: &mut Ui, done: impl Fn(&Table) -> bool) {
    while !done(&ui.table) {
        ui.tick(SECOND);
        std::thread::sleep(Duration::from_micros(200));
    }
}

fn board_count(ui: &mut Ui, mark: char) -> usize {
    let screen = screen(ui);
    let rows = screen.lines().skip(1).take(board::SIZE.height.into());
    rows.flat_map(|row| row.chars().take(board::SIZE.width as usize + 2))
        .filter(|&c| c == mark)
        .count()
}

#[test]
fn selecting_shows_the_landings_and_a_move_shows_its_hops() {
    let mut ui = ui("hh");
    ui.table.game =
        Game::new(position("0,1,2,3,4,5,6,7,8,28/111,112,113,114,115,116,117,118,119,120 1"));
    click(&mut ui, &[3]);
    assert_eq!(board_count(&mut ui, '○'), ui.table.landings().len());
    assert!(ui.table.landings().len() >= 3);
    click(&mut ui, &[39]);
    assert_eq!(moves(&ui), ["3-39"]);
    assert_eq!([board_count(&mut ui, '●'), board_count(&mut ui, '1')], [10, 0]);
    ui.tick(SECOND);
    assert_eq!(['●', '×', '1', '○'].map(|mark| board_count(&mut ui, mark)), [10, 1, 1, 0]);
    assert!(screen(&mut ui).contains("2 hops, 4 forward"));
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    for (holes, reason) in [
        (&[60][..], "empty"),
        (&[111], "another player's"),
        (&[0], "hemmed in"),
        (&[6, 111], "occupied"),
        (&[6, 60], "No step or chain"),
    ] {
        let mut ui = ui("hc");
        click(&mut ui, holes);
        assert!(screen(&mut ui).contains(reason), "{reason}");
        assert!(moves(&ui).is_empty());
    }
    let mut ui = ui("ch");
    click(&mut ui, &[6, 14]);
    assert!(screen(&mut ui).contains("computer's turn") && moves(&ui).is_empty());
}

#[test]
fn the_keyboard_alone_plays_a_move() {
    use KeyCode::{Down, Enter, Left, Tab, Up};
    let mut ui = ui("hh");
    press(&mut ui, &[Up, Up, Down, Down, Left, Enter, Up, Enter]);
    press(&mut ui, &[Tab, Enter, Tab, Enter]);
    assert_eq!(moves(&ui), ["8-16", "111-102"]);
}

#[test]
fn undo_takes_back_the_replies_too_and_then_a_restart() {
    let mut ui = ui("hcc");
    click(&mut ui, &[6, 14]);
    wait(&mut ui, Table::is_humans_turn);
    let played = moves(&ui);
    assert_eq!(played.len(), 3);
    letter(&mut ui, 'r');
    assert!(moves(&ui).is_empty());
    letter(&mut ui, 'u');
    assert_eq!(moves(&ui), played);
    letter(&mut ui, 'u');
    letter(&mut ui, 'u');
    assert!(moves(&ui).is_empty() && screen(&mut ui).contains("no move to take back"));
}

#[test]
fn undo_discards_the_computers_thinking() {
    let mut ui = ui("hc");
    click(&mut ui, &[6, 14]);
    ui.tick(Duration::ZERO);
    assert!(ui.table.is_thinking());
    letter(&mut ui, 'u');
    assert!(!ui.table.is_thinking() && moves(&ui).is_empty());
}

#[test]
fn a_hint_is_shown_and_enter_wins_with_it() {
    let mut ui = ui("hc");
    ui.table.game =
        Game::new(position("102,112,113,114,115,116,117,118,119,120/0,1,2,3,4,5,6,7,8,60 1"));
    letter(&mut ui, 'h');
    wait(&mut ui, |table| table.selected.is_some());
    assert!(screen(&mut ui).contains("Hint: ") && moves(&ui).is_empty());
    ui.input(Input::Hover(board::point(ui.areas.board, ui.table.seats.bottom(), Hole::CENTRE)));
    press(&mut ui, &[KeyCode::Enter]);
    ui.tick(SECOND);
    assert!(screen(&mut ui).contains("Red wins"));
    letter(&mut ui, 'l');
    assert!(screen(&mut ui).contains("红方获胜"));
}

#[test]
fn a_stuck_person_passes() {
    let mut ui = ui("hhh");
    ui.table.game = Game::new(position(STUCK));
    ui.tick(SECOND);
    assert_eq!(ui.table.game.history()[0].1, Move::Pass);
    assert!(screen(&mut ui).contains("Red has no move and passes"));
}

#[test]
fn the_form_seats_a_new_game() {
    let mut ui = ui("hc");
    letter(&mut ui, 'n');
    press(&mut ui, &[KeyCode::Left, KeyCode::Down, KeyCode::Left]);
    screen(&mut ui);
    ui.input(Input::Click(Point::new(ui.areas.panel.x, ui.areas.panel.y + 4)));
    press(&mut ui, &[KeyCode::Enter]);
    assert_eq!((ui.table.seats, ui.table.level), ("hchccc".parse().unwrap(), Level::Hard));
    assert_eq!(board_count(&mut ui, '▼'), 10);
}

#[test]
fn a_computer_game_is_drawn_to_its_end() {
    let mut ui = ui("cccc");
    wait(&mut ui, |table| table.position().winner().is_some() && !table.is_animating());
    assert!(screen(&mut ui).contains("10/10"));
}

#[test]
fn an_unfinished_game_goes_on_and_outlasts_a_new_one_that_nobody_plays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    std::fs::write(&path, include_str!("../../tests/game-v1.json")).unwrap();
    let open = |players| {
        Ui::open(&Options { players, seats: None, level: None, lang: None }, Some(path.clone()))
    };
    let mut other = open(Some(Players::Three));
    other.keep();
    assert_eq!(other.table.position().players(), Players::Three);
    let mut ui = open(None);
    assert_eq!((ui.table.game.history().len(), ui.table.level), (2, Level::Hard));
    ui.table.game.play("14-27".parse().unwrap()).unwrap();
    ui.tick(Duration::ZERO);
    assert_eq!(open(None).table.game.history()[..3], ui.table.game.history()[..3]);
}
