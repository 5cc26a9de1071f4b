//! What an order paid, and to whom.

use crate::error::Result;
use crate::history::cited;
use crate::requests::deliveries::describe;
use crate::requests::revoke;
use crate::sql::{Row, Sql, params};
use crate::{Actor, Delivery, DeliveryId, Event, Reader, Ref, Revoke};

/// A give to everyone has an entry for each player.
const SHOWN_MAX: usize = 100;

/// All that a [`Revoke`] of one ref would cover.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Order {
    /// What has happened under its refs, revokes included.
    pub payments: Vec<Payment>,
    /// A store's commands for it that have yet to run.
    pub waiting: Vec<Delivery>,
    /// Whether it has more of either than the 100 that are listed.
    pub has_more: bool,
    /// Whether all of it has been revoked.
    pub is_revoked: bool,
}

/// One event under a ref.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Payment {
    /// The player's UUID, or the name that it was held for.
    pub player: String,
    /// What to call them.
    pub name: String,
    /// What happened to them.
    pub event: Event,
}

impl Reader {
    /// The order with this ref, the part of its refs before their `/`, or this payment of a store.
    pub fn order(&self, reference: &Ref) -> Result<Option<Order>> {
        self.sql.snapshot(|sql| {
            let asked = Revoke { reference: reference.clone(), actor: Actor::Console, command: None };
            let covered = revoke::Order::find(sql, reference.as_str(), &asked)?;
            let is_blocked = "SELECT 1 FROM chargebacks WHERE name = ?1 LIMIT 1";
            let mut order = Order {
                is_revoked: sql.exists(is_blocked, params![reference.as_str()])?,
                ..Order::default()
            };
            if covered.is_unknown() {
                return Ok(order.is_revoked.then_some(order));
            }
            order.has_more = covered.refs.len().max(covered.commands.len()) > SHOWN_MAX;
            order.add_payments(sql, &covered.refs)?;
            for (command, _) in covered.commands.iter().take(SHOWN_MAX) {
                let query = "SELECT id FROM deliveries WHERE origin = ?1 ORDER BY id";
                let read = |row: &Row<'_>| describe(sql, DeliveryId(row.int(0)?));
                order.waiting.extend(sql.all(query, params![command.as_str()], read)?.into_iter().flatten());
            }
            if !covered.refs.is_empty() {
                order.is_revoked = order.waiting.is_empty() && are_revoked(sql, &covered.refs)?;
            }
            Ok(Some(order))
        })
    }
}

impl Order {
    fn add_payments(&mut self, sql: &dyn Sql, refs: &[Ref]) -> Result<()> {
        for reference in refs.iter().take(SHOWN_MAX) {
            let room = SHOWN_MAX.saturating_sub(self.payments.len());
            let (events, is_whole) = cited(sql, reference, room as u32)?;
            for (holder, event) in events {
                let (player, name) = (holder.bare().to_owned(), holder.display_name(sql)?);
                self.payments.push(Payment { player, name, event });
            }
            if !is_whole {
                self.has_more = true;
                break;
            }
        }
        self.payments.sort_by_key(|payment| payment.event.at_ms);
        Ok(())
    }
}

fn are_revoked(sql: &dyn Sql, refs: &[Ref]) -> Result<bool> {
    for reference in refs {
        if sql
            .exists("SELECT 1 FROM refs WHERE id = ?1 AND revoked_at IS NULL", params![reference.as_str()])?
        {
            return Ok(false);
        }
    }
    Ok(true)
}
