//! What a server says about itself when it opens its store.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use keyfall_core::CrateId;

use crate::data_folder::DataFolder;
use crate::{Clock, Database};

/// Where players' UUIDs come from. The same player has a different UUID under each scheme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identity {
    /// Mojang assigns them.
    Online,
    /// They are derived from the name.
    Offline,
}

impl Identity {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Online => "online",
            Self::Offline => "offline",
        }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// How to open a [`Store`](crate::Store).
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) database: Database,
    pub(crate) identity: Identity,
    pub(crate) server_id: String,
    pub(crate) plugin_names: BTreeMap<CrateId, String>,
    pub(crate) recovers: bool,
    pub(crate) clock: Clock,
    folder: Option<PathBuf>,
}

impl Options {
    /// A database, or the path of a SQLite file, written by the server that the ledger will call `server_id`.
    pub fn new(database: impl Into<Database>, identity: Identity, server_id: String) -> Self {
        Self {
            database: database.into(),
            identity,
            server_id,
            plugin_names: BTreeMap::new(),
            recovers: true,
            clock: Clock::default(),
            folder: None,
        }
    }

    /// Lists a crate in the `exylia_crate_players` view, under a plugin name as Exylia would have written it.
    #[must_use]
    pub fn with_crate(mut self, id: CrateId, plugin_name: &str) -> Self {
        self.plugin_names.insert(id, plugin_name.to_owned());
        self
    }

    /// Names the server's `data` folder, which holds the backups of a PostgreSQL database. Without one, such a
    /// database is not migrated. A SQLite file has its backups beside it.
    #[must_use]
    pub fn with_data_folder(self, folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..self }
    }

    pub(crate) fn data_folder(&self) -> Option<DataFolder> {
        let folder = self.database.file().map_or(self.folder.as_deref(), Path::parent);
        folder.map(|folder| DataFolder::new(&self.database, folder))
    }

    /// For tests: has the store tell the time by this clock.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// For tools, which may run while the server does: leaves its id, dropped items and started commands alone.
    #[must_use]
    pub fn without_recovery(self) -> Self {
        Self { recovers: false, ..self }
    }
}
