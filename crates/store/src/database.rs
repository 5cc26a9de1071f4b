//! Names a database, without ever showing its password.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::postgres::Address;

/// A SQLite file or a PostgreSQL database. Neither `Display` nor `Debug` shows a password.
///
/// ```
/// use keyfall_store::Database;
///
/// let database: Database = "postgres://keyfall:secret@db.example.com/hubs?sslmode=verify-full".parse()?;
/// assert_eq!(database.to_string(), "postgres://keyfall@db.example.com:5432/hubs");
/// # Ok::<(), keyfall_store::UrlError>(())
/// ```
///
/// PostgreSQL's password is the first there is of: [a file's](Self::with_password_file), the one
/// [given](Self::with_password) or in the URL, and the environment's `PGPASSWORD`.
#[derive(Clone, PartialEq, Eq)]
pub struct Database(pub(crate) BackEnd);

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum BackEnd {
    Sqlite(PathBuf),
    Postgres(Box<Address>),
}

/// Why some text names no database. It never repeats the text, which may hold a password.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UrlError(pub(crate) String);

impl Database {
    /// The SQLite file; `None` for PostgreSQL.
    pub fn file(&self) -> Option<&Path> {
        match &self.0 {
            BackEnd::Sqlite(path) => Some(path),
            BackEnd::Postgres(_) => None,
        }
    }

    /// Looks for the SQLite file, the password file and `sslrootcert` in `folder`, unless they are absolute.
    #[must_use]
    pub fn relative_to(mut self, folder: &Path) -> Self {
        match &mut self.0 {
            BackEnd::Sqlite(path) => *path = folder.join(&path),
            BackEnd::Postgres(address) => address.files().for_each(|path| *path = folder.join(&path)),
        }
        self
    }

    /// Whether its URL held a password, or it has been given one.
    pub fn has_password(&self) -> bool {
        matches!(&self.0, BackEnd::Postgres(address) if address.config.get_password().is_some())
    }

    /// Replaces the URL's password. SQLite has none.
    #[must_use]
    pub fn with_password(mut self, password: &str) -> Self {
        if let BackEnd::Postgres(address) = &mut self.0 {
            address.config.password(password);
        }
        self
    }

    /// Takes the password from the first line of a file, which is read again for each connection.
    #[must_use]
    pub fn with_password_file(mut self, file: impl Into<PathBuf>) -> Self {
        if let BackEnd::Postgres(address) = &mut self.0 {
            address.password_file = Some(file.into());
        }
        self
    }
}

impl FromStr for Database {
    type Err = UrlError;

    fn from_str(url: &str) -> Result<Self, UrlError> {
        let (scheme, rest) = url.trim().split_once(':').unwrap_or_default();
        match (scheme.to_ascii_lowercase().as_str(), rest.strip_prefix("//")) {
            ("sqlite", after_slashes) => match after_slashes.unwrap_or(rest) {
                "" => Err(UrlError("the file is missing; write it like sqlite:data/keyfall.db".into())),
                ":memory:" => {
                    Err(UrlError("a database in memory would lose every key; write sqlite:data/keyfall.db".into()))
                }
                path => Ok(Path::new(path).into()),
            },
            ("postgres" | "postgresql", Some(rest)) => {
                Address::parse(rest).map(|address| Self(BackEnd::Postgres(Box::new(address))))
            }
            _ => Err(UrlError(
                "this names no database; write it like sqlite:data/keyfall.db or postgres://user@host/database".into(),
            )),
        }
    }
}

/// A path is a SQLite file.
impl From<PathBuf> for Database {
    fn from(path: PathBuf) -> Self {
        Self(BackEnd::Sqlite(path))
    }
}

impl From<&PathBuf> for Database {
    fn from(path: &PathBuf) -> Self {
        path.clone().into()
    }
}

impl From<&Path> for Database {
    fn from(path: &Path) -> Self {
        path.to_owned().into()
    }
}

impl From<&Self> for Database {
    fn from(database: &Self) -> Self {
        database.clone()
    }
}

impl fmt::Display for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            BackEnd::Sqlite(path) => path.display().fmt(f),
            BackEnd::Postgres(address) => address.fmt(f),
        }
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Database({self})")
    }
}
