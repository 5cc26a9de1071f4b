//! Reads an owner's Anvil world folder, whichever game version built it, and hands it over in the terms of
//! Minecraft 1.20.1, without losing what only later versions can show.
//!
//! A WorldEdit [`Schematic`] is handed over in the same chunks.
//!
//! This crate must not know about Valence, players or settings, and it never writes to the world. It does not
//! even hold a list of blocks: the caller says which ones exist.
//!
//! Reading is tolerant. Renamed blocks get their 1.20.1 name, unknown ones get a stand-in of a similar shape,
//! and a damaged chunk costs only that chunk. The [`Summary`] tells the owner about all of it in a few lines.
//!
//! ```no_run
//! use keyfall_anvil::{Area, World};
//!
//! let world = World::open("data/world".as_ref())?;
//! let [x, _, z] = world.spawn().map_or([0; 3], |spawn| spawn.position);
//! let area = Area { center: [x >> 4, z >> 4], radius: 8 };
//!
//! let mut chunks = Vec::new();
//! let summary = world.read(area, &|block| ["air", "stone"].contains(&block), &mut |chunk| chunks.push(chunk));
//! for problem in summary.problems() {
//!     eprintln!("{problem}");
//! }
//! # Ok::<(), keyfall_anvil::OpenError>(())
//! ```
//!
//! # Limits
//!
//! | What | Limit | Beyond it |
//! |---|---|---|
//! | A chunk or `level.dat`, stored or inflated | 16 MiB | counts as damaged |
//! | Its NBT | 128 levels, 500,000 values | counts as damaged |
//! | The palettes of a section | 4,096 blocks, 64 biomes | counts as damaged; has no biomes |
//! | A schematic | 128 MiB inflated, 2,048 by 384 by 2,048, 64 million blocks | is refused |
//! | Height | y = -64 to 319 | left out |
//! | Region coordinates | 65,536 either way, past the world border | the file is ignored |
//! | One line of text | 16 levels, 8 KiB of JSON | left out |
//! | Layers of a banner | 16 | left out |
//! | The id of an item | 256 bytes | the item is left out |
//! | Kinds of unknown blocks that are counted | 1,000 | "at least" |
//! | Examples in a line of the summary | 5, names cut to 64 characters | "and 3 more" |

// For Keyfall's own crates: no part of the plugin API.
#![doc(hidden)]

mod block;
mod block_entity;
mod chunk;
mod compression;
mod damage;
mod level;
mod nbt;
mod packing;
mod region;
mod schematic;
mod section;
mod stand_in;
mod summary;
mod world;

pub use block::BlockSpec;
pub use block_entity::{
    BlockEntity, DYES, banner_pattern, banner_pattern_code, is_id, read_item, safe_text, tag_of_components,
};
pub use chunk::Chunk;
pub use level::Spawn;
pub use nbt::{Fields, elements, read_nameless_nbt, read_nbt};
pub use schematic::{Schematic, SchematicError};
pub use section::Section;
pub use stand_in::stand_in;
pub use summary::Summary;
pub use world::{Area, OpenError, World};
