//! The net file, as `docs/training.md` lays it out.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use bytemuck::Zeroable;
use chuhe_core::board::Placement;

use super::{Net, OUTPUT_LIMIT, Shape};

const MAGIC: &[u8; 8] = b"CHUHENET";
const VERSION: u16 = 2;
/// A byte that stands for a weight too large for one, which follows in two.
const ESCAPE: i8 = i8::MIN;
/// More than the largest shape takes.
const MAX_BYTES: u64 = 64 << 20;

/// Why a net could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetError {
    #[error("{0}")]
    Unreadable(std::io::Error),
    #[error("not a chuhe net")]
    NotANet,
    #[error("the net has format version {0}, which needs a newer chuhe")]
    Version(u16),
    #[error("the net is damaged: its checksum does not match")]
    Checksum,
    #[error("the net's shape is unsupported or does not match its size")]
    Shape,
    #[error("the net has a weight of a detail or the output beyond ±{OUTPUT_LIMIT}")]
    Weight,
}

/// Whether a file that begins so is a net.
pub fn is_net(head: &[u8]) -> bool {
    head.starts_with(MAGIC)
}

impl Net {
    /// Reads a net file of any version.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, NetError> {
        let path = path.as_ref();
        // Opening a pipe or a terminal could block for ever.
        if !path.metadata().map_err(NetError::Unreadable)?.is_file() {
            return Err(NetError::NotANet);
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
            .map_err(NetError::Unreadable)?;
        Self::decode(&bytes)
    }

