//! Read-only access for tools.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use keyfall_core::{CrateAccount, CrateId, RewardId, Wins};
use uuid::Uuid;

use crate::account::owner_of;
use crate::database::BackEnd;
use crate::history::{self, Direction};
use crate::holder::Holder;
use crate::postgres::Postgres;
use crate::sql::{Row, Sql, params};
use crate::sqlite::Sqlite;
use crate::{Account, Audit, AuditStep, Database, Event, OpenError, StoreError, audit, time};

/// Reads a database, whether or not a server is writing to it. Each call sees one consistent moment.
pub struct Reader {
    pub(crate) sql: Box<dyn Sql>,
}

impl Reader {
    /// Opens a database, or the path of a SQLite file, which it never creates or migrates.
    pub fn open(database: impl Into<Database>) -> Result<Self, OpenError> {
        let database = database.into();
        let sql: Box<dyn Sql> = match &database.0 {
            BackEnd::Sqlite(path) => Box::new(Sqlite::open_read_only(path)?),
            BackEnd::Postgres(address) => Box::new(Postgres::open_read_only(address)?),
        };
        Ok(Self { sql })
    }

    /// The account with this UUID, or the one that owns this name in any case.
    pub fn account(&self, player: &str) -> Result<Option<Account>, StoreError> {
        self.sql.snapshot(|sql| {
            uuid_of(sql, player)?.map_or(Ok(None), |uuid| Account::load(sql, uuid, time::now()))
        })
    }

    /// Streams the history of a UUID or a name, oldest first, until `each` breaks. Says whether there is such a
    /// player.
    pub fn history(
        &self,
        player: &str,
        mut each: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<bool, StoreError> {
        self.sql.snapshot(|sql| {
            let holder = uuid_of(sql, player)?.map_or_else(|| Holder::name(player), Holder::account);
            history::walk(sql, &holder, Direction::OldestFirst, |event, _| each(event))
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
        let counts =
            self.sql.snapshot(|sql| sql.all(query, params![crate_id.as_str(), since_ms], read_count));
        Ok(counts?.into_iter().collect())
    }

    /// As [`draws`](Self::draws), for one player. `None` if they have no account.
    pub fn draws_of(
        &self,
        player: &str,
        crate_id: &CrateId,
        since_ms: i64,
    ) -> Result<Option<Wins>, StoreError> {
        let query = "SELECT reward, COUNT(*) FROM ledger
                     WHERE target = ?1 AND reason IN ('win', 'duplicate') AND scope = ?2 AND at >= ?3 GROUP BY reward";
        self.sql.snapshot(|sql| {
            let Some(account) = uuid_of(sql, player)?.map(Holder::account) else { return Ok(None) };
            let counts =
                sql.all(query, params![account.as_str(), crate_id.as_str(), since_ms], read_count)?;
            Ok(account.has_account(sql)?.then(|| counts.into_iter().collect()))
        })
    }

    /// Checks every page and index of a SQLite file. Then recomputes from the ledger what everyone should hold, and
    /// reports where the books differ.
    pub fn audit(&self) -> Result<Audit, StoreError> {
        self.audit_with(|_| {})
    }

    /// As [`audit`](Self::audit), and tells `progress` of each step before it is taken.
    pub fn audit_with(&self, progress: impl FnMut(AuditStep)) -> Result<Audit, StoreError> {
        self.sql.snapshot(|sql| audit::run_with_file(sql, progress))
    }
}

fn read_count(row: &Row<'_>) -> Result<(RewardId, u64), StoreError> {
    Ok((row.parse(0)?, row.int(1)?.unsigned_abs()))
}

fn uuid_of(sql: &dyn Sql, player: &str) -> Result<Option<Uuid>, StoreError> {
    // No name is long enough to be read as a UUID.
    Uuid::parse_str(player).map(Some).or_else(|_| owner_of(sql, player))
}
