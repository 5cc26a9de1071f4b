//! Copies a SQLite file while a server may be writing to it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path};

use rusqlite::OpenFlags;
use rusqlite::types::ValueRef;

use super::{Sqlite, translate};
use crate::error::Result;
use crate::sql::Sql;
use crate::{BackupError, StoreError};

impl Sqlite {
    /// Copies the database at `from` to a new file, whose folder is created if need be.
    pub(crate) fn back_up(from: &Path, to: &Path) -> Result<(), BackupError> {
        Self::back_up_with(to, |draft| copy(from, draft))
    }

    /// Has `copy` fill an empty file, which is checked and then given its name.
    pub(crate) fn back_up_with(to: &Path, copy: impl FnOnce(&Path) -> Result<()>) -> Result<(), BackupError> {
        let failed = |error: io::Error| BackupError::io(to, &error);
        if to.symlink_metadata().is_ok() {
            return Err(BackupError::Exists { path: to.to_owned() });
        }
        let target = path::absolute(to).map_err(failed)?;
        let folder = target.parent().ok_or(ErrorKind::InvalidInput.into()).map_err(failed)?;
        let new_folders: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();

        let result = fs::create_dir_all(folder).map_err(failed).and_then(|()| write(copy, folder, to));
        if result.is_err() {
            // One that cannot be removed was never made, or has since been used by someone else.
            new_folders.into_iter().for_each(|folder| drop(fs::remove_dir(folder)));
        }
        result
    }
}

/// Works under a temporary name, so that a file with the real name is always a whole backup.
fn write(copy: impl FnOnce(&Path) -> Result<()>, folder: &Path, to: &Path) -> Result<(), BackupError> {
    let failed = |error: io::Error| BackupError::io(to, &error);
    let draft = tempfile::Builder::new().prefix(".backup-").tempfile_in(folder).map_err(failed)?;
    copy(draft.path())
        .and_then(|()| verify(draft.path()))
        .map_err(|error| BackupError::Storage { path: to.to_owned(), error })?;
    draft.as_file().sync_all().map_err(failed)?;
    draft.persist_noclobber(to).map_err(|refusal| match refusal.error.kind() {
        ErrorKind::AlreadyExists => BackupError::Exists { path: to.to_owned() },
        _ => failed(refusal.error),
    })?;
    // Not every system can sync a folder, and the backup is whole either way.
    drop(File::open(folder).and_then(|folder| folder.sync_all()));
    Ok(())
}

/// `VACUUM INTO` reads one snapshot, and writes a file that needs no log beside it.
fn copy(from: &Path, to: &Path) -> Result<()> {
    let source = Sqlite::connect_as_guest(from)?;
    let to = ValueRef::Text(to.as_os_str().as_encoded_bytes());
    source.0.execute("VACUUM INTO ?1", [to]).map(drop).map_err(translate)
}

fn verify(copy: &Path) -> Result<()> {
    let copy: &dyn Sql = &Sqlite::connect(copy, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // `integrity_check` would also look each row up in each index, which takes more than linear time.
    match copy.one("PRAGMA quick_check(1)", &[], |row| row.parse::<String>(0))? {
        Some(verdict) if verdict == "ok" => Ok(()),
        verdict => Err(StoreError::Damaged(verdict.unwrap_or_default())),
    }
}
