//! What the game's client checks while it is configured, and no bot does.

use std::fs;

use serde_json::Value;

use crate::{tables, workspace};

/// The registry of the tag that a field names.
fn registry_of(field: &str) -> &'static str {
    match field {
        "blocks" | "immune_blocks" | "infiniburn" | "tag" => "block",
        "items" | "primary_items" | "supported_items" => "item",
        "type" | "entity_type" | "minecraft:entity_type" => "entity_type",
        "damage_type" | "id" => "damage_type",
        "dialogs" => "dialog",
        "exclusive_set" => "enchantment",
        "timelines" => "timeline",
        _ => panic!("the field `{field}` names a tag of an unknown registry"),
    }
}

/// Collects the tags that a value names, each with its registry.
fn named_tags<'a>(field: &str, value: &'a Value, found: &mut Vec<(&'static str, &'a str)>) {
    match value {
        Value::String(text) => {
            // A field that can only hold a tag has no `#`.
            let prefix = if field == "tag" { "minecraft:" } else { "#minecraft:" };
            found.extend(text.strip_prefix(prefix).map(|tag| (registry_of(field), tag)));
        }
        Value::Array(members) => members.iter().for_each(|member| named_tags(field, member, found)),
        Value::Object(fields) => fields.iter().for_each(|(field, value)| named_tags(field, value, found)),
        _ => {}
    }
}

#[test]
fn every_tag_that_an_entry_names_is_sent() {
    for (protocol, table) in tables() {
        for (entry, value) in table.registries.iter().flat_map(|registry| &registry.entries) {
            let mut found = Vec::new();
            named_tags("", value, &mut found);
            for (registry, tag) in found {
                let mut sent = table.tags.iter().filter(|it| it.name == registry).flat_map(|it| &it.tags);
                assert!(sent.any(|(name, _)| name == tag), "{protocol}: {entry} needs {registry} #{tag}");
            }
        }
    }
}

#[test]
fn registries_are_sorted_and_not_empty() {
    for (protocol, table) in tables() {
        for registry in &table.registries {
            assert!(!registry.entries.is_empty(), "{protocol} {}", registry.name);
            assert!(registry.entries.is_sorted_by(|a, b| a.0 < b.0), "{protocol} {}", registry.name);
        }
    }
}

#[test]
fn every_tag_member_has_an_id() {
    for (protocol, table) in tables() {
        for registry in &table.tags {
            let Some(names) = table.names(&registry.name) else { continue };
            for (tag, members) in &registry.tags {
                assert!(members.iter().all(|&id| id < names.len()), "{protocol} {} #{tag}", registry.name);
            }
        }
    }
}

#[test]
fn default_states_are_the_usual_ones() {
    for (protocol, table) in tables().into_iter().filter(|(_, table)| !table.blocks.is_empty()) {
        for pair in table.blocks.windows(2) {
            assert!((pair[0].first..pair[1].first).contains(&pair[0].default), "{protocol} {}", pair[0].name);
        }
        // Facing north, the bottom half, straight and dry.
        let stairs = table.blocks.iter().find(|block| block.name == "oak_stairs").unwrap();
        assert_eq!(stairs.default - stairs.first, 11, "{protocol}");
    }
}

#[test]
fn the_oldest_release_decides_whether_a_particle_is_listed() {
    let text = fs::read_to_string(workspace().join("crates/wire/data/names.txt")).unwrap();
    let section = text.lines().skip_while(|line| *line != "[particle_type]").skip(1);
    let particles: Vec<_> = section.take_while(|line| !line.starts_with('[')).collect();
    for listed in ["flame", "entity_effect", "effect", "instant_effect", "dragon_breath", "flash", "firefly"]
    {
        assert!(particles.contains(&listed), "{listed}");
    }
    for unlisted in ["dust", "block", "trail", "tinted_leaves", "geyser"] {
        assert!(!particles.contains(&unlisted), "{unlisted}");
    }
}
