//! Takes back the items that a revoked command gave.

use std::collections::HashSet;

use keyfall_core::{BatchId, Inventory, Stack};

use crate::StoreError;
use crate::batches::BatchRow;
use crate::deliveries::{self, Parcel, select_parcels};
use crate::error::Result;
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::sql::{params, to_json};
use crate::tx::Tx;

/// Destroys up to `given` of the item with this digest, and returns how many that was. Those that wait go first.
pub(super) fn take(
    tx: &Tx<'_>,
    ledger: &Ledger<'_>,
    holder: &Holder,
    digest: i64,
    given: u32,
) -> Result<u32> {
    let mut left = given;
    let waiting = select_parcels!("AND holder = ?1 AND digest = ?2 ORDER BY id");
    for parcel in tx.sql.all(waiting, params![holder.as_str(), digest], Parcel::read)? {
        let count = left.min(parcel.count);
        if count > 0 {
            parcel.destroy(tx.sql, ledger, count, Reason::Revoke)?;
            left -= count;
        }
    }

    let query = "SELECT server_id, contents FROM inventories WHERE uuid = ?1 ORDER BY server_id";
    let inventories: Vec<(String, Inventory)> =
        tx.sql.all(query, params![holder.as_str()], |row| Ok((row.parse(0)?, row.json(1)?)))?;
    for (server_id, mut inventory) in inventories {
        let before = left;
        for slot in 0..Inventory::SLOTS {
            let Some(Stack { item, count }) = inventory.slot(slot).cloned() else { continue };
            let taken = left.try_into().unwrap_or(u8::MAX).min(count);
            if taken > 0 && deliveries::digest(&to_json(&item)?) == digest {
                ledger.debit(holder, Asset::items(&item, taken.into()), Reason::Revoke)?;
                inventory.set(slot, (taken < count).then(|| Stack { item, count: count - taken }));
                left -= u32::from(taken);
            }
        }
        if left < before {
            tx.sql.execute(
                "UPDATE inventories SET contents = ?3 WHERE uuid = ?1 AND server_id = ?2",
                params![holder.as_str(), server_id.as_str(), to_json(&inventory)?.as_str()],
            )?;
        }
    }
    Ok(given - left)
}

/// Stops up to `given` keys of a batch from working, takes as many from `holder`, and returns how many that was.
pub(super) fn take_keys(
    tx: &Tx<'_>,
    ledger: &Ledger<'_>,
    holder: &Holder,
    batch: BatchId,
    given: u32,
) -> Result<u32> {
    let (batch, left) = follow_reissues(tx, batch, given)?;
    tx.lock(batch.recipient.clone())?;
    batch.shrink(tx.sql, ledger, left)?;
    take(tx, ledger, holder, deliveries::digest(&to_json(&batch.key())?), left)?;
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
