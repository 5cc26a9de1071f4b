//! One line of a loot table.

use rand::{Rng, RngExt};

use super::ItemSpec;
use crate::Currency;

/// What a line pays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Loot {
    /// Items.
    Item(ItemSpec),
    /// A console command, without its slash. It runs once, whatever the amount.
    Command(String),
    /// Whole units of money.
    Money(Currency),
}

/// The kinds of [`Loot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LootType {
    /// Items.
    Item,
    /// A console command.
    Command,
    /// Money.
    Economy,
}

impl LootType {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Item, Self::Command, Self::Economy];
}

impl Loot {
    /// Which kind it is.
    pub fn kind(&self) -> LootType {
        match self {
            Self::Item(_) => LootType::Item,
            Self::Command(_) => LootType::Command,
            Self::Money(_) => LootType::Economy,
        }
    }
}

/// One line of a [`LootTable`](super::LootTable). It parses from a config line, and displays as one.
#[derive(Clone, Debug, PartialEq)]
pub struct LootEntry {
    /// What stored JSON calls this line. A config line has no id.
    pub id: Option<String>,
    /// What it pays.
    pub loot: Loot,
    /// The least that it pays.
    pub min: u32,
    /// The most that it pays.
    pub max: u32,
    /// A percentage when the table is rolled, and a share of the total when one line is picked.
    pub weight: f64,
    /// A label for the owner, which changes no odds.
    pub tier: Option<String>,
}

impl LootEntry {
    /// A line without an id or a tier.
    pub fn new(loot: Loot, min: u32, max: u32, weight: f64) -> Self {
        Self { id: None, loot, min, max, weight, tier: None }
    }

    /// Draws how much the line pays: any of `min..=max` alike, and never less than 1.
    pub fn amount_of(&self, rng: &mut impl Rng) -> u32 {
        let amount = if self.min < self.max { rng.random_range(self.min..=self.max) } else { self.min };
        amount.max(1)
    }

    pub(super) fn draw_item(&self, rng: &mut impl Rng) -> Option<(&ItemSpec, u32)> {
        let Loot::Item(item) = &self.loot else { return None };
        Some((item, self.amount_of(rng)))
    }
}
