//! Working back from the mates and captures, one ply of distance at a time.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use chuhe_core::Color;
use chuhe_core::board::Bitboard;
use rayon::prelude::*;

use super::frame::Frame;
use super::survey::Facts;
use crate::layout::{Cell, Layout};
use crate::value::Value;
use crate::values::Row;

const NEVER: u16 = u16::MAX;
/// Frames that a thread takes at once.
const CHUNK: usize = 2048;

/// Sets of the rover's points in one frame, with one side to move.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    /// Not yet won or lost.
    pub open: Bitboard,
    /// With a capture that is not known to lose.
    pub held: Bitboard,
    won_now: Bitboard,
    lost_now: Bitboard,
}

/// What is known with one side to move, for each frame.
pub struct Side<'a> {
    /// An open position has the value of its best capture here.
    values: &'a mut [Row],
    pub progress: Vec<Progress>,
    /// Legal, and not known to be won: a move to any other position saves nothing.
    pub unwon: Vec<Bitboard>,
    lost: Vec<Bitboard>,
    /// The least distance of a capture that has not yet counted.
    next_capture: Vec<u16>,
    /// Whether a position that it can move to has just been decided.
    is_stale: Vec<AtomicBool>,
}

pub struct Retrograde<'a> {
    pub layout: &'a Layout,
    pub sides: [Side<'a>; 2],
    /// Every win and loss at a lower distance is known.
    distance: u16,
}

impl<'a> Retrograde<'a> {
    pub fn new(layout: &'a Layout, facts: &[Vec<Facts>; 2], values: &'a mut [Vec<Row>; 2]) -> Self {
        let side = |values: &'a mut Vec<Row>, facts: &[Facts]| Side {
            values,
            progress: facts
                .iter()
                .map(|it| Progress { open: it.live, held: it.live, ..Default::default() })
                .collect(),
            unwon: facts.iter().map(|it| it.legal).collect(),
            lost: vec![Bitboard::EMPTY; facts.len()],
            next_capture: vec![0; facts.len()],
            is_stale: facts.iter().map(|_| AtomicBool::new(false)).collect(),
        };
        let [red, black] = values;
        Self { layout, sides: [side(red, &facts[0]), side(black, &facts[1])], distance: 0 }
    }

    /// Goes on by one ply, and says whether more may follow.
    pub fn step(&mut self) -> bool {
        let [red, black] = &mut self.sides;
        red.examine(self.layout, Color::Red, black, self.distance);
        black.examine(self.layout, Color::Black, red, self.distance);
        self.record() || {
            let waiting = self.sides.iter().flat_map(|side| &side.next_capture).min();
            waiting.filter(|&&distance| distance != NEVER).map(|&it| self.distance = it).is_some()
        }
    }

    /// Declares positions lost by rule, further off than all that is known so far.
    pub fn condemn(&mut self, loser: Color, cells: &[Cell]) {
        self.distance = self.distance.max(Value::SLOW);
        for cell in cells {
            self.sides[loser.index()].progress[cell.frame].lost_now |= Bitboard::of(cell.rover);
        }
        self.record();
    }

    /// Makes the results at this distance known, and says whether there were any.
    fn record(&mut self) -> bool {
        let [red, black] = &mut self.sides;
        let distance = self.distance;
        self.distance += 1;
        red.record(self.layout, Color::Red, black, distance)
            | black.record(self.layout, Color::Black, red, distance)
    }

    /// What is still open is a draw.
    pub fn finish(self, facts: &[Vec<Facts>; 2]) {
        for (side, facts) in self.sides.into_iter().zip(facts) {
            (side.values, &side.progress, facts).into_par_iter().for_each(
                |(row, progress, facts)| {
                    for point in progress.open | facts.legal.without(facts.live) {
                        row[point.index()] = Value::DRAW.0;
                    }
                },
            );
        }
    }
}

impl Side<'_> {
    /// Finds the wins and losses at this distance.
    fn examine(&mut self, layout: &Layout, side: Color, other: &Self, distance: u16) {
        let frames =
            (&*self.values, &mut self.progress, &mut self.next_capture, &mut self.is_stale);
        frames.into_par_iter().enumerate().with_min_len(CHUNK).for_each(
            |(index, (row, own, next_capture, is_stale))| {
                if !std::mem::take(is_stale.get_mut()) && *next_capture != distance {
                    return;
                }
                if *next_capture == distance {
                    *next_capture = own.count_captures(row, distance);
                }
                if own.open.any()
                    && let Some(frame) = Frame::new(layout, index)
                {
                    own.won_now |= own.open & frame.reaching(side, |next| other.lost[next]);
                    let doubtful = own.open.without(own.held | own.won_now);
                    if doubtful.any() {
                        own.lost_now =
                            doubtful.without(frame.reaching(side, |next| other.unwon[next]));
                    }
                }
            },
        );
    }

    fn record(&mut self, layout: &Layout, side: Color, other: &Self, distance: u16) -> bool {
        let frames = (&mut *self.values, &mut self.progress, &mut self.unwon, &mut self.lost);
        let record = |(index, (row, own, unwon, lost)): (
            usize,
            (&mut Row, &mut Progress, &mut Bitboard, &mut Bitboard),
        )| {
            if (own.won_now | own.lost_now).is_empty() {
                return false;
            }
            let (won_now, lost_now) =
                (std::mem::take(&mut own.won_now), std::mem::take(&mut own.lost_now));
            won_now.into_iter().for_each(|point| row[point.index()] = Value::win(distance).0);
            lost_now.into_iter().for_each(|point| row[point.index()] = Value::loss(distance).0);
            own.open = own.open.without(won_now | lost_now);
            (*unwon, *lost) = (unwon.without(won_now), *lost | lost_now);
            let frame = Frame::new(layout, index).expect("it has legal positions");
            frame.each_origin(!side, |origin| other.is_stale[origin].store(true, Relaxed));
            true
        };
        frames
            .into_par_iter()
            .enumerate()
            .with_min_len(CHUNK)
            .map(record)
            .reduce(|| false, |a, b| a | b)
    }
}

impl Progress {
    /// Lets the captures at this distance count, and returns the distance of the next.
    fn count_captures(&mut self, row: &Row, distance: u16) -> u16 {
        let mut next = NEVER;
        for point in self.open & self.held {
            let value = Value(row[point.index()]);
            match value.distance() {
                Some(later) if later > distance => next = next.min(later),
                Some(_) if value.is_win() => self.won_now |= Bitboard::of(point),
                Some(_) => self.held ^= Bitboard::of(point),
                None => {}
            }
        }
        next
    }
}
