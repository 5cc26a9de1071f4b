//! A purchase is charged back.

use std::collections::HashSet;

use keyfall_core::{BatchId, CrateId, Currency, Keys, Money, Price};
use serde::{Deserialize, Serialize};

use crate::balance::Amount;
use crate::batches::BatchRow;
use crate::deliveries::Parcel;
use crate::error::Result;
use crate::grants::Grants;
use crate::holder::Holder;
use crate::ledger::{Ledger, Reason};
use crate::request::Apply;
use crate::sql::{Row, Sql, params};
use crate::tx::Tx;
use crate::{Actor, Granted, Ref, Request, StoreError, refs};

/// Takes back what is left of the give that carried a ref. The ref stays used.
///
/// Keys are alike, so what is left is whatever the balance or the batch still has, up to the amount given. So is
/// money. A grant loses the time that this give added and that has yet to run.
#[derive(Clone, Debug)]
pub struct Revoke {
    /// The give's ref.
    pub reference: Ref,
    /// Who asked.
    pub actor: Actor,
}

/// What a [`Revoke`] did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RevokeOutcome {
    /// What was left of the keys is gone.
    Revoked {
        /// The crate that the keys were for.
        crate_id: CrateId,
        /// How many were taken back.
        taken: u64,
        /// How many were no longer there.
        spent: u64,
    },
    /// What was left of the money is gone.
    RevokedMoney {
        /// The currency that it was in.
        currency: Currency,
        /// How much was taken back.
        taken: Money,
        /// How much was no longer there.
        spent: Money,
    },
    /// What this give added to a grant is gone. What other gives added stays.
    RevokedGrant {
        /// The group or node.
        what: Granted,
        /// Whether any of it was left; if not, it had run out or been removed.
        taken: bool,
    },
    /// It was revoked before.
    AlreadyRevoked,
    /// No give carried this ref.
    Unknown,
}

/// One recipient's part of a give of keys.
struct Share {
    /// The account that a held gift has since moved to, or else whoever it was given to.
    holder: Holder,
    keys: Keys,
    batch: Option<BatchId>,
}

impl Request for Revoke {
    type Outcome = RevokeOutcome;
}

impl Apply<RevokeOutcome> for Revoke {
    const KIND: &'static str = "revoke";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<RevokeOutcome> {
        refs::lock(tx, &self.reference)?;
        let reference = self.reference.as_str();
        // Until its name is locked, a login on another server can move a held gift to an account.
        let recipients = "SELECT target FROM ledger WHERE reference = ?1 AND reason = 'give'";
        tx.sql.for_each(recipients, params![reference], &mut |row| tx.lock(row.holder(0)?).map(drop))?;
        let Some(given) = Given::under(tx.sql, reference)? else { return Ok(RevokeOutcome::Unknown) };
        let mark = "UPDATE refs SET revoked_at = ?2 WHERE id = ?1 AND revoked_at IS NULL";
        if tx.sql.execute(mark, params![reference, tx.now])? == 0 {
            return Ok(RevokeOutcome::AlreadyRevoked);
        }

        let ledger = Ledger::new(tx, &self.actor).citing(Some(&self.reference));
        match given {
            Given::Keys(crate_id) => take_all_keys(tx, &ledger, reference, crate_id),
            Given::Money(holder, Price { amount, currency }) => {
                let holder = tx.holder(holder)?;
                let taken = take(tx, &ledger, &holder, &currency, amount)?;
                Ok(RevokeOutcome::RevokedMoney { currency, taken, spent: amount.saturating_sub(taken) })
            }
            Given::Grant(holder, what, entry) => {
                let holder = tx.holder(holder)?;
                let taken = Grants { tx, ledger: &ledger, holder: &holder }.revoke(entry)?;
                Ok(RevokeOutcome::RevokedGrant { what, taken })
            }
        }
    }
}

/// What a ref paid for.
enum Given {
    /// To any number of recipients.
    Keys(CrateId),
    Money(Holder, Price),
    /// With the ledger entry that added it.
    Grant(Holder, Granted, i64),
}

