//! Takes what an opening costs.

use keyfall_core::{BatchId, Inventory, Item, Keys, PaidWith, Refusal, Stack};

use super::{OpenOutcome, Opener};
use crate::batches::BatchRow;
use crate::error::Result;
use crate::ledger::{Asset, Reason};
use crate::sql::params;

/// The ledger is never pruned, so holding the button on a dead key must not be able to fill it.
const BAD_KEY_PAUSE_MILLIS: i64 = 60_000;

/// Where the keys come from.
pub(super) enum Wallet<'a> {
    Account,
    /// Any stack there that is no key item has been recognised by the host as a legacy key.
    Slot(&'a mut Inventory, usize),
}

impl Wallet<'_> {
    fn stack(&self) -> Option<&Stack> {
        let Self::Slot(inventory, slot) = self else { return None };
        inventory.slot(*slot)
    }

    /// What it has to pay with, or else why it cannot. Nothing is taken yet.
    pub(super) fn inspect(&self, opener: &Opener<'_>) -> Result<Result<PaidWith, OpenOutcome>> {
        let (open, cost) = (opener.open, opener.cost());
        if let Some(price) = &cost.money
            && opener.account.money(opener.tx.sql, &price.currency)? < price.amount
        {
            return Ok(Err(OpenOutcome::Refused(Refusal::NoMoney)));
        }
        let no_keys =
            |held: u8| Err(OpenOutcome::Refused(Refusal::NoKeys { cost: cost.keys, held: held.into() }));
        let Some(Stack { item, count }) = self.stack() else {
            return Ok(if matches!(self, Self::Account) { Ok(PaidWith::Account) } else { no_keys(0) });
        };
        let paid_with = Ok(PaidWith::KeyItems { held: *count });
        Ok(match item {
            Item::Thing(_) => paid_with,
            Item::Key { crate_id, .. } if *crate_id != open.crate_id => no_keys(0),
            // Asking for more than the stack holds is no reason to suspect the key.
            Item::Key { .. } if Keys::from(*count) < cost.keys => no_keys(*count),
            Item::Key { batch: id, .. } => {
                match BatchRow::find(opener.tx.sql, *id)?.filter(|batch| batch.crate_id == open.crate_id) {
                    Some(batch) if batch.void => {
                        log_try(opener, *id, Reason::KeyVoid).map(|()| Err(OpenOutcome::KeyVoid))?
                    }
                    Some(batch) if batch.unredeemed() >= cost.keys.get() => paid_with,
                    _ => log_try(opener, *id, Reason::KeyUsedUp).map(|()| Err(OpenOutcome::KeyUsedUp))?,
                }
            }
        })
    }

    /// The audit wants one `open` for each opening, so any further keys are booked as its `cost`, and any further
    /// prizes as its `extra-prizes`.
    pub(super) fn charge(&mut self, opener: &Opener<'_>) -> Result<()> {
        let Opener { open, ledger, account, .. } = opener;
        let (cost, openings) = (opener.cost(), Keys::from(open.order.count));
        if cost.keys > openings {
            self.take(opener, cost.keys.saturating_sub(openings), Reason::Cost)?;
        }
        if cost.keys == Keys::ZERO {
            ledger.debit(account, Asset::Count(&open.crate_id, openings.get()), Reason::Open)?;
        } else {
            self.take(opener, openings, Reason::Open)?;
        }
        let extra = openings.get() * u32::from(open.rules.extra_prizes);
        if extra > 0 {
            ledger.credit(account, Asset::Count(&open.crate_id, extra), Reason::ExtraPrizes)?;
        }
        cost.money.map_or(Ok(()), |price| {
            ledger.debit(account, Asset::Money(&price.currency, price.amount), Reason::Cost)
        })
    }

    fn take(&mut self, opener: &Opener<'_>, keys: Keys, reason: Reason<'_>) -> Result<()> {
        let Opener { open, tx, ledger, account, .. } = opener;
        let (Some(Stack { item, count }), Self::Slot(inventory, slot)) = (self.stack().cloned(), self) else {
            return ledger.debit(account, Asset::Keys(&open.crate_id, keys), reason);
        };
        match &item {
            Item::Key { batch, .. } => {
                BatchRow::get(tx.sql, *batch)?.redeem(tx.sql, ledger, account, keys.get(), reason)?
            }
            Item::Thing(thing) => {
                let reason = if matches!(reason, Reason::Open) { Reason::OpenLegacy } else { reason };
                ledger.debit(account, Asset::Things(Some(&open.crate_id), thing, keys.get()), reason)?;
            }
        }
        let left = Keys::from(count).saturating_sub(keys).get() as u8;
        inventory.set(*slot, (left > 0).then_some(Stack { item, count: left }));
        Ok(())
    }
}

fn log_try(opener: &Opener<'_>, batch: BatchId, reason: Reason<'_>) -> Result<()> {
    let Opener { open, tx, ledger, account, .. } = opener;
    let is_due = tx.sql.execute(
        "INSERT INTO bad_keys (uuid, reason, at) VALUES (?1, ?2, ?3)
         ON CONFLICT (uuid, reason) DO UPDATE SET at = ?3 WHERE ABS(?3 - bad_keys.at) >= ?4",
        params![account.as_str(), reason.word(), tx.now, BAD_KEY_PAUSE_MILLIS],
    )? == 1;
    if is_due {
        ledger.debit(account, Asset::KeyItems(&open.crate_id, batch, 0), reason)?;
    }
    Ok(())
}
