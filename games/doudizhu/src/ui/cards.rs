//! Draws cards, and moves them across the table.

use chuhe_terminal::Language;
use ratatui::Frame;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType, Clear};

use super::text;
use crate::rules::{Card, Rank, Suit};

pub const CARD: Size = Size::new(5, 4);

// From the fixed part of the palette, so that no theme makes a card unreadable.
const PAPER: Color = Color::Indexed(231);
pub const RAISED_PAPER: Color = Color::Indexed(229);
const BLACK: Color = Color::Indexed(16);
const RED: Color = Color::Indexed(160);
const EDGE: Color = Color::Indexed(245);
const BACK: Color = Color::Indexed(25);

/// A row of overlapping cards.
#[derive(Clone, Copy)]
pub struct Fan {
    step: u16,
    count: u16,
}

impl Fan {
    /// Spreads `count` cards `step` columns apart, or closer if they would exceed `room`.
    pub fn new(count: usize, step: u16, room: u16) -> Self {
        let mut fan = Self { step, count: count as u16 };
        while fan.step > 2 && fan.width() > room {
            fan.step -= 1;
        }
        fan
    }

    pub fn width(self) -> u16 {
        self.count.saturating_sub(1) * self.step + CARD.width
    }

    pub fn area(self, origin: Position, index: usize) -> Rect {
        Rect::new(origin.x + index as u16 * self.step, origin.y, CARD.width, CARD.height)
    }

    pub fn draw(self, frame: &mut Frame, origin: Position, cards: &[Card], language: Language) {
        for (index, &card) in cards.iter().enumerate() {
            draw_blank(frame, self.area(origin, index), None);
            // In a tight fan a wide label takes the place of the card's edge.
            draw_labels(frame, self.area(origin, index), card, language, self.step < 3);
        }
    }
}

pub fn draw_face(
    frame: &mut Frame,
    area: Rect,
    card: Card,
    language: Language,
    paper: Option<Color>,
) {
    draw_blank(frame, area, paper);
    draw_labels(frame, area, card, language, false);
}

pub fn draw_back(frame: &mut Frame, area: Rect) {
    draw_blank(frame, area, Some(BACK));
    for row in Block::bordered().inner(area).rows() {
        frame.render_widget("░░░", row);
    }
}

fn draw_blank(frame: &mut Frame, area: Rect, paper: Option<Color>) {
    let style = Style::new().fg(EDGE).bg(paper.unwrap_or(PAPER));
    frame.render_widget(Clear, area);
    frame.render_widget(Block::bordered().border_type(BorderType::Rounded).style(style), area);
}

fn draw_labels(frame: &mut Frame, area: Rect, card: Card, language: Language, tight: bool) {
    let (suit, ink) = match card.suit {
        Some(Suit::Spades) => ("♠", BLACK),
        Some(Suit::Hearts) => ("♥", RED),
        Some(Suit::Clubs) => ("♣", BLACK),
        Some(Suit::Diamonds) => ("♦", RED),
        None => (language.pick("王", "★"), if card.rank == Rank::RED_JOKER { RED } else { BLACK }),
    };
    for (label, y) in [(text::rank(card.rank, language).as_str(), area.y + 1), (suit, area.y + 2)] {
        let label = Span::styled(label, Style::new().fg(ink).bold());
        let width = label.width() as u16;
        let x = if tight && width > 1 { area.x } else { area.x + 1 };
        frame.render_widget(label, Rect::new(x, y, width, 1));
    }
}

/// The point reached at `progress`, from 0 to 1, of a move that slows as it ends.
pub fn glide(from: Position, to: Position, progress: f32) -> Position {
    let eased = 1.0 - (1.0 - progress.min(1.0)).powi(2);
    let between = |a: u16, b: u16| (f32::from(a) + (f32::from(b) - f32::from(a)) * eased).round();
    Position::new(between(from.x, to.x) as u16, between(from.y, to.y) as u16)
}
