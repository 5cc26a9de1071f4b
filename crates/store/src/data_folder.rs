//! What a server keeps on its own disk about its database: the backups, and a note that it has been used.
//!
//! A database that has gone missing looks just like one that is new. Only this folder can tell them apart.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use crate::draft::{self, Draft};
use crate::error::Result;
use crate::sql::Sql;
use crate::sqlite::Sqlite;
use crate::{Database, OpenError};

const USED_FILE: &str = "databases.txt";
const USED_HEADER: &str =
    "# These databases have held accounts, so Keyfall will not start if one is missing or empty.";

/// The folder of a SQLite file, or the server's `data` folder for PostgreSQL.
#[derive(Clone, Debug)]
pub struct DataFolder {
    path: PathBuf,
    database: Database,
}

impl DataFolder {
    /// The folder for this database, on a server whose own data is in `server_data`.
    pub fn new(database: &Database, server_data: &Path) -> Self {
        let path = database.file().and_then(Path::parent).unwrap_or(server_data);
        Self { path: path.to_owned(), database: database.clone() }
    }

    /// Whose folder it is.
    pub fn database(&self) -> &Database {
        &self.database
    }

    pub(crate) fn backups(&self) -> PathBuf {
        self.path.join("backups")
    }

    /// A name among the backups, such as `manual-20260314-092653-120.db`.
    pub fn new_backup(&self, label: &str) -> PathBuf {
        self.backups().join(format!("{label}-{}.db", Timestamp::now().strftime("%Y%m%d-%H%M%S-%3f")))
    }

    /// Removes the drafts of backups and restores that were killed.
    pub(crate) fn remove_leftovers(&self) {
        draft::remove_leftovers(&self.path);
        draft::remove_leftovers(&self.backups());
    }

    /// For a database that holds nothing: refuses it if it once held something.
    pub(crate) fn allow_empty(&self) -> Result<(), OpenError> {
        let was_used = match self.used() {
            Ok(Some(used)) => used.contains(&self.name()),
            // Keyfall 0.1.0 kept no note.
            Ok(None) => {
                let backups =
                    fs::read_dir(self.backups()).into_iter().flatten().flatten().map(|entry| entry.path());
                backups
                    .filter(|file| file.extension() == Some("db".as_ref()))
                    .any(|file| Sqlite::holds_something(&file))
            }
            Err(_) => true,
        };
        if was_used {
            return Err(self.loss());
        }
        self.spare_scheduled();
        Ok(())
    }

    pub(crate) fn loss(&self) -> OpenError {
        OpenError::Lost { database: self.database.clone(), folder: self.path.clone() }
    }

    /// Notes whether the database holds something.
    pub(crate) fn set_used(&self, is_used: bool) -> io::Result<()> {
        let (before, name) = (self.used()?, self.name());
        if before.as_ref().is_some_and(|used| used.contains(&name) == is_used) {
            return Ok(());
        }
        let others = before.into_iter().flatten().filter(|other| *other != name);
        let lines: Vec<String> = others.chain(is_used.then(|| name.clone())).collect();
        fs::create_dir_all(&self.path)?;
        let draft = Draft::new_in(&self.path)?;
        writeln!(draft.file(), "{USED_HEADER}\n{}", lines.join("\n"))?;
        draft.replace(&self.path.join(USED_FILE))
    }

    fn used(&self) -> io::Result<Option<Vec<String>>> {
        match fs::read_to_string(self.path.join(USED_FILE)) {
            Ok(text) => {
                let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
                Ok(Some(
                    lines
                        .filter(|line| !line.is_empty() && *line != USED_HEADER)
                        .map(str::to_owned)
                        .collect(),
                ))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// A file goes by its own name alone, since the folder may be moved.
    fn name(&self) -> String {
        match self.database.file().and_then(Path::file_name) {
            Some(name) => name.to_string_lossy().into_owned(),
            None => self.database.to_string(),
        }
    }
}

/// Whether anyone has an account, or anything waits for a name.
pub(crate) fn holds_something(sql: &dyn Sql) -> Result<bool> {
    sql.exists("SELECT 1 WHERE EXISTS (SELECT 1 FROM accounts) OR EXISTS (SELECT 1 FROM ledger)", &[])
}
