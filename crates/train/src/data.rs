//! The self-play data file, as `docs/training.md` lays it out.
//!
//! Each game is a frame that stands alone, with its own marker, version and checksum. So files
//! can be joined with `cat`, and a frame torn by a kill costs only that game.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use chuhe_core::board::{Color, Kind, Move, Piece, Position, Setup, Square};
use chuhe_files::{FileKind, FileSet, Output};

use super::TrainError;

const MARKER: &[u8; 4] = b"CHSP";
const VERSION: u8 = 2;
/// The marker, the version and the body's length.
const HEADER_BYTES: usize = 7;
/// The most that a frame's 16-bit length leaves room for, rounded down.
pub const MAX_PLIES: usize = 16_000;

/// The bit of a stored move that marks a detour.
const DETOUR: u16 = 1 << 15;

/// A move, and the score of the side that plays it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub mv: Move,
    pub score: i16,
    /// Whether a random move took the place of the one that earned the score.
    pub is_detour: bool,
}

impl Ply {
    pub fn best(mv: Move, score: i16) -> Self {
        Self { mv, score, is_detour: false }
    }
}

/// How a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Won(Color),
    Drawn,
    Unfinished,
}

impl End {
    /// In the order of their stored numbers.
    const ALL: [Self; 4] =
        [Self::Won(Color::Red), Self::Won(Color::Black), Self::Drawn, Self::Unfinished];

    pub fn with(winner: Option<Color>) -> Self {
        winner.map_or(Self::Drawn, Self::Won)
    }

    pub fn winner(self) -> Option<Color> {
        if let Self::Won(winner) = self { Some(winner) } else { None }
    }

    /// What `side` scored, from 0 to 1.
    pub fn points(self, side: Color) -> Option<f32> {
        (self != Self::Unfinished).then(|| self.winner().map_or(0.5, |it| f32::from(it == side)))
    }
}

/// A game and what the search thought of each position in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    pub start: Position,
    pub end: End,
    pub plies: Vec<Ply>,
}

impl ScoredGame {
    /// Each position in which a move was played, with that ply.
    pub fn positions(&self) -> impl Iterator<Item = (Position, Ply)> {
        self.plies.iter().scan(self.start.clone(), |position, &ply| {
            let next = position.after(ply.mv);
            Some((std::mem::replace(position, next), ply))
        })
    }

    pub fn last_position(&self) -> Position {
        self.plies.iter().fold(self.start.clone(), |position, ply| position.after(ply.mv))
    }

    pub fn encode(&self) -> Vec<u8> {
        assert!(self.plies.len() <= MAX_PLIES);
        let code = |square| self.start.piece_at(square).map_or(0, |piece| piece.index() as u8 + 1);
        let codes: Vec<u8> = Square::all().map(code).collect();
        let mut body: Vec<u8> = codes.chunks(2).map(|pair| pair[0] | pair[1] << 4).collect();
        body.push(self.start.turn().index() as u8);
        body.push(End::ALL.iter().take_while(|&&end| end != self.end).count() as u8);
        for ply in &self.plies {
            body.extend((ply.mv.to_bits() | (DETOUR * u16::from(ply.is_detour))).to_le_bytes());
            body.extend(ply.score.to_le_bytes());
        }
        let mut frame =
            [&MARKER[..], &[VERSION], &(body.len() as u16).to_le_bytes(), &body].concat();
        frame.extend(crc32fast::hash(&frame).to_le_bytes());
        frame
    }

    pub fn checksum(&self) -> u32 {
        u32::from_le_bytes(*self.encode().last_chunk().expect("a frame ends with its checksum"))
    }

    fn decode(body: &[u8]) -> Option<Self> {
        let (&[ref board @ .., turn, end], plies) = body.split_first_chunk::<47>()?;
        let mut setup = Setup::default();
        setup.turn = *Color::ALL.get(usize::from(turn))?;
        let codes = board.iter().flat_map(|pair| [pair & 15, pair >> 4]).map(usize::from);
        for (square, code) in Square::all().zip(codes).filter(|&(_, code)| code > 0) {
            let piece = Piece::new(Color::ALL[(code - 1) % 2], *Kind::ALL.get((code - 1) / 2)?);
            setup.put(square, Some(piece));
        }
        let start = Position::try_from(&setup).ok()?;
        let mut position = start.clone();
        let read_ply = |&[from, to, low, high]: &[u8; 4]| {
            let (bits, score) = (u16::from_le_bytes([from, to]), i16::from_le_bytes([low, high]));
            let mv = Move::from_bits(bits & !DETOUR)?;
            position.play(mv).ok().map(|()| Ply { mv, score, is_detour: bits & DETOUR != 0 })
        };
        let plies = plies.as_chunks().0.iter().map(read_ply).collect::<Option<_>>()?;
        Some(Self { start, end: *End::ALL.get(usize::from(end))?, plies })
    }
}

/// A file has games in a format that a later chuhe wrote.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the data has format version {0}, which needs a newer chuhe")]
pub struct NewerData(u8);

/// A stretch of a file.
#[expect(clippy::large_enum_variant, reason = "each is used at once")]
pub enum Step {
    Game(ScoredGame),
    /// So many bytes that are part of no sound game.
    Damage(usize),
}

