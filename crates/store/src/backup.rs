//! Backups, which are SQLite files for either back end.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{self, Path};

use crate::database::BackEnd;
use crate::draft::{self, Draft};
use crate::error::Result;
use crate::postgres::Postgres;
use crate::sqlite::Sqlite;
use crate::{BackupError, Database, OpenError, transfer};

impl Database {
    /// Writes a consistent, checked copy to a new file, creating its folder if need be. A server may be running, and
    /// the schema may be an older one.
    pub fn back_up(&self, to: &Path) -> Result<(), BackupError> {
        let refused = |error| BackupError::Open(Box::new(error));
        match &self.0 {
            BackEnd::Sqlite(path) => match Sqlite::inspect(path).map_err(refused)?.1 {
                0 => Err(refused(OpenError::Missing)),
                _ => write(to, |draft| Sqlite::copy_if_sound(path, draft)),
            },
            BackEnd::Postgres(address) => {
                let (source, version) = Postgres::inspect(address).map_err(refused)?;
                write(to, |draft| transfer::copy_to_file(&source, version, draft))
            }
        }
    }
}

/// Has `copy` fill an empty file, which is checked and only then given its name.
pub(crate) fn write(to: &Path, copy: impl FnOnce(&Path) -> Result<()>) -> Result<(), BackupError> {
    let failed = |error: io::Error| BackupError::io(to, &error);
    if to.symlink_metadata().is_ok() {
        return Err(BackupError::Exists { path: to.to_owned() });
    }
    let target = path::absolute(to).map_err(failed)?;
    let folder = target.parent().ok_or(ErrorKind::InvalidInput.into()).map_err(failed)?;
    let new_folders: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();

    let result = fs::create_dir_all(folder).map_err(failed).and_then(|()| write_in(folder, to, copy));
    if result.is_err() {
        // One that cannot be removed was never made, or has since been used by someone else.
        new_folders.into_iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
    result
}

fn write_in(folder: &Path, to: &Path, copy: impl FnOnce(&Path) -> Result<()>) -> Result<(), BackupError> {
    draft::remove_leftovers(folder);
    let draft = Draft::new_in(folder).map_err(|error| BackupError::io(to, &error))?;
    copy(draft.path())
        .and_then(|()| Sqlite::verify_copy(draft.path()))
        .map_err(|error| BackupError::Storage { path: to.to_owned(), error })?;
    draft.publish(to).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => BackupError::Exists { path: to.to_owned() },
        _ => BackupError::io(to, &error),
    })
}
