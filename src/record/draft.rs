//! A game as its file states it, and the one check that makes a record of it for every format.

use std::ops::Range;

use super::error::{Defect, MoveLabel};
use super::{NodeId, ReadError, Record, limits, tags};
use crate::board::{FenError, Move, Position, Setup};
use crate::notation::{NotationError, WrittenMove};

/// Plies that one game may spend on trying the readings of its ambiguous moves.
const LOOKAHEAD_BUDGET: usize = 200_000;

struct Entry {
    /// None for the root, and for text that stands where a move should.
    written: Option<WrittenMove>,
    spelling: Range<usize>,
    line: usize,
}

/// A tree whose moves are not yet resolved. Readers add to it in any order, parents first.
pub struct Draft {
    /// Holds the shape, tags and comments meanwhile.
    pub record: Record,
    /// None for the usual start.
    pub setup: Option<Setup>,
    entries: Vec<Entry>,
    spellings: String,
}

impl Draft {
    pub fn new() -> Self {
        let root = Entry { written: None, spelling: 0..0, line: 0 };
        Self {
            record: Record::default(),
            setup: None,
            entries: vec![root],
            spellings: String::new(),
        }
    }

    pub fn has_moves(&self) -> bool {
        self.entries.len() > 1
    }

    /// Takes a tag, or the position that it gives.
    pub fn tag(&mut self, name: &str, value: &str) -> Result<(), Defect> {
        limits::TAGS.check(self.record.tags.len() + 1)?;
        if name == "FEN" && !value.trim().is_empty() {
            self.setup = Some(lenient_fen(value)?);
        } else if name == "Result" {
            self.record.set_tag(name, tags::result(value).unwrap_or(value));
        } else if !tags::is_structural(name, value) {
            self.record.set_tag(name, value);
        }
        Ok(())
    }

    /// Takes a field of a format that has all its fields in every file, filled or not.
    pub fn field(&mut self, name: &str, value: &str) -> Result<(), Defect> {
        let value = value.trim();
        let unknown_result = name == "Result" && tags::result(value) == Some("*");
        if value.is_empty() || unknown_result { Ok(()) } else { self.tag(name, value) }
    }

    pub fn add_move(&mut self, parent: NodeId, mv: Option<Move>) -> Result<NodeId, Defect> {
        self.add_text(parent, mv.map(WrittenMove::from), "", 0)
    }

    pub fn add_text(
        &mut self,
        parent: NodeId,
        written: Option<WrittenMove>,
        spelling: &str,
        line: usize,
    ) -> Result<NodeId, Defect> {
        limits::MOVES.check(self.entries.len())?;
        limits::PLIES.check(self.record.ply(parent) + 1)?;
        let start = self.spellings.len();
        self.spellings.push_str(&spelling[..spelling.floor_char_boundary(40)]);
        self.entries.push(Entry { written, spelling: start..self.spellings.len(), line });
        Ok(self.record.attach(parent, None))
    }

    /// Resolves and checks every move.
    pub fn finish(mut self) -> Result<Record, ReadError> {
        if self.entries.iter().filter_map(|entry| entry.written).any(WrittenMove::names_rank_ten) {
            self.count_ranks_from_one();
        }
        let setup = self.setup.take();
        if !self.has_moves() && setup.as_ref().is_some_and(|setup| setup.pieces().count() == 0) {
            self.record.is_note = true;
            return Ok(self.record);
        }
        self.record.start = self.choose_start(setup).map_err(ReadError::new)?;
        self.resolve()
    }

    /// Unless a rank 0 shows that the 10 is a slip.
    fn count_ranks_from_one(&mut self) {
        let names_rank_zero = |entry: &Entry| {
            let mut pairs = self.spellings[entry.spelling.clone()].as_bytes().windows(2);
            pairs.any(|pair| pair[0] != b'1' && pair[1] == b'0')
        };
        if !self.entries.iter().any(names_rank_zero) {
            let moves = self.entries.iter_mut().filter_map(|entry| entry.written.as_mut());
            moves.for_each(WrittenMove::count_ranks_from_one);
        }
    }

    /// Files often name the wrong side to move, or none, so the moves decide.
    fn choose_start(&self, setup: Option<Setup>) -> Result<Position, FenError> {
        let stated = setup.as_ref().map_or(Ok(self.record.start.clone()), Position::try_from);
        let other = || {
            let mut setup = setup.clone().unwrap_or_else(|| Setup::from(&self.record.start));
            setup.turn = !setup.turn;
            Position::try_from(&setup).ok()
        };
        let Ok(stated) = stated else { return Ok(other().map_or(stated, Ok)?) };
        let Some(first) = self.record.continuation(NodeId::ROOT) else { return Ok(stated) };
        let plies = self.record.line_after(NodeId::ROOT).count();
        let reach = |start: &Position| self.reach(start, Some(first), &mut { LOOKAHEAD_BUDGET });
        let suits = |start: &Position| self.keeps_custom(first, start) == Some(true);
        let against_custom = self.keeps_custom(first, &stated) == Some(false)
            && self.record.continuation(first).is_some_and(suits_second(self, &stated));
        // From the usual start only the numerals tell, as each side has the same moves.
        if setup.is_none() && !against_custom {
            return Ok(stated);
        }
        let stated_reach = reach(&stated);
        if stated_reach == plies && !against_custom {
            return Ok(stated);
        }
        let better = |other: &Position| {
            let other_reach = reach(other);
            other_reach == plies && (stated_reach < plies || suits(other))
                || stated_reach == 0 && other_reach > 1
        };
        Ok(other().filter(better).unwrap_or(stated))
    }

