//! Proves that the ledger explains every key item, wherever it lies.
//!
//! Items are stored as JSON, which SQL has no portable way to add up, so this check counts in memory: one entry
//! for each holder and batch that has keys.

use std::collections::BTreeMap;

use keyfall_core::{Inventory, Item};

use super::Audit;
use crate::deliveries::{Parcel, select_parcels};
use crate::error::Result;
use crate::holder::Holder;
use crate::sql::Sql;

const BOOKED: &str = "
    SELECT holder, scope, COALESCE(batch, ''), CAST(SUM(amount) AS BIGINT)
    FROM (
        SELECT target AS holder, scope, batch, amount FROM ledger WHERE kind = 'key-item' AND target IS NOT NULL
        UNION ALL
        SELECT source, scope, batch, -amount FROM ledger WHERE kind = 'key-item' AND source IS NOT NULL
    ) AS entries
    GROUP BY holder, scope, batch
    HAVING SUM(amount) <> 0";

#[derive(Default)]
struct Count {
    found: i64,
    booked: i64,
}

/// By holder, crate and batch.
#[derive(Default)]
struct Counts(BTreeMap<(Holder, String, String), Count>);

impl Counts {
    fn find(&mut self, holder: Holder, item: &Item, count: u32) {
        if let Item::Key { crate_id, batch } = item {
            self.0.entry((holder, crate_id.to_string(), batch.to_string())).or_default().found +=
                i64::from(count);
        }
    }
}

pub(super) fn check(sql: &dyn Sql, audit: &mut Audit) -> Result<()> {
    let mut counts = Counts::default();
    sql.for_each("SELECT uuid, server_id, contents FROM inventories", &[], &mut |row| {
        let owner = row.holder(0)?;
        match row.json::<Inventory>(2) {
            Ok(inventory) => {
                inventory.totals().iter().for_each(|(item, &count)| counts.find(owner.clone(), item, count));
                Ok(())
            }
            Err(why) => {
                audit.report(sql, &owner, format!("cannot read the inventory on {}: {why}", row.text(1)?))
            }
        }
    })?;
    sql.for_each(select_parcels!(""), &[], &mut |row| match Parcel::read(row) {
        Ok(parcel) => {
            counts.find(parcel.booked_to(), &parcel.item, parcel.count);
            Ok(())
        }
        Err(why) => {
            audit.report(sql, &row.holder(2)?, format!("cannot read delivery {}: {why}", row.int(0)?))
        }
    })?;
    sql.for_each(BOOKED, &[], &mut |row| {
        counts.0.entry((row.holder(0)?, row.parse(1)?, row.parse(2)?)).or_default().booked = row.int(3)?;
        Ok(())
    })?;

    for ((holder, crate_id, batch), Count { found, booked }) in counts.0 {
        if found != booked {
            let fault = format!(
                "has {found} {crate_id} key items of batch {batch}, but the ledger adds up to {booked}"
            );
            audit.report(sql, &holder, fault)?;
        }
    }
    Ok(())
}
