//! From the item of a loot line to one that can be given.

use keyfall_config::{LootItem, Picture};
use keyfall_core::Item;
use valence::prelude::*;

use crate::registry::NAMES;
use crate::{icon, items};

/// The item, or else why a line cannot pay it.
pub(super) fn make(item: &LootItem<'_>) -> Result<Item, String> {
    let stack = match item {
        LootItem::Picture(picture, data) => with_data(picture, data)?,
        LootItem::Saved(bytes) => {
            saved(bytes).ok_or("this is not an item that Paper saved and 1.20.1 has")?
        }
    };
    if stack.nbt.as_ref().is_some_and(|nbt| nbt.contains_key(items::KEY_TAG)) {
        return Err("keys are counted, so give them with a COMMAND line".to_owned());
    }
    let too_large = || format!("its data is more than {} bytes", items::DATA_BYTES_MAX);
    Ok(items::from_client(&stack).ok_or_else(too_large)?.item)
}

fn with_data(picture: &Picture, data: &str) -> Result<ItemStack, String> {
    let mut stack = icon::stack(picture).ok_or("air is no item")?;
    if !data.is_empty() {
        let data = items::parse_data(data).map_err(|cause| format!("its data cannot be read: {cause}"))?;
        stack.nbt.get_or_insert_default().merge(data);
    }
    Ok(stack)
}

fn saved(bytes: &[u8]) -> Option<ItemStack> {
    let (id, data) = keyfall_anvil::read_item(bytes)?;
    Some(ItemStack::new(ItemKind::from_str(&NAMES.item(&id)?.id)?, 1, Some(data)))
}
