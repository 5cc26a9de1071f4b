//! Copies a SQLite file while a server may be writing to it.

use std::path::Path;

use rusqlite::OpenFlags;
use rusqlite::types::ValueRef;

use super::{Sqlite, translate};
use crate::StoreError;
use crate::error::Result;
use crate::sql::Sql;

impl Sqlite {
    /// Checks every page and index of the database at `from`, and then fills an empty file with it.
    pub(crate) fn copy_if_sound(from: &Path, to: &Path) -> Result<()> {
        let source = Self::connect_as_guest(from)?;
        match source.damage()?.into_iter().next() {
            Some(how) => Err(StoreError::Damaged(how)),
            None => source.copy_into(to),
        }
    }

    /// `VACUUM INTO` reads one snapshot, and writes a file that needs no log beside it.
    pub(super) fn copy_into(&self, to: &Path) -> Result<()> {
        let to = ValueRef::Text(to.as_os_str().as_encoded_bytes());
        self.0.execute("VACUUM INTO ?1", [to]).map(drop).map_err(translate)
    }

    /// Reads every page of a new copy back. Its rows and indexes have been compared in its source.
    pub(crate) fn verify_copy(copy: &Path) -> Result<()> {
        let copy: &dyn Sql = &Self::connect(copy, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        match copy.one("PRAGMA quick_check(1)", &[], |row| row.parse::<String>(0))? {
            Some(verdict) if verdict == "ok" => Ok(()),
            verdict => Err(StoreError::Damaged(verdict.unwrap_or_default())),
        }
    }
}
