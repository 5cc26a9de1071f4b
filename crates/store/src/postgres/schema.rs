//! Recognises, creates and migrates a PostgreSQL database.

use std::time::{Duration, Instant};

use super::link::Link;
use super::seat::{self, LIVE, Seat};
use super::{Address, Postgres};
use crate::error::Result;
use crate::sql::{Sql, params};
use crate::time::now;
use crate::{OpenError, Options, StoreError, setup};

/// Each migration, with the SQLite version that it matches. One that has been released is never edited.
const MIGRATIONS: &[(i64, &str)] = &[
    (8, include_str!("0008_books.sql")),
    (9, include_str!("0009_transactions.sql")),
    (10, include_str!("0010_stores.sql")),
    (11, include_str!("0011_odds.sql")),
];
pub(super) const VERSION: i64 = MIGRATIONS[MIGRATIONS.len() - 1].0;

/// Another server may be migrating.
const LOCK_WAIT_WHILE_OPENING: Duration = Duration::from_secs(60);

impl Postgres {
    /// Opens the database for the writer, creating and migrating its tables as needed.
    pub(crate) fn open(address: &Address, options: &Options) -> Result<Self, OpenError> {
        let failed = OpenError::at(address);
        let db = Self::new(address, Some(Seat::new(options))).map_err(failed)?;
        if !db.seat.as_ref().map_or(Ok(true), |seat| seat.take(&db.link())).map_err(failed)? {
            return Err(OpenError::ServerIdTaken {
                database: address.into(),
                server_id: options.server_id.clone(),
            });
        }

        // A refusal drops the connection, which rolls all of this back.
        let version = db.begin_migrating()?;
        if (1..VERSION).contains(&version) {
            setup::check_identity(&db, options)?;
            // This connection is silent for as long as another one copies.
            db.link().batch("SET LOCAL idle_in_transaction_session_timeout = 0").map_err(failed)?;
            setup::back_up_before_migrating(options, version)?;
        }
        db.migrate(version).map_err(failed)?;
        setup::check_not_emptied(&db, options)?;
        setup::check_identity(&db, options)?;
        setup::register(&db, options).map_err(failed)?;
        if !seat::join(&db.link()).map_err(failed)? {
            return Err(OpenError::InUse { database: address.into() });
        }
        db.commit().map_err(|error| failed(error.into()))?;

        if db.link().holds("SELECT current_setting('fsync') = 'off'", &[]).map_err(failed)? {
            tracing::warn!(
                "PostgreSQL runs with fsync off, so a power cut can lose keys or destroy the database"
            );
        }
        Ok(db)
    }

    /// Opens an up-to-date database for reading.
    pub(crate) fn open_read_only(address: &Address) -> Result<Self, OpenError> {
        match Self::inspect(address)? {
            (db, VERSION) => Ok(db),
            _ => Err(OpenError::Outdated { database: address.into() }),
        }
    }

    /// Connects to read a database that has tables, and finds their version.
    pub(crate) fn inspect(address: &Address) -> Result<(Self, i64), OpenError> {
        let db = Self::reader(address).map_err(OpenError::at(address))?;
        match db.version()? {
            0 => Err(OpenError::Missing),
            version => Ok((db, version)),
        }
    }

    /// Starts a transaction that has the books to itself, and finds the version that a migration starts from.
    pub(super) fn begin_migrating(&self) -> Result<i64, OpenError> {
        let (failed, started) = (OpenError::at(&self.address), Instant::now());
        loop {
            match self.begin_alone() {
                Err(StoreError::Locked) if started.elapsed() < LOCK_WAIT_WHILE_OPENING => {}
                begun => break begun.map_err(failed)?,
            }
        }
        let version = self.version()?;
        // An older Keyfall must not go on writing to tables that it does not know.
        if version < VERSION
            && !self.link().holds("SELECT pg_try_advisory_xact_lock(?1)", params![LIVE]).map_err(failed)?
        {
            return Err(OpenError::InUse { database: (&self.address).into() });
        }
        Ok(version)
    }

    /// The version of the schema, which is 0 for an empty database.
    pub(crate) fn version(&self) -> Result<i64, OpenError> {
        let database = (&self.address).into();
        match find(&self.link()).map_err(OpenError::at(&self.address))? {
            None => Err(OpenError::NotOurs { database }),
            Some(found) if found > VERSION => Err(OpenError::Newer { database, found, known: VERSION }),
            Some(found) if (1..MIGRATIONS[0].0).contains(&found) => {
                Err(OpenError::Unreleased { database, found })
            }
            Some(found) => Ok(found),
        }
    }

    pub(super) fn migrate(&self, from: i64) -> Result<()> {
        if from == 0 && !self.link().holds("SELECT getdatabaseencoding() IN ('UTF8', 'SQL_ASCII')", &[])? {
            return Err(StoreError::Failed("the database must be created with ENCODING 'UTF8'".into()));
        }
        for &(version, migration) in MIGRATIONS.iter().filter(|(version, _)| *version > from) {
            self.link().batch(migration)?;
            self.execute(
                "INSERT INTO migrations (version, applied_at) VALUES (?1, ?2)",
                params![version, now()],
            )?;
        }
        Ok(())
    }
}

/// The version of the schema; 0 if there are no tables, and `None` if they are another program's.
pub(super) fn find(link: &Link) -> Result<Option<i64>> {
    let numbers = |query| -> Result<Vec<i64>> {
        let rows = link.query_once(query, &[])?;
        Ok(rows.iter().flat_map(|row| (0..row.len()).filter_map(|column| row.try_get(column).ok())).collect())
    };
    // Hosts install extensions, some with tables of their own, into every new database.
    let tables = "SELECT COUNT(*), COUNT(*) FILTER (WHERE relname IN ('migrations', 'ledger', 'starts'))
                  FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
                  WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v')
                    AND NOT EXISTS (SELECT 1 FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')";
    Ok(match numbers(tables)?[..] {
        [0, _] => Some(0),
        [_, 3] => numbers("SELECT MAX(version) FROM migrations")?.pop(),
        _ => None,
    })
}
