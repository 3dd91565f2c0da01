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
const VERSION: u8 = 1;
/// The marker, the version and the body's length.
const HEADER_BYTES: usize = 7;
/// The most that a frame's 16-bit length leaves room for, rounded down.
pub const MAX_PLIES: usize = 16_000;

/// A game and what the search thought of each position in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredGame {
    pub start: Position,
    pub winner: Option<Color>,
    /// Each move, with the score for the side that plays it.
    pub plies: Vec<(Move, i16)>,
}

impl ScoredGame {
    /// Each position in which a move was played, with that move and its score.
    pub fn positions(&self) -> impl Iterator<Item = (Position, Move, i16)> {
        self.plies.iter().scan(self.start.clone(), |position, &(mv, score)| {
            let next = position.after(mv);
            Some((std::mem::replace(position, next), mv, score))
        })
    }

    pub fn encode(&self) -> Vec<u8> {
        assert!(self.plies.len() <= MAX_PLIES);
        let code = |square| self.start.piece_at(square).map_or(0, |piece| piece.index() as u8 + 1);
        let codes: Vec<u8> = Square::all().map(code).collect();
        let mut body: Vec<u8> = codes.chunks(2).map(|pair| pair[0] | pair[1] << 4).collect();
        body.push(self.start.turn().index() as u8);
        body.push(self.winner.map_or(2, |winner| winner.index() as u8));
        for (mv, score) in &self.plies {
            body.extend(mv.to_bits().to_le_bytes());
            body.extend(score.to_le_bytes());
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
        let (&[ref board @ .., turn, winner], plies) = body.split_first_chunk::<47>()?;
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
            let mv = Move::from_bits(u16::from_le_bytes([from, to]))?;
            position.play(mv).ok().map(|()| (mv, i16::from_le_bytes([low, high])))
        };
        let plies = plies.as_chunks().0.iter().map(read_ply).collect::<Option<_>>()?;
        Some(Self { start, winner: Color::ALL.get(usize::from(winner)).copied(), plies })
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
            VERSION => Ok(ScoredGame::decode(body).map_or(Step::Damage(length), Step::Game)),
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

    fn game(winner: Option<Color>) -> ScoredGame {
        let plies = vec![("h2e2".parse().unwrap(), 31), ("h9g7".parse().unwrap(), -29_999)];
        ScoredGame { start: Position::default(), winner, plies }
    }

    fn decoded(bytes: &[u8]) -> (Vec<ScoredGame>, usize) {
        let mut games = Vec::new();
        let damaged = decode_games(bytes, |game| games.push(game)).unwrap();
        (games, damaged)
    }

    #[test]
    fn a_frame_torn_anywhere_costs_only_its_own_game() {
        let games = [game(Some(Color::Black)), game(Some(Color::Red)), game(None)];
        let [first, torn, last] = games.each_ref().map(ScoredGame::encode);
        for cut in 0..torn.len() {
            let kept = vec![games[0].clone(), games[2].clone()];
            assert_eq!(decoded(&[&first, &torn[..cut], &last].concat()), (kept, cut));
        }
    }

    #[test]
    fn a_sealed_frame_with_an_illegal_move_is_damage() {
        let mut illegal = game(None);
        illegal.plies.reverse();
        assert_eq!(decoded(&illegal.encode()), (vec![], illegal.encode().len()));
    }

    #[test]
    fn a_newer_version_is_refused_rather_than_skipped() {
        let mut frame = b"CHSP\x02\0\0".to_vec();
        frame.extend(crc32fast::hash(&frame).to_le_bytes());
        assert_eq!(decode_games(&frame, drop), Err(NewerData(2)));
    }
}