    /// Reads the content of a net file.
    pub fn decode(bytes: &[u8]) -> Result<Self, NetError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetError::NotANet)?;
        let (header, rest) = rest.split_first_chunk::<8>().ok_or(NetError::Checksum)?;
        let field = |n: usize| u16::from_le_bytes([header[2 * n], header[2 * n + 1]]);
        let version = field(0);
        if !(1..=VERSION).contains(&version) {
            return Err(NetError::Version(version));
        }
        let (body, checksum) = rest.split_last_chunk().ok_or(NetError::Checksum)?;
        if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(*checksum) {
            return Err(NetError::Checksum);
        }
        let shape = Shape::new(field(2), field(3)).ok_or(NetError::Shape)?;
        let weight_bytes = body.len().checked_sub(4 * shape.buckets()).ok_or(NetError::Shape)?;
        let (weights, biases) = body.split_at(weight_bytes);
        let weights = match version {
            1 => version_1_weights(shape, field(1).into(), weights),
            _ => unpack(shape, weights).filter(|_| usize::from(field(1)) == Shape::BIAS_ROW),
        };
        let weights = weights.ok_or(NetError::Shape)?;
        let are_within = |rows: Range<usize>, limit: i16| {
            let weights = &weights[rows.start * shape.width()..rows.end * shape.width()];
            weights.iter().map(|weight| weight.unsigned_abs()).max() <= Some(limit as u16)
        };
        if !are_within(Shape::DETAIL_ROW..Shape::BIAS_ROW, i8::MAX.into())
            || !are_within(Shape::OUTPUT_ROW..shape.rows(), OUTPUT_LIMIT)
        {
            return Err(NetError::Weight);
        }
        let biases = biases.as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes));
        Ok(Self::new(shape, &weights, biases.collect()))
    }

    /// The content of its file.
    pub fn encode(&self) -> Vec<u8> {
        let (shape, weights) = (self.shape(), self.weights());
        let header = [VERSION.into(), Shape::BIAS_ROW, shape.width(), shape.buckets()];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.iter().flat_map(|&field| (field as u16).to_le_bytes()));
        let (set, later_sets) = set_span(shape);
        for (n, &weight) in weights.iter().enumerate() {
            let base = if later_sets.contains(&n) { weights[n - set] } else { 0 };
            let change = weight.wrapping_sub(base);
            let small = i8::try_from(change).unwrap_or(ESCAPE);
            bytes.push(small as u8);
            if small == ESCAPE {
                bytes.extend(change.to_le_bytes());
            }
        }
        bytes.extend(self.output_biases().iter().flat_map(|bias| bias.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// How many weights a set has, and those that are stored as changes from the set before.
fn set_span(shape: Shape) -> (usize, Range<usize>) {
    let set = Placement::COUNT * shape.width();
    (set, set..Shape::STANCES * set)
}

fn unpack(shape: Shape, mut bytes: &[u8]) -> Option<Vec<i16>> {
    let mut weights = Vec::with_capacity(bytes.len());
    let widened = |&byte: &u8| i16::from(byte as i8);
    while let Some(at) = memchr::memchr(ESCAPE as u8, bytes) {
        weights.extend(bytes[..at].iter().map(widened));
        let (large, rest) = bytes[at + 1..].split_first_chunk()?;
        weights.push(i16::from_le_bytes(*large));
        bytes = rest;
    }
    weights.extend(bytes.iter().map(widened));
    if weights.len() != shape.rows() * shape.width() {
        return None;
    }
    let (set, later_sets) = set_span(shape);
    for first in later_sets.step_by(set) {
        let (bases, changes) = weights[first - set..first + set].split_at_mut(set);
        changes.iter_mut().zip(bases).for_each(|(w, base)| *w = w.wrapping_add(*base));
    }
    Some(weights)
}

fn version_1_weights(shape: Shape, inputs: usize, bytes: &[u8]) -> Option<Vec<i16>> {
    let (words, []) = bytes.as_chunks() else { return None };
    let weights: Vec<_> = words.iter().map(|&word| i16::from_le_bytes(word)).collect();
    let fits = [Placement::COUNT, Shape::VERSION_1_INPUTS].contains(&inputs)
        && weights.len() == (inputs + shape.rows() - Shape::BIAS_ROW) * shape.width();
    fits.then(|| from_version_1(&weights, inputs, shape.width()))
}

/// Lays out rows of `width` that version 1 stored. It has one set of placements, which serves
/// every stance, and fewer `inputs`: the rest get zeros.
pub fn from_version_1<T: Copy + Zeroable>(rows: &[T], inputs: usize, width: usize) -> Vec<T> {
    let (inputs, rest) = rows.split_at(inputs * width);
    let (placements, threats) = inputs.split_at(Placement::COUNT * width);
    let mut rows = placements.repeat(Shape::STANCES);
    rows.extend(threats);
    rows.resize(Shape::BIAS_ROW * width, T::zeroed());
    rows.extend(rest);
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Net {
        Net::random(Shape::new(32, 2).unwrap(), 1)
    }

    fn resealed(mut bytes: Vec<u8>, at: usize, value: u8) -> Vec<u8> {
        bytes.truncate(bytes.len() - 4);
        bytes[at] = value;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    #[test]
    fn a_net_survives_encoding() {
        let mut weights = sample().weights();
        let extremes = [i16::MIN, -129, -128, -127, 127, 128, 0x80, i16::MAX].into_iter().cycle();
        weights.iter_mut().step_by(7).zip(extremes).take(9999).for_each(|(w, large)| *w = large);
        let net = Net::new(sample().shape(), &weights, vec![i32::MIN, 7]);
        assert_eq!(Net::decode(&net.encode()).unwrap(), net);
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        let good = sample().encode();
        let mut flipped = good.clone();
        flipped[999] ^= 1;
        let error = |bytes: &[u8]| Net::decode(bytes).unwrap_err();
        assert!(matches!(error(b""), NetError::NotANet));
        assert!(matches!(error(&good[..12]), NetError::Checksum));
        assert!(matches!(error(&good[..good.len() / 2]), NetError::Checksum));
        assert!(matches!(error(&flipped), NetError::Checksum));
        assert!(matches!(error(&resealed(good.clone(), 8, 9)), NetError::Version(9)));
        assert!(matches!(error(&resealed(good.clone(), 12, 64)), NetError::Shape));
        assert!(matches!(error(&resealed(good.clone(), good.len() - 13, 128)), NetError::Shape));
        let first_detail = 16 + Shape::DETAIL_ROW * 32;
        let large = [&good[..first_detail], &[ESCAPE as u8, 200, 0], &good[first_detail + 1..]];
        assert!(matches!(error(&resealed(large.concat(), 8, 2)), NetError::Weight));
        let mut weights = sample().weights();
        *weights.last_mut().unwrap() = OUTPUT_LIMIT + 1;
        let heavy = Net::new(sample().shape(), &weights, vec![0; 2]);
        assert!(matches!(error(&heavy.encode()), NetError::Weight));
    }
}
