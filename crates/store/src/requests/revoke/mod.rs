//! A purchase is charged back, or a mistake is undone.

mod items;

use std::time::Duration;

use keyfall_core::{BatchId, CrateId, Currency, Keys, Money, Price, RewardId};
use serde::{Deserialize, Serialize};

use crate::balance::Amount;
use crate::error::Result;
use crate::gift::Giver;
use crate::grants::Grants;
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::sql::{Row, params};
use crate::tx::Tx;
use crate::{Actor, Gift, Granted, Ref, Request, StoreError, refs};

/// Undoes what is left to undo of the command that carried a ref. The ref stays used.
///
/// Keys are alike, so what is left of a give is whatever the balance or the batch still has, up to the amount
/// given. So are money and equal items. A grant loses the time that this give added and that has yet to run.
/// What a [`Transaction`](crate::Transaction) took is returned only if all that it gave could be taken back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Revoke {
    /// The command's ref.
    pub reference: Ref,
    /// Who asked.
    pub actor: Actor,
}

/// What a [`Revoke`] did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RevokeOutcome {
    /// What became of each thing that the command had moved, which may be nothing.
    Revoked(Vec<Undone>),
    /// It was revoked before.
    AlreadyRevoked,
    /// No command carried this ref.
    Unknown,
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
}

impl Undone {
    fn is_whole(&self) -> bool {
        match self {
            Self::Keys { spent, .. } => *spent == 0,
            Self::Money { spent, .. } => *spent == Money::ZERO,
            Self::Items { spent, .. } => *spent == 0,
            Self::Unlock { taken, .. } | Self::Grant { taken, .. } => *taken,
            Self::Returned(_) => true,
        }
    }
}

impl Request for Revoke {
    type Outcome = RevokeOutcome;
}

impl Apply<RevokeOutcome> for Revoke {
    const KIND: &'static str = "revoke";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<RevokeOutcome> {
        let Some(arguments) = refs::arguments(tx, &self.reference)? else {
            return Ok(RevokeOutcome::Unknown);
        };
        let reference = self.reference.as_str();
        let mark = "UPDATE refs SET revoked_at = ?2 WHERE id = ?1 AND revoked_at IS NULL";
        if tx.sql.execute(mark, params![reference, tx.now])? == 0 {
            return Ok(RevokeOutcome::AlreadyRevoked);
        }
        // Until its name is locked, a login on another server can move a held gift to an account.
        let holders = "SELECT COALESCE(target, source) FROM ledger WHERE reference = ?1";
        tx.sql.for_each(holders, params![reference], &mut |row| tx.lock(row.holder(0)?).map(drop))?;

        let (gains, mut losses): (Vec<_>, Vec<_>) =
            tx.sql.all(MOVES, params![reference], Move::read)?.into_iter().partition(|moved| moved.is_gain);
        // A node that a give replaced does not return.
        if !gains.is_empty() {
            losses.retain(|moved| moved.is_plugins);
        }
        let (ledger, mut all) = (Ledger::new(tx, &self.actor).citing(Some(&self.reference)), Vec::new());
        let mut digests = refs::item_digests(&arguments).into_iter();
        let mut is_all_back = !refs::is_lasting(&arguments);
        for moved in gains.into_iter().chain(losses) {
            tx.holder(moved.holder.clone())?;
            let undone = if moved.is_gain {
                moved.take_back(tx, &ledger, &mut digests)?
            } else if is_all_back {
                moved.give_back(tx, &ledger)?
            } else {
                // The player would keep both the gift and its price.
                continue;
            };
            is_all_back &= undone.is_whole();
            // A give to everyone is reported as one.
            if let (
                Some(Undone::Keys { crate_id, taken, spent }),
                Undone::Keys { crate_id: of, taken: more, spent: gone },
            ) = (all.last_mut(), &undone)
                && crate_id == of
            {
                *taken += more;
                *spent += gone;
            } else {
                all.push(undone);
            }
        }
        Ok(RevokeOutcome::Revoked(all))
    }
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
        tx: &Tx<'_>,
        ledger: &Ledger<'_>,
        digests: &mut impl Iterator<Item = i64>,
    ) -> Result<Undone> {
        let holder = &self.holder;
        let keys = |crate_id: &CrateId, given: u32, taken: u32| Undone::Keys {
            crate_id: crate_id.clone(),
            taken: taken.into(),
            spent: (given - taken).into(),
        };
        Ok(match &self.what {
            Moved::Keys(crate_id, amount) => {
                keys(crate_id, amount.get(), take(tx, ledger, holder, crate_id, *amount)?.get())
            }
            Moved::Money(Price { amount, currency }) => {
                let taken = take(tx, ledger, holder, currency, *amount)?;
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
            Moved::KeyItems(crate_id, batch, count) => {
                keys(crate_id, *count, items::take_keys(tx, ledger, *batch, *count)?)
            }
            Moved::Items(material, count) => {
                let taken = match digests.next() {
                    Some(digest) => items::take(tx, ledger, holder, digest, *count)?,
                    None => 0,
                };
                Undone::Items { material: material.clone(), taken, spent: count - taken }
            }
        })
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

/// Takes what was given out of a balance, or all that it has, and returns how much that was.
fn take<A: Amount>(
    tx: &Tx<'_>,
    ledger: &Ledger<'_>,
    holder: &Holder,
    scope: &A::Scope,
    given: A,
) -> Result<A> {
    let left = given.min(A::held(tx.sql, holder, scope)?);
    ledger.debit(holder, left.asset(scope), Reason::Revoke).map(|()| left)
}