    /// Whether a Chinese move uses the numerals of the side to move.
    fn keeps_custom(&self, node: NodeId, position: &Position) -> Option<bool> {
        Some(self.customary_side(node)? == position.turn())
    }

    fn customary_side(&self, node: NodeId) -> Option<crate::board::Color> {
        self.entries[node.index()].written?.customary_side()
    }

    fn legal_readings(&self, node: NodeId, position: &Position) -> impl Iterator<Item = Move> {
        let written = self.entries[node.index()].written.into_iter();
        written.flat_map(|written| written.candidates(position)).filter(|&mv| position.is_legal(mv))
    }

    /// How many moves of the line from `first` can be played, under their best readings.
    fn reach(&self, position: &Position, first: Option<NodeId>, budget: &mut usize) -> usize {
        let (mut open, mut best) = (vec![(position.clone(), first, 0)], 0);
        while let Some((position, node, played)) = open.pop() {
            best = best.max(played);
            let Some(node) = node.filter(|_| *budget > 0) else { break };
            *budget -= 1;
            let next = self.record.continuation(node);
            let readings = self.legal_readings(node, &position);
            open.extend(readings.map(|mv| (position.after(mv), next, played + 1)));
        }
        best
    }

    /// Walks the tree, main line first, and cuts each variation at its first fault.
    fn resolve(mut self) -> Result<Record, ReadError> {
        let mut open = Vec::new();
        open.extend(self.record.continuation(NodeId::ROOT).map(|n| (n, self.record.start.clone())));
        let (mut budget, mut in_variation) = (LOOKAHEAD_BUDGET, false);
        let (mut first_fault, mut cut_after) = (None, Vec::new());
        while let Some((first, mut position)) = open.pop() {
            let mut next = Some(first);
            while let Some(node) = next {
                open.extend(self.record.alternative(node).map(|other| (other, position.clone())));
                let Some(mv) = self.read_move(node, &position, &mut budget) else {
                    if !in_variation {
                        return Err(self.fault(node, &position, false));
                    }
                    first_fault.get_or_insert_with(|| self.fault(node, &position, true));
                    cut_after.extend(self.record.parent(node));
                    break;
                };
                self.record.set_move(node, mv);
                position.play_unchecked(mv);
                next = self.record.continuation(node);
            }
            in_variation = true;
        }
        let Some(fault) = first_fault else { return Ok(self.record) };
        cut_after.sort_by_key(|parent| parent.index());
        cut_after.dedup();
        for parent in cut_after {
            let resolved = |&child: &NodeId| self.record.move_at(child).is_some();
            let kept: Vec<_> = self.record.children(parent).filter(resolved).collect();
            self.record.set_children(parent, &kept);
        }
        Err(fault.with_salvaged(self.record))
    }

    /// Of several legal readings, the one under which the line goes on longest.
    fn read_move(&self, node: NodeId, position: &Position, budget: &mut usize) -> Option<Move> {
        if self.follows_gap(node, position) {
            return None;
        }
        let mut readings = self.legal_readings(node, position);
        let first = readings.next()?;
        let Some(second) = readings.next() else { return Some(first) };
        let next = self.record.continuation(node);
        let all = [first, second].into_iter().chain(readings);
        all.max_by_key(|&mv| self.reach(&position.after(mv), next, budget))
    }

    /// Chinese moves name no side, so after a lost move the rest could pass for the other side's.
    fn follows_gap(&self, node: NodeId, position: &Position) -> bool {
        let side = |node: Option<NodeId>| self.customary_side(node?);
        let (mover, waiter) = (Some(position.turn()), Some(!position.turn()));
        side(Some(node)) == waiter
            && side(self.record.parent(node)) == waiter
            && side(self.record.continuation(node)) == mover
            && side(self.record.parent(node).and_then(|parent| self.record.parent(parent)))
                != waiter
    }

    fn fault(&self, node: NodeId, position: &Position, in_variation: bool) -> ReadError {
        let Entry { written, spelling, line } = &self.entries[node.index()];
        let mut text = self.spellings[spelling.clone()].to_owned();
        if text.is_empty() {
            let mv = written.and_then(|written| written.candidates(position).next());
            text = mv.map_or("off the board".into(), |mv| mv.to_string());
        }
        let (number, side, ply) = (position.move_number(), position.turn(), self.record.ply(node));
        let label = MoveLabel { number, side, ply, text, in_variation };
        let defect = match written {
            Some(_) if self.follows_gap(node, position) => Defect::MissingMove(label),
            Some(written) => Defect::Move(label, written.objection(position)),
            None => Defect::Move(label, NotationError::Unreadable),
        };
        ReadError::new(defect).at_line(*line)
    }
}

/// Whether the second move has the numerals of the side that is said to start.
fn suits_second(draft: &Draft, stated: &Position) -> impl Fn(NodeId) -> bool {
    move |second| draft.keeps_custom(second, stated) == Some(true)
}

/// Records put all sorts of things after the side to move, and none of it changes the game.
fn lenient_fen(text: &str) -> Result<Setup, FenError> {
    text.parse().or_else(|error| match error {
        FenError::BadCounters => {
            text.split_whitespace().take(2).collect::<Vec<_>>().join(" ").parse()
        }
        FenError::UnknownSide => text.split_whitespace().next().unwrap_or_default().parse(),
        error => Err(error),
    })
}
