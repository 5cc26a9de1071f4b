//! A purchase is charged back, or a mistake is undone.

mod items;
mod moves;
mod order;
mod spending;
mod trail;

use keyfall_core::{CrateId, Currency, Money, RewardId};
use serde::{Deserialize, Serialize};

pub(crate) use self::order::Order;
use crate::error::Result;
use crate::ledger::Ledger;
use crate::request::Apply;
use crate::sql::{Row, params};
use crate::tx::Tx;
use crate::{Actor, Gift, Granted, Ref, Request, chargebacks, refs};

/// The most rewards that an answer lists for one crate.
const WON_MAX: usize = 256;

/// Undoes what is left to undo of an order, and blocks the gives of it that have yet to arrive. Its refs stay used.
///
/// Keys are alike, so what is left of a give is whatever the balance or the batch still has, up to the amount
/// given. So are money and equal items. A grant loses the time that this give added and that has yet to run.
/// What a [`Transaction`](crate::Transaction) took is returned only if all that it gave could be taken back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Revoke {
    /// A ref, which also stands for every ref that begins with it and a `/`. Or else a store's payment.
    pub reference: Ref,
    /// Who asked. A [store](Actor::Store) revokes only what it gave.
    pub actor: Actor,
    /// The id of the store's command that asks, if one does. When `reference` is an order that nothing has come under,
    /// that command's payment is revoked as well.
    #[serde(default)]
    pub command: Option<Ref>,
}

/// What a [`Revoke`] did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RevokeOutcome {
    /// What became of each thing that the order had moved, which may be nothing.
    Revoked(Vec<Undone>),
    /// It was revoked before.
    AlreadyRevoked,
    /// Nothing has been given under this ref yet, and now nothing will be.
    Unknown,
    /// Refused: a store has asked, and someone else gave it.
    NotOwn,
}

/// One part of a [`Revoke`]. What is `spent` was no longer there to take.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "every variant's fields mean the same")]
pub enum Undone {
    /// Keys, on accounts or as items.
    Keys { crate_id: CrateId, taken: u64, spent: u64 },
    /// Money.
    Money { currency: Currency, taken: Money, spent: Money },
    /// Other items.
    Items { material: String, taken: u32, spent: u32 },
    /// An unlock, which stays if the player had come by it in another way.
    Unlock { reward: RewardId, taken: bool },
    /// What this give added to a grant, unless that had run out or been removed.
    Grant { what: Granted, taken: bool },
    /// The command had taken this away, and the player has it back.
    Returned(Gift),
    /// Further keys, which duplicates had refunded for the order's keys.
    Refunds { crate_id: CrateId, taken: u64 },
    /// The first 256 rewards that the order's keys had won.
    Won { crate_id: CrateId, rewards: Vec<RewardId> },
    /// This many of the order's prizes and commands were still waiting, and are gone.
    Cancelled(u64),
}

impl Undone {
    fn is_whole(&self) -> bool {
        match self {
            Self::Keys { spent, .. } => *spent == 0,
            Self::Money { spent, .. } => *spent == Money::ZERO,
            Self::Items { spent, .. } => *spent == 0,
            Self::Unlock { taken, .. } | Self::Grant { taken, .. } => *taken,
            Self::Returned(_) | Self::Refunds { .. } | Self::Won { .. } | Self::Cancelled(_) => true,
        }
    }

    /// Adds another part to this one, if they are about the same thing.
    fn absorb(&mut self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Keys { crate_id, taken, spent },
                Self::Keys { crate_id: of, taken: more, spent: gone },
            ) if crate_id == of => {
                *taken += more;
                *spent += gone;
            }
            (Self::Refunds { crate_id, taken }, Self::Refunds { crate_id: of, taken: more })
                if crate_id == of =>
            {
                *taken += more;
            }
            (Self::Won { crate_id, rewards }, Self::Won { crate_id: of, rewards: more })
                if crate_id == of =>
            {
                rewards.extend(more.iter().take(WON_MAX.saturating_sub(rewards.len())).cloned());
            }
            (Self::Cancelled(count), Self::Cancelled(more)) => *count += more,
            _ => return false,
        }
        true
    }
}

impl Request for Revoke {
    type Outcome = RevokeOutcome;
}

impl Apply<RevokeOutcome> for Revoke {
    const KIND: &'static str = "revoke";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<RevokeOutcome> {
        let (name, (asked_at, payment)) = (self.reference.as_str(), self.asker(tx)?);
        let mut revoked_at = chargebacks::block(tx, name, &self.actor, asked_at)?;
        let mut order = Order::find(tx.sql, name, self)?;
        // The store knows its order by a word that only the owner's own refs would have told us.
        if let Some(payment) = payment.filter(|_| order.is_unknown() && !name.contains('/')) {
            revoked_at = chargebacks::block(tx, &payment, &self.actor, asked_at)?;
            order = Order::find(tx.sql, &payment, self)?;
        }
        if order.is_unknown() {
            return Ok(RevokeOutcome::Unknown);
        }
        if order.refs.is_empty() && order.commands.is_empty() {
            return Ok(RevokeOutcome::NotOwn);
        }

        let (ledger, mut parts, mut is_new) = (Ledger::new(tx, &self.actor), Vec::new(), false);
        for reference in &order.refs {
            let arguments = refs::arguments(tx, reference)?.unwrap_or_default();
            let mark = "UPDATE refs SET revoked_at = ?2 WHERE id = ?1 AND revoked_at IS NULL";
            if tx.sql.execute(mark, params![reference.as_str(), tx.now])? > 0 {
                is_new = true;
                parts.extend(moves::undo(tx, &ledger.citing(Some(reference)), reference, &arguments)?);
            }
        }
        parts.extend(order.cancel_commands(tx, ledger, revoked_at)?);
        Ok(match (is_new || !parts.is_empty(), order.refs.is_empty()) {
            (true, _) => RevokeOutcome::Revoked(merged(parts)),
            (false, true) => RevokeOutcome::Unknown,
            (false, false) => RevokeOutcome::AlreadyRevoked,
        })
    }
}

impl Revoke {
    /// When it was asked for, and the payment of the store's command that asked.
    fn asker(&self, tx: &Tx<'_>) -> Result<(i64, Option<String>)> {
        let Some(command) = &self.command else { return Ok((tx.now, None)) };
        let found =
            tx.sql.one("SELECT at, payment FROM orders WHERE id = ?1", params![command.as_str()], |row| {
                Ok((row.int(0)?, row.optional(1, Row::parse)?))
            })?;
        Ok(found.unwrap_or((tx.now, None)))
    }
}

/// A give to everyone, or several packages of one crate's keys, are reported as one.
fn merged(parts: Vec<Undone>) -> Vec<Undone> {
    let mut merged: Vec<Undone> = Vec::new();
    for part in parts {
        if !merged.iter_mut().any(|earlier| earlier.absorb(&part)) {
            merged.push(part);
        }
    }
    merged
}
