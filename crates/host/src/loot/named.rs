//! Items whose name or lore comes from a generator, and so differs from one prize to the next.

use std::collections::HashMap;

use keyfall_config::{ItemDef, LootItem, Node, Styled, Values};
use keyfall_core::Item;

use super::item;
use super::table::stand_in_note;
use crate::files::{Loader, Texts};
use crate::registry::NAMES;

#[derive(Debug)]
pub(super) struct Named {
    look: ItemDef,
    texts: Texts,
    /// Lore below its own.
    note: Vec<Styled>,
}

impl Named {
    /// Those of a file's `items` that have generated text, by id.
    pub(super) fn read_all(loader: &Loader<'_>, items: &Node<'_>) -> HashMap<String, Self> {
        let read = |(id, node): (String, Node<'_>)| {
            let texts = node.is_map().then(|| loader.texts(&[node.get("name"), node.get("lore")]));
            let (texts, look) = (texts.filter(|texts| !texts.is_empty())?, ItemDef::read(&node));
            let is_stand_in = look.draw(&Values::new(), &NAMES).stand_in;
            let note = if is_stand_in { stand_in_note(loader) } else { Vec::new() };
            Some((id.trim().to_lowercase(), Self { look, texts, note }))
        };
        items.entries().into_iter().filter_map(read).collect()
    }

    /// The item with new texts, unless they make it larger than an item may be.
    pub(super) fn draw(&self) -> Option<Item> {
        let mut picture = self.look.draw(&self.texts.draw(&mut rand::rng()), &NAMES);
        picture.lore.extend_from_slice(&self.note);
        let too_large =
            |cause: &String| tracing::warn!("An item is given without its generated text: {cause}");
        item::make(&LootItem::Picture(Box::new(picture), "")).inspect_err(too_large).ok()
    }
}
