//! An admin or a store takes a group or a node away.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::grants::Grants;
use crate::ledger::Ledger;
use crate::refs::{Earlier, Once};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, Granted, PlayerId, Ref, Request};

/// Removes a group or a node, whatever time it had left, from a player and from what is held for their name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RemoveGrant {
    /// Whose.
    pub player: PlayerId,
    /// The group or node.
    pub what: Granted,
    /// Makes it apply once.
    pub reference: Option<Ref>,
    /// Who asked.
    pub actor: Actor,
}

/// What a [`RemoveGrant`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GrantOutcome {
    /// It is gone.
    Removed,
    /// There was none to remove. The ref is used all the same, so that a resend cannot end a later purchase.
    NotHeld,
    /// The ref was used for this same change, so nothing changed.
    AlreadyApplied,
    /// Refused: the ref was used for something else.
    RefConflict,
}

impl Request for RemoveGrant {
    type Outcome = GrantOutcome;
}

impl Apply<GrantOutcome> for RemoveGrant {
    const KIND: &'static str = "remove-grant";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<GrantOutcome> {
        let (what, reference) = (self.what.checked()?, self.reference.as_ref());
        let once = Once::new(reference, &format!("ungrant {} {what} 0", self.player));
        match once.earlier(tx)? {
            Some(Earlier::Same) => return Ok(GrantOutcome::AlreadyApplied),
            Some(Earlier::Other) => return Ok(GrantOutcome::RefConflict),
            None => once.remember(tx, None)?,
        }

        let ledger = Ledger::new(tx, &self.actor).citing(reference);
        let mut had = false;
        for holder in tx.holders(&self.player)? {
            had |= Grants::of(tx, &ledger, &holder)?.remove(&what)?;
        }
        Ok(if had { GrantOutcome::Removed } else { GrantOutcome::NotHeld })
    }
}
