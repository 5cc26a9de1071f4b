//! Items as 1.20.1 has them: the stored data itself, with stand-ins for what is newer.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use keyfall_anvil::Fields;
use valence_nbt::{Compound, Value};
use valence_protocol::{Decode, Encode, ItemKind, ItemStack, RawBytes};

use super::picture::namespaced;
use super::{COMPONENTS, ShownItem};
use crate::fields::{NONE, When};
use crate::tables::bare;
use crate::{Registry, stand_ins};

/// The halves of a trim that came after 1.20.1.
const NEWER_TRIMS: [(&str, Registry, &[&str]); 2] =
    [("pattern", Registry::TrimPattern, &["bolt", "flow"]), ("material", Registry::TrimMaterial, &["resin"])];

const NEWER_POTIONS: [&str; 4] = ["infested", "oozing", "weaving", "wind_charged"];

pub(super) fn needs_stand_in(item: &ShownItem) -> bool {
    ItemKind::from_str(&item.material).is_none()
        || newer_trim(item).next().is_some()
        || newer_potion(item).is_some()
}

/// Whether it is sent as it is stored.
pub(super) fn is_plain(item: &ShownItem) -> bool {
    !needs_stand_in(item) && !item.data.contains_key(COMPONENTS) && bare_owner(&item.data).is_none()
}

/// The game gives a tool a `Damage` if it has none, and completes the owner of a head.
pub(super) fn comes_back_whole(item: &ShownItem) -> bool {
    let wears = ItemKind::from_str(&item.material).is_some_and(|kind| kind.max_durability() > 0);
    is_plain(item) && (!wears || item.data.contains_key("Damage")) && !item.data.contains_key("SkullOwner")
}

pub(super) fn write(item: &ShownItem, mut out: impl Write) -> Result<()> {
    let item = if is_plain(item) { item } else { &made_plain(item.clone()) };
    write_head(&item.material, item.count, &mut out)?;
    (When(item.data.is_empty(), NONE), When(!item.data.is_empty(), &item.data)).encode(out)
}

/// All that comes before the data.
pub(super) fn write_head(material: &str, count: u8, out: impl Write) -> Result<()> {
    (true, ItemKind::from_str(material).unwrap_or(ItemKind::Barrier), count).encode(out)
}

/// Valence's decoder reserves memory for as many members as each list claims, so it gets only NBT that has them.
pub(super) fn read(mut bytes: &[u8]) -> Result<Option<ShownItem>> {
    if !bool::decode(&mut bytes)? {
        return Ok(None);
    }
    let (kind, count, RawBytes(data)) = <(ItemKind, u8, _)>::decode(&mut bytes)?;
    ensure!((ItemStack::STACK_MIN..=ItemStack::STACK_MAX).contains(&count), "a stack of {count}");
    let data = if data == NONE.0 {
        Compound::new()
    } else {
        keyfall_anvil::read_nbt(data).context("unsound NBT")?
    };
    Ok(Some(ShownItem::new(kind.to_str(), count, data)))
}

fn made_plain(mut item: ShownItem) -> ShownItem {
    if ItemKind::from_str(&item.material).is_none() {
        let stand_in =
            stand_ins::nearest(Registry::Item, &item.material, &|id| ItemKind::from_str(id).is_some());
        item.become_stand_in(stand_in.unwrap_or_else(|| "barrier".to_owned()));
    }
    for (half, stand_in) in newer_trim(&item).collect::<Vec<_>>() {
        if let Some(Value::Compound(trim)) = item.data.get_mut("Trim") {
            trim.insert(half, namespaced(&stand_in));
        }
        item.admit_stand_in();
    }
    if let Some(potion) = newer_potion(&item) {
        item.name_after(&format!("{potion}_{}", item.material));
        item.data.insert("Potion", "minecraft:thick");
        item.admit_stand_in();
    }
    if let Some(name) = bare_owner(&item.data) {
        item.data.insert("SkullOwner", name);
    }
    if let Some(Value::Compound(components)) = item.data.remove(COMPONENTS) {
        if components.int("enchantment_glint_override") == Some(1) && !item.data.contains_key("Enchantments")
        {
            item.fake_glint();
        }
        if let Some(name) = components.get("item_name").filter(|_| !item.has_name()) {
            item.set_name(keyfall_anvil::safe_text(name));
        }
    }
    item
}

/// Each half of its trim that 1.20.1 lacks, with the stand-in.
fn newer_trim(item: &ShownItem) -> impl Iterator<Item = (&'static str, String)> {
    NEWER_TRIMS.into_iter().filter_map(|(half, registry, newer)| {
        let id = Some(bare(item.data.compound("Trim")?.string(half)?)).filter(|id| newer.contains(id))?;
        Some((half, stand_ins::nearest(registry, id, &|id| !newer.contains(&id))?))
    })
}

fn newer_potion(item: &ShownItem) -> Option<&'static str> {
    let id = bare(item.data.string("Potion")?);
    NEWER_POTIONS.into_iter().find(|newer| *newer == id)
}

/// A head may name its owner in a compound, for which this version looks up no skin.
fn bare_owner(data: &Compound) -> Option<Value> {
    data.compound("SkullOwner").filter(|owner| owner.len() == 1)?.get("Name").cloned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::names;

    #[test]
    fn every_trim_without_a_template_or_an_ingredient_here_is_listed_as_newer() {
        let lacks =
            |pattern: &&str| ItemKind::from_str(&format!("{pattern}_armor_trim_smithing_template")).is_none();
        assert_eq!(names::list(Registry::TrimPattern).filter(lacks).collect::<Vec<_>>(), NEWER_TRIMS[0].2);
        assert_eq!(names::list(Registry::TrimMaterial).count(), 10 + NEWER_TRIMS[1].2.len());
    }
}
