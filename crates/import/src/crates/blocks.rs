//! The blocks that open each crate.

use std::collections::{BTreeMap, HashMap, HashSet};

use keyfall_config::quoted;
use keyfall_core::CrateId;

use super::Ids;
use super::notes::Notes;

/// The name of a Keyfall server's only world.
pub(super) const WORLD: &str = "world";
/// As many as one crate takes.
const BLOCKS_MAX: usize = 64;

pub(crate) struct Location {
    /// The crate's old name.
    pub(crate) name: String,
    /// In lower case.
    pub(crate) world: String,
    pub(crate) at: [i32; 3],
}

/// Each crate's blocks. They come from one world: `world` if it has any, or else the one that has most.
pub(crate) fn place(
    locations: &[Location],
    ids: &Ids<'_>,
    notes: &mut Notes,
) -> HashMap<CrateId, Vec<[i32; 3]>> {
    let mut worlds = BTreeMap::<&str, usize>::new();
    locations.iter().for_each(|location| *worlds.entry(&location.world).or_default() += 1);
    let lobby =
        worlds.into_iter().max_by_key(|&(world, count)| (world == WORLD, count)).map_or(WORLD, |it| it.0);
    if lobby != WORLD {
        notes.add(format_args!("the blocks of the world {} are now in the lobby", quoted(lobby)));
    }

    let (mut blocks, mut seen) = (HashMap::<CrateId, Vec<_>>::new(), HashSet::new());
    for Location { name, world, at: at @ [x, y, z] } in locations {
        let why = match ids.imported(name).map(|id| blocks.entry(id).or_default()) {
            None => "that crate has no file".to_owned(),
            Some(_) if world != lobby => "Keyfall has one world".to_owned(),
            Some(list) if list.len() == BLOCKS_MAX => format!("a crate has {BLOCKS_MAX} blocks at most"),
            Some(_) if !seen.insert(at) => "it is listed twice".to_owned(),
            Some(list) => {
                list.push(*at);
                continue;
            }
        };
        notes.add(format_args!("left out the block of {} at {x} {y} {z} in {world}: {why}", quoted(name)));
    }
    blocks
}
