//! The data by which trim items, removers and trimmed armor are known, whatever their name or material.

use keyfall_config::Values;
use keyfall_core::Item;
use keyfall_host::items;
use keyfall_keycrate::Crate;
use valence::nbt::Value;
use valence::prelude::Compound;

use crate::catalogue;
use crate::settings::Settings;
use crate::trim::Trim;

/// Where Bukkit plugins keep their tags, so that armor trimmed on such a server keeps its trim here.
const TAGS: &str = "PublicBukkitValues";
const ON_ARMOR: &str = "exyliaarmortrims:trim";
const TRIM_ITEM: &str = "exyliaarmortrims:trim_item";
const REMOVER: &str = "exyliaarmortrims:remover";
/// The `HideFlags` bit for what an item says about itself.
const HIDE_ADDITIONAL: i32 = 32;

/// An item that does something when it is clicked onto armor.
pub(crate) enum Tool {
    Trim(Trim),
    Remover,
}

impl Tool {
    pub(crate) fn of(item: &Item) -> Option<Self> {
        match read(item, TRIM_ITEM) {
            Some(trim) => Trim::parse(&trim).map(Self::Trim),
            None => read(item, REMOVER).map(|_| Self::Remover),
        }
    }

    /// `None` if its name and lore are more than an item can carry.
    pub(crate) fn to_item(&self, of: &Crate, settings: &Settings) -> Option<Item> {
        let (look, [name, lore], values, tag, text) = match self {
            Self::Trim(trim) => {
                let values = Values::new().with("trim", catalogue::name(of, trim));
                (
                    &settings.trim_item,
                    ["trim-item-name", "trim-item-lore"],
                    values,
                    TRIM_ITEM,
                    trim.to_string(),
                )
            }
            Self::Remover => {
                let keys = ["remover-item-name", "remover-item-lore"];
                (&settings.remover, keys, Values::new(), REMOVER, true.to_string())
            }
        };
        let mut picture = look.clone();
        picture.name.get_or_insert_with(|| of.phrase(name, values.clone()).render());
        if picture.lore.is_empty() {
            picture.lore = of.phrase(lore, values).render().to_lore();
        }
        picture.hide_flags |= HIDE_ADDITIONAL;
        write(&items::from_picture(&picture)?.item, tag, Some(text))
    }
}

pub(crate) fn on_armor(item: &Item) -> Option<Trim> {
    Trim::parse(&read(item, ON_ARMOR)?)
}

/// The same armor with this trim, or with none. Its own vanilla trim is left alone.
pub(crate) fn retrimmed(armor: &Item, trim: Option<&Trim>) -> Option<Item> {
    write(armor, ON_ARMOR, trim.map(Trim::to_string))
}

fn read(item: &Item, tag: &str) -> Option<String> {
    let Value::Compound(mut tags) = items::data(item)?.remove(TAGS)? else { return None };
    let Value::String(text) = tags.remove(tag)? else { return None };
    Some(text)
}

fn write(item: &Item, tag: &str, text: Option<String>) -> Option<Item> {
    let mut data = items::data(item).unwrap_or_default();
    let Value::Compound(mut tags) = data.remove(TAGS).unwrap_or_else(|| Compound::new().into()) else {
        return None;
    };
    match text {
        Some(text) => tags.insert(tag, text),
        None => tags.remove(tag),
    };
    if !tags.is_empty() {
        data.insert(TAGS, tags);
    }
    items::with_data(item, data)
}
