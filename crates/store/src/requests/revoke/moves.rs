//! Undoes the ledger entries of one ref.

use std::time::Duration;

use keyfall_core::{BatchId, CrateId, Keys, Price, RewardId};

use super::spending::{Bought, Spending};
use super::{Undone, items};
use crate::balance::Amount;
use crate::error::Result;
use crate::gift::Giver;
use crate::grants::Grants;
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::sql::{Row, params};
use crate::tx::Tx;
use crate::{Gift, Granted, Ref, StoreError, refs};

/// `arguments` are what the ref was used for.
pub(super) fn undo(
    tx: &mut Tx<'_>,
    ledger: &Ledger<'_>,
    reference: &Ref,
    arguments: &str,
) -> Result<Vec<Undone>> {
    // Until its name is locked, a login on another server can move a held gift to an account.
    let holders = "SELECT COALESCE(target, source) FROM ledger WHERE reference = ?1";
    tx.sql.for_each(holders, params![reference.as_str()], &mut |row| tx.lock(row.holder(0)?).map(drop))?;

    let (gains, mut losses): (Vec<_>, Vec<_>) = tx
        .sql
        .all(MOVES, params![reference.as_str()], Move::read)?
        .into_iter()
        .partition(|moved| moved.is_gain);
    // A node that a give replaced does not return.
    if !gains.is_empty() {
        losses.retain(|moved| moved.is_plugins);
    }
    let (mut digests, mut all) = (refs::item_digests(arguments).into_iter(), Vec::new());
    for moved in gains {
        tx.holder(moved.holder.clone())?;
        all.extend(moved.take_back(tx, ledger, &mut digests)?);
    }
    // Otherwise the player would keep both a gift and its price.
    if !refs::is_lasting(arguments) && all.iter().all(Undone::is_whole) {
        for moved in losses {
            tx.holder(moved.holder.clone())?;
            all.push(moved.give_back(tx, ledger)?);
        }
    }
    Ok(all)
}

const MOVES: &str = "
    SELECT id, target IS NOT NULL,
           COALESCE((SELECT holder FROM grants WHERE entry = ledger.id),
                    (SELECT uuid FROM inherited WHERE entry = ledger.id), target, source),
           kind, scope, amount, reward, subject, batch, material, plugin IS NOT NULL
    FROM ledger WHERE reference = ?1 AND (kind <> 'note' OR reward IS NOT NULL) ORDER BY id";

/// One ledger entry of the command.
struct Move {
    entry: i64,
    is_gain: bool,
    is_plugins: bool,
    /// The account that a held gift has since moved to, or else whoever it was given to.
    holder: Holder,
    what: Moved,
}

enum Moved {
    Keys(CrateId, Keys),
    Money(Price),
    Unlock(CrateId, RewardId),
    Grant(Granted, Option<Duration>),
    KeyItems(CrateId, BatchId, u32),
    /// The ledger knows them only by their material.
    Items(String, u32),
}

impl Move {
    fn read(row: &Row<'_>) -> Result<Self> {
        let what = match row.text(3)? {
            "key" => Moved::Keys(row.parse(4)?, row.keys(5)?),
            "money" => Moved::Money(Price { currency: row.parse(4)?, amount: row.money(5)? }),
            "unlock" | "note" => Moved::Unlock(row.parse(4)?, row.parse(6)?),
            "grant" => {
                let duration =
                    Some(Duration::from_millis(row.int(5)?.unsigned_abs())).filter(|it| !it.is_zero());
                Moved::Grant(Granted::read(row, 7)?, duration)
            }
            "key-item" => Moved::KeyItems(row.parse(4)?, row.parse(8)?, row.count(5)?),
            _ => Moved::Items(row.parse(9)?, row.count(5)?),
        };
        Ok(Self {
            entry: row.int(0)?,
            is_gain: row.int(1)? != 0,
            is_plugins: row.int(10)? != 0,
            holder: row.holder(2)?,
            what,
        })
    }

