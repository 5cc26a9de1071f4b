//! Attribute modifiers, which were named by a UUID until 1.21, and whose attributes had a prefix until 1.21.2.

use anyhow::{Context, Result, ensure};
use keyfall_anvil::{Fields, is_id};
use md5::{Digest, Md5};
use valence_nbt::{Compound, compound};

use super::version::{ServerVersion, v1};
use super::{ensure_only, ids};
use crate::Registry;
use crate::item::shape::{number, string};
use crate::tables::bare;

const OPERATIONS: [&str; 3] = ["add_value", "add_multiplied_base", "add_multiplied_total"];
const SINGLE_SLOTS: [&str; 6] = ["mainhand", "offhand", "head", "chest", "legs", "feet"];
const OF_PLAYERS: [&str; 7] = [
    "block_break_speed",
    "block_interaction_range",
    "entity_interaction_range",
    "mining_efficiency",
    "sneaking_speed",
    "submerged_mining_speed",
    "sweeping_damage_ratio",
];

/// A member of the tag `AttributeModifiers` as one of today's component.
pub(super) fn upgrade(old: &Compound) -> Result<Compound> {
    let operation = usize::try_from(old.int("Operation").unwrap_or(0)).ok().and_then(|it| OPERATIONS.get(it));
    let mut modifier = compound! {
        "type" => string(old.get("AttributeName")).context("AttributeName")?,
        "amount" => number(old.get("Amount")).context("Amount")?,
        "operation" => *operation.context("write an Operation of 0, 1 or 2")?,
        "uuid" => old.ints("UUID").to_vec(),
    };
    modifier.extend(old.get("Slot").map(|slot| ("slot".to_owned(), slot.clone())));
    Ok(modifier)
}

/// A modifier from any release with components, in the form of this version.
pub(super) fn fit(modifier: &Compound, version: ServerVersion) -> Result<Compound> {
    let attribute = attribute(string(modifier.get("type")).context("type")?, version)?;
    let amount = number(modifier.get("amount")).context("amount")?;
    let operation = OPERATIONS.iter().position(|it| modifier.string("operation") == Some(it));
    let operation = operation.with_context(|| format!("write an operation of {}", OPERATIONS.join(", ")))?;
    let (id, uuid) = identity(modifier)?;
    let slot = modifier.string("slot").filter(|slot| *slot != "any");
    let has_slot = |slot: &str| match slot {
        "hand" | "armor" | "body" => version >= ServerVersion::COMPONENTS,
        "saddle" => version >= v1(21, 5),
        _ => SINGLE_SLOTS.contains(&slot),
    };
    if let Some(slot) = slot {
        ensure!(has_slot(slot), "Minecraft {version} has no slot {slot:?}");
    }
    if version < v1(21, 6) {
        ensure_only(modifier, &["type", "amount", "operation", "slot", "id", "uuid", "name"], version)?;
    }

    if version < ServerVersion::COMPONENTS {
        let mut old = compound! {
            "AttributeName" => attribute,
            "Amount" => amount,
            "Operation" => operation as i32,
            "Name" => id,
            "UUID" => uuid,
        };
        old.extend(slot.map(|slot| ("Slot".to_owned(), slot.into())));
        return Ok(old);
    }
    let mut fitted =
        compound! { "type" => attribute, "amount" => amount, "operation" => OPERATIONS[operation] };
    if version < v1(21, 0) {
        fitted.extend(compound! { "name" => id, "uuid" => uuid });
    } else {
        fitted.insert("id", id);
    }
    fitted.extend(slot.map(|slot| ("slot".to_owned(), slot.into())));
    fitted.extend(modifier.get("display").map(|display| ("display".to_owned(), display.clone())));
    Ok(fitted)
}

/// Its id and its UUID. One is made from the other, so that modifiers replace each other in every version alike.
fn identity(modifier: &Compound) -> Result<(String, Vec<i32>)> {
    if let uuid @ [_, _, _, _] = modifier.ints("uuid") {
        return Ok((uuid.iter().map(|word| format!("{word:08x}")).collect(), uuid.to_vec()));
    }
    let id = modifier.string("id").filter(|id| is_id(id)).map(bare);
    let id = id.context("a modifier needs an id such as my_pack:bonus, or a UUID such as [I;1,2,3,4]")?;
    let hash: [u8; 16] = Md5::digest(id).into();
    Ok((id.to_owned(), hash.as_chunks().0.iter().map(|&bytes| i32::from_be_bytes(bytes)).collect()))
}

fn attribute(id: &str, version: ServerVersion) -> Result<String> {
    let prefixes = ["generic.", "player.", "zombie.", "horse."];
    let name = prefixes.iter().find_map(|prefix| bare(id).strip_prefix(prefix)).unwrap_or(id);
    let name = ids::of(Registry::Attribute, name, version)?;
    let prefix = match name.as_str() {
        _ if version >= v1(21, 2) || name.contains(':') => "",
        "spawn_reinforcements" => "zombie.",
        name if OF_PLAYERS.contains(&name) => "player.",
        _ => "generic.",
    };
    Ok(format!("{prefix}{name}"))
}
