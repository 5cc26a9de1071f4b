//! Waiting deliveries move into an inventory.

use std::collections::HashSet;

use keyfall_core::{CrateId, Inventory, Item};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::deliveries::Parcel;
use crate::error::Result;
use crate::holder::Holder;
use crate::inventories::StoredInventory;
use crate::request::Apply;
use crate::sql::Sql;
use crate::tx::Tx;
use crate::{DeliveryId, Request};

/// Hands over what fits, oldest first; the rest waits. It answers `None` if the snapshot is stale.
#[derive(Clone, Debug)]
pub struct Claim {
    /// Who claims.
    pub uuid: Uuid,
    /// The snapshot.
    pub inventory: Inventory,
    /// Deliveries to leave waiting, such as the tokens of reels that have not landed.
    pub except: Vec<DeliveryId>,
}

/// What a [`Claim`] handed over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Claimed {
    /// The deliveries of which something was handed over.
    pub entries: u32,
    /// The key items among it, added up by crate.
    pub keys: Vec<(CrateId, u32)>,
}

impl Request for Claim {
    type Outcome = Option<Claimed>;
}

impl Apply<Option<Claimed>> for Claim {
    const KIND: &'static str = "claim";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Option<Claimed>> {
        super::check_list("deliveries to leave waiting", &self.except)?;
        let Some(stored) = StoredInventory::matching(tx, self.uuid, &self.inventory, &[])? else {
            return Ok(None);
        };
        let mut handover = Handover {
            sql: tx.sql,
            owner: &stored.owner,
            except: self.except.iter().copied().collect(),
            inventory: self.inventory.clone(),
            claimed: Claimed::default(),
        };
        // Anything fits while a slot is free. After that only what tops up a stack does, and that is looked up
        // by item. So every row that is read hands something over, and the inventory's size bounds the work.
        handover.fill(None)?;
        if !handover.inventory.has_free_slot() {
            for item in handover.inventory.totals().keys() {
                handover.fill(Some(item))?;
            }
        }
        stored.save(tx, &handover.inventory)?;
        Ok(Some(handover.claimed))
    }
}

/// Needs no ledger: what a player awaits and what they hold are booked to the same holder.
struct Handover<'a> {
    sql: &'a dyn Sql,
    owner: &'a Holder,
    except: HashSet<DeliveryId>,
    inventory: Inventory,
    claimed: Claimed,
}

impl Handover<'_> {
    /// Hands over deliveries of one item, or of any, for as long as the next is sure to find room.
    fn fill(&mut self, only: Option<&Item>) -> Result<()> {
        let mut after = None;
        while only.map_or(self.inventory.has_free_slot(), |item| self.inventory.room_for(item) > 0)
            && let Some(parcel) = Parcel::next_waiting(self.sql, self.owner, only, after)?
        {
            after = Some(parcel.id);
            if !self.except.contains(&parcel.id) {
                self.hand_over(&parcel)?;
            }
        }
        Ok(())
    }

    fn hand_over(&mut self, parcel: &Parcel) -> Result<()> {
        let count = parcel.count - self.inventory.add(&parcel.item, parcel.count);
        self.claimed.entries += 1;
        if let Item::Key { crate_id, .. } = &parcel.item {
            match self.claimed.keys.iter_mut().find(|(listed, _)| listed == crate_id) {
                Some((_, total)) => *total += count,
                None => self.claimed.keys.push((crate_id.clone(), count)),
            }
        }
        parcel.take(self.sql, count)
    }
}
