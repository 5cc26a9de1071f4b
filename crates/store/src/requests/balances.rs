//! An admin or a store takes from or sets a balance of keys or of money.

use keyfall_core::{CrateId, Currency, Keys, Money};
use serde::{Deserialize, Serialize};

use crate::balance::Amount;
use crate::error::Result;
use crate::ledger::{Ledger, Reason};
use crate::refs::{Earlier, Once};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, PlayerId, Ref, Request};

/// Takes or sets the keys of a player, who need not be online or even known.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChangeKeys {
    /// Whose keys.
    pub player: PlayerId,
    /// For which crate.
    pub crate_id: CrateId,
    /// What to do.
    pub change: KeyChange,
    /// Makes it apply once. A refusal does not use it up.
    pub reference: Option<Ref>,
    /// Who asked.
    pub actor: Actor,
}

/// Takes or sets the money of a player, who need not be online or even known.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChangeMoney {
    /// Whose money.
    pub player: PlayerId,
    /// In which currency.
    pub currency: Currency,
    /// What to do.
    pub change: MoneyChange,
    /// Makes it apply once. A refusal does not use it up.
    pub reference: Option<Ref>,
    /// Who asked.
    pub actor: Actor,
}

/// What to do to a balance of keys.
pub type KeyChange = BalanceChange<Keys>;

/// What to do to a balance of money.
pub type MoneyChange = BalanceChange<Money>;

/// What a [`ChangeKeys`] did.
pub type KeysOutcome = BalanceOutcome<Keys>;

/// What a [`ChangeMoney`] did.
pub type MoneyOutcome = BalanceOutcome<Money>;

/// What to do to a balance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BalanceChange<A> {
    /// Remove exactly this much.
    Take(A),
    /// Make it this much.
    Set(A),
}

/// What a change to a balance did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BalanceOutcome<A> {
    /// The account has the balance that was asked for.
    Changed {
        /// The balance before.
        before: A,
        /// The balance now.
        after: A,
    },
    /// The change went to the balance that waits for the name.
    Held {
        /// What waits now.
        total: A,
    },
    /// Refused: there is no such account, and no keys, unlocks or money are held for the name.
    UnknownPlayer,
    /// Refused: a take of more than there is.
    NotEnough {
        /// The balance, unchanged.
        held: A,
    },
    /// The ref was used for this same change, so nothing changed.
    AlreadyApplied,
    /// Refused: the ref was used for something else.
    RefConflict,
}

impl Request for ChangeKeys {
    type Outcome = KeysOutcome;
}

impl Apply<KeysOutcome> for ChangeKeys {
    const KIND: &'static str = "keys";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<KeysOutcome> {
        change(tx, &self.player, &self.crate_id, self.change, self.reference.as_ref(), &self.actor)
    }
}

impl Request for ChangeMoney {
    type Outcome = MoneyOutcome;
}

impl Apply<MoneyOutcome> for ChangeMoney {
    const KIND: &'static str = "money";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<MoneyOutcome> {
        change(tx, &self.player, &self.currency, self.change, self.reference.as_ref(), &self.actor)
    }
}

fn change<A: Amount>(
    tx: &mut Tx<'_>,
    player: &PlayerId,
    scope: &A::Scope,
    change: BalanceChange<A>,
    reference: Option<&Ref>,
    actor: &Actor,
) -> Result<BalanceOutcome<A>> {
    let (reason, amount) = match change {
        BalanceChange::Take(amount) => (Reason::Take, amount),
        BalanceChange::Set(amount) => (Reason::Set, amount),
    };
    let once = Once::new(reference, &format!("{}{} {player} {scope} {amount}", A::REF_PREFIX, reason.word()));
    match once.earlier(tx)? {
        Some(Earlier::Same) => return Ok(BalanceOutcome::AlreadyApplied),
        Some(Earlier::Other) => return Ok(BalanceOutcome::RefConflict),
        None => {}
    }

    let mut holder = tx.player(player)?;
    if holder.is_unknown(tx.sql)? {
        return Ok(BalanceOutcome::UnknownPlayer);
    }
    let mut before = A::held(tx.sql, &holder, scope)?;
    let after = match change {
        BalanceChange::Set(_) => amount,
        BalanceChange::Take(_) => {
            // A mistaken give may be waiting for the name, although that has an account.
            for other in tx.holders(player)? {
                let held = A::held(tx.sql, &other, scope)?;
                if held >= amount && other.is_name() {
                    (holder, before) = (other, held);
                }
            }
            let Some(after) = before.checked_sub(amount) else {
                return Ok(BalanceOutcome::NotEnough { held: before });
            };
            after
        }
    };

    once.remember(tx, None)?;
    let ledger = Ledger::new(tx, actor).citing(reference);
    match (after.checked_sub(before), before.checked_sub(after)) {
        (Some(gain), None) => ledger.credit(&holder, gain.asset(scope), reason)?,
        (None, Some(loss)) => ledger.debit(&holder, loss.asset(scope), reason)?,
        _ => {}
    }
    Ok(if holder.is_account() {
        BalanceOutcome::Changed { before, after }
    } else {
        BalanceOutcome::Held { total: after }
    })
}
