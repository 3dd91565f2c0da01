//! The move numbers of a main line, which show whether moves are missing.

use crate::ReadError;
use crate::error::Defect;

#[derive(Clone, Copy)]
pub struct Numbered {
    pub number: u32,
    /// Played since that number first stood.
    pub plies: usize,
}

#[derive(Default)]
pub struct Numbering {
    /// A number that waits for its move.
    pub pending: Option<u32>,
    pub current: Option<Numbered>,
    /// How many different numbers there have been.
    pub count: usize,
    /// Whether some number has had two plies, as opposed to each ply having its own.
    has_pairs: bool,
    first_odd: Option<ReadError>,
    first_jump: Option<ReadError>,
}

impl Numbering {
    /// Notes a move with `played` plies before it. A set-up position may start at any number, and
    /// with Black's move.
    pub fn note_move(&mut self, played: usize, is_set_up: bool, line: usize) {
        // A number may stand again for Black's move, after a comment.
        let is_new =
            |&number: &u32| self.current.is_none_or(|it| it.number != number || it.plies > 1);
        if let Some(number) = self.pending.take().filter(is_new) {
            let start = (!is_set_up && number > 1).then_some(Numbered { number: 1, plies: played });
            if let Some(Numbered { number: last, plies }) = self.current.or(start) {
                let fault = |defect| ReadError::new(defect).at_line(line);
                let skips = |step| step == 0 || step > 1 && plies + 1 < 2 * step as usize;
                if number.checked_sub(last).is_none_or(skips) {
                    self.first_jump.get_or_insert_with(|| fault(Defect::Jump(last, number)));
                } else if plies % 2 == 1 && !(is_set_up && self.count <= 1) {
                    self.first_odd.get_or_insert_with(|| fault(Defect::OddPlies(last)));
                }
            }
            (self.current, self.count) = (Some(Numbered { number, plies: 0 }), self.count + 1);
        }
        if let Some(current) = &mut self.current {
            current.plies += 1;
            self.has_pairs |= current.plies == 2;
        }
    }

    /// The number that the next move would have.
    pub fn next_number(&self) -> Option<u32> {
        self.current.map(|it| it.number.saturating_add((it.plies / 2) as u32))
    }

    pub fn fault(self) -> Option<ReadError> {
        let faults = [self.first_jump, self.first_odd.filter(|_| self.has_pairs)];
        faults.into_iter().flatten().min_by_key(ReadError::line)
    }
}
