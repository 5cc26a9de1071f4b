//! The queue of items that are in no inventory: those that wait for room, and those on the ground.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use keyfall_core::Item;
use serde::{Deserialize, Serialize};

use crate::Actor;
use crate::commands::Command;
use crate::error::Result;
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::sql::{Row, Sql, params, to_json};
use crate::tx::Tx;

/// Names a delivery. No id is ever used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DeliveryId(pub(crate) i64);

impl FromStr for DeliveryId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

impl fmt::Display for DeliveryId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Items that wait for their owner, items that their owner has dropped, or a command to run for them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delivery {
    /// Which delivery it is.
    pub id: DeliveryId,
    /// The owner's name.
    pub owner: String,
    /// What it holds. A command shows as one command block.
    pub item: Item,
    /// How many, which may be more than a stack.
    pub count: u32,
    /// Whether it lies on the ground, where anyone can pick it up.
    pub(crate) on_ground: bool,
    /// When it was queued or dropped, in milliseconds since 1970.
    pub at_ms: i64,
    /// How far it has got.
    pub state: DeliveryState,
    /// The command, if it is one, with `%player%` still in it and without any e-mail or IP address.
    pub command: Option<String>,
    /// Why the command failed, or why its last attempt did not reach its target.
    pub failure: Option<String>,
}

/// How far a [`Delivery`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DeliveryState {
    /// It waits for its owner, or for its target.
    Waiting,
    /// The items lie on the ground.
    OnGround,
    /// A server is running the command.
    Started,
    /// The command failed, and waits for an admin to retry or cancel it.
    Failed,
    /// The server stopped, or the target did not answer, so the command may or may not have taken effect.
    Interrupted,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    Waiting,
    Ground,
}

/// A query whose rows [`Parcel::read`] understands.
macro_rules! select_parcels {
    ($rest:literal) => {
        concat!(
            "SELECT id, at, holder, state, server_id, payload, amount FROM deliveries WHERE kind = 'item' ",
            $rest
        )
    };
}
pub(crate) use select_parcels;

/// One row of the queue. Changing it writes nothing to the ledger unless the method says so.
pub(crate) struct Parcel {
    pub(crate) id: DeliveryId,
    at: i64,
    pub(crate) owner: Holder,
    pub(crate) state: State,
    pub(crate) server_id: String,
    pub(crate) item: Item,
    pub(crate) count: u32,
}

impl Parcel {
    pub(crate) fn queue(
        tx: &Tx<'_>,
        owner: &Holder,
        state: State,
        item: &Item,
        count: u32,
    ) -> Result<DeliveryId> {
        let state = if state == State::Ground { "ground" } else { "waiting" };
        let payload = to_json(item)?;
        let id = tx.sql.number(
            "INSERT INTO deliveries (at, holder, kind, state, server_id, payload, digest, amount)
             VALUES (?1, ?2, 'item', ?3, ?4, ?5, ?6, ?7) RETURNING id",
            params![tx.now, owner.as_str(), state, tx.server_id, payload.as_str(), digest(&payload), count],
        )?;
        Ok(DeliveryId(id))
    }

    pub(crate) fn read(row: &Row<'_>) -> Result<Self> {
        Ok(Self {
            id: DeliveryId(row.int(0)?),
            at: row.int(1)?,
            owner: row.holder(2)?,
            state: if row.text(3)? == "ground" { State::Ground } else { State::Waiting },
            server_id: row.text(4)?.to_owned(),
            item: row.json(5)?,
            count: row.count(6)?,
        })
    }

    pub(crate) fn load(sql: &dyn Sql, id: DeliveryId) -> Result<Option<Self>> {
        sql.one(select_parcels!("AND id = ?1"), params![id.0], Self::read)
    }

    /// Finds a delivery and locks its owner.
    pub(crate) fn find(tx: &mut Tx<'_>, id: DeliveryId) -> Result<Option<Self>> {
        let sql = tx.sql;
        tx.owned(|| Self::load(sql, id), |parcel| &parcel.owner)
    }

    /// The oldest delivery after `after` that waits for `owner`; of exactly this item, if one is given.
    pub(crate) fn next_waiting(
        sql: &dyn Sql,
        owner: &Holder,
        item: Option<&Item>,
        after: Option<DeliveryId>,
    ) -> Result<Option<Self>> {
        let (owner, after) = (owner.as_str(), after.map_or(0, |id| id.0));
        let Some(payload) = item.map(to_json).transpose()? else {
            let any =
                select_parcels!("AND holder = ?1 AND state = 'waiting' AND id > ?2 ORDER BY id LIMIT 1");
            return sql.one(any, params![owner, after], Self::read);
        };
        let equal = select_parcels!(
            "AND holder = ?1 AND state = 'waiting' AND id > ?2 AND digest = ?3 AND payload = ?4
             ORDER BY id LIMIT 1"
        );
        sql.one(equal, params![owner, after, digest(&payload), payload.as_str()], Self::read)
    }

