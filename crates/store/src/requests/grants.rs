//! An admin or a store changes a player's groups and nodes.

use std::time::Duration;

use jiff::Timestamp;
use keyfall_core::PlayerName;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::grants::Grants;
use crate::ledger::{Ledger, Reason};
use crate::refs::{Earlier, Once};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, Granted, Ref, Request, time};

/// Adds or removes a group or a node of a player, who need not be online or even known.
#[derive(Clone, Debug)]
pub struct ChangeGrant {
    /// Whose, in any case.
    pub player: PlayerName,
    /// The group or node.
    pub what: Granted,
    /// What to do.
    pub change: GrantChange,
    /// Makes it apply once. A refusal does not use it up.
    pub reference: Option<Ref>,
    /// Who asked.
    pub actor: Actor,
}

/// What to do to a grant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GrantChange {
    /// Add it, or extend it if it is running. A permanent one stays permanent. `x` and `-x` replace each other.
    Add {
        /// For how long, up to 100 years; `None` for ever.
        duration: Option<Duration>,
    },
    /// Remove it, whatever time it had left.
    Remove,
}

/// What a [`ChangeGrant`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GrantOutcome {
    /// The player has it.
    Added {
        /// When it now ends; `None` if it is permanent.
        #[serde(with = "time::until")]
        until: Option<Timestamp>,
        /// Whether no account owns the name, so that it waits for it. Its time runs meanwhile.
        held: bool,
    },
    /// It is gone.
    Removed,
    /// Refused: there was none to remove.
    NotHeld,
    /// Refused: the player has 256 other groups and nodes.
    TooMany,
    /// The ref was used for this same change, so nothing changed.
    AlreadyApplied,
    /// Refused: the ref was used for something else.
    RefConflict,
}

impl Request for ChangeGrant {
    type Outcome = GrantOutcome;
}

impl Apply<GrantOutcome> for ChangeGrant {
    const KIND: &'static str = "grant";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<GrantOutcome> {
        let what = self.what.checked()?;
        let (verb, term) = match self.change {
            GrantChange::Add { duration } => ("grant", duration.map(time::term).transpose()?),
            GrantChange::Remove => ("ungrant", None),
        };
        let reference = self.reference.as_ref();
        let once = Once::new(reference, format_args!("{verb} {} {what} {}", self.player, term.unwrap_or(0)));
        match once.earlier(tx)? {
            Some(Earlier::Same) => return Ok(GrantOutcome::AlreadyApplied),
            Some(Earlier::Other) => return Ok(GrantOutcome::RefConflict),
            None => {}
        }

        let holder = tx.player(&self.player)?;
        let ledger = Ledger::new(tx, &self.actor).citing(reference);
        let grants = Grants { tx, ledger: &ledger, holder: &holder };
        let outcome = match self.change {
            GrantChange::Add { .. } => match grants.add(&what, term, Reason::Give)? {
                Some(grant) => GrantOutcome::Added { until: grant.until, held: !holder.is_account() },
                None => return Ok(GrantOutcome::TooMany),
            },
            GrantChange::Remove if grants.remove(&what)? => GrantOutcome::Removed,
            GrantChange::Remove => return Ok(GrantOutcome::NotHeld),
        };
        once.remember(tx, None).map(|()| outcome)
    }
}
