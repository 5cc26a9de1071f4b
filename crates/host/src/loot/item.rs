//! Between the item of a loot line and one that can be given.

use flate2::Compression;
use flate2::write::GzEncoder;
use keyfall_config::Picture;
use keyfall_core::Item;
use keyfall_core::loot::{ItemSpec, Potion};
use keyfall_wire::item::{ShownItem, parse_data};
use keyfall_wire::names::NAMES;
use valence::nbt::snbt::to_snbt_string;
use valence::nbt::{Value, compound};
use valence::prelude::*;

use super::lines::LootItem;
use crate::items;

/// That of Minecraft 1.20.1.
const DATA_VERSION: i32 = 3465;
const NO_KEYS: &str = "keys are counted, so give them with a command such as keys give %player% emotes 1";

/// The item, or else why a line cannot pay it.
pub(super) fn make(item: &LootItem<'_>) -> Result<Item, String> {
    let stack = match item {
        LootItem::Picture(picture, data) => with_data(picture, data)?,
        LootItem::Saved(bytes) => {
            load(bytes).ok_or("this is not an item that Paper saved and the game has")?
        }
    };
    let too_large = || format!("its data is more than {} bytes", items::DATA_BYTES_MAX);
    let item = items::from_client(&stack).ok_or_else(too_large)?.item;
    if item.counted().is_none() && stack.data.contains_key(items::KEY_TAG) {
        return Err(NO_KEYS.to_owned());
    }
    Ok(item)
}

/// The most readable way to write an item that gives the same item back. `None` for a key.
pub(super) fn spell(item: &Item) -> Option<ItemSpec> {
    let Item::Thing(thing) = item else { return None };
    let id = thing.material.clone();
    let Some(data) = items::data(item) else { return Some(ItemSpec::Material { id, data: String::new() }) };
    if let Some(Value::String(potion)) = data.get("Potion").filter(|_| data.len() == 1)
        && let Some(spec) =
            potion.strip_prefix("minecraft:").and_then(Potion::named).and_then(|it| ItemSpec::potion(&id, it))
    {
        return Some(spec);
    }
    // Valence leaves the quotes off a text that looks like a number, or is empty.
    let written = to_snbt_string(&data.clone().into());
    if parse_data(&written).is_ok_and(|read| read == data) {
        return Some(ItemSpec::Material { id, data: written });
    }
    save(&id, data).map(ItemSpec::Bytes)
}

fn with_data(picture: &Picture, data: &str) -> Result<ShownItem, String> {
    let mut stack = ShownItem::of_picture(picture).ok_or("air is no item")?;
    if !data.is_empty() {
        let data = parse_data(data).map_err(|cause| format!("its data cannot be read: {cause}"))?;
        stack.data.merge(data);
    }
    Ok(stack)
}

fn load(bytes: &[u8]) -> Option<ShownItem> {
    let (id, data) = keyfall_anvil::read_item(bytes)?;
    Some(ShownItem::new(NAMES.item(&id)?, 1, data))
}

fn save(id: &str, data: Compound) -> Option<Vec<u8>> {
    let id = format!("minecraft:{id}");
    let saved = compound! { "DataVersion" => DATA_VERSION, "id" => id, "Count" => 1_i8, "tag" => data };
    let mut bytes = GzEncoder::new(Vec::new(), Compression::default());
    saved.to_binary(&mut bytes, "").ok()?;
    bytes.finish().ok()
}
