//! An admin or a store gives a player something.

use jiff::Timestamp;
use keyfall_core::{Keys, Money, Price};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::gift::{Gave, Giver};
use crate::grants::Grants;
use crate::ledger::{Asset, Ledger, Reason};
use crate::refs::{self, Earlier, Once};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, Gift, PlayerId, Ref, Request, chargebacks, time};

/// Gives to a player, who need not be online or even known.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Give {
    /// To whom.
    pub player: PlayerId,
    /// What.
    pub gift: Gift,
    /// Makes it apply once. A refusal does not use it up.
    pub reference: Option<Ref>,
    /// Who asked.
    pub actor: Actor,
}

/// What a [`Give`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GiveOutcome {
    /// The account has it, and is the first of [`Committed::accounts`](crate::Committed::accounts).
    Given(Holding),
    /// The player has never joined, so it waits for their first login.
    Held(Holding),
    /// The name may have changed hands since its account was last seen, so the gift waits for whoever next
    /// logs in with it.
    HeldForName,
    /// Refused: there is no room for that many keys, that much money, or one more grant.
    Full(Holding),
    /// The ref was used for this same give, so nothing changed.
    AlreadyApplied,
    /// Refused: the ref was used for something else.
    RefConflict,
    /// The ref was revoked before this give arrived, so it pays nothing.
    Blocked,
}

/// What a player has of a gift's kind, after a [`Give`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holding {
    /// Their keys for that crate.
    Keys(Keys),
    /// Their money in that currency.
    Money(Money),
    /// When the grant ends; `None` if it is permanent.
    Until(#[serde(with = "time::until")] Option<Timestamp>),
    /// The unlock, and whether they lacked it before.
    Unlock {
        /// Whether this give added it.
        is_new: bool,
    },
    /// Items, which are not counted.
    Items,
}

impl Request for Give {
    type Outcome = GiveOutcome;
}

impl Apply<GiveOutcome> for Give {
    const KIND: &'static str = "give";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<GiveOutcome> {
        let once = Once::new(self.reference.as_ref(), &refs::give_arguments(&self.player, &self.gift)?);
        match once.earlier(tx)? {
            Some(Earlier::Same) => return Ok(GiveOutcome::AlreadyApplied),
            Some(Earlier::Other) => return Ok(GiveOutcome::RefConflict),
            None => {}
        }

        let owner = tx.enrol(&self.player)?;
        let holder = tx.recipient(&self.player, &owner)?;
        if let Some(reference) = &self.reference
            && chargebacks::is_blocked(tx, reference, &self.actor)?
        {
            let ledger = Ledger::new(tx, &self.actor).about(reference.as_str());
            return ledger.debit(&holder, Asset::Note, Reason::Blocked).map(|()| GiveOutcome::Blocked);
        }
        let ledger = Ledger::new(tx, &self.actor).citing(self.reference.as_ref());
        let gave =
            Giver { tx, ledger: &ledger, holder: &holder, reason: Reason::Give }.try_give(&self.gift)?;
        let holding = match &self.gift {
            Gift::Keys { crate_id, .. } => Holding::Keys(holder.keys(tx.sql, crate_id)?),
            Gift::Money(Price { currency, .. }) => Holding::Money(holder.money(tx.sql, currency)?),
            Gift::Grant { what, .. } => {
                Holding::Until(Grants::of(tx, &ledger, &holder)?.end(&what.checked()?)?)
            }
            Gift::Unlock { .. } => Holding::Unlock { is_new: gave == Gave::New },
            Gift::KeyItems { .. } | Gift::Item { .. } => Holding::Items,
        };
        if matches!(gave, Gave::NoRoom(_)) {
            return Ok(GiveOutcome::Full(holding));
        }
        if let (Gave::AlreadyOwned, Gift::Unlock { crate_id, reward }) = (gave, &self.gift) {
            ledger.credit(&holder, Asset::NoteOn(crate_id, reward), Reason::Give)?;
        }

        let crate_id = match &self.gift {
            Gift::Keys { crate_id, .. } | Gift::KeyItems { crate_id, .. } => Some(crate_id),
            _ => None,
        };
        once.remember(tx, crate_id)?;
        Ok(if holder != owner {
            GiveOutcome::HeldForName
        } else if holder.has_joined(tx.sql)? {
            GiveOutcome::Given(holding)
        } else {
            GiveOutcome::Held(holding)
        })
    }
}
