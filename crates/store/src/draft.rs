//! Files that get their real name only once they are whole, and the removal of those that never did.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

const PREFIX: &str = ".backup-";
const RANDOM_LETTERS: usize = 6;

/// A temporary file that only its owner can read. It is removed when it is dropped.
pub(crate) struct Draft {
    file: NamedTempFile,
    /// A shared lock on it tells other processes that a draft is being written. Not every system can open a folder.
    folder: Option<File>,
}

impl Draft {
    pub(crate) fn new_in(folder: &Path) -> io::Result<Self> {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let held = File::open(folder).ok().filter(|folder| folder.lock_shared().is_ok());
        let file = tempfile::Builder::new().prefix(PREFIX).rand_bytes(RANDOM_LETTERS).tempfile_in(folder)?;
        Ok(Self { file, folder: held })
    }

    pub(crate) fn path(&self) -> &Path {
        self.file.path()
    }

    pub(crate) fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Gives it a name that must be free.
    pub(crate) fn publish(self, to: &Path) -> io::Result<()> {
        self.finish(|file| file.persist_noclobber(to))
    }

    /// Gives it a name, in place of any file that has it.
    pub(crate) fn replace(self, to: &Path) -> io::Result<()> {
        self.finish(|file| file.persist(to))
    }

    fn finish(
        self,
        rename: impl FnOnce(NamedTempFile) -> Result<File, tempfile::PersistError>,
    ) -> io::Result<()> {
        self.file().sync_all()?;
        rename(self.file)?;
        // Not every system can sync a folder, and the file is whole either way.
        drop(self.folder.map(|folder| folder.sync_all()));
        Ok(())
    }
}

/// Removes the drafts of processes that were killed, with their journals, unless a draft is being written.
pub(crate) fn remove_leftovers(folder: &Path) {
    let Some(_alone) = File::open(folder).ok().filter(|folder| folder.try_lock().is_ok()) else { return };
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        if file.file_name().to_str().is_some_and(is_draft) && fs::remove_file(file.path()).is_ok() {
            tracing::info!("Removed {}, which an interrupted backup had left", file.path().display());
        }
    }
}

fn is_draft(name: &str) -> bool {
    let parts = name.strip_prefix(PREFIX).and_then(|rest| rest.split_at_checked(RANDOM_LETTERS));
    parts.is_some_and(|(random, suffix)| {
        random.bytes().all(|letter| letter.is_ascii_alphanumeric())
            && ["", "-journal", "-wal", "-shm"].contains(&suffix)
    })
}
