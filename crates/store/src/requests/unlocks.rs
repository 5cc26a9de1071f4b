//! An admin changes what a player has unlocked.

use keyfall_core::{CrateId, PlayerName, RewardId};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::gift::Giver;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, Gift, Request};

/// Grants, revokes or clears the unlocks of a player, or those held under a name that no account owns.
#[derive(Clone, Debug)]
pub struct ChangeUnlocks {
    /// Whose unlocks, in any case.
    pub player: PlayerName,
    /// In which crate.
    pub crate_id: CrateId,
    /// What to do.
    pub change: UnlockChange,
    /// Who asked.
    pub actor: Actor,
}

/// What to do to a list of unlocks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UnlockChange {
    /// Add this reward.
    Grant(RewardId),
    /// Remove this reward.
    Revoke(RewardId),
    /// Remove every reward of the crate.
    Clear,
}

/// What a [`ChangeUnlocks`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnlockOutcome {
    /// The account now has the reward.
    Granted,
    /// The account already had the reward.
    AlreadyOwned,
    /// No account owns the name, so the reward waits for it.
    Held,
    /// The reward is gone.
    Revoked,
    /// There was no such unlock to revoke.
    NotOwned,
    /// Every unlock of the crate is gone.
    Cleared {
        /// How many there were.
        count: u32,
    },
    /// Refused: a revoke or a clear, for a name with no account and no held keys, unlocks or money.
    UnknownPlayer,
}

impl Request for ChangeUnlocks {
    type Outcome = UnlockOutcome;
}

impl Apply<UnlockOutcome> for ChangeUnlocks {
    const KIND: &'static str = "unlocks";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<UnlockOutcome> {
        let holder = tx.player(&self.player)?;
        let unlocked = holder.unlocked(tx.sql, &self.crate_id)?;
        let ledger = Ledger::new(tx, &self.actor);
        let unlock = |reward| Asset::Unlock(&self.crate_id, reward);

        Ok(match &self.change {
            UnlockChange::Grant(reward) => {
                let gift = Gift::Unlock { crate_id: self.crate_id.clone(), reward: reward.clone() };
                let is_new =
                    Giver { tx, ledger: &ledger, holder: &holder, reason: Reason::Give }.give(&gift)?;
                match (holder.is_account(), is_new) {
                    (true, true) => UnlockOutcome::Granted,
                    (true, false) => UnlockOutcome::AlreadyOwned,
                    (false, _) => UnlockOutcome::Held,
                }
            }
            _ if holder.is_unknown(tx.sql)? => UnlockOutcome::UnknownPlayer,
            UnlockChange::Revoke(reward) if unlocked.contains(reward) => {
                ledger.debit(&holder, unlock(reward), Reason::Take)?;
                UnlockOutcome::Revoked
            }
            UnlockChange::Revoke(_) => UnlockOutcome::NotOwned,
            UnlockChange::Clear => {
                for reward in &unlocked {
                    ledger.debit(&holder, unlock(reward), Reason::Clear)?;
                }
                UnlockOutcome::Cleared { count: unlocked.len().try_into().unwrap_or(u32::MAX) }
            }
        })
    }
}
