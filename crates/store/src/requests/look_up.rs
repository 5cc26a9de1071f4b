//! An admin or the host asks what players have.

use std::collections::BTreeMap;

use keyfall_core::{CrateAccount, CrateId, PlayerName};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::Request;
use crate::error::Result;
use crate::request::Apply;
use crate::tx::Tx;

/// Reads what a name leads to, after every request submitted before it.
#[derive(Clone, Debug)]
pub struct LookUp {
    /// The name, in any case.
    pub player: PlayerName,
}

/// What a [`LookUp`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Found {
    /// An account, which is the first of [`Committed::accounts`](crate::Committed::accounts).
    Account,
    /// No account, but these keys and unlocks wait for the name.
    Held(BTreeMap<CrateId, CrateAccount>),
    /// No account, and no keys or unlocks.
    Nothing,
}

impl Request for LookUp {
    type Outcome = Found;
}

impl Apply<Found> for LookUp {
    const KIND: &'static str = "look-up";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Found> {
        let holder = tx.player(&self.player)?;
        if holder.is_account() {
            return Ok(Found::Account);
        }
        let held = holder.crates(tx.sql)?;
        Ok(if held.is_empty() { Found::Nothing } else { Found::Held(held) })
    }
}

/// Reads accounts into [`Committed::accounts`](crate::Committed::accounts), and changes nothing.
#[derive(Clone, Debug)]
pub struct Refresh {
    /// Whose. A UUID with no account is left out.
    pub players: Vec<Uuid>,
}

impl Request for Refresh {
    type Outcome = ();
}

impl Apply<()> for Refresh {
    const KIND: &'static str = "refresh";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<()> {
        super::check_list("players", &self.players)?;
        self.players.iter().try_for_each(|&uuid| tx.account(uuid).map(drop))
    }
}
