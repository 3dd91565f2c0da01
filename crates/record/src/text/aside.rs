//! Moves that are talked about and not played: in a sentence, or under a heading for variations.

use std::io::BufRead;

use chuhe_core::board::Color;
use chuhe_core::notation::{holds_chinese_move, narrow, resembles_move};

use super::TextReader;
use super::header::tag_start;
use super::numbering::{Numbered, Numbering};
use super::opening::{Opening, has_move, is_word};
use super::token::{self, Token, strip_word};
use crate::error::Defect;

/// Lines looked through for the moves that follow a sentence.
const LINES_AHEAD: usize = 30;
const MOST_SENTENCES: usize = 100;
const HEADINGS: [&str; 9] =
    ["变化", "變化", "变着", "變著", "變着", "变招", "變招", "variations", "variation"];

/// How a line of moves opens.
#[derive(Clone, Copy, Default)]
struct Lead {
    number: Option<u32>,
    /// Whose numerals its first move has.
    side: Option<Color>,
    moves: usize,
    has_commas: bool,
    /// Whether words follow those moves.
    is_sentence: bool,
}

impl Lead {
    fn of(mut text: &str) -> Option<Self> {
        let mut lead = Self::default();
        while let Some((token, spelling, rest)) = token::next(text) {
            match token {
                Token::Number(number, _) if lead.moves == 0 => lead.number = Some(number),
                Token::Move(written) => {
                    lead.side = if lead.moves == 0 { written.customary_side() } else { lead.side };
                    lead.moves += 1;
                }
                Token::Filler => lead.has_commas |= is_comma(spelling),
                Token::Number(..) | Token::Glyph(_) => {}
                _ => {
                    let is_prose = !spelling.is_ascii() || is_word(rest);
                    lead.is_sentence =
                        token == Token::Word && is_prose && !resembles_move(spelling);
                    break;
                }
            }
            text = rest;
        }
        (lead.moves > 0).then_some(lead)
    }
}

pub fn is_comma(spelling: &str) -> bool {
    matches!(spelling, "," | "，" | "、")
}

/// Such as `变着：`, `【变着二】` or `Variation 1:`.
pub fn is_heading(text: &str) -> bool {
    let text = token::skip_space(text).trim_start_matches(['【', '〖', '[', '（', '(']);
    HEADINGS.iter().find_map(|word| strip_word(text, word)).is_some_and(|rest| {
        let is_count = |c: char| narrow(c).is_ascii_digit() || "一二三四五六七八九十 ".contains(c);
        let after = rest.trim_start_matches(is_count);
        after.len() < rest.len() && !text.is_ascii() || !after.starts_with(char::is_alphabetic)
    })
}

/// The lines under a heading for variations.
pub struct Section {
    /// Whether the heading's own line has the moves.
    is_one_line: bool,
    has_moves: bool,
    last_number: Option<u32>,
}

impl Section {
    pub fn under(heading: &str) -> Self {
        let has_moves = has_move(heading) || holds_chinese_move(heading);
        Self { is_one_line: has_moves, has_moves, last_number: None }
    }
}

impl<R: BufRead> TextReader<R> {
    /// Whether a line that opens like move text is prose all the same.
    pub(super) fn is_aside(&mut self, text: &str) -> Result<bool, Defect> {
        if self.game.in_variation() {
            return Ok(false);
        }
        if self.section.is_some() && self.continues_section(text) {
            return Ok(true);
        }
        self.section = None;
        // Most lines open with the number that is due, and need no second look.
        let due = self.game.numbering.next_number().unwrap_or(1);
        if matches!(token::next(text), Some((Token::Number(number, _), ..)) if number == 1 || number >= due)
        {
            return Ok(false);
        }
        let Some(lead) = Lead::of(text) else { return Ok(false) };
        let Numbering { count, pending, current, .. } = self.game.numbering;
        let is_red_due = count > 1 && pending.is_none() && current.is_some_and(|it| it.plies == 2);
        if lead.number.is_none() && lead.is_sentence {
            return self.game_goes_on_without(lead);
        }
        let is_aside = match lead.number {
            // Whatever the prose above calls it, a line that goes back is a variation.
            Some(_) => lead.is_sentence || !self.prose.is_empty() && self.game.draft.has_moves(),
            // And one that lacks its number is analysis, unless the next number counts it.
            None if is_red_due && self.prose.has_begun() && !self.game.ended => {
                self.next_lead()?.and_then(|next| next.number).is_none_or(|next| next <= due)
            }
            None => false,
        };
        if is_aside && !lead.is_sentence {
            let last_number = last_number(text);
            self.section =
                last_number.map(|_| Section { is_one_line: false, has_moves: true, last_number });
            self.warn_of_variation();
        }
        Ok(is_aside)
    }

