//! Proves that the ledger explains every key item and counted item, wherever it lies.
//!
//! Items are stored as JSON, which SQL has no portable way to add up. So the database lines up all that concerns
//! each holder, and this check counts for one holder at a time.

use std::collections::BTreeMap;
use std::fmt::Display;

use keyfall_core::{Inventory, Item};

use super::Audit;
use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Row, Sql};

/// The second column says what the next three are.
const BY_HOLDER: &str = "
    WITH entries AS NOT MATERIALIZED (
        SELECT source, target, kind, scope, amount,
               COALESCE(CASE kind WHEN 'counted' THEN material ELSE batch END, '') AS item
        FROM ledger WHERE kind IN ('key-item', 'counted')
    )
    SELECT uuid, 'the inventory on', server_id, contents, 0 FROM inventories
    UNION ALL
    SELECT CASE state WHEN 'ground' THEN 'ground:' || holder ELSE holder END, 'delivery', CAST(id AS TEXT),
           payload, amount
    FROM deliveries WHERE kind = 'item'
    UNION ALL SELECT 'stowed:' || holder, 'the record', plugin || ' ' || name, items, 0 FROM records WHERE items <> '[]'
    UNION ALL SELECT target, kind, scope, item, amount FROM entries WHERE LENGTH(target) IS NOT NULL
    UNION ALL SELECT source, kind, scope, item, -amount FROM entries WHERE LENGTH(source) IS NOT NULL
    ORDER BY 1";

#[derive(Default)]
struct Count {
    found: i128,
    booked: i128,
}

/// One holder's items, by what a problem calls them.
struct Counts {
    holder: Holder,
    items: BTreeMap<String, Count>,
}

impl Counts {
    fn add(&mut self, row: &Row<'_>) -> Result<()> {
        match row.text(1)? {
            "the inventory on" => {
                row.json::<Inventory>(3)?.totals().iter().for_each(|(item, &count)| self.find(item, count));
            }
            "delivery" => self.find(&row.json(3)?, row.count(4)?),
            "the record" => row.json::<Vec<Item>>(3)?.iter().for_each(|item| self.find(item, 1)),
            "counted" => self.book(row.parse(3)?, row.int(4)?),
            _ => self.book(keys_of(row.text(2)?, row.text(3)?), row.int(4)?),
        }
        Ok(())
    }

    fn find(&mut self, item: &Item, count: u32) {
        let what = match (item, item.counted()) {
            (Item::Key { crate_id, batch }, _) => keys_of(crate_id, batch),
            (_, Some(counted)) => counted.to_string(),
            (_, None) => return,
        };
        self.items.entry(what).or_default().found += i128::from(count);
    }

    fn book(&mut self, what: String, amount: i64) {
        self.items.entry(what).or_default().booked += i128::from(amount);
    }

    /// Reports what differs, and starts afresh.
    fn settle(&mut self, sql: &dyn Sql, audit: &mut Audit) -> Result<()> {
        for (what, Count { found, booked }) in std::mem::take(&mut self.items) {
            if found != booked {
                let fault = format!("has {found} {what}, but the ledger adds up to {booked}");
                audit.report(sql, &self.holder, fault)?;
            }
        }
        Ok(())
    }
}

fn keys_of(crate_id: impl Display, batch: impl Display) -> String {
    format!("{crate_id} key items of batch {batch}")
}

pub(super) fn check(sql: &dyn Sql, audit: &mut Audit) -> Result<()> {
    let mut counts = Counts { holder: Holder::stored(""), items: BTreeMap::new() };
    sql.for_each(BY_HOLDER, &[], &mut |row| {
        if row.text(0)? != counts.holder.as_str() {
            counts.settle(sql, audit)?;
            counts.holder = row.holder(0)?;
        }
        counts.add(row).or_else(|why| {
            audit.report(sql, &counts.holder, format!("cannot read {} {}: {why}", row.text(1)?, row.text(2)?))
        })
    })?;
    counts.settle(sql, audit)
}
