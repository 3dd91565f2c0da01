//! A session as a person at a terminal deals with it. Nothing here reads a key or prints.

use std::path::PathBuf;
use std::time::Instant;

use chuhe_core::board::{Color, Move, Square};
use chuhe_play::{Change, Intent, Purpose, Refusal, Seat, Session, Words, explain_ruling};
use ratatui_core::text::Line;

use super::board::{Board, Layout};
use super::{Autosave, Look, Surface, printable};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    /// A move, which a screen with a move list need not repeat.
    Move,
    Remark,
    Problem,
}

/// A printable line for the player.
pub struct Note {
    pub tone: Tone,
    pub text: String,
}

pub struct Desk {
    pub(super) session: Session,
    pub(super) look: Look,
    pub(super) autosave: Autosave,
    pub(super) notes: Vec<Note>,
    pub(super) selected: Option<Square>,
    pub(super) is_flipped: bool,
    /// Whether the board has changed since it was last printed.
    pub(super) is_stale: bool,
    /// A move that would lose by repetition, until it is confirmed.
    pub(super) held: Option<Move>,
    /// The file that `save` may replace without asking.
    pub(super) cleared_file: Option<PathBuf>,
    /// The file that this game came from, and all that any game has come from.
    pub(super) origin: Option<PathBuf>,
    pub(super) loaded: Vec<PathBuf>,
    pub(super) surface: Surface,
    pub(super) has_quit: bool,
}

impl Desk {
    pub fn new(session: Session, look: Look, autosave: Autosave) -> Self {
        Self {
            session,
            look,
            autosave,
            notes: Vec::new(),
            selected: None,
            is_flipped: false,
            is_stale: true,
            held: None,
            cleared_file: None,
            origin: None,
            loaded: Vec::new(),
            surface: Surface::Pipe,
            has_quit: false,
        }
    }

    pub(super) fn greet(&mut self, surface: Surface) {
        self.surface = surface;
        if surface != Surface::Pipe {
            self.say("Type a move such as h2e2, C2=5 or 炮二平五, or help.");
            self.mention_previous_game();
        }
        self.keep();
        self.announce_ending();
    }

    pub(super) fn say(&mut self, english: impl AsRef<str>) {
        self.note(Tone::Remark, &english.as_ref().words(self.look.language));
    }

    pub(super) fn object(&mut self, english: impl AsRef<str>) {
        self.note(Tone::Problem, &english.as_ref().words(self.look.language));
    }

    pub(super) fn note(&mut self, tone: Tone, text: &str) {
        self.notes.extend(text.lines().map(|line| Note { tone, text: printable(line) }));
    }

    pub(super) fn bottom(&self) -> Color {
        if self.is_flipped { !self.session.bottom() } else { self.session.bottom() }
    }

    pub(super) fn board(&self, layout: Layout) -> Vec<Line<'static>> {
        Board { session: &self.session, look: &self.look, layout, selected: self.selected }.draw()
    }

    /// Passes an intent on, and says what came of it. Returns whether it was carried out.
    pub(super) fn apply(&mut self, intent: Intent) -> bool {
        self.tick();
        let (is_move, offer) =
            (matches!(intent, Intent::Move(_) | Intent::Insist(_)), self.session.draw_offer());
        if let Err(refusal) = self.session.apply(intent, Instant::now()) {
            self.explain(&refusal);
            return false;
        }
        if is_move {
            self.announce_move();
        }
        if let Some(side) = self.session.draw_offer().filter(|_| offer.is_none())
            && self.session.seat(!side) == Seat::Person
        {
            self.say(format!("{side} offers a draw. {} may accept or decline.", !side));
        }
        self.changed();
        true
    }

    pub(super) fn announce(&mut self, change: Change) {
        match change {
            Change::Answered(Purpose::Move) => self.announce_move(),
            Change::Answered(Purpose::Hint) => self.announce_hint(),
            Change::Answered(Purpose::DrawOffer) if self.session.draw_declined() => {
                self.say("The engine declines the draw.");
            }
            _ => {}
        }
        self.changed();
    }

    pub(super) fn tick(&mut self) {
        if self.session.tick(Instant::now()) {
            self.changed();
        }
    }

    pub(super) fn changed(&mut self) {
        (self.selected, self.held, self.is_stale) = (None, None, true);
        self.announce_ending();
        self.keep();
    }

    fn explain(&mut self, refusal: &Refusal) {
        if let Refusal::Forfeits(forfeit) = refusal {
            self.object(format!("warning: {}", forfeit.english()));
            let ruling = explain_ruling(&forfeit.game, self.look.language, self.look.notation);
            self.note(Tone::Remark, &ruling.join("\n"));
            self.say("Make the move again to play it anyway.");
            self.held = Some(forfeit.mv);
        } else {
            self.object(refusal.english());
        }
    }

    /// A move of the position shown, in the chosen notation and in ICCS.
    pub(super) fn spell(&self, mv: Move) -> String {
        with_iccs(self.look.notation.write(self.session.position(), mv), mv)
    }

    pub(super) fn announce_hint(&mut self) {
        if let Some(hint) = self.session.hint().map(|mv| self.spell(mv)) {
            self.say(format!("Hint: {hint}"));
        }
    }

    fn announce_move(&mut self) {
        let mut game = self.session.game().clone();
        let Some(mv) = game.undo() else { return };
        let before = game.position();
        let (number, side) = (before.move_number(), before.turn().words(self.look.language));
        let written = with_iccs(self.look.notation.write(before, mv), mv);
        self.note(Tone::Move, &format!("{number}. {side} {written}"));
        self.announce_comment();
    }

    pub(super) fn announce_comment(&mut self) {
        let comment = self.session.record().comment(self.session.node()).to_owned();
        self.note(Tone::Remark, &comment);
    }

    fn announce_ending(&mut self) {
        if self.session.ending().is_some() {
            let ruling =
                explain_ruling(self.session.game(), self.look.language, self.look.notation);
            self.note(Tone::Remark, &ruling.join("\n"));
        }
    }
}

fn with_iccs(written: String, mv: Move) -> String {
    if written == mv.to_string() { written } else { format!("{written} ({mv})") }
}
