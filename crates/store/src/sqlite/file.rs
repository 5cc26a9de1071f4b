//! Recognises, creates and migrates a SQLite file.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::{Sqlite, beside, header, length, real_path, translate};
use crate::error::Result;
use crate::sql::{Sql, params};
use crate::time::now;
use crate::{OpenError, Options, StoreError, data_folder, setup};

/// Each migration, with the version that it leads to. One that has been released is never edited.
const MIGRATIONS: &[(i64, &str)] = &[
    (8, include_str!("0008_books.sql")),
    (9, include_str!("0009_transactions.sql")),
    (10, include_str!("0010_stores.sql")),
    (11, include_str!("0011_odds.sql")),
];
pub(crate) const VERSION: i64 = MIGRATIONS[MIGRATIONS.len() - 1].0;

/// "KEYF", in the field of the file header that SQLite keeps for this purpose.
const APPLICATION_ID: i32 = 0x4B45_5946;

const LOCK_WAIT_WHILE_OPENING: Duration = Duration::from_secs(5);

/// Short, because the writer retries for as long as its requests can wait.
const LOCK_WAIT_PER_ATTEMPT: Duration = Duration::from_millis(50);

const CACHED_STATEMENTS_MAX: usize = 256;

impl Sqlite {
    /// Opens the file for the writer, creating and migrating it as needed.
    pub(crate) fn open(path: &Path, options: &Options) -> Result<Self, OpenError> {
        let failed = OpenError::at(path);
        check_files(path, options)?;
        let db = Self::create(path)?;
        db.make_durable().map_err(failed)?;

        // A refusal drops the connection, which rolls all of this back.
        db.begin_write().map_err(failed)?;
        let version = db.version(path)?;
        if version > 0 {
            setup::check_identity(&db, options)?;
        }
        // Under the write lock, so that the backup is exactly what is migrated.
        if (1..VERSION).contains(&version) {
            setup::check_not_emptied(&db, options)?;
            setup::back_up_before_migrating(options, version)?;
        }
        db.migrate(version, VERSION).map_err(failed)?;
        setup::check_not_emptied(&db, options)?;
        setup::register(&db, options).map_err(failed)?;
        db.commit().map_err(|error| failed(error.into()))?;

        db.0.busy_timeout(LOCK_WAIT_PER_ATTEMPT).map_err(translate).map_err(failed)?;
        Ok(db)
    }

