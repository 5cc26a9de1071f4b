//! The first bytes of a SQLite file and of its log, read behind SQLite's back.
//!
//! The [guard](super::guard) keeps a count of checkpoints there, in the field `user_version`.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use super::{Sqlite, translate};
use crate::error::Result;

const MAGIC: &[u8] = b"SQLite format 3\0";
const LOG_MAGIC: [u8; 3] = [0x37, 0x7f, 0x06];

/// The start of a database file.
pub(super) struct Header([u8; 64]);

impl Header {
    pub(super) fn read(file: &File) -> io::Result<Self> {
        read_start(file).map(Self)
    }

    /// Whether it is in write-ahead mode, as a server's file always is and a backup never.
    pub(super) fn is_logged(&self) -> bool {
        self.0.starts_with(MAGIC) && self.0[18] == 2
    }

    pub(super) fn checkpoints(&self) -> i32 {
        i32::from_be_bytes([self.0[60], self.0[61], self.0[62], self.0[63]])
    }
}

/// Whether the log beside a file was written for another. This process must not have the file open.
pub(super) fn has_foreign_log(path: &Path) -> bool {
    let Ok(header) = File::open(path).and_then(|file| Header::read(&file)) else { return false };
    if !header.is_logged() {
        return header.0.starts_with(MAGIC);
    }
    // A file's own log is at most one checkpoint ahead of it.
    let with_log = Sqlite::connect_as_guest(path).and_then(|db| committed_count(&db));
    with_log.is_ok_and(|count| !matches!(count.checked_sub(header.checkpoints()), Some(0 | 1)))
}

/// The count of checkpoints as SQLite sees it, with the log applied.
pub(super) fn committed_count(db: &Sqlite) -> Result<i32> {
    db.0.pragma_query_value(None, "user_version", |row| row.get(0)).map_err(translate)
}

/// One that is empty is not: another program's checkpoint may have emptied it.
pub(super) fn is_log_overwritten(log: &File) -> bool {
    read_start(log).is_ok_and(|magic| magic != LOG_MAGIC)
}

fn read_start<const BYTES: usize>(mut file: &File) -> io::Result<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    file.rewind()?;
    file.read_exact(&mut bytes).map(|()| bytes)
}
