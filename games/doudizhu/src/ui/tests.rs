use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Position;
use tempfile::TempDir;

use super::*;
use crate::rules::{Card, Cards, Shown};

/// A game on a terminal of the smallest size, with its own score file.
struct Player {
    game: Game,
    folder: TempDir,
}

impl Player {
    fn new(seed: u64, language: Language) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let settings = Settings { language, level: Level::Medium, turn_limit: None, seed };
        let ledger = Ledger::open(Some(folder.path().join("scores.json")));
        Self { game: Game::new(settings, ledger), folder }
    }

    /// A game in which the person has won the bidding and leads.
    fn landlord() -> Self {
        let mut player = Self::new(1, Language::English);
        player.game.round.finish_dealing();
        while player.game.round.to_act() != Some(YOU) {
            player.game.act(Action::Pass).unwrap();
        }
        player.keys("3");
        player
    }

    fn screen(&mut self) -> String {
        let backend = TestBackend::new(draw::SIZE.width, draw::SIZE.height);
        let mut terminal = Terminal::new(backend).unwrap();
        terminal.draw(|frame| self.game.draw(frame)).unwrap();
        terminal.backend().to_string()
    }

    fn keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.game.input(Input::Key(if key == '\n' {
                KeyCode::Enter
            } else {
                KeyCode::Char(key)
            }));
        }
    }

    fn wait_for_turn(&mut self) {
        while self.game.round.to_act() != Some(YOU) && !self.is_over() {
            self.game.tick(TURN_PAUSE);
            std::thread::yield_now();
        }
    }

    fn is_over(&self) -> bool {
        matches!(self.game.round.phase(), Phase::Over(_))
    }

    fn raised(&self) -> Cards {
        Card::ranks(self.game.round.selection.cards())
    }
}

#[test]
fn deals_are_played_to_the_end_and_scored_once() {
    for (seed, language) in [(1, Language::English), (2, Language::Chinese)] {
        let mut player = Player::new(seed, language);
        for _ in 0..3 {
            player.wait_for_turn();
            while !player.is_over() {
                player.keys("h\n");
                assert_eq!(player.game.round.notice, None);
                player.screen();
                player.wait_for_turn();
            }
            player.game.tick(REDEAL_PAUSE);
            assert!(player.screen().contains(language.pick("下一局", "Next deal")));
            player.keys("\n");
        }
        let saved = Ledger::open(Some(player.folder.path().join("scores.json"))).total();
        assert_eq!((saved.deals, saved), (3, player.game.ledger.total()));
    }
}

#[test]
fn an_illegal_play_says_why_and_changes_nothing() {
    let mut player = Player::landlord();
    let before = player.game.round.deal.clone();
    for (keys, reason) in [("p", "cannot pass"), ("\n", "Select some cards")] {
        player.keys(keys);
        assert!(player.screen().contains(reason), "{reason}");
    }
    let hand = before.hand(YOU);
    player.keys(&format!("{}{}\n", hand[5].rank.symbol(), hand[19].rank.symbol()).to_lowercase());
    assert!(player.screen().contains("no combination"));
    assert_eq!((player.raised().len(), &player.game.round.deal), (2, &before));
}

#[test]
fn hints_cycle_through_every_legal_play() {
    let mut player = Player::landlord();
    let mut left = player.game.round.deal.view(YOU).legal_actions().unwrap();
    let mut shown = Vec::new();
    for _ in 0..=left.len() {
        player.keys("h");
        shown.push(player.raised());
        left.retain(|action| action.to_string() != player.raised().to_string());
    }
    assert_eq!((left, shown.first()), (vec![], shown.last()));
}

#[test]
fn the_mouse_selects_and_plays_the_very_cards_under_it() {
    let mut player = Player::landlord();
    player.screen();
    let hand = player.game.round.deal.hand(YOU).to_vec();
    let areas = player.game.card_areas.clone();
    let at = |index: usize| Position::new(areas[index].x + 1, areas[index].y + 1);
    player.game.input(Input::Click(at(6)));
    player.game.input(Input::Drag(at(3)));
    assert_eq!(player.game.round.selection.cards(), &hand[3..=6]);
    player.game.input(Input::Click(at(3)));
    player.game.input(Input::Drag(at(5)));
    player.game.input(Input::RightClick(at(0)));
    assert_eq!(*player.game.round.deal.shown(YOU), Shown::Cards(vec![hand[6]]));
    // A click that arrives before the shorter hand is drawn.
    player.game.input(Input::Click(at(19)));
    assert_eq!(player.raised(), Cards::NONE);
}

#[test]
fn the_timer_takes_the_turn_but_not_behind_the_help() {
    let mut player = Player::landlord();
    player.game.tick(DEFAULT_TURN_LIMIT);
    player.keys("m?");
    player.game.tick(DEFAULT_TURN_LIMIT);
    player.keys(" ");
    assert!(player.screen().contains(" 20 s "));
    player.game.tick(DEFAULT_TURN_LIMIT);
    assert!(player.screen().contains("Time is up"));
    assert_eq!(player.game.round.to_act(), Some(RIGHT));
}

#[test]
fn three_passes_or_a_confirmed_restart_deal_again_unscored() {
    let mut passed = Player::new(1, Language::English);
    passed.game.round.finish_dealing();
    (0..3).for_each(|_| passed.game.act(Action::Pass).unwrap());
    assert!(passed.screen().contains("Nobody bid"));
    passed.game.tick(REDEAL_PAUSE);
    let mut restarted = Player::landlord();
    restarted.keys("n");
    assert!(restarted.screen().contains("Press n again"));
    restarted.keys("n");
    assert_eq!(passed.game.round.phase(), Phase::Bidding);
    assert_eq!(passed.game.round.deal, restarted.game.round.deal);
    assert_eq!(restarted.game.ledger.total(), Scores::default());
}

#[test]
fn every_command_fits_in_both_languages() {
    assert!(Player::new(1, Language::English).screen().contains("Quit"));
    assert!(Player::new(1, Language::Chinese).screen().contains("退出"));
}

#[test]
fn a_damaged_score_file_is_reported_on_screen() {
    let mut player = Player::new(1, Language::English);
    let path = player.folder.path().join("scores.json");
    std::fs::write(&path, "{").unwrap();
    player.game = Game::new(player.game.settings, Ledger::open(Some(path)));
    assert!(player.screen().contains("it is damaged"));
    player.keys(" ");
    let screen = player.screen();
    assert!(screen.contains("not saved") && !screen.contains("it is damaged"));
}

#[test]
fn an_unfinished_deal_goes_on_until_it_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("s.json.deal"), include_str!("../../tests/deal-v1.json"))
        .unwrap();
    let resumed = || {
        let settings =
            Settings { language: Language::English, level: Level::Easy, turn_limit: None, seed: 1 };
        let mut game = Game::new(settings, Ledger::open(Some(folder.path().join("s.json"))));
        game.resume();
        game
    };
    let mut game = resumed();
    assert_eq!((game.round.to_act(), game.round.deal.hand(YOU).len()), (Some(YOU), 18));
    assert_eq!(*game.round.deal.shown(YOU), Shown::Cards(Card::named(["3s", "3h"]).unwrap()));
    game.act(Action::Pass).unwrap();
    assert_eq!(resumed().round.deal, game.round.deal);
    game.redeal();
    assert_eq!(resumed().round.deal.turn_count(), 0);
}
