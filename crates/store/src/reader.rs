//! Read-only access for tools.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::Path;

use keyfall_core::{CrateAccount, CrateId, Wins};
use uuid::Uuid;

use crate::account::owner_of;
use crate::database::BackEnd;
use crate::history::{self, Direction};
use crate::holder::Holder;
use crate::postgres::Postgres;
use crate::sql::{Sql, params};
use crate::sqlite::Sqlite;
use crate::{Account, Audit, BackupError, Database, Event, OpenError, StoreError, audit, transfer};

/// Reads a database, whether or not a server is writing to it. Each call sees one consistent moment.
pub struct Reader {
    pub(crate) sql: Box<dyn Sql>,
    database: Database,
}

impl Reader {
    /// Opens a database, or the path of a SQLite file, which it never creates or migrates.
    pub fn open(database: impl Into<Database>) -> Result<Self, OpenError> {
        let database = database.into();
        let sql: Box<dyn Sql> = match &database.0 {
            BackEnd::Sqlite(path) => Box::new(Sqlite::open_read_only(path)?),
            BackEnd::Postgres(address) => Box::new(Postgres::open_read_only(address)?),
        };
        Ok(Self { sql, database })
    }

    /// The account with this UUID, or the one that owns this name in any case.
    pub fn account(&self, player: &str) -> Result<Option<Account>, StoreError> {
        self.sql.snapshot(|sql| uuid_of(sql, player)?.map_or(Ok(None), |uuid| Account::load(sql, uuid)))
    }

    /// Streams the history of a UUID or a name, oldest first, until `each` breaks. Says whether there is such a
    /// player.
    pub fn history(
        &self,
        player: &str,
        each: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<bool, StoreError> {
        self.sql.snapshot(|sql| {
            let holder = uuid_of(sql, player)?.map_or_else(|| Holder::name(player), Holder::account);
            history::walk(sql, &holder, Direction::OldestFirst, each)
        })
    }

    /// The keys and unlocks that wait for this name to log in.
    pub fn held(&self, name: &str) -> Result<BTreeMap<CrateId, CrateAccount>, StoreError> {
        self.sql.snapshot(|sql| Holder::name(name).crates(sql))
    }

    /// How often each reward of a crate has been drawn, duplicates included, since a time in milliseconds.
    pub fn draws(&self, crate_id: &CrateId, since_ms: i64) -> Result<Wins, StoreError> {
        let query = "SELECT reward, COUNT(*) FROM ledger
                     WHERE reason IN ('win', 'duplicate') AND scope = ?1 AND at >= ?2 GROUP BY reward";
        let counts = self.sql.snapshot(|sql| {
            sql.all(query, params![crate_id.as_str(), since_ms], |row| {
                Ok((row.parse(0)?, row.int(1)?.unsigned_abs()))
            })
        });
        Ok(counts?.into_iter().collect())
    }

    /// Recomputes from the ledger what everyone should hold, and reports where the books differ.
    pub fn audit(&self) -> Result<Audit, StoreError> {
        self.sql.snapshot(audit::run)
    }

    /// Writes a consistent, checked copy of the database to a new file, creating its folder if need be.
    ///
    /// The copy is a SQLite file for either back end, which [`transfer()`] can move back into PostgreSQL.
    pub fn backup(&self, to: &Path) -> Result<(), BackupError> {
        match &self.database.0 {
            BackEnd::Sqlite(path) => Sqlite::back_up(path, to),
            BackEnd::Postgres(address) => {
                Sqlite::back_up_with(to, |draft| transfer::copy_to_file(&Postgres::reader(address)?, draft))
            }
        }
    }
}

fn uuid_of(sql: &dyn Sql, player: &str) -> Result<Option<Uuid>, StoreError> {
    // No name is long enough to be read as a UUID.
    Uuid::parse_str(player).map(Some).or_else(|_| owner_of(sql, player))
}
