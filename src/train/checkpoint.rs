//! The trainer's state between epochs, as `docs/training.md` lays it out.

use std::io::{ErrorKind, Write};
use std::path::Path;

use super::TrainError;
use super::optimiser::Optimiser;
use crate::files;

const MAGIC: &[u8; 8] = b"CHUHEFIT";
const VERSION: u32 = 1;

fn parts(optimiser: &mut Optimiser) -> [&mut [f32]; 5] {
    let Optimiser { weights, own, shared } = optimiser;
    [weights.values_mut(), &mut own.mean, &mut own.square, &mut shared.mean, &mut shared.square]
}

fn header(optimiser: &Optimiser, epochs_done: u32) -> [u32; 4] {
    let shape = optimiser.weights.shape;
    [VERSION, shape.width() as u32, shape.buckets() as u32, epochs_done]
}

pub fn save(path: &Path, optimiser: &mut Optimiser, epochs_done: u32) -> Result<(), TrainError> {
    let mut bytes = MAGIC.to_vec();
    bytes.extend(header(optimiser, epochs_done).map(u32::to_le_bytes).as_flattened());
    bytes.extend(parts(optimiser).into_iter().flatten().flat_map(|value| value.to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    files::replace(path, |file, _| file.write_all(&bytes)).map_err(TrainError::io(path))
}

/// Loads the checkpoint into `optimiser`, and returns how many epochs it has done: 0 if there is
/// no such file.
pub fn restore(path: &Path, optimiser: &mut Optimiser) -> Result<u32, TrainError> {
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(0),
        read => read.map_err(TrainError::io(path))?,
    };
    let refuse = |problem| Err(TrainError::bad_file(path, problem));
    let Some((words, [])) = bytes.strip_prefix(MAGIC).map(<[u8]>::as_chunks::<4>) else {
        return refuse("not a chuhe checkpoint");
    };
    let words: Vec<_> = words.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let &[version, width, buckets, epochs_done, ref values @ .., checksum] = &words[..] else {
        return refuse("the checkpoint is cut short");
    };
    if version != VERSION {
        return refuse("the checkpoint needs a newer chuhe");
    }
    if checksum != crc32fast::hash(&bytes[..bytes.len() - 4]) {
        return refuse("the checkpoint is damaged");
    }
    if [version, width, buckets, epochs_done] != header(optimiser, epochs_done)
        || values.len() != parts(optimiser).iter().map(|part| part.len()).sum::<usize>()
    {
        return refuse("the checkpoint is of a net with another shape");
    }
    for (value, &bits) in parts(optimiser).into_iter().flatten().zip(values) {
        *value = f32::from_bits(bits);
    }
    Ok(epochs_done)
}
