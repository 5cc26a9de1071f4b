//! What a server says about itself when it opens its store.

use std::collections::BTreeMap;
use std::fmt;

use keyfall_core::CrateId;

use crate::Database;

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
}

impl Options {
    /// A database, or the path of a SQLite file, written by the server that the ledger will call `server_id`.
    pub fn new(database: impl Into<Database>, identity: Identity, server_id: String) -> Self {
        Self { database: database.into(), identity, server_id, plugin_names: BTreeMap::new(), recovers: true }
    }

    /// Lists a crate in the `exylia_crate_players` view, under a plugin name such as `ExyliaEmotes`.
    #[must_use]
    pub fn with_crate(mut self, id: CrateId, plugin_name: &str) -> Self {
        self.plugin_names.insert(id, plugin_name.to_owned());
        self
    }

    /// For tools, which may run while the server does: leaves its id, dropped items and started commands alone.
    #[must_use]
    pub fn without_recovery(self) -> Self {
        Self { recovers: false, ..self }
    }
}
