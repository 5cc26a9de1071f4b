//! Between the items that are stored and the ones that clients see.

use std::str::FromStr;
use std::sync::Arc;

use keyfall_config::{Names, Picture, Styled, Values};
use keyfall_core::{Counted, Item, Stack};
use keyfall_wire::item::{ShownItem, parse_data};
use keyfall_wire::names::NAMES;
use valence::nbt::{Value, compound};
use valence::prelude::*;

use crate::files::{CrateList, server_phrase};

/// The tag under which a key carries its crate and its batch, and a counted item its crate and its reward.
pub(crate) const KEY_TAG: &str = "keyfall";
const KEY_MATERIAL: &str = "tripwire_hook";
/// The most data that one item may carry. An inventory is written whole with every request that changes it.
pub(crate) const DATA_BYTES_MAX: usize = 8 * 1024;

/// The items, sounds and particles that any supported version of the game has.
pub fn names() -> Arc<Names> {
    NAMES.clone()
}

/// A plain picture of a material or a head, to which a name and lore can be added.
pub fn picture(material: &str) -> Picture {
    Picture::of(material, &NAMES)
}

/// An item that looks like a picture. `None` for air, and for more data than an item may carry.
pub fn from_picture(picture: &Picture) -> Option<Stack> {
    from_client(&ShownItem::of_picture(picture)?)
}

/// The data of an item that is not a key.
pub fn data(item: &Item) -> Option<Compound> {
    let Item::Thing(thing) = item else { return None };
    Compound::from_binary(&mut &thing.data[..]).ok().map(|(data, _)| data)
}

/// The same item with other data. `None` for a key, and for more data than an item may carry.
pub fn with_data(item: &Item, data: Compound) -> Option<Item> {
    let Item::Thing(thing) = item else { return None };
    let changed = from_client(&ShownItem::new(&thing.material, 1, data))?;
    matches!(changed.item, Item::Thing(_)).then_some(changed.item)
}

/// The same item, marked so that the ledger follows every one of it and the audit counts them.
/// `None` for a key, and for more data than an item may carry.
pub fn counted(item: &Item, counted: &Counted) -> Option<Item> {
    let mut data = data(item).unwrap_or_default();
    data.insert(
        KEY_TAG,
        compound! { "crate" => counted.crate_id.as_str(), "reward" => counted.reward.as_str() },
    );
    with_data(item, data)
}

/// Why a text is no item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unwritable {
    /// The game has no such material.
    Unknown,
    /// It would pass for a key, or for another item that the ledger counts.
    Forged,
    /// Its data cannot be read or is too large, for this reason.
    BadData(String),
}

/// Reads an item as `give` takes it: `diamond_sword`, `diamond_sword[damage=3]` or `diamond_sword{Damage:3}`.
pub fn parse(written: &str) -> Result<Item, Unwritable> {
    let (material, data) = written.split_at(written.find(['{', '[']).unwrap_or(written.len()));
    let id = NAMES.item(material).filter(|id| *id != "air").ok_or(Unwritable::Unknown)?;
    let data =
        if data.is_empty() { Compound::new() } else { parse_data(data).map_err(Unwritable::BadData)? };
    if data.contains_key(KEY_TAG) {
        return Err(Unwritable::Forged);
    }
    let too_large = || Unwritable::BadData(format!("more than {DATA_BYTES_MAX} bytes"));
    Ok(from_client(&ShownItem::new(id, 1, data)).ok_or_else(too_large)?.item)
}

/// What to call an item in a message.
pub fn describe(item: &Item) -> String {
    match item {
        Item::Key { crate_id, batch } => format!("{crate_id} key {batch}"),
        Item::Thing(thing) => {
            thing.counted.as_ref().map_or_else(|| thing.material.clone(), ToString::to_string)
        }
    }
}

/// A key is drawn from today's config, so restyling it changes every key that was ever given.
pub(crate) fn to_client(world: &World, stack: &Stack) -> ShownItem {
    match &stack.item {
        Item::Thing(thing) => {
            let mut shown =
                ShownItem::new(&thing.material, stack.count, data(&stack.item).unwrap_or_default());
            shown.explain_stand_in(|| server_phrase(world, "stand-in", Values::new()).render());
            shown
        }
        Item::Key { crate_id, batch } => {
            let declared = world.resource::<CrateList>().0.iter().find(|declared| declared.id == *crate_id);
            let look = declared.and_then(|declared| ShownItem::of_picture(&declared.key));
            let mut key = look.unwrap_or_else(|| plain_key(crate_id.as_str()));
            key.data
                .insert(KEY_TAG, compound! { "crate" => crate_id.as_str(), "batch" => batch.to_string() });
            ShownItem { count: stack.count, ..key }
        }
    }
}

/// For a key whose crate has left the server.
fn plain_key(crate_id: &str) -> ShownItem {
    let mut key = picture(KEY_MATERIAL);
    key.name = Some(Styled::literal(&format!("{crate_id} key")));
    ShownItem::of_picture(&key).unwrap_or_else(|| ShownItem::new(KEY_MATERIAL, 1, Compound::new()))
}

/// A key is known by its tag alone, whatever its name or material.
pub(crate) fn from_client(shown: &ShownItem) -> Option<Stack> {
    let (material, nbt) = (NAMES.item(&shown.material).filter(|id| *id != "air")?, &shown.data);
    let item = match key(nbt) {
        Some(key) => key,
        None => {
            let data = to_bytes(nbt).filter(|data| data.len() <= DATA_BYTES_MAX)?;
            let thing = Item::thing(material, shown.stack_size(), data);
            match tag(nbt, "crate").zip(tag(nbt, "reward")) {
                Some((crate_id, reward)) => thing.counted_as(Counted { crate_id, reward }),
                None => thing,
            }
        }
    };
    Some(Stack { count: shown.count.min(item.max_stack()), item })
}

/// Data as it is stored. None at all takes no bytes.
pub(crate) fn to_bytes(data: &Compound) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    if !data.is_empty() {
        data.to_binary(&mut bytes, "").ok()?;
    }
    Some(bytes)
}

fn key(nbt: &Compound) -> Option<Item> {
    Some(Item::Key { crate_id: tag(nbt, "crate")?, batch: tag(nbt, "batch")? })
}

fn tag<T: FromStr>(nbt: &Compound, name: &str) -> Option<T> {
    let Value::Compound(tags) = nbt.get(KEY_TAG)? else { return None };
    let Value::String(text) = tags.get(name)? else { return None };
    text.parse().ok()
}
