//! A table as the rows of a menu.

use keyfall_config::{Row, Values};
use keyfall_core::Stack;
use keyfall_core::loot::{Loot, LootEntry, Percent};

use super::Table;

/// How a plugin draws from a table, which decides the chances that are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reading {
    /// Each line is tested alone, and one is forced if none hits.
    #[default]
    Roll,
    /// Each line is tested alone.
    RollOrNothing,
    /// Exactly one line is picked.
    Pick,
}

impl Table {
    /// A row for each line, drawn with `item_template`, `money_template` or `command_template`. Each has `line`,
    /// `amount`, `weight`, `chance` and `tier`, and the last two kinds have `currency` and `command`.
    pub fn rows(&self, reading: Reading) -> Vec<Row> {
        let chances = match reading {
            Reading::Roll => self.lines.roll_chances(true),
            Reading::RollOrNothing => self.lines.roll_chances(false),
            Reading::Pick => self.lines.pick_chances(),
        };
        let row = |(line, (entry, chance)): (usize, (&LootEntry, f64))| {
            let values = describe(entry).with("line", line).with("chance", format!("{}%", Percent(chance)));
            Row::new(template(&entry.loot), values)
        };
        self.lines.entries.iter().zip(chances).enumerate().map(row).collect()
    }

    /// The item behind one of the [`rows`](Self::rows), for [`Screen::item`](crate::menus::Screen::item).
    pub fn pictured(&self, row: &Values) -> Option<Stack> {
        let entry = self.lines.entries.get(row.index("line")?)?;
        Some(Stack::shown(self.item(entry)?, entry.max))
    }
}

fn template(loot: &Loot) -> &'static str {
    match loot {
        Loot::Item(_) => "item",
        Loot::Command(_) => "command",
        Loot::Money(_) => "money",
    }
}

pub(super) fn describe(entry: &LootEntry) -> Values {
    let LootEntry { min, max, weight, .. } = entry;
    let values = Values::new()
        .with("type", template(&entry.loot))
        .with("amount", if min < max { format!("{min}-{max}") } else { min.to_string() })
        .with("weight", weight.to_string())
        .with("tier", entry.tier.as_deref().unwrap_or_default());
    match &entry.loot {
        Loot::Item(_) => values,
        Loot::Command(command) => values.with("command", command),
        Loot::Money(currency) => values.with("currency", currency.as_str()),
    }
}
