//! The host stores an inventory that was rearranged, rewritten or crafted in.

use keyfall_core::{Inventory, Item};
use uuid::Uuid;

use crate::error::Result;
use crate::gift::check_items;
use crate::inventories::StoredInventory;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, Request, StoreError};

/// Stores a new arrangement of the same items. It answers `false` if the snapshot is stale.
///
/// Its id is not remembered, and it may have landed even after an error: neither can change what anyone holds.
#[derive(Clone, Debug)]
pub struct SaveInventory {
    /// Whose inventory.
    pub uuid: Uuid,
    /// The snapshot.
    pub inventory: Inventory,
}

impl Request for SaveInventory {
    type Outcome = bool;
}

impl Apply<bool> for SaveInventory {
    const KIND: &'static str = "save-inventory";
    const REMEMBERED: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        let stored = StoredInventory::matching(tx, self.uuid, &self.inventory, &[])?;
        stored.map_or(Ok(false), |stored| stored.save(tx, &self.inventory).map(|()| true))
    }
}

/// Replaces an inventory, whatever it held. The ledger records the key items and counted items that appear or vanish.
#[derive(Clone, Debug)]
pub struct RewriteInventory {
    /// Whose inventory.
    pub uuid: Uuid,
    /// What it holds from now on.
    pub inventory: Inventory,
    /// Why.
    pub reason: Rewrite,
    /// Who did it.
    pub actor: Actor,
}

/// Why items may appear or vanish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewrite {
    /// The player is in creative mode.
    Creative,
    /// An admin cleared the inventory.
    Clear,
}

impl Request for RewriteInventory {
    type Outcome = ();
}

impl Apply<()> for RewriteInventory {
    const KIND: &'static str = "rewrite-inventory";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        let stored = StoredInventory::open(tx, self.uuid)?;
        let ledger = Ledger::new(tx, &self.actor);
        let reason = match self.reason {
            Rewrite::Creative => Reason::Creative,
            Rewrite::Clear => Reason::ClearInventory,
        };
        for (item, count) in extra(&stored.contents, &self.inventory).filter(|(item, _)| item.is_audited()) {
            ledger.debit(&stored.owner, Asset::items(&item, count), reason)?;
        }
        for (item, count) in extra(&self.inventory, &stored.contents).filter(|(item, _)| item.is_audited()) {
            ledger.credit(&stored.owner, Asset::items(&item, count), reason)?;
        }
        stored.save(tx, &self.inventory)
    }
}

/// Turns some items of an inventory into others.
///
/// It answers `false`, and changes nothing, if the snapshot is stale. The ledger records every item that appears
/// or vanishes, and a key item may do neither.
#[derive(Clone, Debug)]
pub struct Craft {
    /// Whose inventory.
    pub uuid: Uuid,
    /// The snapshot.
    pub before: Inventory,
    /// What it holds from now on.
    pub after: Inventory,
}

impl Request for Craft {
    type Outcome = bool;
}

impl Apply<bool> for Craft {
    const KIND: &'static str = "craft";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        let Self { uuid, before, after } = self;
        let Some(stored) = StoredInventory::matching(tx, *uuid, before, &[])? else { return Ok(false) };
        if extra_keys(before, after).chain(extra_keys(after, before)).next().is_some() {
            return Err(StoreError::Invalid("a key item cannot be crafted or used up in crafting".into()));
        }
        let actor = Actor::player(tx.sql, *uuid)?;
        let ledger = Ledger::new(tx, &actor);
        for (item, count) in extra(before, after) {
            ledger.debit(&stored.owner, Asset::items(&item, count), Reason::Craft)?;
        }
        for (item, count) in extra(after, before) {
            check_items(&item, count)?;
            ledger.credit(&stored.owner, Asset::items(&item, count), Reason::Craft)?;
        }
        stored.save(tx, after).map(|()| true)
    }
}

/// The items that one inventory has more of than the other.
fn extra(inventory: &Inventory, other: &Inventory) -> impl Iterator<Item = (Item, u32)> + use<> {
    let other = other.totals();
    inventory.totals().into_iter().filter_map(move |(item, count)| {
        let extra = count.saturating_sub(other.get(&item).copied().unwrap_or(0));
        (extra > 0).then_some((item, extra))
    })
}

fn extra_keys(inventory: &Inventory, other: &Inventory) -> impl Iterator<Item = (Item, u32)> + use<> {
    extra(inventory, other).filter(|(item, _)| matches!(item, Item::Key { .. }))
}
