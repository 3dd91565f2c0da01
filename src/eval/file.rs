//! The net file, as `docs/training.md` lays it out.

use std::io::Read;
use std::path::Path;

use super::{Net, OUTPUT_LIMIT, Shape};
use crate::board::Placement;

const MAGIC: &[u8; 8] = b"CHUHENET";
const VERSION: u16 = 1;
/// More than the largest shape takes.
const MAX_BYTES: u64 = 8 << 20;

/// Why a net could not be loaded.
#[derive(Debug, thiserror::Error)]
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
    #[error("the net has an output weight beyond ±{OUTPUT_LIMIT}")]
    Weight,
}

impl Net {
    pub fn load(path: &Path) -> Result<Self, NetError> {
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

    pub fn decode(bytes: &[u8]) -> Result<Self, NetError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(NetError::NotANet)?;
        let (header, rest) = rest.split_first_chunk::<8>().ok_or(NetError::Checksum)?;
        let field = |n: usize| u16::from_le_bytes([header[2 * n], header[2 * n + 1]]);
        if field(0) != VERSION {
            return Err(NetError::Version(field(0)));
        }
        let (body, checksum) = rest.split_last_chunk().ok_or(NetError::Checksum)?;
        if crc32fast::hash(&bytes[..bytes.len() - 4]) != u32::from_le_bytes(*checksum) {
            return Err(NetError::Checksum);
        }
        let shape = Shape::new(field(2), field(3)).ok_or(NetError::Shape)?;
        let inputs = usize::from(field(1));
        if ![Placement::COUNT, Shape::INPUTS].contains(&inputs) {
            return Err(NetError::Shape);
        }
        let absent = Shape::INPUTS - inputs;
        let weight_bytes = 2 * (shape.rows() - absent) * shape.width();
        if body.len() != weight_bytes + 4 * shape.buckets() {
            return Err(NetError::Shape);
        }
        let (weights, biases) = body.split_at(weight_bytes);
        let mut weights: Vec<_> =
            weights.as_chunks().0.iter().map(|&b| i16::from_le_bytes(b)).collect();
        let end = inputs * shape.width();
        weights.splice(end..end, vec![0; absent * shape.width()]);
        let output = &weights[(Shape::INPUTS + 1) * shape.width()..];
        if output.iter().any(|weight| !(-OUTPUT_LIMIT..=OUTPUT_LIMIT).contains(weight)) {
            return Err(NetError::Weight);
        }
        let biases = biases.as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes));
        Ok(Self::new(shape, &weights, biases.collect()))
    }

    pub fn encode(&self) -> Vec<u8> {
        let shape = self.shape();
        let header = [VERSION.into(), Shape::INPUTS, shape.width(), shape.buckets()];
        let mut bytes = MAGIC.to_vec();
        bytes.extend(header.iter().flat_map(|&field| (field as u16).to_le_bytes()));
        bytes.extend(self.weights().iter().flat_map(|weight| weight.to_le_bytes()));
        bytes.extend(self.output_biases().iter().flat_map(|bias| bias.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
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
        assert_eq!(Net::decode(&sample().encode()).unwrap(), sample());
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
        assert!(matches!(error(&resealed(good.clone(), good.len() - 13, 9)), NetError::Weight));
    }
}
