//! Read-only access for tools.

use std::collections::BTreeMap;
use std::path::Path;

use keyfall_core::{CrateAccount, CrateId};
use uuid::Uuid;

use crate::account::owner_of;
use crate::holder::Holder;
use crate::sql::Sql;
use crate::sqlite::Sqlite;
use crate::{Account, Audit, OpenError, StoreError, audit};

/// Reads a database, whether or not a server is writing to it. Each call sees one consistent moment.
pub struct Reader {
    sql: Box<dyn Sql>,
}

impl Reader {
    /// Opens the SQLite file at `path`, which it never creates or migrates.
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        Ok(Self { sql: Box::new(Sqlite::open_read_only(path)?) })
    }

    /// The account with this UUID, or the one that owns this name in any case.
    pub fn account(&self, player: &str) -> Result<Option<Account>, StoreError> {
        self.sql.snapshot(|sql| {
            // No name is long enough to be read as a UUID.
            let uuid = Uuid::parse_str(player).map(Some).or_else(|_| owner_of(sql, player))?;
            uuid.map_or(Ok(None), |uuid| Account::load(sql, uuid))
        })
    }

    /// The keys and unlocks that wait for this name to log in.
    pub fn held(&self, name: &str) -> Result<BTreeMap<CrateId, CrateAccount>, StoreError> {
        self.sql.snapshot(|sql| Holder::name(name).crates(sql))
    }

    /// Recomputes from the ledger what everyone should hold, and reports where the books differ.
    pub fn audit(&self) -> Result<Audit, StoreError> {
        self.sql.snapshot(audit::run)
    }
}
