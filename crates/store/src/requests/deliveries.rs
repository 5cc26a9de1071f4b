//! An admin lists, counts, retries or cancels deliveries.

use crate::commands::Command;
use crate::deliveries::Parcel;
use crate::error::Result;
use crate::ledger::{Ledger, Reason};
use crate::request::Apply;
use crate::sql::{Row, Sql, params};
use crate::tx::Tx;
use crate::{Actor, Delivery, DeliveryId, Page, PlayerId, Request, page};

/// Lists deliveries, oldest first, whatever their state.
#[derive(Clone, Debug)]
pub struct ListDeliveries {
    /// Whose; `None` for everyone's.
    pub player: Option<PlayerId>,
    /// Which page, from 0.
    pub page: u32,
}

impl Request for ListDeliveries {
    type Outcome = Page<Delivery>;
}

impl Apply<Page<Delivery>> for ListDeliveries {
    const KIND: &'static str = "list-deliveries";
    const WRITES: bool = false;
    const LONG: bool = true;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Page<Delivery>> {
        let (limit, offset) = (u32::from(page::FETCH), page::offset(self.page));
        let holder = self.player.as_ref().map(|player| tx.player(player)).transpose()?;
        let read = |row: &Row<'_>| describe(tx.sql, DeliveryId(row.int(0)?));
        let found = if let Some(holder) = holder {
            let query = "SELECT id FROM deliveries WHERE holder = ?3 ORDER BY id LIMIT ?1 OFFSET ?2";
            tx.sql.all(query, params![limit, offset, holder.as_str()], read)?
        } else {
            tx.sql.all(
                "SELECT id FROM deliveries ORDER BY id LIMIT ?1 OFFSET ?2",
                params![limit, offset],
                read,
            )?
        };
        Ok(Page::of(found.into_iter().flatten().collect()))
    }
}

pub(crate) fn describe(sql: &dyn Sql, id: DeliveryId) -> Result<Option<Delivery>> {
    match Command::load(sql, id)? {
        Some(command) => command.describe(sql).map(Some),
        None => Parcel::load(sql, id)?.map(|parcel| parcel.describe(sql)).transpose(),
    }
}

/// Counts everyone's deliveries, commands included, except those on the ground.
#[derive(Clone, Copy, Debug)]
pub struct CountDeliveries;

impl Request for CountDeliveries {
    type Outcome = u64;
}

impl Apply<u64> for CountDeliveries {
    const KIND: &'static str = "count-deliveries";
    const WRITES: bool = false;
    const LONG: bool = true;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<u64> {
        // A count of all rows need not read them, and naming `server_id` picks the small index of the ground.
        let query = "SELECT (SELECT COUNT(*) FROM deliveries)
                          - (SELECT COUNT(server_id) FROM deliveries WHERE state = 'ground')";
        tx.sql.number(query, &[]).map(i64::unsigned_abs)
    }
}

/// Makes a delivery wait again, even if it lay on the ground, failed or was interrupted. It answers whether there
/// is one. A command that is running is an error.
///
/// Its owner is in [`Committed::accounts`](crate::Committed::accounts), unless it is held for a name.
#[derive(Clone, Debug)]
pub struct RetryDelivery {
    /// Which delivery.
    pub delivery: DeliveryId,
}

impl Request for RetryDelivery {
    type Outcome = bool;
}

impl Apply<bool> for RetryDelivery {
    const KIND: &'static str = "retry-delivery";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        if let Some(command) = Command::find(tx, self.delivery)? {
            return command.retry(tx.sql).map(|()| true);
        }
        Parcel::find(tx, self.delivery)?.map_or(Ok(false), |parcel| parcel.return_to_owner(tx).map(|_| true))
    }
}

/// Destroys a delivery, and answers what it was. Key items stay issued in their batch, so they can be reissued.
#[derive(Clone, Debug)]
pub struct CancelDelivery {
    /// Which delivery.
    pub delivery: DeliveryId,
    /// Who asked.
    pub actor: Actor,
}

impl Request for CancelDelivery {
    type Outcome = Option<Delivery>;
}

impl Apply<Option<Delivery>> for CancelDelivery {
    const KIND: &'static str = "cancel-delivery";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Option<Delivery>> {
        if let Some(command) = Command::find(tx, self.delivery)? {
            command.cancel(tx.sql, Ledger::new(tx, &self.actor))?;
            return command.describe(tx.sql).map(Some);
        }
        let Some(parcel) = Parcel::find(tx, self.delivery)? else { return Ok(None) };
        parcel.destroy(tx.sql, &Ledger::new(tx, &self.actor), parcel.count, Reason::Cancel)?;
        parcel.describe(tx.sql).map(Some)
    }
}
