//! Keys in the hand: how they look, which older ones count, and what a click with one does.

use std::collections::BTreeMap;

use keyfall_config::{ItemDef, Node, Picture, Values};
use keyfall_core::{CrateId, Inventory, Item};
use keyfall_host::blocks::{BlockClick, MouseButton};
use keyfall_host::files::Messages;
use keyfall_host::inventory::{self, Delivered};
use keyfall_host::{chat, items};
use keyfall_store::{DepositKeys, Payment};
use valence::entity::entity::Flags;
use valence::nbt::Value;
use valence::prelude::*;

use crate::{Crate, Crates, crates, opening};

const DEFAULT_MATERIAL: &str = "tripwire_hook";
/// The `HideFlags` bit for attributes.
const HIDE_ATTRIBUTES: i32 = 2;
/// Where Bukkit plugins keep their tags.
const LEGACY_TAGS: &str = "PublicBukkitValues";

/// The name and lore come from `key-item` in the config if it has them, and else from the messages.
pub(crate) fn read_look(node: &Node<'_>, messages: &Messages, values: Values) -> Picture {
    let mut key = ItemDef::read(node).draw(&values, &node.context().names);
    if !node.get("material").exists() {
        key.material = DEFAULT_MATERIAL.to_owned();
    }
    key.glow |= !node.get("glow").or(node.get("glowing")).exists();
    if key.name.is_none() {
        key.name =
            Some(messages.phrase("key-item-name", values.clone()).render()).filter(|name| !name.is_empty());
    }
    if !node.get("lore").exists() {
        key.lore = messages.phrase("key-item-lore", values).render().to_lore();
    }
    key.hide_flags |= HIDE_ATTRIBUTES;

    match items::from_picture(&key).map(|stack| stack.item.max_stack()) {
        None => node.error("a key cannot be air, nor carry this much text; choose a material and shorten the lore"),
        Some(limit @ ..64) => node.get("material").warn(format!(
            "keys stack to 64, but clients expect {limit} of this material, so stacks will flicker when moved; choose one that stacks"
        )),
        Some(_) => {}
    }
    key
}

/// One entry of `legacy-keys`: `namespace:tag`, or `namespace:tag=text`.
pub(crate) struct LegacyTag {
    tag: String,
    text: Option<String>,
}

impl LegacyTag {
    pub(crate) fn read_all(node: &Node<'_>, plugin_name: &str) -> Vec<Self> {
        if !node.exists() {
            let namespace = plugin_name.to_lowercase();
            return ["crate_key", "item=key"]
                .iter()
                .filter_map(|tag| Self::parse(&format!("{namespace}:{tag}")))
                .collect();
        }
        let read = |entry: &Node<'_>| {
            let tag = Self::parse(&entry.string()?);
            if tag.is_none() {
                entry.error("write a tag like myplugin:crate_key, or with its text like myplugin:item=key");
            }
            tag
        };
        node.items().iter().filter_map(read).collect()
    }

    fn parse(written: &str) -> Option<Self> {
        let (tag, text) = written
            .split_once('=')
            .map_or((written, None), |(tag, text)| (tag, Some(text.trim().to_owned())));
        tag.contains(':').then(|| Self { tag: tag.trim().to_lowercase(), text })
    }

    fn marks(&self, data: &Compound) -> bool {
        let Some(Value::Compound(tags)) = data.get(LEGACY_TAGS) else { return false };
        match (tags.get(&self.tag), &self.text) {
            (Some(Value::String(found)), Some(text)) => found == text,
            (Some(Value::String(found)), None) => {
                ["true", "yes", "1"].iter().any(|yes| yes.eq_ignore_ascii_case(found))
            }
            (Some(Value::Byte(number)), None) => *number != 0,
            (Some(Value::Short(number)), None) => *number != 0,
            (Some(Value::Int(number)), None) => *number != 0,
            (Some(Value::Long(number)), None) => *number != 0,
            _ => false,
        }
    }
}

