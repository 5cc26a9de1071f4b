//! An admin lists, retries or cancels deliveries.

use keyfall_core::PlayerName;

use crate::deliveries::{Parcel, select_parcels};
use crate::error::Result;
use crate::ledger::{Ledger, Reason};
use crate::request::Apply;
use crate::sql::params;
use crate::tx::Tx;
use crate::{Actor, Delivery, DeliveryId, Page, Request, page};

/// Lists deliveries, oldest first, whether they wait or lie on the ground.
#[derive(Clone, Debug)]
pub struct ListDeliveries {
    /// Whose, in any case; `None` for everyone's.
    pub player: Option<PlayerName>,
    /// Which page, from 0.
    pub page: u32,
}

impl Request for ListDeliveries {
    type Outcome = Page<Delivery>;
}

impl Apply<Page<Delivery>> for ListDeliveries {
    const KIND: &'static str = "list-deliveries";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Page<Delivery>> {
        let (limit, offset) = (u32::from(page::FETCH), page::offset(self.page));
        let parcels = if let Some(player) = &self.player {
            let query = select_parcels!("AND holder = ?3 ORDER BY id LIMIT ?1 OFFSET ?2");
            let holder = tx.player(player)?;
            tx.sql.all(query, params![limit, offset, holder.as_str()], Parcel::read)?
        } else {
            tx.sql.all(
                select_parcels!("ORDER BY id LIMIT ?1 OFFSET ?2"),
                params![limit, offset],
                Parcel::read,
            )?
        };
        parcels.into_iter().map(|parcel| parcel.describe(tx.sql)).collect::<Result<_>>().map(Page::of)
    }
}

/// Makes a delivery ready to be claimed, even if it lay on the ground. It answers whether there is one.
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
        let Some(parcel) = Parcel::find(tx, self.delivery)? else { return Ok(None) };
        parcel.destroy(tx.sql, &Ledger::new(tx, &self.actor), parcel.count, Reason::Cancel)?;
        parcel.describe(tx.sql).map(Some)
    }
}
