//! The data of signs, heads, banners and containers, rebuilt the way 1.20.1 stores it.

mod banner;
mod dye;
mod head;
mod item;
mod sign;
mod text;

use std::collections::BTreeMap;

use valence_nbt::Compound;

pub use self::banner::{banner_pattern, banner_pattern_code};
pub use self::dye::DYES;
pub use self::item::{read_item, tag_of_components};
pub use self::text::{is_id, safe_text};
use crate::chunk::DataVersion;
use crate::nbt::{Fields, bare};
use crate::section::HEIGHTS;

/// What a block holds beyond its state.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockEntity {
    /// World coordinates, inside the chunk and inside the height of a 1.20.1 world.
    pub position: [i32; 3],
    /// In the format of 1.20.1, without `id`, `x`, `y` and `z`. Empty except for signs, heads, banners and
    /// containers. A container may hold items that 1.20.1 lacks, in slots that the block lacks.
    pub data: Compound,
}

/// Reads the block entities of a chunk that was saved at one place and is now at another, or the same.
pub(crate) fn read_all(
    stored: &[Compound],
    saved_at: [i32; 2],
    [chunk_x, chunk_z]: [i32; 2],
    version: DataVersion,
) -> Vec<BlockEntity> {
    let position = |entity: &Compound| {
        let (x, y, z) = (entity.int("x")?, entity.int("y")?, entity.int("z")?);
        let inside = [x >> 4, z >> 4] == saved_at && HEIGHTS.contains(&(y >> 4));
        inside.then_some([chunk_x * 16 + (x & 15), y, chunk_z * 16 + (z & 15)])
    };
    let by_position: BTreeMap<_, _> =
        stored.iter().filter_map(|entity| Some((position(entity)?, entity))).collect();
    by_position
        .into_iter()
        .map(|(position, entity)| BlockEntity {
            position,
            data: data(entity.string("id").unwrap_or_default(), entity, version),
        })
        .collect()
}

pub(crate) fn data(id: &str, entity: &Compound, version: DataVersion) -> Compound {
    match bare(id) {
        "sign" | "hanging_sign" => sign::data(entity, version),
        "skull" => head::data(entity),
        "banner" => banner::data(entity),
        _ if entity.contains_key("Items") => item::container(entity, version),
        _ => Compound::new(),
    }
}
