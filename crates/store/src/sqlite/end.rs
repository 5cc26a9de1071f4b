//! A SQLite file as one end of a transfer.

use std::path::Path;

use rusqlite::{OpenFlags, params_from_iter};

use super::{Sqlite, VERSION, parameter, translate};
use crate::OpenError;
use crate::error::Result;
use crate::sql::{Sql, params};
use crate::transfer::{End, Rows};

impl Sqlite {
    /// Keeps everyone else out, and starts to read. Older tables are migrated in a transaction that is never committed.
    pub(crate) fn open_source(path: &Path) -> Result<Self, OpenError> {
        if Self::inspect(path)?.1 == 0 {
            return Err(OpenError::Missing);
        }
        let db = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE).map_err(OpenError::at(path))?;
        db.begin_exclusive(path)?;
        db.migrate(db.version(path)?, VERSION).map_err(OpenError::at(path))?;
        Ok(db)
    }

    /// Keeps everyone else out, and starts the transaction that brings the tables up to this version.
    pub(crate) fn open_destination(path: &Path, version: i64) -> Result<Self, OpenError> {
        let failed = OpenError::at(path);
        // It stays out of WAL mode until a server opens it, so that its rows are not written twice.
        let db = Self::create(path)?;
        db.0.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
            .map_err(translate)
            .map_err(failed)?;
        db.begin_exclusive(path)?;
        db.migrate(db.version(path)?, version).map_err(failed)?;
        db.0.pragma_update(None, "defer_foreign_keys", true).map_err(translate).map_err(failed)?;
        Ok(db)
    }

    /// The tables that this version of the schema has.
    pub(crate) fn tables(&self) -> Result<Vec<String>> {
        <dyn Sql>::all(self, "SELECT name FROM sqlite_schema WHERE type = 'table'", &[], |row| row.parse(0))
    }

    /// In this mode SQLite refuses the lock while any other connection has the log open, however idle it is.
    pub(super) fn begin_exclusive(&self, path: &Path) -> Result<(), OpenError> {
        self.0
            .execute_batch("PRAGMA busy_timeout = 1000; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
            .map_err(|error| OpenError::busy_or(translate(error), path))
    }
}

impl End for Sqlite {
    fn fill(&self, table: &'static str, rows: &mut Rows<'_>) -> Result<()> {
        let columns =
            <dyn Sql>::all(self, "SELECT '?' FROM pragma_table_info(?1)", params![table], |row| row.parse(0));
        let columns: Vec<String> = columns?;
        let mut insert = self
            .0
            .prepare(&format!("INSERT INTO {table} VALUES ({})", columns.join(", ")))
            .map_err(translate)?;
        rows(&mut |row| {
            insert.execute(params_from_iter(row.0.iter().map(parameter))).map(drop).map_err(translate)
        })
    }

    fn counters(&self) -> Result<Vec<(String, i64)>> {
        <dyn Sql>::all(self, "SELECT name, seq FROM sqlite_sequence", &[], |row| {
            Ok((row.parse(0)?, row.int(1)?))
        })
    }

    fn set_counter(&self, table: &str, last: i64) -> Result<()> {
        self.execute("DELETE FROM sqlite_sequence WHERE name = ?1", params![table])?;
        self.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (?1, ?2)", params![table, last])
            .map(drop)
    }
}
