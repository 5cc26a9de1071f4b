//! Armour trim patterns and materials.

use crate::Material;
use crate::spelling::{fold_id, look_up};

pub(crate) const TRIM_PATTERNS: [&str; 16] = [
    "coast",
    "dune",
    "eye",
    "host",
    "raiser",
    "rib",
    "sentry",
    "shaper",
    "silence",
    "snout",
    "spire",
    "tide",
    "vex",
    "ward",
    "wayfinder",
    "wild",
];
pub(crate) const TRIM_MATERIALS: [&str; 10] =
    ["amethyst", "copper", "diamond", "emerald", "gold", "iron", "lapis", "netherite", "quartz", "redstone"];

/// The trim pattern of that name. `bolt` and `flow` get stand-ins.
pub fn trim_pattern(name: &str) -> Option<Material> {
    find(name, &TRIM_PATTERNS, &[("bolt", "wayfinder"), ("flow", "tide")])
}

/// The trim material of that name. `resin` gets a stand-in.
pub fn trim_material(name: &str) -> Option<Material> {
    find(name, &TRIM_MATERIALS, &[("resin", "copper")])
}

fn find(name: &str, known: &[&str], newer: &[(&str, &str)]) -> Option<Material> {
    let id = fold_id(name);
    if known.contains(&id.as_str()) {
        return Some(Material { id, stand_in: false });
    }
    look_up(&id, newer).map(|id| Material { id: id.to_owned(), stand_in: true })
}