    /// Gives back what the command took. No command with a ref takes items.
    fn give_back(self, tx: &Tx<'_>, ledger: &Ledger<'_>) -> Result<Undone> {
        let gift = match self.what {
            Moved::Keys(crate_id, amount) => Gift::Keys { crate_id, amount },
            Moved::Money(price) => Gift::Money(price),
            Moved::Unlock(crate_id, reward) => Gift::Unlock { crate_id, reward },
            Moved::Grant(what, duration) => Gift::Grant { what, duration },
            Moved::KeyItems(..) | Moved::Items(..) => {
                return Err(StoreError::Damaged(format!(
                    "ledger entry {} took items under a ref",
                    self.entry
                )));
            }
        };
        Giver { tx, ledger, holder: &self.holder, reason: Reason::Revoke }.give(&gift)?;
        Ok(Undone::Returned(gift))
    }

    fn take_back(
        self,
        tx: &mut Tx<'_>,
        ledger: &Ledger<'_>,
        digests: &mut impl Iterator<Item = i64>,
    ) -> Result<Vec<Undone>> {
        let holder = &self.holder;
        let spending = |crate_id, bought| Spending { holder, crate_id, entry: self.entry, bought };
        Ok(vec![match &self.what {
            Moved::Keys(crate_id, amount) => {
                return spending(crate_id, Bought::Keys(amount.get())).undo(tx, ledger);
            }
            Moved::KeyItems(crate_id, batch, count) => {
                let taken = items::take_keys(tx, ledger, holder, *batch, *count)?;
                return spending(crate_id, Bought::KeyItems { taken, spent: count - taken }).undo(tx, ledger);
            }
            Moved::Money(Price { amount, currency }) => {
                let taken = holder.money(tx.sql, currency)?.min(*amount);
                ledger.debit(holder, taken.asset(currency), Reason::Revoke)?;
                Undone::Money { currency: currency.clone(), taken, spent: amount.saturating_sub(taken) }
            }
            Moved::Unlock(crate_id, reward) => Undone::Unlock {
                reward: reward.clone(),
                taken: lock_again(tx, ledger, holder, crate_id, reward)?,
            },
            Moved::Grant(what, _) => Undone::Grant {
                what: what.clone(),
                taken: Grants::of(tx, ledger, holder)?.revoke(self.entry)?,
            },
            Moved::Items(material, count) => {
                let taken = match digests.next() {
                    Some(digest) => items::take(tx, ledger, holder, digest, *count)?,
                    None => 0,
                };
                Undone::Items { material: material.clone(), taken, spent: count - taken }
            }
        }])
    }
}

/// Takes an unlock away, unless the player would have it had no revoked command ever run. Says whether it did.
fn lock_again(
    tx: &Tx<'_>,
    ledger: &Ledger<'_>,
    holder: &Holder,
    crate_id: &CrateId,
    reward: &RewardId,
) -> Result<bool> {
    let last_that_stands = "
        SELECT target IS NOT NULL FROM ledger
        WHERE id IN (SELECT id FROM ledger WHERE target = ?1 UNION ALL SELECT id FROM ledger WHERE source = ?1
                     UNION ALL SELECT entry FROM inherited WHERE uuid = ?1)
          AND scope = ?2 AND reward = ?3 AND (kind = 'unlock' OR (kind = 'note' AND reason = 'give'))
          AND reason <> 'claim'
          AND NOT EXISTS (SELECT 1 FROM refs WHERE refs.id = reference AND revoked_at IS NOT NULL)
        ORDER BY id DESC LIMIT 1";
    let about = params![holder.as_str(), crate_id.as_str(), reward.as_str()];
    let is_kept = tx.sql.one(last_that_stands, about, |row| Ok(row.int(0)? != 0))? == Some(true);
    if is_kept || !holder.has_unlocked(tx.sql, crate_id, reward)? {
        return Ok(false);
    }
    ledger.debit(holder, Asset::Unlock(crate_id, reward), Reason::Revoke).map(|()| true)
}