impl Given {
    fn under(sql: &dyn Sql, reference: &str) -> Result<Option<Self>> {
        let query = "SELECT crate_id FROM refs WHERE id = ?1 AND crate_id IS NOT NULL";
        if let Some(crate_id) = sql.one(query, params![reference], |row| row.parse(0))? {
            return Ok(Some(Self::Keys(crate_id)));
        }
        sql.one(
            "SELECT COALESCE((SELECT holder FROM grants WHERE entry = ledger.id),
                             (SELECT uuid FROM inherited WHERE entry = ledger.id), target),
                    kind, amount, scope, subject, id
             FROM ledger WHERE reference = ?1 AND reason = 'give'",
            params![reference],
            |row| {
                Ok(if row.text(1)? == "money" {
                    Self::Money(row.holder(0)?, Price { amount: row.money(2)?, currency: row.parse(3)? })
                } else {
                    Self::Grant(row.holder(0)?, Granted::read(row, 4)?, row.int(5)?)
                })
            },
        )
    }
}

fn take_all_keys(
    tx: &mut Tx<'_>,
    ledger: &Ledger<'_>,
    reference: &str,
    crate_id: CrateId,
) -> Result<RevokeOutcome> {
    let shares = tx.sql.all(
        "SELECT COALESCE((SELECT uuid FROM inherited WHERE entry = ledger.id), target), amount, batch
         FROM ledger WHERE reference = ?1 AND reason = 'give' ORDER BY id",
        params![reference],
        |row| Ok(Share { holder: row.holder(0)?, keys: row.keys(1)?, batch: row.optional(2, Row::parse)? }),
    )?;
    let (mut taken, mut spent) = (0, 0);
    for share in shares {
        let holder = tx.holder(share.holder)?;
        let left = match share.batch {
            Some(batch) => take_key_items(tx, ledger, batch, share.keys.get())?,
            None => take(tx, ledger, &holder, &crate_id, share.keys)?.get(),
        };
        taken += u64::from(left);
        spent += u64::from(share.keys.get() - left);
    }
    Ok(RevokeOutcome::Revoked { crate_id, taken, spent })
}

/// Takes what was given out of a balance, or all that it has, and returns how much that was.
fn take<A: Amount>(
    tx: &Tx<'_>,
    ledger: &Ledger<'_>,
    holder: &Holder,
    scope: &A::Scope,
    given: A,
) -> Result<A> {
    let left = given.min(A::held(tx.sql, holder, scope)?);
    ledger.debit(holder, left.asset(scope), Reason::Revoke).map(|()| left)
}

fn take_key_items(tx: &Tx<'_>, ledger: &Ledger<'_>, batch: BatchId, given: u32) -> Result<u32> {
    let (batch, left) = follow_reissues(tx, batch, given)?;
    tx.lock(batch.recipient.clone())?;
    batch.shrink(tx.sql, ledger, left)?;
    let mut to_remove = left;
    while to_remove > 0
        && let Some(parcel) = Parcel::next_waiting(tx.sql, &batch.recipient, Some(&batch.key()), None)?
    {
        let count = to_remove.min(parcel.count);
        parcel.destroy(tx.sql, ledger, count, Reason::Revoke)?;
        to_remove -= count;
    }
    Ok(left)
}

/// The batch that a gift's keys are counted in now, and how many of them can have got that far unspent.
fn follow_reissues(tx: &Tx<'_>, mut id: BatchId, mut left: u32) -> Result<(BatchRow, u32)> {
    let mut seen = HashSet::new();
    while seen.insert(id)
        && let Some(batch) = BatchRow::find(tx.sql, id)?
    {
        left = left.min(batch.unredeemed());
        match batch.successor {
            Some(successor) => id = successor,
            None => return Ok((batch, left)),
        }
    }
    Err(StoreError::Damaged(format!("batch {id} is missing, or was reissued as itself")))
}
