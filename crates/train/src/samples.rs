//! Training positions, packed for shuffling in memory.

use std::path::PathBuf;

use chuhe_core::board::roster::Roster;
use chuhe_core::board::{Bitboard, Color, Kind, Piece, Placement, Position, Setup, Square};
use chuhe_core::cpu::Cpu;
use chuhe_engine::eval::{Features, Shape};
use chuhe_engine::search::{Score, WinCurve};
use rayon::prelude::*;

use super::TrainError;
use super::data::{End, Ply, ScoredGame, read_games};
use super::targets::Blend;
use super::wdl::Results;

/// One game in this many is held out for validation.
const VALIDATION_STRIDE: u64 = 64;

/// A position with its target, turned so that Red is to move. It takes 34 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    occupied: [u8; 12],
    /// Four bits for each occupied point, in ascending order.
    pieces: [u8; 16],
    /// The mover's and the other's.
    stances: [u8; 2],
    /// In 65,535ths.
    target: u16,
    pub material: u8,
}

impl Sample {
    pub fn new(position: &Position, target: f32) -> Self {
        let us = position.turn();
        let turned = |square: Square| if us == Color::Red { square } else { square.flipped() };
        let points = position.occupied().into_iter().map(|square| Bitboard::of(turned(square)));
        let occupied = points.fold(Bitboard::EMPTY, |all, point| all | point);
        let mut pieces = [0; 16];
        for (n, square) in occupied.into_iter().enumerate() {
            let piece = position.piece_at(turned(square)).expect("the point is occupied");
            let code = piece.kind().index() << 1 | usize::from(piece.color() != us);
            pieces[n / 2] |= (code as u8) << (n % 2 * 4);
        }
        Self {
            stances: [us, !us].map(|viewer| Shape::stance(position, viewer)),
            occupied: std::array::from_fn(|n| occupied.bits().to_le_bytes()[n]),
            pieces,
            target: (target * f32::from(u16::MAX)).round() as u16,
            material: Shape::material(position),
        }
    }

    /// The points that the side to move can expect, from 0 to 1.
    #[inline(always)]
    pub fn target(&self) -> f32 {
        f32::from(self.target) / f32::from(u16::MAX)
    }

    #[inline(always)]
    fn stances(&self, mirrored: bool) -> [u8; 2] {
        if mirrored { self.stances.map(Shape::mirrored_stance) } else { self.stances }
    }

    /// The rows of a net that the position switches on, with its files reversed or not.
    #[inline(always)]
    pub fn inputs(&self, cpu: impl Cpu, mirrored: bool) -> Inputs {
        let sets = self.stances(mirrored).map(Shape::stance_row);
        let mut bits = [0; 16];
        bits[..12].copy_from_slice(&self.occupied);
        let mut codes = u128::from_le_bytes(self.pieces);
        let mut inputs = Inputs {
            pieces: [[0; 2]; 32],
            piece_count: 0,
            features: [0; MAX_FEATURES],
            feature_count: 0,
        };
        let (mut setup, mut generals) = (Setup::default(), [Square::E0; 2]);
        for square in Bitboard::from_bits(u128::from_le_bytes(bits)) {
            let square = if mirrored { square.mirrored() } else { square };
            let piece =
                Piece::new(Color::ALL[codes as usize & 1], Kind::ALL[codes as usize >> 1 & 7]);
            let views = Placement::views(piece, square);
            inputs.pieces[inputs.piece_count] = [0, 1].map(|n| (sets[n] + views[n].index()) as u16);
            (codes, inputs.piece_count) = (codes >> 4, inputs.piece_count + 1);
            setup.put(square, Some(piece));
            if piece.kind() == Kind::General {
                generals[piece.color().index()] = square;
            }
        }
        let position = Position::assemble(&setup, generals);
        Features::new(cpu, &position, Roster::of(&position)).rows().for_each(|row| {
            inputs.features[inputs.feature_count] = row;
            inputs.feature_count += 1;
        });
        inputs
    }

