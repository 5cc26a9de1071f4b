//! An admin or a store changes a balance of keys or of money.

use keyfall_core::{CrateId, Currency, Keys, Money, PlayerName};
use serde::{Deserialize, Serialize};

use crate::balance::Amount;
use crate::error::Result;
use crate::ledger::{Ledger, Reason};
use crate::refs::{Earlier, Once};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, Ref, Request};

/// Gives, takes or sets the keys of a player, who need not be online or even known.
#[derive(Clone, Debug)]
pub struct ChangeKeys {
    /// Whose keys, in any case.
    pub player: PlayerName,
    /// For which crate.
    pub crate_id: CrateId,
    /// What to do.
    pub change: KeyChange,
    /// Makes it apply once. A refusal does not use it up.
    pub reference: Option<Ref>,
    /// Who asked.
    pub actor: Actor,
}

/// Gives, takes or sets the money of a player, who need not be online or even known.
#[derive(Clone, Debug)]
pub struct ChangeMoney {
    /// Whose money, in any case.
    pub player: PlayerName,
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BalanceChange<A> {
    /// Add this much, more than none.
    Give(A),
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
    /// No account owns the name, so the change went to the balance that waits for it.
    Held {
        /// What waits now.
        total: A,
    },
    /// Refused: a take or a set, for a name with no account and no held keys, unlocks or money.
    UnknownPlayer,
    /// Refused: a take of more than there is.
    NotEnough {
        /// The balance, unchanged.
        held: A,
    },
    /// Refused: a give that would pass [`Keys::MAX`] or [`Money::MAX`].
    Overflow {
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
    player: &PlayerName,
    scope: &A::Scope,
    change: BalanceChange<A>,
    reference: Option<&Ref>,
    actor: &Actor,
) -> Result<BalanceOutcome<A>> {
    let (reason, amount) = match change {
        BalanceChange::Give(amount) => amount.check_gift().map(|()| (Reason::Give, amount))?,
        BalanceChange::Take(amount) => (Reason::Take, amount),
        BalanceChange::Set(amount) => (Reason::Set, amount),
    };
    let once =
        Once::new(reference, format_args!("{}{} {player} {scope} {amount}", A::REF_PREFIX, reason.word()));
    match once.earlier(tx)? {
        Some(Earlier::Same) => return Ok(BalanceOutcome::AlreadyApplied),
        Some(Earlier::Other) => return Ok(BalanceOutcome::RefConflict),
        None => {}
    }

    let holder = tx.player(player)?;
    let is_give = matches!(change, BalanceChange::Give(_));
    if !is_give && holder.is_unknown(tx.sql)? {
        return Ok(BalanceOutcome::UnknownPlayer);
    }

    let before = A::held(tx.sql, &holder, scope)?;
    let after = match change {
        BalanceChange::Give(_) => before.checked_add(amount).ok_or(BalanceOutcome::Overflow { held: before }),
        BalanceChange::Take(_) => {
            before.checked_sub(amount).ok_or(BalanceOutcome::NotEnough { held: before })
        }
        BalanceChange::Set(_) => Ok(amount),
    };
    let after = match after {
        Ok(after) => after,
        Err(refusal) => return Ok(refusal),
    };

    once.remember(tx, A::crate_of(scope).filter(|_| is_give))?;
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
