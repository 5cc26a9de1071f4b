//! A table as a load leaves it.

use std::collections::HashMap;
use std::sync::Arc;

use keyfall_config::{Node, suggest};
use keyfall_core::loot::{ItemSpec, Loot, LootEntry, LootTable};
use keyfall_core::{Currency, Item, command_line};
use keyfall_store::split_target;
use valence::prelude::World;

use super::item;
use super::lines::{LOOT_LINES_MAX, LootItem, LootLines, LootReader};
use super::named::Named;
use crate::commands::{self, RewardCommand, Target, Targets};
use crate::files::{Loader, Stakes};
use crate::money::Currencies;

/// A loot table of which every line can be paid.
#[derive(Clone, Debug)]
pub struct Table {
    pub(super) lines: LootTable,
    items: HashMap<ItemSpec, Item>,
    commands: HashMap<String, RewardCommand>,
    pub(super) rules: Arc<Rules>,
}

impl Table {
    /// The lines, to roll or pick from.
    pub fn lines(&self) -> &LootTable {
        &self.lines
    }

    /// The item of a line of this table, if it is an item line, as previews show it: without generated text.
    pub fn item(&self, entry: &LootEntry) -> Option<&Item> {
        let Loot::Item(spec) = &entry.loot else { return None };
        self.items.get(spec)
    }

    /// The item that one hit of a line pays, with its generated text and its winner's name.
    pub(crate) fn draw_item(&self, entry: &LootEntry, winner: Option<&str>) -> Option<Item> {
        let named = match &entry.loot {
            Loot::Item(ItemSpec::Defined(id)) => self.rules.named.get(id),
            _ => None,
        };
        named.and_then(|named| named.draw(winner)).or_else(|| self.item(entry).cloned())
    }

    /// The command of a line of this table, as it is written there.
    pub fn command(&self, written: &str) -> RewardCommand {
        self.commands.get(written).cloned().unwrap_or_else(|| RewardCommand::new(written))
    }

    /// Plans the commands that have been [pushed](Self::push) since the load, or says why one cannot run.
    pub fn plan_commands(&mut self, world: &World) -> Result<(), String> {
        for entry in &self.lines.entries {
            if let Loot::Command(written) = &entry.loot {
                let step = commands::plan(world, written)?;
                self.commands
                    .entry(written.clone())
                    .or_insert_with(|| RewardCommand::new(written))
                    .set_step(step);
            }
        }
        Ok(())
    }

    /// Adds a line, or says why it could not be paid.
    pub fn push(&mut self, entry: LootEntry) -> Result<(), String> {
        self.put(self.lines.entries.len(), entry)
    }

    /// Replaces a line, or adds one if `index` is past the last.
    pub(super) fn put(&mut self, index: usize, entry: LootEntry) -> Result<(), String> {
        if index >= LOOT_LINES_MAX {
            return Err(format!("a table has {LOOT_LINES_MAX} lines at most"));
        }
        if let (Loot::Item(spec), Some(item)) = (&entry.loot, self.rules.check(&entry)?) {
            self.items.entry(spec.clone()).or_insert(item);
        }
        match self.lines.entries.get_mut(index) {
            Some(line) => *line = entry,
            None => self.lines.entries.push(entry),
        }
        Ok(())
    }

    /// The lines as a file holds them. Two tables with the same ones pay the same.
    pub(super) fn written(&self) -> Vec<String> {
        self.lines.entries.iter().map(ToString::to_string).collect()
    }
}

/// What the lines of one file can name.
#[derive(Debug)]
pub(super) struct Rules {
    lines: LootReader,
    named: HashMap<String, Named>,
    pub(super) currencies: Vec<Currency>,
}

impl Rules {
    /// The item of a line that can be paid, or else why it cannot.
    pub(super) fn check(&self, entry: &LootEntry) -> Result<Option<Item>, String> {
        self.accept(entry, self.lines.check(entry)?)
    }

    pub(super) fn read(self: &Arc<Self>, node: &Node<'_>, form: LootLines) -> Table {
        let mut items = HashMap::new();
        let lines = self.lines.read(node, form, |entry, item| {
            if let (Loot::Item(spec), Some(item)) = (&entry.loot, self.accept(entry, item)?) {
                items.insert(spec.clone(), item);
            }
            Ok(())
        });
        Table { lines, items, commands: HashMap::new(), rules: self.clone() }
    }

