//! Destroys all that a holder has, through the ledger, so that the books still add up.

use keyfall_core::Inventory;

use crate::Granted;
use crate::deliveries::{Parcel, select_parcels};
use crate::error::Result;
use crate::grants::Grants;
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::sql::{Sql, params};
use crate::tx::Tx;
use crate::{offers, records};

/// What is left once everything of value has been booked.
const ROWS: &[&str] = &[
    "DELETE FROM deliveries WHERE holder = ?1",
    "DELETE FROM inventories WHERE uuid = ?1",
    "DELETE FROM records WHERE holder = ?1",
    "DELETE FROM choices WHERE uuid = ?1",
    "DELETE FROM votes WHERE holder = ?1",
    "DELETE FROM bad_keys WHERE uuid = ?1",
    "DELETE FROM settings WHERE name = 'told:' || ?1",
    "DELETE FROM bans WHERE holder = ?1",
    "DELETE FROM whitelist WHERE holder = ?1",
];

pub(super) fn destroy(tx: &Tx<'_>, ledger: &Ledger<'_>, holder: &Holder) -> Result<()> {
    let (sql, own) = (tx.sql, params![holder.as_str()]);
    let lose = |asset: Asset<'_>| ledger.debit(holder, asset, Reason::Erase);
    for (crate_id, held) in holder.crates(sql)? {
        lose(Asset::Keys(&crate_id, held.keys))?;
        held.unlocked.iter().try_for_each(|reward| lose(Asset::Unlock(&crate_id, reward)))?;
    }
    for (currency, money) in holder.balances(sql)? {
        lose(Asset::Money(&currency, money))?;
    }
    if holder.is_op(sql)? {
        lose(Asset::Op)?;
    }
    let grants = Grants::of(tx, ledger, holder)?;
    for what in
        sql.all("SELECT DISTINCT subject FROM grants WHERE holder = ?1", own, |row| Granted::read(row, 0))?
    {
        grants.remove(&what)?;
    }
    for (crate_id, offer) in offers::all_of(sql, holder)? {
        offer.end(sql, *ledger, holder, &crate_id, Reason::Withdraw)?;
    }
    book_items(sql, ledger, holder)?;
    ledger.credit(holder, Asset::Note, Reason::Pardon)?;
    ledger.credit(holder, Asset::Note, Reason::Unwhitelist)?;
    ROWS.iter().try_for_each(|statement| sql.execute(statement, own).map(drop))
}

/// Their batches stay as they are, since other players may hold keys of them.
fn book_items(sql: &dyn Sql, ledger: &Ledger<'_>, holder: &Holder) -> Result<()> {
    let (own, mut items) = (params![holder.as_str()], Vec::new());
    for parcel in sql.all(select_parcels!("AND holder = ?1"), own, Parcel::read)? {
        items.push((parcel.booked_to(), parcel.item, parcel.count));
    }
    let inventories = "SELECT contents FROM inventories WHERE uuid = ?1";
    for inventory in sql.all(inventories, own, |row| row.json::<Inventory>(0))? {
        items.extend(inventory.totals().into_iter().map(|(item, count)| (holder.clone(), item, count)));
    }
    for record in records::of(sql, holder)?.into_values().flat_map(|records| records.into_values()) {
        items.extend(record.items.into_iter().map(|item| (holder.stowed(), item, 1)));
    }
    let mut audited = items.iter().filter(|(_, item, _)| item.is_audited());
    audited
        .try_for_each(|(place, item, count)| ledger.debit(place, Asset::items(item, *count), Reason::Erase))
}
