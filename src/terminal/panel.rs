//! What stands beside the board: players, clocks, the status and the moves.

use std::time::Instant;

use chuhe_core::board::Color;
use chuhe_play::{Seat, Status, Words};
use console::{Alignment, pad_str};
use ratatui_core::style::Style;
use ratatui_core::text::Line;

use super::Desk;
use super::look::{clock_face, printable};

const NAME_WIDTH: usize = 18;
const MOVE_WIDTH: usize = 10;

impl Desk {
    /// The line for the side at the top, then for the one at the bottom.
    pub(super) fn players(&self, now: Instant) -> [Line<'static>; 2] {
        [!self.bottom(), self.bottom()].map(|side| self.player(side, now))
    }

    fn player(&self, side: Color, now: Instant) -> Line<'static> {
        let (session, language) = (&self.session, self.look.language);
        let recorded = session.record().tag(&side.to_string()).filter(|name| !name.is_empty());
        let name = match (session.seat(side), recorded) {
            (Seat::Person, Some(name)) => printable(name),
            (seat, _) => seat.words(language),
        };
        let name = pad_str(&name, NAME_WIDTH, Alignment::Left, Some("..."));
        let is_on_move = session.ending().is_none() && session.position().turn() == side;
        let style = if side == Color::Red { Style::new().red() } else { Style::new() };
        let label =
            self.look.paint(pad_str(&side.words(language), 5, Alignment::Left, None), style.bold());
        let clock = session.time_left(now).map(|left| {
            let is_running = session.running_clock() == Some(side);
            let style = if is_running { Style::new().reversed() } else { Style::new() };
            self.look.paint(format!(" {:>7} ", clock_face(left[side.index()])), style)
        });
        let name =
            if clock.is_some() { format!(" {name} ") } else { format!(" {}", name.trim_end()) };
        [if is_on_move { "* " } else { "  " }.into(), label, name.into()]
            .into_iter()
            .chain(clock)
            .collect()
    }

    /// Whose turn it is, or the result and its reason.
    pub(super) fn status(&self) -> String {
        let status = self.session.status();
        let words = status.words(self.look.language);
        if let Status::Over(ending) = status {
            format!("{} {words}", ending.result())
        } else {
            words
        }
    }

    /// A numbered row for each move of Red and its reply.
    pub(super) fn move_rows(&self) -> Vec<String> {
        let (game, start) = (self.session.game(), self.session.game().start());
        let mut written = self.look.notation.write_line(start, &game.moves().collect::<Vec<_>>());
        if start.turn() == Color::Black && !written.is_empty() {
            written.insert(0, "...".to_owned());
        }
        let row = |(number, pair): (usize, &[String])| {
            let red = pad_str(&pair[0], MOVE_WIDTH, Alignment::Left, None);
            format!("{number:>3}. {red}{}", pair[1..].concat()).trim_end().to_owned()
        };
        (usize::from(start.move_number())..).zip(written.chunks(2)).map(row).collect()
    }
}
