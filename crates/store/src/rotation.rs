//! Scheduled backups, of which only the newest stay.
//!
//! Each is numbered, and the number alone says which is newest: the time in its name is only as right as the clock.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::sqlite::Sqlite;
use crate::{BackupError, DataFolder};

const LABEL: &str = "scheduled";

impl DataFolder {
    /// Makes the next scheduled backup, and then deletes all but the newest `keep`.
    pub fn back_up_on_schedule(&self, keep: usize) -> Result<PathBuf, BackupError> {
        let number = self.scheduled().last().map_or(0, |(number, _)| *number).saturating_add(1);
        let file = self.new_backup(LABEL).with_extension(format!("{number}.db"));
        self.database().back_up(&file)?;
        for (_, old) in self.scheduled().iter().rev().skip(keep.max(1)) {
            if let Err(error) = fs::remove_file(old) {
                tracing::warn!("Cannot delete the old backup {}: {error}", old.display());
            }
        }
        Ok(file)
    }

    /// How long ago the last scheduled backup was made. `None` if there is none, or the clock has gone back since.
    pub fn age_of_last_scheduled(&self) -> Option<Duration> {
        self.scheduled().pop()?.1.metadata().ok()?.modified().ok()?.elapsed().ok()
    }

    /// Takes an earlier database's backups out of the rotation, so that a new one's do not push them out.
    pub(crate) fn spare_scheduled(&self) {
        for (_, file) in self.scheduled().into_iter().filter(|(_, file)| Sqlite::holds_something(file)) {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            if let Err(error) = fs::rename(&file, file.with_file_name(format!("earlier-{name}"))) {
                tracing::warn!("Cannot rename {}, a backup of an earlier database: {error}", file.display());
            }
        }
    }

    /// Oldest first, with their numbers.
    fn scheduled(&self) -> Vec<(u64, PathBuf)> {
        let files = fs::read_dir(self.backups()).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut numbered: Vec<_> = files.filter_map(|file| Some((number_of(&file)?, file))).collect();
        numbered.sort();
        numbered
    }
}

/// Those of Keyfall 0.1.0 have no number, and come first. `None` for any other file.
fn number_of(file: &Path) -> Option<u64> {
    let stamp = file.file_name()?.to_str()?.strip_prefix(LABEL)?.strip_prefix('-')?.strip_suffix(".db")?;
    Some(stamp.rsplit_once('.').and_then(|(_, number)| number.parse().ok()).unwrap_or(0))
}
