//! What each key and click does.

use std::time::Duration;

use chuhe_terminal::{Flow, Input, Level};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::text::Notice;
use super::{Game, YOU};
use crate::rules::{Action, Card, Cards, Phase, Play, Rank, RuleError};

impl Game {
    pub(super) fn handle(&mut self, input: Input) -> Flow {
        match input {
            Input::Key(KeyCode::Char('x')) => return Flow::Quit,
            Input::Key(_) | Input::Click(_) if self.help_open || self.trouble_open => {
                (self.help_open, self.trouble_open) = (false, false);
            }
            _ if self.help_open || self.trouble_open => {}
            Input::Key(key) => self.press(key),
            Input::RightClick(_) => self.press(KeyCode::Enter),
            Input::Click(_) if self.round.dealing => self.round.finish_dealing(),
            Input::Click(at) if self.may_select() => {
                let index = self.card_at(at);
                self.round.selection.press(self.round.deal.hand(YOU), index);
                self.round.notice = None;
            }
            Input::Drag(at) if self.may_select() => {
                if let Some(index) = self.card_at(at) {
                    self.round.selection.drag(self.round.deal.hand(YOU), index);
                }
            }
            _ => {}
        }
        Flow::Continue
    }

    /// Cards can be chosen ahead, while the others play.
    pub(super) fn may_select(&self) -> bool {
        self.round.phase() == Phase::Playing
    }

    fn card_at(&self, at: Position) -> Option<usize> {
        // The hand may have shrunk since it was drawn.
        let held = self.round.deal.hand(YOU).len();
        self.card_areas.iter().rposition(|area| area.contains(at)).filter(|&index| index < held)
    }

    fn press(&mut self, key: KeyCode) {
        let notice = self.round.notice.take();
        match key {
            KeyCode::Char('?') | KeyCode::F(1) => self.help_open = true,
            KeyCode::Char('l') => self.settings.language = self.settings.language.next(),
            KeyCode::Char('d') => self.settings.level = self.settings.level.next(),
            KeyCode::Char('c') => self.counter_on = !self.counter_on,
            KeyCode::Char('m') => {
                (self.timer_on, self.round.waited) = (!self.timer_on, Duration::ZERO);
            }
            KeyCode::Char('n') if self.may_select() && notice != Some(Notice::ConfirmRestart) => {
                self.round.notice = Some(Notice::ConfirmRestart);
            }
            KeyCode::Char('n') => self.redeal(),
            KeyCode::Char('q') if !self.may_select() => self.round.notice = Some(Notice::HowToQuit),
            _ if self.round.dealing => self.round.finish_dealing(),
            KeyCode::Enter if self.round.to_act().is_none() => self.redeal(),
            KeyCode::Enter => self.on_your_turn(|game| game.confirm(notice)),
            KeyCode::Char('p') => self.on_your_turn(|game| game.act(Action::Pass)),
            KeyCode::Char('h') => self.on_your_turn(Self::hint),
            _ if self.may_select() => self.select(key),
            KeyCode::Char(digit @ '1'..='9') => {
                self.on_your_turn(|game| game.act(Action::Bid(digit as u8 - b'0')));
            }
            _ => {}
        }
    }

    fn on_your_turn(&mut self, action: impl FnOnce(&mut Self) -> Result<(), RuleError>) {
        let result = match self.round.to_act() {
            Some(YOU) => action(self),
            Some(seat) => Err(RuleError::OutOfTurn(seat)),
            None => Ok(()),
        };
        self.report(result);
    }

    fn select(&mut self, key: KeyCode) {
        let (hand, selection) = (self.round.deal.hand(YOU), &mut self.round.selection);
        let under_cursor = hand[selection.cursor()];
        match key {
            KeyCode::Left => selection.step(hand, -1),
            KeyCode::Right => selection.step(hand, 1),
            KeyCode::Up => selection.set(under_cursor, true),
            KeyCode::Down => selection.set(under_cursor, false),
            KeyCode::Char(' ') => selection.toggle(under_cursor),
            KeyCode::Backspace => selection.lower_last(),
            KeyCode::Esc => selection.clear(hand.len()),
            KeyCode::Char(symbol) => {
                if let Some(rank) = Rank::from_symbol(if symbol == '0' { 't' } else { symbol })
                    && !selection.type_rank(hand, rank)
                {
                    self.round.notice = Some(Notice::NoSuchCard(rank));
                }
            }
            _ => {}
        }
    }

    /// Plays the raised cards. With none raised, takes a hint to bid or pass, or a forced pass.
    fn confirm(&mut self, notice: Option<Notice>) -> Result<(), RuleError> {
        let cards = Card::ranks(self.round.selection.cards());
        match notice {
            Some(Notice::Hint { action, .. }) if cards.is_empty() => self.act(action),
            _ if !self.may_select() => Err(RuleError::StillBidding),
            _ if cards.is_empty() && self.must_pass() => self.act(Action::Pass),
            _ => self.act(Action::Play(Play::new(cards)?)),
        }
    }

    pub(super) fn must_pass(&self) -> bool {
        self.round.deal.view(YOU).legal_actions().is_ok_and(|actions| actions == [Action::Pass])
    }

    /// Shows the next of the legal actions, best first.
    fn hint(&mut self) -> Result<(), RuleError> {
        let round = &mut self.round;
        let view = round.deal.view(YOU);
        if round.phase() == Phase::Bidding {
            let action = self.adviser.decide(&view, Level::Hard, &|| false)?;
            round.notice = Some(Notice::Hint { action, place: 1, of: 1 });
            return Ok(());
        }
        let hints = self.adviser.suggestions(&view)?;
        let index = round.hints_given % hints.len();
        let action = hints[index];
        let cards = if let Action::Play(play) = action { play.cards() } else { Cards::NONE };
        round.selection.replace(round.deal.hand(YOU), cards);
        round.notice = Some(Notice::Hint { action, place: index + 1, of: hints.len() });
        round.hints_given += 1;
        Ok(())
    }
}
