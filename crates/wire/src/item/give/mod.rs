//! An item as the argument of another server's `give`.
//!
//! Before 1.20.5 that is the stored data, with its components turned into tags. From then on, the data is first
//! brought to today's components, and each of those is then fitted to the version.

mod attributes;
mod components;
mod effects;
mod ids;
mod snbt;
mod tags;
#[cfg(test)]
mod tests;
mod text;
mod tooltip;
mod upgrade;
mod version;

use anyhow::{Result, ensure};
use keyfall_anvil::Fields;
use valence_nbt::{Compound, List, Value};

pub use self::version::ServerVersion;
use super::shape::{compound, members};
use super::{Hidden, ShownItem, picture};
use crate::{Registry, nbt};

/// The bit of `HideFlags` that hides what a book stores, among other things.
const HIDE_ADDITIONAL: i32 = 32;

impl ShownItem {
    /// The `<item>` of `give <player> <item> <count>`, as one line without control characters. An error tells
    /// the owner what that version cannot hold.
    pub fn give_argument(&self, version: ServerVersion) -> Result<String, String> {
        argument(self, version).map_err(|error| format!("{error:#}"))
    }

    /// Whether its only enchantment stands for a glint.
    fn has_fake_glint(&self) -> bool {
        self.hide_flags() & Hidden::Enchantments as i32 != 0
            && self.data.list("Enchantments") == Some(&picture::glint())
    }
}

fn argument(item: &ShownItem, version: ServerVersion) -> Result<String> {
    let id = picture::namespaced(&ids::of(Registry::Item, &item.material, version)?);
    // The count is the command's business, and must not raise the size of the stack as it does in a menu.
    let mut item = ShownItem::new(&item.material, 1, item.data.clone());
    item.data.retain(|tag, _| tag != "keyfall" && !tag.starts_with("keyfall-"));
    if item.material == "enchanted_book" && !item.has_fake_glint() {
        store_enchantments(&mut item);
    }
    let data = if version < ServerVersion::COMPONENTS {
        tags::write(item, version)?
    } else {
        components::write(item, version)?
    };
    Ok(id + &data)
}

/// An anvil takes from a book only the enchantments that it stores.
fn store_enchantments(book: &mut ShownItem) {
    let Some(own) = book.data.remove("Enchantments") else { return };
    let all = [members(book.data.get("StoredEnchantments")), members(Some(&own))].concat();
    book.data.insert("StoredEnchantments", nbt::list(all));
    if book.hide_flags() & Hidden::Enchantments as i32 != 0 {
        book.data.insert("HideFlags", book.hide_flags() | HIDE_ADDITIONAL);
    }
}

/// Converts each member of a list, or a lone member that was written without brackets.
fn each(list: &Value, convert: impl FnMut(&Value) -> Result<Value>) -> Result<Value> {
    Ok(nbt::list(members(Some(list)).iter().map(convert).collect::<Result<_>>()?).into())
}

fn each_compound(list: &Value, convert: impl Fn(&Compound) -> Result<Compound>) -> Result<Value> {
    each(list, |member| Ok(convert(compound(Some(member))?)?.into()))
}

fn listed(value: &Value) -> List {
    nbt::list(members(Some(value)))
}

/// Fails if the field has a part that a conversion would leave behind.
fn ensure_only(fields: &Compound, known: &[&str], version: ServerVersion) -> Result<()> {
    for key in fields.keys() {
        ensure!(known.contains(&key.as_str()), "Keyfall cannot write {key:?} for Minecraft {version}");
    }
    Ok(())
}
