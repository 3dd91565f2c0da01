//! The first look at each position: whether it is legal, and what its captures come to.

use chuhe_core::board::{Bitboard, MoveSink};
use chuhe_core::cpu::{Backend, Cpu, with_cpu};
use chuhe_core::rules::is_dead;
use chuhe_core::{Color, Move, Piece, Position};
use rayon::prelude::*;

use super::frame::Frame;
use crate::layout::Layout;
use crate::value::{Metric, Value};
use crate::values::{Row, Values};

/// The table of what a capture leaves.
pub struct Smaller {
    pub taken: Piece,
    pub swapped: bool,
    pub layout: Layout,
    pub values: Values,
}

/// Sets of the rover's points in one frame, with one side to move.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    pub legal: Bitboard,
    /// Legal, and not drawn as dead material.
    pub live: Bitboard,
    pub checked: Bitboard,
    /// Not in check, but with a piece that could be taken: the move before may have been a chase.
    pub attacked: Bitboard,
}

/// For each side to move, the facts of each frame. The values are those of the best captures, or of
/// being mated where there is none.
pub fn survey(layout: &Layout, smaller: &[Smaller]) -> ([Vec<Facts>; 2], Values) {
    let mut by_taken = [None; Piece::COUNT];
    smaller.iter().for_each(|table| by_taken[table.taken.index()] = Some(table));
    let mut facts = [(); 2].map(|()| vec![Facts::default(); layout.frames()]);
    let mut values = Values::new(layout.frames());
    let ([red, black], [[red_mate, black_mate], [red_capture, black_capture]]) =
        (&mut facts, &mut values.0);
    let frames = (red, black, red_mate, black_mate, red_capture, black_capture).into_par_iter();
    frames.enumerate().for_each(
        |(index, (red, black, red_mate, black_mate, red_capture, black_capture))| {
            let Some(frame) = Frame::new(layout, index) else { return };
            let rows = [[red_mate, red_capture], [black_mate, black_capture]];
            [*red, *black] = with_cpu!(Backend::best(), cpu => cpu.run(
                #[inline(always)]
                || survey_frame(&frame, layout.rover, &by_taken, rows)
            ));
        },
    );
    (facts, values)
}

#[inline(always)]
fn survey_frame(
    frame: &Frame,
    rover: Piece,
    smaller: &[Option<&Smaller>; Piece::COUNT],
    mut rows: [[&mut Row; 2]; 2],
) -> [Facts; 2] {
    let (mut facts, bare) = ([Facts::default(); 2], frame.without_rover(Color::Red));
    for point in frame.free_points() {
        let (mut position, bit) = (bare.with(rover, point), Bitboard::of(point));
        let checked = [position.is_exposed(Color::Red), position.is_exposed(Color::Black)];
        for side in 0..2 {
            if !checked[1 - side] {
                let mut captures = Captures { position: &position, smaller, best: None };
                position.generate(&position.safety(), position.occupied(), &mut captures);
                facts[side].legal |= bit;
                if !is_dead(&position) || position.count_moves() == 0 {
                    facts[side].live |= bit;
                }
                if checked[side] {
                    facts[side].checked |= bit;
                }
                if captures.best.is_some() {
                    facts[1 - side].attacked |= bit;
                }
                for (row, value) in
                    rows[side].iter_mut().zip(captures.best.unwrap_or([Value::MATED; 2]))
                {
                    row[point.index()] = value.0;
                }
            }
            position.pass();
        }
    }
    facts
}

struct Captures<'a> {
    position: &'a Position,
    smaller: &'a [Option<&'a Smaller>; Piece::COUNT],
    best: Option<[Value; 2]>,
}

impl MoveSink for Captures<'_> {
    #[inline(always)]
    fn add(&mut self, _: Piece, mv: Move) {
        let taken = self.position.piece_at(mv.to()).expect("it is a capture");
        let values = self.smaller[taken.index()].map_or([Value::DRAW; 2], |table| {
            let after = self.position.after(mv);
            let turn = if table.swapped { !after.turn() } else { after.turn() };
            let cell = table.layout.locate(&after, table.swapped).0;
            Metric::ALL.map(|metric| table.values.get(metric, turn, cell).before(metric, true))
        });
        self.best =
            Some(self.best.map_or(values, |best| [0, 1].map(|n| best[n].or_better(values[n]))));
    }
}