    /// Connects to a file that is ours, or that has to be created.
    pub(crate) fn create(path: &Path) -> Result<Self, OpenError> {
        let failed = OpenError::at(path);
        match Self::inspect(path) {
            Ok(_) => {}
            Err(OpenError::Missing) => create_file(path).map_err(failed)?,
            Err(refusal) => return Err(refusal),
        }
        Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE).map_err(failed)
    }

    /// Opens an existing, up-to-date file for reading.
    pub(crate) fn open_read_only(path: &Path) -> Result<Self, OpenError> {
        match Self::inspect(path)? {
            (db, VERSION) => Ok(db),
            (_, 0) => Err(OpenError::Missing),
            _ => Err(OpenError::Outdated { database: path.into() }),
        }
    }

    /// Whether a file is a database of ours, of any version, in which anyone has anything.
    pub(crate) fn holds_something(path: &Path) -> bool {
        Self::inspect(path).is_ok_and(|(db, _)| data_folder::holds_something(&db) == Ok(true))
    }

    /// Connects without changing anything, and finds the version of the schema.
    pub(crate) fn inspect(path: &Path) -> Result<(Self, i64), OpenError> {
        let failed = OpenError::at(path);
        if matches!(path.try_exists(), Ok(false)) {
            return Err(OpenError::Missing);
        }
        // SQLite would delete the log of an empty file, and it may be all that is left.
        if length(path) == 0 && length(&beside(&real_path(path), "-wal")) > 0 {
            return Err(OpenError::Missing);
        }
        let db = Self::connect_as_guest(path).map_err(failed)?;
        db.0.pragma_update(None, "query_only", true).map_err(translate).map_err(failed)?;
        let version = db.version(path)?;
        Ok((db, version))
    }

    /// Connects to read an existing file, in a way that leaves its folder as it is.
    pub(crate) fn connect_as_guest(path: &Path) -> Result<Self> {
        // A writable connection would replay a journal that it finds. A read-only one would leave behind the
        // empty journal that it has to create when there is none.
        let has_journal = ["-wal", "-journal"].iter().any(|suffix| beside(&real_path(path), suffix).exists());
        let flags =
            if has_journal { OpenFlags::SQLITE_OPEN_READ_ONLY } else { OpenFlags::SQLITE_OPEN_READ_WRITE };
        Self::connect(path, flags)
    }

    pub(super) fn connect(path: &Path, flags: OpenFlags) -> Result<Self> {
        let connection = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX);
        let connection = connection.map_err(translate)?;
        connection.busy_timeout(LOCK_WAIT_WHILE_OPENING).map_err(translate)?;
        connection.set_prepared_statement_cache_capacity(CACHED_STATEMENTS_MAX);
        // Otherwise a statement with a parameter in its LIMIT is parsed and planned anew each time that it runs.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true).map_err(translate)?;
        Ok(Self(connection))
    }

    /// The version of the schema, which is 0 for an empty file.
    pub(super) fn version(&self, path: &Path) -> Result<i64, OpenError> {
        let failed = OpenError::at(path);
        let not_ours = || OpenError::NotOurs { database: path.into() };
        let query = "SELECT application_id, (SELECT COUNT(*) FROM sqlite_schema) FROM pragma_application_id";
        match self.0.query_row(query, [], |row| Ok((row.get::<_, i32>(0)?, row.get::<_, i64>(1)?))) {
            Ok((APPLICATION_ID, _)) => {}
            Ok((0, 0)) => return Ok(0),
            Ok(_) => return Err(not_ours()),
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::NotADatabase) => {
                return Err(not_ours());
            }
            Err(error) => return Err(failed(translate(error))),
        }
        match <dyn Sql>::number(self, "SELECT MAX(version) FROM migrations", &[]).map_err(failed)? {
            found if found > VERSION => {
                Err(OpenError::Newer { database: path.into(), found, known: VERSION })
            }
            found if found < MIGRATIONS[0].0 => Err(OpenError::Unreleased { database: path.into(), found }),
            found => Ok(found),
        }
    }

    fn make_durable(&self) -> Result<()> {
        // `fullfsync` matters on macOS alone, where a plain sync stops at the drive's cache. The size limit
        // lets the log shrink again after a long read has made it grow. The cache holds the pages that a
        // full group changes, and the log those of several, so that neither is written out more than it need be.
        let settings = "PRAGMA journal_mode = WAL;
                        PRAGMA synchronous = FULL;
                        PRAGMA fullfsync = ON;
                        PRAGMA foreign_keys = ON;
                        PRAGMA cache_size = -8192;
                        PRAGMA wal_autocheckpoint = 8192;
                        PRAGMA journal_size_limit = 67108864;";
        self.0.execute_batch(settings).map_err(translate)
    }

    pub(crate) fn migrate(&self, from: i64, to: i64) -> Result<()> {
        if from == 0 {
            self.0.pragma_update(None, "application_id", APPLICATION_ID).map_err(translate)?;
        }
        for &(version, migration) in
            MIGRATIONS.iter().filter(|(version, _)| (from + 1..=to).contains(version))
        {
            self.0.execute_batch(migration).map_err(translate)?;
            self.execute(
                "INSERT INTO migrations (version, applied_at) VALUES (?1, ?2)",
                params![version, now()],
            )?;
        }
        Ok(())
    }
}

/// Refuses what SQLite itself would make worse by opening it.
fn check_files(path: &Path, options: &Options) -> Result<(), OpenError> {
    let has_log = length(&beside(&real_path(path), "-wal")) > 0;
    if length(path) > 0 {
        let is_foreign = has_log && header::has_foreign_log(path);
        return if is_foreign { Err(OpenError::ForeignLog { database: path.into() }) } else { Ok(()) };
    }
    match options.data_folder() {
        Some(folder) if has_log => Err(folder.loss()),
        Some(folder) => folder.allow_empty(),
        None => Ok(()),
    }
}

/// Makes it for its owner alone. SQLite gives its log the same permissions.
fn create_file(path: &Path) -> Result<()> {
    let failed = |error: io::Error| StoreError::Failed(error.to_string());
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
    let mut new = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut new, 0o600);
    match new.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(failed(error)),
        _ => Ok(()),
    }
}
