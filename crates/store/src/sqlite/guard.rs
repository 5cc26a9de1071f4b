//! The writer's connection to a SQLite file, which knows when that file is no longer the one that it opened.
//!
//! SQLite goes on writing to a file that has been deleted or replaced, and all of that is lost when it closes. So
//! the names are compared with the open files around every commit.
//!
//! A file that is overwritten keeps its name and its inode. For that case the header's `user_version` counts the
//! checkpoints, so that any earlier copy of the file has a lower number than the one last seen.

use std::cell::{Cell, OnceCell};
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::config::DbConfig;

use super::header::{self, Header, committed_count};
use super::{Sqlite, beside, real_path, translate};
use crate::error::Result;
use crate::sql::{CommitError, Row, Sql, Value};
use crate::{DataFolder, StoreError, backup, time};

/// How long a commit may be in the log alone.
const CHECKPOINT_PAUSE: Duration = Duration::from_secs(2);

/// What has happened behind the writer's back.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Loss {
    /// The name leads to another file or to none, but the open file is whole.
    Moved,
    /// The same has happened to the log or its index.
    LogMoved,
    /// The open file or its log has other contents.
    Overwritten,
}

pub(crate) struct Guarded {
    db: Sqlite,
    path: PathBuf,
    real_path: PathBuf,
    /// Closing any handle on the database drops this process's locks on it, so it comes after `db`.
    file: File,
    log: File,
    inodes: [Option<(u64, u64)>; 3],
    /// The highest count of checkpoints that has been seen in the file itself.
    checkpoints: Cell<i32>,
    is_writing: Cell<bool>,
    /// When the oldest commit that may be in the log alone was made.
    unsaved_since: Cell<Option<Instant>>,
    lost: OnceCell<StoreError>,
}

impl Guarded {
    pub(crate) fn new(db: Sqlite, path: &Path) -> Result<Self> {
        let failed = |error: io::Error| StoreError::Failed(error.to_string());
        let real_path = real_path(path);
        let (file, log) =
            (File::open(path).map_err(failed)?, File::open(beside(&real_path, "-wal")).map_err(failed)?);
        let checkpoints = Header::read(&file).map_err(failed)?.checkpoints();
        Ok(Self {
            db,
            inodes: inodes(path, &real_path),
            path: path.to_owned(),
            real_path,
            file,
            log,
            checkpoints: Cell::new(checkpoints),
            is_writing: Cell::new(false),
            unsaved_since: Cell::new(Some(Instant::now())),
            lost: OnceCell::new(),
        })
    }

    /// Fails from the first time that the files are not the ones that were opened.
    fn check(&self) -> Result<()> {
        if let Some(error) = self.lost.get() {
            return Err(error.clone());
        }
        match self.look() {
            Some(loss) => Err(self.give_up(loss).0),
            None => Ok(()),
        }
    }

    fn look(&self) -> Option<Loss> {
        if header::is_log_overwritten(&self.log) || !self.is_file_whole() {
            return Some(Loss::Overwritten);
        }
        match inodes(&self.path, &self.real_path) {
            found if found == self.inodes => None,
            [file, ..] if file == self.inodes[0] => Some(Loss::LogMoved),
            _ => Some(Loss::Moved),
        }
    }

    fn is_file_whole(&self) -> bool {
        let header = match Header::read(&self.file) {
            Ok(header) => header,
            Err(error) => return error.kind() != io::ErrorKind::UnexpectedEof,
        };
        let (found, seen) = (header.checkpoints(), self.checkpoints.get());
        // No checkpoint can have brought a count that no commit has reached.
        let is_ours =
            found == seen || (found > seen && !committed_count(&self.db).is_ok_and(|count| found > count));
        self.checkpoints.set(found.max(seen));
        is_ours && header.is_logged()
    }

    /// Has the first commit after each checkpoint raise the count.
    fn count_checkpoint(&self) -> Result<()> {
        let count = committed_count(&self.db)?;
        if count != self.checkpoints.get() {
            return Ok(());
        }
        self.db.0.pragma_update(None, "user_version", count.saturating_add(1)).map_err(translate)
    }

    /// Says whether the file now holds every commit.
    fn checkpoint(&self, statement: &'static str) -> bool {
        let is_whole = |row: &Row<'_>| Ok(row.int(0)? == 0 && row.int(1)? == row.int(2)?);
        <dyn Sql>::one(&self.db, statement, &[], is_whole) == Ok(Some(true))
    }

