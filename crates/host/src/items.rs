//! Between the items that are stored and the ones that clients see.

use std::str::FromStr;
use std::sync::Arc;

use keyfall_config::{Names, Picture, Styled};
use keyfall_core::{Counted, Item, Stack};
use valence::nbt::snbt::from_snbt_str;
use valence::nbt::{Value, compound};
use valence::prelude::*;

use crate::files::CrateList;
use crate::icon;
use crate::registry::NAMES;

/// The tag under which a key carries its crate and its batch, and a counted item its crate and its reward.
pub(crate) const KEY_TAG: &str = "keyfall";
/// The most data that one item may carry. An inventory is written whole with every request that changes it.
pub(crate) const DATA_BYTES_MAX: usize = 8 * 1024;
/// Valence's parser recurses for each bracket.
const DATA_DEPTH_MAX: usize = 32;

/// The items, sounds and particles that the game has.
pub fn names() -> Arc<Names> {
    NAMES.clone()
}

/// A plain picture of a material or a head, to which a name and lore can be added.
pub fn picture(material: &str) -> Picture {
    Picture::of(material, &NAMES)
}

/// An item that looks like a picture. `None` for air, and for more data than an item may carry.
pub fn from_picture(picture: &Picture) -> Option<Stack> {
    from_client(&icon::stack(picture)?)
}

/// The data of an item that is not a key.
pub fn data(item: &Item) -> Option<Compound> {
    let Item::Thing(thing) = item else { return None };
    Compound::from_binary(&mut &thing.data[..]).ok().map(|(data, _)| data)
}

/// The same item with other data. `None` for a key, and for more data than an item may carry.
pub fn with_data(item: &Item, data: Compound) -> Option<Item> {
    let Item::Thing(thing) = item else { return None };
    let changed = from_client(&ItemStack::new(ItemKind::from_str(&thing.material)?, 1, Some(data)))?;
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

/// Reads item data that is written like `{Damage:3}`, or says what is wrong with it.
pub(crate) fn parse_data(written: &str) -> Result<Compound, String> {
    let depths = written.chars().scan(0_usize, |depth, c| {
        *depth = if matches!(c, '{' | '[') {
            *depth + 1
        } else {
            depth.saturating_sub(matches!(c, '}' | ']').into())
        };
        Some(*depth)
    });
    if depths.max() > Some(DATA_DEPTH_MAX) {
        return Err(format!("more than {DATA_DEPTH_MAX} levels"));
    }
    match from_snbt_str(written).map_err(|error| error.to_string())? {
        Value::Compound(data) => Ok(data),
        _ => Err("not a compound".to_owned()),
    }
}

/// What to call an item in a message.
pub(crate) fn describe(item: &Item) -> String {
    match item {
        Item::Key { crate_id, batch } => format!("{crate_id} key {batch}"),
        Item::Thing(thing) => {
            thing.counted.as_ref().map_or_else(|| thing.material.clone(), ToString::to_string)
        }
    }
}

/// A key is drawn from today's config, so restyling it changes every key that was ever given.
pub(crate) fn to_client(world: &World, stack: &Stack) -> ItemStack {
    let drawn = match &stack.item {
        Item::Thing(thing) => ItemStack::new(
            ItemKind::from_str(&thing.material).unwrap_or(ItemKind::Barrier),
            1,
            data(&stack.item).map(with_findable_skin),
        ),
        Item::Key { crate_id, batch } => {
            let declared = world.resource::<CrateList>().0.iter().find(|declared| declared.id == *crate_id);
            let mut key = declared
                .and_then(|declared| icon::stack(&declared.key))
                .unwrap_or_else(|| plain_key(crate_id.as_str()));
            let tag = compound! { "crate" => crate_id.as_str(), "batch" => batch.to_string() };
            key.nbt.get_or_insert_default().insert(KEY_TAG, tag);
            key
        }
    };
    drawn.with_count(stack.count)
}

/// A stored head may name its owner in a compound, for which a client looks up no skin.
fn with_findable_skin(mut data: Compound) -> Compound {
    if let Some(Value::Compound(owner)) = data.get("SkullOwner")
        && let (1, Some(name)) = (owner.len(), owner.get("Name").cloned())
    {
        data.insert("SkullOwner", name);
    }
    data
}

/// For a key whose crate has left the server.
fn plain_key(crate_id: &str) -> ItemStack {
    let mut key = picture("tripwire_hook");
    key.name = Some(Styled::literal(&format!("{crate_id} key")));
    icon::stack(&key).unwrap_or_default()
}

/// A key is known by its tag alone, whatever its name or material.
pub(crate) fn from_client(stack: &ItemStack) -> Option<Stack> {
    if stack.item == ItemKind::Air {
        return None;
    }
    let nbt = stack.nbt.as_ref().filter(|nbt| !nbt.is_empty());
    let item = match nbt.and_then(key) {
        Some(key) => key,
        None => {
            let mut data = Vec::new();
            nbt.map_or(Ok(()), |nbt| nbt.to_binary(&mut data, ""))
                .ok()
                .filter(|()| data.len() <= DATA_BYTES_MAX)?;
            let thing = Item::thing(stack.item.to_str(), stack.item.max_stack(), data);
            match nbt
                .and_then(|nbt| Some(Counted { crate_id: tag(nbt, "crate")?, reward: tag(nbt, "reward")? }))
            {
                Some(counted) => thing.counted_as(counted),
                None => thing,
            }
        }
    };
    Some(Stack { count: stack.count().min(item.max_stack()), item })
}

fn key(nbt: &Compound) -> Option<Item> {
    Some(Item::Key { crate_id: tag(nbt, "crate")?, batch: tag(nbt, "batch")? })
}

fn tag<T: FromStr>(nbt: &Compound, name: &str) -> Option<T> {
    let Value::Compound(tags) = nbt.get(KEY_TAG)? else { return None };
    let Value::String(text) = tags.get(name)? else { return None };
    text.parse().ok()
}
