//! What a transaction answers.

use std::time::Duration;

use keyfall_core::{CrateId, Keys, Price, RewardId};
use serde::{Deserialize, Serialize};

use crate::RecordKey;
use crate::error::Result;
use crate::holder::Holder;
use crate::ledger::Asset;
use crate::sql::Sql;

/// A [`Transaction`](crate::Transaction) went ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Applied {
    /// When, in milliseconds since 1970. Its cooldown began then.
    pub at_ms: i64,
}

/// The first requirement that a [`Transaction`](crate::Transaction) did not meet. Nothing changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Refused {
    /// The player has no account.
    UnknownPlayer,
    /// Its ref has been used.
    RefUsed,
    /// The player has done it before, and may only once.
    AlreadyDone {
        /// When, in milliseconds since 1970.
        since_ms: i64,
    },
    /// The cooldown is not over.
    Waiting {
        /// When it began, in milliseconds since 1970.
        since_ms: i64,
        /// What is left of it.
        left: Duration,
    },
    /// There is no such cooldown to end.
    NotWaiting,
    /// The player lacks this, or would after what the transaction has taken before it.
    NotEnough(Funds),
    /// It takes a price, and the player already has this unlock.
    AlreadyOwned(RewardId),
    /// This counter has not reached its number.
    CountTooLow(RecordKey),
    /// This record has changed since the version that was required.
    StaleRecord(RecordKey),
    /// The snapshot disagrees with the stored inventory.
    StaleInventory,
}

/// An amount of a balance.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Funds {
    /// Account keys of a crate.
    Keys(CrateId, Keys),
    /// Money.
    Money(Price),
}

impl Funds {
    pub(super) fn asset(&self) -> Asset<'_> {
        match self {
            Self::Keys(crate_id, keys) => Asset::Keys(crate_id, *keys),
            Self::Money(price) => Asset::Money(&price.currency, price.amount),
        }
    }

    /// The whole balance, in the ledger's units.
    pub(super) fn held(&self, sql: &dyn Sql, account: &Holder) -> Result<i64> {
        Ok(match self {
            Self::Keys(crate_id, _) => account.keys(sql, crate_id)?.get().into(),
            Self::Money(price) => account.money(sql, &price.currency)?.hundredths().cast_signed(),
        })
    }
}