    /// Some delivery of exactly this item that waits for anyone.
    pub(crate) fn any_waiting(sql: &dyn Sql, item: &Item) -> Result<Option<Self>> {
        let payload = to_json(item)?;
        let query = select_parcels!("AND digest = ?1 AND state = 'waiting' AND payload = ?2 LIMIT 1");
        sql.one(query, params![digest(&payload), payload.as_str()], Self::read)
    }

    /// Who has the items as far as the ledger is concerned.
    pub(crate) fn booked_to(&self) -> Holder {
        if self.state == State::Ground { self.owner.ground() } else { self.owner.clone() }
    }

    /// Removes `count` items, and the row with the last of them.
    pub(crate) fn take(&self, sql: &dyn Sql, count: u32) -> Result<()> {
        if count >= self.count {
            sql.execute("DELETE FROM deliveries WHERE id = ?1", params![self.id.0])?;
        } else if count > 0 {
            sql.execute(
                "UPDATE deliveries SET amount = amount - ?2 WHERE id = ?1",
                params![self.id.0, count],
            )?;
        }
        Ok(())
    }

    /// Removes `count` items for good, through the ledger.
    pub(crate) fn destroy(
        &self,
        sql: &dyn Sql,
        ledger: &Ledger<'_>,
        count: u32,
        reason: Reason<'_>,
    ) -> Result<()> {
        self.take(sql, count)?;
        ledger.debit(&self.booked_to(), Asset::items(&self.item, count), reason)
    }

    /// Makes items on the ground wait for whoever dropped them, through the ledger. Says whether they lay there.
    pub(crate) fn return_to_owner(&self, tx: &Tx<'_>) -> Result<bool> {
        if self.state != State::Ground {
            return Ok(false);
        }
        tx.sql.execute("UPDATE deliveries SET state = 'waiting' WHERE id = ?1", params![self.id.0])?;
        let ledger = Ledger::new(tx, &Actor::Server);
        ledger.follow(&self.booked_to(), &self.owner, &self.item, self.count, Reason::Return)?;
        Ok(true)
    }

    pub(crate) fn describe(self, sql: &dyn Sql) -> Result<Delivery> {
        Ok(Delivery {
            id: self.id,
            owner: self.owner.display_name(sql)?,
            item: self.item,
            count: self.count,
            on_ground: self.state == State::Ground,
            at_ms: self.at,
            state: if self.state == State::Ground { DeliveryState::OnGround } else { DeliveryState::Waiting },
            command: None,
            failure: None,
        })
    }
}

/// What the deliveries of one prize are marked with. `place` counts an opening's prizes and then its milestones.
pub(crate) fn prize_origin(request_id: &str, place: impl fmt::Display) -> String {
    format!("{request_id}/{place}")
}

/// Cancels what still waits of one prize or one store's command, and counts it. A command that may have run stays.
pub(crate) fn cancel_from(tx: &mut Tx<'_>, ledger: Ledger<'_>, origin: &str) -> Result<u64> {
    let (query, mut count) = ("SELECT id FROM deliveries WHERE origin = ?1 ORDER BY id", 0);
    for id in tx.sql.all(query, params![origin], |row| row.int(0).map(DeliveryId))? {
        if let Some(parcel) = Parcel::find(tx, id)? {
            parcel.destroy(tx.sql, &ledger, parcel.count, Reason::Revoke)?;
            count += 1;
        } else if let Some(command) = Command::find(tx, id)?.filter(|command| !command.may_have_run()) {
            command.cancel(tx.sql, ledger)?;
            count += 1;
        }
    }
    Ok(count)
}

/// Returns everything that lies on this server's ground, whose item entities did not outlive the process.
pub(crate) fn recover(tx: &Tx<'_>) -> Result<()> {
    let next = select_parcels!("AND state = 'ground' AND server_id = ?1 ORDER BY id LIMIT 1");
    while let Some(parcel) = tx.sql.one(next, params![tx.server_id], Parcel::read)? {
        tx.lock(parcel.owner.clone())?;
        parcel.return_to_owner(tx)?;
    }
    Ok(())
}

/// FNV-1a. It is stored, so it has to stay the same in every build, which the standard hasher does not promise.
pub(crate) fn digest(payload: &str) -> i64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    payload.bytes().fold(0xcbf2_9ce4_8422_2325, mix).cast_signed()
}
