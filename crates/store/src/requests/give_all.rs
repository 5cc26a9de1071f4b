//! Everyone who is online gets keys.

use std::collections::BTreeSet;

use keyfall_core::{CrateId, Keys};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::balance::Amount;
use crate::error::Result;
use crate::ledger::{Asset, Ledger, Reason};
use crate::refs::{Earlier, Once};
use crate::request::Apply;
use crate::tx::Tx;
use crate::{Actor, Ref, Request, chargebacks};

/// Gives the same number of keys to several accounts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GiveAll {
    /// Who gets them. The list is no part of what a ref is compared by.
    pub players: Vec<Uuid>,
    /// For which crate.
    pub crate_id: CrateId,
    /// How many each gets, at least 1.
    pub keys: Keys,
    /// Makes it apply once.
    pub reference: Option<Ref>,
    /// Who asked.
    pub actor: Actor,
}

/// What a [`GiveAll`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GiveAllOutcome {
    /// The keys were given.
    Given {
        /// How many got them. Left out are UUIDs with no account, and balances that would overflow.
        players: u32,
    },
    /// The ref was used for this same give, so nothing changed.
    AlreadyApplied,
    /// Refused: the ref was used for something else.
    RefConflict,
    /// The ref was revoked before this give arrived, so it pays nothing.
    Blocked,
}

impl Request for GiveAll {
    type Outcome = GiveAllOutcome;
}

impl Apply<GiveAllOutcome> for GiveAll {
    const KIND: &'static str = "give-all";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<GiveAllOutcome> {
        let Self { crate_id, keys, .. } = self;
        super::check_list("players", &self.players)?;
        keys.check_gift()?;
        let once = Once::new(self.reference.as_ref(), &format!("give-all {crate_id} {keys}"));
        match once.earlier(tx)? {
            Some(Earlier::Same) => return Ok(GiveAllOutcome::AlreadyApplied),
            Some(Earlier::Other) => return Ok(GiveAllOutcome::RefConflict),
            None => {}
        }
        if let Some(reference) = &self.reference
            && chargebacks::is_blocked(tx, reference, &self.actor)?
        {
            return Ok(GiveAllOutcome::Blocked);
        }
        once.remember(tx, Some(crate_id))?;

        let ledger = Ledger::new(tx, &self.actor).citing(self.reference.as_ref());
        let mut players = 0;
        // In order, so that two servers take their locks the same way round.
        for &uuid in self.players.iter().collect::<BTreeSet<_>>() {
            let account = tx.account(uuid)?;
            if account.has_account(tx.sql)? && account.keys(tx.sql, crate_id)?.checked_add(*keys).is_some() {
                ledger.credit(&account, Asset::Keys(crate_id, *keys), Reason::Give)?;
                // It goes only to those who are online, and they read of it at once.
                super::missed::mark(tx.sql, &account)?;
                players += 1;
            }
        }
        Ok(GiveAllOutcome::Given { players })
    }
}
