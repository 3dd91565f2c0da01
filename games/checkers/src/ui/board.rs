//! The star on screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Point, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Span;

use super::table::Table;
use crate::rules::{Corner, Hole, Position};

/// Holes are four columns apart, which in a terminal's tall cells makes the triangles regular.
pub const SIZE: Size = Size::new(51, 17);
/// Shapes as well as colours, for colour-blind players and plain terminals.
const PIECES: [(&str, Color); 6] = [
    ("●", Color::LightRed),
    ("◆", Color::LightBlue),
    ("▲", Color::Green),
    ("■", Color::Yellow),
    ("★", Color::LightMagenta),
    ("▼", Color::Cyan),
];
const TWINKLE_MILLIS: u128 = 200;

pub fn colour(player: usize) -> Color {
    PIECES[player].1
}

pub fn piece(player: usize) -> Span<'static> {
    PIECES[player].0.fg(colour(player)).bold()
}

/// The screen cell of a hole.
pub fn point(area: Rect, bottom: Corner, hole: Hole) -> Point {
    let (column, row) = hole.cell(bottom);
    Point::new(area.x + 1 + 2 * column, area.y + row)
}

/// The hole at or beside a screen cell.
pub fn hole_at(area: Rect, bottom: Corner, at: Point) -> Option<Hole> {
    Hole::all().find(|&hole| {
        let centre = point(area, bottom, hole);
        at.y == centre.y && (centre.x - 1..=centre.x + 2).contains(&at.x)
    })
}

/// Draws on the holes of a board.
pub struct Painter<'a> {
    pub buffer: &'a mut Buffer,
    pub area: Rect,
    pub bottom: Corner,
}

impl Painter<'_> {
    /// The pieces, with each goal's empty holes in its owner's colour.
    pub fn position(&mut self, position: &Position) {
        for hole in Hole::all() {
            self.put(hole, position.owner(hole).map_or_else(|| empty(position, hole), piece));
        }
    }

    pub fn table(&mut self, table: &Table) {
        let position = table.position();
        self.position(position);
        if let Some(from) = table.selected {
            let colour = colour(position.turn());
            table.landings().iter().for_each(|hole| self.put(hole, "○".fg(colour).bold()));
            self.numbers(&table.preview().unwrap_or_default(), Style::new().fg(colour).bold());
            self.frame(from, "(", ")", Style::new().fg(colour).bold());
        } else {
            self.last_move(table);
        }
        if table.is_humans_turn() {
            self.frame(table.cursor.hole(), "[", "]", Style::new().bold());
        }
        if let Some(winner) = position.winner().filter(|_| !table.is_animating()) {
            let beat = (table.clock.as_millis() / TWINKLE_MILLIS) as usize;
            for hole in position.armies()[winner].iter().skip(beat % 5).step_by(5) {
                self.frame(hole, "*", "*", Style::new().fg(colour(winner)));
            }
        }
    }

    /// The piece on its way, and the trail that it leaves.
    fn last_move(&mut self, table: &Table) {
        let Some(flight) = &table.flight else { return };
        let covered = flight.covered();
        let (Some(&now), Some(&end)) = (covered.last(), flight.route.last()) else { return };
        let style = Style::new().fg(colour(flight.player));
        self.put(end, empty(table.position(), end));
        self.put(covered[0], Span::styled("×", style));
        self.numbers(covered, style);
        self.put(now, piece(flight.player));
        self.frame(now, "‹", "›", style);
    }

    /// Numbers the landings of a route.
    fn numbers(&mut self, route: &[Hole], style: Style) {
        for (count, &hole) in route.iter().enumerate().skip(1) {
            self.put(hole, Span::styled((count % 10).to_string(), style));
        }
    }

    fn put(&mut self, hole: Hole, mark: Span) {
        let cell = &mut self.buffer[point(self.area, self.bottom, hole)];
        cell.reset();
        cell.set_symbol(&mark.content).set_style(mark.style);
    }

    fn frame(&mut self, hole: Hole, left: &str, right: &str, style: Style) {
        let Point { x, y } = point(self.area, self.bottom, hole);
        self.buffer.set_string(x - 1, y, left, style);
        self.buffer.set_string(x + 1, y, right, style);
    }
}

fn empty(position: &Position, hole: Hole) -> Span<'static> {
    let mut players = 0..position.players().count();
    let owner = players.find(|&player| position.goal(player).holes().contains(hole));
    owner.map_or_else(|| Span::raw("·"), |player| "•".fg(colour(player)))
}
