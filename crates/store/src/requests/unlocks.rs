//! An admin takes unlocks away.

use keyfall_core::{CrateId, RewardId};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::ledger::{Asset, Ledger, Reason};
use crate::refs::{Earlier, Once};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, PlayerId, Ref, Request};

/// Removes unlocks from a player, and from what is held for their name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RemoveUnlocks {
    /// Whose.
    pub player: PlayerId,
    /// In which crate.
    pub crate_id: CrateId,
    /// Which reward; `None` for all of them.
    pub reward: Option<RewardId>,
    /// Makes it apply once. A refusal does not use it up.
    pub reference: Option<Ref>,
    /// Who asked.
    pub actor: Actor,
}

/// What a [`RemoveUnlocks`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnlockOutcome {
    /// They are gone.
    Removed {
        /// How many there were.
        count: u32,
    },
    /// Refused: the player does not have that reward.
    NotOwned,
    /// Refused: there is no such account, and no keys, unlocks or money are held for the name.
    UnknownPlayer,
    /// The ref was used for this same change, so nothing changed.
    AlreadyApplied,
    /// Refused: the ref was used for something else.
    RefConflict,
}

impl Request for RemoveUnlocks {
    type Outcome = UnlockOutcome;
}

impl Apply<UnlockOutcome> for RemoveUnlocks {
    const KIND: &'static str = "remove-unlocks";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<UnlockOutcome> {
        let Self { player, crate_id, reward: only, .. } = self;
        let which = only.as_ref().map_or("", RewardId::as_str);
        let once = Once::new(self.reference.as_ref(), &format!("lock {player} {crate_id} {which}"));
        match once.earlier(tx)? {
            Some(Earlier::Same) => return Ok(UnlockOutcome::AlreadyApplied),
            Some(Earlier::Other) => return Ok(UnlockOutcome::RefConflict),
            None => {}
        }
        if tx.player(player)?.is_unknown(tx.sql)? {
            return Ok(UnlockOutcome::UnknownPlayer);
        }

        let ledger = Ledger::new(tx, &self.actor).citing(self.reference.as_ref());
        let (reason, mut count) = (if only.is_some() { Reason::Take } else { Reason::Clear }, 0);
        for holder in tx.holders(player)? {
            for reward in holder.unlocked(tx.sql, crate_id)? {
                if only.as_ref().is_none_or(|only| *only == reward) {
                    ledger.debit(&holder, Asset::Unlock(crate_id, &reward), reason)?;
                    count += 1;
                }
            }
        }
        if count == 0 && only.is_some() {
            return Ok(UnlockOutcome::NotOwned);
        }
        once.remember(tx, None)?;
        Ok(UnlockOutcome::Removed { count })
    }
}
