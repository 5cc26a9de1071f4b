//! Compares the tables with data that others extracted from the game, where a copy lies beside the checkout.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::{Value, json};

use crate::{Block, Table, tables, workspace};

/// The protocol whose tags come from a later data pack, with more tags and some in another order.
const BACKDATED: u32 = 774;

/// The first protocol whose reference has every attribute of the data pack, not only those that are sent.
const UNFILTERED: u32 = 776;

fn reference(protocol: u32, file: &str) -> Option<Value> {
    let path = workspace().join(format!("../shared/data/minecraft/{protocol}/{file}.json"));
    path.exists().then(|| serde_json::from_slice(&fs::read(path).unwrap()).unwrap())
}

/// Calls `both` for each table that has this reference file, and fails unless its two results are equal.
fn compare(file: &str, both: impl Fn(u32, &Table, Value) -> (Value, Value)) {
    let mut found = Vec::new();
    for (protocol, table) in tables() {
        if let Some(theirs) = reference(protocol, file) {
            let (ours, theirs) = both(protocol, &table, theirs);
            differences(&protocol.to_string(), &ours, &theirs, &mut found);
        }
    }
    let shown = &found[..found.len().min(40)];
    assert!(found.is_empty(), "{} differences:\n{}", found.len(), shown.join("\n"));
}

fn differences(path: &str, ours: &Value, theirs: &Value, found: &mut Vec<String>) {
    match (ours, theirs) {
        (Value::Object(a), Value::Object(b)) => {
            for key in a.keys().chain(b.keys()).collect::<BTreeSet<_>>() {
                differences(&format!("{path}/{key}"), &ours[key], &theirs[key], found);
            }
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            for (index, (a, b)) in a.iter().zip(b).enumerate() {
                differences(&format!("{path}/{index}"), a, b, found);
            }
        }
        // Parsing JSON may cost a double its last bit.
        (Value::Number(a), Value::Number(b))
            if a.is_f64() && b.is_f64() && (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-12 => {}
        _ if ours == theirs => {}
        _ => found.push(format!("{path}: {:.200} is not {:.200}", ours.to_string(), theirs.to_string())),
    }
}

/// A state's block and properties, in whatever order it was written.
fn parts(state: &str) -> Value {
    json!(state.split(['[', ',', ']']).collect::<BTreeSet<_>>())
}

/// Drops the attributes of gameplay, most of which a server does not send.
fn drop_gameplay(registries: &mut Value) {
    for (registry, field) in
        [("worldgen/biome", "attributes"), ("dimension_type", "attributes"), ("timeline", "tracks")]
    {
        for entry in registries[registry].as_object_mut().unwrap().values_mut() {
            let mut attributes = entry[field].as_object().cloned().unwrap_or_default();
            attributes.retain(|name, _| !name.starts_with("minecraft:gameplay/"));
            entry[field] = attributes.into();
        }
    }
}

/// A block's states in id order, written as in a command.
fn states(block: &Block) -> Vec<String> {
    if block.properties.is_empty() {
        return vec![block.name.clone()];
    }
    let mut states = vec![String::new()];
    for (key, values) in &block.properties {
        states = states.iter().flat_map(|it| values.iter().map(move |v| format!("{it},{key}={v}"))).collect();
    }
    states.iter().map(|state| format!("{}[{}]", block.name, &state[1..])).collect()
}

#[test]
fn ids_equal_the_reference() {
    compare("ids", |_, table, mut theirs| {
        theirs.as_object_mut().unwrap().retain(|registry, _| table.ids.contains_key(registry));
        let mut ours = table.ids.clone();
        ours.retain(|registry, _| theirs.get(registry).is_some());
        // Only some of the references have this namespace.
        let plain = |ids: Value| serde_json::from_str(&ids.to_string().replace("brigadier:", "")).unwrap();
        (plain(json!(ours)), plain(theirs))
    });
}

#[test]
fn block_states_equal_the_reference() {
    compare("ids", |_, table, theirs| {
        let mut ours = Vec::new();
        for block in &table.blocks {
            assert_eq!(block.first, ours.len(), "{}", block.name);
            ours.extend(states(block).iter().map(|state| parts(state)));
        }
        let theirs = theirs["block_state"].as_array().unwrap().iter().map(|it| parts(it.as_str().unwrap()));
        // The table for Valence's release has no states.
        let theirs = if ours.is_empty() { json!([]) } else { theirs.collect() };
        (json!(ours), theirs)
    });
}

#[test]
fn packets_equal_the_reference() {
    compare("packets", |_, table, mut theirs| {
        theirs.as_object_mut().unwrap().retain(|state, _| state != "handshake" && state != "status");
        (json!(table.packets), theirs)
    });
}

#[test]
fn registries_equal_the_reference() {
    compare("registries", |protocol, table, mut theirs| {
        let mut ours = json!({});
        for registry in &table.registries {
            ours[&registry.name] = registry.entries.iter().cloned().collect();
        }
        if protocol >= UNFILTERED {
            drop_gameplay(&mut ours);
            drop_gameplay(&mut theirs);
        }
        (ours, theirs)
    });
}

#[test]
fn tags_equal_the_reference() {
    compare("tags", |protocol, table, theirs| {
        let ids = reference(protocol, "ids").unwrap();
        let mut theirs: BTreeMap<String, BTreeMap<String, Vec<String>>> =
            serde_json::from_value(theirs).unwrap();
        let mut ours = BTreeMap::new();
        // The reference has neither tags nor ids for this one.
        for registry in table.tags.iter().filter(|it| it.name != "point_of_interest_type") {
            let built_in = || serde_json::from_value(ids[&registry.name].clone()).unwrap();
            let names = table.names(&registry.name).unwrap_or_else(built_in);
            let named = |members: &[usize]| members.iter().map(|&id| names[id].clone()).collect::<Vec<_>>();
            let tags = registry.tags.iter().map(|(tag, members)| (tag.clone(), named(members)));
            ours.insert(registry.name.clone(), tags.collect::<BTreeMap<_, _>>());
        }
        if protocol == BACKDATED {
            ours.retain(|registry, _| theirs.contains_key(registry));
            for (registry, tags) in &mut ours {
                tags.retain(|tag, _| theirs[registry].contains_key(tag));
            }
            ours.values_mut()
                .chain(theirs.values_mut())
                .flat_map(BTreeMap::values_mut)
                .for_each(|it| it.sort());
        }
        (json!(ours), json!(theirs))
    });
}
