//! A table as a load leaves it.

use std::collections::HashMap;

use keyfall_config::{LootItem, LootReader, Node, Values};
use keyfall_core::Item;
use keyfall_core::loot::{ItemSpec, Loot, LootEntry, LootTable};

use super::item;
use crate::files::Loader;

/// A loot table of which every line can be paid.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(super) lines: LootTable,
    pub(super) items: HashMap<ItemSpec, Item>,
}

impl Table {
    /// The lines, to roll or pick from.
    pub fn lines(&self) -> &LootTable {
        &self.lines
    }

    /// The item that a line of this table pays, if it is an item line.
    pub fn item(&self, entry: &LootEntry) -> Option<&Item> {
        let Loot::Item(spec) = &entry.loot else { return None };
        self.items.get(spec)
    }
}

/// Reads the loot tables of one file during a load.
pub struct Reader<'a> {
    loader: &'a Loader<'a>,
    lines: LootReader,
}

impl<'a> Reader<'a> {
    /// `file` is the top of the file, whose `items` are the ones that lines name as `item:<id>`.
    pub fn new(loader: &'a Loader<'a>, file: &Node<'_>) -> Self {
        Self { loader, lines: LootReader::new(&file.get("items")) }
    }

    /// Reads a list of lines. One that cannot be paid is skipped with a warning.
    pub fn table(&self, node: &Node<'_>) -> Table {
        let mut items = HashMap::new();
        let lines = self.lines.table(node, |entry, item| {
            if let (Loot::Item(spec), Some(item)) = (&entry.loot, item) {
                items.insert(spec.clone(), item::make(&self.marked(item))?);
            }
            Ok(())
        });
        Table { lines, items }
    }

    /// A stand-in says that it is one.
    fn marked<'i>(&self, mut item: LootItem<'i>) -> LootItem<'i> {
        if let LootItem::Picture(picture, _) = &mut item
            && picture.stand_in
        {
            let note = self.loader.messages(&["server"], &[]).phrase("stand-in", Values::new()).render();
            picture.lore.extend(note.to_lore());
        }
        item
    }
}
