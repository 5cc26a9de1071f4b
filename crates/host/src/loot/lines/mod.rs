//! Loot tables in a file: a list of lines, and the items that those lines can name.

use std::collections::HashMap;
use std::sync::Arc;

use keyfall_config::{ItemDef, Names, Node, Picture, parse_number, quoted, suggest};
use keyfall_core::loot::{ItemSpec, Loot, LootEntry, LootTable};

#[cfg(test)]
mod tests;

/// The most lines in one table.
pub(super) const LOOT_LINES_MAX: usize = 256;
const ITEMS_MAX: u32 = 100_000;
const COMMAND_CHARS_MAX: usize = 1024;

const STORED_TEXTS: [&str; 6] = ["id", "type", "itemSnapshot", "command", "tier", "currency"];
const STORED_NUMBERS: [&str; 3] = ["minAmount", "maxAmount", "weight"];

/// The item of a loot line, as far as it can be made without the game's data format.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum LootItem<'a> {
    /// A finished look, and the components or the data in braces that followed its material, if any did.
    Picture(Box<Picture>, &'a str),
    /// An item as Paper saves it.
    Saved(&'a [u8]),
}

/// How the lines of a list are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LootLines {
    /// `DIAMOND 1 3 25`, or stored JSON.
    Weighted,
    /// `DIAMOND`, `DIAMOND 3` or `DIAMOND 1-3`. Each has the weight 100.
    Certain,
}

impl LootLines {
    /// A table does without a line of loot, but an item that is promised has to be paid.
    fn reject(self, node: &Node, problem: &str) {
        match self {
            Self::Weighted => skip(node, problem),
            Self::Certain => node.error(format!("this item cannot be paid: {problem}")),
        }
    }
}

/// Reads the loot tables of one file.
#[derive(Clone, Debug)]
pub(super) struct LootReader {
    defined: HashMap<String, ItemDef>,
    names: Arc<Names>,
}

impl LootReader {
    /// `items` holds the items that lines name as `item:<id>`, each under its id. It may be absent.
    pub(super) fn new(items: &Node) -> Self {
        let define = |(id, item): (String, Node)| (id.trim().to_lowercase(), ItemDef::read_prize(&item));
        Self {
            defined: items.entries().into_iter().map(define).collect(),
            names: items.context().names.clone(),
        }
    }

    /// Reads a list of config lines, among which may be tables and lines in Exylia's stored JSON.
    ///
    /// `accept` sees each line that is readable, with its item if it has one, and may say why it cannot be paid.
    /// Such a line is skipped with a warning, like an unreadable one. If the line is certain, it is an error.
    pub(super) fn read(
        &self,
        node: &Node,
        form: LootLines,
        mut accept: impl FnMut(&LootEntry, Option<LootItem<'_>>) -> Result<(), String>,
    ) -> LootTable {
        let read_entries = if form == LootLines::Certain { read_certain } else { read_entries };
        let mut table = LootTable::default();
        for written in node.items() {
            for entry in read_entries(&written) {
                if table.entries.len() == LOOT_LINES_MAX {
                    written.error(format!("a table has {LOOT_LINES_MAX} lines at most"));
                    return table;
                }
                match self.check(&entry).and_then(|item| accept(&entry, item)) {
                    Ok(()) => table.entries.push(entry),
                    Err(problem) => form.reject(&written, &problem),
                }
            }
        }
        table
    }

    /// The item of a line that can be paid, or else why it cannot.
    pub(super) fn check<'a>(&self, entry: &'a LootEntry) -> Result<Option<LootItem<'a>>, String> {
        match &entry.loot {
            _ if entry.weight <= 0.0 => Err("its weight must be above 0".to_owned()),
            Loot::Item(_) if entry.max > ITEMS_MAX => Err(format!("a line pays {ITEMS_MAX} items at most")),
            Loot::Item(item) => self.item(item).map(Some),
            Loot::Command(command)
                if !(1..=COMMAND_CHARS_MAX).contains(&command.chars().count())
                    || command.contains(char::is_control) =>
            {
                Err(format!("a command is one line of 1 to {COMMAND_CHARS_MAX} characters"))
            }
            Loot::Command(_) | Loot::Money(_) => Ok(None),
        }
    }

    fn item<'a>(&self, item: &'a ItemSpec) -> Result<LootItem<'a>, String> {
        let plain = |material: &str| Picture::of(material, &self.names);
        let (picture, data) = match item {
            ItemSpec::Material { id, data } => match self.names.item(id) {
                Some(_) => (plain(id), data.as_str()),
                None => {
                    return Err(format!("there is no item {}{}", quoted(id), self.names.suggest_item(id)));
                }
            },
            ItemSpec::Potion { material, potion } => {
                let mut picture = plain(material);
                picture.potion = Some(potion.to_string());
                (picture, "")
            }
            ItemSpec::Head(head) => match plain(head) {
                Picture { head: None, .. } => return Err("this head has no readable skin".to_owned()),
                head => (head, ""),
            },
            ItemSpec::Defined(id) => {
                let near = || suggest(id, self.defined.keys().map(String::as_str));
                let unknown = || format!("this file has no {} under `items`{}", quoted(id), near());
                (self.defined.get(id).ok_or_else(unknown)?.draw(&super::named::unwon(), &self.names), "")
            }
            ItemSpec::Bytes(bytes) => return Ok(LootItem::Saved(bytes)),
            other => return Err(format!("there is no item {}", quoted(&other.to_string()))),
        };
        if picture.material == "air" {
            return Err("air is no item".to_owned());
        }
        Ok(LootItem::Picture(Box::new(picture), data))
    }
}

