//! What the rewards of an owner's crate pay.

use std::collections::HashMap;
use std::sync::OnceLock;

use keyfall_config::Node;
use keyfall_core::loot::{Loot, LootEntry};
use keyfall_core::{Award, CrateId, Item, Keys, RewardId, SeededRng, command_line};
use keyfall_host::commands::{RewardCommand, Step, Target};
use keyfall_host::loot::{Haul, Reader, Table};
use keyfall_host::money::Currencies;
use keyfall_store::{Awards, Bundle, Gift, split_target};

use crate::settings::KEYS_AT_ONCE_MAX;

const PARTS_MAX: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Pays(pub(super) HashMap<RewardId, Pay>);

#[derive(Debug)]
pub(super) struct Pay {
    items: Table,
    pub(super) loot: Table,
    /// Whether one line of `loot` is picked, and not each one rolled.
    picks: bool,
    /// Where its items and money are paid, if not on the hub.
    pub(super) target: Option<Target>,
    /// Money, keys and unlocks.
    fixed: Vec<Step>,
    commands: Vec<RewardCommand>,
    /// Known only once the commands have been planned.
    only_unlocks: OnceLock<Vec<(CrateId, RewardId)>>,
}

/// A ref makes a command apply once, and a second win would cost a key and pay nothing.
fn has_ref(command: &str) -> bool {
    command_line::own_ref(command).is_some() && split_target(command_line::bare(command)).is_none()
}

impl Pay {
    pub(super) fn read(
        entry: &Node<'_>,
        reader: &Reader<'_>,
        currencies: &Currencies,
        target: Option<Target>,
    ) -> Self {
        let money = entry.get("money").items().into_iter().filter_map(|node| {
            let price = currencies.read_payout(&node)?;
            match &target {
                Some(target) => {
                    target.give_money(&price).map(Step::Queue).map_err(|why| node.error(why)).ok()
                }
                None => Some(Step::Give(Gift::Money(price))),
            }
        });
        let keys = amounts(&entry.get("keys"))
            .into_iter()
            .filter_map(|(crate_id, amount)| Some(Gift::Keys { crate_id, amount: Keys::new(amount)? }));
        let key_items = amounts(&entry.get("key-items"))
            .into_iter()
            .map(|(crate_id, count)| Gift::KeyItems { crate_id, count });
        let unlocks = entry.get("unlocks").entries().into_iter().flat_map(|(id, list)| {
            list.items().into_iter().filter_map(move |node| {
                Some(Gift::Unlock {
                    crate_id: id.trim().parse().ok()?,
                    reward: node.string()?.trim().parse().ok()?,
                })
            })
        });
        let pay = Self {
            items: reader.list(&entry.get("items")),
            loot: reader.table(&entry.get("loot")),
            picks: entry.get("loot-mode").choice(&[("roll", false), ("pick", true)]).unwrap_or_default(),
            fixed: money.chain(keys.chain(key_items).chain(unlocks).map(Step::Give)).collect(),
            only_unlocks: OnceLock::new(),
            commands: entry.get("commands").items().iter().filter_map(|node| reader.command(node)).collect(),
            target,
        };
        pay.check_target(entry);
        let in_loot = pay.loot.lines().entries.iter().filter_map(|it| match &it.loot {
            Loot::Command(line) => Some(pay.loot.command(line)),
            _ => None,
        });
        if in_loot.chain(pay.commands.iter().cloned()).any(|command| has_ref(command.written())) {
            entry.error("with a ref in its command, a second win would pay nothing; remove the ref");
        }
        if !entry.get("loot").exists() {
            entry.get("loot-mode").skip("needs \"loot\" beside it");
        }
        if pay.fixed.len() + pay.commands.len() > PARTS_MAX {
            entry.error(format!(
                "a reward has {PARTS_MAX} amounts of money, keys, unlocks and commands at most"
            ));
        }
        pay
    }

    /// Reports each item and each amount of money that its target could not be sent.
    fn check_target(&self, entry: &Node<'_>) {
        let Some(target) = &self.target else { return };
        for (key, table) in [("items", &self.items), ("loot", &self.loot)] {
            for line in &table.lines().entries {
                if let Err(why) = Haul::default().add_on(target, table, line, 1) {
                    entry.get(key).error(format!("{} cannot be paid: {why}", super::catalogue::name(line)));
                }
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.has_lines() && self.fixed.is_empty() && self.commands.is_empty()
    }

    pub(super) fn first_item(&self) -> Option<(&Item, u32)> {
        self.items.lines().entries.iter().find_map(|entry| Some((self.items.item(entry)?, entry.min)))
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

    fn has_lines(&self) -> bool {
        [&self.items, &self.loot].iter().any(|table| !table.lines().entries.is_empty())
    }

    /// What every win pays besides its items and loot. Commands that give count as what they give.
    pub(super) fn steps(&self) -> impl Iterator<Item = Step> {
        self.fixed.iter().cloned().chain(self.commands.iter().map(RewardCommand::step))
    }

    fn only_unlocks(&self) -> &[(CrateId, RewardId)] {
        if !self.commands.iter().all(RewardCommand::is_planned) {
            return &[];
        }
        self.only_unlocks.get_or_init(|| {
            let unlock = |step| match step {
                Step::Give(Gift::Unlock { crate_id, reward }) if !self.has_lines() => {
                    Some((crate_id, reward))
                }
                _ => None,
            };
            self.steps().map(unlock).collect::<Option<_>>().unwrap_or_default()
        })
    }

    fn draw(&self, winner: &str, rng: &mut SeededRng) -> Bundle {
        let lines = self.loot.lines();
        let drawn =
            if self.picks { Vec::from_iter(lines.pick_entry(rng)) } else { lines.roll_entries(true, rng) };
        let certain = self.items.lines().entries.iter().map(|entry| (&self.items, entry));
        let mut haul = Haul::won_by(winner);
        self.commands.iter().for_each(|command| haul.add_command(command));
        for (table, entry) in certain.chain(drawn.into_iter().map(|entry| (&self.loot, entry))) {
            let amount = entry.amount_of(rng);
            // A line that its target cannot take would not have loaded.
            if self.target.as_ref().is_none_or(|target| haul.add_on(target, table, entry, amount).is_err()) {
                haul.add(table, entry, amount);
            }
        }
        self.fixed.iter().for_each(|step| haul.add_step(step.clone()));
        Bundle { gifts: haul.gifts(), commands: haul.commands }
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

impl Awards for Pays {
    fn draw(&self, reward: &RewardId, winner: &str, rng: &mut SeededRng) -> Bundle {
        self.0.get(reward).map(|pay| pay.draw(winner, rng)).unwrap_or_default()
    }

    fn award(&self, reward: &RewardId) -> Award<'_> {
        Award::Bundle { only_unlocks: self.0.get(reward).map_or(&[], Pay::only_unlocks) }
    }
}
