//! Players' keys and unlocks come over from another plugin.

use std::collections::HashSet;

use keyfall_core::{CrateId, Keys, RewardId};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::error::{Result, within};
use crate::holder::Holder;
use crate::ledger::{Asset, Ledger, Reason};
use crate::request::Apply;
use crate::sql::params;
use crate::tx::Tx;
use crate::{Actor, Request, StoreError};

const ROWS_MAX: usize = 1_000_000;

/// Adds rows to what players have, once for each crate and UUID however often it runs.
///
/// A row stands in for that crate's start keys, unless those are already paid. An account that has to be created
/// shows its UUID as its name until it logs in. [`Committed::accounts`](crate::Committed::accounts) stays empty.
#[derive(Clone, Debug)]
pub struct Import {
    /// What to add.
    pub rows: Vec<ImportRow>,
    /// Whether only to count.
    pub dry_run: bool,
}

/// What one player has in one crate.
#[derive(Clone, Debug)]
pub struct ImportRow {
    /// The player.
    pub uuid: Uuid,
    /// The crate.
    pub crate_id: CrateId,
    /// Their keys.
    pub keys: Keys,
    /// Their unlocks, in order of acquisition.
    pub unlocked: Vec<RewardId>,
}

/// What an [`Import`] added, or would add.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Imported {
    /// The rows that were new.
    pub rows: u64,
    /// The rows that were skipped, because they had been imported before.
    pub already: u64,
    /// The keys added.
    pub keys: u64,
    /// The unlocks added, without those that the player already had.
    pub unlocks: u64,
}

impl Request for Import {
    type Outcome = Imported;
}

impl Apply<Imported> for Import {
    const KIND: &'static str = "import";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<Imported> {
        within("rows to import", self.rows.len(), 0..=ROWS_MAX)?;
        tx.lock_everything()?;
        let (mut imported, mut seen) = (Imported::default(), HashSet::new());
        for row in &self.rows {
            let crate_id = &row.crate_id;
            let account = tx.lock(Holder::account(row.uuid))?;
            let earlier = "SELECT 1 FROM imports WHERE uuid = ?1 AND crate_id = ?2";
            if !seen.insert((crate_id, row.uuid))
                || tx.sql.exists(earlier, params![account.as_str(), crate_id.as_str()])?
            {
                imported.already += 1;
                continue;
            }

            let held = account.in_crate(tx.sql, crate_id)?;
            if held.keys.checked_add(row.keys).is_none() {
                let why = format!("{} would have more than {} {crate_id} keys", row.uuid, Keys::MAX);
                return Err(StoreError::Invalid(why));
            }
            let mut owned: HashSet<_> = held.unlocked.iter().collect();
            let unlocks: Vec<_> = row.unlocked.iter().filter(|&reward| owned.insert(reward)).collect();
            if !self.dry_run {
                add(tx, &account, crate_id, row.keys, &unlocks)?;
            }
            imported.rows += 1;
            imported.keys += u64::from(row.keys.get());
            imported.unlocks += unlocks.len() as u64;
        }
        Ok(imported)
    }
}

/// Creates the account if need be, and marks the crate's start keys as paid.
pub(super) fn skip_start_keys(tx: &Tx<'_>, account: &Holder, crate_id: &CrateId) -> Result<()> {
    tx.sql.execute(
        "INSERT INTO accounts (uuid, name, created_at, last_login_at) VALUES (?1, ?1, ?2, 0) ON CONFLICT DO NOTHING",
        params![account.as_str(), tx.now],
    )?;
    let mark = "INSERT INTO starts (uuid, crate_id) VALUES (?1, ?2) ON CONFLICT DO NOTHING";
    tx.sql.execute(mark, params![account.as_str(), crate_id.as_str()]).map(drop)
}

fn add(tx: &Tx<'_>, account: &Holder, crate_id: &CrateId, keys: Keys, unlocks: &[&RewardId]) -> Result<()> {
    skip_start_keys(tx, account, crate_id)?;
    let pair = params![account.as_str(), crate_id.as_str()];
    tx.sql.execute("INSERT INTO imports (uuid, crate_id) VALUES (?1, ?2)", pair)?;

    let ledger = Ledger::new(tx, &Actor::Console);
    ledger.credit(account, Asset::Keys(crate_id, keys), Reason::Import)?;
    unlocks
        .iter()
        .try_for_each(|reward| ledger.credit(account, Asset::Unlock(crate_id, reward), Reason::Import))
}
