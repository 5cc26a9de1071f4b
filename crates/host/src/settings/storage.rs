//! `storage` in `config/server.yml`.

use std::path::{Path, PathBuf};

use keyfall_store::Database;

use super::{PATH, SecretSource, Section, refuse_written_secrets};

const PASSWORD_VARIABLE: &str = "KEYFALL_STORAGE_PASSWORD";

#[derive(Clone, PartialEq)]
pub(crate) struct StorageSettings {
    /// As the file names it, before it is [located](Self::locate).
    pub(crate) database: Database,
    password: SecretSource,
}

impl StorageSettings {
    pub(super) fn read(storage: &Section<'_>) -> Self {
        refuse_written_secrets(&storage.owner, "storage", "password-file");
        let node = storage.get("url");
        let url = node.string().unwrap_or_default();
        let database = url.parse().unwrap_or_else(|error| {
            // An error with a place quotes its line.
            if url.contains('@') || url.contains("password") {
                node.context().report.error(PATH, format!("storage.url: {error}"));
            } else {
                node.error(format!("{error}"));
            }
            PathBuf::new().into()
        });
        Self { database, password: SecretSource::new(PASSWORD_VARIABLE, &storage.get("password-file")) }
    }

    /// Gives a database this server's password, and finds its files in the server folder.
    pub(crate) fn locate(&self, database: Database, folder: &Path) -> Database {
        let database = match (self.password.in_environment(), self.password.file()) {
            (Some(password), _) => database.with_password(&password),
            (None, Some(file)) => database.with_password_file(file),
            (None, None) => database,
        };
        database.relative_to(folder)
    }
}
