//! Finds all that one revoke covers.

use std::collections::BTreeSet;

use super::{Revoke, Undone};
use crate::error::{Result, within};
use crate::ledger::Ledger;
use crate::sql::{Row, Sql, params};
use crate::tx::Tx;
use crate::{Ref, deliveries};

/// Far more than a basket holds, and far fewer than a slip such as `revoke tebex` could name.
const PARTS_MAX: usize = 1000;

/// What has come under one name, as far as the asker may revoke it.
#[derive(Default)]
pub(crate) struct Order {
    /// The refs that have been used.
    pub(crate) refs: Vec<Ref>,
    /// The id of each command that a store has listed, and when it was first seen.
    pub(crate) commands: Vec<(String, i64)>,
    is_anothers: bool,
}

/// A command that a store has listed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Listed {
    id: String,
    at: i64,
    store: String,
    reference: String,
}

impl Listed {
    fn read(row: &Row<'_>) -> Result<Self> {
        Ok(Self { id: row.parse(0)?, at: row.int(1)?, store: row.parse(2)?, reference: row.parse(3)? })
    }
}

impl Order {
    pub(crate) fn find(sql: &dyn Sql, name: &str, revoke: &Revoke) -> Result<Self> {
        // '0' follows '/'.
        let (first, end, limit) = (format!("{name}/"), format!("{name}0"), PARTS_MAX as u32 + 1);
        let under = params![name, first.as_str(), end.as_str(), limit];
        let used = "SELECT id FROM refs WHERE id = ?1 OR (id >= ?2 AND id < ?3) LIMIT ?4";
        let mut refs = BTreeSet::from_iter(sql.all(used, under, |row| row.parse::<String>(0))?);
        let listed = "SELECT id, at, store, reference FROM orders
                      WHERE id = ?1 OR payment = ?1 OR reference = ?1 OR (reference >= ?2 AND reference < ?3) LIMIT ?4";
        let mut listed = BTreeSet::from_iter(sql.all(listed, under, Listed::read)?);
        if !name.contains('/') {
            // A line without a ref, as every one for a target is, belongs to the order that it was bought with.
            let bought_with = "SELECT id, at, store, reference FROM orders WHERE reference = id
                               AND payment IN (SELECT payment FROM orders WHERE reference >= ?1 AND reference < ?2) LIMIT ?3";
            listed.extend(sql.all(bought_with, &under[1..], Listed::read)?);
        }
        within("commands in one order", refs.len().max(listed.len()), 0..=PARTS_MAX)?;

        let (mut order, asker) = (Self::default(), revoke.actor.store());
        for Listed { id, at, store, reference } in listed {
            if asker.is_some_and(|asker| asker != store) {
                order.is_anothers = true;
            } else if revoke.command.as_ref().is_none_or(|asking| asking.as_str() != id) {
                order.commands.push((id, at));
                // What an expiry or the chargeback itself has taken under this payment must not be given back.
                let gave = "SELECT 1 FROM ledger WHERE reference = ?1 AND target IS NOT NULL LIMIT 1";
                if sql.exists(gave, params![reference.as_str()])? {
                    refs.insert(reference);
                }
            }
        }
        for reference in refs {
            let by_another =
                "SELECT 1 FROM ledger WHERE reference = ?1 AND reason NOT IN ('revoke', 'cancel')
                              AND NOT (actor = 'store' AND actor_name = ?2) LIMIT 1";
            match asker {
                Some(store) if sql.exists(by_another, params![reference.as_str(), store])? => {
                    order.is_anothers = true;
                }
                _ => order.refs.extend(reference.parse().ok()),
            }
        }
        Ok(order)
    }

    pub(crate) fn is_unknown(&self) -> bool {
        self.refs.is_empty() && self.commands.is_empty() && !self.is_anothers
    }

    /// Cancels the commands that still wait. Those that came with the chargeback, or after it, are part of the
    /// chargeback, and stay.
    pub(super) fn cancel_commands(
        &self,
        tx: &mut Tx<'_>,
        ledger: Ledger<'_>,
        revoked_at: i64,
    ) -> Result<Option<Undone>> {
        let earlier = self.commands.iter().filter(|(_, at)| *at < revoked_at);
        let count = earlier.map(|(id, _)| deliveries::cancel_from(tx, ledger, id)).sum::<Result<u64>>()?;
        Ok((count > 0).then_some(Undone::Cancelled(count)))
    }
}
