//! Finds a world in a folder and walks over its chunks.

use std::path::{Path, PathBuf};
use std::{fs, io};

use twox_hash::XxHash32;

use crate::block::Blocks;
use crate::chunk::{self, Chunk, Content};
use crate::level::{self, Spawn};
use crate::region::RegionFile;
use crate::summary::Summary;

/// The newer place comes first: where both exist, the older one is a leftover.
const REGION_FOLDERS: [&str; 2] = ["dimensions/minecraft/overworld/region", "region"];
/// The Nether and the End have a `region` folder too, but are not the world one folder deeper.
const OTHER_DIMENSIONS: [&str; 2] = ["DIM-1", "DIM1"];

/// A square of chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The x and z of the middle chunk, in chunks.
    pub center: [i32; 2],
    /// How many chunks the square reaches to each side of the middle one.
    pub radius: u32,
}

impl Area {
    pub(crate) fn contains(self, [x, z]: [i32; 2]) -> bool {
        x.abs_diff(self.center[0]).max(z.abs_diff(self.center[1])) <= self.radius
    }
}

/// Why a folder cannot be used as a world.
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    /// A folder does not exist or may not be listed.
    #[error("{}: cannot read this folder: {cause}", folder.display())]
    Unreadable {
        /// The folder that could not be listed.
        folder: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The folder holds no region files of an overworld.
    #[error(
        "{}: no Java Edition world here; looked for r.<x>.<z>.mca files in region/ and \
         dimensions/minecraft/overworld/region/, also one folder deeper",
        folder.display()
    )]
    NoRegions {
        /// The folder that was searched.
        folder: PathBuf,
    },
    /// The folder holds several worlds side by side, and nothing says which one is meant.
    #[error("{} and {} are both worlds; keep only one of them there", first.display(), second.display())]
    SeveralWorlds {
        /// The first of them by name.
        first: PathBuf,
        /// The second of them by name.
        second: PathBuf,
    },
}

/// The overworld of a saved game.
#[derive(Debug)]
pub struct World {
    folder: PathBuf,
    regions: Vec<RegionFile>,
}

impl World {
    /// Finds the world in `folder`, or one folder deeper, where unpacking an archive tends to leave it.
    pub fn open(folder: &Path) -> Result<Self, OpenError> {
        if let Some(world) = Self::exactly_in(folder)? {
            return Ok(world);
        }
        let mut worlds = list(folder)?
            .into_iter()
            .filter(|inner| !OTHER_DIMENSIONS.iter().any(|name| inner.ends_with(name)))
            .filter_map(|inner| Self::exactly_in(&inner).transpose());
        match (worlds.next().transpose()?, worlds.next().transpose()?) {
            (Some(world), None) => Ok(world),
            (Some(one), Some(other)) => {
                Err(OpenError::SeveralWorlds { first: one.folder, second: other.folder })
            }
            (None, _) => Err(OpenError::NoRegions { folder: folder.into() }),
        }
    }

    fn exactly_in(folder: &Path) -> Result<Option<Self>, OpenError> {
        for place in REGION_FOLDERS.iter().map(|place| folder.join(place)).filter(|place| place.is_dir()) {
            let regions: Vec<_> = list(&place)?.into_iter().filter_map(RegionFile::at).collect();
            if !regions.is_empty() {
                return Ok(Some(Self { folder: folder.into(), regions }));
            }
        }
        Ok(None)
    }

    /// The spawn point, unless `level.dat` is missing or damaged or puts it in another dimension.
    pub fn spawn(&self) -> Option<Spawn> {
        level::read_spawn(&self.folder.join("level.dat"))
    }

    /// Tells it from other worlds. It stays the same when a later save of this one takes its place.
    pub fn fingerprint(&self) -> u32 {
        let regions = || self.regions.iter().map(RegionFile::name).collect();
        fingerprint(level::read_identity(&self.folder.join("level.dat")).unwrap_or_else(regions).as_bytes())
    }

    /// Hands every finished chunk of `area` to `each`, one at a time.
    ///
    /// `known` says whether a name without a namespace is a block of 1.20.1. It must accept `stone`, the
    /// stand-in of last resort.
    pub fn read(&self, area: Area, known: &dyn Fn(&str) -> bool, each: &mut dyn FnMut(Chunk)) -> Summary {
        let mut summary = Summary::default();
        let mut blocks = Blocks::new(known);
        for file in &self.regions {
            if !area.contains(file.nearest_to(area.center)) {
                summary.regions_outside += 1;
            } else if let Err(error) = read_region(file, area, &mut blocks, &mut summary, each) {
                summary.unreadable.note(|| format!("{} ({})", file.name(), error.kind()));
            }
        }
        summary.unknown = blocks.into_unknown();
        summary
    }
}

/// Files are named after it, so it must never change.
pub(crate) fn fingerprint(identity: &[u8]) -> u32 {
    XxHash32::oneshot(0, identity)
}

fn read_region(
    file: &RegionFile,
    area: Area,
    blocks: &mut Blocks,
    summary: &mut Summary,
    each: &mut dyn FnMut(Chunk),
) -> io::Result<()> {
    let (mut region, entries) = file.open()?;
    for entry in entries {
        if !area.contains(entry.chunk) {
            summary.chunks_outside += 1;
            continue;
        }
        match region.read(&entry).and_then(|root| chunk::read(&root, entry.chunk, blocks)) {
            Ok(Content::Finished(chunk)) => {
                summary.chunks += 1;
                each(chunk);
            }
            Ok(Content::Unfinished) => {}
            Ok(Content::TooOld) => summary.too_old += 1,
            Err(damage) => summary.note_damage(entry.chunk, damage),
        }
    }
    Ok(())
}

/// Sorted, so that every start reads and reports in the same order.
fn list(folder: &Path) -> Result<Vec<PathBuf>, OpenError> {
    let mut paths: Vec<_> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .map_err(|cause| OpenError::Unreadable { folder: folder.into(), cause })?;
    paths.sort();
    Ok(paths)
}
