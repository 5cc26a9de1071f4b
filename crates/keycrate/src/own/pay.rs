//! What the rewards of an owner's crate pay.

use std::collections::HashMap;

use keyfall_config::Node;
use keyfall_core::loot::LootEntry;
use keyfall_core::{CrateId, Item, Keys, RewardId, SeededRng};
use keyfall_host::loot::{Haul, Reader, Table};
use keyfall_host::money::Currencies;
use keyfall_store::{Bundle, Bundles, Gift};

use crate::settings::KEYS_AT_ONCE_MAX;

const PARTS_MAX: usize = 64;
const COMMAND_CHARS_MAX: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct Pays(pub(super) HashMap<RewardId, Pay>);

#[derive(Debug)]
pub(super) struct Pay {
    items: Table,
    loot: Table,
    /// Whether one line of `loot` is picked, and not each one rolled.
    picks: bool,
    /// Money and keys.
    gifts: Vec<Gift>,
    unlocks: Vec<(CrateId, RewardId)>,
    commands: Vec<String>,
}

impl Pay {
    pub(super) fn read(entry: &Node<'_>, reader: &Reader<'_>, currencies: &Currencies) -> Self {
        let money = entry.get("money").items().into_iter().filter_map(|node| currencies.read_price(&node));
        let keys = amounts(&entry.get("keys"))
            .into_iter()
            .filter_map(|(crate_id, amount)| Some(Gift::Keys { crate_id, amount: Keys::new(amount)? }));
        let key_items = amounts(&entry.get("key-items"))
            .into_iter()
            .map(|(crate_id, count)| Gift::KeyItems { crate_id, count });
        let unlocks = entry.get("unlocks").entries().into_iter().flat_map(|(id, list)| {
            list.items()
                .into_iter()
                .filter_map(move |node| Some((id.trim().parse().ok()?, node.string()?.trim().parse().ok()?)))
        });
        let pay = Self {
            items: reader.list(&entry.get("items")),
            loot: reader.table(&entry.get("loot")),
            picks: entry.get("loot-mode").choice(&[("roll", false), ("pick", true)]).unwrap_or_default(),
            gifts: money.map(Gift::Money).chain(keys).chain(key_items).collect(),
            unlocks: unlocks.collect(),
            commands: entry.get("commands").items().iter().filter_map(|node| command(node, reader)).collect(),
        };
        if pay.gifts.len() + pay.unlocks.len() + pay.commands.len() > PARTS_MAX {
            entry.error(format!(
                "a reward has {PARTS_MAX} amounts of money, keys, unlocks and commands at most"
            ));
        }
        pay
    }

    pub(super) fn is_empty(&self) -> bool {
        self.unlocks.is_empty() && !self.has_goods()
    }

    pub(super) fn first_item(&self) -> Option<&Item> {
        self.items.lines().entries.iter().find_map(|entry| self.items.item(entry))
    }

    /// Each line of the loot, with the chance that one win pays it.
    pub(super) fn loot_chances(&self) -> Vec<(&LootEntry, f64)> {
        let lines = self.loot.lines();
        lines
            .entries
            .iter()
            .zip(if self.picks { lines.pick_chances() } else { lines.roll_chances(true) })
            .collect()
    }

    fn has_goods(&self) -> bool {
        let has_lines = [&self.items, &self.loot].iter().any(|table| !table.lines().entries.is_empty());
        has_lines || !self.gifts.is_empty() || !self.commands.is_empty()
    }

    fn draw(&self, rng: &mut SeededRng) -> Bundle {
        let lines = self.loot.lines();
        let drawn =
            if self.picks { Vec::from_iter(lines.pick_entry(rng)) } else { lines.roll_entries(true, rng) };
        let certain = self.items.lines().entries.iter().map(|entry| (&self.items, entry));
        let mut haul = Haul::default();
        for (table, entry) in certain.chain(drawn.into_iter().map(|entry| (&self.loot, entry))) {
            haul.add(table, entry, entry.amount_of(rng));
        }
        let unlocks =
            self.unlocks.iter().cloned().map(|(crate_id, reward)| Gift::Unlock { crate_id, reward });
        Bundle {
            gifts: haul.gifts().into_iter().chain(self.gifts.iter().cloned()).chain(unlocks).collect(),
            commands: self.commands.iter().cloned().chain(haul.commands).collect(),
        }
    }
}

/// Reads `<crate>: <amount>` lines. The ids are checked once every crate is known.
fn amounts(node: &Node<'_>) -> Vec<(CrateId, u32)> {
    let read = |(id, amount): (String, Node<'_>)| {
        if !amount.exists() {
            amount.error(format!("say how many, like {id}: 1"));
        }
        Some((id.trim().parse().ok()?, amount.integer_in(1..=KEYS_AT_ONCE_MAX.into())? as u32))
    };
    node.entries().into_iter().filter_map(read).collect()
}

fn command(node: &Node<'_>, reader: &Reader<'_>) -> Option<String> {
    let line = node.string()?.trim().trim_start_matches('/').to_owned();
    if !(1..=COMMAND_CHARS_MAX).contains(&line.chars().count()) || line.contains(char::is_control) {
        node.error(format!("a command is one line of 1 to {COMMAND_CHARS_MAX} characters"));
    }
    reader.check_target(node, &line);
    Some(line)
}

impl Pays {
    /// How many keys of a crate, on the account or in the hand, a reward pays.
    pub(super) fn keys_for(&self, reward: &RewardId, of: &CrateId) -> u32 {
        let count = |gift: &Gift| match gift {
            Gift::Keys { crate_id, amount } if crate_id == of => amount.get(),
            Gift::KeyItems { crate_id, count } if crate_id == of => *count,
            _ => 0,
        };
        self.0.get(reward).iter().flat_map(|pay| &pay.gifts).map(count).fold(0, u32::saturating_add)
    }
}

impl Bundles for Pays {
    fn draw(&self, reward: &RewardId, rng: &mut SeededRng) -> Bundle {
        self.0.get(reward).map(|pay| pay.draw(rng)).unwrap_or_default()
    }

    fn only_unlocks(&self, reward: &RewardId) -> &[(CrateId, RewardId)] {
        self.0.get(reward).filter(|pay| !pay.has_goods()).map_or(&[], |pay| &pay.unlocks)
    }
}
