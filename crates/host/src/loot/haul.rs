//! What a reward comes to, however it was written.

use keyfall_core::loot::{Loot, LootEntry};
use keyfall_core::{Item, Money, Price};
use keyfall_store::{Gift, targets_of};
use valence::prelude::*;

use super::Table;
use crate::commands::{Received, RewardCommand, Step, Target, Targets};
use crate::events::raise;

/// The most of one item in a gift.
const ITEMS_MAX: u32 = 100_000;

/// Gifts and commands for one player. Equal items and currencies are added up.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Haul {
    /// Each item, with up to 100,000 of it.
    pub items: Vec<(Item, u32)>,
    /// The total in each currency.
    pub money: Vec<Price>,
    /// Keys, unlocks, groups and nodes.
    pub others: Vec<Gift>,
    /// Commands for the delivery queue, with `%player%` still in them.
    pub commands: Vec<String>,
    winner: Option<String>,
}

impl Haul {
    /// An empty haul, whose items will have this name in place of `%player%`.
    pub fn won_by(name: &str) -> Self {
        Self { winner: Some(name.to_owned()), ..Self::default() }
    }

    /// Adds `amount` of a line of `table`. A command is added once, whatever the amount, and generated text
    /// is drawn once.
    pub fn add(&mut self, table: &Table, entry: &LootEntry, amount: u32) {
        match &entry.loot {
            _ if amount == 0 => {}
            Loot::Item(_) => table
                .draw_item(entry, self.winner.as_deref())
                .iter()
                .for_each(|item| self.add_item(item, amount)),
            Loot::Money(currency) => {
                self.add_money(Price { amount: amount.into(), currency: currency.clone() })
            }
            Loot::Command(command) => self.add_command(&table.command(command)),
        }
    }

    /// As [`add`](Self::add), for a line whose items or money are paid on another server. An error says why they cannot be.
    pub fn add_on(
        &mut self,
        target: &Target,
        table: &Table,
        entry: &LootEntry,
        amount: u32,
    ) -> Result<(), String> {
        match (&entry.loot, table.item(entry)) {
            _ if amount == 0 => {}
            (Loot::Money(currency), _) => {
                self.commands
                    .push(target.give_money(&Price { amount: amount.into(), currency: currency.clone() })?);
            }
            (_, Some(plain)) => {
                // Generated text may come out too long for RCON, and then the item is paid without it.
                let (plain, drawn) =
                    (target.give_items(plain, amount)?, table.draw_item(entry, self.winner.as_deref()));
                self.commands
                    .extend(drawn.and_then(|item| target.give_items(&item, amount).ok()).unwrap_or(plain));
            }
            _ => self.add(table, entry, amount),
        }
        Ok(())
    }

    /// Adds what a command gives, or else the command itself.
    pub fn add_command(&mut self, command: &RewardCommand) {
        self.add_step(command.step());
    }

    /// Adds a gift or a line for the queue.
    pub fn add_step(&mut self, step: Step) {
        match step {
            Step::Give(gift) => self.add_gift(gift),
            Step::Queue(line) => self.commands.push(line),
        }
    }

    /// Adds a gift of any kind.
    pub fn add_gift(&mut self, gift: Gift) {
        match gift {
            Gift::Item { item, count } => self.add_item(&item, count),
            Gift::Money(price) => self.add_money(price),
            other => self.others.push(other),
        }
    }

    /// Adds items that come from no table.
    pub fn add_item(&mut self, item: &Item, count: u32) {
        match self.items.iter_mut().find(|(held, _)| held == item) {
            Some((_, held)) => *held = held.saturating_add(count).min(ITEMS_MAX),
            None => self.items.push((item.clone(), count.min(ITEMS_MAX))),
        }
    }

    /// Adds all of another haul.
    pub fn merge(&mut self, other: Self) {
        other.items.iter().for_each(|(item, count)| self.add_item(item, *count));
        other.money.into_iter().for_each(|price| self.add_money(price));
        self.others.extend(other.others);
        self.commands.extend(other.commands);
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.money.is_empty() && self.others.is_empty() && self.commands.is_empty()
    }

    /// All but its commands, for a store request.
    pub fn gifts(&self) -> Vec<Gift> {
        let items = self.items.iter().map(|(item, count)| Gift::Item { item: item.clone(), count: *count });
        items.chain(self.money.iter().cloned().map(Gift::Money)).chain(self.others.iter().cloned()).collect()
    }

    /// Tells a player who has been paid of its [other gifts](Self::others) and of what goes to other servers, which
    /// no menu or effect shows.
    pub fn announce(&self, world: &mut World, player: Entity) {
        Targets::tell_of(world, player, &targets_of(&self.commands));
        for gift in &self.others {
            raise(world, &Received { player, gift: gift.clone() });
        }
    }

    fn add_money(&mut self, price: Price) {
        match self.money.iter_mut().find(|held| held.currency == price.currency) {
            Some(held) => held.amount = held.amount.checked_add(price.amount).unwrap_or(Money::MAX),
            None => self.money.push(price),
        }
    }
}
