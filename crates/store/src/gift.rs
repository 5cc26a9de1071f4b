//! The things that can be given, alone or several at once.

use std::time::Duration;

use keyfall_core::{CrateId, Item, Keys, Money, Price, RewardId, Thing};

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

/// One thing that a [`Vote`](crate::Vote), a chest or a mine pays.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// A group or a node, as [`GrantChange::Add`](crate::GrantChange::Add) gives it.
    Grant {
        /// Which.
        what: Granted,
        /// For how long; `None` for ever.
        duration: Option<Duration>,
    },
    /// Money, more than none.
    Money(Price),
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
        let Self { tx, ledger, holder, reason } = *self;
        match gift {
            Gift::Keys { crate_id, amount } => self.top_up::<Keys>(crate_id, *amount)?,
            Gift::Money(Price { amount, currency }) => self.top_up::<Money>(currency, *amount)?,
            Gift::KeyItems { crate_id, count } => {
                within("keys to give", *count, 1..=ITEMS_MAX)?;
                BatchRow::live(tx, crate_id, holder)?.issue(tx, ledger, *count, reason)?;
            }
            Gift::Item { item, count } => {
                check_items(item, *count)?;
                Parcel::queue(tx, holder, State::Waiting, item, *count)?;
                ledger.credit(holder, Asset::items(item, *count), reason)?;
            }
            Gift::Unlock { crate_id, reward } => {
                if holder.has_unlocked(tx.sql, crate_id, reward)? {
                    return Ok(false);
                }
                ledger.credit(holder, Asset::Unlock(crate_id, reward), reason)?;
            }
            Gift::Grant { what, duration } => {
                let term = duration.map(time::term).transpose()?;
                if (Grants { tx, ledger, holder }).add(&what.checked()?, term, reason)?.is_none() {
                    return self.refuse(&format!("{GRANTS_MAX} groups and nodes"));
                }
            }
        }
        Ok(true)
    }

    fn top_up<A: Amount>(&self, scope: &A::Scope, amount: A) -> Result<()> {
        amount.check_gift()?;
        if A::held(self.tx.sql, self.holder, scope)?.checked_add(amount).is_none() {
            return self.refuse(&A::MAX.describe(scope));
        }
        self.ledger.credit(self.holder, amount.asset(scope), self.reason)
    }

    fn refuse<T>(&self, limit: &str) -> Result<T> {
        let name = self.holder.display_name(self.tx.sql)?;
        Err(StoreError::Invalid(format!("{name} would have more than {limit}")))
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