    /// Saves what can be saved, and refuses everything from now on. Says whether the next start will find every commit.
    fn give_up(&self, loss: Loss) -> (StoreError, bool) {
        self.db.rollback();
        // Closing must neither write to nor delete what now has these names.
        drop(self.db.0.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true));
        drop(self.db.0.busy_timeout(CHECKPOINT_PAUSE));
        let is_saved = loss == Loss::LogMoved && self.checkpoint("PRAGMA wal_checkpoint(FULL)");
        if loss == Loss::Moved {
            // The file may only have been renamed, and be moved back.
            self.checkpoint("PRAGMA wal_checkpoint(FULL)");
        }
        let (path, advice) = (self.path.display(), "Stop the server and run `keyfall restore FILE` with");
        let why = if is_saved {
            format!(
                "the -wal or -shm file of {path} was removed while the server ran. Nothing is lost; restart the server"
            )
        } else if loss != Loss::Overwritten
            && let Some(copy) = self.rescue()
        {
            format!(
                "the files of {path} were removed or replaced while the server ran. {advice} {}, which holds all that it had",
                copy.display()
            )
        } else {
            format!("the files of {path} were overwritten while the server ran. {advice} a backup")
        };
        if !is_saved {
            self.set_log_aside(loss);
        }
        (self.lost.get_or_init(|| StoreError::Unreachable(why)).clone(), is_saved)
    }

    /// Copies the database through the handles that are still open.
    fn rescue(&self) -> Option<PathBuf> {
        let copy = DataFolder::new(&self.path.as_path().into(), Path::new("")).new_backup("rescued");
        let written = backup::write(&copy, |draft| self.db.copy_into(draft));
        written
            .inspect_err(|error| tracing::error!("Could not rescue the database: {error}"))
            .ok()
            .map(|()| copy)
    }

    /// The next start would apply our log to whatever file has the name by then.
    fn set_log_aside(&self, loss: Loss) {
        let is_ours = inodes(&self.path, &self.real_path)[1] == self.inodes[1];
        if !is_ours || loss == Loss::LogMoved {
            return;
        }
        let aside = beside(&self.real_path, &format!("-wal.set-aside-{}", time::now()));
        if let Err(error) = fs::rename(beside(&self.real_path, "-wal"), aside) {
            tracing::error!("Could not move the old log away from {}: {error}", self.path.display());
        }
        drop(fs::remove_file(beside(&self.real_path, "-shm")));
    }
}

impl Sql for Guarded {
    fn execute(&self, statement: &'static str, params: &[Value<'_>]) -> Result<usize> {
        self.db.execute(statement, params)
    }

    fn for_each(
        &self,
        query: &'static str,
        params: &[Value<'_>],
        visit: &mut dyn FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<()> {
        self.db.for_each(query, params, visit)
    }

    fn begin_read(&self) -> Result<()> {
        self.is_writing.set(false);
        self.check().and_then(|()| self.db.begin_read())
    }

    fn begin_write(&self) -> Result<()> {
        self.is_writing.set(true);
        self.check().and_then(|()| self.db.begin_write())
    }

    fn lock(&self, holder: &str) -> Result<()> {
        self.db.lock(holder)
    }

    fn commit(&self) -> Result<(), CommitError> {
        if !self.is_writing.get() {
            return self.db.commit();
        }
        self.check().and_then(|()| self.count_checkpoint()).map_err(CommitError::Refused)?;
        self.db.commit()?;
        self.unsaved_since.update(|since| since.or(Some(Instant::now())));
        // The files may have gone during the commit's own sync.
        match self.look().map(|loss| self.give_up(loss)) {
            None | Some((_, true)) => Ok(()),
            Some((error, false)) => Err(CommitError::Refused(error)),
        }
    }

    fn rollback(&self) {
        self.db.rollback();
    }

    fn ping(&self) -> Result<()> {
        self.check()
    }

    fn is_file(&self) -> bool {
        true
    }

    fn tidy(&self) {
        let is_due = self.unsaved_since.get().is_some_and(|since| since.elapsed() >= CHECKPOINT_PAUSE);
        if is_due && self.check().is_ok() {
            // It waits for nobody. What a long read still needs stays in the log until a later try.
            let is_saved = self.checkpoint("PRAGMA wal_checkpoint(PASSIVE)");
            self.unsaved_since.set((!is_saved).then(Instant::now));
        }
    }
}

impl Drop for Guarded {
    /// Closing makes a last checkpoint, which must not go into a file that is no longer ours.
    fn drop(&mut self) {
        if self.lost.get().is_none()
            && let Err(error) = self.check()
        {
            tracing::error!("{error}");
        }
    }
}

/// What the names of the database, its log and the log's index lead to.
fn inodes(path: &Path, real_path: &Path) -> [Option<(u64, u64)>; 3] {
    [path, &beside(real_path, "-wal"), &beside(real_path, "-shm")].map(|name| name.metadata().ok().map(inode))
}

#[cfg(unix)]
fn inode(file: Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

/// Windows lets nobody remove or replace a file that SQLite has open.
#[cfg(not(unix))]
fn inode(_file: Metadata) -> (u64, u64) {
    (0, 0)
}
