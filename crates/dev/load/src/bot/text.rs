//! Texts and the names of items, without their colours.

use anyhow::{Context, Result, bail, ensure};
use keyfall_anvil::{Fields, read_nameless_nbt, safe_text};
use keyfall_wire::{Registry, Version};
use serde_json::Value as Json;
use valence::ItemStack;
use valence::nbt::Value;
use valence::protocol::{Decode, VarInt};

/// The text that `bytes` start with.
pub(super) fn plain(version: Version, mut bytes: &[u8]) -> Result<String> {
    if version.is_modern() {
        return Ok(letters(&safe_text(&read_nameless_nbt(&mut bytes).context("a text that is no NBT")?)));
    }
    Ok(letters(&serde_json::from_str(Decode::decode(&mut bytes)?)?))
}

/// The custom name of an encoded item, which has to be its first component.
pub(super) fn item_name(version: Version, mut bytes: &[u8]) -> Result<String> {
    if version.is_modern() {
        let [_count, _item, _added, _removed, VarInt(first)] = Decode::decode(&mut bytes)?;
        ensure!(Some(first) == version.id(Registry::Component, "custom_name"), "an item without a name");
        return plain(version, bytes);
    }
    let data = Option::<ItemStack>::decode(&mut bytes)?.and_then(|item| item.nbt).unwrap_or_default();
    let Some(Value::String(name)) = data.compound("display").and_then(|display| display.get("Name")) else {
        bail!("an item without a name")
    };
    Ok(letters(&serde_json::from_str(name)?))
}

fn letters(component: &Json) -> String {
    let rest = component["extra"].as_array().into_iter().flatten().map(letters);
    [component["text"].as_str().unwrap_or_default().to_owned()].into_iter().chain(rest).collect()
}
