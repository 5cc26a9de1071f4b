//! Synchronized registries, and what a client gets of their entries.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

/// Entries by registry and name. An entry's number is its place in the order of names.
pub(crate) type Registries = BTreeMap<String, BTreeMap<String, Value>>;

const SERVER_ONLY_IN_BIOMES: [&str; 5] =
    ["carvers", "creature_spawn_probability", "features", "spawn_costs", "spawners"];

/// The environment attributes under `gameplay/` that a server keeps to itself. A client ignores them, so
/// one that is missing here costs only bytes.
const SERVER_ONLY_ATTRIBUTES: &[&str] = &[
    "baby_villager_activity",
    "bed_rule",
    "bees_stay_in_hive",
    "can_pillager_patrol_spawn",
    "can_start_raid",
    "cat_waking_up_gift_chance",
    "creature_world_gen_spawn_probability",
    "eyeblossom_open",
    "increased_fire_burnout",
    "monsters_burn",
    "natural_mob_spawns",
    "nether_portal_spawns_piglin",
    "respawn_anchor_works",
    "snow_golem_melts",
    "surface_slime_spawn_chance",
    "turtle_egg_hatch_chance",
    "villager_activity",
];

/// Drops the fields that the game's network codecs leave out.
pub(crate) fn keep_what_is_sent(registries: &mut Registries) {
    for (registry, entries) in registries {
        for fields in entries.values_mut().filter_map(Value::as_object_mut) {
            match registry.as_str() {
                "worldgen/biome" => {
                    fields.retain(|field, _| !SERVER_ONLY_IN_BIOMES.contains(&field.as_str()));
                    drop_server_attributes(fields, "attributes");
                }
                "dimension_type" => drop_server_attributes(fields, "attributes"),
                "timeline" => drop_server_attributes(fields, "tracks"),
                name if name.ends_with("_variant") => fields.retain(|field, _| field != "spawn_conditions"),
                _ => {}
            }
        }
    }
}

/// Filters a field that is keyed by attribute. Like the game, leaves it out if nothing remains.
fn drop_server_attributes(fields: &mut Map<String, Value>, field: &str) {
    let Some(Value::Object(attributes)) = fields.get_mut(field) else { return };
    attributes.retain(|name, _| {
        name.strip_prefix("minecraft:gameplay/").is_none_or(|name| !SERVER_ONLY_ATTRIBUTES.contains(&name))
    });
    if attributes.is_empty() {
        fields.remove(field);
    }
}
