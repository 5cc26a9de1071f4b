//! Region files: where each holds its 32 by 32 chunks.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use valence_nbt::Compound;

use crate::compression::{self, BYTES_MAX};
use crate::damage::Damage;
use crate::nbt;

/// Chunks along one side of a region.
const SIDE: i32 = 32;
const SECTOR_BYTES: u64 = 4096;
/// One sector of chunk locations and one of timestamps.
const HEADER_SECTORS: u32 = 2;
/// Set in the compression type of a chunk so large that it has a file of its own.
const EXTERNAL: u8 = 0x80;
/// Lies past the world border, and keeps every block coordinate inside an `i32`.
const COORDINATE_MAX: u32 = 65_536;

/// A region file that has been found but not opened.
#[derive(Debug)]
pub(crate) struct RegionFile {
    first_chunk: [i32; 2],
    path: PathBuf,
}

impl RegionFile {
    /// Recognises a file named `r.<x>.<z>.mca`.
    pub(crate) fn at(path: PathBuf) -> Option<Self> {
        let (x, z) = path.file_name()?.to_str()?.strip_prefix("r.")?.strip_suffix(".mca")?.split_once('.')?;
        let first_chunk = [first_chunk(x)?, first_chunk(z)?];
        path.is_file().then_some(Self { first_chunk, path })
    }

    pub(crate) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }

    /// The chunk of this region that lies nearest to `chunk`.
    pub(crate) fn nearest_to(&self, chunk: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| chunk[axis].clamp(self.first_chunk[axis], self.first_chunk[axis] + SIDE - 1))
    }

    /// Opens the file and lists its chunks. The game leaves empty files behind; they have none.
    pub(crate) fn open(&self) -> io::Result<(Region<'_>, Vec<Entry>)> {
        let file = File::open(&self.path)?;
        let mut locations = Vec::new();
        (&file).take(SECTOR_BYTES).read_to_end(&mut locations)?;

        let [x, z] = self.first_chunk;
        let entries = (0..)
            .zip(locations.as_chunks().0)
            .map(|(index, location)| (index, u32::from_be_bytes(*location)))
            .filter(|&(_, location)| location != 0)
            .map(|(index, location)| Entry {
                chunk: [x + index % SIDE, z + index / SIDE],
                sector: location >> 8,
            })
            .collect();
        Ok((Region { file, path: &self.path }, entries))
    }
}

/// The game never reads `r.00.+1.mca`, and reading it would hand over the same chunks twice.
fn first_chunk(written: &str) -> Option<i32> {
    let region: i32 = written.parse().ok()?;
    (region.unsigned_abs() <= COORDINATE_MAX && region.to_string() == written).then(|| region * SIDE)
}

/// Where a chunk is stored.
pub(crate) struct Entry {
    pub(crate) chunk: [i32; 2],
    sector: u32,
}

/// An open region file.
pub(crate) struct Region<'a> {
    file: File,
    path: &'a Path,
}

impl Region<'_> {
    pub(crate) fn read(&mut self, entry: &Entry) -> Result<Compound, Damage> {
        if entry.sector < HEADER_SECTORS {
            return Err(Damage::Entry);
        }
        let mut head = [0; 5];
        self.file.seek(SeekFrom::Start(u64::from(entry.sector) * SECTOR_BYTES))?;
        self.file.read_exact(&mut head)?;
        let [length @ .., method] = head;

        let stored = if method & EXTERNAL == 0 {
            // The length counts the compression type too.
            self.read_inline(u32::from_be_bytes(length).checked_sub(1).ok_or(Damage::Entry)?)?
        } else {
            self.read_external(entry.chunk)?
        };
        nbt::decode(compression::inflate(method & !EXTERNAL, stored)?)
    }

    fn read_inline(&mut self, length: u32) -> Result<Vec<u8>, Damage> {
        if length as usize > BYTES_MAX {
            return Err(Damage::Entry);
        }
        let mut stored = vec![0; length as usize];
        self.file.read_exact(&mut stored)?;
        Ok(stored)
    }

    fn read_external(&self, [x, z]: [i32; 2]) -> Result<Vec<u8>, Damage> {
        let path = self.path.with_file_name(format!("c.{x}.{z}.mcc"));
        if !path.is_file() {
            return Err(Damage::ExternalMissing);
        }
        compression::read_bounded(File::open(path)?)
    }
}
