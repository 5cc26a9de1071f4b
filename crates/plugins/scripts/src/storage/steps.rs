//! The steps that a script can put into a transaction. There is none that runs a command, uses a ref, or names a plugin.

use std::time::Duration;

use keyfall_config::suggest;
use keyfall_core::{CrateId, Currency, Keys, Price};
use keyfall_host::money::Currencies;
use keyfall_host::{items, permissions};
use keyfall_keycrate::{Crate, Crates};
use keyfall_store::{Gift, Granted, RecordKey, Transaction};
use serde::Deserialize;
use valence::prelude::World;

/// Lengths are in milliseconds.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Step {
    Once(String),
    Cooldown(String, u64),
    EndCooldown(String),
    RequireKeys(SomeKeys),
    TakeKeys(SomeKeys),
    GiveKeys(SomeKeys),
    GiveKeyItems(SomeKeys),
    RequireMoney(SomeMoney),
    TakeMoney(SomeMoney),
    GiveMoney(SomeMoney),
    GiveItem(String, i64),
    GiveUnlock(String, String),
    GiveGroup(String, Option<u64>),
    RequireCount(RecordName, i64),
    RequireVersion(RecordName, i64),
    Put(RecordName, String),
    Add(RecordName, i64),
    About(String),
    ResetsWith(String),
}

#[derive(Deserialize)]
pub(crate) struct SomeKeys {
    #[serde(rename = "crate")]
    of: String,
    amount: i64,
}

#[derive(Deserialize)]
pub(crate) struct SomeMoney {
    amount: String,
    currency: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RecordName {
    name: String,
    is_shared: bool,
}

impl Step {
    /// An error is a mistake of the script's, such as a crate that does not exist.
    pub(super) fn add_to(self, to: Transaction, world: &World) -> Result<Transaction, String> {
        Ok(match self {
            Self::Once(name) => to.once(&name),
            Self::Cooldown(name, length) => to.cooldown(&name, Duration::from_millis(length)),
            Self::EndCooldown(name) => to.end_cooldown(&name),
            Self::RequireKeys(keys) => to.require_keys(keys.crate_id(world)?, keys.amount()?),
            Self::TakeKeys(keys) => to.take_keys(keys.crate_id(world)?, keys.amount()?),
            Self::GiveKeys(keys) => to.give_keys(keys.crate_id(world)?, keys.amount()?),
            Self::GiveKeyItems(keys) => {
                to.give(Gift::KeyItems { crate_id: keys.crate_id(world)?, count: keys.amount()?.get() })
            }
            Self::RequireMoney(money) => to.require_money(money.price(world)?),
            Self::TakeMoney(money) => to.take_money(money.price(world)?),
            Self::GiveMoney(money) => to.give(Gift::Money(money.price(world)?)),
            Self::GiveItem(item, count) => to.give(Gift::Item {
                item: items::parse(&item).map_err(|_| format!("{item:?} is no item that can be given"))?,
                count: count.try_into().map_err(|_| format!("{count} is no amount of items"))?,
            }),
            Self::GiveUnlock(of, id) => {
                let of = find_crate(world, &of)?;
                let reward = of.reward(&id.to_lowercase()).filter(|reward| of.is_unlock(&reward.id));
                let reward =
                    reward.ok_or_else(|| format!("the crate \"{}\" has no unlock {id:?}", of.id()))?;
                to.give(Gift::Unlock { crate_id: of.id().clone(), reward: reward.id.clone() })
            }
            Self::GiveGroup(name, length) => {
                let known = || permissions::groups(world).names();
                let group = known().find(|known| known.eq_ignore_ascii_case(&name));
                let group = group.ok_or_else(|| format!("no group {name:?}{}", suggest(&name, known())))?;
                to.give(Gift::Grant {
                    what: Granted::Group(group.into()),
                    duration: length.map(Duration::from_millis),
                })
            }
            Self::RequireCount(record, at_least) => to.require_count(record, at_least),
            Self::RequireVersion(record, version) => to.require_version(record, version),
            Self::Put(record, value) => to.put(record, value),
            Self::Add(record, change) => to.add(record, change),
            Self::About(note) => to.about(&note),
            Self::ResetsWith(of) => to.resets_with(find_crate(world, &of)?.id().clone()),
        })
    }
}

fn find_crate<'w>(world: &'w World, id: &str) -> Result<&'w Crate, String> {
    let crates = world.resource::<Crates>();
    let known = crates.iter().map(|of| of.id().as_str());
    crates.get(id).map(AsRef::as_ref).ok_or_else(|| format!("no crate {id:?}{}", suggest(id, known)))
}

impl SomeKeys {
    fn crate_id(&self, world: &World) -> Result<CrateId, String> {
        Ok(find_crate(world, &self.of)?.id().clone())
    }

    fn amount(&self) -> Result<Keys, String> {
        let keys = self.amount.try_into().ok().and_then(Keys::new);
        keys.ok_or_else(|| format!("{} is no amount of keys", self.amount))
    }
}

impl SomeMoney {
    fn price(self, world: &World) -> Result<Price, String> {
        let amount =
            self.amount.parse().map_err(|error| format!("{} is no amount of money: {error}", self.amount))?;
        let Some(id) = self.currency else { return Ok(Price { amount, currency: Currency::default() }) };
        let known = || world.resource::<Currencies>().iter();
        match known().find(|known| known.as_str().eq_ignore_ascii_case(&id)) {
            Some(currency) => Ok(Price { amount, currency: currency.clone() }),
            None => Err(format!("no currency {id:?}{}", suggest(&id, known().map(Currency::as_str)))),
        }
    }
}

impl From<RecordName> for RecordKey {
    fn from(RecordName { name, is_shared }: RecordName) -> Self {
        if is_shared { Self::shared(&name) } else { name.as_str().into() }
    }
}
