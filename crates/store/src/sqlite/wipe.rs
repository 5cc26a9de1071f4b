//! Removes what deleted rows have left behind in a SQLite file and its log, while a server may be writing to it.

use std::path::Path;

use rusqlite::OpenFlags;

use super::{Sqlite, translate};
use crate::StoreError;
use crate::error::Result;
use crate::sql::Sql;

impl Sqlite {
    /// A second writable connection to a file that exists.
    pub(crate) fn connect_to_wipe(path: &Path) -> Result<Self> {
        let db = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        db.0.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON").map_err(translate)?;
        Ok(db)
    }

    /// Writes the whole file anew. `secure_delete` would not do: earlier updates have left copies in free space too.
    pub(crate) fn wipe(&self) -> Result<()> {
        // A long read would make the last step fail, so it is found before the costly one.
        self.empty_log()?;
        self.0.execute_batch("VACUUM").map_err(translate)?;
        self.empty_log()
    }

    fn empty_log(&self) -> Result<()> {
        match <dyn Sql>::number(self, "PRAGMA wal_checkpoint(TRUNCATE)", &[])? {
            0 => Ok(()),
            _ => Err(StoreError::Locked),
        }
    }
}
