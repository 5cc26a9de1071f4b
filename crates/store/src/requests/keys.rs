//! An admin, a store or a vote changes a balance.

use std::cmp::Ordering;

use keyfall_core::{CrateId, Keys, PlayerName};
use serde::{Deserialize, Serialize};

use crate::error::{Result, within};
use crate::ledger::{Asset, Ledger, Reason};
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

/// What to do to a balance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyChange {
    /// Add this many, at least 1.
    Give(Keys),
    /// Remove exactly this many.
    Take(Keys),
    /// Make it this many.
    Set(Keys),
}

/// What a [`ChangeKeys`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KeysOutcome {
    /// The account has the balance that was asked for.
    Changed {
        /// The balance before.
        before: Keys,
        /// The balance now.
        after: Keys,
    },
    /// No account owns the name, so the change went to the keys that wait for it.
    Held {
        /// The keys that wait now.
        total: Keys,
    },
    /// Refused: a take or a set, for a name with no account and no held keys or unlocks.
    UnknownPlayer,
    /// Refused: a take of more than there is.
    NotEnough {
        /// The balance, unchanged.
        held: Keys,
    },
    /// Refused: a give that would pass [`Keys::MAX`].
    Overflow {
        /// The balance, unchanged.
        held: Keys,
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
        let (verb, amount) = match self.change {
            KeyChange::Give(keys) => ("give", keys),
            KeyChange::Take(keys) => ("take", keys),
            KeyChange::Set(keys) => ("set", keys),
        };
        let is_give = matches!(self.change, KeyChange::Give(_));
        if is_give {
            within("keys to give", amount.get(), 1..=Keys::MAX.get())?;
        }
        let Self { player, crate_id, .. } = self;
        let once = Once::new(self.reference.as_ref(), format_args!("{verb} {player} {crate_id} {amount}"));
        match once.earlier(tx)? {
            Some(Earlier::Same) => return Ok(KeysOutcome::AlreadyApplied),
            Some(Earlier::Other) => return Ok(KeysOutcome::RefConflict),
            None => {}
        }

        let holder = tx.player(player)?;
        if !is_give && holder.is_unknown(tx.sql)? {
            return Ok(KeysOutcome::UnknownPlayer);
        }

        let before = holder.keys(tx.sql, crate_id)?;
        let (after, reason) = match self.change {
            KeyChange::Give(keys) => match before.checked_add(keys) {
                Some(after) => (after, Reason::Give),
                None => return Ok(KeysOutcome::Overflow { held: before }),
            },
            KeyChange::Take(keys) => match before.checked_sub(keys) {
                Some(after) => (after, Reason::Take),
                None => return Ok(KeysOutcome::NotEnough { held: before }),
            },
            KeyChange::Set(after) => (after, Reason::Set),
        };

        once.remember(tx, is_give.then_some(crate_id))?;
        let ledger = Ledger::new(tx, &self.actor).citing(self.reference.as_ref());
        let difference = Asset::Keys(crate_id, after.max(before).saturating_sub(after.min(before)));
        match after.cmp(&before) {
            Ordering::Greater => ledger.credit(&holder, difference, reason)?,
            Ordering::Less => ledger.debit(&holder, difference, reason)?,
            Ordering::Equal => {}
        }
        Ok(if holder.is_account() {
            KeysOutcome::Changed { before, after }
        } else {
            KeysOutcome::Held { total: after }
        })
    }
}
