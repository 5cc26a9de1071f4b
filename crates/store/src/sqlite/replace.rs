//! Puts another file in the place of a SQLite database.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rusqlite::OpenFlags;
use rusqlite::config::DbConfig;

use super::{Sqlite, beside, length, real_path};
use crate::OpenError;
use crate::draft::Draft;

impl Sqlite {
    /// The folder that really holds a database, where the file that is to replace it has to be made.
    pub(crate) fn real_folder(path: &Path) -> PathBuf {
        real_path(path).with_file_name("")
    }

    /// Fails if any other program has the database open. It may be damaged in any way, and is left as it is.
    pub(crate) fn check_unused(path: &Path) -> Result<(), OpenError> {
        if length(path) == 0 {
            return Ok(());
        }
        let Ok(db) = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE) else { return Ok(()) };
        drop(db.0.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true));
        match db.begin_exclusive(path) {
            Err(refusal @ OpenError::InUse { .. }) => Err(refusal),
            _ => Ok(()),
        }
    }

    /// Moves the database to `keep`, with its log, and gives its name to the draft. Says whether anything was kept.
    ///
    /// The log is gone before the new file appears, so a crash in between leaves no database, and never a mixed one.
    pub(crate) fn replace(path: &Path, draft: Draft, keep: &Path) -> io::Result<bool> {
        let path = real_path(path);
        if let Ok(old) = path.metadata() {
            draft.file().set_permissions(old.permissions())?;
        }
        // Whoever runs a restore as root must not lock the server's own user out.
        #[cfg(unix)]
        if let Ok(owned) = path.metadata().or_else(|_| path.with_file_name("").metadata()) {
            use std::os::unix::fs::{MetadataExt, fchown};
            drop(fchown(draft.file(), Some(owned.uid()), Some(owned.gid())));
        }
        let mut has_kept = false;
        for suffix in ["", "-wal", "-journal", "-shm"] {
            let file = beside(&path, suffix);
            if suffix != "-shm" && length(&file) > 0 {
                move_file(&file, &beside(keep, suffix))?;
                has_kept = true;
            } else if file.exists() {
                fs::remove_file(&file)?;
            }
        }
        draft.replace(&path).map(|()| has_kept)
    }
}

/// The backups may be on another disk.
fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    match fs::rename(from, to) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices => {
            fs::copy(from, to)?;
            File::options().write(true).open(to)?.sync_all()?;
            fs::remove_file(from)
        }
        renamed => renamed,
    }
}
