//! Follows revoked keys through the openings that they paid for.
//!
//! Keys are alike, so the rule is the kindest to the player: their other keys were spent first, and the order's last.
//! What a duplicate refunds for one of the order's keys belongs to the order too.

use keyfall_core::{CrateId, Keys, RewardId};

use super::{Undone, WON_MAX};
use crate::deliveries::{self, prize_origin};
use crate::error::Result;
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::sql::{Row, params};
use crate::tx::Tx;

/// What the player has done with a crate's keys since a give.
const SINCE: &str = "
    SELECT request_id, reason, kind, CASE WHEN target = ?1 THEN amount ELSE -amount END, reward FROM ledger
    WHERE id IN (SELECT id FROM ledger WHERE source = ?1 AND id > ?3 UNION SELECT id FROM ledger WHERE target = ?1 AND id > ?3)
      AND scope = ?2 AND (kind = 'key' OR reason IN ('open', 'win', 'milestone'))
    ORDER BY id";

pub(super) struct Spending<'a> {
    pub(super) holder: &'a Holder,
    pub(super) crate_id: &'a CrateId,
    /// The give's ledger entry.
    pub(super) entry: i64,
    pub(super) bought: Bought,
}

#[derive(Clone, Copy)]
pub(super) enum Bought {
    Keys(u32),
    /// Those that were left have been taken already.
    KeyItems {
        taken: u32,
        spent: u32,
    },
}

impl Spending<'_> {
    /// Takes back the account keys that are left of the order, and cancels its prizes that still wait.
    pub(super) fn undo(&self, tx: &mut Tx<'_>, ledger: &Ledger<'_>) -> Result<Vec<Undone>> {
        let Self { holder, crate_id, .. } = *self;
        let mut steps =
            tx.sql.all(SINCE, params![holder.as_str(), crate_id.as_str(), self.entry], Step::read)?;
        // What another revoke took back was never the player's to spend.
        steps.retain(|step| step.reason != "revoke");
        let balance = i64::from(holder.keys(tx.sql, crate_id)?.get());
        let (given, items_spent) = match self.bought {
            Bought::Keys(given) => (i64::from(given), 0),
            Bought::KeyItems { spent, .. } => (0, i64::from(spent)),
        };
        let Purse { orders, prizes, .. } = Purse::follow(&steps, balance, given, items_spent);

        let taken = balance.min(given.max(orders));
        ledger.debit(
            holder,
            Asset::Keys(crate_id, Keys::new(taken as u32).unwrap_or_default()),
            Reason::Revoke,
        )?;
        // Other keys that are taken in the place of spent ones pay for the oldest prizes.
        let (mut rewards, mut cancelled) = (Vec::new(), 0);
        for (origin, reward) in prizes.into_iter().skip((taken - orders).try_into().unwrap_or(0)) {
            cancelled += deliveries::cancel_from(tx, *ledger, &origin)?;
            rewards.push(reward);
        }
        rewards.truncate(WON_MAX);

        let (keys, spent) = match self.bought {
            Bought::Keys(_) => (taken.min(given).unsigned_abs(), (given - taken).max(0).unsigned_abs()),
            Bought::KeyItems { taken, spent } => (taken.into(), spent.into()),
        };
        let (refunds, crate_id) = ((taken - given).max(0).unsigned_abs(), || crate_id.clone());
        let parts = [
            Some(Undone::Keys { crate_id: crate_id(), taken: keys, spent }),
            (refunds > 0).then(|| Undone::Refunds { crate_id: crate_id(), taken: refunds }),
            (!rewards.is_empty()).then(|| Undone::Won { crate_id: crate_id(), rewards }),
            (cancelled > 0).then_some(Undone::Cancelled(cancelled)),
        ];
        Ok(parts.into_iter().flatten().collect())
    }
}

/// One ledger entry.
struct Step {
    request_id: String,
    reason: String,
    /// The change in account keys.
    keys: i64,
    key_items_spent: i64,
    reward: Option<RewardId>,
}

impl Step {
    fn read(row: &Row<'_>) -> Result<Self> {
        let change_of = |kind| Ok(if row.text(2)? == kind { row.int(3)? } else { 0 }) as Result<i64>;
        Ok(Self {
            request_id: row.parse(0)?,
            reason: row.parse(1)?,
            keys: change_of("key")?,
            key_items_spent: -change_of("key-item")?,
            reward: row.optional(4, Row::parse)?,
        })
    }
}

/// A player's keys, told apart.
struct Purse {
    /// Below zero while keys that a later revoke took are missing.
    others: i64,
    orders: i64,
    /// How many key items are opened before the order's.
    other_items: i64,
    /// What the order's keys won, each with the origin of its deliveries.
    prizes: Vec<(String, RewardId)>,
}

impl Purse {
    fn follow(steps: &[Step], balance: i64, given: i64, items_spent: i64) -> Self {
        let mut purse = Self {
            others: balance - steps.iter().map(|step| step.keys).sum::<i64>() - given,
            orders: given,
            other_items: steps.iter().map(|step| step.key_items_spent).sum::<i64>() - items_spent,
            prizes: Vec::new(),
        };
        steps.chunk_by(|a, b| a.request_id == b.request_id).for_each(|request| purse.apply(request));
        purse
    }

    fn apply(&mut self, request: &[Step]) {
        // The order's keys paid for the prizes from this place on. Milestones come last, so they go with the last key.
        let (mut first_of_order, mut place) = (i64::MAX, 0);
        for step in request {
            match (step.reason.as_str(), &step.reward) {
                ("win" | "duplicate" | "milestone", Some(reward)) => {
                    if place < first_of_order {
                        self.others += step.keys;
                    } else if step.reason == "duplicate" || step.keys > 0 {
                        self.orders += step.keys;
                    } else {
                        self.prizes.push((prize_origin(&step.request_id, place), reward.clone()));
                    }
                    place += 1;
                }
                _ if step.keys > 0 => self.others += step.keys,
                _ => {
                    let (cost, of_order) = self.pay(step);
                    if step.reason == "open" && of_order > 0 {
                        first_of_order = cost - of_order;
                    }
                }
            }
        }
    }

    /// Returns how many keys a step takes, and how many of those are the order's.
    fn pay(&mut self, step: &Step) -> (i64, i64) {
        if step.key_items_spent > 0 {
            let of_others = step.key_items_spent.min(self.other_items.max(0));
            self.other_items -= of_others;
            return (step.key_items_spent, step.key_items_spent - of_others);
        }
        let cost = -step.keys;
        let of_order = (cost - self.others.max(0)).clamp(0, self.orders);
        self.orders -= of_order;
        self.others -= cost - of_order;
        (cost, of_order)
    }
}
