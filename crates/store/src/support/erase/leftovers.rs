//! Where an erased player can still be found once their rows are gone: in a file's free space, and in backups.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::person::Person;
use crate::error::Result;
use crate::request::Apply;
use crate::sql::{Sql, params};
use crate::sqlite::Sqlite;
use crate::tx::Tx;
use crate::{DataFolder, Database, Request, StoreError};

/// Its value is the id of the latest erasure that the file has not been wiped after.
const WIPE_DUE: &str = "SELECT value FROM settings WHERE name = 'wipe-due'";

/// It is committed with the erasure, so a crash cannot make the wipe be forgotten.
pub(super) fn note_wipe_due(tx: &Tx<'_>) -> Result<()> {
    if tx.sql.is_file() {
        tx.sql.execute(
            "INSERT INTO settings (name, value) VALUES ('wipe-due', ?1) ON CONFLICT (name) DO UPDATE SET value = ?1",
            params![tx.request_id],
        )?;
    }
    Ok(())
}

/// Answers whether an erasure still waits for its [wipe](Database::wipe).
#[derive(Clone, Copy, Debug)]
pub struct IsWipeDue;

impl Request for IsWipeDue {
    type Outcome = bool;
}

impl Apply<bool> for IsWipeDue {
    const KIND: &'static str = "is-wipe-due";
    const WRITES: bool = false;

    fn apply(&self, tx: &mut Tx<'_>) -> Result<bool> {
        Ok(tx.sql.is_file() && tx.sql.exists(WIPE_DUE, &[])?)
    }
}

impl Database {
    /// Rewrites a SQLite file and empties its log, if an erasure has left bytes in them. A server may be running, and
    /// its requests wait meanwhile. It does nothing for PostgreSQL.
    #[doc(hidden)]
    pub fn wipe(&self) -> Result<(), StoreError> {
        let Some(path) = self.file() else { return Ok(()) };
        let file = Sqlite::connect_to_wipe(path)?;
        let sql: &dyn Sql = &file;
        let Some(erasure) = sql.one(WIPE_DUE, &[], |row| row.parse::<String>(0))? else { return Ok(()) };
        file.wipe()?;
        // An erasure that was committed meanwhile needs a wipe of its own.
        sql.execute(
            "DELETE FROM settings WHERE name = 'wipe-due' AND value = ?1",
            params![erasure.as_str()],
        )?;
        Ok(())
    }
}

/// How a copy of the database would know an erased player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trace(Vec<String>);

impl Trace {
    pub(super) fn of(person: &Person) -> Self {
        Self(person.holders.iter().map(|holder| holder.as_str().to_owned()).collect())
    }

    /// The files among the backups that hold the player, or that cannot be read and so may, in order of name.
    pub fn backups(&self, folder: &DataFolder) -> io::Result<Vec<PathBuf>> {
        let files = match fs::read_dir(folder.backups()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            files => files?.map(|file| Ok(file?.path())).collect::<io::Result<Vec<_>>>()?,
        };
        let mut holding: Vec<_> = files.into_iter().filter(|file| self.is_in(file).unwrap_or(true)).collect();
        holding.sort();
        Ok(holding)
    }

    fn is_in(&self, backup: &Path) -> Option<bool> {
        let backup: &dyn Sql = &Sqlite::inspect(backup).ok()?.0;
        let query = "SELECT 1 WHERE EXISTS (SELECT 1 FROM accounts WHERE uuid = ?1)
                                 OR EXISTS (SELECT 1 FROM ledger WHERE target = ?1)
                                 OR EXISTS (SELECT 1 FROM deliveries WHERE holder = ?1)";
        self.0.iter().try_fold(false, |found, holder| {
            Some(found || backup.exists(query, params![holder.as_str()]).ok()?)
        })
    }
}
