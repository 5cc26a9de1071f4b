//! Players' keys and key items come over from another plugin, which may have known them only by name.

use std::collections::HashSet;

use keyfall_core::{CrateId, Keys, PlayerName};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::import::skip_start_keys;
use crate::account::owner_of;
use crate::error::{Result, within};
use crate::gift::Giver;
use crate::holder::Holder;
use crate::ledger::{Ledger, Reason};
use crate::request::Apply;
use crate::sql::params;
use crate::tx::Tx;
use crate::{Actor, Gift, Reader, Request};

const BALANCES_MAX: usize = 5_000_000;

/// Adds balances to what players have, once for each owner and crate however often it runs.
///
/// A balance of a UUID stands in for that crate's start keys, even if it is empty.
/// [`Committed::accounts`](crate::Committed::accounts) stays empty.
#[derive(Clone, Debug)]
pub struct ImportKeys {
    /// A word for where they come from. It is stored in each balance's mark, so a new word would pay them again.
    pub source: &'static str,
    /// At most one for each owner and crate.
    pub balances: Vec<OldBalance>,
    /// Whether only to count.
    pub dry_run: bool,
}

/// What one player had of one crate.
#[derive(Clone, Debug)]
pub struct OldBalance {
    /// Whose it is.
    pub owner: OldOwner,
    /// Of which crate.
    pub crate_id: CrateId,
    /// Account keys.
    pub keys: Keys,
    /// Key items, up to 100,000, which are issued and queued.
    pub key_items: u32,
}

/// How the old plugin knew a player.
#[derive(Clone, Debug)]
pub enum OldOwner {
    /// The account is created if need be.
    Uuid(Uuid),
    /// The keys go to the account that owns the name, or are held for it.
    Name(PlayerName),
}

/// What an [`ImportKeys`] added, or would add. Empty balances are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportedKeys {
    /// The balances that were new.
    pub balances: u64,
    /// The balances that were skipped, because they had been imported before.
    pub already: u64,
    /// The account keys added.
    pub keys: u64,
    /// The key items queued.
    pub key_items: u64,
}

impl ImportKeys {
    /// What it would add to a database that does not exist yet.
    pub fn totals(&self) -> ImportedKeys {
        let mut totals = ImportedKeys::default();
        self.balances.iter().filter(|balance| !balance.is_empty()).for_each(|balance| totals.count(balance));
        totals
    }
}

impl ImportedKeys {
    fn count(&mut self, balance: &OldBalance) {
        self.balances += 1;
        self.keys += u64::from(balance.keys.get());
        self.key_items += u64::from(balance.key_items);
    }
}

impl Request for ImportKeys {
    type Outcome = ImportedKeys;
}

impl Apply<ImportedKeys> for ImportKeys {
    const KIND: &'static str = "import-keys";

    fn apply(&self, tx: &mut Tx<'_>) -> Result<ImportedKeys> {
        within("balances to import", self.balances.len(), 0..=BALANCES_MAX)?;
        tx.lock_everything()?;
        let mut imported = ImportedKeys::default();
        for balance in &self.balances {
            let written = tx.lock(match &balance.owner {
                OldOwner::Uuid(uuid) => Holder::account(*uuid),
                OldOwner::Name(name) => Holder::name(name.as_str()),
            })?;
            if written.is_account() && !self.dry_run {
                skip_start_keys(tx, &written, &balance.crate_id)?;
            }
            // Refs are kept for ever, and one with spaces is out of any command's reach.
            let mark = format!("{} {} {}", self.source, written.as_str(), balance.crate_id);
            if balance.is_empty() {
                continue;
            } else if tx.sql.exists("SELECT 1 FROM refs WHERE id = ?1", params![mark.as_str()])? {
                imported.already += 1;
                continue;
            }
            if !self.dry_run {
                let remember = "INSERT INTO refs (id, at, arguments) VALUES (?1, ?2, 'import')";
                tx.sql.execute(remember, params![mark.as_str(), tx.now])?;
                balance.pay(tx, written)?;
            }
            imported.count(balance);
        }
        Ok(imported)
    }
}

impl Reader {
    /// The crates of which an [`ImportKeys`] has brought a balance.
    #[doc(hidden)]
    pub fn imported_crates(&self) -> Result<HashSet<CrateId>> {
        let mut crates = HashSet::new();
        self.sql.for_each("SELECT id FROM refs WHERE arguments = 'import'", params![], &mut |row| {
            crates.extend(row.text(0)?.rsplit(' ').next().and_then(|id| id.parse::<CrateId>().ok()));
            Ok(())
        })?;
        Ok(crates)
    }
}

impl OldBalance {
    fn is_empty(&self) -> bool {
        self.keys == Keys::ZERO && self.key_items == 0
    }

    fn pay(&self, tx: &Tx<'_>, written: Holder) -> Result<()> {
        let account = match &self.owner {
            OldOwner::Uuid(_) => None,
            OldOwner::Name(name) => owner_of(tx.sql, name.as_str())?,
        };
        let holder = account.map_or(Ok(written), |uuid| tx.lock(Holder::account(uuid)))?;
        let ledger = Ledger::new(tx, &Actor::Console);
        let giver = Giver { tx, ledger: &ledger, holder: &holder, reason: Reason::Import };
        if self.keys > Keys::ZERO {
            giver.give(&Gift::Keys { crate_id: self.crate_id.clone(), amount: self.keys })?;
        }
        if self.key_items > 0 {
            giver.give(&Gift::KeyItems { crate_id: self.crate_id.clone(), count: self.key_items })?;
        }
        Ok(())
    }
}
