//! Proves that the ledger explains every key item and counted item, wherever it lies.
//!
//! Items are stored as JSON, which SQL has no portable way to add up, so this check counts in memory: one entry
//! for each holder and each batch or counted reward that it has.

use std::collections::BTreeMap;
use std::fmt::Display;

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

const BOOKED_COUNTED: &str = "
    SELECT holder, COALESCE(material, ''), CAST(SUM(amount) AS BIGINT)
    FROM (
        SELECT target AS holder, material, amount FROM ledger WHERE kind = 'counted' AND target IS NOT NULL
        UNION ALL
        SELECT source, material, -amount FROM ledger WHERE kind = 'counted' AND source IS NOT NULL
    ) AS entries
    GROUP BY holder, material
    HAVING SUM(amount) <> 0";

#[derive(Default)]
struct Count {
    found: i64,
    booked: i64,
}

/// By holder, and by what a problem calls the items.
#[derive(Default)]
struct Counts(BTreeMap<(Holder, String), Count>);

impl Counts {
    fn find(&mut self, holder: Holder, item: &Item, count: u32) {
        let what = match (item, item.counted()) {
            (Item::Key { crate_id, batch }, _) => keys_of(crate_id, batch),
            (_, Some(counted)) => counted.to_string(),
            (_, None) => return,
        };
        self.0.entry((holder, what)).or_default().found += i64::from(count);
    }
}

fn keys_of(crate_id: impl Display, batch: impl Display) -> String {
    format!("{crate_id} key items of batch {batch}")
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
    sql.for_each("SELECT uuid, crate_id, worn FROM characters", &[], &mut |row| {
        let wearer = row.holder(0)?.worn();
        match row.json::<Vec<Item>>(2) {
            Ok(worn) => {
                worn.iter().for_each(|item| counts.find(wearer.clone(), item, 1));
                Ok(())
            }
            Err(why) => audit.report(sql, &wearer, format!("cannot read the worn {}: {why}", row.text(1)?)),
        }
    })?;
    sql.for_each(BOOKED, &[], &mut |row| {
        counts.0.entry((row.holder(0)?, keys_of(row.text(1)?, row.text(2)?))).or_default().booked =
            row.int(3)?;
        Ok(())
    })?;
    sql.for_each(BOOKED_COUNTED, &[], &mut |row| {
        counts.0.entry((row.holder(0)?, row.parse(1)?)).or_default().booked = row.int(2)?;
        Ok(())
    })?;

    for ((holder, what), Count { found, booked }) in counts.0 {
        if found != booked {
            audit.report(sql, &holder, format!("has {found} {what}, but the ledger adds up to {booked}"))?;
        }
    }
    Ok(())
}