    /// Samples that are close in this order use the same rows, and about as many.
    pub fn locality(&self, mirrored: bool) -> u32 {
        let pieces: u32 = self.occupied.iter().map(|byte| byte.count_ones()).sum();
        let [ours, theirs] = self.stances(mirrored);
        u32::from_be_bytes([ours, theirs, pieces as u8, self.material])
    }
}

/// 32 threats, 12 traits, 6 for material, 22 posts, 30 victims, 12 reaches, 32 aims and 32 ties.
const MAX_FEATURES: usize = 178;

/// Rows of a net.
pub struct Inputs {
    pieces: [[u16; 2]; 32],
    piece_count: usize,
    features: [u16; MAX_FEATURES],
    feature_count: usize,
}

impl Inputs {
    /// For each piece, its row in the mover's view and in the other's.
    #[inline(always)]
    pub fn pieces(&self) -> &[[u16; 2]] {
        &self.pieces[..self.piece_count]
    }

    /// The rows that only the mover's view has.
    #[inline(always)]
    pub fn features(&self) -> &[u16] {
        &self.features[..self.feature_count]
    }
}

/// Gives `visit` the game's quiet positions, with their plies and targets. The net is never
/// asked about the others.
pub fn each_quiet(game: &ScoredGame, blend: Blend, mut visit: impl FnMut(&Position, Ply, f32)) {
    for ((position, ply), target) in game.positions().zip(blend.targets(game)) {
        let decisive = Score::from_points(ply.score.into()).is_decisive();
        if !decisive && !position.is_capture(ply.mv) && !position.in_check() {
            visit(&position, ply, target);
        }
    }
}

/// Gives `visit` a sample for each of the game's quiet positions.
pub fn each_sample(game: &ScoredGame, blend: Blend, mut visit: impl FnMut(Sample)) {
    each_quiet(game, blend, |position, _, target| visit(Sample::new(position, target)));
}

/// The usable positions of some data files.
#[derive(Default)]
pub struct Dataset {
    pub training: Vec<Sample>,
    /// From whole games that training never sees.
    pub validation: Vec<Sample>,
    /// By the phase of the game.
    pub results: [Results; WinCurve::PHASES],
    pub games: u64,
    /// Of the games, in whatever files and order they come.
    pub checksum: u64,
    /// Before filtering.
    pub positions: u64,
    /// The files with damage, and how many bytes of each were skipped.
    pub damage: Vec<(PathBuf, usize)>,
}

impl Dataset {
    pub fn load(paths: &[PathBuf], blend: Blend) -> Result<Self, TrainError> {
        let load_one = |path: &PathBuf| {
            let mut part = Self::default();
            let damaged = read_games(path, |game| part.add(&game, blend))?;
            part.damage.extend((damaged > 0).then(|| (path.clone(), damaged)));
            Ok(part)
        };
        let mut all = Self::default();
        for part in paths.par_iter().map(load_one).collect::<Result<Vec<_>, TrainError>>()? {
            all.training.extend(part.training);
            all.validation.extend(part.validation);
            all.damage.extend(part.damage);
            all.results.iter_mut().zip(&part.results).for_each(|(all, part)| all.merge(part));
            all.games += part.games;
            all.checksum = all.checksum.wrapping_add(part.checksum);
            all.positions += part.positions;
        }
        Ok(all)
    }

    fn add(&mut self, game: &ScoredGame, blend: Blend) {
        // By its start, so that a game stays held out however the files are pooled.
        let held_out = game.start.key().0.is_multiple_of(VALIDATION_STRIDE);
        let samples = if held_out { &mut self.validation } else { &mut self.training };
        each_quiet(game, blend, |position, ply, target| {
            samples.push(Sample::new(position, target));
            // The curves are for the search's scores and best play, not a table's walk.
            if game.end != End::Unfinished && !ply.is_detour {
                let won = game.end.winner().map(|winner| winner == position.turn());
                self.results[WinCurve::phase(position)].add(ply.score, won);
            }
        });
        self.games += 1;
        self.checksum = self.checksum.wrapping_add(game.checksum().into());
        self.positions += game.plies.len() as u64;
    }
}
