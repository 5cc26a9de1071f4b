//! A player moves their own keys: from their inventory to their account, or to a friend.

use std::collections::BTreeMap;

use keyfall_core::{CrateId, Inventory, Item, Keys, Stack};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::balance::Amount;
use crate::batches::BatchRow;
use crate::error::Result;
use crate::inventories::StoredInventory;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, PlayerId, Request};

/// Turns key items into account keys. Those that would open nothing stay where they are.
///
/// It answers how many there were for each crate, or `None` if the snapshot disagrees with the stored inventory.
#[derive(Clone, Debug)]
pub struct DepositKeys {
    /// Whose.
    pub uuid: Uuid,
    /// A snapshot.
    pub inventory: Inventory,
    /// For which crates.
    pub crates: Vec<CrateId>,
}

impl Request for DepositKeys {
    type Outcome = Option<BTreeMap<CrateId, u32>>;
}

impl Apply<Option<BTreeMap<CrateId, u32>>> for DepositKeys {
    const KIND: &'static str = "deposit-keys";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Option<BTreeMap<CrateId, u32>>> {
        let Some(stored) = StoredInventory::matching(tx, self.uuid, &self.inventory, &[])? else {
            return Ok(None);
        };
        let (actor, account) = (Actor::player(tx.sql, self.uuid)?, &stored.owner);
        let (ledger, mut inventory, mut deposited) =
            (Ledger::new(tx, &actor), self.inventory.clone(), BTreeMap::new());
        for slot in 0..Inventory::SLOTS {
            let Some(Stack { item: item @ Item::Key { crate_id, batch }, count }) = self.inventory.slot(slot)
            else {
                continue;
            };
            let is_good = |batch: &BatchRow| {
                batch.crate_id == *crate_id && !batch.void && self.crates.contains(crate_id)
            };
            let Some(batch) = BatchRow::find(tx.sql, *batch)?.filter(is_good) else { continue };
            let room = Keys::MAX.saturating_sub(account.keys(tx.sql, crate_id)?).get();
            let moved = u32::from(*count).min(batch.unredeemed()).min(room) as u8;
            if moved > 0 {
                batch.redeem(tx.sql, &ledger, account, moved.into(), Reason::Deposit)?;
                ledger.credit(account, Asset::Keys(crate_id, moved.into()), Reason::Deposit)?;
                inventory
                    .set(slot, (moved < *count).then(|| Stack { item: item.clone(), count: count - moved }));
                *deposited.entry(crate_id.clone()).or_default() += u32::from(moved);
            }
        }
        stored.save(tx, &inventory).map(|()| Some(deposited))
    }
}

/// Moves account keys to another player, who has to have joined.
#[derive(Clone, Debug)]
pub struct SendKeys {
    /// Who sends.
    pub from: Uuid,
    /// To whom.
    pub to: PlayerId,
    /// For which crate.
    pub crate_id: CrateId,
    /// How many, at least 1.
    pub keys: Keys,
}

/// What a [`SendKeys`] did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sent {
    /// They are on this account.
    To(Uuid),
    /// Refused: the sender has only this many.
    NotEnough(Keys),
    /// Refused: no such player has joined, or none lately enough to be sure of the name.
    UnknownPlayer,
    /// Refused: that is the sender.
    ToSelf,
    /// Refused: the account cannot hold that many more.
    Full,
}

impl Request for SendKeys {
    type Outcome = Sent;
}

impl Apply<Sent> for SendKeys {
    const KIND: &'static str = "send-keys";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Sent> {
        let Self { crate_id, keys, .. } = self;
        keys.check_gift()?;
        let (from, owner) = (tx.account(self.from)?, tx.player(&self.to)?);
        let (to, held) = (tx.recipient(&self.to, &owner)?, from.keys(tx.sql, crate_id)?);
        Ok(match to.uuid() {
            _ if to == from => Sent::ToSelf,
            Some(_) if !to.has_joined(tx.sql)? => Sent::UnknownPlayer,
            None => Sent::UnknownPlayer,
            _ if held < *keys => Sent::NotEnough(held),
            _ if to.keys(tx.sql, crate_id)?.checked_add(*keys).is_none() => Sent::Full,
            Some(uuid) => {
                let (actor, note) =
                    (Actor::player(tx.sql, self.from)?, format!("to {}", to.display_name(tx.sql)?));
                Ledger::new(tx, &actor).about(&note).transfer(
                    &from,
                    &to,
                    Asset::Keys(crate_id, *keys),
                    Reason::Send,
                )?;
                Sent::To(uuid)
            }
        })
    }
}
