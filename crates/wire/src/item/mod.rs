//! Items on their way to a client and back.
//!
//! An item's data is stored in the terms of 1.20.1, and whatever that version cannot say lies under `components`.
//! The stored bytes are the item's identity, so they never change: each version's form is made on the way out.

mod components;
mod give;
mod icon;
mod modern;
mod old;
mod picture;
mod shape;
mod slot;
#[cfg(test)]
mod tests;
mod written;

use std::io::Write;

use anyhow::Result;
use keyfall_anvil::Fields;
use keyfall_config::Styled;
use serde_json::json;
use valence_nbt::{Compound, List, Value};

pub use self::give::ServerVersion;
pub use self::icon::Icon;
pub(crate) use self::modern::{banner_layers, profile};
pub(crate) use self::picture::packed;
pub use self::written::parse_data;
use crate::{Version, names};

/// Holds the components that the data of 1.20.1 has no place for.
const COMPONENTS: &str = "components";
/// Holds the lines of lore that only a stand-in gets.
const STAND_IN_NOTE: &str = "keyfall-stand-in";

/// The most that a slot of an inventory holds. A menu can show more.
const STORED_STACK_MAX: u8 = 64;

/// The bits of `HideFlags` that Keyfall sets itself.
#[derive(Clone, Copy)]
enum Hidden {
    Enchantments = 1,
    CanBreak = 8,
    StoredEnchantments = 32,
}

/// A stack as a client is to see it, in no version's form.
#[derive(Clone, Debug, PartialEq)]
pub struct ShownItem {
    /// Its id, without a namespace.
    pub material: String,
    /// From 1 to 127.
    pub count: u8,
    /// As it is stored.
    pub data: Compound,
}

impl ShownItem {
    /// `count` is brought within its range.
    pub fn new(material: &str, count: u8, data: Compound) -> Self {
        Self { material: material.to_owned(), count: count.clamp(1, 127), data }
    }

    /// How many fit in one slot.
    pub fn stack_size(&self) -> u8 {
        let own = self.data.compound(COMPONENTS).and_then(|components| components.int("max_stack_size"));
        let own =
            own.and_then(|size| size.try_into().ok()).filter(|size| (1..=STORED_STACK_MAX).contains(size));
        own.or_else(|| names::stack_size(&self.material)).unwrap_or(1)
    }

    /// Has the clients that see a stand-in for it read `note` below its lore.
    pub fn explain_stand_in(&mut self, note: impl FnOnce() -> Styled) {
        if let Some(note) = old::needs_stand_in(self).then(note).filter(|note| !note.is_empty()) {
            let lines = note.to_lore().iter().map(Styled::to_item_json).collect();
            self.data.insert(STAND_IN_NOTE, List::String(lines));
        }
    }

    /// Whether a creative client of this version hands it back as it is.
    pub fn comes_back_whole(&self, version: Version) -> bool {
        if version.is_modern() {
            self.data.is_empty() && modern::has(version, self)
        } else {
            old::comes_back_whole(self)
        }
    }

    pub(crate) fn write(&self, version: Version, out: impl Write) -> Result<()> {
        if version.is_modern() { modern::write(version, self, out) } else { old::write(self, out) }
    }

    /// Reads what a creative client has put into a slot.
    pub(crate) fn read(version: Version, bytes: &[u8]) -> Result<Option<Self>> {
        if version.is_modern() { modern::read(version, bytes) } else { old::read(bytes) }
    }

    fn component(&self, name: &str) -> Option<&Value> {
        self.data.compound(COMPONENTS)?.get(name)
    }

    fn hide_flags(&self) -> i32 {
        self.data.int("HideFlags").unwrap_or(0)
    }

    fn has_name(&self) -> bool {
        self.data.compound("display").is_some_and(|display| display.contains_key("Name"))
    }

    fn set_name(&mut self, name: serde_json::Value) {
        if let Value::Compound(display) = self.data.entry("display").or_insert_with(Compound::new) {
            display.insert("Name", json!({ "text": "", "italic": false, "extra": [name] }).to_string());
        }
    }

    /// Puts the note on it, for a client that is shown something else.
    fn admit_stand_in(&mut self) {
        if let Some(Value::List(List::String(lines))) = self.data.remove(STAND_IN_NOTE) {
            self.add_lore_json(lines);
        }
    }

    /// Gives it another material, and the name of its own unless it has one.
    fn become_stand_in(&mut self, material: String) {
        let own = std::mem::replace(&mut self.material, material);
        self.name_after(&own);
        self.admit_stand_in();
    }

    /// Names it like `Trial Key` after `trial_key`, unless it has a name.
    fn name_after(&mut self, id: &str) {
        if !self.has_name() && self.component("item_name").is_none() {
            let capital = |word: &str| {
                word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
            };
            self.set_name(json!({ "text": id.split('_').map(capital).collect::<Vec<String>>().join(" ") }));
        }
    }
}
