//! An admin or the host asks what players have.

use std::collections::BTreeMap;

use keyfall_core::{CrateAccount, CrateId, Inventory, Item};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::deliveries::{Parcel, select_parcels};
use crate::error::Result;
use crate::holder::Holder;
use crate::request::Apply;
use crate::sql::params;
use crate::tx::Tx;
use crate::{Granted, PlayerId, Request, grants};

/// Reads a player's account into [`Committed::accounts`](crate::Committed::accounts), if they have one, and answers
/// what is held for their name. It sees every request submitted before it.
#[derive(Clone, Debug)]
pub struct LookUp {
    /// Whose.
    pub player: PlayerId,
}

/// What waits for whoever next logs in with a name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Held {
    /// Keys and unlocks.
    pub crates: BTreeMap<CrateId, CrateAccount>,
    /// Groups and nodes.
    pub grants: Vec<Granted>,
    /// Whether they will be an operator.
    pub op: bool,
}

impl Request for LookUp {
    type Outcome = Held;
}

impl Apply<Held> for LookUp {
    const KIND: &'static str = "look-up";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Held> {
        let Some(name) = tx.holders(&self.player)?.into_iter().find(Holder::is_name) else {
            return Ok(Held::default());
        };
        let grants =
            grants::of(tx.sql, &name, grants::NOT_STARTED)?.into_iter().map(|grant| grant.what).collect();
        Ok(Held { crates: name.crates(tx.sql)?, grants, op: name.is_op(tx.sql)? })
    }
}

/// Reads accounts into [`Committed::accounts`](crate::Committed::accounts), and changes nothing.
#[derive(Clone, Debug)]
pub struct Refresh {
    /// Whose. A UUID with no account is left out.
    pub players: Vec<Uuid>,
}

impl Request for Refresh {
    type Outcome = ();
}

impl Apply<()> for Refresh {
    const KIND: &'static str = "refresh";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        super::check_list("players", &self.players)?;
        self.players.iter().try_for_each(|&uuid| tx.account(uuid).map(drop))
    }
}

/// Counts the key items of each crate that a player carries on any server, or that wait for them.
#[derive(Clone, Debug)]
pub struct CountKeyItems {
    /// Whose.
    pub player: PlayerId,
}

impl Request for CountKeyItems {
    type Outcome = BTreeMap<CrateId, u32>;
}

impl Apply<BTreeMap<CrateId, u32>> for CountKeyItems {
    const KIND: &'static str = "count-key-items";
    const WRITES: bool = false;
    const LONG: bool = true;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<BTreeMap<CrateId, u32>> {
        let (holder, mut counts) = (tx.player(&self.player)?, BTreeMap::<CrateId, u32>::new());
        let mut add = |item: Item, count: u32| {
            if let Item::Key { crate_id, .. } = item {
                let total = counts.entry(crate_id).or_default();
                *total = total.saturating_add(count);
            }
        };
        let carried = "SELECT contents FROM inventories WHERE uuid = ?1";
        for inventory in tx.sql.all(carried, params![holder.as_str()], |row| row.json::<Inventory>(0))? {
            inventory.totals().into_iter().for_each(|(item, count)| add(item, count));
        }
        let waiting = select_parcels!("AND holder = ?1 AND state = 'waiting'");
        tx.sql.for_each(waiting, params![holder.as_str()], &mut |row| {
            Parcel::read(row).map(|it| add(it.item, it.count))
        })?;
        Ok(counts)
    }
}
