//! A purchase is charged back.

use std::collections::HashSet;

use keyfall_core::{BatchId, CrateId, Keys};
use serde::{Deserialize, Serialize};

use crate::batches::BatchRow;
use crate::deliveries::Parcel;
use crate::error::Result;
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::sql::{Row, params};
use crate::tx::Tx;
use crate::{Actor, Ref, Request, StoreError, refs};

/// Takes back what is left of the give that carried a ref. The ref stays used.
///
/// Keys are alike, so what is left is whatever the balance or the batch still has, up to the amount given.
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
    /// What was left is gone.
    Revoked {
        /// The crate that the keys were for.
        crate_id: CrateId,
        /// How many were taken back.
        taken: u64,
        /// How many were no longer there.
        spent: u64,
    },
    /// It was revoked before.
    AlreadyRevoked,
    /// No give carried this ref.
    Unknown,
}

/// One recipient's part of a give.
struct Gift {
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
        let query = "SELECT crate_id FROM refs WHERE id = ?1 AND crate_id IS NOT NULL";
        let Some(crate_id) = tx.sql.one(query, params![reference], |row| row.parse(0))? else {
            return Ok(RevokeOutcome::Unknown);
        };
        let mark = "UPDATE refs SET revoked_at = ?2 WHERE id = ?1 AND revoked_at IS NULL";
        if tx.sql.execute(mark, params![reference, tx.now])? == 0 {
            return Ok(RevokeOutcome::AlreadyRevoked);
        }

        let gifts = tx.sql.all(
            "SELECT COALESCE((SELECT uuid FROM inherited WHERE entry = ledger.id), target), amount, batch
             FROM ledger WHERE reference = ?1 AND reason = 'give' ORDER BY id",
            params![reference],
            |row| {
                Ok(Gift { holder: row.holder(0)?, keys: row.keys(1)?, batch: row.optional(2, Row::parse)? })
            },
        )?;
        let ledger = Ledger::new(tx, &self.actor).citing(Some(&self.reference));
        let (mut taken, mut spent) = (0, 0);
        for gift in gifts {
            let holder = tx.holder(gift.holder)?;
            let left = match gift.batch {
                Some(batch) => take_key_items(tx, &ledger, batch, gift.keys.get())?,
                None => take_keys(tx, &ledger, &holder, &crate_id, gift.keys)?,
            };
            taken += u64::from(left);
            spent += u64::from(gift.keys.get() - left);
        }
        Ok(RevokeOutcome::Revoked { crate_id, taken, spent })
    }
}

fn take_keys(
    tx: &Tx<'_>,
    ledger: &Ledger<'_>,
    holder: &Holder,
    crate_id: &CrateId,
    given: Keys,
) -> Result<u32> {
    let left = given.min(holder.keys(tx.sql, crate_id)?);
    ledger.debit(holder, Asset::Keys(crate_id, left), Reason::Revoke)?;
    Ok(left.get())
}

fn take_key_items(tx: &Tx<'_>, ledger: &Ledger<'_>, batch: BatchId, given: u32) -> Result<u32> {
    let (batch, left) = follow_reissues(tx, batch, given)?;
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
