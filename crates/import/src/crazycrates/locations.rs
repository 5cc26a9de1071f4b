//! `locations.yml`: the blocks that open each crate.

use std::collections::{BTreeMap, HashMap, HashSet};

use keyfall_config::{Document, Node, quoted};
use keyfall_core::CrateId;

use super::ids::Ids;
use super::notes::Notes;

/// The name of a Keyfall server's only world.
const WORLD: &str = "world";
/// As many as one crate takes.
const BLOCKS_MAX: usize = 64;
const COORDINATE_MAX: f64 = 30_000_000.0;

struct Location {
    name: String,
    world: String,
    at: [i32; 3],
}

/// Each crate's `blocks`. They come from one world: `world` if it has any, or else the one that has most.
pub(crate) fn read(file: &Document, ids: &Ids<'_>, notes: &mut Notes) -> HashMap<CrateId, Vec<String>> {
    let entries = file.root().get("Locations").entries();
    let locations: Vec<_> = entries.iter().filter_map(|(_, entry)| Location::read(entry)).collect();
    let mut worlds = BTreeMap::<&str, usize>::new();
    locations.iter().for_each(|location| *worlds.entry(&location.world).or_default() += 1);
    let lobby =
        worlds.into_iter().max_by_key(|&(world, count)| (world == WORLD, count)).map_or(WORLD, |it| it.0);

    notes.about("locations.yml");
    if lobby != WORLD {
        notes.add(format_args!("the blocks of the world {} are now in the lobby", quoted(lobby)));
    }
    let (mut blocks, mut seen) = (HashMap::<CrateId, Vec<String>>::new(), HashSet::new());
    for Location { name, world, at: [x, y, z] } in &locations {
        let why = match ids.imported(name).map(|id| blocks.entry(id).or_default()) {
            None => "that crate has no file".to_owned(),
            Some(_) if world != lobby => "Keyfall has one world".to_owned(),
            Some(list) if list.len() == BLOCKS_MAX => format!("a crate has {BLOCKS_MAX} blocks at most"),
            Some(_) if !seen.insert([x, y, z]) => "it is listed twice".to_owned(),
            Some(list) => {
                list.push(format!("-,{WORLD},{x}.0,{y}.0,{z}.0,0.0,0.0"));
                continue;
            }
        };
        notes.add(format_args!("left out the block of {} at {x} {y} {z} in {world}: {why}", quoted(name)));
    }
    notes.about_nothing();
    blocks
}

impl Location {
    fn read(entry: &Node<'_>) -> Option<Self> {
        let coordinate =
            |key| Some(entry.get(key).number().filter(|it| it.abs() <= COORDINATE_MAX)?.floor() as i32);
        let read = || {
            let (name, world) = (entry.get("Crate").string()?, entry.get("World").string()?.to_lowercase());
            Some(Self { name, world, at: [coordinate("X")?, coordinate("Y")?, coordinate("Z")?] })
        };
        read().or_else(|| {
            entry.error(
                "a location needs a World, a Crate, and an X, Y and Z inside the world; fix or remove it",
            );
            None
        })
    }
}