/// Opens one reel with the key in the main hand, or all keys for a player who sneaks with a stack, or says which
/// crate that key is for. Returns false for a left click or a hand without a key.
pub(crate) fn use_on(world: &mut World, click: &BlockClick, clicked: &CrateId) -> bool {
    let Some(carried) = inventory::of(world, click.player).filter(|_| click.button == MouseButton::Right)
    else {
        return false;
    };
    let (Some(held), Some(opened)) = (carried.held(), crates::find(world, clicked)) else { return false };
    if let Some(payment) = in_hand(world, click.player, &opened) {
        let is_sneaking = world.get::<Flags>(click.player).is_some_and(Flags::sneaking);
        if is_sneaking && held.count > 1 && opened.opens_all() {
            opening::begin_all(world, click.player, clicked);
        } else {
            opening::begin_with_item(world, click.player, opened, payment);
        }
        return true;
    }
    let other = match (world.resource::<Crates>().iter().find(|of| opens(&held.item, of)), &held.item) {
        (Some(of), _) => Values::new().with("other", of.settings.name.clone()),
        (None, Item::Key { crate_id, .. }) => Values::new().with("other", crate_id.as_str()),
        (None, Item::Thing(_)) => return false,
    };
    chat::tell(world, click.player, &opened.phrase("crate-wrong-key", other));
    true
}

/// The payment that spends the key in the player's main hand, if it opens this crate.
pub(crate) fn in_hand(world: &World, player: Entity, of: &Crate) -> Option<Payment> {
    let carried = inventory::of(world, player)?;
    let held = carried.held().filter(|held| opens(&held.item, of))?;
    let payment = if matches!(held.item, Item::Key { .. }) { Payment::KeyItem } else { Payment::LegacyKey };
    Some(payment(carried.clone()))
}

/// The slots that hold keys for a crate, legacy keys included.
pub(crate) fn slots(inventory: &Inventory, of: &Crate) -> Vec<usize> {
    (0..Inventory::SLOTS)
        .filter(|&slot| inventory.slot(slot).is_some_and(|stack| opens(&stack.item, of)))
        .collect()
}

/// Puts a player's key items for some crates on their account. `then` is told how many for each, or `None` if storage
/// has failed.
pub(crate) fn deposit(
    world: &mut World,
    player: Entity,
    crates: Vec<CrateId>,
    then: impl FnOnce(&mut World, Option<BTreeMap<CrateId, u32>>) + Send + Sync + 'static,
) {
    inventory::when_settled(world, player, move |world| {
        let Some((uuid, inventory)) = inventory::snapshot(world, player) else { return };
        inventory::transact(world, player, DepositKeys { uuid, inventory, crates }, |world, result| {
            then(world, result.ok().and_then(|committed| committed.outcome));
        });
    });
}

/// Nothing counts these, so creative mode must not make them.
pub(crate) fn is_legacy_key(world: &World, item: &Item) -> bool {
    matches!(item, Item::Thing(_)) && world.resource::<Crates>().iter().any(|of| opens(item, of))
}

fn opens(item: &Item, of: &Crate) -> bool {
    match item {
        Item::Key { crate_id, .. } => crate_id == of.id(),
        Item::Thing(_) => {
            items::data(item).is_some_and(|data| of.legacy_keys.iter().any(|tag| tag.marks(&data)))
        }
    }
}

pub(crate) fn announce(world: &mut World, delivered: &Delivered) {
    let keys: Vec<_> =
        delivered.keys.iter().filter_map(|(id, count)| Some((crates::find(world, id)?, *count))).collect();
    if !delivered.waited {
        for (of, count) in keys {
            chat::tell(world, delivered.player, &of.phrase("given-key", Values::new().with("amount", count)));
        }
        return;
    }
    let values = Values::new().with("amount", delivered.entries);
    let claimed = match &keys[..] {
        [(of, _)] => of.phrase("rewards-claimed", values),
        _ => world.resource::<Crates>().messages.phrase("rewards-claimed", values),
    };
    chat::tell(world, delivered.player, &claimed);
}
