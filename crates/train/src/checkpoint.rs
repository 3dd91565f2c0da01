//! A trainer's state on disk, as `docs/training.md` lays it out.

use std::io::{ErrorKind, Write};
use std::num::NonZeroU32;
use std::path::Path;

use chuhe_core::board::{Piece, Placement};
use chuhe_engine::eval::{Shape, from_version_1};

use super::TrainError;
use super::optimiser::{Moments, Optimiser, SHARED_ROWS};
use super::tensor::{LANES, Lanes, Tensor};

const MAGIC: &[u8; 8] = b"CHUHEFIT";
const VERSION: u32 = 2;

/// How far `fit` has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// A checksum of its data, first net and recipe. Version 1 has none, and nor has the loop.
    pub run: Option<NonZeroU32>,
    pub epochs: u32,
}

pub struct Checkpoint {
    pub optimiser: Optimiser,
    pub progress: Progress,
    /// Only the loop keeps one.
    pub average: Option<Tensor>,
}

pub fn save(
    path: &Path,
    optimiser: &Optimiser,
    Progress { run, epochs }: Progress,
    average: Option<&Tensor>,
) -> Result<(), TrainError> {
    let Optimiser { weights, own, shared, steps } = optimiser;
    let shape = weights.shape;
    let run = run.map_or(0, u32::from);
    let header = [VERSION, shape.width() as u32, shape.buckets() as u32, epochs, *steps, run];
    let mut bytes = [MAGIC, header.map(u32::to_le_bytes).as_flattened()].concat();
    let average = average.map_or(&[][..], Tensor::values);
    for part in [weights.values(), &own.mean, &own.square, &shared.mean, &shared.square, average] {
        bytes.extend(part.iter().flat_map(|value| value.to_le_bytes()));
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    chuhe_files::replace(path, |file, _| file.write_all(&bytes)).map_err(TrainError::io(path))
}

/// `None` if there is no such file.
pub fn load(path: &Path) -> Result<Option<Checkpoint>, TrainError> {
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        read => read.map_err(TrainError::io(path))?,
    };
    decode(&bytes).map(Some).map_err(|problem| TrainError::bad_file(path, problem))
}

fn decode(bytes: &[u8]) -> Result<Checkpoint, &'static str> {
    const DAMAGED: &str = "the checkpoint is damaged";
    let rest = bytes.strip_prefix(MAGIC).ok_or("not a chuhe checkpoint")?;
    let (&[version, width, buckets, epochs, ref values @ .., checksum], []) = rest.as_chunks()
    else {
        return Err("the checkpoint is cut short");
    };
    let [version, width, buckets, epochs, checksum] =
        [version, width, buckets, epochs, checksum].map(u32::from_le_bytes);
    if version > VERSION {
        return Err("the checkpoint needs a newer chuhe");
    }
    if checksum != crc32fast::hash(&bytes[..bytes.len() - 4]) {
        return Err(DAMAGED);
    }
    let sizes = u16::try_from(width).ok().zip(u16::try_from(buckets).ok());
    let shape = sizes.and_then(|(width, buckets)| Shape::new(width, buckets)).ok_or(DAMAGED)?;
    let floats = |words: &[[u8; 4]]| words.iter().map(|&word| f32::from_le_bytes(word)).collect();
    let ([steps, run], values): ([u32; 2], Vec<f32>) = match values {
        // Version 1 did not count its steps; at least an epoch's were taken.
        values if version == 1 => ([u32::MAX, 0], upgraded(shape, floats(values)).ok_or(DAMAGED)?),
        &[steps, run, ref values @ ..] => ([steps, run].map(u32::from_le_bytes), floats(values)),
        _ => return Err(DAMAGED),
    };

    let mut weights = Tensor::zeroed(shape);
    let (whole, shared, mut rest) =
        (weights.values().len(), SHARED_ROWS * shape.width(), &values[..]);
    let mut take = |len: usize| rest.split_off(..len).ok_or(DAMAGED);
    weights.values_mut().copy_from_slice(take(whole)?);
    let own = Moments { mean: take(whole)?.into(), square: take(whole)?.into() };
    let shared = Moments { mean: take(shared)?.into(), square: take(shared)?.into() };
    let average = take(whole).ok().map(|values| {
        let mut average = Tensor::zeroed(shape);
        average.values_mut().copy_from_slice(values);
        average
    });
    let optimiser = Optimiser { weights, own, shared, steps };
    let progress = Progress { run: NonZeroU32::new(run), epochs };
    rest.is_empty().then_some(Checkpoint { optimiser, progress, average }).ok_or(DAMAGED)
}

/// The values of a version 1 checkpoint, as the present version would hold them.
fn upgraded(shape: Shape, values: Vec<f32>) -> Option<Vec<f32>> {
    const INPUTS: usize = Shape::VERSION_1_INPUTS;
    const SHARED: usize = Piece::COUNT + 2;
    let (slabs, rows) = (shape.width() / LANES, INPUTS + shape.rows() + 1 - Shape::BIAS_ROW);
    if values.len() != (3 * rows + 2 * SHARED) * shape.width() {
        return None;
    }
    let old: Vec<Lanes> = bytemuck::pod_collect_to_vec(&values);
    let (own, shared) = old.split_at(3 * slabs * rows);
    let mut new: Vec<_> =
        own.chunks(rows).flat_map(|slab| from_version_1(slab, INPUTS, 1)).collect();
    // What was a placement's own step is now the one that it shares over all stances.
    for (shared, own) in shared.chunks(SHARED).zip(own.chunks(rows).skip(slabs)) {
        new.extend(shared.iter().chain(&own[..Placement::COUNT]));
    }
    Some(bytemuck::cast_slice(&new).to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded;

    #[test]
    fn every_part_comes_back_and_damage_is_refused() {
        let random = |seed| Tensor::random(Shape::new(32, 2).unwrap(), &mut seeded([seed; 3]));
        let mut optimiser = Optimiser::new(random(1));
        (optimiser.own.mean[5], optimiser.own.square[6], optimiser.steps) = (1.0, 2.0, 9);
        (optimiser.shared.mean[7], optimiser.shared.square[8]) = (3.0, 4.0);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("checkpoint");
        let progress = Progress { run: NonZeroU32::new(7), epochs: 3 };
        for average in [None, Some(random(2))] {
            save(&path, &optimiser, progress, average.as_ref()).unwrap();
            let loaded = load(&path).unwrap().unwrap();
            assert!(
                loaded.optimiser == optimiser
                    && loaded.progress == progress
                    && loaded.average == average
            );
        }
        let mut bytes = std::fs::read(&path).unwrap();
        bytes[999] ^= 1;
        assert_eq!(decode(&bytes).err(), Some("the checkpoint is damaged"));
        assert_eq!(decode(&bytes[..999]).err(), Some("the checkpoint is cut short"));
    }
}
