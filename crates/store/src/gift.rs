//! The things that can be given, alone or several at once.

use std::time::Duration;

use keyfall_core::{CrateId, Item, Keys, Money, Price, RewardId, Thing};
use serde::{Deserialize, Serialize};

use crate::balance::Amount;
use crate::batches::BatchRow;
use crate::deliveries::{Parcel, State};
use crate::error::{Result, within};
use crate::grants::{GRANTS_MAX, Grants};
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::tx::Tx;
use crate::{Granted, StoreError, time};

const ITEMS_MAX: u32 = 100_000;

/// One thing that a [`Give`](crate::Give), a vote, a crate or a [`Transaction`](crate::Transaction) pays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Gift {
    /// Account keys.
    Keys {
        /// For which crate.
        crate_id: CrateId,
        /// How many, at least 1.
        amount: Keys,
    },
    /// Key items, which are issued in the player's live batch and queued.
    KeyItems {
        /// For which crate.
        crate_id: CrateId,
        /// How many, from 1 to 100,000.
        count: u32,
    },
    /// Other items, which are queued.
    Item {
        /// What to give, which must be an [`Item::Thing`].
        item: Item,
        /// How many, from 1 to 100,000.
        count: u32,
    },
    /// An unlock. It does nothing for a player who has it.
    Unlock {
        /// In which crate.
        crate_id: CrateId,
        /// Which reward.
        reward: RewardId,
    },
    /// A group or a node. More time extends one that is running, and a permanent one stays permanent.
    /// `x` and `-x` replace each other.
    Grant {
        /// Which.
        what: Granted,
        /// For how long, up to 100 years; `None` for ever. Before the first login, no time runs.
        duration: Option<Duration>,
    },
    /// Money, more than none.
    Money(Price),
}

impl Gift {
    /// Refuses a gift that nobody could be given.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), StoreError> {
        match self {
            Self::Keys { amount, .. } => amount.check_gift(),
            Self::Money(price) => price.amount.check_gift(),
            Self::KeyItems { count, .. } => within("keys to give", *count, 1..=ITEMS_MAX),
            Self::Item { item, count } => check_items(item, *count).map(drop),
            Self::Unlock { .. } => Ok(()),
            Self::Grant { what, duration } => {
                what.checked().and(duration.map(time::term).transpose()).map(drop)
            }
        }
    }
}

/// What became of one gift.
#[derive(PartialEq, Eq)]
pub(crate) enum Gave {
    New,
    AlreadyOwned,
    /// It would pass this limit, so nothing changed.
    NoRoom(String),
}

/// Hands gifts to one holder, for one reason.
pub(crate) struct Giver<'a> {
    pub(crate) tx: &'a Tx<'a>,
    pub(crate) ledger: &'a Ledger<'a>,
    pub(crate) holder: &'a Holder,
    pub(crate) reason: Reason<'a>,
}

impl Giver<'_> {
    /// Says whether the gift changed anything. One that is out of range or does not fit is an error.
    pub(crate) fn give(&self, gift: &Gift) -> Result<bool> {
        match self.try_give(gift)? {
            Gave::NoRoom(limit) => {
                let name = self.holder.display_name(self.tx.sql)?;
                Err(StoreError::Invalid(format!("{name} would have more than {limit}")))
            }
            gave => Ok(gave == Gave::New),
        }
    }

    /// Gives each, and counts those that changed anything. Each of them has one entry under this reason.
    pub(crate) fn give_all(&self, gifts: &[Gift]) -> Result<u32> {
        gifts.iter().map(|gift| self.give(gift).map(u32::from)).sum()
    }

    pub(crate) fn try_give(&self, gift: &Gift) -> Result<Gave> {
        let Self { tx, ledger, holder, reason } = *self;
        gift.check()?;
        match gift {
            Gift::Keys { crate_id, amount } => return self.top_up::<Keys>(crate_id, *amount),
            Gift::Money(Price { amount, currency }) => return self.top_up::<Money>(currency, *amount),
            Gift::KeyItems { crate_id, count } => {
                BatchRow::live(tx, crate_id, holder)?.issue(tx, ledger, *count, reason)?;
            }
            Gift::Item { item, count } => {
                Parcel::queue(tx, holder, State::Waiting, item, *count)?;
                ledger.credit(holder, Asset::items(item, *count), reason)?;
            }
            Gift::Unlock { crate_id, reward } => {
                if holder.has_unlocked(tx.sql, crate_id, reward)? {
                    return Ok(Gave::AlreadyOwned);
                }
                ledger.credit(holder, Asset::Unlock(crate_id, reward), reason)?;
            }
            Gift::Grant { what, duration } => {
                let term = duration.map(time::millis);
                if !Grants::of(tx, ledger, holder)?.add(&what.checked()?, term, reason)? {
                    return Ok(Gave::NoRoom(format!("{GRANTS_MAX} groups and nodes")));
                }
            }
        }
        Ok(Gave::New)
    }

    fn top_up<A: Amount>(&self, scope: &A::Scope, amount: A) -> Result<Gave> {
        if A::held(self.tx.sql, self.holder, scope)?.checked_add(amount).is_none() {
            return Ok(Gave::NoRoom(A::MAX.describe(scope)));
        }
        self.ledger.credit(self.holder, amount.asset(scope), self.reason)?;
        Ok(Gave::New)
    }
}

/// Checks items that are about to be created outside any batch, and returns what they are.
pub(crate) fn check_items(item: &Item, count: u32) -> Result<&Thing> {
    let Item::Thing(thing) = item else {
        return Err(StoreError::Invalid("a key item can only be issued in a batch".into()));
    };
    within("items to give", count, 1..=ITEMS_MAX)?;
    within("bytes of data on an item", thing.data.len(), 0..=Thing::DATA_MAX)?;
    Ok(thing)
}
