//! The layout of a chunk's NBT, before and since 1.18.

use valence_nbt::Compound;

use crate::block::Blocks;
use crate::block_entity::{self, BlockEntity};
use crate::damage::Damage;
use crate::nbt::{Fields, vanilla};
use crate::section::{self, Section};

/// The statuses in which a chunk has all its blocks. Chunks that the game converted but nobody has visited
/// since wait in the steps just before `full`.
const FINISHED: [&str; 7] =
    ["full", "heightmaps", "spawn", "postprocessed", "fullchunk", "finalized", "mobs_spawned"];

/// A column of the world, 16 by 16 blocks wide.
#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    /// The x coordinate, in chunks.
    pub x: i32,
    /// The z coordinate, in chunks.
    pub z: i32,
    /// The stored sections from the bottom up, each height at most once. The others are air.
    pub sections: Vec<Section>,
    /// At most one for each position. The block there may be one that takes no data.
    pub block_entities: Vec<BlockEntity>,
}

pub(crate) enum Content {
    Finished(Chunk),
    /// The game keeps a ring of half-generated chunks around every place that was visited.
    Unfinished,
    /// From before 1.13, when blocks were numbers.
    TooOld,
}

/// The game's own count of its save formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DataVersion(i32);

impl DataVersion {
    /// Blocks have names (1.13).
    const NAMED_BLOCKS: Self = Self(1451);
    /// `stone_slab` stops meaning the smooth one (1.14).
    pub(crate) const PLAIN_STONE_SLAB: Self = Self(1802);
    /// Assumed when an editor left the version out (1.20.1).
    pub(crate) const OURS: Self = Self(3465);
    /// Text is NBT, no longer JSON in a string (1.21.5).
    pub(crate) const NBT_TEXT: Self = Self(4298);

    pub(crate) fn of(root: &Compound) -> Self {
        root.int("DataVersion").map_or(Self::OURS, Self)
    }

    /// The first version of the format has none, and is of 1.13. A negative one means that it is not known.
    pub(crate) fn of_schematic(body: &Compound) -> Self {
        let assumed = if body.int("Version") == Some(1) { Self::NAMED_BLOCKS } else { Self::OURS };
        body.int("DataVersion").filter(|version| *version > 0).map_or(assumed, Self)
    }
}

pub(crate) fn read(root: &Compound, [x, z]: [i32; 2], blocks: &mut Blocks) -> Result<Content, Damage> {
    let version = DataVersion::of(root);
    let (body, sections_key, entities_key) = match root.compound("Level") {
        Some(level) => (level, "Sections", "TileEntities"),
        None => (root, "sections", "block_entities"),
    };
    let sections = body.compounds(sections_key);

    if version < DataVersion::NAMED_BLOCKS || sections.iter().any(|section| section.contains_key("Blocks")) {
        return Ok(Content::TooOld);
    }
    if !is_finished(body) {
        return Ok(Content::Unfinished);
    }
    if body.list(sections_key).is_none() && !body.contains_key("xPos") {
        return Err(Damage::NoSections);
    }

    // Renaming a region file moves its chunks, but their block entities still name the old place.
    let saved_at = [body.int("xPos").unwrap_or(x), body.int("zPos").unwrap_or(z)];
    Ok(Content::Finished(Chunk {
        x,
        z,
        sections: section::read_all(sections, version, blocks)?,
        block_entities: block_entity::read_all(body.compounds(entities_key), saved_at, [x, z], version),
    }))
}

fn is_finished(body: &Compound) -> bool {
    let finished = |status| FINISHED.contains(&vanilla(status));
    // A chunk from before 1.18 starts over as `empty` to be deepened, and its old status moves here.
    let before_deepening = body.compound("below_zero_retrogen").and_then(|plan| plan.string("target_status"));
    body.string("Status").is_none_or(finished) || before_deepening.is_some_and(finished)
}
