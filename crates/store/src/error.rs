//! What can go wrong, in words for the owner.

use std::fmt::Display;
use std::io;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::{Database, Identity};

pub(crate) type Result<T, E = StoreError> = std::result::Result<T, E>;

/// Why a request or a read did not happen. Except for [`StoreError::InDoubt`], nothing was written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The queue is at its limit.
    #[error("too many requests are waiting for storage")]
    QueueFull,
    /// The writer has been busy with one group of requests for too long.
    #[error("storage is not answering")]
    Stalled,
    /// The store has been closed.
    #[error("storage is closed")]
    Closed,
    /// Another connection would not give up its lock.
    #[error("another program has locked the database")]
    Locked,
    /// There is no connection to PostgreSQL, and the store keeps trying to make one. Or the SQLite file is no longer
    /// the one that was opened, which takes a restart.
    #[error("the database cannot be reached: {0}")]
    Unreachable(String),
    /// There is no room to write.
    #[error("the disk that holds the database is full")]
    DiskFull,
    /// The id belongs to an earlier request that was of another kind, or was not repeatable.
    #[error("the request id was already used")]
    IdReused,
    /// The request asks for something outside the limits, such as a give of nothing.
    #[error("{0}")]
    Invalid(String),
    /// The database holds something that Keyfall would not have written.
    #[error("the database is damaged: {0}")]
    Damaged(String),
    /// Any other failure, in the database's own words.
    #[error("storage failed: {0}")]
    Failed(String),
    /// The store closed before it could learn whether the commit landed; repeat the id to find out.
    ///
    /// Only a tool that waits for its answer gets this. A callback is never given it.
    #[error("storage closed before it could tell whether the request was saved")]
    InDoubt,
}

/// Refuses a number that is out of range. `what` is a plural, such as "keys to give".
pub(crate) fn within<T: PartialOrd + Display>(what: &str, number: T, range: RangeInclusive<T>) -> Result<()> {
    if range.contains(&number) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(StoreError::Invalid(format!("the number of {what} must be from {least} to {most}, not {number}")))
}

/// Refuses text of the wrong length, or that is not one printable line. `what` is such as "a command".
pub(crate) fn check_text(what: &str, text: &str, length: RangeInclusive<usize>) -> Result<()> {
    within(&format!("characters in {what}"), text.chars().count(), length)?;
    match text.chars().find(|c| c.is_control()) {
        Some(bad) => Err(StoreError::Invalid(format!("{what} cannot contain {bad:?}"))),
        None => Ok(()),
    }
}

/// Why a backup was not made. Nothing is left behind.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BackupError {
    /// A backup never replaces a file.
    #[error("{path} already exists; choose another name")]
    Exists {
        /// Where the backup was to go.
        path: PathBuf,
    },
    /// The database could not be opened.
    #[error(transparent)]
    Open(Box<OpenError>),
    /// The copy could not be written, or failed its check.
    #[error("cannot back up to {path}: {error}")]
    Storage {
        /// Where the backup was to go.
        path: PathBuf,
        /// What went wrong.
        error: StoreError,
    },
}

impl BackupError {
    pub(crate) fn io(path: &Path, error: &io::Error) -> Self {
        Self::Storage { path: path.to_owned(), error: StoreError::Failed(error.to_string()) }
    }
}

/// Why a database was not opened. A database that is refused is left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// There is no file to read, or PostgreSQL has no tables yet.
    #[error("there is no database yet; the server creates it when it first starts")]
    Missing,
    /// The database is missing or empty, though it has held something.
    #[error(
        "{database} is missing or empty, but this server has had accounts. Put the database back, or run \
         `keyfall restore FILE` with a backup from {}. To start afresh on purpose, move that folder, {} \
         and whatever is left of the database elsewhere",
        folder.join("backups").display(),
        folder.join("databases.txt").display()
    )]
    Lost {
        /// Which database.
        database: Database,
        /// The folder that remembers it.
        folder: PathBuf,
    },
    /// A backup was copied in by hand, and SQLite would apply another database's log to it.
    #[error(
        "{database} has been replaced, and the old file's log, {database}-wal, would damage it. Run \
         `keyfall restore FILE` with the backup that was copied there"
    )]
    ForeignLog {
        /// Which database.
        database: Database,
    },
    /// The database belongs to some other program.
    #[error("{database} is not a Keyfall database; move it away, or set storage.url to a new one")]
    NotOurs {
        /// Which database.
        database: Database,
    },
    /// A later version of Keyfall has migrated the database.
    #[error(
        "{database} was written by a newer Keyfall (schema {found}; this one knows up to {known}); \
         upgrade Keyfall, or restore a backup from before the upgrade"
    )]
    Newer {
        /// Which database.
        database: Database,
        /// The version of its schema.
        found: i64,
        /// The latest version that this build knows.
        known: i64,
    },
    /// The schema is older than that of the first release.
    #[error("{database} is from before Keyfall 0.1.0 (schema {found}); start 0.1.0 on it once, then upgrade")]
    Unreleased {
        /// Which database.
        database: Database,
        /// The version of its schema.
        found: i64,
    },
    /// The database needs a migration, which a reader never runs.
    #[error("{database} is not up to date; start the server once to migrate it")]
    Outdated {
        /// Which database.
        database: Database,
    },
    /// The accounts were made under the other identity scheme.
    #[error(
        "{database} holds accounts with {stored} UUIDs; with {wanted} UUIDs every player would lose their keys \
         and unlocks. Set auth back to {stored}, or set storage.url to a new database to start afresh"
    )]
    IdentityChanged {
        /// Which database.
        database: Database,
        /// The scheme that the accounts use.
        stored: Identity,
        /// The scheme that was asked for.
        wanted: Identity,
    },
    /// Another server that is running on this PostgreSQL database has the same id.
    #[error("another server is running on {database} as {server_id:?}; give each server its own server-id")]
    ServerIdTaken {
        /// Which database.
        database: Database,
        /// The id.
        server_id: String,
    },
    /// A transfer, or a migration of PostgreSQL, needs the database to itself.
    #[error("{database} is in use; stop every server and tool that has it open, then try again")]
    InUse {
        /// Which database.
        database: Database,
    },
    /// The database needs a migration, and the backup that has to come first failed.
    #[error("the database was not migrated, because it could not be backed up first: {0}")]
    Backup(BackupError),
    /// The database could not be read or written.
    #[error("cannot open {database}: {error}")]
    Storage {
        /// Which database.
        database: Database,
        /// What went wrong.
        error: StoreError,
    },
}

impl OpenError {
    /// For `map_err`: blames a storage error on a database.
    pub(crate) fn at(database: impl Into<Database> + Copy) -> impl Fn(StoreError) -> Self + Copy {
        move |error| Self::Storage { database: database.into(), error }
    }

    /// Explains why a database could not be had alone.
    pub(crate) fn busy_or(error: StoreError, database: impl Into<Database>) -> Self {
        match error {
            StoreError::Locked => Self::InUse { database: database.into() },
            error => Self::Storage { database: database.into(), error },
        }
    }
}
