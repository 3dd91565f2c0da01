//! Lays out the table: the seats, the kitty, the plays and the person's hand.

mod bars;

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Alignment, Constraint, Position, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Text};
use ratatui::widgets::Block;

use super::cards::{self, CARD, Fan};
use super::{DEALING_TIME, Game, LEFT, RIGHT, YOU, text};
use crate::rules::Shown;
use crate::rules::{Card, HAND_SIZE, Phase, Seat};

pub const SIZE: Size = Size::new(80, 24);

const FELT: Color = Color::Indexed(22);
const CHALK: Color = Color::Indexed(255);
const GOLD: Color = Color::Indexed(220);
const SLIDE_TIME: Duration = Duration::from_millis(250);

// The first row of each part.
const COUNTER_ROW: u16 = 1;
const SEATS_ROW: u16 = 3;
const THEIR_PLAYS_ROW: u16 = 7;
const YOUR_PLAY_ROW: u16 = 11;
const STATUS_ROW: u16 = 15;
const HAND_ROW: u16 = 17;
const ACTIONS_ROW: u16 = 22;

/// The part of the terminal that the game fills.
#[derive(Clone, Copy)]
struct Stage(Rect);

impl Stage {
    fn rows(self, first: u16, height: u16) -> Rect {
        Rect::new(self.0.x + 1, self.0.y + first, self.0.width - 2, height)
    }

    /// The corner of something `width` wide, on `seat`'s side of a row.
    fn place(self, seat: Seat, row: u16, width: u16) -> Position {
        let row = self.rows(row, 1);
        let x = match seat {
            LEFT => row.x,
            RIGHT => row.right() - width,
            _ => row.x + (row.width - width) / 2,
        };
        Position::new(x, row.y)
    }

    /// Where a seat's cards come from and are dealt to.
    fn home(self, seat: Seat, width: u16) -> Position {
        self.place(seat, if seat == YOU { HAND_ROW } else { SEATS_ROW }, width)
    }
}

impl Game {
    pub(super) fn draw_screen(&mut self, frame: &mut Frame) {
        let (width, height) = (Constraint::Length(SIZE.width), Constraint::Length(SIZE.height));
        let stage = Stage(frame.area().centered(width, height));
        frame.render_widget(Block::new().fg(CHALK).bg(FELT), frame.area());
        self.draw_header(frame, stage.rows(0, 1));
        if self.counter_on && !self.round.dealing {
            self.draw_counter(frame, stage.rows(COUNTER_ROW, 2));
        }
        self.draw_kitty(frame, stage);
        Seat::ALL.into_iter().for_each(|seat| self.draw_seat(frame, stage, seat));
        frame.render_widget(self.status().centered(), stage.rows(STATUS_ROW, 1));
        self.draw_hand(frame, stage);
        Seat::ALL.into_iter().for_each(|seat| self.draw_shown(frame, stage, seat));
        if self.round.dealing {
            self.draw_dealing(frame, stage);
        }
        self.draw_buttons(frame, stage.rows(ACTIONS_ROW, 1), stage.rows(ACTIONS_ROW + 1, 1));
        self.draw_popups(frame);
    }

    fn progress(&self, of: Duration) -> f32 {
        self.round.clock.div_duration_f32(of).min(1.0)
    }

    /// How many of a seat's cards have arrived.
    fn held(&self, seat: Seat) -> usize {
        if self.round.dealing {
            (self.progress(DEALING_TIME) * f32::from(HAND_SIZE)) as usize
        } else {
            self.round.deal.hand(seat).len()
        }
    }

    fn draw_dealing(&self, frame: &mut Frame, stage: Stage) {
        let deck = stage.place(YOU, THEIR_PLAYS_ROW, CARD.width);
        let flight = (self.progress(DEALING_TIME) * 6.0).fract();
        let flying = Seat::ALL.map(|seat| cards::glide(deck, stage.home(seat, CARD.width), flight));
        for corner in [deck].into_iter().chain(flying) {
            cards::draw_back(frame, (corner, CARD).into());
        }
    }

    fn draw_kitty(&self, frame: &mut Frame, stage: Stage) {
        let deal = &self.round.deal;
        let fan = Fan::new(deal.kitty().len(), CARD.width + 1, SIZE.width);
        let origin = stage.place(YOU, SEATS_ROW, fan.width());
        if deal.table().landlord().is_some() {
            fan.draw(frame, origin, deal.kitty(), self.settings.language);
        } else if !self.round.dealing {
            (0..deal.kitty().len()).for_each(|i| cards::draw_back(frame, fan.area(origin, i)));
        }
    }