fn read_entries(node: &Node) -> Vec<LootEntry> {
    if node.is_map() && node.keys().any(|key| STORED_TEXTS.contains(&key)) {
        return read_stored(node, &as_json(node));
    }
    if node.is_map() || node.is_list() {
        node.ignore();
        skip(node, "a line is one text, like 'DIAMOND 1 3 25'; put quotes around it");
        return Vec::new();
    }
    let text = node.string().unwrap_or_default();
    if text.trim_start().starts_with(['[', '{']) {
        return read_stored(node, &text);
    }
    LootTable::parse_all([text.as_str()], |_, problem| skip(node, &problem.to_string())).entries
}

fn read_certain(node: &Node) -> Vec<LootEntry> {
    let Some(text) = node.string() else { return Vec::new() };
    let split = text.trim().rsplit_once(char::is_whitespace).filter(|(_, last)| !last.ends_with(['}', ']']));
    let (item, amount) = split.unwrap_or((&text, "1"));
    if !item.contains(['{', '[']) && item.split_whitespace().count() > 1 {
        LootLines::Certain.reject(
            node,
            "write an item and its amount, like DIAMOND 3; lines with a weight go under `loot`",
        );
        return Vec::new();
    }
    let (min, max) = amount.split_once('-').filter(|(min, _)| !min.is_empty()).unwrap_or((amount, amount));
    let line = format!("{item} {min} {max} 100");
    LootTable::parse_all([line.as_str()], |_, problem| LootLines::Certain.reject(node, &problem.to_string()))
        .entries
}

/// JSON that is pasted without quotes has been read as YAML.
fn as_json(node: &Node) -> String {
    let texts = STORED_TEXTS.map(|key| (key, node.get(key).string().into()));
    let numbers =
        STORED_NUMBERS.map(|key| (key, node.get(key).string().as_deref().and_then(parse_number).into()));
    texts.into_iter().chain::<[(_, serde_json::Value); 3]>(numbers).collect::<serde_json::Value>().to_string()
}

/// Brings amounts into the range that a config line can hold, in which they pay the same.
fn read_stored(node: &Node, json: &str) -> Vec<LootEntry> {
    let entries = LootTable::from_json(json, |problem| node.warn(problem.to_string())).entries;
    let in_range =
        |entry: LootEntry| LootEntry { min: entry.min.max(1), max: entry.max.max(entry.min).max(1), ..entry };
    entries.into_iter().map(in_range).collect()
}

fn skip(node: &Node, problem: &str) {
    node.warn(format!("this loot line is skipped: {problem}"));
}
