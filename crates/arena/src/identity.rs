//! Which engine a command stands for, by what its files hold.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chuhe_protocol::client::Profile;
use twox_hash::XxHash64;

/// What a rewritten file cannot keep by chance.
type Stamp = Option<(u64, SystemTime)>;

pub struct Identity {
    /// With each file's stamp and the hash of its content.
    files: Vec<(PathBuf, Stamp, u64)>,
}

impl Identity {
    pub fn of(profile: &Profile) -> Self {
        let describe = |path: PathBuf| {
            let (stamp, hash) = (stamp(&path), hash(&path));
            (path, stamp, hash)
        };
        Self { files: profile.files().into_iter().map(describe).collect() }
    }

    /// Match files keep it.
    pub fn checksum(&self) -> String {
        let hashes: Vec<_> = self.files.iter().flat_map(|(.., hash)| hash.to_le_bytes()).collect();
        format!("{:08x}", crc32fast::hash(&hashes))
    }

    /// A file that no longer holds what it did.
    pub fn changed_file(&self) -> Option<&Path> {
        let changed = self.files.iter().find(|(path, old_stamp, old_hash)| {
            stamp(path) != *old_stamp && hash(path) != *old_hash
        });
        changed.map(|(path, ..)| path.as_path())
    }
}

fn stamp(path: &Path) -> Stamp {
    let found = fs::metadata(path).ok()?;
    Some((found.len(), found.modified().ok()?))
}

/// No CRC: a net ends in its own, which gives all nets the same. A program that can be run but not
/// read goes by its length.
fn hash(path: &Path) -> u64 {
    let read = || -> io::Result<u64> {
        let (mut file, mut hasher) =
            (BufReader::with_capacity(1 << 16, File::open(path)?), XxHash64::default());
        while let bytes @ [_, ..] = file.fill_buf()? {
            hasher.write(bytes);
            let length = bytes.len();
            file.consume(length);
        }
        Ok(hasher.finish())
    };
    read().unwrap_or_else(|_| stamp(path).map_or(0, |(length, _)| length))
}
