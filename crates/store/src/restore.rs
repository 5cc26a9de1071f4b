//! Puts a backup in the place of a database, and keeps what it replaces.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::database::BackEnd;
use crate::draft::Draft;
use crate::postgres::{Address, Postgres};
use crate::sqlite::{self, Sqlite};
use crate::{Audit, BackupError, DataFolder, Database, OpenError, StoreError, audit, backup, transfer};

/// A backup that has been copied and checked, and can take the database's place. Nothing has changed yet.
pub struct Restore {
    draft: Draft,
    audit: Audit,
    database: Database,
    folder: DataFolder,
}

/// What a [`Restore`] did.
#[derive(Debug)]
#[non_exhaustive]
pub struct Restored {
    /// Where the replaced database is now, unless there was none.
    pub kept: Option<PathBuf>,
}

/// Why a backup was not restored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The file cannot be used.
    #[error("{} cannot be restored: {why}. Nothing was changed", path.display())]
    Unusable {
        /// Which file.
        path: PathBuf,
        /// What is wrong with it.
        why: String,
    },
    /// The database could not be opened, or is [in use](OpenError::InUse).
    #[error(transparent)]
    Open(#[from] OpenError),
    /// What the database holds now could not be kept.
    #[error("nothing was restored, because the database could not be backed up first: {0}")]
    Backup(#[from] BackupError),
    /// The backup could not be written into PostgreSQL.
    #[error("nothing was restored: {0}")]
    Storage(#[from] StoreError),
    /// A file could not be made or moved.
    #[error("the restore did not finish: {0}")]
    Files(#[from] io::Error),
}

impl Restore {
    /// Copies a backup of any version to the side, after checking its every page and index, and audits the copy.
    pub fn prepare(backup: &Path, database: &Database, server_data: &Path) -> Result<Self, RestoreError> {
        let unusable = |why: String| RestoreError::Unusable { path: backup.to_owned(), why };
        let real = backup.canonicalize().map_err(|error| unusable(error.to_string()))?;
        if database.file().is_some_and(|file| file.canonicalize().is_ok_and(|file| file == real)) {
            return Err(unusable("it is the database itself, and not a backup".into()));
        }
        match Sqlite::inspect(backup).map(|(_, version)| version) {
            Ok(0) | Err(OpenError::Missing) => return Err(unusable("it is empty".into())),
            Ok(_) => {}
            Err(OpenError::NotOurs { .. }) => return Err(unusable("it is not a Keyfall database".into())),
            Err(OpenError::Newer { .. }) => return Err(unusable("it was written by a newer Keyfall".into())),
            Err(error) => return Err(unusable(error.to_string())),
        }

        let folder = DataFolder::new(database, server_data);
        folder.remove_leftovers();
        let workplace = database.file().map_or_else(|| server_data.to_owned(), Sqlite::real_folder);
        fs::create_dir_all(&workplace)?;
        let draft = Draft::new_in(&workplace)?;
        Sqlite::copy_if_sound(backup, draft.path())
            .and_then(|()| Sqlite::verify_copy(draft.path()))
            .map_err(|error| unusable(error.to_string()))?;
        let audit = audit::run(&up_to_date(&draft)?).map_err(|error| unusable(error.to_string()))?;
        Ok(Self { draft, audit, database: database.clone(), folder })
    }

    /// The audit of the backup.
    pub fn audit(&self) -> &Audit {
        &self.audit
    }

    /// Replaces the database. It is refused while any server has that open.
    pub fn apply(self) -> Result<Restored, RestoreError> {
        let keep = self.folder.new_backup("before-restore");
        let has_kept = match &self.database.0 {
            BackEnd::Sqlite(path) => {
                Sqlite::check_unused(path)?;
                Sqlite::replace(path, self.draft, &keep)?
            }
            BackEnd::Postgres(address) => overwrite(address, &self.draft, &keep)?,
        };
        // Whoever restores an empty backup means it.
        self.folder.set_used(self.audit.accounts + self.audit.entries > 0)?;
        Ok(Restored { kept: has_kept.then_some(keep) })
    }
}

/// Migrates the draft in a transaction that is never committed, so that it can still go back to an older Keyfall.
fn up_to_date(draft: &Draft) -> Result<Sqlite, OpenError> {
    Sqlite::open_destination(draft.path(), sqlite::VERSION)
}

/// Says whether there was anything to keep.
fn overwrite(address: &Address, draft: &Draft, keep: &Path) -> Result<bool, RestoreError> {
    let db = Postgres::open_alone(address)?;
    let version = db.version()?;
    if version > 0 {
        backup::write(keep, |file| transfer::copy_to_file(&db, version, file))?;
    }
    db.begin_filling()?;
    transfer::overwrite(&up_to_date(draft)?, &db)?;
    Ok(version > 0)
}
