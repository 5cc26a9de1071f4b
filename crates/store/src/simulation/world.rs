//! Everything that the players have, as the model counts it and as the tables hold it.

use std::collections::BTreeMap;

use keyfall_core::{CrateId, Currency, Inventory, Item, RewardId};
use uuid::Uuid;

use super::host::PLAYERS;
use crate::sql::{Row, Sql};
use crate::{DeliveryId, Offer};

/// Who has the shared records, in the place of a player.
pub(super) const SERVER: usize = PLAYERS;

/// Something a player can have. Items count whether they are held or awaited.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Good {
    Keys(CrateId),
    Unlock(CrateId, RewardId),
    KeyItems(CrateId),
    Thing(Item),
    /// In hundredths.
    Money(Currency),
    /// The milliseconds of a group that have been paid for, whether or not they have run.
    Rank(String),
    /// Those in one state.
    Commands(String),
    /// A cooldown that was started, and has not been ended since.
    Wait(String),
    /// The changes to a record.
    Version(String),
    /// The value of a record that is a counter.
    Count(String),
    /// One that waits for an answer.
    Offer {
        id: String,
        rewards: Vec<RewardId>,
        rerolls: u32,
    },
}

impl From<&Offer> for Good {
    fn from(offer: &Offer) -> Self {
        Self::Offer { id: offer.id.clone(), rewards: offer.rewards.clone(), rerolls: offer.rerolls }
    }
}

impl From<&Item> for Good {
    fn from(item: &Item) -> Self {
        match item {
            Item::Key { crate_id, .. } => Self::KeyItems(crate_id.clone()),
            Item::Thing(_) => Self::Thing(item.clone()),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct World {
    goods: BTreeMap<(usize, Good), i64>,
    /// Who dropped what, and how many.
    pub(super) ground: BTreeMap<DeliveryId, (usize, Item, u32)>,
    pub(super) stowed: [Vec<Item>; PLAYERS],
}

impl World {
    pub(super) fn count(&self, player: usize, good: Good) -> i64 {
        self.goods.get(&(player, good)).copied().unwrap_or(0)
    }

    pub(super) fn add(&mut self, player: usize, good: impl Into<Good>, change: impl Into<i64>) {
        let good = good.into();
        match self.count(player, good.clone()) + change.into() {
            0 => self.goods.remove(&(player, good)),
            count => self.goods.insert((player, good), count),
        };
    }

    pub(super) fn add_all(&mut self, player: usize, inventory: &Inventory, sign: i64) {
        inventory.totals().iter().for_each(|(item, &count)| self.add(player, item, sign * i64::from(count)));
    }

    pub(super) fn give_back(&mut self, id: DeliveryId) -> bool {
        self.ground.remove(&id).map(|(owner, item, count)| self.add(owner, &item, count)).is_some()
    }

    pub(super) fn move_command(&mut self, player: usize, from: &str, to: &str) {
        self.add(player, Good::Commands(from.into()), -1);
        self.add(player, Good::Commands(to.into()), 1);
    }

    /// Reads the tables directly, so that a fault in the store's own reading cannot hide one in its writing.
    pub(super) fn read(database: &dyn Sql, stored: &mut [Inventory]) -> Self {
        let mut found = World::default();
        each_row(database, "SELECT holder, scope, amount FROM balances WHERE kind = 'key'", |player, row| {
            found.add(player, Good::Keys(text(row, 1).parse().unwrap()), row.int(2).unwrap());
        });
        each_row(database, "SELECT holder, crate_id, reward FROM unlocks", |player, row| {
            found.add(player, Good::Unlock(text(row, 1).parse().unwrap(), text(row, 2).parse().unwrap()), 1);
        });
        each_row(database, "SELECT uuid, contents FROM inventories", |player, row| {
            stored[player] = serde_json::from_str(text(row, 1)).unwrap();
            found.add_all(player, &stored[player], 1);
        });
        each_row(
            database,
            "SELECT holder, CAST(id AS TEXT), state, payload, amount FROM deliveries WHERE kind = 'item'",
            |player, row| {
                let (item, count): (Item, u32) =
                    (serde_json::from_str(text(row, 3)).unwrap(), row.count(4).unwrap());
                if text(row, 2) == "ground" {
                    found.ground.insert(text(row, 1).parse().unwrap(), (player, item, count));
                } else {
                    found.add(player, &item, count);
                }
            },
        );
        each_row(
            database,
            "SELECT holder, scope, amount FROM balances WHERE kind = 'money'",
            |player, row| {
                found.add(player, Good::Money(text(row, 1).parse().unwrap()), row.int(2).unwrap());
            },
        );
        each_row(database, "SELECT holder, state FROM deliveries WHERE kind = 'command'", |player, row| {
            found.add(player, Good::Commands(text(row, 1).to_owned()), 1);
        });
        each_row(database, "SELECT holder, subject, ends_at - starts_at FROM grants", |player, row| {
            found.add(player, Good::Rank(text(row, 1).to_owned()), row.int(2).unwrap());
        });
        each_row(database, "SELECT uuid, id, rewards, rerolls FROM offers", |player, row| {
            let (id, rewards) = (text(row, 1).to_owned(), serde_json::from_str(text(row, 2)).unwrap());
            found.add(player, Good::Offer { id, rewards, rerolls: row.count(3).unwrap() }, 1);
        });
        let waits = "SELECT uuid, name, ended FROM cooldowns AS last
                     WHERE ordinal = (SELECT MAX(ordinal) FROM cooldowns WHERE uuid = last.uuid AND name = last.name)";
        each_row(database, waits, |player, row| {
            found.add(player, Good::Wait(text(row, 1).to_owned()), row.int(2).unwrap() == 0);
        });
        each_row(database, "SELECT holder, name, version, value, items FROM records", |owner, row| {
            found.add(owner, Good::Version(text(row, 1).to_owned()), row.int(2).unwrap());
            found.add(owner, Good::Count(text(row, 1).to_owned()), text(row, 3).parse().unwrap_or(0));
            for item in serde_json::from_str::<Vec<Item>>(text(row, 4)).unwrap() {
                found.stowed[owner].push(item);
            }
        });
        found
    }
}

/// Visits the rows of a query whose first column is a holder.
pub(super) fn each_row(database: &dyn Sql, query: &'static str, mut visit: impl FnMut(usize, &Row<'_>)) {
    let mut visit = |row: &Row<'_>| {
        row.text(0).map(|holder| visit(holder.parse().map_or_else(|_| named(holder), index), row))
    };
    database.for_each(query, &[], &mut visit).unwrap();
}

pub(super) fn text<'a>(row: &'a Row<'_>, column: usize) -> &'a str {
    row.text(column).unwrap()
}

pub(super) fn index(uuid: Uuid) -> usize {
    uuid.as_u128() as usize
}

pub(super) fn named(name: &str) -> usize {
    if name.starts_with("plugin:") {
        return SERVER;
    }
    name.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().unwrap()
}