    fn accept(&self, entry: &LootEntry, item: Option<LootItem<'_>>) -> Result<Option<Item>, String> {
        match &entry.loot {
            Loot::Money(currency) if !self.currencies.contains(currency) => {
                let near = suggest(currency.as_str(), self.currencies.iter().map(Currency::as_str));
                Err(format!("config/economy.yml has no currency \"{currency}\"{near}"))
            }
            _ => item.as_ref().map(item::make).transpose(),
        }
    }
}

/// Reads the loot tables of one file during a load.
pub struct Reader<'a> {
    loader: &'a Loader<'a>,
    rules: Arc<Rules>,
    stakes: Stakes,
    targets: Targets,
    target: Option<Target>,
}

impl<'a> Reader<'a> {
    /// `file` is the top of the file, whose `items` are the ones that lines name as `item:<id>`.
    pub fn new(loader: &'a Loader<'a>, file: &Node<'_>) -> Self {
        let currencies = Currencies::read(loader).iter().cloned().collect();
        let items = file.get("items");
        let (lines, named) = (LootReader::new(&items), Named::read_all(loader, &items));
        Self {
            loader,
            rules: Arc::new(Rules { lines, named, currencies }),
            stakes: Stakes::Open,
            targets: Targets::read(loader),
            target: None,
        }
    }

    /// Says whether players can win what is read next, which they can unless this is called.
    pub fn set_stakes(&mut self, stakes: Stakes) {
        self.stakes = stakes;
    }

    /// Reads the name of the server on which the commands that are read next are to run, and returns that server.
    /// With no name, or with `hub`, they run here.
    pub fn read_target(&mut self, node: &Node<'_>) -> Option<Target> {
        let name = node.string().map(|name| name.trim().trim_start_matches('@').to_owned());
        let name = name.filter(|name| !name.is_empty() && !self.is_hub(name));
        self.target =
            name.and_then(|name| self.targets.find(&name).map_err(|why| node.error(why)).ok().cloned());
        self.target.clone()
    }

    /// Reads a command that stands by itself.
    pub fn command(&self, node: &Node<'_>) -> Option<RewardCommand> {
        Some(self.addressed(node, &node.string()?))
    }

    fn addressed(&self, node: &Node<'_>, written: &str) -> RewardCommand {
        let line = command_line::bare(written);
        let line = match (split_target(line), &self.target) {
            (Some((name, rest)), _) if self.is_hub(&name) => rest.to_owned(),
            // One that is to run as the player is refused as it stands.
            (None, Some(target)) if command_line::after_sender(line, "player").is_none() => {
                target.address(line)
            }
            _ => written.to_owned(),
        };
        self.loader.reward_command(node, &line, self.stakes)
    }

    fn is_hub(&self, name: &str) -> bool {
        name.eq_ignore_ascii_case("hub") && self.targets.get(name).is_none()
    }

    /// Reads a list of lines. One that cannot be paid is skipped with a warning.
    pub fn table(&self, node: &Node<'_>) -> Table {
        let mut table = self.rules.read(node, LootLines::Weighted);
        let lines = node.items();
        for entry in &table.lines.entries {
            let Loot::Command(written) = &entry.loot else { continue };
            let is_it = |line: &&Node<'_>| {
                !line.is_map() && line.string().is_some_and(|text| text.ends_with(written))
            };
            let place = lines.iter().find(is_it).unwrap_or(node);
            table.commands.insert(written.clone(), self.addressed(place, written));
        }
        table
    }

    /// As [`table`](Self::table), for items that are always paid, like `DIAMOND 3`.
    pub fn list(&self, node: &Node<'_>) -> Table {
        self.rules.read(node, LootLines::Certain)
    }

    /// A table without lines, for those that code [pushes](Table::push).
    pub fn empty_table(&self) -> Table {
        Table {
            lines: LootTable::default(),
            items: HashMap::new(),
            commands: HashMap::new(),
            rules: self.rules.clone(),
        }
    }

    /// Reads one item that is written as at the start of a line. One that cannot be given is an error.
    pub fn item(&self, node: &Node<'_>) -> Option<Item> {
        let make = |written: String| {
            let spec = written.parse::<ItemSpec>().map_err(|problem| problem.to_string())?;
            let entry = LootEntry::new(Loot::Item(spec), 1, 1, 1.0);
            self.rules.check(&entry)
        };
        make(node.string()?)
            .map_err(|problem| node.error(format!("this item cannot be given: {problem}")))
            .ok()?
    }
}
