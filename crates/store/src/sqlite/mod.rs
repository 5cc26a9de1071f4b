//! The SQLite back end.

mod backup;
mod end;
mod file;
mod guard;
mod header;
mod replace;
mod wipe;

use std::path::{Path, PathBuf};

pub(crate) use file::VERSION;
pub(crate) use guard::Guarded;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, ErrorCode, ffi, params_from_iter};

use crate::StoreError;
use crate::error::Result;
use crate::sql::{CommitError, Row, Sql, Value};

const CHECK_CACHE_KILOBYTES: i64 = 32 * 1024;

/// A connection to a SQLite file that is known to be ours.
pub(crate) struct Sqlite(Connection);

impl Sql for Sqlite {
    fn execute(&self, statement: &'static str, params: &[Value<'_>]) -> Result<usize> {
        let mut statement = self.0.prepare_cached(statement).map_err(translate)?;
        statement.execute(params_from_iter(params.iter().map(parameter))).map_err(translate)
    }

    fn for_each(
        &self,
        query: &'static str,
        params: &[Value<'_>],
        visit: &mut dyn FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut query = self.0.prepare_cached(query).map_err(translate)?;
        let mut rows = query.query(params_from_iter(params.iter().map(parameter))).map_err(translate)?;
        while let Some(row) = rows.next().map_err(translate)? {
            let columns = 0..row.as_ref().column_count();
            let values = columns.map(|column| value(row.get_ref(column).map_err(translate)?));
            visit(&Row(&values.collect::<Result<Vec<_>>>()?))?;
        }
        Ok(())
    }

    fn begin_read(&self) -> Result<()> {
        self.execute("BEGIN", &[]).map(drop)
    }

    fn begin_write(&self) -> Result<()> {
        self.execute("BEGIN IMMEDIATE", &[]).map(drop)
    }

    fn lock(&self, _holder: &str) -> Result<()> {
        // `BEGIN IMMEDIATE` has already locked the whole file.
        Ok(())
    }

    fn commit(&self) -> Result<(), CommitError> {
        self.0.execute_batch("COMMIT").map_err(|error| {
            // The frame that marks a commit is written last, so a write that failed cannot have reached it.
            // After a failed sync it may well be on the disk.
            let unwritten = error.sqlite_error().is_some_and(|error| {
                matches!(error.code, ErrorCode::DiskFull | ErrorCode::DatabaseBusy)
                    || error.extended_code.get() == ffi::SQLITE_IOERR_WRITE
            });
            if unwritten {
                CommitError::Refused(translate(error))
            } else {
                CommitError::InDoubt(translate(error))
            }
        })
    }

    fn rollback(&self) {
        // Some errors, a full disk among them, end the transaction by themselves.
        if !self.0.is_autocommit()
            && let Err(error) = self.0.execute_batch("ROLLBACK")
        {
            tracing::error!("Could not roll back: {error}");
        }
    }

    fn damage(&self) -> Result<Vec<String>> {
        // Each row is looked up in each index, which the default cache is far too small for.
        self.0.pragma_update(None, "cache_size", -CHECK_CACHE_KILOBYTES).map_err(translate)?;
        let verdicts = <dyn Sql>::all(self, "PRAGMA integrity_check(10)", &[], |row| row.parse::<String>(0));
        match verdicts {
            Ok(verdicts) if verdicts == ["ok"] => Ok(Vec::new()),
            Ok(verdicts) => Ok(verdicts.iter().map(|verdict| verdict.replace('\n', " ")).collect()),
            Err(StoreError::Damaged(how)) => Ok(vec![how]),
            Err(error) => Err(error),
        }
    }
}

/// The file that SQLite keeps beside a database under a suffix such as `-wal`.
fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Follows links as SQLite does, which keeps its other files beside the real one.
fn real_path(database: &Path) -> PathBuf {
    database.canonicalize().unwrap_or_else(|_| database.to_owned())
}

/// A file that is missing has no bytes.
fn length(file: &Path) -> u64 {
    file.metadata().map_or(0, |file| file.len())
}

fn parameter<'a>(value: &Value<'a>) -> ValueRef<'a> {
    match *value {
        Value::Null | Value::NoNumber => ValueRef::Null,
        Value::Int(number) => ValueRef::Integer(number),
        Value::Text(text) => ValueRef::Text(text.as_bytes()),
    }
}

fn value(column: ValueRef<'_>) -> Result<Value<'_>> {
    match column {
        ValueRef::Null => Ok(Value::Null),
        ValueRef::Integer(number) => Ok(Value::Int(number)),
        other => other
            .as_str()
            .map(Value::Text)
            .map_err(|_| StoreError::Damaged("a column holds neither a whole number nor text".into())),
    }
}

fn translate(error: rusqlite::Error) -> StoreError {
    match error.sqlite_error_code() {
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => StoreError::Locked,
        Some(ErrorCode::DiskFull) => StoreError::DiskFull,
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => StoreError::Damaged(error.to_string()),
        _ => StoreError::Failed(error.to_string()),
    }
}
