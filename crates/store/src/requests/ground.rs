//! Items are dropped, picked up, or go back to whoever dropped them.

use keyfall_core::{Inventory, Stack};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::deliveries::{Parcel, State};
use crate::error::{Result, within};
use crate::inventories::StoredInventory;
use crate::ledger::{Ledger, Reason};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, DeliveryId, Request};

/// Moves stacks from an inventory to the ground. It answers one id for each, or `None` if the snapshot is stale.
#[derive(Clone, Debug)]
pub struct DropItems {
    /// Who drops.
    pub uuid: Uuid,
    /// The snapshot, without the stacks.
    pub inventory: Inventory,
    /// What was dropped.
    pub stacks: Vec<Stack>,
}

impl Request for DropItems {
    type Outcome = Option<Vec<DeliveryId>>;
}

impl Apply<Option<Vec<DeliveryId>>> for DropItems {
    const KIND: &'static str = "drop";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Option<Vec<DeliveryId>>> {
        for stack in &self.stacks {
            within("items in a dropped stack", stack.count, 1..=u8::MAX)?;
        }
        let Some(stored) = StoredInventory::matching(tx, self.uuid, &self.inventory, &self.stacks)? else {
            return Ok(None);
        };
        let (owner, actor) = (&stored.owner, Actor::player(tx.sql, self.uuid)?);
        let ledger = Ledger::new(tx, &actor);
        stored.save(tx, &self.inventory)?;
        let drop = |Stack { item, count }: &Stack| {
            ledger.follow(owner, &owner.ground(), item, (*count).into(), Reason::Drop)?;
            Parcel::queue(tx, owner, State::Ground, item, (*count).into())
        };
        self.stacks.iter().map(drop).collect::<Result<_>>().map(Some)
    }
}

/// Moves as much as fits from the ground into an inventory.
#[derive(Clone, Debug)]
pub struct PickUp {
    /// Who picks up.
    pub uuid: Uuid,
    /// The snapshot.
    pub inventory: Inventory,
    /// What lies on the ground.
    pub delivery: DeliveryId,
}

/// What a [`PickUp`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PickedUp {
    /// What fits is in the inventory.
    Taken {
        /// How many were picked up, which is 0 if there was no room.
        count: u32,
        /// How many still lie there.
        left: u32,
    },
    /// It no longer lies on this server's ground.
    Gone,
    /// The snapshot disagrees with the stored inventory.
    Stale,
}

impl Request for PickUp {
    type Outcome = PickedUp;
}

impl Apply<PickedUp> for PickUp {
    const KIND: &'static str = "pick-up";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<PickedUp> {
        let Some(stored) = StoredInventory::matching(tx, self.uuid, &self.inventory, &[])? else {
            return Ok(PickedUp::Stale);
        };
        let parcel = Parcel::find(tx, self.delivery)?;
        let Some(parcel) = parcel.filter(|it| it.state == State::Ground && it.server_id == tx.server_id)
        else {
            return stored.save(tx, &self.inventory).map(|()| PickedUp::Gone);
        };

        let mut inventory = self.inventory.clone();
        let left = inventory.add(&parcel.item, parcel.count);
        let count = parcel.count - left;
        if count > 0 {
            parcel.take(tx.sql, count)?;
            let actor = Actor::player(tx.sql, self.uuid)?;
            let ledger = Ledger::new(tx, &actor);
            ledger.follow(&parcel.booked_to(), &stored.owner, &parcel.item, count, Reason::PickUp)?;
        }
        stored.save(tx, &inventory)?;
        Ok(PickedUp::Taken { count, left })
    }
}

/// Makes items on the ground wait for whoever dropped them. It answers how many deliveries still lay there.
#[derive(Clone, Debug)]
pub struct ReturnDropped {
    /// What has despawned.
    pub deliveries: Vec<DeliveryId>,
}

impl Request for ReturnDropped {
    type Outcome = u32;
}

impl Apply<u32> for ReturnDropped {
    const KIND: &'static str = "return";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<u32> {
        super::check_list("deliveries to return", &self.deliveries)?;
        let mut returned = 0;
        for &id in &self.deliveries {
            if let Some(parcel) = Parcel::find(tx, id)? {
                returned += u32::from(parcel.return_to_owner(tx)?);
            }
        }
        Ok(returned)
    }
}
