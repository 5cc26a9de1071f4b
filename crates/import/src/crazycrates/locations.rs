//! `locations.yml`: the blocks that open each crate.

use std::collections::HashMap;

use keyfall_config::{Document, Node};
use keyfall_core::CrateId;

use crate::crates::Ids;
use crate::crates::blocks::{self, Location};
use crate::crates::notes::Notes;

const COORDINATE_MAX: f64 = 30_000_000.0;

pub(crate) fn read(file: &Document, ids: &Ids<'_>, notes: &mut Notes) -> HashMap<CrateId, Vec<[i32; 3]>> {
    let entries = file.root().get("Locations").entries();
    let locations: Vec<_> = entries.iter().filter_map(|(_, entry)| location(entry)).collect();
    notes.about("locations.yml");
    let blocks = blocks::place(&locations, ids, notes);
    notes.about_nothing();
    blocks
}

fn location(entry: &Node<'_>) -> Option<Location> {
    let coordinate =
        |key| Some(entry.get(key).number().filter(|it| it.abs() <= COORDINATE_MAX)?.floor() as i32);
    let read = || {
        let (name, world) = (entry.get("Crate").string()?, entry.get("World").string()?.to_lowercase());
        Some(Location { name, world, at: [coordinate("X")?, coordinate("Y")?, coordinate("Z")?] })
    };
    read().or_else(|| {
        entry
            .error("a location needs a World, a Crate, and an X, Y and Z inside the world; fix or remove it");
        None
    })
}
