//! Items whose name or lore comes from a generator or names their winner, and so differs from one prize to the next.

use std::collections::HashMap;

use keyfall_config::{ItemDef, Node, Values};
use keyfall_core::Item;
use keyfall_wire::names::NAMES;

use super::item;
use super::lines::LootItem;
use crate::files::{Loader, Texts};

/// The placeholder for the winner's name.
const WINNER: &str = "player";

/// The values of an item that nobody has won yet. Its winner is as unknown as its generated text.
pub(super) fn unwon() -> Values {
    Values::new().with(WINNER, "???")
}

#[derive(Debug)]
pub(super) struct Named {
    look: ItemDef,
    texts: Texts,
}

impl Named {
    /// Those of a file's `items` that have generated text or `%player%`, by id.
    pub(super) fn read_all(loader: &Loader<'_>, items: &Node<'_>) -> HashMap<String, Self> {
        let read = |(id, node): (String, Node<'_>)| {
            let words = node.is_map().then(|| [node.get("name"), node.get("lore")])?;
            let texts = loader.texts(&words);
            let is_signed = words.iter().filter_map(Node::template).any(|text| text.uses(WINNER));
            (is_signed || !texts.is_empty())
                .then(|| (id.trim().to_lowercase(), Self { look: ItemDef::read(&node), texts }))
        };
        items.entries().into_iter().filter_map(read).collect()
    }

    /// The item with new texts, unless they make it larger than an item may be.
    pub(super) fn draw(&self, winner: Option<&str>) -> Option<Item> {
        let mut values = winner.map_or_else(unwon, |name| Values::new().with(WINNER, name));
        values.extend(&self.texts.draw(&mut rand::rng()));
        let picture = self.look.draw(&values, &NAMES);
        let too_large =
            |cause: &String| tracing::warn!("An item is given without its generated text: {cause}");
        item::make(&LootItem::Picture(Box::new(picture), "")).inspect_err(too_large).ok()
    }
}