    fn draw_seat(&self, frame: &mut Frame, stage: Stage, seat: Seat) {
        let language = self.settings.language;
        let name = format!(" {} ", text::seat(seat, language)).bold();
        let name = if self.round.to_act() == Some(seat) { name.fg(GOLD).reversed() } else { name };
        let role = match self.round.deal.table().landlord() {
            Some(landlord) if landlord == seat => language.pick("地主", "Landlord").fg(GOLD).bold(),
            Some(_) => language.pick("农民", "Peasant").into(),
            None => "".into(),
        };
        let mut score = format!(" {} ", language.pick("积分", "Score"));
        score += &format!("{} ", self.ledger.total().points[seat.index()]);
        if let Phase::Over(outcome) = self.round.phase() {
            score += &format!("({:+}) ", outcome.points[seat.index()]);
        }
        let mut lines = vec![Line::from(vec![name, " ".into(), role, " ".into()]), score.into()];
        if seat != YOU {
            let held = self.held(seat);
            let style = if held <= 2 && !self.round.dealing {
                Style::new().fg(GOLD).bold()
            } else {
                Style::new()
            };
            lines.push(Line::styled(format!(" {} {held} ", "▮".repeat(held)), style));
        }
        let row = if seat == YOU { YOUR_PLAY_ROW + 1 } else { SEATS_ROW };
        let side = if seat == RIGHT { Alignment::Right } else { Alignment::Left };
        frame.render_widget(Text::from(lines).alignment(side), stage.rows(row, 3));
    }

    /// A seat's last action or, once the deal is over, the cards that it was left with.
    fn draw_shown(&self, frame: &mut Frame, stage: Stage, seat: Seat) {
        let (round, language) = (&self.round, self.settings.language);
        let row = if seat == YOU { YOUR_PLAY_ROW } else { THEIR_PLAYS_ROW };
        let hand = round.deal.hand(seat);
        if matches!(round.phase(), Phase::Over(_)) && seat != YOU && !hand.is_empty() {
            return self.draw_play(frame, stage, seat, row, hand);
        }
        let word = match round.deal.shown(seat) {
            _ if round.to_act() == Some(seat) && seat != YOU => {
                "·".repeat(1 + round.clock.as_millis() as usize / 200 % 3)
            }
            _ if round.to_act() == Some(seat) => return,
            Shown::Nothing => return,
            Shown::Cards(cards) => return self.draw_play(frame, stage, seat, row, cards),
            Shown::Bid(bid) => language.pick(format!("{bid} 分"), format!("Bid {bid}")),
            Shown::NoBid => language.pick("不叫", "No bid").into(),
            Shown::Pass => language.pick("不出", "Pass").into(),
        };
        let word = format!("   {word}   ").bold();
        let size = Size::new(word.width() as u16, 1);
        frame.render_widget(word, (stage.place(seat, row + 1, size.width), size).into());
    }

    fn draw_play(&self, frame: &mut Frame, stage: Stage, seat: Seat, row: u16, cards: &[Card]) {
        let fan = Fan::new(cards.len(), 3, SIZE.width / 2 - 1);
        let mut origin = stage.place(seat, row, fan.width());
        if self.round.last_to_act == Some(seat) {
            origin = cards::glide(stage.home(seat, fan.width()), origin, self.progress(SLIDE_TIME));
        }
        fan.draw(frame, origin, cards, self.settings.language);
    }

    fn draw_hand(&mut self, frame: &mut Frame, stage: Stage) {
        let (hand, selection) = (self.round.deal.hand(YOU), &self.round.selection);
        let fan = Fan::new(hand.len(), 4, SIZE.width - 2);
        let origin = stage.home(YOU, fan.width());
        self.card_areas.clear();
        for (index, &card) in hand.iter().enumerate().take(self.held(YOU)) {
            let slot = fan.area(origin, index);
            let raised = selection.cards().contains(&card);
            let area = Rect { y: slot.y - u16::from(raised), ..slot };
            let paper = raised.then_some(cards::RAISED_PAPER);
            cards::draw_face(frame, area, card, self.settings.language, paper);
            // A second click on the same spot lowers the card again.
            self.card_areas.push(area.union(slot));
            if self.may_select() && index == selection.cursor() {
                frame.render_widget("▲".fg(GOLD), Rect::new(slot.x + 1, slot.bottom(), 1, 1));
            }
        }
    }
}
