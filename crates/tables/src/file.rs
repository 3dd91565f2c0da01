//! The table file, as `docs/tables.md` lays it out.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::Arc;

use chuhe_core::Color;

use crate::Material;
use crate::value::Metric;

const MAGIC: &[u8; 8] = b"CHUHE-TB";
const VERSION: u32 = 1;
const NAME_BYTES: usize = 20;
const HEADER_BYTES: usize = 12 + NAME_BYTES;
/// One for each metric and side to move.
pub const SECTIONS: usize = 4;
pub const BLOCK_VALUES: usize = 1 << 15;
/// Marks a place whose value does not matter.
#[cfg(feature = "threads")]
pub const ILLEGAL: u16 = u16::MAX;

/// Why a table cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a chuhe table")]
    Foreign,
    #[error("the table has format version {0}, which needs a newer chuhe")]
    Version(u32),
    #[error("the table is of another ending than its name says")]
    Misnamed,
    #[error("the table is damaged")]
    Damaged,
    #[error("the table {0} is missing or damaged; chuhe tables build {0} makes it")]
    Missing(Material),
}

/// `sections` gives the values of each in turn.
#[cfg(feature = "threads")]
pub fn encode(ending: Material, sections: impl Iterator<Item = Vec<u16>>) -> Vec<u8> {
    use rayon::prelude::*;

    let pack = |mut values: Vec<u16>| {
        values.par_chunks_mut(BLOCK_VALUES).map(compress).collect::<Vec<_>>()
    };
    let blocks: Vec<_> = sections.flat_map(pack).collect();
    let mut bytes =
        [&MAGIC[..], &VERSION.to_le_bytes(), format!("{ending:NAME_BYTES$}").as_bytes()].concat();
    for block in &blocks {
        bytes.extend((block.len() as u32).to_le_bytes());
        bytes.extend(crc32fast::hash(block).to_le_bytes());
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    blocks.iter().for_each(|block| bytes.extend(block));
    bytes
}

/// The low bytes, and then the high ones unless they are all zero.
#[cfg(feature = "threads")]
fn compress(values: &mut [u16]) -> Vec<u8> {
    // Nobody asks about an illegal position, so it gets the value that compresses best.
    let mut last = 0;
    for value in values.iter_mut() {
        last = if *value == ILLEGAL { last } else { *value };
        *value = last;
    }
    let mut plain: Vec<_> = values.iter().map(|&value| value as u8).collect();
    if values.iter().any(|&value| value > 0xff) {
        plain.extend(values.iter().map(|&value| (value >> 8) as u8));
    }
    let settings = brotli::enc::BrotliEncoderParams {
        quality: 5,
        lgwin: 17,
        size_hint: plain.len(),
        ..Default::default()
    };
    let mut packed = Vec::new();
    brotli::BrotliCompress(&mut &plain[..], &mut packed, &settings)
        .expect("memory takes any write");
    packed
}

/// The ending that a file says it holds.
pub fn ending_of(bytes: &[u8]) -> Result<Material, TableError> {
    let unmarked = if MAGIC.starts_with(bytes) { TableError::Damaged } else { TableError::Foreign };
    let rest = bytes.strip_prefix(MAGIC).ok_or(unmarked)?;
    let (&version, rest) = rest.split_first_chunk().ok_or(TableError::Damaged)?;
    if u32::from_le_bytes(version) != VERSION {
        return Err(TableError::Version(u32::from_le_bytes(version)));
    }
    let name = rest.get(..NAME_BYTES).and_then(|name| str::from_utf8(name).ok());
    name.and_then(|name| Material::of_table(name.trim_end())).ok_or(TableError::Damaged)
}

#[derive(Clone)]
pub enum Source {
    /// Opened for each read, so that threads, forked processes and hundreds of tables need no handles.
    Path(PathBuf),
    Bytes(Arc<[u8]>),
}

impl Source {
    fn len(&self) -> Result<u64, TableError> {
        match self {
            // Opening a pipe could block for ever.
            Self::Path(path) => Some(path.metadata()?)
                .filter(|it| it.is_file())
                .map(|it| it.len())
                .ok_or(TableError::Foreign),
            Self::Bytes(bytes) => Ok(bytes.len() as u64),
        }
    }

    /// Fewer bytes if the file ends sooner.
    fn read(&self, start: u64, length: usize) -> io::Result<Vec<u8>> {
        let mut read = Vec::with_capacity(length);
        match self {
            Self::Path(path) => {
                let mut file = File::open(path)?;
                file.seek(SeekFrom::Start(start))?;
                file.take(length as u64).read_to_end(&mut read)?;
            }
            Self::Bytes(bytes) => read.extend(bytes.iter().skip(start as usize).take(length)),
        }
        Ok(read)
    }
}

/// A file of which only the list of blocks is in memory.
pub struct TableFile {
    source: Source,
    /// The values in a section.
    places: usize,
    /// Each block's start, length and checksum.
    blocks: Vec<(u64, u32, u32)>,
}

impl TableFile {
    pub fn open(source: Source, ending: Material, places: usize) -> Result<Self, TableError> {
        let size = source.len()?;
        let length = HEADER_BYTES + 8 * SECTIONS * places.div_ceil(BLOCK_VALUES) + 4;
        let head = source.read(0, length)?;
        if ending_of(&head)? != ending {
            return Err(TableError::Misnamed);
        }
        let numbers = head[HEADER_BYTES..].as_chunks().0;
        let numbers: Vec<_> = numbers.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect();
        if head.len() < length || numbers.last() != Some(&crc32fast::hash(&head[..length - 4])) {
            return Err(TableError::Damaged);
        }
        let mut end = length as u64;
        let block = |&[length, checksum]: &[u32; 2]| {
            end += u64::from(length);
            (end - u64::from(length), length, checksum)
        };
        let blocks = numbers.as_chunks().0.iter().map(block).collect();
        (size == end).then_some(Self { source, places, blocks }).ok_or(TableError::Damaged)
    }

    /// Whether every checksum holds.
    pub fn check(&self) -> Result<(), TableError> {
        (0..self.blocks.len()).try_for_each(|block| self.read_packed(block).map(drop))
    }

    /// The block that holds a place's value, and where in it.
    pub fn find(&self, metric: Metric, turn: Color, place: usize) -> (usize, usize) {
        let section = 2 * metric as usize + turn.index();
        (section * self.blocks.len() / SECTIONS + place / BLOCK_VALUES, place % BLOCK_VALUES)
    }

    /// A block's bytes as stored, if its checksum holds.
    fn read_packed(&self, block: usize) -> Result<Vec<u8>, TableError> {
        let (start, length, checksum) = self.blocks[block];
        let packed = self.source.read(start, length as usize)?;
        (crc32fast::hash(&packed) == checksum).then_some(packed).ok_or(TableError::Damaged)
    }

    pub fn read(&self, block: usize) -> Result<Vec<u16>, TableError> {
        let first = block % (self.blocks.len() / SECTIONS) * BLOCK_VALUES;
        let mut values = vec![0; BLOCK_VALUES.min(self.places - first)];
        let mut plain = Vec::with_capacity(2 * values.len() + 1);
        let packed = self.read_packed(block)?;
        let unpacked = brotli_decompressor::Decompressor::new(&packed[..], 4096);
        unpacked.take(2 * values.len() as u64 + 1).read_to_end(&mut plain)?;
        if plain.len() != values.len() && plain.len() != 2 * values.len() {
            return Err(TableError::Damaged);
        }
        for (bytes, shift) in plain.chunks(values.len()).zip([0, 8]) {
            values
                .iter_mut()
                .zip(bytes)
                .for_each(|(value, &byte)| *value |= u16::from(byte) << shift);
        }
        Ok(values)
    }

    #[cfg(feature = "threads")]
    pub fn read_section(&self, section: usize) -> Result<Vec<u16>, TableError> {
        use rayon::prelude::*;

        let (mut values, first) = (vec![0; self.places], section * self.blocks.len() / SECTIONS);
        let fill = |(n, block): (usize, &mut [u16])| {
            self.read(first + n).map(|read| block.copy_from_slice(&read))
        };
        values.par_chunks_mut(BLOCK_VALUES).enumerate().try_for_each(fill).map(|()| values)
    }
}
