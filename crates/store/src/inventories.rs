//! Stored inventories, and the check that a host's snapshot has to pass.

use keyfall_core::{Inventory, Stack};
use uuid::Uuid;

use crate::error::Result;
use crate::holder::Holder;
use crate::sql::{Sql, params, to_json};
use crate::tx::Tx;

/// One player's inventory on this server, as the database has it.
pub(crate) struct StoredInventory {
    pub(crate) owner: Holder,
    pub(crate) contents: Inventory,
}

impl StoredInventory {
    /// Locks and loads the inventory. Whatever it holds after the request goes back with the outcome.
    pub(crate) fn open(tx: &mut Tx<'_>, uuid: Uuid) -> Result<Self> {
        let owner = tx.account(uuid)?;
        tx.inventory_of = Some(uuid);
        Ok(Self { owner, contents: load(tx.sql, tx.server_id, uuid)? })
    }

    /// Opens the inventory, unless the snapshot and what is `dropped` from it hold anything else than it does.
    pub(crate) fn matching(
        tx: &mut Tx<'_>,
        uuid: Uuid,
        snapshot: &Inventory,
        dropped: &[Stack],
    ) -> Result<Option<Self>> {
        let stored = Self::open(tx, uuid)?;
        let mut totals = snapshot.totals();
        for stack in dropped {
            let total = totals.entry(stack.item.clone()).or_default();
            *total = total.saturating_add(stack.count.into());
        }
        Ok((totals == stored.contents.totals()).then_some(stored))
    }

    pub(crate) fn save(&self, tx: &Tx<'_>, contents: &Inventory) -> Result<()> {
        if *contents != self.contents {
            tx.sql.execute(
                "INSERT INTO inventories (uuid, server_id, contents) VALUES (?1, ?2, ?3)
                 ON CONFLICT (uuid, server_id) DO UPDATE SET contents = ?3",
                params![self.owner.as_str(), tx.server_id, to_json(contents)?.as_str()],
            )?;
        }
        Ok(())
    }
}

pub(crate) fn load(sql: &dyn Sql, server_id: &str, uuid: Uuid) -> Result<Inventory> {
    let query = "SELECT contents FROM inventories WHERE uuid = ?1 AND server_id = ?2";
    let found = sql.one(query, params![Holder::account(uuid).as_str(), server_id], |row| row.json(0))?;
    Ok(found.unwrap_or_default())
}
