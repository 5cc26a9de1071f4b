//! One reward of `config/rewards.yml`: what it pays, and how players read that.

use keyfall_config::{Node, Styled, Values};
use keyfall_core::{CrateId, Item, Keys, Price};
use keyfall_host::commands::{RewardCommand, Step};
use keyfall_host::loot::{Haul, Reader, Table};
use keyfall_host::money::Currencies;
use keyfall_host::players::Player;
use keyfall_keycrate::{Crate, Crates};
use keyfall_store::{Gift, Transaction};
use valence::prelude::*;

use crate::phrase;

pub(crate) const KEYS_MAX: u32 = 1000;
const PARTS_MAX: usize = 16;

/// What the parts of the file are read with.
pub(crate) struct Source<'a> {
    pub(crate) tables: Reader<'a>,
    pub(crate) currencies: Currencies,
    /// Each crate that has been named, and where. They are checked once every crate is known.
    pub(crate) crates: Vec<(String, keyfall_config::Location)>,
}

impl Source<'_> {
    pub(crate) fn crate_id(&mut self, id: &str, node: &Node<'_>) -> Option<CrateId> {
        self.crates.push((id.trim().to_lowercase(), node.location()));
        id.trim().parse().ok()
    }
}

pub(crate) struct Reward {
    money: Vec<Price>,
    keys: Vec<(CrateId, Keys)>,
    items: Table,
    commands: Vec<RewardCommand>,
    /// The owner's words, in place of a list of what it pays.
    description: Option<Styled>,
}

impl Reward {
    pub(crate) fn read(node: &Node<'_>, source: &mut Source<'_>) -> Self {
        let mut keys = Vec::new();
        for (id, amount) in node.get("keys").entries() {
            let count = amount.integer_in(1..=KEYS_MAX.into());
            keys.extend(source.crate_id(&id, &amount).zip(count.and_then(|count| Keys::new(count as u32))));
        }
        let Source { tables, currencies, .. } = source;
        let reward = Self {
            money: node.get("money").items().iter().filter_map(|it| currencies.read_payout(it)).collect(),
            keys,
            items: tables.list(&node.get("items")),
            commands: node.get("commands").items().iter().filter_map(|it| tables.command(it)).collect(),
            description: node.get("description").template().map(|text| text.render(&Values::new())),
        };
        let items = reward.items.lines().entries.len();
        if items < node.get("items").items().len() {
            node.get("items").error("one of these items cannot be paid; correct it, or remove it");
        }
        match reward.money.len() + reward.keys.len() + items + reward.commands.len() {
            0 => node.error("this reward pays nothing; give it money, keys, items or commands"),
            1..=PARTS_MAX => {}
            _ => node.error(format!("a reward has {PARTS_MAX} amounts, items and commands at most")),
        }
        reward
    }

    /// Adds one payment. The keys of a crate that this server lacks are left out.
    pub(crate) fn add_to(&self, haul: &mut Haul, world: &World) {
        self.money.iter().for_each(|price| haul.add_gift(Gift::Money(price.clone())));
        for (crate_id, amount) in self.keys.iter().filter(|(id, _)| find_crate(world, id.as_str()).is_some())
        {
            haul.add_gift(Gift::Keys { crate_id: crate_id.clone(), amount: *amount });
        }
        for entry in &self.items.lines().entries {
            haul.add(&self.items, entry, entry.amount_of(&mut rand::rng()));
        }
        self.commands.iter().for_each(|command| haul.add_command(command));
    }

    pub(crate) fn pays_keys(&self, id: &CrateId) -> bool {
        let by_command = |command: &RewardCommand| match command.step() {
            Step::Give(Gift::Keys { crate_id, .. } | Gift::KeyItems { crate_id, .. }) => crate_id == *id,
            _ => false,
        };
        self.keys.iter().any(|(paid, _)| paid == id) || self.commands.iter().any(by_command)
    }

    /// What it pays, in the player's language, with `separator` between the parts.
    pub(crate) fn describe(&self, player: Player<'_>, separator: &str) -> Styled {
        if let Some(description) = &self.description {
            return description.clone();
        }
        let world = player.world();
        let part = |key, values| phrase(world, key, values).render_for(player);
        let money = self.money.iter().map(|price| world.resource::<Currencies>().show([price]));
        let keys = self.keys.iter().filter_map(|(id, amount)| {
            let name = find_crate(world, id.as_str())?.name().clone();
            Some(part("part-keys", Values::new().with("amount", amount.get()).with("crate", name)))
        });
        let items = self.items.lines().entries.iter().filter_map(|entry| {
            let Item::Thing(thing) = self.items.item(entry)? else { return None };
            Some(part("part-items", item_values(&thing.material, entry.min.into())))
        });
        let others = self.commands.first().map(|_| part("part-other", Values::new()));
        let mut text = Styled::default();
        for part in money.chain(keys).chain(items).chain(others) {
            text.append(Styled::literal(if text.is_empty() { "" } else { separator }));
            text.append(part);
        }
        text
    }
}

pub(crate) fn item_values(material: &str, amount: i64) -> Values {
    Values::new().with("amount", amount).with("item", material.replace('_', " "))
}

pub(crate) fn find_crate<'w>(world: &'w World, id: &str) -> Option<&'w Crate> {
    world.get_resource::<Crates>()?.get(id).map(AsRef::as_ref)
}

pub(crate) fn paying(transaction: Transaction, haul: &Haul) -> Transaction {
    transaction.give_all(haul.gifts()).run(&haul.commands)
}
