//! Items whose name or lore comes from a generator, and so differs from one prize to the next.

use std::collections::HashMap;

use keyfall_config::{ItemDef, Node};
use keyfall_core::Item;
use keyfall_wire::names::NAMES;

use super::item;
use super::lines::LootItem;
use crate::files::{Loader, Texts};

#[derive(Debug)]
pub(super) struct Named {
    look: ItemDef,
    texts: Texts,
}

impl Named {
    /// Those of a file's `items` that have generated text, by id.
    pub(super) fn read_all(loader: &Loader<'_>, items: &Node<'_>) -> HashMap<String, Self> {
        let read = |(id, node): (String, Node<'_>)| {
            let texts = node.is_map().then(|| loader.texts(&[node.get("name"), node.get("lore")]));
            let (texts, look) = (texts.filter(|texts| !texts.is_empty())?, ItemDef::read(&node));
            Some((id.trim().to_lowercase(), Self { look, texts }))
        };
        items.entries().into_iter().filter_map(read).collect()
    }

    /// The item with new texts, unless they make it larger than an item may be.
    pub(super) fn draw(&self) -> Option<Item> {
        let picture = self.look.draw(&self.texts.draw(&mut rand::rng()), &NAMES);
        let too_large =
            |cause: &String| tracing::warn!("An item is given without its generated text: {cause}");
        item::make(&LootItem::Picture(Box::new(picture), "")).inspect_err(too_large).ok()
    }
}
