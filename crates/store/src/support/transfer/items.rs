//! Moves inventories, and the store's commands that have yet to run.

use keyfall_core::Inventory;

use super::TransferPlan;
use super::merge::Merge;
use crate::PlayerId;
use crate::deliveries::{Parcel, State};
use crate::error::Result;
use crate::sql::{Row, params};

impl Merge<'_> {
    /// Someone who has joined may be online, on any server, with a copy of their inventory. So theirs is never
    /// written to: the items wait as deliveries, which that server hands over.
    pub(super) fn move_inventories(&self, plan: &TransferPlan) -> Result<()> {
        let Self { tx, from, to, .. } = *self;
        if !plan.to.has_joined {
            let both = params![from.as_str(), to.as_str()];
            return tx.sql.execute("UPDATE inventories SET uuid = ?2 WHERE uuid = ?1", both).map(drop);
        }
        let take_out = "DELETE FROM inventories WHERE uuid = ?1 RETURNING contents";
        for inventory in tx.sql.all(take_out, params![from.as_str()], |row| row.json::<Inventory>(0))? {
            for (item, count) in inventory.totals() {
                Parcel::queue(tx, to, State::Waiting, &item, count)?;
            }
        }
        Ok(())
    }

    /// A store fills its buyer in, so its command would still pay the old account.
    pub(super) fn readdress_orders(&self, plan: &TransferPlan) -> Result<()> {
        let Self { tx, from, to, .. } = *self;
        let old_name = from.display_name(tx.sql)?;
        let owned_name = "SELECT name FROM accounts WHERE uuid = ?1 AND owned_name IS NOT NULL";
        let new_name = tx.sql.one(owned_name, params![to.as_str()], |row| row.parse::<String>(0))?;
        let readdress = |word| match str::parse(word) {
            Ok(PlayerId::Uuid(uuid)) if uuid == plan.from.uuid => to.as_str(),
            Ok(PlayerId::Name(_)) if word.eq_ignore_ascii_case(&old_name) => {
                new_name.as_deref().unwrap_or(to.as_str())
            }
            _ => word,
        };
        // One that waits for its target or its player has become an ordinary command.
        let orders = "SELECT id, payload FROM deliveries
                      WHERE holder = ?1 AND kind <> 'unusable' AND EXISTS (SELECT 1 FROM orders WHERE orders.id = origin)";
        let read = |row: &Row<'_>| Ok((row.int(0)?, row.parse::<String>(1)?));
        let orders = tx.sql.all(orders, params![from.as_str()], read)?;
        for (id, command) in &orders {
            let mut words = command.split(' ');
            let words: Vec<&str> = words.next().into_iter().chain(words.map(readdress)).collect();
            let update = "UPDATE deliveries SET payload = ?2 WHERE id = ?1";
            tx.sql.execute(update, params![*id, words.join(" ").as_str()])?;
        }
        Ok(())
    }
}