    fn warn_of_variation(&mut self) {
        let line = self.lines.number;
        self.game.draft.record.warn(&format!(
            "the moves of line {line} were taken for analysis, and kept as a comment"
        ));
    }

    /// The end of a line of prose, if after a full stop it has the move that is due.
    pub(super) fn moves_after_prose<'a>(
        &mut self,
        text: &'a str,
    ) -> Result<Option<&'a str>, Defect> {
        let Some(Numbered { plies, .. }) = self.game.numbering.current else { return Ok(None) };
        if self.section.is_some() || self.game.ended || self.game.in_variation() {
            return Ok(None);
        }
        let due = self.game.numbering.next_number();
        let rests =
            text.match_indices(token::FULL_STOPS).map(|(at, stop)| &text[at + stop.len()..]);
        let is_due = |lead: Lead| {
            !lead.is_sentence
                && (lead.number == due || (lead.number, plies, lead.moves) == (None, 1, 1))
        };
        let Some(rest) = rests.take(MOST_SENTENCES).find(|rest| Lead::of(rest).is_some_and(is_due))
        else {
            return Ok(None);
        };
        // If the move comes again, this was a quotation.
        let is_later = |next: Lead| next.number > due;
        Ok(self.next_lead()?.is_none_or(is_later).then_some(rest))
    }

    fn continues_section(&mut self, text: &str) -> bool {
        let Some(section) = &mut self.section else { return false };
        let number = Lead::of(text).and_then(|lead| lead.number);
        let due = self.game.numbering.next_number();
        let is_due = number == due && !self.game.ended;
        let follows =
            section.last_number.zip(number).is_some_and(|(last, it)| it.wrapping_sub(last) <= 1);
        let stays = match number {
            _ if !section.has_moves => true,
            Some(1) => follows && !self.after_blank,
            Some(_) => !is_due || follows && !self.after_blank,
            None => !section.is_one_line && (due.is_some() || !self.after_blank),
        };
        let is_doubtful = stays && is_due && section.has_moves;
        section.has_moves = true;
        section.last_number = last_number(text).or(section.last_number);
        if is_doubtful {
            self.warn_of_variation();
        }
        stays
    }

    /// Judges a sentence that opens with an unnumbered move, by the moves before and after it.
    fn game_goes_on_without(&mut self, lead: Lead) -> Result<bool, Defect> {
        let (next, game) = (self.next_lead()?, &self.game);
        let next_number = next.and_then(|next| next.number);
        let due_side = game.side_by_numerals();
        let is_out_of_turn = due_side.is_some_and(|due| lead.side == Some(!due));
        let is_numbered = game.numbering.count > 1 || next_number.is_some() || game.ended;
        Ok(match game.numbering.current.filter(|_| is_numbered) {
            Some(_) if game.ended => true,
            Some(Numbered { number, plies }) => match next_number {
                Some(next) if next > number.saturating_add(1) => false,
                _ if next.is_some() && next_number.is_none_or(|next| next == number) => true,
                // Without a number of its own, a line can hold only Black's reply.
                _ => plies != 1 || lead.moves > 1 || is_out_of_turn,
            },
            None if !game.draft.has_moves() => next_number == Some(1),
            None => {
                let next_is_due = due_side.is_some() && next.is_some_and(|it| it.side == due_side);
                is_out_of_turn && !game.ended
                    || lead.moves > 1 && lead.has_commas && !game.has_commas
                    || lead.moves % 2 == 1 && next_is_due
            }
        })
    }

    /// The next line of this game's moves. Where those are numbered, other sentences do not count.
    fn next_lead(&mut self) -> Result<Option<Lead>, Defect> {
        let is_numbered = self.game.numbering.count > 0 || !self.game.draft.has_moves();
        for ahead in 0..LINES_AHEAD {
            let line = self.lines.peek(ahead)?;
            let Some(line) = line.filter(|it| tag_start(it).is_none() && !is_heading(it)) else {
                break;
            };
            let lead = matches!(Opening::of(line), Opening::Moves(_)).then(|| Lead::of(line));
            if let Some(lead) =
                lead.flatten().filter(|it| !(is_numbered && it.is_sentence && it.number.is_none()))
            {
                return Ok(Some(lead));
            }
        }
        Ok(None)
    }
}

fn last_number(text: &str) -> Option<u32> {
    let tokens = std::iter::successors(token::next(text), |(_, _, rest)| token::next(rest));
    tokens
        .filter_map(
            |(token, ..)| if let Token::Number(number, _) = token { Some(number) } else { None },
        )
        .last()
}