/// The stretches of a file's content, in order.
pub struct Steps<B> {
    bytes: B,
    offset: usize,
}

impl<B> Steps<B> {
    pub fn new(bytes: B) -> Self {
        Self { bytes, offset: 0 }
    }
}

impl<B: AsRef<[u8]>> Iterator for Steps<B> {
    type Item = Result<Step, NewerData>;

    fn next(&mut self) -> Option<Self::Item> {
        let rest = Some(&self.bytes.as_ref()[self.offset..]).filter(|rest| !rest.is_empty())?;
        let Some((version, body)) = sealed_frame(rest) else {
            self.offset += 1;
            return Some(Ok(Step::Damage(1)));
        };
        let length = HEADER_BYTES + body.len() + 4;
        self.offset += length;
        Some(match version {
            1..=VERSION => Ok(ScoredGame::decode(body).map_or(Step::Damage(length), Step::Game)),
            _ => Err(NewerData(version)),
        })
    }
}

/// Gives `visit` each sound game, and returns how many bytes were part of none.
pub fn decode_games(bytes: &[u8], mut visit: impl FnMut(ScoredGame)) -> Result<usize, NewerData> {
    let mut damaged = 0;
    for step in Steps::new(bytes) {
        match step? {
            Step::Game(game) => visit(game),
            Step::Damage(bytes) => damaged += bytes,
        }
    }
    Ok(damaged)
}

/// The version and body of the frame that `bytes` begins with, if its checksum holds.
fn sealed_frame(bytes: &[u8]) -> Option<(u8, &[u8])> {
    let &[version, low, high] = bytes.strip_prefix(MARKER)?.first_chunk()?;
    let length = HEADER_BYTES + usize::from(u16::from_le_bytes([low, high]));
    let (frame, rest) = bytes.split_at_checked(length)?;
    let sealed = crc32fast::hash(frame) == u32::from_le_bytes(*rest.first_chunk()?);
    sealed.then_some((version, &frame[HEADER_BYTES..]))
}

/// Like [`decode_games`] for a file, which must be empty or look like self-play data.
pub fn read_games(path: &Path, mut visit: impl FnMut(ScoredGame)) -> Result<usize, TrainError> {
    if path.is_dir() {
        return Err(TrainError::bad_file(path, "this is a folder; name the .data files in it"));
    }
    let bytes = std::fs::read(path).map_err(TrainError::io(path))?;
    let mut any = begins_like_data(&bytes);
    let damaged = decode_games(&bytes, |game| {
        any = true;
        visit(game);
    });
    let damaged = damaged.map_err(|newer| TrainError::bad_file(path, newer))?;
    if any { Ok(damaged) } else { Err(TrainError::bad_file(path, "not chuhe self-play data")) }
}

fn begins_like_data(bytes: &[u8]) -> bool {
    bytes.iter().zip(MARKER).all(|(byte, expected)| byte == expected)
}

/// Appends games to a file. Several may do so at once.
pub struct Appender {
    file: File,
    path: PathBuf,
}

impl Appender {
    /// Refuses a file that holds something else.
    pub fn open(path: &Path) -> Result<Self, TrainError> {
        let kind = FileKind { name: "self-play data", recognises: begins_like_data };
        let file = Output::claim(path, kind, &FileSet::default()).and_then(|it| it.append(false));
        Ok(Self { file: file.map_err(TrainError::io(path))?, path: path.into() })
    }

    pub fn bytes(&self) -> Result<u64, TrainError> {
        Ok(self.file.metadata().map_err(TrainError::io(&self.path))?.len())
    }

    /// One write a game, so that games from different writers do not mix.
    pub fn append(&self, game: &ScoredGame) -> Result<(), TrainError> {
        (&self.file).write_all(&game.encode()).map_err(TrainError::io(&self.path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(end: End) -> ScoredGame {
        let detour = Ply { mv: "h9g7".parse().unwrap(), score: -29_999, is_detour: true };
        let plies = vec![Ply::best("h2e2".parse().unwrap(), 31), detour];
        ScoredGame { start: Position::default(), end, plies }
    }

    fn decoded(bytes: &[u8]) -> (Vec<ScoredGame>, usize) {
        let mut games = Vec::new();
        let damaged = decode_games(bytes, |game| games.push(game)).unwrap();
        (games, damaged)
    }

    #[test]
    fn a_frame_torn_anywhere_costs_only_its_own_game() {
        let games = [End::Won(Color::Black), End::Drawn, End::Unfinished].map(game);
        let [first, torn, last] = games.each_ref().map(ScoredGame::encode);
        for cut in 0..torn.len() {
            let kept = vec![games[0].clone(), games[2].clone()];
            assert_eq!(decoded(&[&first, &torn[..cut], &last].concat()), (kept, cut));
        }
    }

    #[test]
    fn a_sealed_frame_with_an_illegal_move_is_damage() {
        let mut illegal = game(End::Drawn);
        illegal.plies.reverse();
        assert_eq!(decoded(&illegal.encode()), (vec![], illegal.encode().len()));
    }

    #[test]
    fn a_newer_version_is_refused_rather_than_skipped() {
        let mut frame = b"CHSP\x03\0\0".to_vec();
        frame.extend(crc32fast::hash(&frame).to_le_bytes());
        assert_eq!(decode_games(&frame, drop), Err(NewerData(3)));
    }
}
